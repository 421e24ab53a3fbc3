"""One screen's page and the sheets over it, and the bridge to them from the other threads."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.journal import Change
from kibitz.presenter import table as presenter
from kibitz.presenter.editions import all_offers
from kibitz.presenter.host import Host
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.parts import Action, Field, Keypad, PageView
from kibitz.presenter.values import GameView, Selection
from kibitz.session.session import Session, StaleError
from kibitz.session.snapshot import Snapshot
from kibitz_vision.errors import VisionError

T = TypeVar("T")


class Page:
    """A page, or a sheet over one. It describes itself afresh from its own fields."""

    def __init__(self, nav: "Navigator") -> None:
        self.nav = nav
        self._shown: PageView | None = None

    @property
    def is_open(self) -> bool:
        return self is self.nav.page or self in self.nav.sheets

    def describe(self) -> PageView:
        raise NotImplementedError

    @property
    def shown(self) -> PageView:
        self._shown = self._shown or self.describe()
        return self._shown

    def rebuild(self) -> None:
        """Shows the fields as they now are."""
        self._shown = None
        if self.is_open:
            self.nav.redraw(self)

    def press(self, control_id: str, value: str = "") -> bool:
        """Does what a control offers, and returns whether it is still on offer.

        `value` is a field's text, or a keypad's card.
        """
        match next((control for control in self.shown.controls() if control.id == control_id), None):
            case None:
                return False
            case Field() as field:
                field.action(value[: field.longest])
            case Keypad() as keypad:
                if all(key.id != value for key in keypad.keys):
                    return False
                keypad.action(value)
            case control:
                if control.action is None:
                    return False
                control.action()
        return True

    def change(self, **fields: object) -> None:
        """Sets fields, and shows them."""
        for name, value in fields.items():
            setattr(self, name, value)
        self.rebuild()

    def show(self, snapshot: Snapshot[Any]) -> None:
        """Called with each new snapshot of the game."""

    def opened(self) -> None:
        """Called once it is on the screen."""

    def closed(self) -> None:
        """Called once it has gone from the screen."""

    def back(self) -> bool:
        """Handles the back key or the close button. False leaves it to the system."""
        was_sheet = self in self.nav.sheets
        self.close()
        return was_sheet

    def close(self) -> None:
        self.nav.dismiss(self)

    def leaving(self, action: Action) -> Action:
        """Returns an action that closes the sheet first."""

        def act() -> None:
            if self.is_open:  # a second tap may already be on its way
                self.close()
                action()

        return act


class Picker(Protocol):
    """The system's file dialogs.

    Both methods wait for the user, so they are called off the screen's thread. None means cancelled.
    """

    def open(self) -> Path | None:
        """The file that the user chose, or a copy of it."""

    def save(self, file: Path) -> str | None:
        """Copies a file to where the user chooses, offering its name. Returns what to call the place."""


class Window(Protocol):
    """What only the host's own window can do. A browser has none, so its pages leave these out."""

    @property
    def picker(self) -> Picker | None: ...

    def export_folder(self) -> Path: ...

    def speak(self, text: str) -> bool:
        """Says something, and returns False if there is no voice for the language."""

    def picture_of(self, page: Page) -> bytes:
        """Returns the page's body as it is on the screen, as a PNG."""

    def open_sharing(self, camera_joined: Action | None = None) -> None: ...

    def remove_devices(self, player: str) -> None: ...


