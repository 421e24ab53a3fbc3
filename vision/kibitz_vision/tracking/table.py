"""The piles on the table: finds them, keeps them in view, and reports what happens to them."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kibitz_vision.observations import Draw, Hover, Observation, PileChange, PileFound, PileGone, Piles, Place
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import survey
from kibitz_vision.tracking.canvas import CARD, card_length
from kibitz_vision.tracking.cards import CanvasCard, PileReader, Reader, on_canvas
from kibitz_vision.tracking.discards import SPREAD, DiscardPile
from kibitz_vision.tracking.draws import DrawPiles
from kibitz_vision.tracking.masks import cards, polygon, share
from kibitz_vision.tracking.view import View

SURVEY_GAP = 0.4
"""Seconds between searches of the whole picture, at least."""
RESTLESS_GAP = 3.0
"""The same while the discard pile is known and hands are about, since what changes then is mostly people."""
TIDYING = 1.5
"""Seconds from hands at the discards to the sight of a pile that has only been moved."""
KNOCK = 0.7
"""Seconds round a knock to the camera in which a draw is doubted."""
SECOND_TRIES = 3
"""Searches that are made again, a second apart, for a pile that was not found."""


class Table:
    def __init__(
        self, reader: Reader, frame: Frame, serials: Iterator[int], marks: tuple[Point | None, Point | None]
    ) -> None:
        self.shape = frame.image.shape
        self._reader, self._serials = reader, serials
        self._discard_mark, self._draw_mark = marks
        self._view = View(frame)
        self._discard: DiscardPile | None = None
        self._draws = DrawPiles()
        self._heaps: list[survey.Heap] = []
        self._surveyed_at = self._tidied_at = self._slid_at = -math.inf
        self._survey_due: float | None = frame.time
        self._tries = SECOND_TRIES
        self._framed = True

    def piles(self) -> Piles:
        canvas = self._view.canvas
        discard, draw = (
            Place(canvas.to_frame(pile.centre), canvas.card_length) if pile else None
            for pile in (self._discard, self._draws.main)
        )
        return Piles(self._view.scene.time, discard, draw)

    def see(self, frame: Frame) -> list[Observation]:
        view, discard = self._view, self._discard
        areas = self._draws.area(view.scene)
        if discard is not None:
            areas |= discard.area(view.scene)
        view.see(frame, areas, self._middle())
        observations: list[Observation] = []
        if discard is not None:
            observations += discard.see(
                view.scene, view.arms, PileReader(self._reader, view.canvas, frame.image)
            )
            if observations:
                self._framed = False
                self._heaps = [survey.Heap(heap.top) for heap in self._heaps if not heap.new]
            if any(
                isinstance(seen, PileChange) and max(seen.laid, seen.lifted) < 0.3 for seen in observations
            ):
                self._tidied_at = frame.time
            if any(isinstance(seen, PileChange) and seen.moved > 0.9 for seen in observations):
                self._slid_at = frame.time
            for draw in self._draws.see(
                view.scene, view.arms, discard.centre, discard.busy_since is not None
            ):
                observations.append(
                    replace(draw, taken=round(draw.taken / 5, 2)) if self._doubts(draw) else draw
                )
            observations += self._hovers(discard)
        # Until there is a discard pile, what was taken for a pile of backs may be it.
        arrived = view.scene.arrived if discard is None else view.scene.arrived & ~areas
        if cards(arrived) > 0.25 or self._draws.upset or (discard and discard.gone):
            self._survey_due = min(frame.time, math.inf if self._survey_due is None else self._survey_due)
            self._tries = max(self._tries, 1)
        view.scene.arrived[:] = 0
        if self._time_to_survey():
            observations += self._survey(frame)
        elif discard and not self._framed and discard.busy_since is None and self._all_quiet():
            self._close_in(frame, discard)
        return observations

    def _doubts(self, draw: Draw) -> bool:
        # Hands that square up the discards brush the draw pile too.
        brushed = draw.taken < 0.9 and 0 <= self._tidied_at - draw.time < TIDYING
        # After a knock the shifted piles pass for a hand. On a plain table, they alone show the knock.
        both_moved = self._draws.upset and self._view.scene.time - self._slid_at < KNOCK
        return brushed or both_moved or abs(draw.time - self._view.knocked_at) < KNOCK

    def _middle(self) -> Floats:
        centres = [pile.centre for pile in (self._discard, self._draws.main) if pile]
        return np.asarray(np.mean(centres, axis=0) if centres else np.array(self._view.canvas.size) / 2)

    def _all_quiet(self) -> bool:
        reaches = self._view.arms.reaches
        return not self._view.scene.blobs and all(
            self._view.scene.time - r.path[-1][0] > 0.2 for r in reaches
        )

    def _hovers(self, discard: DiscardPile) -> Iterator[Hover]:
        draw = self._draws.main
        for reach in self._view.arms.reaches:
            settled = discard.busy_since is None or self._view.scene.time - reach.path[-1][0] > 1.5
            if reach.over and settled and not reach.laid and not reach.judged:
                gap = math.dist(reach.goal, discard.centre)
                if gap < 0.9 * CARD and (draw is None or gap <= math.dist(reach.goal, draw.centre)):
                    reach.judged = True
                    yield Hover(reach.time, reach.side, reach.names)

    def _time_to_survey(self) -> bool:
        scene, discard = self._view.scene, self._discard
        if self._survey_due is None or scene.time < self._survey_due:
            return False
        lost = discard is None or discard.gone
        in_play = discard is not None and discard.played_on and not lost
        if scene.time - self._surveyed_at < (RESTLESS_GAP if in_play and scene.blobs else SURVEY_GAP):
            return False
        return lost or not scene.blobs or scene.time - self._survey_due > 1.0

    def _survey(self, frame: Frame) -> list[Observation]:
        view, reading = self._view, self._reader.read(frame.image)
        if self._discard is None or self._discard.gone:
            # With no pile to close in on, the whole picture is watched, at the scale of its cards.
            lengths = [card_length(card.outline) for card in reading.cards] or [view.canvas.card_length]
            self._reframe(frame, max(float(np.median(lengths)), min(self.shape[:2]) / 11), [])
        unrest = view.scene.passing | view.scene.moving
        seen = [
            card
            for card in on_canvas(reading, view.canvas)
            if share(unrest, polygon(unrest, card.outline)) < 0.3
        ]
        observations = self._place_discard(seen, frame.time)
        backs = survey.backs(seen, self._discard.centre if self._discard else None, self._middle())
        self._draws.place([card.outline for card in backs], self._on_canvas(self._draw_mark), view.scene)
        self._surveyed_at, self._survey_due, self._framed = frame.time, None, False
        if observations:
            self._tries = SECOND_TRIES
        if self._tries and (self._discard is None or self._draws.main is None):
            self._tries -= 1
            self._survey_due = frame.time + (SURVEY_GAP if observations else 1.0)
        return observations

    def _on_canvas(self, mark: Point | None) -> Floats | None:
        return None if mark is None else self._view.canvas.from_frame([mark])[0]

    def _place_discard(self, seen: list[CanvasCard], time: float) -> list[Observation]:
        tops, pile = survey.tops(seen), self._discard
        if (mark := self._on_canvas(self._discard_mark)) is not None:
            tops = [card for card in tops if math.dist(card.centre, mark) < SPREAD]
        if pile is not None and not pile.gone:
            elsewhere = [card for card in tops if math.dist(card.centre, pile.centre) > SPREAD]
            self._heaps = survey.heaps(elsewhere, self._heaps)
            untried = pile.inherited and not pile.played_on
            heap = next((heap for heap in self._heaps if heap.under or (heap.new and untried)), None)
            return [] if heap is None else self._adopt(heap, time)
        self._heaps = survey.heaps(tops, self._heaps)
        # Once the pile has been cleared away, spare cards that lay there all along do not take its place.
        likely = [heap for heap in self._heaps if heap.new or heap.under or mark is not None]
        if not likely:
            self._discard = None
            return [] if pile is None else [PileGone(time)]
        middle = np.array(self._view.canvas.size) / 2
        beside = next((card.centre for card in survey.backs(seen, None, middle)), middle)
        return self._adopt(
            min(likely, key=lambda h: sum(math.dist(h.top.centre, p) for p in (beside, middle))), time
        )

    def _adopt(self, heap: survey.Heap, time: float) -> list[Observation]:
        self._heaps.remove(heap)
        if self._discard is not None and not self._discard.gone:
            self._heaps.append(survey.Heap(self._discard.top))
        self._discard = DiscardPile(heap.top, self._view.scene, self._serials)
        self._discard.inherited = self._surveyed_at == -math.inf
        self._view.arms.excuse_until(time + 0.3)
        if heap.under is None:
            return [PileFound(time, heap.top.names)]
        self._discard.played_on = True
        return [PileFound(time, heap.under.names), PileChange(time, next(self._serials), heap.top.names)]

    def _close_in(self, frame: Frame, discard: DiscardPile) -> None:
        """Leaves out the far parts of the picture, once it is plain that the game is here."""
        self._framed, canvas = True, self._view.canvas
        if discard.played_on:
            lengths = [card_length([canvas.to_frame(c) for c in layer.outline]) for layer in discard.layers]
            piles = self.piles()
            self._reframe(
                frame, float(np.median(lengths)), [p.centre for p in (piles.discard, piles.draw) if p]
            )

    def _reframe(self, frame: Frame, length: float, piles: list[Point]) -> None:
        if carry := self._view.reframe(frame, length, piles):
            self._heaps = [
                survey.Heap(replace(h.top, outline=carry.points(h.top.outline))) for h in self._heaps
            ]
            self._draws.carry(carry, self._view.scene)
            if self._discard is not None:
                self._discard.carry(carry, self._view.scene)
