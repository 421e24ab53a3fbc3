"""What holds in every game, over all editions, house rules and table sizes."""

from collections import Counter
from random import Random

import pytest
from tests.rules.tables import UNO_EDITIONS, WILD_EDITIONS, random_event, random_table

from kibitz.rules import events as ev
from kibitz.rules import games, something_wild, uno
from kibitz.rules.cards import colour_of, face_of
from kibitz.rules.editions import load_edition
from kibitz.rules.log import read_log, replay, write_log
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.uno import Answer
from kibitz_datasets.simulators.something_wild import SomethingWildSimulator as WildSimulator
from kibitz_datasets.simulators.uno import UnoSimulator

SEEDS = range(25)


def simulated(name, seed):
    """A simulator, its start, and its events, which it makes as they are asked for."""
    edition, players, rules = random_table(name, Random(seed))
    if isinstance(edition, uno.Edition):
        simulator = UnoSimulator(edition, players, seed, rules)
        return simulator, games.start(edition, players), simulator.game(max_rounds=2)
    simulator = WildSimulator(edition, players, seed, rules)
    return simulator, games.start(edition, players), simulator.game()


def accepted(state, event):
    state, foul = games.apply(state, event)
    assert foul is None, (event, foul)
    return state


@pytest.mark.parametrize("name", UNO_EDITIONS)
def test_the_referee_agrees_with_real_cards_and_none_is_lost(name):
    for seed in SEEDS:
        table, state, events = simulated(name, seed)
        for event in events:
            state = accepted(state, event)
            if state.turn:
                assert state.hand_counts() == {player: len(hand) for player, hand in table.hands.items()}
                assert state.draw_pile == len(table.draw_pile)
                for believed, card in zip(state.discards, table.discards, strict=True):
                    assert believed == card or (state.side and believed == "unknown")
                assert (state.playing, state.finished) == (tuple(table.playing), tuple(table.finished))
                assert (state.colour, state.clockwise) == (table.colour, table.clockwise)
            if state.turn and isinstance(event, ev.Play):
                held = [card for hand in table.hands.values() for card in hand] + table.set_aside
                assert sorted(held + table.draw_pile + table.discards) == sorted(state.deck.cards())
            assert not state.warning or isinstance(event, ev.Deal)
        assert state.scores() == table.totals


@pytest.mark.parametrize("name", WILD_EDITIONS)
def test_something_wild_agrees_with_real_cards_and_none_is_lost(name):
    for seed in SEEDS:
        table, state, events = simulated(name, seed)
        for event in events:
            state = accepted(state, event)
            assert state.tables == tuple(map(tuple, table.tables.values()))
            assert (state.discards, state.draw_pile) == (tuple(table.discards), len(table.draw_pile))
            hidden = [card for hand in table.hands.values() for card in hand] + table.draw_pile
            assert something_wild.unseen(state) == Counter(hidden)
        assert state.scores()[state.winner] == state.rules.powers_to_win


@pytest.mark.parametrize("name", UNO_EDITIONS + WILD_EDITIONS)
def test_the_log_round_trips_and_undo_restores(name):
    for seed in SEEDS[:8]:
        _, state, events = simulated(name, seed)
        edition, players, events, states = state.edition, state.players, list(events), [state]
        for event in events:
            states.append(accepted(states[-1], event))
        assert read_log(write_log(edition, players, events, embed=True)).events == tuple(events)
        for kept in Random(seed).sample(range(len(events)), 2):
            undone = replay(read_log(write_log(edition, players, events[:kept], embed=True))).state
            assert (undone, hash(undone)) == (states[kept], hash(states[kept]))


@pytest.mark.parametrize("name", ["classic", "hannah-montana"])
def test_passes_and_takes_can_be_left_out(name):
    for seed in SEEDS[:8]:
        edition, players, _ = random_table(name, Random(seed))
        terse = full = uno.start(edition, players)
        for event in UnoSimulator(edition, players, seed).round():
            full = accepted(full, event)
            if not isinstance(event, ev.Pass | ev.Take):
                terse = accepted(terse, event)
        assert (terse.hands, terse.scores()) == (full.hands, full.scores())


def test_quiet_players_never_challenge_or_catch():
    def spoken(quiet):
        simulator = UnoSimulator(load_edition("classic"), "ABCD", 1, [ev.Rule("target", 5000)], quiet)
        return {type(event) for event in simulator.game(max_rounds=15)} & {ev.Challenge, ev.Catch}

    assert (spoken(quiet=False), spoken(quiet=True)) == ({ev.Challenge, ev.Catch}, set())


