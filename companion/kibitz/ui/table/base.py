"""What the parts of a table screen may ask of it."""

from collections.abc import Callable
from typing import Any

from kibitz.journal import Move
from kibitz.presenter import table as presenter
from kibitz.presenter.context import logging
from kibitz.presenter.offers import Offer
from kibitz.presenter.values import GameView, OpenSheet, OptionAction, Select, Selection
from kibitz.rules.cards import Card, colour_of
from kibitz.rules.events import Event
from kibitz.session.snapshot import Snapshot
from kibitz.ui.kit.buttons import Action
from kibitz.ui.pages import Page, Sheet
from kibitz.ui.shell import Shell
from kibitz.ui.table.keypad import Keypad, PickCard

MenuItem = tuple[str, str, Action]
"""A title, an icon, and what it does."""


class TableScreen(Page):
    """Holds the snapshot and the presenter's view of it, and carries out the view's actions."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.snapshot: Snapshot[Any] = shell.snapshot
        self.view: GameView = presenter.present(self.snapshot)

    def offer(self) -> Offer:
        raise NotImplementedError

    def draw(self) -> None:
        """Shows `self.view`."""
        raise NotImplementedError

    def open_sheet(self, wanted: OpenSheet) -> None:
        raise NotImplementedError

    def edit_move(self, move: Move[Any]) -> None:
        raise NotImplementedError

    def menu_items(self) -> list[MenuItem]:
        """The items that this game adds to the menu."""
        return []

    def camera_tiles(self) -> list[Any]:
        """The choices that this game adds to the camera's sheet."""
        return []

    def teach(self) -> None:
        raise NotImplementedError

    def preview(self) -> Any:
        """What the camera sees, as far as it may be shown; None if nothing may."""
        return None

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        """A card as the game shows it among others to choose from."""
        raise NotImplementedError

    def card_chooser(self, move: Move[Any], name: Card, choose: Callable[[Card], object]) -> Any:
        """The cards that a move's card may really have been."""
        colour = colour_of(name) or self.view.colour
        return Keypad(presenter.card_captions(self.snapshot, move.before), choose, colour)

    def present(self, selection: Selection) -> None:
        self.view = presenter.present(self.snapshot, selection)
        self.draw()

    def choose(self, option_id: str) -> None:
        """Answers the prompt as it is now. An option that has just gone does nothing."""
        if option := self.view.prompt.option(option_id):
            self.act(option.action)

    def act(self, action: OptionAction) -> None:
        if isinstance(action, Select):
            self.present(action.selection)
        elif isinstance(action, OpenSheet):
            self.open_sheet(action)
        else:
            self.shell.when(self.shell.hold(presenter.perform(action, self.shell.session)))

    def tell(self, *events: Event) -> None:
        """Adds to the log, as one step to undo."""
        self.act(logging(*events))

    def attempt(self, event: Event, *following: Event) -> bool:
        """Logs lines that are no move, such as a player joining, or says why the first cannot be."""
        foul = self.snapshot.replay.game.apply(self.snapshot.state, event)[1]
        if foul:
            self.shell.toast(foul.message)
        else:
            self.tell(event, *following)
        return foul is None

    def pick_card(self, title: str, choose: Callable[[Card], object]) -> None:
        cards = presenter.card_captions(self.snapshot, self.snapshot.state)
        self.shell.open(PickCard(self.shell, title, cards, choose, self.view.colour))

    def move_with_id(self, entry: int | None) -> Move[Any] | None:
        return next((move for move in reversed(self.snapshot.replay.moves) if move.entry.id == entry), None)


class TableSheet(Sheet):
    """A sheet that keeps up with the game."""

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell)
        self.table = table
        self._shown = self.showing()

    @property
    def state(self) -> Any:
        return self.table.snapshot.state

    def showing(self) -> object:
        """What the sheet depends on. It is built again whenever this changes."""
        return self.state

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self.showing() != self._shown:
            self.change(_shown=self.showing())
