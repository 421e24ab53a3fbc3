"""What the referee says aloud in a game of UNO. An ordinary card gets only a tick."""

from collections.abc import Sequence

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter.camera import by_camera
from kibitz.presenter.context import PromptContext, is_called
from kibitz.presenter.format import sentences
from kibitz.presenter.narration import final_announcement, foul_announcement
from kibitz.presenter.uno.between import lay_out, round_title, score_title
from kibitz.presenter.uno.effects import consequences, draw_order, to_draw
from kibitz.presenter.uno.narration import ANNOUNCED, written
from kibitz.presenter.uno.prompts import draw_until, round_prompt
from kibitz.presenter.uno.turn import reminded
from kibitz.presenter.values import Announcement, PromptKind
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.uno import Answer, Phase, State
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Mode

TICKS = {ev.Play: "card", ev.Flip: "card", ev.Draw: "draw"}


def announce(snapshot: Snapshot[State], fresh: Sequence[Move[State]]) -> Announcement | None:
    last, before, state = fresh[-1], fresh[0].before, fresh[-1].after
    if last.foul:
        return foul_announcement(last, snapshot.settings.tone) if is_called(snapshot, last) else None
    if state.phase is Phase.OVER:
        return final_announcement(state.winner) if before.phase is not Phase.OVER else None
    owing = to_draw(fresh)
    if state.round_winner and state.last_result and state.last_result != before.last_result:
        if state.round_winner == before.round_winner and state.round_number == before.round_number:
            return Announcement("ask", score_title(state) if state.phase is Phase.SCORED else "")
        draws = draw_order(owing)
        counts = state.phase is Phase.SCORING and by_camera(snapshot) and snapshot.kept
        words = sentences(round_title(state.round_winner), draws, lay_out(state) if counts else "")
        return Announcement("win", words, draws, next(iter(owing), ""), 20)
    if isinstance(last.event, ANNOUNCED):
        told = _("{player} announces: {text}") if last.event.player else _("The remix pile announces: {text}")
        return Announcement("ask", told.format(player=last.event.player, text=written(last.event)))
    callers = [
        name
        for name in state.playing
        if state.hand(name) == 1 < before.hand(name) and name not in state.called and reminded(snapshot, name)
    ]
    calls = (_("{player}, say UNO!").format(player=name) for name in callers)
    # The camera may log a card together with its colour, or with the draws that came before it.
    effects = next(filter(None, map(consequences, reversed(_since_last_card(fresh)))), [])
    callout = sentences(*calls, *(told.text for told in effects), draw_order(owing))
    if speech := sentences(callout, _question(before, state)):
        addressed = [*callers, *(name for told in effects for name in told.players), *owing, ""]
        return Announcement("uno" if callers else "ask", speech, callout, addressed[0])
    return Announcement(TICKS[type(last.event)]) if type(last.event) in TICKS else None


def _since_last_card(fresh: Sequence[Move[State]]) -> Sequence[Move[State]]:
    moved = (n for n in range(len(fresh) - 1, -1, -1) if isinstance(fresh[n].event, ev.Play | ev.Draw))
    return fresh[next(moved, 0) :]


def _question(before: State, state: State) -> str:
    # Many tables say the colour and never tap it, so what follows cannot wait for that.
    asks = state.namer and state.turn and state.discards != before.discards and not state.blocker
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
    elif prompt.kind in (PromptKind.CONFIRM, PromptKind.QUESTION):
        return Announcement("nudge", prompt.title)
    elif prompt.kind is PromptKind.TURN_UP:
        words = ""
    elif prompt.kind is PromptKind.COLOUR:
        words = _("{player}, pick a colour.").format(player=prompt.players[0])
    else:
        words = _awaited(context.state) if prompt.players and prompt.kind is not PromptKind.FOUL else ""
    return Announcement("nudge", words, words, prompt.players[0]) if words else None