def uno_fouls(table, state, random):
    """Lines that real cards and the simulator's own turn show to be fouls, each with its code."""
    mover, bystander = table.due, table.after(table.due, 2)
    yield ev.Play(mover, "purple-0"), "impossible-card"
    yield ev.Challenge(mover), "no-grounds"
    yield ev.Verdict(True), "not-allowed"
    top = table.discards[-1]
    card = random.choice(table.hands[mover])
    if colour_of(card) not in (None, table.colour) and table.face(card) != table.face(top):
        yield ev.Play(mover, card), "no-match"
    if state.discards.count(top) == state.deck.copies(top) and state.edition.exact_counts:
        yield ev.Play(mover, top), "impossible-card"
    if len(table.hands[mover]) > 1:
        yield ev.Catch(table.after(mover), mover), "no-grounds"
    if bystander != mover:
        yield ev.Pass(bystander), "out-of-turn"
        if face_of(top) != "3":
            yield ev.Play(bystander, "red-3"), "out-of-turn"


def assert_foul(state, event, code):
    after, foul = games.apply(state, event)
    assert foul and foul.code == code, (event, foul)
    assert explain(foul).endswith((".", "!"))
    assert {**vars(after), "refused": None, "warning": None} == {
        **vars(state),
        "refused": None,
        "warning": None,
    }


@pytest.mark.parametrize("name", UNO_EDITIONS)
def test_every_injected_foul_is_caught(name):
    codes = set()
    for seed in SEEDS[:6]:
        table, state, events = simulated(name, seed)
        for event in events:
            state = accepted(state, event)
            if uno.awaited(state).what is Answer.MOVE and not state.turned_by:
                for line, code in uno_fouls(table, state, Random(seed)):
                    assert_foul(state, line, code)
                    codes.add(code)
    assert len(codes) == 5


@pytest.mark.parametrize("name", WILD_EDITIONS)
def test_every_injected_foul_is_caught_in_something_wild(name):
    for seed in SEEDS[:8]:
        table, state, events = simulated(name, seed)
        for event in events:
            state = accepted(state, event)
            if isinstance(event, ev.Play):
                mover, cards = event.player, table.tables[event.player]
                assert_foul(state, ev.Play(mover, "red-0"), "impossible-card")
                assert_foul(state, ev.Discard(state.after(mover), ("red-1",)), "out-of-turn")
                assert_foul(state, ev.Score(mover, (event.card,) * 3), "not-allowed")
                if len(cards) <= 5:
                    assert_foul(state, ev.Discard(mover, (event.card,)), "not-allowed")
                if face_of(event.card) != "9":
                    assert_foul(state, ev.Recover(mover, state.top or "red-1"), "not-allowed")


def ordinary_next_line(state):
    """A line that moves the game on without mending it."""
    if isinstance(state, something_wild.State):
        return ordinary_wild_line(state)
    what, player, _, options, *_, may_pass = uno.awaited(state)
    match what:
        case Answer.DEAL:
            return ev.Deal()
        case Answer.FLIP:
            return ev.Flip("unknown")
        case Answer.MOVE:
            return ev.Pass(player) if may_pass else ev.Draw(player)
        case Answer.PENALTY:
            return ev.Take(player)
        case Answer.VERDICT | Answer.DARE:
            return ev.Verdict(False)
        case Answer.SWAP | Answer.CHOOSE:
            return ev.Choose(player, options[0])
        case Answer.DISCARD:
            return ev.Discard(player)
        case Answer.DRAW_COUNT:
            return ev.Draw(player)
        case Answer.LEFT:
            return ev.LeftPoints(options[0], 0)
    return None


def ordinary_wild_line(state):
    if state.over:
        return None
    if state.needs_power:
        lines = map(ev.TurnUp, state.edition.powers)
        return next(line for line in lines if not games.apply(state, line)[1])
    if state.played and len(state.table_of(state.mover)) > 5:
        return ev.Discard(state.mover, state.table_of(state.mover)[:1])
    return ev.Play(state.after(state.mover) if state.played else state.mover, "unknown")


@pytest.mark.parametrize("name", UNO_EDITIONS + WILD_EDITIONS)
def test_no_line_crashes_the_referee_or_leads_to_a_dead_end(name):
    kinds = (
        [kind for kind in ev.Event.__subclasses__() if kind is not ev.End] + [ev.Play] * 40 + [ev.Stands] * 5
    )
    for seed in SEEDS[:10]:
        random = Random(seed)
        edition, players, rules = random_table(name, random)
        state = games.start(edition, players)
        for event in rules:
            state = accepted(state, event)
        for _ in range(400):
            if not (way_on := ordinary_next_line(state)):
                break
            onward = accepted(state, way_on)
            event = random_event(state, random, kinds)
            if state.names.powers or not {"power", "figure"} & set(vars(event)):
                assert parse_event(format_event(event), state.names) == event
            state, foul = games.apply(state, event)
            assert not foul or explain(foul)
            assert games.summary(state)["turn"] in (None, *state.players)
            if isinstance(state, uno.State):
                assert min(state.hands, default=0) >= 0
            state = onward if random.random() < 0.15 else state
