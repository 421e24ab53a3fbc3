"""Short scenes from the filmer, through the real models."""

from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from kibitz.rules.editions import load_edition
from kibitz.teaching.lessons import cards_of
from kibitz_datasets.filmer import Rig
from kibitz_datasets.filmer.bodies import Grip
from kibitz_datasets.filmer.gestures import Gestures, in_space
from kibitz_datasets.filmer.projector import Projector
from kibitz_datasets.filmer.timeline import Arm, Laid, Track
from kibitz_vision.observations import (
    CameraState,
    CameraStatus,
    DrawSeen,
    FalseAlarm,
    Hover,
    LaidOut,
    Mirrored,
    Pause,
    PileChange,
    PileFound,
    PileGone,
    Piles,
    mirror_image,
)
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.sightings import Reading
from kibitz_vision.sources import LiveSource
from kibitz_vision.tracking import Watcher, discards, survey
from kibitz_vision.tracking.detector import HandDetector
from kibitz_vision.tracking.flight import CardColours
from kibitz_vision.tracking.survey import Survey
from kibitz_vision.tracking.view import TableView

RIG = Rig((0, 120, 240), size=(640, 400), card_length=115, fps=8, noise=1.5)
BOTTOM, LEFT, RIGHT = range(3)


@pytest.fixture
def recogniser():
    return Recogniser()


class Scene:
    def __init__(self, rig=RIG, first="red-5"):
        self.rig, self.hands = rig, Gestures(rig, np.random.default_rng(1))
        self.timeline, self.exposure = self.hands.timeline, lambda time: 1.0
        backs = tuple(Laid("back", *rig.draw, 0.02 * n) for n in range(3))
        self.timeline.lay_out(0, discards=(Laid(first, *rig.discard, 0.3),) if first else (), draws=backs)

    def frames(self, seconds):
        self.timeline.seconds = seconds
        for frame in Projector(self.rig, np.random.default_rng(8)).frames(self.timeline):
            yield replace(frame, image=cv2.convertScaleAbs(frame.image, alpha=self.exposure(frame.time)))

    def watch(self, recogniser, seconds, marks=(None, None)):
        self.watcher = Watcher(recogniser)
        self.watcher.mark(*marks)
        self.seen = [observation for frame in self.frames(seconds) for observation in self.watcher.see(frame)]
        return self

    def only(self, kind):
        return [observation for observation in self.seen if isinstance(observation, kind)]

    def last_reported(self, kind):
        last = {
            observation.serial: observation for observation in self.seen if hasattr(observation, "serial")
        }
        return [report for report in last.values() if isinstance(report, kind)]

    @property
    def changes(self):
        return self.last_reported(PileChange)

    @property
    def plays(self):
        return [
            (seat(change.arm.bearing), change.names[0][0]) for change in self.changes if change.laid > 0.5
        ]

    @property
    def draws(self):
        """The seats of the disturbances that may well be draws. A passing arm is reported as a faint one."""
        return [seat(draw.arm.bearing) for draw in self.last_reported(DrawSeen) if draw.taken > 0.15]


def seat(side):
    return round(side / 120) % 3


@pytest.mark.parametrize(
    "rig",
    [
        RIG,
        replace(RIG, fps=6, tilt=55),
        replace(RIG, fps=30, surface="pattern"),
        replace(RIG, mirrored=True),
    ],
)
def test_plays_and_draws_come_with_their_side(recogniser, rig):
    scene = Scene(rig, first="red-4")
    scene.hands.play(0.6, LEFT, "blue-2")
    scene.hands.draw(2.2, RIGHT)
    scene.hands.play(3.6, BOTTOM, "green-7")
    scene.watch(recogniser, 5.5)
    assert [found.names[0][0] for found in scene.only(PileFound)] == ["red-4"]
    assert scene.plays == [(LEFT, "blue-2"), (BOTTOM, "green-7")]
    assert scene.draws == [RIGHT]


def test_quick_plays_are_each_seen_though_the_pile_is_never_clear(recogniser):
    scene, landed = Scene(), 0.5
    moves = [(BOTTOM, "blue-2"), (LEFT, "green-7"), (RIGHT, "yellow-4")]
    for player, card in moves:
        landed = scene.hands.play(landed + 0.2, player, card)
    assert scene.watch(recogniser, landed + 1.5).plays == moves


