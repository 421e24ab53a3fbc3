"""What the referee says aloud in a game of UNO. An ordinary card gets only a tick."""

from collections.abc import Sequence
from dataclasses import replace

from kibitz.i18n import _
from kibitz.journal import Move, Origin
from kibitz.presenter.camera import by_camera
from kibitz.presenter.context import PromptContext, is_called
from kibitz.presenter.format import sentences
from kibitz.presenter.narration import final_announcement, foul_announcement, joined, saying
from kibitz.presenter.uno.between import (
    awaits_stars,
    cannot_read,
    lay_out,
    round_title,
    score_title,
    stars_title,
)
from kibitz.presenter.uno.challenge import catch_made
from kibitz.presenter.uno.effects import consequences, draw_order, to_draw
from kibitz.presenter.uno.narration import ANNOUNCED, face_name, top_move, written
from kibitz.presenter.uno.prompts import draw_until, round_prompt
from kibitz.presenter.uno.stopping_time import time_is_up
from kibitz.presenter.uno.turn import reminded
from kibitz.presenter.values import Announcement, PromptKind, Statement
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, number_of
from kibitz.rules.uno import Answer, Phase, State, champions
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Mode

TICKS = {ev.Play: "card", ev.Flip: "card", ev.Draw: "draw"}


def announce(snapshot: Snapshot[State], before: Snapshot[State]) -> Announcement | None:
    """Returns what the referee says, with the time to stop, and with a special card's name to show."""
    late = "" if time_is_up(before) else time_is_up(snapshot)
    said = joined(_news(snapshot, before), Announcement("ask", late) if late else None)
    state, laid = snapshot.state, top_move(snapshot.news_since(before))
    if said and laid and state.turn and isinstance(laid.event, ev.Play) and not laid.foul:
        card = laid.event.card
        if card != UNKNOWN and number_of(card) is None and laid.entry.origin is not Origin.GUESSED:
            return replace(said, callout=" · ".join(filter(None, [face_name(state, card), said.callout])))
    return said


def _news(snapshot: Snapshot[State], before: Snapshot[State]) -> Announcement | None:
    """Returns what there is to say about a foul, a result or the latest moves."""
    fresh = snapshot.news_since(before)
    if fresh and fresh[-1].foul:
        return (
            foul_announcement(fresh[-1], snapshot.settings.tone) if is_called(snapshot, fresh[-1]) else None
        )
    # A win may be news with no new line, once the table has borne out a card that was logged before.
    if result := _result(snapshot, before):
        return result
    return joined(
        _late_catch(snapshot, before, fresh),
        _reminder(snapshot, before, fresh),
        _moves(snapshot, fresh) if fresh else None,
        _trouble(snapshot, before),
    )


def _result(snapshot: Snapshot[State], earlier: Snapshot[State]) -> Announcement | None:
    """Returns the announcement of a round's winner, its score or the end of the game, if any is new."""
    state, before = snapshot.state, earlier.state
    result, old = state.last_result, before.last_result
    said: list[Announcement | None] = []
    if (
        state.round_winner
        and result
        and (result.number, result.winner) != (old and old.number, old and old.winner)
    ):
        owing = to_draw(snapshot.replay.moves)
        draws = draw_order(owing)
        counts = state.phase is Phase.SCORING and by_camera(snapshot) and not snapshot.leftovers
        won = saying("win", Statement("win", round_title(result.winner), result.winner))
        said += [replace(won, confetti=40)]
        said += [saying("", Statement("remark", sentences(draws, lay_out(state) if counts else "")))]
    if (
        state.round_winner
        and result
        and result.points
        and state.keeps_points
        and (old and old.points) != result.points
    ):
        points = dict(result.points).get(result.winner, 0)
        said += [saying("ask", Statement("score", score_title(state), result.winner, points=points))]
    announcement = joined(*said)
    was_over, stars_due = before.phase is Phase.OVER, awaits_stars(snapshot)
    if stars_due and not was_over:
        return joined(announcement, Announcement("ask", stars_title()))
    if state.phase is Phase.OVER and not stars_due and (not was_over or awaits_stars(earlier)):
        final = final_announcement(champions(state))
        return replace(joined(announcement, final) or final, chime=final.chime)
    return announcement


def _late_catch(
    snapshot: Snapshot[State], before: Snapshot[State], fresh: Sequence[Move[State]]
) -> Announcement | None:
    """Returns the words for a catch that was dated back, of which no prompt will speak."""
    if snapshot.replay.moves is before.replay.moves:
        return None
    known = {move.entry.id for move in (*before.replay.moves, *fresh)}
    for move in snapshot.replay.moves:
        if move.entry.id not in known and isinstance(move.event, ev.Catch) and not move.foul:
            words = catch_made(snapshot.state, move.event.caught)
            return Announcement("ask", words, words, move.event.caught)
    return None


