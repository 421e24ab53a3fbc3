"""Watches the discard pile.

A card is reported as soon as it lies still, hands or no hands, because in quick play the pile is never clear.
When the hands have gone, the clear views from before and after confirm, mend or withdraw those reports.
"""

import math
from collections.abc import Iterator
from dataclasses import astuple

import cv2
import numpy as np

from kibitz_vision.observations import ClassScores, FalseAlarm, Observation, PileChange
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.arms import Arms
from kibitz_vision.tracking.canvas import CARD, CanvasTransform
from kibitz_vision.tracking.cards import SURE, CanvasCard, PileReader
from kibitz_vision.tracking.layers import Cause, Layer, cause_of
from kibitz_vision.tracking.masks import (
    NAT,
    Mask,
    cards,
    differs,
    disc,
    light_between,
    overlap,
    polygon,
    relit,
    share,
    shifted,
)
from kibitz_vision.tracking.scene import Scene

SPREAD = 1.5 * CARD
"""How far from the pile's centre its cards may reach."""
UNCHANGED = 0.05
"""Cards' worth of changed picture that is only noise."""
FAINT = 0.13 * NAT
"""A card laid neatly on one of its own colour changes little more than the numeral, and that by this much."""
WORTH_A_LOOK = 0.1
REMEMBERED = 6
LINGER = 2.5
"""Seconds for which a hand may stay on the card that it has laid."""
SECOND_LOOKS = (1.15, 0.87)
"""Other crops to try when a clear look is not sure."""


