"""Each answer to “Can I…?” is what the referee rules when a player then tries it in a real round."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from tests.rules.helpers import EDITIONS
from tests.rules.tables import UNO_EDITIONS, random_value

from kibitz.presenter.uno.can_i import reply, what_fits
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import colour_of, face_of, is_wild, number_of
from kibitz.rules.editions import load_edition
from kibitz.rules.uno.examples import Dispute, examples
from kibitz.storage.records import Mode, Tone


def ruled(state, *events):
    """The state after these lines, of which none may be a foul."""
    for event in events:
        state, foul = uno.apply(state, event)
        if foul:
            raise LookupError(foul)
    return state


def a_turn_in_a_real_round(state, chance):
    """Deals, and plays a few random moves."""
    numbers = [card for card in state.deck.kinds if number_of(card) not in (None, 0, 7)]
    state = ruled(state, ev.Deal(chance.choice(state.players)), ev.Flip(chance.choice(numbers)))
    for _ in range(chance.randrange(12)):
        with suppress(LookupError):
            after = ruled(state, ev.Play(state.turn, chance.choice(list(state.deck.kinds))))
            if after.turn and not (after.owed or after.question or after.skipped or after.turned_by):
                state = after if after.colour and min(after.hands) > 2 else state
    return state


def attempt(state, example, chance):
    """What leads up to the move and the move itself, with any cards and players that the question covers."""
    me, neighbour, unseen = state.turn, state.after(state.turn), uno.unseen(state)
    plain = [card for card in unseen if number_of(card) not in (None, 0, 7) and not state.effect(card).steps]

    def like(card, other_than=None):
        same = (
            one for one in unseen if (face_of(one), state.effect(one)) == (face_of(card), state.effect(card))
        )
        return chance.choice([one for one in same if one != other_than or (is_wild(one) and unseen[one] > 1)])

    number = chance.choice([card for card in plain if uno.fits(state, card)])
    if example.cards:
        top = like(example.cards[0])
        laid = [ev.SetColour(colour_of(top) or state.colour), ev.Play(me, top)]
    match example.dispute:
        case Dispute.STACK | Dispute.ANSWER_SKIP:
            return laid, ev.Play(neighbour, like(example.cards[1], top))
        case Dispute.PLAY_AFTER_PENALTY:
            fitting = chance.choice([card for card in plain if colour_of(card) == colour_of(top)])
            return [*laid, ev.Take(neighbour)], ev.Play(neighbour, fitting)
        case Dispute.CHALLENGE:
            return laid, ev.Challenge(neighbour)
        case Dispute.PLAY_SEVERAL:
            return [ev.Play(me, number)], ev.Play(me, like(number, number))
        case Dispute.FINISH_ON_WILD:
            return [ev.Count(me, 1)], ev.Play(me, chance.choice([card for card in unseen if is_wild(card)]))
        case Dispute.JUMP_IN:
            twin = chance.choice([card for card in plain if unseen[card] > 1 and uno.fits(state, card)])
            return [ev.Play(me, twin), ev.Draw(neighbour), ev.SetTurn(me)], ev.Play(neighbour, twin)
    return {
        Dispute.PLAY_DRAWN: ([ev.Draw(me)], ev.Play(me, number)),
        Dispute.KEEP_DRAWN: ([ev.Draw(me)], ev.Pass(me)),
        Dispute.DRAW_AGAIN: ([ev.Draw(me)], ev.Draw(me)),
        Dispute.DRAW_BY_CHOICE: ([], ev.Draw(me)),
        Dispute.PASS: ([], ev.Pass(me)),
    }[example.dispute]


def houses(edition, chance):
    """No house rule, then each one changed alone, then some random mixes."""
    rules = uno.house_rules(edition)

    def changed(rule):
        value = not edition.rules.value(rule.name) if rule.kind == "switch" else random_value(rule, chance)
        return ev.Rule(rule.name, {"knock-out": 25, "hand-size": 5}.get(rule.name, value))

    yield from ([], *([changed(rule)] for rule in rules))
    yield from ([changed(rule) for rule in rules if chance.random() < 0.4] for _ in range(4))


@pytest.mark.parametrize("name", UNO_EDITIONS)
def test_each_answer_is_what_the_referee_then_rules_and_allowing_it_works(name):
    edition, chance, checked, asked = load_edition(name, EDITIONS), random.Random(name), Counter(), 0
    for rules in houses(edition, chance):
        count = 4 if ev.Rule("partners") in rules else chance.randint(edition.min_players, 4)
        state = uno.start(edition, ["Ann", "Ben", "Cy", "Di"][:count])
        for rule in rules:
            state = uno.apply(state, rule)[0]
        state = a_turn_in_a_real_round(state, chance)
        for example in examples(state):
            told, asked = reply(state, example), asked + 1
            try:
                before, move = attempt(state, example, chance)
            except IndexError:  # the cards for it are all face up
                continue
            after, foul = uno.apply(ruled(state, *before), move)
            assert told.allowed == (foul is None), (rules, example, move, foul)
            checked[example.dispute, told.allowed] += 1
            if told.allowed and example.dispute is Dispute.STACK:
                assert told.detail == f"The next player then draws {after.owed.count}."
            if told.rule:
                assert ruled(state, told.rule, *before, move)
                assert reply(ruled(state, told.rule), example).allowed
            assert told.rule or not (foul and foul.allowed_by) or state.rules.conflict(foul.allowed_by, True)
    assert checked.total() > 0.9 * asked
    both_ways = Dispute.STACK, Dispute.PLAY_SEVERAL, Dispute.FINISH_ON_WILD, Dispute.DRAW_AGAIN
    assert all(checked[dispute, allowed] for dispute in both_ways for allowed in (True, False)), checked


def test_allowing_a_stack_in_the_middle_of_the_argument_lets_that_very_card_be_answered(pages):
    pages.begin("deal Cy", "flip red-5", "Ann play red-draw-two", "Ben play blue-draw-two")
    pages.page.choose("can i")
    pages.tap("stack draw-two draw-two", "allow")
    assert pages.said == ["No. Take the cards.", "Yes. The next player then draws 4."]
    assert pages.snapshot.state.hand_counts() == {"Ann": 6, "Ben": 7, "Cy": 7}
    pages.write("Ben play blue-draw-two")
    assert pages.snapshot.state.owed[:2] == ("Cy", 4)


def test_it_is_one_tap_away_when_only_the_score_is_kept_and_a_silent_referee_only_shows_it(pages):
    pages.begin(mode=Mode.SCORES, tone=Tone.SILENT)
    pages.tap("can i", "finish_on_wild wild")
    assert ("Yes." in pages.words, pages.said) == (True, [])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "Ann can play red, any 5, or a wild."),
        (["Ann play red-draw-two"], "Ben, draw 2. Cy can play red, any Draw Two, or a wild."),
        (["Ann play wild blue"], "Ben can play blue, or a wild."),
        (["Ann play wild"], "Ann, pick a colour."),
        (["Ann play wild-draw-four blue"], "Nothing: Ben has to draw."),
        (
            ["rule mixed-stacking", "Ann play red-draw-two"],
            "Only Draw Two or Wild Draw Four. Or Ben takes the cards.",
        ),
        (["Ann wins"], ""),
    ],
)
def test_what_fits_now(screen, lines, words):
    assert what_fits(screen(lines=["deal Cy", "flip red-5", *lines]).state) == words
