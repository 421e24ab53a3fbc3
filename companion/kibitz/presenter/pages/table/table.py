"""What every game's table does: the menu, the sheets that all have, the final cheer and the rematch."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kibitz.journal import Move
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.history.tonight import Tonight
from kibitz.presenter.pages.kit import bird, column, paragraph
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Align, Button, Column, Frame, Grid, PageView, Part, Style, Text
from kibitz.presenter.pages.table.can_i import CanI
from kibitz.presenter.pages.table.menu import CameraSheet, Menu
from kibitz.presenter.pages.table.move_editor import MoveEditor
from kibitz.presenter.pages.table.page import GamePage
from kibitz.presenter.values import OpenSheet, Option, SheetName
from kibitz.session.snapshot import Snapshot
from kibitz.storage.awards import Award, awards_in


class Table(GamePage):
    awards: Sequence[tuple[str, Award]] = ()
    """These badges are new since the scores were last shown."""
    _earlier_awards: Sequence[tuple[str, Award]] = ()

    def opened(self) -> None:
        self._read_awards(lambda earned: self.change(_earlier_awards=earned))

    def show(self, snapshot: Snapshot[Any]) -> None:
        before, now = self.snapshot.outcome, snapshot.outcome
        super().show(snapshot)
        if self.view.in_round:
            self.awards = ()
        elif (before.rounds, before.champions) != (now.rounds, now.champions):
            self._read_awards(self._show_awards)

    def _read_awards(self, use: Callable[[list[tuple[str, Award]]], object]) -> None:
        if self.snapshot.kept and not self.nav.player:
            self.nav.when(self.nav.session.stored(partial(awards_in, games=[self.snapshot.id])), use)

    def _show_awards(self, earned: list[tuple[str, Award]]) -> None:
        self.change(awards=[one for one in earned if one not in self._earlier_awards], _earlier_awards=earned)

    def body(self) -> Part | None:
        """Returns what is shown in place of the table; None while there are cards on it."""
        raise NotImplementedError

    def aside(self) -> Column | None:
        """Returns what stands in for the prompt, if anything does."""
        raise NotImplementedError

    def banner(self) -> Button | None:
        return None

    def seat_sheet(self, player: str) -> Page:
        raise NotImplementedError

    def describe(self) -> PageView:
        backdrop = " ".join(filter(None, [self.snapshot.state.edition.name, self.view.side]))
        aside = self.aside() if self.view.in_round else None
        return PageView(
            Frame.PLAIN,
            self.view.title,
            column(self.body()),
            tools=self.banner(),
            backdrop=backdrop,
            aside=aside,
        )

    def back(self) -> bool:
        self.nav.open(Menu(self))
        return True

    def rematch(self) -> tuple[Offer, Draft]:
        """Returns the edition and choices that start the same game again."""
        state = self.snapshot.state
        rules = state.rules.differences(state.edition.rules)
        return self.offer(), Draft(state.edition.name, list(state.players), rules, {}, self.snapshot.settings)

    def edit_move(self, move: Move[Any]) -> None:
        self.nav.open(MoveEditor(self, move))

    def open_sheet(self, wanted: OpenSheet) -> None:
        match wanted.sheet:
            case SheetName.HOME:
                self.nav.go_home()
            case SheetName.PLAY_AGAIN:
                open_game.begin_again(self.nav, *self.rematch())
            case SheetName.TONIGHT:
                self.nav.open(Tonight(self.nav))
            case SheetName.CAN_I:
                self.nav.open(CanI(self))
            case SheetName.MENU:
                self.nav.open(Menu(self))
            case SheetName.CAMERA:
                self.nav.open(CameraSheet(self))
            case SheetName.SEAT:
                self.nav.open(self.seat_sheet(wanted.player))
            case SheetName.EDIT_MOVE:
                if move := self.move_with_id(wanted.entry):
                    self.edit_move(move)
            case _:
                raise LookupError(f"this game has no sheet {wanted.sheet}")

    def buttons(self, options: Sequence[Option]) -> Grid | None:
        return Grid(tuple(map(self.button, options)), (2, 2, 2), 50, justified=True) if options else None

    def finale(self) -> Column:
        """Returns the panel that names the game's winner."""
        prompt = self.view.prompt
        return column(
            bird("crowned"),
            Text(prompt.title, Style.HERO, "gold", Align.CENTRE),
            *(paragraph(text, align=Align.CENTRE) for text in prompt.notes or [prompt.text] if text),
            self.buttons([option for group in prompt.groups for option in group.options]),
            self.buttons(prompt.foot),
            tint="panel",
            weight=1.4,
        )
