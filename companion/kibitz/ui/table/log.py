"""Everything that has happened, and the way to change any of it safely."""

from collections.abc import Callable, Sequence
from functools import partial
from types import UnionType
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.journal import Change, Move, Origin
from kibitz.presenter.format import number, sentence
from kibitz.presenter.table import describe
from kibitz.rules import events as ev
from kibitz.rules.notation import format_event
from kibitz.session import corrections
from kibitz.session.corrections import EditPreview
from kibitz.session.session import Snapshot
from kibitz.ui import theme
from kibitz.ui.history.past_games import pager
from kibitz.ui.kit.buttons import Button, Tap, primary
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import column, row, scroll, sized, stack
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell

EXAMPLES = "“Ann play red 5”, “Ben draw”, “Cy points 87”"
PAGE = 25
MOST_LISTED = 5
MARKS: dict[type, str] = {
    **dict.fromkeys([ev.Draw, ev.Take, ev.Penalty], "draw"),
    **dict.fromkeys([ev.Uno, ev.Catch, ev.NameColour], "speech"),
    **dict.fromkeys([ev.Wins, ev.Left, ev.LeftPoints, ev.Points, ev.End], "trophy"),
    **dict.fromkeys([ev.Challenge, ev.Verdict], "eye"),
    **dict.fromkeys([ev.Deal, ev.Reshuffle, ev.Swap], "shuffle"),
    **dict.fromkeys([ev.TurnUp, ev.Use], "spark"),
    **dict.fromkeys([ev.Discard, ev.PlaySeveral], "cards"),
    ev.Pass: "next",
    ev.Score: "trophy",
    ev.TakeFigure: "crown",
}
ORIGINS = {Origin.SEEN: ("eye", theme.MIST), Origin.GUESSED: ("help", theme.GOLD)}


def move_mark(move: Move[Any], width: float) -> Any:
    """The move's card, or an icon for its kind."""
    if name := getattr(move.event, "card", None):
        return card(name, width)
    return sized(icon(MARKS.get(type(move.event), "pencil"), 20, theme.MIST), width)


def confirm(shell: Shell, *asked: Change) -> None:
    """Makes a correction at once if it breaks nothing and changes no score; otherwise asks first."""
    try:
        preview = corrections.preview(shell.snapshot.replay, asked)
    except LookupError:
        shell.toast(_("That line has changed meanwhile."))
        return
    if preview.harmless:
        shell.edit(*asked)
    else:
        shell.open(Consequences(shell, preview, asked))


class Consequences(Sheet):
    def __init__(self, shell: Shell, preview: EditPreview, asked: Sequence[Change]) -> None:
        super().__init__(shell)
        self._preview, self._asked = preview, asked

    def build(self) -> Any:
        preview, parts = self._preview, []
        before = {standing.name: standing.score for standing in preview.before.standings}
        changes = [
            _("{player}: {old} becomes {new}").format(
                player=standing.name, old=number(before.get(standing.name, 0)), new=number(standing.score)
            )
            for standing in preview.after.standings
            if standing.score != before.get(standing.name, 0)
        ]
        if preview.before.winner != preview.after.winner:
            changes.append(
                _("{player} wins the game").format(player=preview.after.winner)
                if preview.after.winner
                else _("The game is not won")
            )
        if changes:
            parts += [
                heading(_("The scores change"), 18, theme.GOLD),
                paragraph("\n".join(changes), 17, theme.CREAM),
            ]
        if preview.broken:
            parts.append(
                heading(
                    ngettext(
                        "{count} move would no longer count",
                        "{count} moves would no longer count",
                        len(preview.broken),
                    ).format(count=len(preview.broken)),
                    18,
                    theme.ALERT,
                )
            )
            for move in preview.broken[:MOST_LISTED]:
                why = paragraph(move.foul.message if move.foul else "", 15)
                parts.append(
                    backed(
                        stack(heading(describe(self.shell.snapshot, move), 16), why, pad=(12, 8), gap=1),
                        theme.NIGHT,
                        12,
                    )
                )
            if len(preview.broken) > MOST_LISTED:
                parts.append(
                    paragraph(_("And {count} more.").format(count=len(preview.broken) - MOST_LISTED), 16)
                )
        foot = row(
            Button(_("Leave it"), self.close, height=56),
            primary(_("Change it"), self.leaving(partial(self.shell.edit, *self._asked))),
            height=56,
        )
        return self.panel(
            _("Before you change it"),
            *(parts or [paragraph(_("A round’s result changes."))]),
            foot=foot,
            width=620,
        )


class LogScreen(Sheet):
    def __init__(
        self,
        shell: Shell,
        edit: Callable[[Move[Any]], object],
        only: type | UnionType = object,
    ) -> None:
        super().__init__(shell)
        self._only = only
        self._edit = edit
        self._replay, self._first = shell.snapshot.replay, 0

    def show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.replay is not self._replay:
            self.change(_replay=snapshot.replay)

    def build(self) -> Any:
        moves = [move for move in reversed(self._replay.moves) if isinstance(move.event, self._only)]
        first = min(self._first, max(0, len(moves) - 1))
        lines = [self._line(move) for move in moves[first : first + PAGE]]
        return self.panel(
            _("Moves"),
            paragraph(
                _("Newest first. Tap one to change it.") if lines else _("Nothing has happened yet."), 16
            ),
            scroll(*lines, gap=5),
            foot=pager(first, PAGE, len(moves), self._turn_to) if len(moves) > PAGE else None,
            width=680,
            tall=True,
        )

    def _turn_to(self, first: int) -> None:
        self._first = first
        self.rebuild(keep_place=False)

    def _line(self, move: Move[Any]) -> Any:
        told = describe(self.shell.snapshot, move)
        words = column(
            Text(told, 17, bold=True, lines=2),
            Text(move.foul.message, 14, theme.ALERT, lines=2) if move.foul else None,
            gap=0,
        )
        symbol, colour = ORIGINS.get(move.entry.origin, ("", theme.MIST))
        picture = move_mark(move, 28)
        line = Tap(
            told, partial(self._edit, move), picture, words, icon(symbol, 20, colour), pad=(12, 4), radius=12
        )
        return sized(line, height=76 if move.foul else 50)


class TypeLine(Sheet):
    """Any line of the log, for what the buttons do not cover. It replaces `move`, or goes in front of it."""

    def __init__(self, shell: Shell, move: Move[Any], replace: bool) -> None:
        super().__init__(shell)
        self._move, self._replace = move, replace
        self._typed = move.entry.text if replace else ""

    def build(self) -> Any:
        field = Field("Ann play red 5", self._typed, 2000, self._save)
        field.entry.fbind("text", lambda _entry, text: setattr(self, "_typed", text))
        hint = paragraph(
            _("As in the game log, which is in English: {examples}.").format(examples=EXAMPLES), 16
        )
        return self.panel(
            _("Type the move"), field.widget, hint, foot=primary(_("Save"), self._save), width=680
        )

    def _save(self) -> None:
        try:
            line = format_event(self.shell.snapshot.replay.game.parse(self._move.before, self._typed))
        except KibitzError as error:
            self.shell.toast(sentence(error))
            return
        self.close()
        place = self._move.entry.id
        edit = corrections.rewrite(place, line) if self._replace else corrections.add(line, place)
        confirm(self.shell, edit)
