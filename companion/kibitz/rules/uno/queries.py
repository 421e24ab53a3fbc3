"""What a follower or a screen asks about a state."""

from collections import Counter
from typing import Any, NamedTuple

from kibitz.rules.cards import Card
from kibitz.rules.events import Play
from kibitz.rules.fouls import Reason
from kibitz.rules.steps import Do
from kibitz.rules.uno import scoring, turns
from kibitz.rules.uno.edition import Edition
from kibitz.rules.uno.referee import apply
from kibitz.rules.uno.state import Answer, Phase, State

_USUAL_CHEATS = Reason.NO_STACKING, Reason.ONE_CARD_A_TURN, Reason.NO_ANSWER_TO_SKIP, Reason.NO_JUMPING_IN


class Awaited(NamedTuple):
    what: Answer
    player: str | None = None  # from whom. For a verdict, the player whose hand is in question
    count: int = 0  # type: ignore[assignment]  # the cards at stake; in a drawing, those extra to it
    options: tuple[str, ...] = ()  # the players to choose from, or whose cards are still to be counted
    text: str = ""  # a dare, or what to draw until
    colour: str | None = None  # to discard or to draw until; None if any will do, or none is named yet
    may_challenge: bool = False
    may_pass: bool = False


def awaited(state: State) -> Awaited:
    """The line that the game is waiting for.

    Three things never hold it up: a wild's colour (`State.namer`), the face on top after a Flip
    (`State.turned_by`) and an answer to a skip (`State.skipped`).
    """
    question, owed = state.question, state.owed
    match state.phase:
        case Phase.WAITING | Phase.SCORED:
            return Awaited(Answer.DEAL, state.next_dealer)
        case Phase.FLIPPING:
            return Awaited(Answer.FLIP, state.dealer)
        case Phase.SCORING:
            return Awaited(Answer.LEFT, options=scoring.losers_to_count(state))
        case Phase.OVER:
            return Awaited(Answer.NOTHING)
    if question:
        step = question.run.steps[0]
        count = step.count if question.what is Answer.DARE else 0
        colour = state.colour if step.do in (Do.DISCARD_COLOUR, Do.DRAW_UNTIL_COLOUR) else None
        return Awaited(question.what, question.player, count, question.options, step.text, colour)
    if owed and owed.challenged:
        return Awaited(Answer.VERDICT, owed.by, owed.count)
    if owed:
        may_challenge = owed.challengeable and not state.rules.no_challenge
        what, colour = (Answer.DRAW_COUNT, state.colour) if owed.until_colour else (Answer.PENALTY, None)
        return Awaited(what, owed.victim, owed.count, colour=colour, may_challenge=may_challenge)
    return Awaited(Answer.MOVE, state.due, may_pass=turns.may_pass(state))


def who_may_play(state: State, card: Card) -> tuple[str, ...]:
    """Everyone whose play of this card would be no foul now, in turn order from the player to move."""
    if state.turn is None:
        return ()
    ring = (state.after(state.turn, seats) for seats in range(len(state.playing)))
    return tuple(player for player in ring if apply(state, Play(player, card))[1] is None)


def who_may_cheat(state: State, card: Card) -> tuple[str, ...]:
    """Returns everyone whose play of this card would be a usual cheat: one that other families allow."""
    if state.top is None or state.turn is None:
        return ()
    alike = state.deck.kind(card).face == state.deck.kind(state.top).face
    if not (alike or (state.effect(card).gives_penalty and state.effect(state.top).gives_penalty)):
        return ()
    fouls = ((player, apply(state, Play(player, card))[1]) for player in state.playing)
    return tuple(player for player, foul in fouls if foul and foul.reason in _USUAL_CHEATS)


def unseen(state: State) -> Counter[Card]:
    """How many copies of each card are not face up, and so are in a hand or the draw pile."""
    cards = Counter({card: state.deck.copies(card) for card in state.deck.kinds})
    return cards - Counter(state.discards) - Counter(card for _, shown in state.left_cards for card in shown)


def carried_edition(state: State) -> Edition:
    """The edition with all that has been written on it for good: the deck to start the next game from."""
    return state.edition


def summary(state: State) -> dict[str, Any]:
    """The state as `kibitz referee --json` gives it."""
    fields: dict[str, Any] = {
        "turn": state.turn,
        "top": state.top,
        "colour": state.colour,
        "direction": "clockwise" if state.clockwise else "counterclockwise",
        "hands": state.hand_counts(),
        "scores": state.scores(),
        "side": state.side,
        "places": list(state.places),
        "knocked_out": list(state.knocked_out),
        "round_winner": state.round_winner or next(iter(state.finished), None),
        "winner": state.winner,
        "champions": scoring.champions(state),
    }
    if not state.edition.keeps_points:
        champion, jester = scoring.titles(state)
        fields |= {"stars": state.stars(), "champion": champion, "jester": jester}
    fields["rounds"] = [
        {
            "winner": result.winner,
            "points": dict(result.points),
            "bluffs": [
                {"player": bluff.player, "card": bluff.card, "proof": bluff.proof} for bluff in result.bluffs
            ],
        }
        for result in state.results
    ]
    return fields
