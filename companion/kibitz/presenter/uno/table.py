"""An UNO table as a view."""

from collections.abc import Iterator

from kibitz.i18n import _, ngettext, pgettext
from kibitz.journal import Origin
from kibitz.presenter.context import PromptContext
from kibitz.presenter.format import number
from kibitz.presenter.narration import latest
from kibitz.presenter.uno.between import between_prompt
from kibitz.presenter.uno.can_i import rules_questions
from kibitz.presenter.uno.effects import to_draw
from kibitz.presenter.uno.narration import describe, this_round, top_move, written
from kibitz.presenter.uno.prompts import round_prompt
from kibitz.presenter.uno.speech import announce, nudge
from kibitz.presenter.uno.turn import is_doubtful, reminded, to_remind
from kibitz.presenter.values import GameView, Mood, Prompt, PromptKind, SeatView
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.uno import Phase, State
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Mode

__all__ = ["announce", "card_captions", "describe", "nudge", "plain_moves", "present", "rules_questions"]

FEW = 3
"""An uncoached player's count is hidden from here down, since hiding only 1 would give it away."""


def present(context: PromptContext[State]) -> GameView:
    state, snapshot = context.state, context.snapshot
    followed = context.settings.mode is not Mode.SCORES
    in_round = followed and state.phase in (Phase.FLIPPING, Phase.PLAYING, Phase.SCORING)
    prompt = round_prompt(context) if in_round else between_prompt(context)
    title = _(state.edition.title) if snapshot.kept else _("Demo")
    if state.round_number and followed:
        title = _("{edition} · Round {number}").format(edition=title, number=state.round_number)
    moves, foul = this_round(context.moves), context.open_foul()
    top, lost = top_move(moves), snapshot.uncertain and in_round and state.turn
    return GameView(
        title,
        prompt,
        tuple(_seats(context, prompt)),
        context.selection,
        in_round,
        latest(moves, describe),
        pile=state.discards[-3:],
        top_guessed=top is not None and top.entry.origin is Origin.GUESSED,
        refused=foul.event.card if foul and isinstance(foul.event, ev.Play) else "",
        colour=state.colour or "",
        clockwise=state.clockwise,
        side=state.side or "",
        titles=tuple(state.deck.titles.items()),
        written_rules=_written_rules(state),
        notice=_("I’ve lost track. The turn and the counts are my best guess.") if lost else "",
    )


def card_captions(state: State) -> dict[Card, str]:
    return {card: state.deck.titles.get(card, "") for card in state.deck.kinds}


def plain_moves(state: State, player: str) -> list[tuple[str, ev.Event]]:
    return [(_("Drew a card"), ev.Draw(player)), (_("Passed"), ev.Pass(player))]


def _written_rules(state: State) -> tuple[str, ...]:
    """What the players made up for this round, in words.

    Rules before cards, since a card says what it does when it is played.
    """
    events = sorted(state.announced, key=lambda event: hasattr(event, "card")) if state.turn else []
    return tuple(map(written, events))


def is_hidden(snapshot: Snapshot[State], player: str) -> bool:
    """Whether the player's count is kept from the table."""
    state = snapshot.state
    return player in snapshot.settings.uncoached and 0 < state.hand(player) <= FEW and state.turn is not None


def _score(state: State, player: str) -> str:
    score = state.scores()[player]
    if state.keeps_points:
        told = ngettext("{count} pt", "{count} pts", score)
    elif state.rules.wins:
        told = ngettext("{count} win", "{count} wins", score)
    else:
        told = ngettext("{count} star", "{count} stars", score)
    return told.format(count=number(score))


def _seats(context: PromptContext[State], prompt: Prompt) -> Iterator[SeatView]:
    state, snapshot = context.state, context.snapshot
    owing = {} if context.dismissed(PromptKind.ORDER) else to_draw(context.moves)
    if state.owed and state.owed.count:
        owing[state.owed.victim] = state.owed.count
    for name in state.players:
        count, hidden = state.hand(name), is_hidden(snapshot, name)
        tag, mood = "", Mood.PLAIN
        if name in owing:
            tag, mood = f"+{owing[name]}", Mood.ALERT
        elif count == 1 and state.turn and reminded(snapshot, name):
            tag, mood = _("UNO!"), Mood.NOTICE
        elif name == state.turn and name not in prompt.players and state.phase is Phase.PLAYING:
            tag = pgettext("seat", "Next")
        if name in state.knocked_out:
            hand = pgettext("seat", "out")
        elif name in state.finished and state.rules.play_on:
            hand = _("No. {place}").format(place=state.finished.index(name) + 1)
        elif name not in state.dealt_in:
            hand = pgettext("seat", "waits")
        elif hidden:
            hand = pgettext("seat", "few")
        else:
            hand = f"{count}?" if is_doubtful(snapshot, name) else str(count)
        lit = name in prompt.players or (prompt.urgent and name == to_remind(snapshot))
        yield SeatView(
            name, state.sheet.index(name), lit, _score(state, name), hand, 0 if hidden else count, tag, mood
        )