def test_a_card_laid_squarely_on_its_own_colour_is_seen(recogniser):
    scene = Scene(first="yellow-8")
    first = scene.timeline.layout.discards[0]
    scene.hands.hover(0.6, RIGHT, None)
    scene.timeline.lay_out(1.4, discards=(first, first._replace(face="yellow-3")))
    assert scene.watch(recogniser, 3.2).plays == [(RIGHT, "yellow-3")]


def test_a_camera_that_hunts_for_its_exposure_loses_no_arm(recogniser):
    scene = Scene()
    scene.hands.play(0.6, LEFT, "blue-2")
    scene.hands.draw(2.2, RIGHT)
    scene.exposure = lambda time: 0.85 + 0.12 * np.sin(4 * time)
    assert scene.watch(recogniser, 4).plays == [(LEFT, "blue-2")]
    assert scene.draws == [RIGHT]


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
    monkeypatch.setattr(discards, "has_gone", lambda *_: False)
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


def test_spare_cards_give_way_to_the_real_pile_unless_that_is_marked(recogniser):
    scene = Scene(first=None)
    scene.timeline.lay_out(0, others=(Laid("green-7", 1.78, -1.1, 0.4),))
    scene.hands.flip(0.6, BOTTOM, "red-5")
    found = [
        [pile.names[0][0] for pile in scene.watch(recogniser, 3.5, marks).only(PileFound)]
        for marks in [(None, None), ((400, 200), None)]
    ]
    assert found == [["green-7", "red-5"], ["red-5"]]


def test_a_pile_that_is_moved_or_cleared_away_is_found_again_or_reported_gone(recogniser):
    scene = Scene()
    scene.timeline.lay_out(1, discards=(Laid("red-5", 2.3, -0.9, 1.0),))
    scene.timeline.lay_out(3, discards=())
    scene.watch(recogniser, 5)
    assert [type(o) for o in scene.only(PileFound | PileGone)] == [PileFound, PileFound, PileGone]
    assert scene.watcher.piles.discard is None


def test_a_covered_camera_is_announced_and_the_card_played_meanwhile_is_found(recogniser):
    scene = Scene()
    scene.hands.play(1.2, LEFT, "blue-2")
    scene.timeline.blackouts.append((1, 3.5))
    covered, back = scene.watch(recogniser, 4.5).only(CameraStatus)
    assert (covered.state, back.state) == (CameraState.COVERED, CameraState.WORKING)
    assert covered.time < 1 + 2
    assert [(change.names[0][0], change.arm) for change in scene.changes] == [("blue-2", None)]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_row_beside_the_piles_is_read_and_a_card_that_lay_there_before_is_not(mirrored):
    scene = Scene(replace(RIG, size=(800, 600), mirrored=mirrored, fps=6))
    scene.timeline.lay_out(0, others=(Laid("wild", 2.4, -1.5, 0.2),))
    for number, card in enumerate(["red-2", "red-7"]):
        scene.hands.play(1 + 1.5 * number, LEFT, card)
    row = ["green-8", "green-2", "blue-skip", "yellow-4"]
    scene.timeline.lay_out(
        4.5, leftovers=tuple(Laid(card, 0.45 * n - 1, 1.5, 0) for n, card in enumerate(row))
    )
    laid = scene.watch(Recogniser(), 9).only(LaidOut)[-1]  # time for all the looks that a doubtful card gets
    assert sorted(card.names[0][0] for card in laid.cards) == sorted(row)
    assert laid.settled and not any(card.cut_off or card.beside_gap for card in laid.cards)


@pytest.mark.parametrize("exposure", [0.75, 1.2])
def test_rows_that_are_laid_after_the_light_has_changed_are_not_read_for_ever(recogniser, exposure):
    scene = Scene(replace(RIG, size=(800, 600), fps=6))
    scene.hands.play(0.5, LEFT, "red-2")
    scene.exposure = lambda time: 0.8 * (exposure if time > 2.5 else 1)
    scene.timeline.lay_out(3, leftovers=(Laid("green-8", -0.5, 1.5, 0), Laid("blue-2", 0.3, 1.5, 0)))
    laid = scene.watch(recogniser, 8).only(LaidOut)[-1]
    assert len(laid.cards) == 2 and laid.settled


