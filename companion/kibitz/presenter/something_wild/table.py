"""A Something Wild! table as a view."""

from kibitz.i18n import _, ngettext
from kibitz.presenter.context import PromptContext
from kibitz.presenter.format import rule_in_words
from kibitz.presenter.narration import latest
from kibitz.presenter.something_wild.can_i import rules_questions
from kibitz.presenter.something_wild.narration import announce, describe
from kibitz.presenter.something_wild.options import character
from kibitz.presenter.something_wild.prompts import game_prompt
from kibitz.presenter.values import Announcement, GameView, SeatView
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, spoken
from kibitz.rules.something_wild import State
from kibitz.rules.something_wild.edition import CARDS
from kibitz.rules.something_wild.state import POWERS_TO_WIN

__all__ = ["announce", "card_captions", "describe", "nudge", "plain_moves", "present", "rules_questions"]


def present(context: PromptContext[State]) -> GameView:
    state, prompt, foul = context.state, game_prompt(context), context.open_foul()
    sets = len(state.edition.sets)
    combined = ngettext("Something Wild! · {count} set", "Something Wild! · {count} sets", sets)
    title = _(state.edition.title) if sets == 1 else combined.format(count=sets)
    if (goal := state.rules.powers_to_win) != POWERS_TO_WIN:
        title = f"{title} · {rule_in_words('powers-to-win', goal)}"
    seats = (
        SeatView(
            name,
            number,
            name in prompt.players,
            str(state.scores()[name]),
            cards=state.table_of(name),
            powers=state.won_by(name),
            figures=tuple(
                one
                for one, holder in zip(state.edition.figures, state.holders, strict=True)
                if holder == name
            ),
        )
        for number, name in enumerate(state.players)
    )
    return GameView(
        title,
        prompt,
        tuple(seats),
        context.selection,
        not state.over,
        latest(context.moves, describe),
        pile=state.discards[-3:],
        refused=foul.event.card if foul and isinstance(foul.event, ev.Play) else "",
        centre=tuple(filter(None, state.centre)),
    )


def card_captions(state: State) -> dict[Card, str]:
    return {card: character(state.edition, card) for card in CARDS}


def plain_moves(state: State, player: str) -> list[tuple[str, ev.Event]]:
    told = _("Discarded {card}")
    return [(told.format(card=spoken(card)), ev.Discard(player, (card,))) for card in state.table_of(player)]


def nudge(context: PromptContext[State]) -> Announcement | None:
    """Always None: the log has no line for a turn's end, so whose turn it is may be unknown."""
    return None
