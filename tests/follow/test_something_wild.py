"""The Something Wild! follower, on tables that are described rather than filmed."""

import pytest

from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.log import read_log, replay
from kibitz.session.corrections import add, remove, rewrite
from kibitz.session.match import Match
from kibitz_datasets.simulators.something_wild import SomethingWildSimulator
from kibitz_vision.observations import Lying, Place, Shown, Spread

ROWS = {"Ann": (300, 550), "Ben": (300, 150), "Cy": (1100, 350)}
MIDDLE, PILE = (400, 350), (530, 350)


class Table:
    def __init__(self, power="green-evens", players="Ann Ben"):
        self.match = Match.in_memory(["edition something-wild", f"players {players}"])
        self.time, self.lying, self.accused = 0.0, {}, False
        if power:
            self.put(power, MIDDLE)

    def see(self, observation):
        self.match.observe(observation) if observation else self.match.edit([])
        self.accused |= bool(replay(read_log(self.match.log())).fouls)

    def look(self, after=3.0):
        self.time += after
        self.see(Spread(self.time, tuple(self.lying.values())))

    def place(self, card, centre, names=None):
        self.lying = {name: one for name, one in self.lying.items() if one.place.centre != centre}
        names = ((card, 0.999),) if names is None else tuple(names.items())
        self.lying[card] = Lying(self.time + 1 + len(self.lying) / 1000, names, Place(centre, 100))

    def put(self, card, centre, names=None):
        self.place(card, centre, names)
        self.look()

    def free_place(self, player):
        (x, y), taken = ROWS[player], {one.place.centre for one in self.lying.values()}
        return next(spot for n in range(20) if (spot := (x + 80 * n, y)) not in taken)

    def play(self, moves, names=None):
        for move in moves.split(", "):
            player, card = move.split()
            self.put(card, self.free_place(player), names)

    def put_away(self, *cards):
        for card in cards:
            self.lying.pop(card, None)
            self.look(0.3)
        self.place(cards[-1], PILE)
        self.look(0.5)

    def show(self, *cards):
        for card in cards:
            self.time += 3
            self.see(Shown(self.time, ((card, 0.999),)))

    def tap(self, edit):
        self.match.edit([add(edit) if isinstance(edit, str) else edit])
        self.see(None)

    def answer(self, answer):
        self.match.answer(self.match.question.id, answer)

    @property
    def log(self):
        return [entry.text for entry in self.match.entries]

    @property
    def state(self):
        return replay(read_log(self.match.log())).state


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_seen_well_is_followed_to_its_end(seed):
    players = ["Ann", "Ben", "Cy"][: 2 + seed % 2]
    table = Table(None, " ".join(players))
    simulator = SomethingWildSimulator(load_edition("something-wild"), players, seed)
    for event in simulator.game():
        if isinstance(event, ev.TurnUp):
            table.put(event.power, MIDDLE)
            continue
        held = {card: name for name in players for card in simulator.tables[name]}
        shown = {*held, *simulator.discards[-1:], *simulator.state.centre}
        on_pile = {name for name, one in table.lying.items() if one.place.centre == PILE}
        table.lying = {
            name: one
            for name, one in table.lying.items()
            if name in shown and (name in on_pile) == (name in simulator.discards)
        }
        for card in shown - set(table.lying) - set(simulator.state.centre):
            table.place(card, table.free_place(held[card]) if card in held else PILE)
        table.look()
    table.look()
    assert (table.state.winner, table.state.won) == (simulator.state.winner, simulator.state.won)
    assert not table.accused


def test_the_power_is_inferred_from_the_three_cards_that_leave():
    table = Table("green-evens")
    table.play("Ann green-2, Ben red-1, Ann blue-6, Ben red-5, Ann yellow-8")
    table.put_away("blue-6", "yellow-8", "green-2")
    assert table.log[-2] == "Ann use green-evens"
    assert (table.state.won_by("Ann"), table.state.top) == (("green-evens",), "green-2")


def test_a_card_lifted_for_a_moment_stays_in_the_log():
    table = Table()
    table.play("Ann red-2, Ben red-1")
    del table.lying["red-1"]
    table.look(2)
    assert table.log[-1] == "Ben play red-1"


def test_a_missed_card_accuses_nobody_and_is_named_when_it_is_seen():
    table = Table()
    table.play("Ann red-2, Ben red-1")
    hidden = table.free_place("Ann")
    table.play("Ben blue-7")
    table.put("blue-4", (hidden[0] + 80, hidden[1]))
    table.put("yellow-5", hidden)
    assert [set(cards) for cards in table.state.tables] == [
        {"red-2", "yellow-5", "blue-4"},
        {"red-1", "blue-7"},
    ]
    assert not table.accused


def test_a_score_is_not_lost_for_a_card_that_was_never_read():
    table = Table()
    table.play("Ann red-2, Ben red-1")
    table.play("Ann blue-2", names={})
    table.play("Ben blue-7, Ann yellow-2")
    table.put_away("blue-2", "red-2", "yellow-2")
    table.put("red-any-colour", MIDDLE)
    assert (table.state.scores(), table.state.centre) == ({"Ann": 1, "Ben": 0}, ("red-any-colour",))


def test_a_misread_power_is_put_right_by_the_score_that_is_made_with_it():
    table = Table(None)
    table.put("blue-sixteen", MIDDLE, {"blue-any-number": 0.999})
    table.play("Ann blue-7, Ben red-1, Ann red-4, Ben red-3, Ann green-5")
    del table.lying["blue-sixteen"]
    table.put_away("blue-7", "red-4", "green-5")
    table.put("red-any-colour", MIDDLE)
    assert table.state.won_by("Ann") == ("blue-sixteen",)


