"""Watches the table round the piles for cards that are laid out face up, as losers do at a round's end.

Only what has appeared since the last discard is read, so the box and spare cards never count.
"""

import math
from collections import deque
from collections.abc import Iterator
from functools import reduce

import cv2
import numpy as np

from kibitz_vision.observations import FalseAlarm, LaidOut, PileChange
from kibitz_vision.pixels import PADDING, Floats, Image
from kibitz_vision.recognition.geometry import UNIT, sharpened
from kibitz_vision.recognition.pairing import CLEAR
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.background import patched
from kibitz_vision.tracking.canvas import Affine, card_length, table_plane
from kibitz_vision.tracking.card_tracks import CardTrack, distinct, pairs
from kibitz_vision.tracking.cards import Reader, TableCard, table_cards
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.earlier_tables import EarlierTables
from kibitz_vision.tracking.exemplars import Exemplars
from kibitz_vision.tracking.masks import Mask
from kibitz_vision.tracking.rows import Surroundings, laid_cards
from kibitz_vision.tracking.view import TableView

_LARGEST_CROP = 1000
_CARD, _SURROUNDINGS = 64.0, (448, 448)
"""Pixels in a card's length, and in the picture round it that tells whether it is printed on something."""


class LaidOutCards:
    def __init__(self, view: TableView, reader: Reader, serials: Iterator[int]) -> None:
        self._view, self._reader, self._serials = view, reader, serials
        self._earlier, self._exemplars = EarlierTables(view), Exemplars()
        self._examined, self._last = view.picture, deque([view.picture], maxlen=2)
        """Each part of the table as it was last searched, and all of it at the last two looks."""
        self._uses = deque([(-1, view.time)], maxlen=CONFIG.layers_kept)
        """When the piles were lately used, each time with the serial of its discard, or -1 for a draw."""
        self._looked_at = view.time
        self._tracks: list[CardTrack] = []
        self._reads, self._last_change, self._top = 0, -1, ""
        self._piled: list[Floats] = []
        self._passed_over: list[tuple[float, Floats]] = []
        """The times and places of changes in which a glance has found no card."""
        self._searched_at = view.time
        self._plane = Affine.of(1.0)
        self._told = LaidOut(view.time)

    @property
    def has_cards(self) -> bool:
        return bool(self._told.cards)

    def pile_changed(self, change: PileChange) -> None:
        """Takes whatever lies about now for part of the table, unless it is already being followed."""
        # An arm that lays a row out may pass over the pile, which is then read again, wrongly or not at all.
        top = change.names[0][0] if change.names else self._top
        if change.serial <= self._last_change or top == self._top:
            return
        self._uses.append((change.serial, self._view.time))
        if not change.glimpsed and len(self._told.cards) < CONFIG.cards_in_a_row:
            self._last_change, self._top, self._examined = change.serial, top, self._view.background
            self._earlier.add(self._examined)
            self._passed_over.clear()

    def discard_shows(self, name: str, outline: Floats) -> None:
        """Remembers the print of a card that is plain to see at this outline in the view."""
        self._exemplars.add(name, self._view.frame.image, self._view.from_frame.inverse(outline))

    def card_drawn(self) -> None:
        self._uses.append((-1, self._view.time))

    def false_alarm(self, alarm: FalseAlarm) -> None:
        """Forgets a discard that was none. Each arm that lays a row out may seem to bring one."""
        self._uses = deque((use for use in self._uses if use[0] != alarm.serial), self._uses.maxlen)

    @property
    def _used_at(self) -> float:
        return max((time for _, time in self._uses), default=-math.inf)

    def see(self, plane: Affine, pile: Floats, piled: list[Floats]) -> list[LaidOut]:
        """Returns the cards if they are not as last reported.

        `pile` is the discards' place on the plane, and `piled` the outlines there of both piles' top cards.
        """
        view, quiet = self._view, self._view.time - self._used_at
        gap = CONFIG.row_gap[view.asleep and not any(one.wants_look for one in self._tracks)]
        if view.time - self._looked_at < gap or (quiet < CONFIG.quiet and not self._tracks):
            return []
        self._looked_at = view.time
        self._plane = plane
        # Once rows are being laid, what the discard pile takes for its newest card may be the end of one.
        if len(self._told.cards) < CONFIG.cards_in_a_row:
            self._piled = [plane.inverse(outline) for outline in piled]
        self._forget_gone()
        new = self._earlier.changed()
        busy = quiet < CONFIG.quiet or self._look(pile, new)
        laid = laid_cards(self._tracks, self._surroundings(new)) if self._tracks else ()
        settled = not laid or not (busy or any(one.wants_look for one in self._tracks))
        if (laid, settled) == (self._told.cards, self._told.settled):
            return []
        self._told = LaidOut(view.time, laid, settled)
        return [self._told]

    def _surroundings(self, new: Mask) -> Surroundings:
        in_view = self._view.in_frame() & ~self._view.hands.mask
        return Surroundings(self._view.picture, in_view, in_view & ~new, self._piled)

    def _forget_gone(self) -> None:
        view = self._view
        for track in self._tracks:
            inside, changed = masks.polygon(view.moving, track.outline), view.changed_from(track.picture)
            if masks.share(changed, inside) >= CONFIG.card_gone:
                view.find_hands()
            track.changed = masks.share(changed & ~view.hands.mask, inside) >= CONFIG.card_gone
            if not track.changed:
                track.matched_at = view.time
            elif view.time - track.matched_at >= CONFIG.hidden_for:
                self._mark_examined(inside)  # so that it is news if it was only hidden, and shows again
        there = (one for one in self._tracks if view.time - one.matched_at < CONFIG.hidden_for)
        self._tracks = [one for one in there if not self._is_piled(one.outline)]

    def _look(self, pile: Floats, new: Mask) -> bool:
        """Reads one part of the table that is due. Returns whether there was any."""
        view, plane, length = self._view, self._plane, self._view.hands.card_length
        ring = np.array([(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, 2 * math.pi, 16)])
        table = masks.polygon(view.moving, plane.inverse(pile + CONFIG.laid_within * ring))
        table &= ~masks.polygon(view.moving, plane.inverse(pile + CONFIG.pile_reaches * ring))
        moved = reduce(cv2.bitwise_or, map(view.changed_from, self._last))
        moved = cv2.erode(moved, masks.NEAR) | view.moving
        self._last.append(view.picture)
        still = cv2.subtract(table, cv2.dilate(moved, masks.NEAR, iterations=4))
        new = new & still
        size = max(3, round(length / 2))
        _, most, _, spot = cv2.minMaxLoc(cv2.blur(new & view.changed_from(self._examined), (size, size)))
        due = (one for one in self._tracks if one.wants_look)
        waiting = min(due, key=lambda one: (one.matched_at, one.looks), default=None)
        if most > 255 * CONFIG.card_changes:
            place = np.array(spot, float)
            self._mark_examined(masks.disc(new, place, length) & still)
            near = any(math.dist(place, one.outline.mean(axis=0)) < 1.5 * length for one in self._tracks)
            if near or self._glance(place):
                self._read(place, new, still)
                return True
            self._passed_over.append((view.time, place))
        if waiting:
            # Once its row has had the looks that every card gets, only its own place is worth the time.
            alone = waiting.looks >= CONFIG.looks_at_a_row[0]
            self._read(waiting.outline.mean(axis=0), None if alone else new, still)
            return True
        return self._search_again(new, still)

    def _search_again(self, new: Mask, still: Mask) -> bool:
        """Reads in full a change that has stayed, since a glance misses far and half-covered cards."""
        view = self._view
        if min(view.time - self._used_at - CONFIG.quiet, view.time - self._searched_at) < CONFIG.search_gap:
            return False
        while self._passed_over and view.time - self._passed_over[0][0] > CONFIG.search_gap / 2:
            _, place = self._passed_over.pop(0)
            spot = masks.disc(new, place, view.hands.card_length / 4)
            if masks.share(new, spot) > CONFIG.card_changes:
                view.find_hands()
                if masks.share(view.hands.mask, spot) < CONFIG.card_changes:
                    known, self._searched_at = len(self._tracks), view.time
                    self._read(place, new, still)
                    return len(self._tracks) > known
        return False

    def _mark_examined(self, area: Mask) -> None:
        self._examined = patched(self._examined, self._view.picture, area)

    def _glance(self, place: Floats) -> bool:
        """Returns whether a new face lies about there. It costs a tenth of a full reading."""
        view, to_frame = self._view, self._view.from_frame.inverse
        reading = self._reader.read_pile(
            view.frame.image, to_frame.point(place), view.hands.card_length * to_frame.scale
        )
        # A back of an unfamiliar design is read as an unknown face, and every player holds some.
        named = [card for card in table_cards(reading, view.from_frame) if card.name != UNKNOWN]
        return any(map(self._is_new, named))

    def _is_new(self, card: TableCard) -> bool:
        """Returns whether it is a face of the right size, off the piles, that no earlier table shows."""
        (least, most), outline = CONFIG.laid_sizes, card.outline
        sized = least < card_length(outline) / self._view.hands.card_length < most
        return card.name != BACK and sized and not self._is_piled(outline) and not self._earlier.show(outline)

    def _is_printed(self, card: TableCard, found: list[TableCard]) -> bool:
        """Returns whether it is a picture on a box or the like, which has been moved to make room."""
        view = self._view
        reach = CONFIG.own_place * card_length(card.outline)
        others = (one for one in found if one is not card and math.dist(one.centre, card.centre) < reach)
        # The classifier knows a box best from above, and the far side of the table is seen at a slant.
        to_crop = table_plane([card.outline]).then(Affine.of(_CARD, (0, 0), np.array(_SURROUNDINGS) / 2))
        crop = view.from_frame.then(to_crop).warp(view.frame.image, _SURROUNDINGS)
        return self._reader.are_printed(crop, [to_crop(one.outline) for one in (card, *others)])

    def _is_piled(self, outline: Floats) -> bool:
        return any(masks.overlap(outline, other) > CONFIG.on_a_pile for other in self._piled)

    def _is_cut_off(self, outline: Floats) -> bool:
        view = self._view
        in_frame = view.from_frame.inverse(outline)
        within = np.all(in_frame > 0) and np.all(in_frame < view.frame.image.shape[1::-1])
        around = masks.polygon(view.moving, outline, CONFIG.clear_round)
        return not within or masks.share(view.hands.mask, around) > CONFIG.unchanged

    def _area(self, place: Floats, new: Mask | None) -> Floats:
        """Returns the top left and bottom right corners round a place, and round its row of new things."""
        length = self._view.hands.card_length
        if new is None:
            return np.array([place - CONFIG.own_place * length, place + CONFIG.own_place * length])
        new = cv2.subtract(new, self._view.hands.mask)
        rows = masks.disc(new, place, length / 2) | cv2.morphologyEx(new, cv2.MORPH_OPEN, masks.NEAR)
        for track in self._tracks:
            rows |= masks.polygon(new, track.outline)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(rows, masks.NEAR, iterations=2))
        x, y = np.clip(place, 0, np.subtract(new.shape[::-1], 1)).astype(int)
        box = boxes[int(labels[y, x])]
        return np.array([box[:2] - 0.6 * length, box[:2] + box[2:4] + 0.6 * length])

    def _from_above(self, area: Floats, tracks: list[CardTrack]) -> tuple[Image, Affine]:
        """Returns a picture of the area with its slant undone, and the map from that to the view."""
        view, (length, turn) = self._view, CONFIG.row_views[self._reads % len(CONFIG.row_views)]
        self._reads += 1
        # The slant at a row is not that at the pile, and the row's own cards show it.
        plane = table_plane([one.outline for one in tracks]) if tracks else self._plane
        upright = plane.then(Affine.of(cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]))
        corners = upright(area[0] + UNIT * (area[1] - area[0]))
        low, extent = corners.min(axis=0), np.ptp(corners, axis=0)
        scale = min(length, _LARGEST_CROP / extent.max())
        to_crop = upright.then(Affine.of(scale, low))
        size = np.maximum(2, scale * extent).astype(int).tolist()
        move = view.from_frame.then(to_crop).matrix[:2]
        crop = cv2.warpAffine(view.frame.image, move, size, flags=cv2.INTER_CUBIC, borderValue=PADDING)
        # A far row is enlarged from a few pixels, and the readers do better with its edges restored.
        return sharpened(crop, CONFIG.row_blur * view.from_frame.then(to_crop).scale), to_crop.inverse

    def _read(self, place: Floats, new: Mask | None, still: Mask) -> None:
        view = self._view
        view.find_hands()
        area = self._area(place, new)
        # A card that the crop cuts is read badly, and will be read whole with its own row.
        inner = area + np.array([[0.3], [-0.3]]) * view.hands.card_length
        there = [one for one in self._tracks if _within(one.outline.mean(axis=0), inner)]
        crop, to_view = self._from_above(area, there)
        expected = [to_view.inverse(one.outline) for one in there]
        found = table_cards(self._reader.read_rows(crop, expected), to_view)
        found = [card for card in found if card.name != BACK and _within(card.centre, inner)]
        for track in there:
            track.looked_at(self._is_cut_off(track.outline))
        unmatched = list(found)
        for track, card in pairs(there, found):
            track.found(card, view.picture, view.time)
            self._compare(track, [one for one in found if one is not card])
            unmatched.remove(card)
        for card in (one for one in unmatched if self._is_new(one) and not self._is_printed(one, found)):
            looks, cut_off, now = [card.look(clear=False)], self._is_cut_off(card.outline), view.time
            track = CardTrack(card.outline, view.picture, now, now, looks, cut_off, next(self._serials))
            self._tracks.append(track)
        self._tracks = distinct(self._tracks)
        self._passed_over = [one for one in self._passed_over if not _within(one[1], inner)]
        self._mark_examined(masks.polygon(still, inner[0] + UNIT * (inner[1] - inner[0])) & still)

    def _compare(self, track: CardTrack, others: list[TableCard]) -> None:
        image, to_frame = self._view.frame.image, self._view.from_frame.inverse
        on_top = [to_frame(one.outline) for one in others if track.covered >= CLEAR]
        track.distances.append(self._exemplars.distances(image, to_frame(track.outline), on_top))


def _within(point: Floats, corners: Floats) -> bool:
    return bool(np.all(corners[0] < point) and np.all(point < corners[1]))