def test_a_card_says_for_how_long_an_arm_had_hidden_the_pile(recogniser):
    scene = Scene()
    scene.hands.play(1, LEFT, "red-2")
    over = in_space(np.add(RIG.discard, (0.2, 0.7)), 0.2)
    scene.timeline.movers.append(Arm(RIGHT, 1, Grip(0.05, 0.05), Track.through((2.5, over), (5, over))))
    scene.hands.play(4.2, BOTTOM, "red-7")
    plain, hidden = (change for change in scene.watch(recogniser, 7).changes if change.laid > 0.5)
    assert plain.hidden_for < 0.8 and hidden.hidden_for > 1.5


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_discard_that_was_none_does_not_put_off_the_search_for_rows(recogniser, withdrawn):
    scene = Scene(replace(RIG, size=(800, 600), fps=6))
    scene.hands.play(0.5, LEFT, "red-2")
    scene.timeline.lay_out(3, leftovers=(Laid("green-8", -0.5, 1.5, 0), Laid("blue-2", 0, 1.5, 0)))
    watcher, seen = Watcher(recogniser), []
    for serial, frame in enumerate(scene.frames(6), 100):
        seen += watcher.see(frame)
        rows = watcher.tracker._laid_out
        rows.pile_changed(PileChange(frame.time, serial, (("red-9", 0.9),), glimpsed=True))
        if withdrawn:
            rows.false_alarm(FalseAlarm(frame.time, serial))
    assert any(isinstance(one, LaidOut) and one.cards for one in seen) == withdrawn


def test_a_live_camera_decodes_less_often_while_nothing_moves_near_the_piles(recogniser):
    source = Mock(LiveSource)
    Watcher(recogniser).pace(source)
    busy = source.step
    Scene().watch(recogniser, 2).watcher.pace(source)
    assert source.step > busy


def test_spare_backs_that_lie_nearer_than_the_draw_pile_do_not_hide_its_draws(recogniser):
    scene = Scene(replace(RIG, draw=(-1.4, 0.0)))
    scene.timeline.lay_out(0, others=(Laid("back", 1.85, 0.0, 0.1),))
    scene.hands.draw(2, BOTTOM)
    assert scene.watch(recogniser, 4.5).draws == [BOTTOM]


def test_no_model_runs_on_a_still_table(recogniser):
    class Counting:
        calls = 0

        def read(self, image):
            self.calls += 1
            return recogniser.read(image)

        def read_pile(self, *where):
            self.calls += 1
            return recogniser.read_pile(*where)

    Scene().watch(counting := Counting(), 10)
    assert counting.calls == 1


@pytest.mark.parametrize("surface", ["plain", "pattern"])
def test_a_knock_as_a_card_lands_is_no_draw(recogniser, surface):
    scene = Scene(replace(RIG, surface=surface))
    scene.timeline.bumps.append(scene.hands.play(0.6, LEFT, "blue-2") - 0.2)
    scene.watch(recogniser, 3.5)
    assert [card for _, card in scene.plays] == ["blue-2"]
    assert [draw for draw in scene.only(DrawSeen) if draw.taken > 0.5] == []


BOX = Rig(
    (70, 150, 220), (720, 540), 125, 8, tilt=48, distance=5.5, middle=(0.5, 0.65), radius=5.6, shadows=0.5
)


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


def test_a_fan_at_the_edge_is_not_the_discard_pile(recogniser):
    scene = Scene(first=None)
    scene.timeline.lay_out(0, others=tuple(Laid("green-7", 2.2 + 0.1 * n, 1.3, 0.2 * n) for n in range(3)))
    assert scene.watch(recogniser, 1).only(PileFound) == []


def test_a_hand_that_rests_on_the_pile_leaves_one_play_and_no_new_pile(recogniser):
    scene = Scene(replace(RIG, fps=6))
    scene.hands.rest_on_pile(0.6, LEFT, "blue-2", 7)
    scene.watch(recogniser, 9.5)
    assert [card for _, card in scene.plays] == ["blue-2"]
    assert [type(seen) for seen in scene.only(PileFound | PileGone)] == [PileFound]


def test_cards_beside_a_pile_in_play_never_take_its_place(recogniser):
    scene = Scene()
    scene.hands.play(0.5, LEFT, "blue-2")
    spares = tuple(Laid(card, 2.3, -1 + 0.05 * n, 0.2 * n) for n, card in enumerate(("red-1", "green-7")))
    scene.timeline.lay_out(2.2, others=spares)
    scene.timeline.lay_out(3.2, others=spares[:1])
    scene.watch(recogniser, 4.5)
    assert (len(scene.only(PileFound)), len(scene.changes)) == (1, 1)


