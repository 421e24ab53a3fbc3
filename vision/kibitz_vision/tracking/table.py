"""The piles on the table: finds them, stays with them, and reports what happens to them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kibitz_vision.observations import (
    DrawSeen,
    FalseAlarm,
    Hover,
    Observation,
    PileChange,
    PileFound,
    PileGone,
    Piles,
    Place,
)
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import UNKNOWN, Point
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.canvas import Affine, bearing_of, card_length, distortion, table_plane
from kibitz_vision.tracking.cards import Reader
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.discards import DiscardPile, PileState
from kibitz_vision.tracking.draws import DrawPile
from kibitz_vision.tracking.hands import HandTrack
from kibitz_vision.tracking.laid_out import LaidOutCards
from kibitz_vision.tracking.masks import Mask
from kibitz_vision.tracking.survey import PileCandidate, Survey, apart, outward
from kibitz_vision.tracking.two_sided import FaceUpDrawPile
from kibitz_vision.tracking.view import TableView

_MOST_DRAW_PILES = 3
_UNDER_WAY = 0.8
"""The chance that play has begun, when a pile that came while it was watching shows several cards."""
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@dataclass(frozen=True, slots=True)
class Marks:
    """What the players have pointed out, in the frame's pixels. The rest is left for the tracker to find."""

    discard: Point | None = None
    draw: Point | None = None
    seats: tuple[Point, ...] = ()
    """One for each player, in their order, or none."""


