"""What the last card means for the people at the table: who draws, swaps, takes a card or misses a turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.i18n import _, listed, ngettext
from kibitz.journal import Move, Origin
from kibitz.presenter.format import sentences
from kibitz.presenter.uno.narration import card_name, verdict_title
from kibitz.rules import events as ev
from kibitz.rules.cards import number_of
from kibitz.rules.steps import Do, Step, describe
from kibitz.rules.uno import State

_ASIDES = ev.NameColour | ev.Uno | ev.Rule
"""Lines that leave the last card's effect still to be carried out."""
_MOVES_ON = (
    ev.Play
    | ev.PlaySeveral
    | ev.Stands
    | ev.Flip
    | ev.Draw
    | ev.Pass
    | ev.Deal
    | ev.SetTurn
    | ev.SetTop
    | ev.Wins
)
_MOVES_HANDS = {Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS, Do.GIVE}
_PROMPTED = {
    Do.PENALTY, Do.PENALTY_TO, Do.DRAW, Do.DRAW_UNTIL_COLOUR, Do.PICKS_COLOUR, Do.DISCARD_COLOUR, Do.DARE,
    Do.PENALTY_UNTIL_COLOUR, Do.DRAW_UNTIL, Do.DISCARD_ANY,
}  # fmt: skip
"""Steps that have a prompt of their own."""


class Consequence(NamedTuple):
    text: str
    players: tuple[str, ...] = ()
    """Who has to do something about it with their hands."""


def _laid(move: Move[State]) -> ev.Play | None:
    """The card that this move put down, with the dealer as the player of a first card."""
    match move.event:
        case ev.Play():
            return move.event
        case ev.Stands() if isinstance(move.before.refused, ev.Play):
            return move.before.refused
        case ev.Flip(card) if move.after.card_stood and not move.before.card_stood and move.after.dealer:
            return ev.Play(move.after.dealer, card)
    return None


def _averts(move: Move[State], play: ev.Play) -> bool:
    """Whether the card stopped the penalty or skip that fell on its player, or sent it back."""
    before, owed, skipped = move.before, move.before.owed, move.before.skipped
    victim, card = (
        (owed.victim, owed.card) if owed else (skipped.player, skipped.card) if skipped else ("", "")
    )
    if victim != play.player or move.after.hand(victim) > before.hand(victim):
        return False
    face = before.deck.kind(card).face
    return any(face in step.faces for step in before.effect(play.card).answers)


def _steps_done(move: Move[State]) -> tuple[str, tuple[Step, ...]]:
    """Whose card it is, and the steps of it that this move carried out."""
    before, waiting = move.before, move.after.question
    if (play := _laid(move)) and not _averts(move, play):
        player, steps = play.player, before.effect(play.card).actions
        if before.rules.seven_zero and not isinstance(move.event, ev.Flip):
            extra = {7: Do.SWAP_HANDS, 0: Do.PASS_HANDS}.get(number_of(play.card))  # type: ignore[arg-type]
            steps += (Step(extra),) if extra else ()
    elif before.question and before.question != waiting and not play:
        player, steps = before.question.run.player, before.question.run.steps
    else:
        return "", ()
    return player, steps[: len(steps) - len(waiting.run.steps)] if waiting else steps


def _penalties(move: Move[State]) -> Iterator[tuple[str, int]]:
    """The cards that this move added to hands, and that are still to be picked up."""
    before, after = move.before, move.after
    player, steps = _steps_done(move)
    mixed = any(step.do in _MOVES_HANDS for step in steps)
    for name in after.playing:
        count, grown = after.uncollected(name), after.hand(name) - before.hand(name)
        if before.owed and before.owed.victim == name and isinstance(move.event, ev.Play | ev.Draw):
            grown -= before.owed.count  # play has gone on, so they have taken those
            count = min(count, grown)
        is_new = count != before.uncollected(name) or (grown > 0 and after.draw_pile != before.draw_pile)
        if count > 0 and is_new:
            # The referee remembers only the last of a card's penalties for one player.
            yield name, count if mixed or name == player else max(count, grown)


def to_draw(moves: Sequence[Move[State]]) -> dict[str, int]:
    """Who has cards to pick up that are already in their count, and how many."""
    backwards = range(len(moves) - 1, -1, -1)
    first = next((n for n in backwards if isinstance(moves[n].event, _MOVES_ON) and not moves[n].foul), 0)
    owing: dict[str, int] = {}
    for move in moves[first:]:
        if isinstance(move.event, ev.Count) and not move.foul:
            owing.pop(move.event.player, None)
        else:
            for name, count in _penalties(move):
                owing[name] = owing.get(name, 0) + count
        owing = {name: count for name, count in owing.items() if move.after.uncollected(name)}
    return owing