@pytest.mark.parametrize("turn", [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180])
def test_sides_stay_with_the_table_when_the_picture_turns(recogniser, turn):
    scene = Scene()
    scene.hands.play(0.5, LEFT, "blue-2")
    scene.hands.play(2.8, RIGHT, "green-7")
    watcher = Watcher(recogniser)
    frames = (replace(f, image=cv2.rotate(f.image, turn)) if f.time > 2.2 else f for f in scene.frames(4.5))
    scene.seen = [observation for frame in frames for observation in watcher.see(frame)]
    assert scene.plays == [(LEFT, "blue-2"), (RIGHT, "green-7")]


def test_a_pile_that_was_there_before_watching_began_is_play_under_way(recogniser):
    lone, heap = Scene(), Scene()
    under = tuple(Laid("green-7", 0.7 + 0.2 * n, 0.15 * n, n) for n in (-1, 1))
    heap.timeline.lay_out(0, discards=(*under, *heap.timeline.layout.discards))
    chances = [scene.watch(recogniser, 0.5).only(PileFound)[0].under_way for scene in (lone, heap)]
    assert chances[0] < 0.1 < 0.8 < chances[1]


def test_spare_cards_close_beside_the_first_card_give_way_to_it(recogniser):
    scene = Scene(replace(RIG, looseness=0.01), first=None)
    scene.timeline.lay_out(0, others=(Laid("green-7", 1.6, -1.05, 0.2),))
    scene.hands.flip(0.6, BOTTOM, "red-4")
    assert [pile.names[0][0] for pile in scene.watch(recogniser, 3.5).only(PileFound)] == ["green-7", "red-4"]


def test_a_first_card_partly_under_the_draw_pile_is_found(recogniser):
    scene = Scene(first=None)
    first = Laid("red-4", RIG.draw[0] + 0.4, RIG.draw[1], 0.3)
    scene.timeline.lay_out(0, draws=(), others=(first, *scene.timeline.layout.draws))
    assert [pile.names[0][0] for pile in scene.watch(recogniser, 2).only(PileFound)] == ["red-4"]


def test_two_far_rows_of_half_covered_cards_are_read_whole_and_told_apart():
    scene = Scene(replace(RIG, size=(800, 600), card_length=125, tilt=48, distance=5.5, fps=4))
    scene.hands.play(1, LEFT, "red-2")
    far, near = ["green-8", "green-2", "blue-7", "yellow-4", "red-9"], ["blue-1", "red-draw-two", "green-0"]
    laid = [Laid(card, 0.38 * n - 0.8, -2.7, 0) for n, card in enumerate(far)]
    laid += [Laid(card, 0.4 * n - 0.4, -1.5, 0) for n, card in enumerate(near)]
    scene.timeline.lay_out(3, leftovers=tuple(laid))
    cards = scene.watch(Recogniser(), 8).only(LaidOut)[-1].cards
    rows = {frozenset(card.names[0][0] for card in cards if card.row == one.row) for one in cards}
    assert (len(cards), rows) == (8, {frozenset(far), frozenset(near)})


def test_a_pile_that_is_cleared_from_under_a_lamps_glare_is_gone(recogniser):
    scene = Scene(replace(RIG, glare=0.5, surface="plain"))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=())
    assert len(scene.watch(recogniser, 6).only(PileGone)) == 1


def test_a_plain_table_that_has_been_cleared_is_not_taken_for_a_covered_camera(recogniser):
    scene = Scene(replace(RIG, surface="plain", card_length=170, tilt=0))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=(), draws=())
    scene.watch(recogniser, 6)
    assert (len(scene.only(PileGone)), scene.only(CameraStatus)) == (1, [])


def test_a_bright_blank_in_front_of_the_lens_is_a_covered_camera(recogniser):
    scene = Scene()
    scene.exposure = lambda time: 1.0 if time < 2 else 50.0
    assert [status.state for status in scene.watch(recogniser, 4).only(CameraStatus)] == [CameraState.COVERED]


def test_a_lifted_draw_pile_of_two_sided_cards_is_not_found_again_on_the_discards():
    scene = Scene(replace(RIG, discard=(0, 0), draw=(-0.9, 0)))
    scene.timeline.lay_out(0, draws=(Laid("teal-5", -0.9, 0, 0),))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=(*scene.timeline.layout.discards, Laid("red-flip", -0.3, 0, 0)))
    scene.timeline.lay_out(5, draws=())
    scene.watch(Recogniser(None, CardSet(cards_of(load_edition("flip")))), 7)
    assert any(piles.draw for piles in scene.only(Piles)) and scene.watcher.piles.draw is None