class Navigator:
    """What a page may ask of the screen that it is on. All of it belongs to that screen's thread.

    A renderer fills in `later`, `after`, `toast`, `say`, `redraw`, `_bring` and `_take_away`.
    """

    window: Window | None = None
    """None on a guest's screen, which may not erase, forget or delete anything."""
    player = ""
    """The only player for whom this screen acts; empty if it is the whole table's."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.page: Page | None = None
        self.sheets: list[Page] = []
        self.game: Snapshot[Any] | None = None
        """The open game, as this screen has been told of it."""
        self._held = 0

    def later(self, use: Callable[[T], object], value: T) -> None:
        """Hands a value to the screen's thread, from any other."""
        raise NotImplementedError

    def after(self, seconds: float, action: Action) -> None:
        raise NotImplementedError

    def toast(self, text: str) -> None:
        """Shows a line that goes by itself, and takes no taps."""
        raise NotImplementedError

    def say(self, words: str) -> None:
        """Speaks, unless this screen's sound is off."""
        raise NotImplementedError

    def download(self, name: str, content: bytes) -> None:
        """Has a browser save a file on its own device. A screen with a `window` uses that instead."""
        raise NotImplementedError

    def redraw(self, page: Page) -> None:
        raise NotImplementedError

    def _bring(self, page: Page) -> None:
        raise NotImplementedError

    def _take_away(self, page: Page) -> None:
        raise NotImplementedError

    def go_home(self) -> None:
        """Leaves any open game, on every screen."""
        raise NotImplementedError

    def show_error(self, error: BaseException) -> None:
        raise NotImplementedError

    def cannot_read(self, error: BaseException) -> None:
        """Called when the stored games cannot be opened."""
        raise NotImplementedError

    def use_store(self, path: Path | None) -> None:
        self.dismiss_all()
        self.host.use_store(path)

    def apply_preferences(self) -> None:
        """Called when the preferences have been read again."""

    def present(self, snapshot: Snapshot[Any], selection: Selection) -> GameView:
        return presenter.present(snapshot, selection)

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def preferences(self) -> dict[str, Any]:
        return self.host.preferences

    @property
    def snapshot(self) -> Snapshot[Any]:
        """The open game's snapshot. Only a game's own pages may ask."""
        assert self.game is not None
        return self.game

    @property
    def front(self) -> Page | None:
        return self.sheets[-1] if self.sheets else self.page

    def offers(self) -> list[Offer]:
        return all_offers(self.preferences, self.toast)

    def show(self, page: Page) -> None:
        self.dismiss_all()
        before, self.page = self.page, page
        if before:
            self._take_away(before)
            before.closed()
        self._bring(page)
        page.opened()

    def open(self, sheet: Page) -> None:
        self.sheets.append(sheet)
        self._bring(sheet)
        sheet.opened()

    def dismiss(self, sheet: Page) -> None:
        if sheet in self.sheets:
            self.sheets.remove(sheet)
            self._take_away(sheet)
            sheet.closed()

    def dismiss_all(self) -> None:
        while self.sheets:
            self.dismiss(self.sheets[-1])

    def complain(self, error: BaseException) -> None:
        if isinstance(error, StaleError):
            self.too_late()
            return
        if not isinstance(error, KibitzError | VisionError):
            logging.getLogger(__name__).error("unexpected", exc_info=error)
        self.show_error(error)

    def too_late(self) -> None:
        self.toast(_("The game had moved on, so that tap did nothing."))

    def when(
        self,
        future: "Future[T]",
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Uses a future's result on the screen's thread. An error is shown, unless `otherwise` takes it."""

        def finish(done: "Future[T]") -> None:
            if done.cancelled():
                return
            if error := done.exception():
                (otherwise or self.complain)(error)
            elif then:
                then(done.result())

        future.add_done_callback(partial(self.later, finish))

    def hold(
        self,
        future: "Future[T]",
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Like `when`, but takes no tap meanwhile, since that tap would answer what was there before."""
        self._held += 1
        self.when(future, then, otherwise)
        future.add_done_callback(lambda _done: self.later(self._release, None))

    def _release(self, _nothing: None) -> None:
        self._held -= 1

    def run_in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Does something slow off the screen's thread."""
        self.when(self.host.background.submit(work), then, otherwise)

    def edit(
        self,
        *asked: Change,
        then: Callable[[None], object] | None = None,
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Changes the log, unless another screen or the camera has changed it since this screen saw it."""
        self.hold(self.session.edit(asked, self.snapshot), then, otherwise)

    def change_settings(self, **fields: Any) -> None:
        self.hold(self.session.change_settings(replace(self.snapshot.settings, **fields)))

    def remember(self, key: str, value: Any) -> None:
        self.update(key, lambda _old: value)

    def update(self, key: str, change: Callable[[Any], Any]) -> None:
        self.when(self.host.update(key, change))
