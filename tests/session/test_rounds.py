"""Rounds that start and end with no tap, on a table that is described rather than filmed."""

import math
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from kibitz.scanning.table_scans import ScanningWatcher, TableScan
from kibitz.session.corrections import add, rewrite
from kibitz.session.match import Match
from kibitz_vision.observations import PileChange, PileFound, PileGone, Piles, Place
from kibitz_vision.sightings import Reading, Sighting
from kibitz_vision.sources import Frame

PILE = Place((1050, 75), 150)
SIDES = {"Ann": 0, "Ben": 120, "Cy": 240}
LEFT = "blue-1", "blue-skip", "wild", "green-7"


def lying(name, x, y=0):
    return Sighting(name, 0.99, ((x, y), (x + 100, y), (x + 100, y + 150), (x, y + 150)))


def row(*names, start=0):
    return [lying(name, start + 120 * place, 400) for place, name in enumerate(names)]


class Table:
    def __init__(self, *rules, spares=(), edition="classic"):
        self.match = Match.in_memory([f"edition {edition}", "players Ann Ben Cy", "rule hand-size 3", *rules])
        self.time, self.serials, self.top, self.spares = 0.0, count(), None, list(spares)
        self.wait(3)

    def wait(self, seconds, cards=()):
        for _ in range(seconds):
            self.time += 1
            pile = [lying(self.top, 1000)] if self.top else []
            self.match.observe(TableScan(self.time, Reading((*pile, *self.spares, *cards))))
        return self

    def turn_up(self, card, beside=()):
        self.top = card
        self.wait(1, beside)
        self.match.observe(Piles(self.time, PILE))
        self.match.observe(PileFound(self.time, ((card, 0.9995),)))
        return self.wait(1, beside)

    def play(self, moves):
        for player, self.top in map(str.split, moves.split(",")):
            self.time += 2
            names = ((self.top, 0.9995),)
            self.match.observe(PileChange(self.time, next(self.serials), names, SIDES[player], 1, 0.02, 0.03))
        return self

    def ann_goes_out(self, ben=2, ann=1):
        self.turn_up("red-5").play("Ann red-1, Ben red-2, Cy red-3")
        self.match.confirm_table([add(f"Ann count {ann}"), add(f"Ben count {ben}")])
        return self.play("Ann red-4")

    def clear(self, seconds=10):
        self.top = None
        self.match.observe(PileGone(self.time))
        return self.wait(seconds)

    @property
    def state(self):
        return self.match.replay.state

    @property
    def last(self):
        return self.match.entries[-1].text, self.match.entries[-1].origin


def test_the_losers_cards_are_scored_once_all_lie_still_and_the_next_deal_is_noticed():
    table = Table(spares=[lying("yellow-9", 700)]).ann_goes_out().wait(6, row(*LEFT[:2]))
    assert (table.match.leftovers, table.state.scores()["Ann"]) == (LEFT[:2], 0)
    table.wait(4, row(*LEFT))
    assert table.last == ("left blue-1 blue-skip wild green-7", "seen")
    table.clear().turn_up("green-2", beside=row("red-1", "red-8"))
    assert table.match.journal.lines[-2:] == ["deal Ann", "flip green-2"]
    assert table.state.scores() == {"Ann": 78, "Ben": 0, "Cy": 0}


@pytest.mark.parametrize("then", [Table.clear, lambda table: table.wait(20, row(*LEFT[:3]))])
def test_too_few_cards_are_scored_as_a_guess_once_no_more_will_come(then):
    table = Table().ann_goes_out().wait(5, row(*LEFT[:3]))
    then(table)
    assert table.last == ("left blue-1 blue-skip wild", "guessed")


def test_a_card_that_is_laid_out_late_is_added_unless_the_total_was_corrected():
    table = Table().ann_goes_out().wait(4, row(*LEFT)).wait(4, row(*LEFT, "red-9"))
    assert table.state.scores()["Ann"] == 87
    table.match.edit([rewrite(table.match.entries[-1].id, "left red-7")])
    assert table.wait(4, row(*LEFT, "red-9", "red-8")).state.scores()["Ann"] == 7


def test_the_face_on_a_two_sided_draw_pile_is_not_counted():
    table = Table(edition="flip").ann_goes_out()
    table.spares = [lying("pink-3", 700)]
    table.wait(1).wait(4, row("blue-1", "blue-2", "blue-3", "blue-4"))
    assert table.last == ("left blue-1 blue-2 blue-3 blue-4", "seen")