def test_a_row_whose_top_card_cannot_be_seen_has_a_gap_there():
    scene = Scene(replace(RIG, size=(800, 600), fps=4))
    scene.hands.play(1, LEFT, "red-2")
    row = ["green-8", "blue-7", "back"]
    scene.timeline.lay_out(3, leftovers=tuple(Laid(card, 0.42 * n, 1.5, 0) for n, card in enumerate(row)))
    cards = scene.watch(Recogniser(), 6.5).only(LaidOut)[-1].cards
    assert {card.names[0][0]: card.beside_gap for card in cards} == {"green-8": False, "blue-7": True}


@pytest.mark.parametrize("tilt", [0, 50])
def test_the_card_on_a_box_that_is_moved_into_view_is_not_laid_out(tilt):
    scene = Scene(replace(RIG, size=(800, 600), fps=4, tilt=tilt))
    scene.hands.play(1, LEFT, "red-2")
    row = (Laid("green-8", 0, 1.5, 0), Laid("blue-7", 0.42, 1.5, 0))
    scene.timeline.lay_out(3, leftovers=row, others=(Laid("box", -1.6, 1.4, 0.2),))
    cards = scene.watch(Recogniser(), 8).only(LaidOut)[-1].cards
    assert sorted(card.names[0][0] for card in cards) == ["blue-7", "green-8"]


def test_a_draw_is_seen_in_a_dim_room(recogniser):
    scene = Scene()
    scene.exposure = lambda time: 0.3
    scene.hands.draw(2, BOTTOM)
    assert scene.watch(recogniser, 4.5).draws == [BOTTOM]


def test_a_card_that_only_its_twin_has_landed_on_gives_way_to_the_real_pile(recogniser):
    scene = Scene(replace(RIG, size=(800, 600)), first="wild")
    scene.hands.play(1, LEFT, "wild")
    scene.timeline.lay_out(3, others=(Laid("blue-7", -0.7, 1.5, 0.2),))
    scene.watch(recogniser, 7)
    assert [found.names[0][0] for found in scene.only(PileFound)] == ["wild", "blue-7"]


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


def test_a_card_that_an_earlier_search_overlooked_is_not_new_but_one_that_has_come_is(recogniser):
    scene, overlooking = Scene(), Mock(wraps=recogniser)
    scene.timeline.lay_out(1, others=(Laid("green-7", 1.6, -1.05, 0.2),))
    first, *_, last = scene.frames(2)
    survey = Survey(view := TableView(first, HandDetector()), overlooking)
    overlooking.read.return_value = Reading()
    survey.look(None, False, 0)
    overlooking.read.side_effect = recogniser.read
    for _ in range(2):  # the second shows that nothing moves
        view.see(last)
    survey.hurry()
    survey.look(None, False, 0)
    assert {one.top.name: one.new for one in survey.candidates} == {"red-5": False, "green-7": True}


def test_a_row_is_found_again_though_a_card_landed_on_the_pile_while_it_lay_there(recogniser):
    scene, names = Scene(replace(RIG, size=(800, 600), fps=4)), ["green-8", "blue-7", "yellow-4"]
    row = tuple(Laid(card, 0.7 * n - 1, -1.6, 0) for n, card in enumerate(names))
    scene.hands.play(0.6, BOTTOM, "red-2")
    scene.timeline.lay_out(2.5, leftovers=row)
    scene.hands.play(6, BOTTOM, "blue-2")
    scene.timeline.lay_out(8, leftovers=())  # as under an arm
    scene.timeline.lay_out(11, leftovers=row)
    assert {card.names[0][0] for card in scene.watch(recogniser, 14).only(LaidOut)[-1].cards} == {*names}


def test_a_face_on_a_draw_pile_that_touches_the_discards_is_no_play(recogniser):
    scene = Scene(replace(RIG, draw=(1.25, 0.0)))
    scene.timeline.lay_out(0, discards=(Laid("red-5", 0.3, 0, 1.5),))
    scene.hands.hover(1, BOTTOM, None)
    *rest, top = scene.timeline.layout.draws
    scene.timeline.lay_out(1.8, draws=(*rest, top._replace(face="blue-7")))
    assert scene.watch(recogniser, 4).plays == []


