"""Moves in plain words: for the list of moves, for a round's recap, and to be said aloud."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import STANDARD_CARDS, colour_of, spoken
from kibitz.rules.steps import describe as describe_step
from kibitz.rules.uno import Answer, Phase, State
from kibitz.session.game import Move
from kibitz.storage.records import Settings, Tone
from kibitz.ui.format import capital, counted
from kibitz.ui.screens.house_rules import rule_in_words

TOLD: dict[type[ev.Event], str] = {
    ev.Flip: "{card} was turned up",
    ev.Play: "{player} played {card}",
    ev.PlaySeveral: "{player} played {cards}",
    ev.Draw: "{player} drew {count}",
    ev.Pass: "{player} passed",
    ev.Take: "{player} took the cards owed",
    ev.NameColour: "{player} picked {colour}",
    ev.Challenge: "{player} challenged",
    ev.Uno: "{player} called UNO",
    ev.Catch: "{player} caught {caught} not calling UNO",
    ev.Swap: "{player} swapped hands with {other}",
    ev.Choose: "{player} chose {other}",
    ev.Discard: "{player} put down {cards}",
    ev.Give: "{player} handed over {card}",
    ev.Reshuffle: "The discards were reshuffled",
    ev.Wins: "{player} won the round",
    ev.LeftPoints: "{player} was left with {points} points",
    ev.Points: "{player} won {points} points",
    ev.StarCards: "{player} holds {count} with a star",
    ev.End: "The game was ended",
    ev.Stands: "That card was allowed to stand",
    ev.Count: "{player} was counted at {count}",
    ev.SetTurn: "The turn was given to {player}",
    ev.SetTop: "The top card was set to {card}",
    ev.SetColour: "The colour was set to {colour}",
    ev.Penalty: "{player} took {count} as a penalty",
    ev.Join: "{player} sat down after {after}",
    ev.Leave: "{player} left the table",
    ev.HandSize: "{player} is dealt {count}",
    ev.AddCard: "{player} added {card} for {name}",
    ev.AddName: "{player} wrote {name} on {card}",
    ev.AddMark: "{player} added a mark to {card}",
}
ANNOUNCED = ev.AnnounceCard | ev.AnnounceEvery | ev.AnnounceRule | ev.AnnounceText


def announcement(event: ev.Event) -> str:
    """What a Remix card or rule does."""
    match event:
        case ev.AnnounceCard(card=card, steps=steps) | ev.Write(card, steps):
            return " ".join([f"{capital(spoken(card))}{':' if steps else ''}", *map(describe_step, steps)])
        case ev.AnnounceEvery(face=face, steps=steps):
            return " ".join([f"After every {spoken(face)}:", *map(describe_step, steps)])
        case ev.AnnounceRule(name=name, value=value):
            return rule_in_words(name, value)
        case ev.AnnounceText(text=text):
            return text
    return ""


def describe(move: Move[State]) -> str:
    event = move.event
    match event:
        case ev.Deal():
            return f"{move.after.dealer} dealt round {move.after.round_number}"
        case ev.Rule(name, value):
            return f"House rule: {rule_in_words(name, value)}"
        case ev.Verdict(guilty) if move.before.question:
            return "The dare was not done" if guilty else "The dare was done"
        case ev.Verdict(guilty):
            return "It was a bluff" if guilty else "It was no bluff"
        case ev.SetDirection(clockwise):
            return f"Play was set to go {direction(clockwise)}"
        case ev.Left(player, cards):
            points = counted(sum(map(move.before.deck.points, cards)), "point")
            return f"{player or 'The others'} had {counted(len(cards), 'card')} left, worth {points}"
    if said := announcement(event):
        return f"{getattr(event, 'player', None) or 'The table'} wrote: {said}"
    if type(event) not in TOLD:
        return move.entry.text
    fields = dict(vars(event))
    fields["card"] = spoken(fields.get("card", ""))
    fields["cards"] = ", ".join(map(spoken, fields.get("cards", ()))) or "nothing more"
    fields["count"] = "a full hand" if fields.get("count") is None else counted(fields["count"], "card")
    template = TOLD[type(event)]
    told = template.format_map(fields)
    return capital(told) if template.startswith("{card}") else told


def direction(clockwise: bool) -> str:
    return "clockwise" if clockwise else "counterclockwise"


def this_round(moves: Sequence[Move[State]]) -> Sequence[Move[State]]:
    dealt = (place for place in range(len(moves) - 1, -1, -1) if isinstance(moves[place].event, ev.Deal))
    return moves[next(dealt, 0) :]


def to_draw(moves: Sequence[Move[State]]) -> dict[str, int]:
    """Who has just been given cards to pick up, and how many."""
    if not moves or isinstance(moves[-1].event, ev.Take | ev.Draw):
        return {}
    move = moves[-1]
    if isinstance(move.event, ev.NameColour | ev.Uno):
        return to_draw(moves[:-1])
    grown = (name for name in move.after.playing if move.after.hand(name) > move.before.hand(name))
    return {name: count for name in grown if (count := move.after.uncollected(name))}


def draw_order(owing: dict[str, int]) -> str:
    if len(owing) > 2 and len(set(owing.values())) == 1:
        return f"Everyone else, draw {max(owing.values())}."
    return " ".join(f"{name}, draw {count}." for name, count in owing.items())


class Call(NamedTuple):
    chime: str
    words: str = ""


def call_for(fresh: Sequence[Move[State]], settings: Settings) -> Call | None:
    """What the referee says about what has just happened. An ordinary card gets only a tick."""
    if not fresh or settings.tone is Tone.SILENT:
        return None
    last, before, state = fresh[-1], fresh[0].before, fresh[-1].after
    if last.foul:
        if settings.tone is Tone.GENTLE:
            return Call("oops", f"Oops! {last.foul.message}")
        player = getattr(last.event, "player", None)
        return Call("foul", f"Foul{f' by {player}' if player else ''}. {last.foul.message}")
    if state.phase is Phase.OVER:
        won = f"{state.winner} wins the game!" if state.winner else "The game is a tie!"
        return Call("win", won) if before.phase is not Phase.OVER else None
    draws = draw_order(to_draw(fresh))
    if state.round_winner and state.last_result and state.last_result != before.last_result:
        if state.round_winner == before.round_winner and state.round_number == before.round_number:
            return Call("ask")
        return Call("win", f"{state.round_winner} wins the round! {draws}".strip())
    if isinstance(last.event, ANNOUNCED):
        return Call("ask", f"{last.event.player or 'The remix pile'} announces: {announcement(last.event)}")
    calls = _uno_calls(before, state, settings)
    if words := " ".join(filter(None, [*calls, draws, _question(before, state)])):
        return Call("uno" if calls else "ask", words)
    return {ev.Play: Call("card"), ev.Flip: Call("card"), ev.Draw: Call("draw")}.get(type(last.event))


def _uno_calls(before: State, state: State, settings: Settings) -> list[str]:
    down_to_one = (name for name in state.playing if state.hand(name) == 1 < before.hand(name))
    return [f"{name}, say UNO!" for name in down_to_one if name not in (*settings.uncoached, *state.called)]


def callout_for(fresh: Sequence[Move[State]], settings: Settings) -> str:
    """What has to be done now that no prompt asks for; or what a card that the table wrote does."""
    if not fresh or fresh[-1].foul or settings.tone is Tone.SILENT:
        return ""
    last, before, state = fresh[-1].event, fresh[0].before, fresh[-1].after
    orders = " ".join(filter(None, [*_uno_calls(before, state, settings), draw_order(to_draw(fresh))]))
    if not orders and isinstance(last, ev.Play) and colour_of(last.card) and last.card not in STANDARD_CARDS:
        unasked = state.turn and not _question(before, state)
        return state.deck.kind(last.card).description if unasked else ""
    return orders


def _question(before: State, state: State) -> str:
    wanted = uno.awaited(state)
    # Many tables say the colour and never tap it, so what follows cannot wait for that.
    asks = state.namer and state.turn and state.discards != before.discards
    colour = f"{state.namer}, pick a colour." if asks else ""
    if wanted == uno.awaited(before):
        return colour
    then = {
        Answer.PENALTY: f"{wanted.player}, draw {wanted.count}{', or challenge' * wanted.may_challenge}.",
        Answer.SWAP: f"{wanted.player}, choose a hand to swap with.",
        Answer.CHOOSE: f"{wanted.player}, choose a player.",
        Answer.DARE: f"{wanted.player}, here is your dare. {wanted.text}",
        Answer.DRAW_COUNT: f"{wanted.player}, draw until you find the colour.",
    }.get(wanted.what, "")
    return f"{colour} {then}".strip()