def test_a_count_that_is_undone_stays_undone():
    table = Table().ann_goes_out().wait(4, row(*LEFT))
    table.match.undo()
    assert table.wait(30, row(*LEFT)).state.scores()["Ann"] == 0


def test_the_deck_being_gathered_is_not_scored():
    gathered = row(*(f"green-{number}" for number in range(9)))
    assert Table().ann_goes_out().wait(5, gathered).clear().state.scores()["Ann"] == 0


def test_laid_out_cards_that_the_watcher_takes_for_a_pile_start_no_round():
    table = Table().ann_goes_out().clear().turn_up("blue-1", beside=row(*LEFT[1:]))
    assert table.state.round_number == 1
    assert table.clear().turn_up("green-2").state.round_number == 2


def test_a_losers_card_that_touches_the_pile_is_no_play():
    table = Table().ann_goes_out().wait(1, row("red-9"))
    table.match.observe(PileChange(table.time, 99, (("red-9", 0.9995),), SIDES["Ben"]))
    assert table.last[0] == "Ann play red-4"


def test_after_a_gap_every_count_is_in_doubt_until_the_table_is_confirmed():
    table = Table().turn_up("red-5")
    table.match.note_gap()
    assert table.play("Ann red-1").match.doubtful == {"Ann", "Ben", "Cy"}
    table.match.confirm_table([])
    assert (table.match.uncertain, table.match.doubtful) == (False, set())


def test_a_doubted_pile_that_is_played_on_is_followed_from_its_first_card():
    table = Table().ann_goes_out().clear().turn_up("blue-1", beside=row("red-7", "red-8"))
    table.play("Ben blue-2, Cy blue-3, Ann blue-4")
    assert table.match.journal.lines[-5:-2] == ["deal Ann", "flip blue-1", "Ben play blue-2"]


def test_a_card_that_lay_there_from_the_start_deals_no_round_until_it_is_played_on():
    table = Table()
    table.match, table.time = Match.in_memory(["edition classic", "players Ann Ben Cy"]), 0
    assert not table.turn_up("red-5").match.entries
    assert table.play("Ann red-1").match.journal.lines == ["deal Cy", "flip red-5", "Ann play red-1"]


def test_who_went_out_is_asked_when_cards_are_laid_out_against_the_count():
    table = Table().ann_goes_out(ann=2).wait(4, row(*LEFT))
    question = table.match.question
    assert (question.text, question.answers[0]) == ("Who went out?", "Ann")
    table.match.answer(question.id, "Ann")
    assert table.wait(1, row(*LEFT)).state.scores()["Ann"] == 78
    assert table.match.question is None


def test_who_went_out_is_asked_when_the_pile_is_cleared_and_may_be_answered_after_the_next_deal():
    table = Table().ann_goes_out(ann=6).wait(4, row(*LEFT)).clear()
    assert table.match.question.text == "Who went out?"
    table.turn_up("green-2").match.answer(table.match.question.id, "Ann")
    assert (table.wait(1).state.scores()["Ann"], table.state.round_number, table.state.top) == (
        78,
        2,
        "green-2",
    )


def test_the_question_goes_when_play_goes_on():
    table = Table().ann_goes_out(ann=2).wait(4, row(*LEFT)).play("Ben red-6")
    assert (table.match.question, table.match.leftovers) == (None, ())


@pytest.mark.parametrize(("bens", "scores"), [(LEFT[:1], [0, 1, 57]), (LEFT[:2], [0, 0, 0])])
def test_when_each_loser_scores_their_own_rows_are_told_apart_by_their_counts(bens, scores):
    table = Table("rule lowest-wins").ann_goes_out(ben=len(bens))
    table.wait(4, row(*bens) + row(*LEFT[2:], start=600))
    assert list(table.state.scores().values()) == scores


def test_a_still_table_is_read_twice_and_not_at_all_in_play():
    read, needed = [], 0.0
    watcher = ScanningWatcher(SimpleNamespace(see=lambda _: []), read.append, lambda: needed)

    def scans(start, grey):
        frames = (Frame(np.full((90, 160, 3), grey, np.uint8), start + n / 2) for n in range(10))
        return sum(len(watcher.see(frame)) for frame in frames)

    assert (scans(0, 100), len(read)) == (5, 2)
    assert (scans(5, 200), len(read)) == (5, 4)
    assert scans(200, 200) == 1
    needed = math.inf
    assert scans(300, 50) == 0
