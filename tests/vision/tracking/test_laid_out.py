"""Cards that are laid out beside the piles."""

from dataclasses import replace

import pytest
from tests.vision.tracking.scene import BOTTOM, LEFT, RIG, Scene

from kibitz_datasets.filmer.timeline import Laid
from kibitz_vision.observations import (
    FalseAlarm,
    LaidOut,
    PileChange,
)
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.lookalikes import LookalikeClassifier
from kibitz_vision.tracking import Watcher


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


def test_a_card_is_cut_off_only_if_it_reaches_past_the_pictures_edge():
    scene = Scene(replace(RIG, size=(800, 600), fps=4))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, leftovers=(Laid("green-8", -1, 1.95, 0), Laid("blue-7", 0.5, 2.25, 0)))
    cards = scene.watch(Recogniser(), 6.5).only(LaidOut)[-1].cards
    assert {card.names[0][0]: card.cut_off for card in cards} == {"green-8": False, "blue-7": True}


def test_a_row_whose_top_card_cannot_be_seen_has_a_gap_there():
    scene = Scene(replace(RIG, size=(800, 600), fps=4))
    scene.hands.play(1, LEFT, "red-2")
    row = ["green-8", "blue-7", "back"]
    scene.timeline.lay_out(3, leftovers=tuple(Laid(card, 0.42 * n, 1.5, 0) for n, card in enumerate(row)))
    cards = scene.watch(Recogniser(), 6.5).only(LaidOut)[-1].cards
    assert {card.names[0][0]: card.beside_gap for card in cards} == {"green-8": False, "blue-7": True}


@pytest.mark.parametrize("tilt", [0, 50])
def test_the_card_on_a_box_that_is_moved_into_view_is_not_laid_out(tilt, monkeypatch):
    # The recogniser sees too little round a row to be sure of a box, so here it is never sure.
    monkeypatch.setattr(LookalikeClassifier, "real_cards", lambda _, cards, *where: cards)
    scene = Scene(replace(RIG, size=(800, 600), fps=4, tilt=tilt))
    scene.hands.play(1, LEFT, "red-2")
    row = (Laid("green-8", 0, 1.5, 0), Laid("blue-7", 0.42, 1.5, 0))
    scene.timeline.lay_out(3, leftovers=row, others=(Laid("box", -1.6, 1.4, 0.2),))
    cards = scene.watch(Recogniser(), 8).only(LaidOut)[-1].cards
    assert sorted(card.names[0][0] for card in cards) == ["blue-7", "green-8"]


def test_a_row_is_found_again_though_a_card_landed_on_the_pile_while_it_lay_there(recogniser):
    scene, names = Scene(replace(RIG, size=(800, 600), fps=4)), ["green-8", "blue-7", "yellow-4"]
    row = tuple(Laid(card, 0.7 * n - 1, -1.6, 0) for n, card in enumerate(names))
    scene.hands.play(0.6, BOTTOM, "red-2")
    scene.timeline.lay_out(2.5, leftovers=row)
    scene.hands.play(6, BOTTOM, "blue-2")
    scene.timeline.lay_out(8, leftovers=())  # as under an arm
    scene.timeline.lay_out(11, leftovers=row)
    assert {card.names[0][0] for card in scene.watch(recogniser, 14).only(LaidOut)[-1].cards} == {*names}
