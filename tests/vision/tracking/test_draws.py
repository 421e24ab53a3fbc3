"""Disturbances of the draw pile."""

from dataclasses import replace

import numpy as np
import pytest
from tests.vision.tracking.scene import BOTTOM, BOX, LEFT, RIG, Scene

from kibitz_datasets.filmer.timeline import Laid
from kibitz_vision.observations import (
    DrawSeen,
)
from kibitz_vision.tracking.flight import CardColours


def test_spare_backs_that_lie_nearer_than_the_draw_pile_do_not_hide_its_draws(recogniser):
    scene = Scene(replace(RIG, draw=(-1.4, 0.0)))
    scene.timeline.lay_out(0, others=(Laid("back", 1.85, 0.0, 0.1),))
    scene.hands.draw(2, BOTTOM)
    assert scene.watch(recogniser, 4.5).draws == [BOTTOM]


@pytest.mark.parametrize("surface", ["plain", "pattern"])
def test_a_knock_as_a_card_lands_is_no_draw(recogniser, surface):
    scene = Scene(replace(RIG, surface=surface))
    scene.timeline.bumps.append(scene.hands.play(0.6, LEFT, "blue-2") - 0.2)
    scene.watch(recogniser, 3.5)
    assert [card for _, card in scene.plays] == ["blue-2"]
    assert [draw for draw in scene.only(DrawSeen) if draw.taken > 0.5] == []


def test_fans_fidgets_and_an_arm_over_the_draw_pile_are_no_moves(recogniser):
    scene = Scene(replace(BOX, props=2))
    scene.timeline.lay_out(0, fans=(7, 7, 7))
    scene.hands.sort_fan(0.3, 1, 1.5)
    scene.hands.play(1.2, 0, "blue-2")
    scene.hands.draw(3.2, 2)
    scene.watch(recogniser, 5)
    assert [change.names[0][0] for change in scene.changes] == ["blue-2"]
    (draw,) = (draw for draw in scene.only(DrawSeen) if draw.taken > 0.5)
    assert draw.arm.bearing > 160 > scene.changes[0].arm.bearing


def test_a_draw_is_seen_in_a_dim_room(recogniser):
    scene = Scene()
    scene.exposure = lambda time: 0.3
    scene.hands.draw(2, BOTTOM)
    assert scene.watch(recogniser, 4.5).draws == [BOTTOM]


def test_two_draws_are_told_apart_though_the_first_leaves_the_pile_askew(recogniser, monkeypatch):
    monkeypatch.setattr(CardColours, "in_flight", lambda *_: (0.0, np.zeros(2)))
    scene = Scene()
    leave = scene.hands.draw(2, LEFT)
    x, y = RIG.draw
    scene.timeline.lay_out(leave, draws=(*scene.timeline.layout.draws[:-1], Laid("back", x + 0.14, y, 0.1)))
    scene.hands.draw(leave + 0.8, LEFT)
    assert scene.watch(recogniser, 7).draws == [LEFT, LEFT]


def test_draws_are_judged_anew_when_the_top_looks_as_it_did_before_them(recogniser):
    scene = Scene()
    scene.hands.draw(1, LEFT)
    backs = scene.timeline.layout.draws
    scene.timeline.lay_out(3.5, draws=(*backs, Laid("back", *np.add(RIG.draw, 0.1), 1.5)))
    scene.timeline.lay_out(5, draws=backs)
    scene.watch(recogniser, 7)
    assert sum(draw.taken > 0.5 for draw in scene.only(DrawSeen)) == 2
    assert scene.draws == [LEFT]
