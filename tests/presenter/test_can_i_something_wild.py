"""Each answer to “Can I…?” is what the referee rules when a player then tries it in a real game."""

import random
from collections import Counter

import pytest
from tests.rules.helpers import EDITIONS
from tests.rules.tables import WILD_EDITIONS

from kibitz.presenter.something_wild.can_i import reply
from kibitz.rules import events as ev
from kibitz.rules.cards import FIVE_COLOURS
from kibitz.rules.editions import load_edition
from kibitz.rules.something_wild import Does, apply
from kibitz.rules.something_wild.examples import Dispute, examples, foul_in
from kibitz.rules.something_wild.powers import SCORING
from kibitz.session.something_wild import still_hidden
from kibitz_datasets.simulators.something_wild import SomethingWildSimulator

SWITCHES = [ev.Rule("one-of-each"), ev.Rule("several-scores")]
SHORT = [ev.Rule("powers-to-win", 1), ev.Rule("powers-to-win", 2)]
HOUSES = [[], *([rule] for rule in SWITCHES + SHORT), SWITCHES, [*SWITCHES, SHORT[1]]]


def ruled(state, *events):
    """The state after these lines, of which none may be a foul."""
    for event in events:
        state, foul = apply(state, event)
        assert not foul, (event, foul)
    return state


def turns_in_a_real_game(edition, rules, chance):
    """Starts a turn whenever the centre has changed, with the powers and figures as they then are."""
    players = ["Ann", "Ben", "Cy", "Di"][: chance.randint(2, 4)]
    simulator = SomethingWildSimulator(edition, players, chance.randrange(10**6), rules)
    for event in simulator.game():
        if isinstance(event, ev.TurnUp) and not simulator.state.needs_power:
            cleared = (ev.SetTable(player, ()) for player in players)
            yield ruled(simulator.state, *cleared, ev.Reshuffle(), ev.SetTurn(chance.choice(players)))


def attempt(state, dispute, chance):
    """What leads up to the move and the move itself. Raises IndexError if this table has no power for it."""
    me, neighbour, edition = state.mover, state.after(state.mover), state.edition
    colours, low = chance.sample(FIVE_COLOURS, 5), chance.randint(1, 7)
    three = tuple(f"{colour}-{low}" for colour in colours[:3])
    run, spare = tuple(f"{colours[3]}-{low + step}" for step in range(3)), f"{colours[4]}-{low}"
    prize = chance.choice(list(filter(None, state.centre)))
    mine = [edition.powers[name] for name in (*filter(None, state.centre), *state.won_by(me))]
    plain = [power.name for power in mine if power.does in {*SCORING, Does.EXTRA, Does.SAY}]

    def laid(*cards, figures=me):
        held = (ev.SetFigure(figures, figure) for figure in edition.figures)
        return [ev.SetTable(me, cards[:-1]), ev.Play(me, cards[-1]), *held]

    def scoring(cards, *before, figures=me):
        return [*laid(*cards, figures=figures), *before], ev.Score(me, cards, prize)

    match dispute:
        case Dispute.MIXED_RUN:
            return scoring((three[0], *run[1:]))
        case Dispute.WRAPPED_RUN:
            return scoring(tuple(f"{colours[0]}-{number}" for number in "891"))
        case Dispute.SCORE_WITHOUT_FIGURE:
            return scoring(chance.choice([three, run]), figures=neighbour)
        case Dispute.SCORE_TWICE:
            scored = [*laid(*three, *run), ev.Score(me, run, prize)]
            after = ruled(state, *scored)
            second = chance.choice([] if after.over else still_hidden(after))
            return [*scored, ev.TurnUp(second)], ev.Score(me, three, second)
        case Dispute.RECOVER:
            discarded = [*laid(*three, *run), ev.Discard(me, run[1:2])]
            return [*discarded, ev.Play(neighbour, f"{colours[4]}-9")], ev.Recover(neighbour, run[1])
        case Dispute.CENTRE_POWER:
            return laid(spare), ev.Use(me, chance.choice([name for name in plain if name in state.centre]))
        case Dispute.POWER_WITHOUT_FIGURE:
            return laid(spare, figures=neighbour), ev.Use(me, chance.choice(mine).name)
        case Dispute.RIVALS_POWER:
            return laid(spare), ev.Use(me, chance.choice(state.won_by(neighbour)))
        case Dispute.TWO_POWERS:
            used = chance.choice(plain)
            other = chance.choice([power.name for power in mine if power.name != used])
            return [*laid(spare), ev.Use(me, used)], ev.Use(me, other)
        case Dispute.ONE_COLOUR | Dispute.ONE_OF_EACH:
            power = chance.choice([power for power in mine if power.does is Does.SCORE_COLOURS])
            which = power.which if dispute is Dispute.ONE_OF_EACH else [chance.choice(power.which)] * 3
            cards = tuple(f"{colour}-{number}" for colour, number in zip(which, "259", strict=True))
            return scoring(cards, ev.Use(me, power.name))
    return {
        Dispute.PLAY_TWO: (laid(three[0]), ev.Play(me, chance.choice([three[1], run[1]]))),
        Dispute.SCORE_LATER: (laid(*run), ev.Play(neighbour, spare)),
        Dispute.KEEP_SIX: (laid(*three, *run), ev.Play(neighbour, spare)),
        Dispute.DISCARD_BY_CHOICE: (laid(*three, spare), ev.Discard(me, (spare,))),
    }[dispute]


@pytest.mark.parametrize("name", WILD_EDITIONS)
def test_each_answer_is_what_the_referee_then_rules_and_allowing_it_works(name):
    edition, chance, checked, asked = load_edition(name, EDITIONS), random.Random(name), Counter(), set()
    for rules in HOUSES * 3:
        for state in turns_in_a_real_game(edition, rules, chance):
            for example in examples(state):
                told = reply(state, example)
                asked.add((example.dispute, told.allowed))
                try:
                    before, move = attempt(state, example.dispute, chance)
                except IndexError:
                    continue
                foul = apply(ruled(state, *before), move)[1]
                assert told.allowed == (foul is None), (rules, example, move, foul)
                assert not foul or foul.reason is foul_in(state, example).reason
                assert told.rule or not (foul and foul.allowed_by)
                if told.rule:
                    assert ruled(state, told.rule, *before, move)
                checked[example.dispute, told.allowed] += 1
    assert set(checked) == asked
    assert checked[Dispute.SCORE_TWICE, True] and checked[Dispute.SCORE_TWICE, False]


def test_an_argument_is_settled_and_allowed_from_the_table(pages):
    pages.begin("power green-flip", edition="something-wild")
    pages.page.choose("can i")
    pages.tap("one_of_each", "allow", "Ask another", "keep_six")
    assert pages.said == [
        "No. Three cards score if they are all purple, all blue or all green.",
        "Yes. Three cards score if they are one purple, one blue and one green.",
        "No. End your turn with at most five cards in front of you.",
    ]
    assert pages.snapshot.state.rules.one_of_each


def test_a_game_to_one_power_card_has_no_question_about_a_second(pages):
    pages.begin("rule powers-to-win 1", "power green-flip", edition="something-wild")
    pages.page.choose("can i")
    assert "Score without the figure?" in pages.words
    assert not any(word in pages.words for word in ("twice", "two powers", "someone else"))
