"""Everything that has happened, and the way to change any of it safely."""

from collections.abc import Callable
from functools import partial
from types import UnionType
from typing import Any

from kibitz.i18n import _, ngettext
from kibitz.journal import Change, Move, Origin
from kibitz.presenter.format import number
from kibitz.presenter.pages.kit import card, heading, icon, note, pager, paragraph, primary, scroll, sheet
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Button, PageView, Part, Picture, Tile
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.prompts import result_title
from kibitz.presenter.table import describe
from kibitz.rules import events as ev
from kibitz.session import corrections
from kibitz.session.corrections import EditPreview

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
ORIGINS = {Origin.SEEN: icon("eye", "mist", 20), Origin.GUESSED: icon("help", "gold", 20)}


def move_mark(move: Move[Any], height: int) -> Picture:
    """Returns the move's card, or an icon for its kind."""
    if name := getattr(move.event, "card", None):
        return card(name, height)
    return icon(MARKS.get(type(move.event), "pencil"), "mist", height * 2 // 3)


def confirm(
    nav: Navigator,
    *asked: Change,
    then: Callable[[None], object] | None = None,
    matters: Callable[[EditPreview], object] = lambda preview: not preview.harmless,
) -> None:
    """Makes a correction, but asks first if it `matters`: by default, if it breaks a move or a score."""
    try:
        preview = corrections.preview(nav.snapshot.replay, asked)
    except LookupError:
        nav.toast(_("That line has changed meanwhile."))
        return
    make = partial(nav.edit, *asked, then=then)
    if matters(preview):
        nav.open(Consequences(nav, preview, make))
    else:
        make()


class Consequences(Page):
    def __init__(self, nav: Navigator, preview: EditPreview, make: Action) -> None:
        super().__init__(nav)
        self._preview, self._make = preview, make

    def describe(self) -> PageView:
        preview, parts = self._preview, list[Part]()
        before = {standing.name: standing.score for standing in preview.before.standings}
        changes = [
            _("{player}: {old} becomes {new}").format(
                player=standing.name, old=number(before.get(standing.name, 0)), new=number(standing.score)
            )
            for standing in preview.after.standings
            if standing.score != before.get(standing.name, 0)
        ]
        if (champions := preview.after.champions) != preview.before.champions:
            changes.append(result_title(champions) if champions else _("The game is not won"))
        if changes:
            parts += [
                heading(_("The scores change"), "gold"),
                paragraph("\n".join(changes)),
            ]
        if preview.broken:
            parts.append(
                heading(
                    ngettext(
                        "{count} move would no longer count",
                        "{count} moves would no longer count",
                        len(preview.broken),
                    ).format(count=len(preview.broken)),
                    "alert",
                )
            )
            for move in preview.broken[:MOST_LISTED]:
                told, why = describe(self.nav.snapshot, move), move.foul.message if move.foul else ""
                parts.append(Tile(told, None, why, tint="night"))
            if len(preview.broken) > MOST_LISTED:
                parts.append(note(_("And {count} more.").format(count=len(preview.broken) - MOST_LISTED)))
        if self.nav.snapshot.can_redo:
            parts.append(paragraph(_("What you have undone is lost: Redo will not bring it back."), "alert"))
        foot = [
            Button(_("Leave it"), self.close),
            primary(_("Change it"), self.leaving(self._make)),
        ]
        return sheet(
            _("Before you change it"),
            *(parts or [paragraph(_("A round’s result changes."))]),
            foot=foot,
            width=620,
        )


class Moves(TableSheet):
    """Lists the game's moves, or those of one kind, for changing."""

    def __init__(self, table: GamePage, only: type | UnionType = object) -> None:
        super().__init__(table)
        self._only, self.first = only, 0

    def describe(self) -> PageView:
        moves = [
            move for move in reversed(self.table.snapshot.replay.moves) if isinstance(move.event, self._only)
        ]
        first = min(self.first, max(0, len(moves) - 1))
        return sheet(
            _("Moves"),
            note(_("Newest first. Tap one to change it.") if moves else _("Nothing has happened yet.")),
            scroll(*map(self._line, moves[first : first + PAGE]), gap=5, id=str(first)),
            pager(first, PAGE, len(moves), lambda first: self.change(first=first)),
            width=680,
        )

    def _line(self, move: Move[Any]) -> Tile:
        origin = ORIGINS.get(move.entry.origin)
        return Tile(
            describe(self.table.snapshot, move),
            partial(self.table.edit_move, move),
            move.foul.message if move.foul else "",
            move_mark(move, 39),
            (origin,) if origin else (),
            alert=True,
            id=f"move {move.entry.id}",
        )