class DiscardPile:
    def __init__(self, top: CanvasCard, scene: Scene, serials: Iterator[int]) -> None:
        self.centre = top.centre
        self.layers = [Layer(top.outline, scene.picture, [top.look(clear=True)])]
        self.inherited = False
        """Whether it was there before anybody was watching, and so may be just spare cards."""
        self.played_on = False
        self.gone = False
        self.busy_since: float | None = None
        self._serials = serials
        self._glimpsed: list[Layer] = []
        self._read = scene.picture.copy()

    @property
    def top(self) -> CanvasCard:
        names = self.layers[-1].names
        return CanvasCard(names[0][0] if names else UNKNOWN, names, self.layers[-1].outline, 0.0, True)

    def carry(self, carry: CanvasTransform, scene: Scene) -> None:
        self.centre, self._read = carry.points(self.centre), scene.picture.copy()
        for layer in self.layers:
            layer.outline, layer.view = carry.points(layer.outline), carry.picture(layer.view)
        self.layers[-1].view = scene.picture

    def area(self, scene: Scene) -> Mask:
        """Where a hand would hide something that matters."""
        return disc(scene.picture, self.centre, 0.7 * CARD) | polygon(scene.picture, self.layers[-1].outline)

    def see(self, scene: Scene, arms: Arms, eyes: PileReader) -> list[Observation]:
        near = disc(scene.picture, self.centre, SPREAD)
        if self.busy_since is None:
            if cards((scene.passing | scene.moving | scene.arrived) & near) < 0.02:
                return []
            self.busy_since = scene.time
        scene.arrived &= ~near
        changed = differs(self.layers[-1].view, scene.picture) & near
        touched = cards(scene.passing & (self.area(scene) | changed) & near)
        if touched > 0.02 or cards(scene.moving & self.area(scene)) > 0.02:
            return self._glimpse(scene, arms, eyes, near)
        observations = self._settle(scene, arms, eyes, near, changed)
        self.busy_since, self._glimpsed, self._read = None, [], scene.picture.copy()
        self.layers[-1].view = self._view(scene, ~scene.passing)
        del self.layers[:-REMEMBERED]
        return observations

    def _glimpse(self, scene: Scene, arms: Arms, eyes: PileReader, near: Mask) -> list[Observation]:
        """Looks between the hands for a card that has come to rest."""
        still = ~scene.moving
        fresh = differs(self._read, scene.picture) & still & disc(near, self.centre, 0.8 * SPREAD)
        if cards(fresh) < WORTH_A_LOOK:
            return []
        cv2.copyTo(scene.picture, still, self._read)
        newest = (self.layers + self._glimpsed)[-1]
        changed = differs(newest.view, scene.picture) & near
        bare = [
            card for card in self._cards(eyes, self.centre) if card.covered < 0.5 and card.confidence > 0.4
        ]
        for card in bare:
            if newest.surely_not(card) and share(changed, polygon(near, card.outline)) > 0.15:
                holder = arms.bringer(card.centre, scene.time - 0.3)
                if holder is not None and not holder.laid:
                    holder.names = card.names
        resting = [card for card in bare if share(still, polygon(near, card.outline)) > 0.6]
        if not resting:
            return []
        card = _likeliest(resting, changed)
        inside = polygon(near, card.outline, 1.1)
        reach = arms.bringer(card.centre, scene.time - 0.6)
        layers = self.layers + self._glimpsed
        if any(layer.lies_like(card) and layer.named_like(card) for layer in layers[:-1]):
            return []  # an older card shows
        if self._glimpsed and newest.is_still(card, reach):
            return self._look_again(newest, card, scene) if newest.learns_from(card) else []
        stays = newest.lies_like(card) and (newest.named_like(card) or card.confidence < 0.8)
        if stays or share(changed, inside) < (0.03 if newest.surely_not(card) else 0.15):
            return []
        if newest.named_like(card):
            # An arm across a card bends its outline. A twin leaves some of the old card in plain sight.
            remnant = polygon(near, newest.outline) & ~inside & ~scene.passing
            if cards(remnant) < 0.12 or reach is None or reach.overshoots(card.centre):
                return []
        cause = cause_of(card, layers, scene.picture, near, scene.passing & ~inside)
        if cause.laid < 0.5:
            return []
        layer = self._new_layer(card.outline, scene, arms, since=scene.time - 0.6)
        layer.looks.append(card.look(clear=False))
        layer.view = self._view(scene, inside)
        self._glimpsed.append(layer)
        scene.adopt(inside)
        return _report(layer, Cause(0.9 * cause.laid, cause.moved, glimpsed=True))

    def _look_again(self, layer: Layer, card: CanvasCard, scene: Scene) -> list[Observation]:
        layer.outline, layer.view = card.outline, self._view(scene, polygon(scene.picture, card.outline, 1.1))
        layer.looks = [*layer.looks[-4:], card.look(clear=False)]
        assert layer.report is not None
        return _report(layer, Cause(layer.report.laid, layer.report.moved, glimpsed=True))

    def _settle(
        self, scene: Scene, arms: Arms, eyes: PileReader, near: Mask, changed: Mask
    ) -> list[Observation]:
        old, newest = self.layers[-1], (self.layers + self._glimpsed)[-1]
        faint = shifted(old.view, scene.picture, FAINT) & polygon(near, old.outline) & ~scene.passing
        slight = cards(changed & ~scene.passing) < UNCHANGED
        if slight and cards(faint) < 0.02:
            return self._withdraw(self._glimpsed)
        latest = differs(newest.view, scene.picture) & near
        card, looks = self._top(eyes, latest, changed | faint if slight else changed)
        renamed = card is not None and old.gives_way_to(card, cards(faint))
        if slight and not renamed:
            return self._withdraw(self._glimpsed)
        if card is None:
            return self._unreadable(scene, arms, changed)
        if not self._glimpsed and _lies_under_something(old, card, changed & ~scene.passing):
            return self._stranger(scene, arms, changed, ((UNKNOWN, 0.7),))
        same = [g for g in self._glimpsed[-1:] if g.is_still(card, arms.bringer(card.centre, g.time))]
        if same and not same[0].learns_from(card):
            self.layers += self._glimpsed
            return []
        between = self._glimpsed[: len(self._glimpsed) - len(same)]
        held = [glimpse for glimpse in between if _left_no_trace(glimpse, card, changed)]
        if between and any(layer.named_like(card) for layer in self.layers[-2:]):
            # If the pile was only tidied or a card taken back, whatever was glimpsed was cards in motion.
            whole = cause_of(card, self.layers, scene.picture, near, scene.passing)
            if whole.laid < 0.3:
                held = [g for g in between if g in held or whole.lifted > 0.5 or not g.surely_not(card)]
        observations = self._withdraw(held)
        self.layers += [glimpse for glimpse in between if glimpse not in held]
        under = self.layers[-1]
        beside = under.lies_like(card) and share(changed, polygon(near, card.outline)) < 0.08
        if beside and not same and not (renamed and not under.named_like(card)):
            return observations  # something changed beside the top card
        since = max(self.busy_since or 0.0, under.time)
        if (
            not same
            and under.lies_like(card)
            and not under.surely_not(card)
            and scene.time - under.time < LINGER
        ):
            reach = arms.bringer(card.centre, since)
            if reach is None or reach.laid:
                return observations  # the fingers that laid it have left, too faint to be seen as a hand
        cause = cause_of(card, self.layers, scene.picture, near, scene.passing)
        layer = same[0] if same else self._new_layer(card.outline, scene, arms, since)
        layer.outline = card.outline
        layer.looks += [look.look(clear=True) for look in looks]
        observations += _report(layer, cause)
        if cause.lifted > 0.5:
            self.layers.pop()
        elif under.named_like(card) and cause.moved > cause.laid:
            self.layers = [layer]  # older views show a pile that is no more
        else:
            self.layers.append(layer)
            self.played_on = True
        self.centre = self.centre + 0.35 * (card.centre - self.centre)
        return observations

    def _top(
        self, eyes: PileReader, latest: Mask, changed: Mask
    ) -> tuple[CanvasCard | None, list[CanvasCard]]:
        """The top card of a clear pile, and every look at it."""
        telling = latest if cards(latest) > 0.3 else changed
        middle = np.argwhere(telling)[:, ::-1].mean(axis=0)
        seen = self._cards(eyes, (self.centre + middle) / 2)
        for zoom in SECOND_LOOKS:
            best = _likeliest(seen, telling) if seen else None
            if best is not None and best.confidence > SURE and best.covered < 0.3:
                break
            seen += self._cards(eyes, middle, zoom)
        if not seen:
            return None, []
        best = _likeliest(seen, telling)
        twin = Layer(best.outline, changed)
        return best, [card for card in seen if twin.lies_like(card)]

    def _cards(self, eyes: PileReader, centre: Floats, zoom: float = 1.0) -> list[CanvasCard]:
        return [card for card in eyes.pile(centre, zoom) if self._holds(card)]

    def _holds(self, card: CanvasCard) -> bool:
        """A card that lies well aside and touches nothing has been dropped, not played."""
        gap = math.dist(card.centre, self.centre)
        touching = (overlap(layer.outline, card.outline) > 0 for layer in self.layers + self._glimpsed)
        return gap < 1.2 * CARD or (gap < SPREAD and any(touching))

    def _unreadable(self, scene: Scene, arms: Arms, changed: Mask) -> list[Observation]:
        """No card can be made out: one has landed that is hard to see, or the pile has been taken away."""
        self.layers += self._glimpsed
        if self._glimpsed or cards(changed) < 0.25:
            return []
        if len(self.layers) < 3 or cards(changed) > 1.1:
            self.gone = True
            return []
        return self._stranger(scene, arms, changed, ())

    def _stranger(self, scene: Scene, arms: Arms, changed: Mask, names: ClassScores) -> list[Observation]:
        """Reports a card that is known only by the change that it made."""
        outline = cv2.boxPoints(cv2.minAreaRect(cv2.findNonZero(changed)))
        self.layers.append(self._new_layer(outline, scene, arms, self.busy_since or 0.0))
        self.layers[-1].looks = [(names, 1.0)] if names else []
        return _report(self.layers[-1], Cause(0.5))

    def _new_layer(self, outline: Floats, scene: Scene, arms: Arms, since: float) -> Layer:
        reach = arms.bringer(outline.mean(axis=0), since)
        if reach is not None:
            reach.laid = True
        # Found only once the hand had gone, it still came before whatever began meanwhile.
        time = scene.time if reach is None else min(scene.time, reach.time + 0.3)
        time = max(time, (self.layers + self._glimpsed)[-1].time + 0.001)
        return Layer(outline, scene.picture, [], next(self._serials), time, reach)

    def _view(self, scene: Scene, mask: Mask) -> Floats:
        """The newest view of the pile, brought up to date inside the mask."""
        view = (self.layers + self._glimpsed)[-1].view
        return cv2.copyTo(scene.picture, mask, relit(view, light_between(view, scene.picture)).copy())

    def _withdraw(self, glimpses: list[Layer]) -> list[Observation]:
        for glimpse in glimpses:
            if glimpse.reach is not None:
                glimpse.reach.laid = False
        return [FalseAlarm(glimpse.time, glimpse.serial) for glimpse in glimpses]


