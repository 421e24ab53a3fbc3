"""What the sheets of an open game may ask of its page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.journal import Change, Move
from kibitz.presenter import table as presenter
from kibitz.presenter.context import logging
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.asking import PickCard
from kibitz.presenter.pages.kit import keypad
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Button, Part
from kibitz.presenter.values import GameView, OpenSheet, Option, OptionAction, Select, Selection, ShowHint
from kibitz.rules.cards import Card, colour_of
from kibitz.rules.events import Event, Rule
from kibitz.session.corrections import add
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Tone

MenuItem = tuple[str, str, Action]
"""A title, an icon, and what it does."""


class GamePage(Page):
    """Holds the snapshot and the view of it, and carries out the view's actions.

    A renderer draws the table itself from `view`. Whenever the page's body has parts, they take its place.
    """

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self.snapshot: Snapshot[Any] = nav.snapshot
        self.view: GameView = nav.present(self.snapshot, Selection())

    def offer(self) -> Offer:
        raise NotImplementedError

    def open_sheet(self, wanted: OpenSheet) -> None:
        raise NotImplementedError

    def edit_move(self, move: Move[Any]) -> None:
        raise NotImplementedError

    def menu_items(self) -> list[MenuItem]:
        """Returns the items that this game adds to the menu."""
        return []

    def allowing(self, rule: Rule) -> list[Change]:
        """Returns the edits that set a house rule in the middle of an argument."""
        return [add(rule)]

    def camera_tiles(self) -> list[Part]:
        """Returns the choices that this game adds to the camera's sheet."""
        return []

    def card_chooser(self, move: Move[Any], name: Card, choose: Callable[[Card], object]) -> Part:
        """Returns the cards that a move's card may really have been."""
        cards = presenter.card_captions(self.snapshot, move.before)
        return keypad(cards, choose, colour_of(name) or self.view.colour)

    def show(self, snapshot: Snapshot[Any]) -> None:
        self.snapshot = snapshot
        self.present(self.view.selection)

    def present(self, selection: Selection) -> None:
        self.change(view=self.nav.present(self.snapshot, selection))

    def choose(self, option_id: str) -> None:
        """Answers the prompt as it is now. An option that has just gone does nothing."""
        if option := self.view.prompt.option(option_id):
            self.act(option.action)

    def button(self, option: Option) -> Button:
        tint = "accent" if option.primary else "raised"
        return Button(option.label, partial(self.choose, option.id), option.icon, tint, id=option.id)

    def act(self, action: OptionAction) -> None:
        if isinstance(action, Select):
            self.present(action.selection)
        elif isinstance(action, OpenSheet):
            self.open_sheet(action)
        elif isinstance(action, ShowHint):
            self.nav.toast(action.text)
        else:
            self.nav.hold(presenter.perform(action, self.nav.session, self.snapshot))

    def undo(self) -> None:
        self.nav.hold(self.nav.session.undo(self.snapshot))

    def redo(self) -> None:
        self.nav.hold(self.nav.session.redo(self.snapshot))

    def say(self, words: str) -> None:
        """Says something aloud on this screen, unless the referee is silent."""
        if self.snapshot.settings.tone is not Tone.SILENT:
            self.nav.say(words)

    def tell(self, *events: Event) -> None:
        """Adds to the log, as one step to undo."""
        self.act(logging(*events))

    def attempt(self, event: Event, *following: Event) -> bool:
        """Logs lines that are no move, such as a player joining, or says why the first cannot be."""
        foul = self.snapshot.replay.game.apply(self.snapshot.state, event)[1]
        if foul:
            self.nav.toast(foul.message)
        else:
            self.tell(event, *following)
        return foul is None

    def pick_card(self, title: str, choose: Callable[[Card], object]) -> None:
        cards = presenter.card_captions(self.snapshot, self.snapshot.state)
        self.nav.open(PickCard(self.nav, title, cards, choose, self.view.colour))

    def move_with_id(self, entry: int | None) -> Move[Any] | None:
        return next((move for move in reversed(self.snapshot.replay.moves) if move.entry.id == entry), None)


class TableSheet(Page):
    """A sheet that keeps up with the game."""

    def __init__(self, table: GamePage) -> None:
        super().__init__(table.nav)
        self.table = table

    @property
    def state(self) -> Any:
        return self.table.snapshot.state

    def show(self, snapshot: Snapshot[Any]) -> None:
        self.rebuild()