def draw_order(owing: dict[str, int]) -> str:
    def order(count: int) -> str:
        names = [name for name, owed in owing.items() if owed == count]
        if len(names) == 1:
            return _("{player}, draw {count}.").format(player=names[0], count=count)
        return _("{players}, draw {count} each.").format(players=listed(names), count=count)

    return sentences(*map(order, dict.fromkeys(owing.values())))


def last_effect(moves: Sequence[Move[State]]) -> list[Consequence]:
    """The consequences of the last move that was more than a call or a colour."""
    move = next((move for move in reversed(moves) if not isinstance(move.event, _ASIDES)), None)
    return consequences(move) if move else []


def consequences(move: Move[State]) -> list[Consequence]:
    """All that the move does, but for drawing and for what a prompt asks."""
    before, after = move.before, move.after
    if move.foul or after.turn is None:
        return []
    found = []
    if (play := _laid(move)) and _averts(move, play):
        if Do.REFLECT in before.effect(play.card).does:
            told = _("{player} sends it back!")
        else:
            told = (
                _("Blocked! {player} draws nothing.")
                if before.owed
                else _("Blocked! {player} isn’t skipped.")
            )
        found.append(Consequence(told.format(player=play.player)))
    elif (
        play
        and before.top
        and Do.TAKE_TOP in before.effect(play.card).does
        and after.discards[:-1] != before.discards
    ):
        told = _("{player}, take the {card} into your hand.").format(
            player=play.player, card=card_name(before, before.top)
        )
        found.append(Consequence(told, (play.player,)))
    elif isinstance(move.event, ev.Verdict) and not before.question and move.entry.origin is Origin.TAPPED:
        found.append(Consequence(verdict_title(move.event.guilty)))  # the camera only guesses at one
    player, steps = _steps_done(move)
    found += [one for step in steps if step.do not in _PROMPTED and (one := _told(move, player, step))]
    if isinstance(move.event, ev.Give):
        told = _("{player}, hand that card to {other}.")
        found.append(
            Consequence(told.format(player=move.event.player, other=before.named_on(move.event.card)[0]))
        )
    return list(dict.fromkeys([*found, *_departures(before, after)]))


def _departures(before: State, after: State) -> Iterator[Consequence]:
    """Those who have just left a round that goes on without them."""
    for name in after.finished[len(before.finished) :]:
        yield Consequence(_("{player} is out of cards! Play on for places.").format(player=name))
    for name in after.knocked_out[len(before.knocked_out) :]:
        yield Consequence(_("{player} has too many cards, and is out of this round.").format(player=name))


def _told(move: Move[State], player: str, step: Step) -> Consequence | None:
    before, after = move.before, move.after
    again = Consequence(_("{player} plays again.").format(player=player))
    match step.do:
        case Do.SKIP if player in after.playing and not after.owed:
            return Consequence(_("{player} misses a turn.").format(player=after.after(player)))
        case Do.SKIP:
            return None
        case Do.REVERSE if len(after.playing) == 2 and after.turn == player and not after.owed:
            return again
        case Do.REVERSE | Do.REVERSE_PENALTY:
            return Consequence(_("Play goes the other way."))
        case Do.FLIP:
            return Consequence(_("Flip! Turn over both piles and every hand."))
        case Do.PLAY_AGAIN:
            return again
        case Do.TURN_TO:
            return Consequence(_("The turn jumps to {player}.").format(player=after.due))
        case Do.SWAP_HANDS:
            other = getattr(move.event, "other", None) or (before.question and before.question.run.chosen)
            told = _("{player} and {other}, swap hands.").format(player=player, other=other)
            return Consequence(told, (player, other)) if other else None
        case Do.PASS_HANDS if after.clockwise:
            return Consequence(_("Everyone, pass your cards to the left."), after.playing)
        case Do.PASS_HANDS:
            return Consequence(_("Everyone, pass your cards to the right."), after.playing)
        case Do.SHUFFLE_HANDS:
            told = _("{player}, shuffle all the hands together. Deal them out, starting on your left.")
            return Consequence(told.format(player=player), (player,))
        case Do.GIVE:
            others = (
                name for name in after.playing if name != player and after.hand(name) > before.hand(name)
            )
            other = getattr(move.event, "other", None) or next(others, None)
            told = ngettext(
                "{player}, give {count} card to {other}.",
                "{player}, give {count} cards to {other}.",
                step.count,
            )
            return (
                Consequence(told.format(player=player, count=step.count, other=other), (player,))
                if other
                else None
            )
    return Consequence(describe(step))