def _reminder(
    snapshot: Snapshot[State], before: Snapshot[State], fresh: Sequence[Move[State]]
) -> Announcement | None:
    """Returns the reminder to say UNO. Where the count is in doubt it asks, since that costs nothing."""
    state, callers = snapshot.state, {}
    if (reminder := snapshot.reminder) and reminder != before.reminder:
        callers[reminder.player] = reminder.sure and not snapshot.uncertain
    if fresh and fresh[-1].entry.origin is Origin.TAPPED:
        down = (name for name in state.playing if state.hand(name) == 1 < fresh[0].before.hand(name))
        callers |= {name: True for name in down if reminded(snapshot, name)}
    statements = [
        Statement(
            "uno",
            (_("{player}, say UNO!") if sure else _("{player}, is that your last card? Say UNO!")).format(
                player=name
            ),
            name,
            sure,
        )
        for name, sure in callers.items()
        if name not in state.called and name not in snapshot.settings.uncoached
    ]
    if not statements:
        return None
    said = saying("uno", *statements)
    return replace(said, callout=_("UNO!"), player=statements[0].player or "")


def _moves(snapshot: Snapshot[State], fresh: Sequence[Move[State]]) -> Announcement | None:
    last, before, state = fresh[-1], fresh[0].before, fresh[-1].after
    tick = Announcement(TICKS[type(last.event)]) if type(last.event) in TICKS else None
    seen = last.entry.origin is not Origin.TAPPED
    if isinstance(last.event, ANNOUNCED):
        told = _("{player} announces: {text}") if last.event.player else _("The remix pile announces: {text}")
        return Announcement("ask", told.format(player=last.event.player, text=written(last.event)))
    if state.turn is None or (seen and snapshot.uncertain):  # whom a card falls on is then a guess
        return tick
    # The camera may log a card together with its colour, or with the draws that came before it.
    effects = next(filter(None, map(consequences, reversed(_since_last_card(fresh)))), [])
    if seen and (last.entry.origin is Origin.GUESSED or snapshot.question):
        effects = [told for told in effects if told.players]
    owing = to_draw(fresh)
    callout = sentences(*(told.text for told in effects), draw_order(owing))
    # The seats get their names from who plays first, so the table must know who that should be.
    opens = seen and isinstance(last.event, ev.Flip) and state.card_stood and not last.before.card_stood
    starter = _("{player} starts.").format(player=state.turn) if opens and not state.owed else ""
    if speech := sentences(callout, starter, _question(before, state, seen)):
        addressed = [*(name for told in effects for name in told.players), *owing, ""]
        return Announcement("ask", speech, player=addressed[0])
    return tick


def _trouble(snapshot: Snapshot[State], before: Snapshot[State]) -> Announcement | None:
    """Returns the words for having lost track of the round, or for cards that cannot be scored."""
    if snapshot.uncertain and not before.uncertain and snapshot.state.turn:
        words = sentences(
            _("I’ve lost track."), _("Is it {player}’s turn?").format(player=snapshot.state.turn)
        )
    elif snapshot.unreadable and not before.unreadable:
        words = cannot_read()
    else:
        return None
    return saying("ask", Statement("question", words, sure=False))


def _since_last_card(fresh: Sequence[Move[State]]) -> Sequence[Move[State]]:
    moved = (n for n in range(len(fresh) - 1, -1, -1) if isinstance(fresh[n].event, ev.Play | ev.Draw))
    return fresh[next(moved, 0) :]


def _question(before: State, state: State, seen: bool) -> str:
    # Many tables say the colour and never tap it, so what follows cannot wait for that. Whoever lays a
    # wild before the camera is saying it already.
    asks = not seen and state.namer and state.turn and state.discards != before.discards and not state.blocker
    colour = _("{player}, pick a colour.").format(player=state.namer) if asks else ""
    return colour if uno.awaited(state) == uno.awaited(before) else sentences(colour, _awaited(state))


def _awaited(state: State) -> str:
    wanted = uno.awaited(state)
    match wanted.what:
        case Answer.PENALTY if wanted.may_challenge:
            told = _("{player}, draw {count}, or challenge.")
        case Answer.PENALTY:
            told = _("{player}, draw {count}.")
        case Answer.SWAP:
            told = _("{player}, choose a hand to swap with.")
        case Answer.CHOOSE:
            told = _("{player}, choose a player.")
        case Answer.DISCARD if wanted.colour is None:
            told = _("{player}, put down your other cards.")
        case Answer.DISCARD:
            told = _("{player}, put down all your cards of that colour.")
        case Answer.DARE:
            told = _("{player}, here is your dare. {text}")
        case Answer.DRAW_COUNT:
            return draw_until(wanted)
        case _:
            return ""
    return told.format(player=wanted.player, count=wanted.count, text=wanted.text)


def nudge(context: PromptContext[State]) -> Announcement | None:
    """Repeats what the prompt says, to the player whom it speaks to."""
    if context.state.phase is not Phase.PLAYING or context.settings.mode is Mode.SCORES:
        return None
    prompt = round_prompt(context)
    if prompt.kind is PromptKind.TURN:
        words = _("{player}, it’s your turn.").format(player=prompt.players[0])
    elif prompt.kind is PromptKind.ORDER:
        # The camera may have missed their doing it, and saying it again would have it done twice.
        words = _("When that’s done, it’s {player}’s turn.").format(player=context.state.turn)
    elif prompt.kind in (PromptKind.CONFIRM, PromptKind.QUESTION, PromptKind.TURN_UP):
        words = ""  # a question is asked aloud once
    elif prompt.kind is PromptKind.COLOUR:
        words = _("{player}, pick a colour.").format(player=prompt.players[0])
    else:
        words = _awaited(context.state) if prompt.players and prompt.kind is not PromptKind.FOUL else ""
    return Announcement("nudge", words) if words else None