def test_a_doubtful_card_is_asked_about():
    table = Table()
    table.play("Ann red-6", names={"red-9": 0.55, "red-6": 0.45})
    assert table.match.question.answers == ("red-9", "red-6")
    table.answer("red-6")
    table.play("Ben blue-1")
    assert table.log[1:] == ["Ann play red-6", "Ben play blue-1"]


def test_playing_on_with_six_cards_down_is_called():
    table = Table()
    table.play("Ann red-1, Ben blue-1, Ann red-3, Ben blue-3, Ann red-5, Ben blue-5")
    table.play("Ann red-7, Ben blue-7, Ann yellow-1, Ben purple-3, Ann yellow-3")
    assert not table.accused
    table.play("Ben purple-1")
    assert table.accused
    assert table.log[-1] == "Ben play purple-1"


def test_the_first_discard_is_seen_although_the_pile_starts_near_its_players_row():
    table = Table()
    table.play("Ann red-1, Ben blue-1, Ann red-3, Ben blue-3, Ann red-5, Ben blue-5")
    table.play("Ann red-7, Ben blue-7, Ann yellow-1, Ben purple-3, Ann yellow-3")
    table.put("red-5", (540, 375))
    table.play("Ben purple-1")
    assert table.log[-2:] == ["Ann discard red-5", "Ben play purple-1"]
    assert not table.accused


def test_a_card_recovered_and_scored_in_one_movement_is_inferred():
    table = Table("purple-guess")
    table.play("Ann red-1, Ben blue-3, Ann red-2, Ben green-3, Ann red-3")
    del table.lying["purple-guess"]
    table.put_away("red-1", "red-2", "red-3")
    table.put("purple-fours", MIDDLE)
    table.play("Ben yellow-9")
    del table.lying["purple-fours"]
    table.put_away("blue-3", "green-3")
    table.put("green-evens", MIDDLE)
    assert "Ben recover red-3" in table.log
    assert table.state.scores() == {"Ann": 1, "Ben": 1}


def test_what_the_players_undo_or_correct_stays_so():
    table = Table()
    table.play("Ann red-2, Ben red-1")
    table.tap(remove(table.match.entries[-1].id))
    table.tap(rewrite(table.match.entries[-1].id, "Ann play red-3"))
    table.look()
    table.play("Ben blue-7, Ann blue-1")
    assert table.log[1:] == ["Ann play red-3", "Ben play blue-7", "Ann play blue-1"]


def test_places_are_relearnt_when_the_players_say_whose_card_it_was():
    table = Table()
    table.play("Ben red-2")
    assert table.log[-1] == "Ann play red-2"
    table.tap(rewrite(table.match.entries[-1].id, "set turn Ben"))
    table.match.edit([add("Ben play red-2")])
    table.see(None)
    table.play("Ann blue-1, Ben blue-7, Ann red-8")
    assert table.state.tables == (("blue-1", "red-8"), ("red-2", "blue-7"))


def test_when_no_moves_explain_the_table_it_is_set_to_what_is_seen():
    table = Table()
    table.play("Ann red-2, Ben red-1, Ann blue-4, Ben yellow-7")
    anns, bens = (table.lying[card].place.centre for card in ("blue-4", "yellow-7"))
    table.place("blue-4", bens)
    table.put("yellow-7", anns)
    table.play("Ann purple-8, Ben yellow-3")
    assert [set(cards) for cards in table.state.tables] == [
        {"red-2", "yellow-7", "purple-8"},
        {"red-1", "blue-4", "yellow-3"},
    ]
    assert not table.accused


def test_a_win_waits_for_the_third_card_and_outlasts_the_tidying_up():
    table = Table(None)
    for power in "green-flip", "purple-guess":
        for line in f"power {power}", "set table Ann red-1 blue-1", "set turn Ann", "Ann play yellow-1":
            table.tap(line)
        table.tap("Ann score red-1 blue-1 yellow-1")
        table.tap("reshuffle")
    table.put("green-evens", MIDDLE)
    table.play("Ben red-5, Ann red-7, Ben blue-4, Ann blue-7, Ben purple-2, Ann yellow-7")
    del table.lying["red-7"], table.lying["blue-7"]
    table.look(1)
    assert not table.state.over
    table.put_away("yellow-7")
    assert table.state.winner == "Ann"
    log = table.log
    table.play("Ann red-7, Ann blue-7, Ben green-3")
    assert table.log == log


def test_shown_cards_are_played_discarded_and_scored():
    table = Table(None)
    table.show("green-evens", "red-1", "blue-1", "red-2", "blue-5", "red-2", "red-3", "purple-fours")
    assert table.log[-3:] == ["Ann play red-3", "Ann score red-1 red-2 red-3", "power purple-fours"]
    table.tap("set table Ben blue-1 blue-5 yellow-7 yellow-1 red-8")
    table.show("green-3", "yellow-7")
    assert table.log[-2:] == ["Ben play green-3", "Ben discard yellow-7"]


def test_a_shown_card_waits_for_the_tap_that_it_needs():
    table = Table(None)
    table.show("red-1")
    assert table.log == []
    table.tap("power green-evens")
    assert table.log == ["power green-evens", "Ann play red-1"]


def test_a_shown_card_that_may_be_a_flip_is_asked_about():
    table = Table(None)
    table.show("green-flip", "green-1", "green-5")
    assert table.match.question.answers == ("Ben", "Ann")
    table.answer("Ann")
    assert table.log[-1] == "Ann use green-flip green-5"
