"""The words for “Can I…?”: each question, the referee's answer to it, and what fits now."""

from functools import partial
from typing import NamedTuple

from kibitz.i18n import N_, _, listed
from kibitz.presenter.can_i import Reply, RulesQuestion, rule_allowing
from kibitz.presenter.format import colour_name, sentences
from kibitz.presenter.looks import face_key
from kibitz.presenter.uno.effects import draw_order
from kibitz.presenter.uno.narration import face_name
from kibitz.presenter.uno.prompts import answering_cards
from kibitz.rules.cards import Card, colour_of, face_of
from kibitz.rules.uno import Phase, State
from kibitz.rules.uno.examples import Dispute, Example, examples, outcome


class Wording(NamedTuple):
    question: str
    if_allowed: str = ""
    if_not: str = ""


WORDINGS = {
    Dispute.STACK: Wording(
        N_("Stack a {card} on a {top}?"), N_("The next player then draws {count}."), N_("Take the cards.")
    ),
    Dispute.PLAY_SEVERAL: Wording(
        N_("Lay two cards at once?"), N_("They must have the same number."), N_("One card at a time.")
    ),
    Dispute.FINISH_ON_WILD: Wording(N_("Finish on a wild?"), "", N_("Your last card must be a number.")),
    Dispute.JUMP_IN: Wording(
        N_("Jump in with the same card?"), N_("Play then goes on from you."), N_("Wait for your turn.")
    ),
    Dispute.PLAY_DRAWN: Wording(N_("Play what I just drew?"), N_("Only that card, and only if it fits.")),
    Dispute.KEEP_DRAWN: Wording(N_("Keep what I drew, and pass?"), "", N_("Keep drawing until a card fits.")),
    Dispute.DRAW_AGAIN: Wording(
        N_("Draw a second card?"), N_("Keep drawing until a card fits."), N_("Draw just one card a turn.")
    ),
    Dispute.DRAW_BY_CHOICE: Wording(N_("Draw when I could play?")),
    Dispute.PASS: Wording(N_("Pass without drawing?"), "", N_("Play a card, or draw one before you pass.")),
    Dispute.PLAY_AFTER_PENALTY: Wording(N_("Play after drawing for a {top}?"), "", N_("You miss your turn.")),
    Dispute.ANSWER_SKIP: Wording(
        N_("Answer a Skip with a Skip?"), N_("The next player is skipped instead."), N_("You miss your turn.")
    ),
    Dispute.CHALLENGE: Wording(
        N_("Challenge a {top}?"), N_("If you are wrong, you draw two more."), N_("Take the cards.")
    ),
}


def rules_questions(state: State) -> list[RulesQuestion]:
    def faces(*cards: Card) -> tuple[str, ...]:
        return tuple(face_key(card, state.deck.titles.get(card, ""), state.side) for card in cards)

    questions = [
        RulesQuestion(
            " ".join([example.dispute, *map(face_of, example.cards)]),
            _question(state, example),
            faces(*example.cards),
            partial(reply, state, example),
            "" if example.cards else "draw",
        )
        for example in examples(state)
    ]
    if state.top and (fits := what_fits(state)):
        told = partial(Reply, None, fits)
        questions.insert(0, RulesQuestion("fits", _("What fits now?"), faces(state.top), told, "help"))
    return questions


def _question(state: State, example: Example) -> str:
    draws = {card: state.effect(card).penalty for card in example.cards}
    names = [f"+{draws[card]}" if draws[card] else face_name(state, card) for card in example.cards] or [""]
    return _(WORDINGS[example.dispute].question).format(top=names[0], card=names[-1])


def reply(state: State, example: Example) -> Reply:
    wording, after = WORDINGS[example.dispute], outcome(state, example)
    if after is None:
        rule = rule_allowing(state, partial(outcome, example=example))
        return Reply(False, _("No."), wording.if_not and _(wording.if_not), rule)
    if example.dispute is Dispute.KEEP_DRAWN and state.rules.forced_play:  # the referee sees no hand
        return Reply(True, _("Only if it doesn’t fit."), _("If it fits, you must play it."))
    detail = wording.if_allowed and _(wording.if_allowed)
    return Reply(True, _("Yes."), detail.format(count=after.owed.count if after.owed else 0))


def what_fits(state: State) -> str:
    """Returns what may go on the pile now; empty if there is no card to go on."""
    owed, top = state.owed, state.top
    if state.phase is not Phase.PLAYING or top is None or state.question or (owed and owed.challenged):
        return ""
    if owed and owed.misses_turn:
        faces = dict.fromkeys(face_name(state, card) for card in answering_cards(state, owed.victim))
        told = (
            _("Only {cards}. Or {player} takes the cards.") if faces else _("Nothing: {player} has to draw.")
        )
        return told.format(cards=listed(faces, "or"), player=owed.victim)
    if state.colour is None:
        return _("{player}, pick a colour.").format(player=state.namer) if state.namer else _("Any card.")
    told = (
        _("{player} can play {colour}, any {symbol}, or a wild.")
        if colour_of(top)
        else _("{player} can play {colour}, or a wild.")
    )
    owing = {name: count for name, count in state.counted if count and state.fresh and name != state.due}
    fits = told.format(player=state.turn, colour=colour_name(state.colour), symbol=face_name(state, top))
    return sentences(draw_order(owing), fits)
