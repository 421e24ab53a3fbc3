"""Which things on the table are the piles."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from tests.vision.tracking.scene import BOTTOM, LEFT, RIG, RIGHT, Scene, nameless

from kibitz.rules.editions import load_edition
from kibitz.teaching.lessons import cards_of
from kibitz_datasets.filmer.timeline import Laid
from kibitz_vision.observations import (
    DrawSeen,
    PileFound,
    PileGone,
    Piles,
)
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.sightings import Reading
from kibitz_vision.tracking import survey
from kibitz_vision.tracking.detector import HandDetector
from kibitz_vision.tracking.survey import Survey
from kibitz_vision.tracking.view import TableView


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


def test_a_fan_at_the_edge_is_not_the_discard_pile(recogniser):
    scene = Scene(first=None)
    scene.timeline.lay_out(0, others=tuple(Laid("green-7", 2.2 + 0.1 * n, 1.3, 0.2 * n) for n in range(3)))
    assert scene.watch(recogniser, 1).only(PileFound) == []


def test_cards_beside_a_pile_in_play_never_take_its_place(recogniser):
    scene = Scene()
    scene.hands.play(0.5, LEFT, "blue-2")
    spares = tuple(Laid(card, 2.3, -1 + 0.05 * n, 0.2 * n) for n, card in enumerate(("red-1", "green-7")))
    scene.timeline.lay_out(2.2, others=spares)
    scene.timeline.lay_out(3.2, others=spares[:1])
    scene.watch(recogniser, 4.5)
    assert (len(scene.only(PileFound)), len(scene.changes)) == (1, 1)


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


def test_a_pile_that_is_cleared_from_under_a_lamps_glare_is_gone(recogniser):
    scene = Scene(replace(RIG, glare=0.5, surface="plain"))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=())
    assert len(scene.watch(recogniser, 6).only(PileGone)) == 1


def test_a_lifted_draw_pile_of_two_sided_cards_is_not_found_again_on_the_discards():
    scene = Scene(replace(RIG, discard=(0, 0), draw=(-0.9, 0)))
    scene.timeline.lay_out(0, draws=(Laid("teal-5", -0.9, 0, 0),))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=(*scene.timeline.layout.discards, Laid("red-flip", -0.3, 0, 0)))
    scene.timeline.lay_out(5, draws=())
    scene.watch(Recogniser(None, CardSet(cards_of(load_edition("flip")))), 7)
    assert any(piles.draw for piles in scene.only(Piles)) and scene.watcher.piles.draw is None


def test_a_card_that_only_its_twin_has_landed_on_gives_way_to_the_real_pile(recogniser):
    scene = Scene(replace(RIG, size=(800, 600)), first="wild")
    scene.hands.play(1, LEFT, "wild")
    scene.timeline.lay_out(3, others=(Laid("blue-7", -0.7, 1.5, 0.2),))
    scene.watch(recogniser, 7)
    assert [found.names[0][0] for found in scene.only(PileFound)] == ["wild", "blue-7"]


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


def test_the_corners_of_a_first_card_with_no_name_are_no_cards_under_it(recogniser):
    scene = Scene(first=None)
    scene.hands.flip(2, LEFT, "red-5")
    found = scene.watch(nameless(recogniser, "red-5", ["green-1"]), 5).only(PileFound)
    assert [one.under_way < 0.1 for one in found] == [True]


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


def test_dealt_cards_that_read_as_a_face_with_no_name_give_way_to_the_first_card(recogniser):
    scene = Scene(replace(RIG, size=(1280, 800), card_length=100, fps=4), first=None)
    scene.timeline.lay_out(0, draws=())
    scene.timeline.lay_out(1, draws=(Laid("back", -1.2, 0, 0),), others=(Laid("green-7", -0.3, 0, 0),))
    scene.timeline.lay_out(4, draws=(Laid("back", 4.4, 1, 0),), discards=(Laid("red-5", 2.8, 1, 0),))
    found = scene.watch(nameless(recogniser, "green-7"), 8).only(PileFound)
    assert [one.names[0][0] for one in found] == ["unknown", "red-5"]