def test_the_view_does_not_close_in_on_a_card_that_has_lain_by_the_deck_from_the_start(recogniser):
    scene = Scene(replace(RIG, size=(1280, 800), card_length=95), first=None)
    scene.timeline.lay_out(0, others=(Laid("wild", RIG.draw[0] + 1.5, RIG.draw[1], 0.2),))
    assert scene.watch(recogniser, 1.9).watcher.tracker.view.from_frame.scale == pytest.approx(0.2)


def test_a_deck_that_shows_only_after_spare_backs_were_found_is_watched_too(recogniser):
    scene = Scene()
    deck = scene.timeline.layout.draws
    scene.timeline.lay_out(0, draws=(), others=(Laid("back", RIG.discard[0] + 1.2, 0.9, 0.2),))
    scene.timeline.lay_out(1, draws=deck)
    scene.hands.play(1, LEFT, "red-2")
    scene.hands.draw(5, LEFT)
    assert max(draw.taken for draw in scene.watch(recogniser, 7).only(DrawSeen)) > 0.8


def test_a_view_that_closed_in_on_the_wrong_card_opens_out_once_that_has_gone(recogniser):
    scene = Scene(replace(RIG, size=(1280, 800), card_length=100, fps=4), first=None)
    scene.timeline.lay_out(0, draws=(Laid("back", -4, 0, 0),))
    scene.timeline.lay_out(1, discards=(Laid("red-5", -2.6, 0, 0),))
    scene.timeline.lay_out(3, discards=(), draws=())
    scene.timeline.lay_out(6, discards=(Laid("blue-2", 3, 0, 0),), draws=(Laid("back", 4.4, 0, 0),))
    assert [found.names[0][0] for found in scene.watch(recogniser, 8).only(PileFound)] == ["red-5", "blue-2"]


def test_a_first_card_is_found_though_a_hand_stays_on_it(recogniser):
    scene = Scene(first=None)
    scene.hands.rest_on_pile(0.6, RIGHT, "green-2", 0)
    (first,) = scene.timeline.layout.discards
    edge = np.array([first.x + 0.15, first.y - 0.25, 0.05])
    scene.hands._reach(RIGHT, 0.6, (1.1, edge), (6, edge), hand=-1)
    assert [found.names[0][0] for found in scene.watch(recogniser, 4).only(PileFound)] == ["green-2"]


def test_a_draw_pile_is_not_gone_when_it_is_lost_from_sight_for_a_moment():
    scene = Scene()
    scene.timeline.lay_out(0, draws=(Laid("teal-5", *RIG.draw, 0),))
    scene.hands.play(0.6, RIGHT, "red-2")
    scene.timeline.lay_out(4, draws=())
    scene.timeline.lay_out(4.7, draws=(Laid("pink-2", *RIG.draw, 0),))
    scene.watch(Recogniser(None, CardSet(cards_of(load_edition("flip")))), 6.5)
    assert all(piles.draw for piles in scene.only(Piles) if piles.time > 4) and scene.watcher.piles.draw
    assert len(scene.only(DrawSeen)) == 1


def test_two_draws_are_told_apart_though_the_first_leaves_the_pile_askew(recogniser, monkeypatch):
    monkeypatch.setattr(CardColours, "in_flight", lambda *_: (0.0, np.zeros(2)))
    scene = Scene()
    leave = scene.hands.draw(2, LEFT)
    x, y = RIG.draw
    scene.timeline.lay_out(leave, draws=(*scene.timeline.layout.draws[:-1], Laid("back", x + 0.14, y, 0.1)))
    scene.hands.draw(leave + 0.8, LEFT)
    assert scene.watch(recogniser, 7).draws == [LEFT, LEFT]


def test_the_decks_box_is_never_the_first_card(recogniser):
    scene = Scene(replace(RIG, size=(800, 600)), first=None)
    scene.timeline.lay_out(0, others=(Laid("box", 0.7, 0, 0.2),))
    assert scene.watch(recogniser, 3).only(PileFound) == []


def test_a_back_that_is_misread_under_another_is_no_first_card(recogniser):
    scene, misreading = Scene(first=None), Mock(wraps=recogniser)

    def read(image):
        back = recogniser.read(image).cards[0]
        return Reading((back, replace(back, card="wild", confidence=0.81, covered=1.0)))

    misreading.read = read
    assert scene.watch(misreading, 2).only(PileFound) == []


