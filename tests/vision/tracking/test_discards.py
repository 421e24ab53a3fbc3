"""Cards that land on the discard pile, and what only looks like one."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from tests.vision.tracking.scene import BOTTOM, LEFT, RIG, RIGHT, Scene, seat

from kibitz_datasets.filmer.bodies import Grip
from kibitz_datasets.filmer.gestures import in_space
from kibitz_datasets.filmer.timeline import Arm, Laid, Track
from kibitz_vision.observations import (
    DrawSeen,
    Hover,
    PileChange,
    PileFound,
    PileGone,
)
from kibitz_vision.tracking import stack


def test_quick_plays_are_each_seen(recogniser):
    scene, landed = Scene(), 0.5
    moves = [(BOTTOM, "blue-2"), (LEFT, "green-7"), (RIGHT, "yellow-4")]
    for player, card in moves:
        landed = scene.hands.play(landed + 0.2, player, card)
    assert scene.watch(recogniser, landed + 1.5).plays == moves


def test_a_card_on_the_move_gets_only_a_glance_and_a_clear_pile_a_full_search(recogniser):
    scene, reader = Scene(replace(RIG, fps=30)), Mock(wraps=recogniser)
    scene.hands.play(0.6, RIGHT, "blue-2")
    assert scene.watch(reader, 2.6).plays == [(RIGHT, "blue-2")]
    glances = [call.args[3] for call in reader.read_pile.call_args_list]
    assert any(glances) and not glances[-1]


def test_a_card_laid_squarely_on_its_own_colour_is_seen(recogniser):
    scene = Scene(first="yellow-8")
    first = scene.timeline.layout.discards[0]
    scene.hands.hover(0.6, RIGHT, None)
    scene.timeline.lay_out(1.4, discards=(first, first._replace(face="yellow-3")))
    assert scene.watch(recogniser, 3.2).plays == [(RIGHT, "yellow-3")]


def test_a_twin_is_laid_but_a_squared_pile_has_only_moved(recogniser):
    scene = Scene(replace(RIG, looseness=0.25), first="red-4")
    scene.hands.play(0.6, RIGHT, "red-4")
    scene.hands.square_up(2.5, BOTTOM)
    scene.watch(recogniser, 5)
    assert scene.plays == [(RIGHT, "red-4")]
    assert scene.changes[-1].moved > 0.9


@pytest.mark.parametrize("card", [None, "blue-2"])
def test_a_hover_changes_nothing(recogniser, card):
    scene = Scene()
    scene.hands.hover(0.6, RIGHT, card)
    scene.watch(recogniser, 3.2)
    assert scene.changes == scene.only(DrawSeen) == []
    assert [seat(hover.arm.bearing) for hover in scene.only(Hover)] == [RIGHT]


def test_a_card_that_was_only_shown_is_withdrawn_though_the_pile_does_not_look_as_before(
    recogniser, monkeypatch
):
    monkeypatch.setattr(stack, "has_gone", lambda *_: False)
    scene = Scene()
    scene.hands.hover(0.6, RIGHT, None, 1.0)
    scene.timeline.lay_out(1.5, others=(Laid("blue-2", 0.6, 0.6, 1.2),))
    scene.timeline.lay_out(2.0, others=())
    scene.watch(recogniser, 4.5)
    assert [change.names[0][0] for change in scene.only(PileChange)] == ["blue-2"]
    assert scene.changes == []


def test_a_card_taken_back_is_lifted(recogniser):
    scene = Scene()
    scene.hands.play(0.6, RIGHT, "blue-2")
    scene.hands.take_back(2.6, RIGHT)
    lifted = scene.watch(recogniser, 4.6).changes[-1]
    assert (lifted.names[0][0], lifted.lifted > 0.9, lifted.laid < 0.1) == ("red-5", True, True)


def test_a_bump_a_lamp_a_mug_and_a_dropped_card_are_not_plays(recogniser):
    scene = Scene()
    scene.hands.play(0.6, BOTTOM, "green-7")
    scene.timeline.bumps.append(2.2)
    scene.timeline.lamps.append(3.0)
    scene.hands.put_down(3.6, "mug")
    scene.hands.drop(4.0, LEFT, "yellow-4")
    scene.hands.play(7.2, RIGHT, "blue-2")
    scene.watch(recogniser, 9)
    assert scene.plays == [(BOTTOM, "green-7"), (RIGHT, "blue-2")]
    assert len(scene.only(PileFound)) == 1
    assert scene.only(DrawSeen) == []


def test_a_card_that_falls_just_beside_the_pile_is_no_play(recogniser):
    scene = Scene()
    scene.timeline.lay_out(1, others=(Laid("blue-2", 2.05, -0.3, 0.2),))
    scene.timeline.lay_out(2.5, others=())
    assert scene.watch(recogniser, 3.5).changes == []


def test_a_card_says_for_how_long_an_arm_had_hidden_the_pile(recogniser):
    scene = Scene()
    scene.hands.play(1, LEFT, "red-2")
    over = in_space(np.add(RIG.discard, (0.2, 0.7)), 0.2)
    scene.timeline.movers.append(Arm(RIGHT, 1, Grip(0.05, 0.05), Track.through((2.5, over), (5, over))))
    scene.hands.play(4.2, BOTTOM, "red-7")
    plain, hidden = (change for change in scene.watch(recogniser, 7).changes if change.laid > 0.5)
    assert plain.hidden_for < 0.8 and hidden.hidden_for > 1.5


def test_a_hand_that_rests_on_the_pile_leaves_one_play_and_no_new_pile(recogniser):
    scene = Scene(replace(RIG, fps=6))
    scene.hands.rest_on_pile(0.6, LEFT, "blue-2", 7)
    scene.watch(recogniser, 9.5)
    assert [card for _, card in scene.plays] == ["blue-2"]
    assert [type(seen) for seen in scene.only(PileFound | PileGone)] == [PileFound]


def test_a_new_card_is_seen_though_it_looks_covered_as_under_the_draw_piles_edge(recogniser):
    scene, doubting = Scene(first="blue-3"), Mock(wraps=recogniser)
    scene.hands.hover(0.6, RIGHT, None)
    first = scene.timeline.layout.discards[0]
    scene.timeline.lay_out(1.4, discards=(first, Laid("red-3", first.x + 0.1, first.y + 0.75, 1.7)))

    def read_pile(*where):
        reading = recogniser.read_pile(*where)
        cards = {one.card: replace(one, covered=float(one.card == "red-3")) for one in reading.cards}
        return replace(reading, cards=tuple(cards.values()), top=cards.get("blue-3"))

    doubting.read_pile = read_pile
    assert [card for _, card in scene.watch(doubting, 3.5).plays] == ["red-3"]


def test_a_face_on_a_draw_pile_that_touches_the_discards_is_no_play(recogniser):
    scene = Scene(replace(RIG, draw=(1.25, 0.0)))
    scene.timeline.lay_out(0, discards=(Laid("red-5", 0.3, 0, 1.5),))
    scene.hands.hover(1, BOTTOM, None)
    *rest, top = scene.timeline.layout.draws
    scene.timeline.lay_out(1.8, draws=(*rest, top._replace(face="blue-7")))
    assert scene.watch(recogniser, 4).plays == []


def test_a_first_play_that_lands_beside_the_first_card_is_on_its_pile(recogniser):
    scene = Scene(replace(RIG, looseness=0.01), first=None)
    scene.hands.flip(0.5, LEFT, "red-5")
    first = scene.timeline.layout.discards[0]
    scene.hands.hover(3, RIGHT, None)
    scene.timeline.lay_out(3.8, discards=(first, Laid("red-2", first.x, first.y + 1.2, first.turn)))
    scene.watch(recogniser, 6.5)
    assert (len(scene.only(PileFound)), [change.names[0][0] for change in scene.changes]) == (1, ["red-2"])


def test_a_card_is_only_glimpsed_until_the_hand_that_brought_it_draws_back(recogniser):
    scene, (x, y) = Scene(), RIG.discard
    far, near = (in_space((x, y + gap), 0.1) for gap in (3.5, 1.75))
    path = Track.through((1, far), (1.5, near), (2.6, near), (3, far))
    scene.timeline.movers.append(Arm(BOTTOM, 1, Grip(0.05, 0.05), path))
    for time, gap in (1.3, 1.6), (1.4, 1.0), (1.5, 0.3):
        scene.timeline.lay_out(time, others=(Laid("blue-2", x, y + gap, 1.2),))
    scene.timeline.lay_out(2.6, others=())
    scene.watch(recogniser, 4.5)
    assert [(change.names[0][0], change.glimpsed) for change in scene.only(PileChange)] == [("blue-2", True)]
    assert scene.changes == []


@pytest.mark.parametrize(
    ("slides", "wider"),
    [(0, 0), (0.15, 0), (0, 0.5)],
    ids=["in its place", "beside it", "with the pile's outline"],
)
def test_a_card_that_is_surely_misread_under_a_finger_is_one_play(recogniser, slides, wider):
    scene, misreading = Scene(), Mock(wraps=recogniser)
    scene.hands.play(1, LEFT, "red-3")

    def read_pile(*where):
        reading = recogniser.read_pile(*where)
        if reading.top and reading.top.card == "red-3" and len(scene.watcher.tracker.discards.layers) == 1:
            quad = np.array(reading.top.outline)
            short = min(quad[1] - quad[0], quad[2] - quad[1], key=np.linalg.norm)
            quad += wider * np.outer(np.sign((quad - quad.mean(axis=0)) @ short), short) / 2
            quad += slides * RIG.card_length, 0
            outline = tuple(map(tuple, quad))
            top = replace(reading.top, card="red-8", confidence=0.99, runners_up=(), outline=outline)
            return replace(reading, cards=(top,), top=top)
        return reading

    misreading.read_pile = read_pile
    assert scene.watch(misreading, 3.5).plays == [(LEFT, "red-3")]


def test_a_play_is_kept_though_a_card_that_was_only_shown_came_just_before_it(recogniser, monkeypatch):
    monkeypatch.setattr(stack, "has_gone", lambda *_: False)
    scene = Scene()
    scene.hands.hover(0.6, RIGHT, None, 1.0)
    scene.timeline.lay_out(1.5, others=(Laid("blue-2", 0.6, 0.6, 1.2),))
    scene.timeline.lay_out(2.0, others=())
    scene.hands.hover(1.4, LEFT, None, 1.2)
    scene.timeline.lay_out(2.1, discards=(*scene.timeline.layout.discards, Laid("red-8", 0.9, 0.8, 1.7)))
    scene.watch(recogniser, 5.5)
    assert [change.names[0][0] for change in scene.changes] == ["red-8"]


def test_a_card_that_is_covered_before_the_hands_have_gone_stays_a_glimpse(recogniser):
    scene = Scene()
    scene.hands.hover(0.6, RIGHT, None, 1.0)
    scene.hands.hover(1.4, LEFT, None, 1.2)
    for time, card in (1.5, Laid("blue-2", 0.6, 0.6, 1.2)), (2.1, Laid("red-8", 0.9, 0.8, 1.7)):
        scene.timeline.lay_out(time, discards=(*scene.timeline.layout.discards, card))
    scene.watch(recogniser, 5.5)
    assert [(one.names[0][0], one.glimpsed) for one in scene.changes] == [("blue-2", True), ("red-8", False)]