class PileTracker:
    def __init__(self, view: TableView, reader: Reader, serials: Iterator[int], marks: Marks) -> None:
        self.view = view
        self.plane: Affine | None = None
        """From the view to card lengths from the discard pile."""
        self.discards: DiscardPile | None = None
        self.draw_piles: list[DrawPile] = []
        """Every pile of backs near the discards. The draw pile is the one that cards keep leaving."""
        self.attention: Mask = np.zeros_like(view.moving)
        """Where movement is worth a look for hands."""
        self._reader, self._serials = reader, serials
        self._marks, self._marked_in = marks, view.from_frame
        self._survey = Survey(view, reader)
        self._laid_out = LaidOutCards(view, reader, serials)
        self._pile_place, self._played_on = np.zeros(2), False
        """Where on the plane the discards lie, or last lay, and whether anybody has played on them."""
        self._gone_at, self._surveyed_in_play = -math.inf, False
        self._face_up_draws = FaceUpDrawPile()
        self._started_at, self._inherited = view.time, False
        """Whether the discards lay there before anybody was watching, and so may be just spare cards."""
        self._pile_cost_when_found, self._at_edge = 0.0, False
        """The discard pile's `pile_cost` when it was found, and whether it was out where the fans are."""
        self._hovering: dict[HandTrack, float] = {}

    @property
    def needs_whole_picture(self) -> bool:
        """Whether the view is cropped round a pile that is no more, so that the next may lie outside it."""
        if not self.view.cropped or self._marks.discard or self.discards or self._laid_out.has_cards:
            return False
        return self.view.time - self._gone_at > CONFIG.pile_returns * self._played_on

    @property
    def may_be_drawing(self) -> bool:
        """Whether a hand is moving at a draw pile, and what it does there is yet to be reported."""
        return self.view.awake and any(pile.busy for pile in self.draw_piles)

    def piles(self) -> Piles:
        if self.discards is None or self.plane is None:
            return Piles(self.view.time)
        to_frame = self.view.from_frame.then(self.plane).inverse
        present = [pile for pile in self.draw_piles if not pile.absent]
        discard, draw = (
            Place(to_frame.point(pile.centre), to_frame.scale) if pile else None
            for pile in (self.discards, max(present, key=lambda pile: pile.draws, default=None))
        )
        seats = tuple(round(bearing_of(self._marked_in.then(self.plane)(seat))) for seat in self._marks.seats)
        return Piles(self.view.time, discard, draw, seats)

    def see(self) -> list[Observation]:
        """What came of the view's latest frame."""
        seen = self._see_piles()
        seen += self._seek_piles()
        return seen + self._see_laid_out(seen)

    def _see_piles(self) -> list[Observation]:
        """Returns what has happened at the piles that are known."""
        pile, plane = self.discards, self.plane
        pending = any(draw_pile.busy for draw_pile in self.draw_piles) or bool(self._hovering)
        if not (pile and plane and (self.view.awake or pending or pile.state is not PileState.CLEAR)):
            return []
        pile.draw_places = [one.centre for one in self.draw_piles]
        seen = pile.see()
        for draw_pile in self.draw_piles:
            for draw in draw_pile.see(pile.layers[-1].time, pile.centre):
                # A pile that nobody has been drawing from is less likely to be the draw pile.
                most = max(other.draws * (not other.absent) for other in self.draw_piles)
                use = min(1.0, (draw_pile.draws + 1) / (most + 1))
                seen.append(replace(draw, taken=round(draw.taken * use, 3)))
        return [*seen, *self._hovers(pile, plane)]

    def _seek_piles(self) -> list[Observation]:
        """Surveys the table while either pile is lost or in doubt, and returns what that has changed."""
        pile, survey = self.discards, self._survey
        lost = pile is not None and pile.state is PileState.ABSENT
        played_on = pile is not None and pile.played_on
        # The backs may be spare cards, found while the dealer's hand hid the deck.
        if lost or (played_on and not self._surveyed_in_play):
            survey.hurry()
        if not lost and survey.two_sided and self._in_play and (draw_place := self.piles().draw):
            self._face_up_draws.remember(np.array(draw_place.centre), self.view.time)
        certain = played_on and self._surveyed_in_play and self._has_draws and not self._misplaced
        if (certain and not lost) or not self._look_round(None if lost else pile):
            return []
        self._surveyed_in_play = played_on
        if survey.two_sided:
            self._face_up_draws.sort_out(survey, self.view.from_frame, self.view.time)
        seen = self._place_discards()
        self._place_draw_piles()
        if self.discards is not pile and self.discards and not self.draw_piles:
            survey.hurry()  # the dealer's hand may be hiding it
        return seen

    def _look_round(self, pile: DiscardPile | None) -> bool:
        """Has the table round these discards surveyed if that is due, and returns whether it was."""
        if pile is None or self.plane is None:
            return self._survey.look(None, False, CONFIG.glance_gap)
        plausible = self._has_draws and self._pile_cost_when_found < CONFIG.plausible_pile
        # While hands are busy at a pile that nobody has played on, the true first card may be about to land.
        settled = plausible and (self._surveyed_in_play or self.view.asleep)
        gap = CONFIG.slow_glance_gap if settled else CONFIG.glance_gap
        return self._survey.look(self.plane.inverse(pile.centre), not self._has_draws, gap)

    @property
    def _has_draws(self) -> bool:
        return any(not draw_pile.absent for draw_pile in self.draw_piles)

    def _see_laid_out(self, seen: list[Observation]) -> list[Observation]:
        for one in seen:
            if isinstance(one, PileChange):
                self._laid_out.pile_changed(one)
                self._show_discard(one)
            elif isinstance(one, FalseAlarm):
                self._laid_out.false_alarm(one)
            elif isinstance(one, DrawSeen) and one.taken > CONFIG.sure:
                self._laid_out.card_drawn()
        if self.discards:
            self._pile_place, self._played_on = self.discards.centre, self.discards.played_on
        if self.plane is None:
            return []
        discards = [layer.outline for layer in self.discards.layers] if self.discards else []
        piled = discards + [pile.outline for pile in self.draw_piles]
        laid = self._laid_out.see(self.plane, self._pile_place, piled)
        if not self._played_on and any(report.cards for report in laid):
            self._survey.hurry()  # more likely the first card than a loser's
        return [*laid]

    def _show_discard(self, change: PileChange) -> None:
        pile, plane = self.discards, self.plane
        if pile and plane and pile.state is PileState.CLEAR and pile.layers[-1].serial == change.serial:
            for name, chance in change.names[:1]:
                if name != UNKNOWN and chance > CONFIG.plain_exemplar:
                    self._laid_out.discard_shows(name, plane.inverse(pile.layers[-1].outline))

    @property
    def _in_play(self) -> bool:
        """Whether the discards were played on or seen to be turned up, unlike a box or a heap of backs."""
        if (pile := self.discards) is None:
            return False
        named = any(name != UNKNOWN for name, _ in pile.layers[-1].names[:1])
        return pile.played_on or (named and not self._inherited)

    @property
    def _misplaced(self) -> bool:
        """Whether what is taken for the discards may be somebody's fan, for all that its cards change."""
        return self._at_edge and not self._marks.discard

    def _hovers(self, pile: DiscardPile, plane: Affine) -> Iterator[Hover]:
        """For each hand that has been to the discard pile, and left it looking the same."""
        for track in self.view.hands.tracks:
            time, hand = track.path[-1]
            gap = math.dist(tip := plane(hand.tip), pile.centre)
            if (
                time == self.view.time
                and gap < CONFIG.hover
                and all(gap < math.dist(tip, other.centre) for other in self.draw_piles)
            ):
                self._hovering[track] = time
        for track, time in list(self._hovering.items()):
            if self.view.time - time > CONFIG.hover_ends:
                del self._hovering[track]
                if not track.laid_near(time, 1.2):
                    yield Hover(time - 0.2, track.arm(time - 0.2, plane))

    def _place_discards(self) -> list[Observation]:
        pile, candidates = self.discards, self._survey.candidates
        if mark := self._marks.discard:
            candidates = [
                candidate
                for candidate in candidates
                if apart(candidate.top, self._marked_in(mark)) < CONFIG.spread
            ]
        lost = pile.layers[-1] if pile and pile.state is PileState.ABSENT else None
        if moved := [candidate for candidate in candidates if lost and lost.named_like(candidate.top)]:
            return self._adopt(min(moved, key=self.pile_cost))
        if pile and self.plane and pile.state is not PileState.ABSENT:
            own = [one for one in candidates if pile.holds(self.plane(one.top.outline))]
            small = self.view.hands.card_length < CONFIG.card_pixels[0]
            if (
                own
                and small
                and pile.state is PileState.CLEAR
                and (pile.played_on or self._is_first_card(own[0]))
            ):
                self._adopt(own[0], pile.played_on)  # the same pile, now sure enough to close in on
                return []
            candidates = [one for one in candidates if one not in own and self._takes_over(one, pile)]
        elif mark is None and self._survey.count > 1 and self.plane:
            # Spare cards that lay there all along do not take the place of a pile that has been cleared.
            candidates = [candidate for candidate in candidates if candidate.new or candidate.under]
        if candidates := [
            candidate
            for candidate in candidates
            if mark or self.pile_cost(candidate) < CONFIG.highest_pile_cost
        ]:
            best = min(candidates, key=self.pile_cost)
            return self._adopt(best, played_on=self._is_turned_over(best))
        if pile and pile.state is PileState.ABSENT:
            self.discards, self.draw_piles, self.attention = None, [], np.zeros_like(self.attention)
            self._gone_at = self.view.time
            return [PileGone(self.view.time)]
        return []

    def _is_turned_over(self, candidate: PileCandidate) -> bool:
        """Returns whether it is a two-sided pile that was played on, put back in its place."""
        if not (self._survey.two_sided and self.plane and self._played_on):
            return False
        return math.dist(self.plane(candidate.top.centre), self._pile_place) < CONFIG.spread

    def _takes_over(self, candidate: PileCandidate, pile: DiscardPile) -> bool:
        """Returns whether other cards are likelier to be the discards. A pile that nobody plays on is not."""
        gain = self._pile_cost_when_found - self.pile_cost(candidate)
        if pile.played_on:
            return self._misplaced and candidate.new and gain > 1.5
        # What seems to have lain under a card beside this pile may be this pile's own top.
        played = candidate.under is not None and not pile.layers[-1].named_like(candidate.under.top)
        if not self._in_play:  # a first card may have been passed over once, while a hand hid the deck
            return played or candidate.new or (candidate.arrived and gain > 0)
        return played or (candidate.new and gain > -CONFIG.better_pile)

    def _is_first_card(self, candidate: PileCandidate) -> bool:
        """Returns whether it was put down in the middle beside backs of its size, unlike a box or a hand."""
        top, (least, most) = candidate.top, CONFIG.card_sizes
        beside = (back for back in self._survey.backs if apart(top, back.centre) < CONFIG.neighbours)
        sizes = (card_length(top.outline) / card_length(back.outline) for back in beside)
        # A heap of dealt backs may be read as a face with no name, beside backs.
        named = top.name != UNKNOWN and candidate.arrived
        return named and outward(top) < CONFIG.edge and any(least < size < most for size in sizes)

    def pile_cost(self, candidate: PileCandidate) -> float:
        """Low for cards in the picture's middle with backs beside them. Held cards are at its edge."""
        out = outward(candidate.top)
        beside = min((apart(candidate.top, back.centre) for back in self._survey.backs), default=math.inf)
        return min(beside, CONFIG.neighbours) + 3 * out + 12 * max(0.0, out - CONFIG.edge)

    def _adopt(self, candidate: PileCandidate, played_on: bool = False) -> list[Observation]:
        view, top, self._pile_cost_when_found = self.view, candidate.top, self.pile_cost(candidate)
        self._at_edge = outward(top) > CONFIG.edge
        # Closing in on the wrong cards would cut the right ones out of the picture.
        sure = played_on or bool(candidate.under or self._marks.discard) or self._is_first_card(candidate)
        zoom = view.close_in(top.centre, card_length(top.outline), may_crop=sure)
        self._marked_in = self._marked_in.then(zoom)
        self._survey.move(zoom)
        if zoom.scale != 1 or self.plane is None:
            self._laid_out = LaidOutCards(view, self._reader, self._serials)
        outlines = [zoom(top.outline)]
        if top.name == UNKNOWN or top.confidence < CONFIG.sure:  # so its outline may be wrong too
            beside = (back for back in self._survey.backs if apart(back, zoom(top.centre)) < CONFIG.beside)
            outlines += [back.outline for back in beside]
        plane = self.plane = table_plane(outlines)
        top, self._inherited = top.moved(zoom.then(plane)), self._survey.count == 1 or not candidate.arrived
        hand = view.hands.match(top.centre, view.time - CONFIG.found_within, view.time, plane, np.zeros(2))
        hand = None if self._inherited else hand
        pile = DiscardPile(top, hand, view, plane, self._reader, self._serials)
        self.discards, self.draw_piles = pile, []
        pile.played_on = played_on or bool(candidate.under)
        if candidate.under:
            return [
                PileFound(view.time, candidate.under.top.names, None, _UNDER_WAY * candidate.under.several),
                PileChange(view.time, next(self._serials), top.names),
            ]
        arm = hand.track.arm(hand.time, plane, doubt=hand.doubt) if hand else None
        return [PileFound(view.time, top.names, arm, self._chance_of_more(candidate, pile), self._inherited)]

    def _chance_of_more(self, candidate: PileCandidate, pile: DiscardPile) -> float:
        """That other cards lie under the top one, which means that play is under way."""
        patch, outline = pile.patch, pile.layers[-1].outline
        rim = patch.polygon(outline, 1.4) & ~patch.polygon(outline, 1.12) & ~patch.hands
        assert self.plane is not None
        for back in self._survey.backs:
            rim &= ~patch.polygon(self.plane(back.outline), 1.5)
        shows = masks.ramp(patch.like_table(rim & ~patch.moving), 0.82, 0.65)
        # The corners of a card with no name may be read as those of other cards.
        several = candidate.several and (candidate.top.name != UNKNOWN or shows > 0)
        more = max(0.97 * several, 0.9 * shows)
        if self.view.time - self._started_at < CONFIG.first_look:
            return round(max(0.02, more), 3)
        return round(max(_UNDER_WAY * several, 0.01 * more), 3)

    def _place_draw_piles(self) -> None:
        pile, plane = self.discards, self.plane
        if pile is None or plane is None:
            return
        outlines = [plane(back.outline) for back in self._survey.backs]
        outlines = [o for o in outlines if 0.6 < _gap(o, pile.centre) < CONFIG.neighbours]
        flat = [o for o in outlines if distortion(o) < CONFIG.flat[0]]
        close = [
            o
            for o in outlines
            if _true_gap(o, pile.centre) < CONFIG.beside and distortion(o) < CONFIG.flat[1]
        ]
        outlines = flat or close
        if self._marks.draw:
            mark = self._marked_in.then(plane)(self._marks.draw)
            outlines = [o for o in outlines if _gap(o, mark) < 1][:1] or [mark + 0.4 * _SQUARE]
        # An absent pile is still watched: it was more likely hidden than moved.
        kept = sorted(self.draw_piles, key=lambda other: -other.draws)
        kept = [other for n, other in enumerate(kept) if not other.absent or (n == 0 and other.draws > 0.9)]
        for outline in sorted(outlines, key=lambda outline: _gap(outline, pile.centre)):
            nearest = min(
                (math.dist(other.centre, pile.centre) for other in (*kept, *self.draw_piles)),
                default=math.inf,
            )
            new = all(_gap(outline, other.centre) > 0.6 for other in kept)
            near = _gap(outline, pile.centre) < max(nearest + 0.6, CONFIG.beside)
            if len(kept) < _MOST_DRAW_PILES and new and near:
                kept.append(
                    DrawPile(outline, self.view, plane, self._reader, self._serials, self._survey.two_sided)
                )
        self.draw_piles = kept or self.draw_piles
        self.attention = np.zeros_like(self.view.moving)
        for centre in (pile.centre, *(other.centre for other in self.draw_piles)):
            self.attention |= masks.polygon(
                self.attention, plane.inverse(centre + CONFIG.attention * _OCTAGON)
            )


_OCTAGON = np.array([(math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)) for n in range(8)])


def _true_gap(outline: Floats, place: Floats) -> float:
    """Returns the gap to a place at the plane's own scale, given that nearer the camera all looks larger."""
    return _gap(outline, place) / math.sqrt(card_length(outline))


def _gap(outline: Floats, place: Floats) -> float:
    return math.dist(outline.mean(axis=0), place)