def nameless(recogniser, card, ghosts=()):
    """Returns a reader that cannot name this card, and finds such ghosts of it."""

    def spoilt(reading):
        if reading.top is None or reading.top.card != card:
            return reading
        top = replace(reading.top, card="unknown", runners_up=())
        under = (replace(top, card=ghost, covered=1.0) for ghost in ghosts)
        others = (one for one in reading.cards if one != reading.top)
        return replace(reading, cards=(top, *under, *others), top=top, mirrored=False)

    reader = Mock(wraps=recogniser)
    reader.read = lambda image: spoilt(recogniser.read(image))
    reader.read_pile = lambda *where: spoilt(recogniser.read_pile(*where))
    return reader


def test_the_corners_of_a_first_card_with_no_name_are_no_cards_under_it(recogniser):
    scene = Scene(first=None)
    scene.hands.flip(2, LEFT, "red-5")
    found = scene.watch(nameless(recogniser, "red-5", ["green-1"]), 5).only(PileFound)
    assert [one.under_way < 0.1 for one in found] == [True]


def test_a_mirror_that_only_the_second_card_shows_is_reported_between_their_arms(recogniser):
    scene = Scene(replace(RIG, mirrored=True), first=None)
    scene.hands.flip(0.5, LEFT, "red-5")
    scene.hands.flip(3, LEFT, "blue-2")
    scene.watch(nameless(recogniser, "red-5"), 5.5)
    (mirrored,) = scene.only(Mirrored)
    at = scene.seen.index(mirrored)
    put_right = [*map(mirror_image, scene.seen[:at]), *scene.seen[at:]]
    assert {seat(one.arm.bearing) for one in put_right if getattr(one, "arm", None)} == {LEFT}


def test_a_large_card_that_may_be_only_the_box_leaves_the_whole_picture_in_view():
    view = TableView(next(Scene().frames(1)), HandDetector())
    view.close_in(np.array([220.0, 150.0]), 60, may_crop=False)
    corners = view.from_frame(np.array([(0, 0), RIG.size], float))
    assert np.all((corners >= 0) & (corners <= view.moving.shape[::-1]))


def test_a_first_card_that_was_passed_over_for_want_of_a_deck_takes_the_place_of_a_spare_one(recogniser):
    scene, spare = Scene(first=None), (Laid("green-7", 0.7, -0.3, 0.2),)
    scene.timeline.lay_out(0, draws=(), others=spare)
    scene.timeline.lay_out(1.5, discards=(Laid("red-5", -1.85, 0.5, 0.1),))
    scene.timeline.lay_out(3.5, draws=(Laid("back", -1.0, 0.6, 0),))
    found = scene.watch(recogniser, 6).only(PileFound)
    assert [one.names[0][0] for one in found] == ["green-7", "red-5"]


def test_a_first_play_that_lands_beside_the_first_card_is_on_its_pile(recogniser):
    scene = Scene(replace(RIG, looseness=0.01), first=None)
    scene.hands.flip(0.5, LEFT, "red-5")
    first = scene.timeline.layout.discards[0]
    scene.hands.hover(3, RIGHT, None)
    scene.timeline.lay_out(3.8, discards=(first, Laid("red-2", first.x, first.y + 1.2, first.turn)))
    scene.watch(recogniser, 6.5)
    assert (len(scene.only(PileFound)), [change.names[0][0] for change in scene.changes]) == (1, ["red-2"])


def test_draws_are_judged_anew_when_the_top_looks_as_it_did_before_them(recogniser):
    scene = Scene()
    scene.hands.draw(1, LEFT)
    backs = scene.timeline.layout.draws
    scene.timeline.lay_out(3.5, draws=(*backs, Laid("back", *np.add(RIG.draw, 0.1), 1.5)))
    scene.timeline.lay_out(5, draws=backs)
    scene.watch(recogniser, 7)
    assert sum(draw.taken > 0.5 for draw in scene.only(DrawSeen)) == 2
    assert scene.draws == [LEFT]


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