def _lies_under_something(old: Layer, card: CanvasCard, changed: Mask) -> bool:
    """Whether the best card in sight is still the old top one, with a card's worth of change on it."""
    stayed = old.named_like(card) and overlap(old.outline, card.outline) > 0.7
    on_it = share(changed, polygon(changed, old.outline))
    return stayed and card.covered > 0.5 and 0.5 < cards(changed) < 1.3 and on_it > 0.15


def _left_no_trace(glimpse: Layer, top: CanvasCard, changed: Mask) -> bool:
    """Whether the part of a glimpsed card that should still show is the old pile, untouched."""
    showing = polygon(changed, glimpse.outline, 0.95) & ~polygon(changed, top.outline, 1.1)
    return cards(showing) > 0.15 and share(changed, showing) < 0.08


def _likeliest(seen: list[CanvasCard], changed: Mask) -> CanvasCard:
    """The card that is on top: the recogniser's opinion, and above all which outline holds the change."""

    def merit(card: CanvasCard) -> float:
        explained = share(polygon(changed, card.outline, 1.05), changed)
        return 1.5 * explained + (1 - card.covered) + 0.2 * card.on_top + 0.3 * card.confidence

    return max(seen, key=merit)


def _report(layer: Layer, cause: Cause) -> list[Observation]:
    side = layer.reach.side if layer.reach else None
    layer.report = PileChange(layer.time, layer.serial, layer.names, side, *astuple(cause))
    return [layer.report]
