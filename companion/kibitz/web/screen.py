"""What one table or seat shows, and what a tap on it means."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from kibitz.i18n import language
from kibitz.presenter.context import current
from kibitz.presenter.host import Host
from kibitz.presenter.pages.app import AppNavigator
from kibitz.presenter.pages.camera.looking import Looking
from kibitz.presenter.pages.kit import column
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Action, Frame, PageView, Photo
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.teaching.decks import Teaching
from kibitz.presenter.values import (
    GameView,
    OpenSheet,
    PromptKind,
    Selection,
    SheetName,
)
from kibitz.session.snapshot import Snapshot
from kibitz.web import seat
from kibitz.web.game import game_json, offers
from kibitz.web.look import PageLook

T = TypeVar("T")
Presenter = Callable[[Snapshot[Any], Selection], GameView]

BACK = ""
"""The option that closes a sheet, or leaves a page. No control has it for its id."""


class _Waiting(Page):
    """A seat's page while no game is open. The browser words it."""

    def describe(self) -> PageView:
        return PageView(Frame.PLAIN, "", column())


class DeviceScreen(AppNavigator):
    """A browser's pages. It belongs to the server's thread.

    A tap names a prompt or a page, and one of its options. What that does is looked up here, and never sent.
    """

    def __init__(self, host: Host, player: str, present: Presenter, changed: Action) -> None:
        super().__init__(host)
        self.player, self._present, self._changed = player, present, changed
        self._loop = asyncio.get_running_loop()
        self._ids: dict[Page, str] = {}
        self._toast: dict[str, str] | None = None
        self._speech: dict[str, str] | None = None
        self._download: dict[str, str] | None = None
        self._downloadable = b""
        self._settled = asyncio.Event()
        self._was_late = False
        self._language = language()

    def later(self, use: Callable[[T], object], value: T) -> None:
        with suppress(RuntimeError):  # sharing has stopped
            self._loop.call_soon_threadsafe(self._run, partial(use, value))

    def after(self, seconds: float, action: Action) -> None:
        self._loop.call_later(seconds, self._run, action)

    def _run(self, action: Action) -> None:
        try:
            action()
        except Exception as error:  # or only the event loop would hear of it
            self.dismiss_all()
            self.complain(error)

    def toast(self, text: str) -> None:
        self._toast = {"id": secrets.token_hex(6), "text": text}
        self._changed()

    def say(self, words: str) -> None:
        self._speech = {"id": secrets.token_hex(6), "text": words}
        self._changed()

    def download(self, name: str, content: bytes) -> None:
        self._download, self._downloadable = {"id": secrets.token_hex(6), "name": name}, content
        self._changed()

    def redraw(self, page: Page) -> None:
        self._changed()

    def _bring(self, page: Page) -> None:
        self._ids[page] = secrets.token_hex(6)
        self._changed()

    def _take_away(self, page: Page) -> None:
        del self._ids[page]
        self._changed()

    def _release(self, _nothing: None) -> None:
        super()._release(None)
        self._settled.set()

    def too_late(self) -> None:
        self._was_late = True

    def first_page(self) -> Page:
        return _Waiting(self) if self.player else super().first_page()

    def present(self, snapshot: Snapshot[Any], selection: Selection) -> GameView:
        view = self._present(snapshot, current(selection, snapshot))
        if not self.player:
            return view
        if view.prompt.kind is not PromptKind.TURN:  # a plain turn's view is the table's, and made already
            own = seat.seat_selection(snapshot, selection, self.player)
            view = self._present(replace(snapshot, question=None), own)
        return replace(
            view,
            prompt=seat.seat_prompt(snapshot, view.prompt, self.player),
            seats=tuple(one for one in view.seats if one.name == self.player),
            moves=view.moves[:1],
        )

    def let_camera_go(self) -> None:
        """Closes the sheets if they keep the game from being watched, since the device has gone."""
        if any(isinstance(one, Teaching) or (isinstance(one, Looking) and one.source) for one in self.sheets):
            self.dismiss_all()

    def json(self, revision: str, look: PageLook) -> dict[str, Any]:
        if self._language != language():
            self._language = language()
            self.receive(self.game)
            for page in self._ids:
                page.rebuild()

        def drawn(page: Page | None) -> dict[str, Any] | None:
            if page is None:
                return None
            shown: dict[str, Any] = look.to_json(page.shown)
            return shown | {"id": self._id_of(page, revision)}

        return {
            "game": game_json(self.page, revision) if isinstance(self.page, Table) else None,
            "page": None if self.player else drawn(self.page),
            "sheet": drawn(self.front) if self.sheets else None,
            "toast": self._toast,
            "speech": self._speech,
            "download": self._download,
        }

    def _id_of(self, page: Page, revision: str) -> str:
        return f"{revision} {self._ids[page]}" if isinstance(page, Table) else self._ids[page]

    async def tap(self, revision: str, prompt_id: str, option_id: str, value: str) -> bool:
        """Does what the option offers, and returns False if it is no longer on offer."""
        self._was_late = False
        if not self._press(revision, prompt_id, option_id, value):
            return False
        while self._held:
            self._settled.clear()
            await self._settled.wait()
        return not self._was_late

    def _press(self, revision: str, prompt_id: str, option_id: str, value: str) -> bool:
        front = self.front
        if front and prompt_id == self._id_of(front, revision) and (self.sheets or not self.player):
            return front.back() if option_id == BACK else front.press(option_id, value)
        if not isinstance(front, Table):
            return False
        if prompt_id == revision and option_id in ("undo", "redo") and not self.player:
            front.undo() if option_id == "undo" else front.redo()
            return True
        offer = next((offer for offer in offers(front, revision) if offer.id == prompt_id), None)
        option = offer.option(option_id) if offer else None
        # A seat's own camera does its private scan, and the host's must not.
        if option is None or (self.player and option.action == OpenSheet(SheetName.PRIVATE_SCAN)):
            return False
        front.act(option.action)
        return True

    def file(self, download_id: str) -> bytes | None:
        """Returns the file that this device was last given to save, if it has this id."""
        return self._downloadable if self._download and self._download["id"] == download_id else None

    def photo(self, name: str) -> bytes | None:
        """Returns a picture that the page in front shows."""
        shown = self.front.shown.parts() if self.front else ()
        return next((part.jpeg for part in shown if isinstance(part, Photo) and part.id == name), None)