@pytest.mark.parametrize("slides", [0, 0.15], ids=["in its place", "beside it"])
def test_a_card_that_is_surely_misread_under_a_finger_is_one_play(recogniser, slides):
    scene, misreading = Scene(), Mock(wraps=recogniser)
    scene.hands.play(1, LEFT, "red-3")

    def read_pile(*where):
        reading = recogniser.read_pile(*where)
        if reading.top and reading.top.card == "red-3" and len(scene.watcher.tracker.discards.layers) == 1:
            outline = tuple((x + slides * RIG.card_length, y) for x, y in reading.top.outline)
            top = replace(reading.top, card="red-8", confidence=0.99, runners_up=(), outline=outline)
            return replace(reading, cards=(top,), top=top)
        return reading

    misreading.read_pile = read_pile
    assert scene.watch(misreading, 3.5).plays == [(LEFT, "red-3")]


def test_a_first_card_is_found_at_once_though_larger_things_change_round_it(recogniser, monkeypatch):
    monkeypatch.setattr(survey, "CONFIG", replace(survey.CONFIG, longest_survey_gap=(9, 9)))
    scene = Scene(first=None)
    for number, time in enumerate(np.arange(2, 5, 0.25)):
        others = tuple(Laid("back", x, 0.9 if number % 2 else -0.9, time) for x in (-0.3, 0, 0.3))
        scene.timeline.lay_out(time, discards=(Laid("red-5", 1.9, 0.9, 0.3),) * int(time >= 3), others=others)
    assert [found.time < 3.7 for found in scene.watch(recogniser, 5).only(PileFound)] == [True]


def test_a_first_card_that_a_search_met_in_a_hand_is_found_as_soon_as_it_is_let_go(recogniser, monkeypatch):
    monkeypatch.setattr(Survey, "_lies_still", lambda self, card: self._view.time > 0.2)
    (found,) = Scene().watch(recogniser, 2).only(PileFound)
    assert found.time < survey.CONFIG.survey_gap


def test_no_pause_is_reported_while_a_hand_is_busy_at_the_draw_pile(recogniser):
    scene = Scene()
    leave = scene.hands.draw(2, LEFT)
    scene.watch(recogniser, 5)
    reported = scene.seen.index(scene.only(DrawSeen)[0])
    before, after = (
        [one.time for one in part if isinstance(one, Pause)]
        for part in (scene.seen[:reported], scene.seen[reported:])
    )
    assert max(before) < leave - 0.1 and after


def test_a_first_card_that_is_found_as_it_slides_into_place_is_not_its_own_twin(recogniser):
    scene = Scene(first=None)
    landed = scene.hands.flip(0.6, BOTTOM, "red-4")
    (first,) = scene.timeline.layout.discards
    scene.timeline.lay_out(landed + 0.8, discards=(first._replace(x=first.x + 0.12, turn=first.turn + 0.2),))
    scene.watch(recogniser, 4.5)
    assert (len(scene.only(PileFound)), scene.changes) == (1, [])


def test_a_first_card_beside_a_spare_card_that_looks_smaller_is_new(recogniser):
    scene, slanted = Scene(first=None), Mock(wraps=recogniser)
    scene.timeline.lay_out(0, others=(Laid("green-7", RIG.discard[0], RIG.discard[1] - 1.02, 1.5),))
    scene.timeline.lay_out(1, discards=(Laid("red-5", *RIG.discard, 1.5),))

    def read(image):
        reading = recogniser.read(image)
        spare = next(card for card in reading.cards if card.card == "green-7")
        outline = 0.85 * np.array(spare.outline) + 0.15 * np.mean(spare.outline, axis=0)
        smaller = replace(spare, outline=tuple(map(tuple, outline)), covered=0.3)
        return replace(reading, cards=tuple(smaller if card is spare else card for card in reading.cards))

    slanted.read = read
    assert [pile.names[0][0] for pile in scene.watch(slanted, 3).only(PileFound)] == ["green-7", "red-5"]


def test_a_play_is_kept_though_a_card_that_was_only_shown_came_just_before_it(recogniser, monkeypatch):
    monkeypatch.setattr(discards, "has_gone", lambda *_: False)
    scene = Scene()
    scene.hands.hover(0.6, RIGHT, None, 1.0)
    scene.timeline.lay_out(1.5, others=(Laid("blue-2", 0.6, 0.6, 1.2),))
    scene.timeline.lay_out(2.0, others=())
    scene.hands.hover(1.4, LEFT, None, 1.2)
    scene.timeline.lay_out(2.1, discards=(*scene.timeline.layout.discards, Laid("red-8", 0.9, 0.8, 1.7)))
    scene.watch(recogniser, 5.5)
    assert [change.names[0][0] for change in scene.changes] == ["red-8"]
