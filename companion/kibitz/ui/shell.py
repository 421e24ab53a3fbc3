"""The window's root: the page, the sheets over it, and the bridge from the session's thread."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.metrics import Metrics
from kivy.uix.floatlayout import FloatLayout

from kibitz.errors import KibitzError
from kibitz.games import look_up
from kibitz.i18n import _
from kibitz.journal import Change
from kibitz.presenter.editions import all_offers
from kibitz.presenter.offers import Offer
from kibitz.session.camera import load_recogniser
from kibitz.session.session import Session, Snapshot
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.kit.layout import row, sized
from kibitz.ui.kit.paint import art, backed
from kibitz.ui.kit.text import Text, width_of
from kibitz.ui.page_look import page_look
from kibitz.ui.platform import Platform
from kibitz.ui.sound import Voice
from kibitz.ui.theme import u
from kibitz.web.camera import PHONE
from kibitz.web.sharing import Sharing
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz_vision.sources import Source

T = TypeVar("T")
BACK_KEY = 27
LOW_BATTERY = 15
DOUBLE_TAP = 0.25


class PageOrSheet(Protocol):
    """A page or a sheet, as the shell uses it. `pages` has their base classes."""

    parent: Any
    opacity: float

    def rebuild(self) -> None: ...

    def show(self, snapshot: Snapshot[Any]) -> None: ...

    def back(self) -> bool: ...

    def play_again(self) -> None: ...

    def opened(self) -> None: ...

    def closed(self) -> None: ...


class Shell(FloatLayout):
    def __init__(
        self,
        platform: Platform,
        path: Path | None,
        games: Mapping[str, Callable[["Shell"], PageOrSheet]],
        recogniser: Callable[[], Any] = load_recogniser,
    ) -> None:
        super().__init__(size=Window.size)
        Clock.max_iteration = 100  # nested layouts settle within one frame
        self.platform, self.voice = platform, Voice(platform)
        self._games = games
        self.preferences: dict[str, Any] = {}
        # The screens import the shell, so these two are given to it by `home.start`.
        self.go_home: Callable[[], None] = lambda: None
        self.show_error: Callable[[BaseException], None] = lambda _error: None
        self.page: PageOrSheet | None = None
        self.sheets: list[PageOrSheet] = []
        self._snapshot: Snapshot[Any] | None = None
        self._recogniser = recogniser
        self.sharing = Sharing(page_look(), platform.addresses, partial(self.later, self._play_again))
        self.session = self._new_session(path)
        self._background = ThreadPoolExecutor(1, "background")
        self._toast: Any = None
        self._warned_of_battery = False
        self._closed = False
        self._held = 0
        self._last_tap: tuple[float, PageOrSheet | None] = 0.0, None
        self._ground = art(pictures.backdrop)
        with self.canvas.before:
            Color(1, 1, 1)
            self._backdrop = Rectangle(texture=self._ground.texture, size=self.size)
        theme.fit_window(self.width, self.height, Metrics.dp)
        self._refit = Clock.create_trigger(self._fit, -1)
        self.fbind("size", self._refit)
        self._battery_check = Clock.schedule_interval(self._check_battery, 60)
        Window.fbind("on_keyboard", self._key)

    def _new_session(self, path: Path | None) -> Session:
        return Session(path, partial(self.later, self._receive), self._open_camera, self._recogniser)

    def _open_camera(self, source: str) -> "Source":
        return self.sharing.open_camera() if source == PHONE else self.platform.open_camera(source)

    def _play_again(self, finished: Snapshot[Any]) -> None:
        """Starts the same game again, when a table page asks."""
        if self.page and not self._held and self.snapshot.id == finished.id:
            self.page.play_again()

    def table(self, game: str) -> PageOrSheet:
        return look_up(self._games, game)(self)

    def offers(self) -> list[Offer]:
        return all_offers(self.preferences, self.toast)

    def use_store(self, path: Path | None) -> None:
        """Starts again on another file; with none, nothing is kept."""
        self.dismiss_all()
        self.sharing.stop()
        self.session.close()
        self.preferences = {}
        self.session = self._new_session(path)

    @property
    def wide(self) -> bool:
        return bool(self.width >= self.height)

    @property
    def narrow(self) -> bool:
        """Whether it is a phone held upright."""
        return bool(self.width < u(theme.CANVAS[1]) - 1)

    @property
    def snapshot(self) -> Snapshot[Any]:
        """The open game's snapshot. Only a game's own screens may ask."""
        assert self._snapshot is not None
        return self._snapshot

    def show(self, page: PageOrSheet) -> None:
        self.dismiss_all()
        if self.page:
            self.remove_widget(self.page)
            self.page.closed()
        self.page = page
        self._bring(page)

    def open(self, sheet: PageOrSheet) -> None:
        self.sheets.append(sheet)
        self._bring(sheet)

    def _bring(self, page: PageOrSheet) -> None:
        Window.release_all_keyboards()
        self._drop_toast()
        page.rebuild()
        page.opacity = 0.4
        Animation(opacity=1, duration=0.14).start(page)
        self.add_widget(page)
        page.opened()

    def dismiss(self, sheet: PageOrSheet) -> None:
        if sheet in self.sheets:
            Window.release_all_keyboards()
            self.sheets.remove(sheet)
            self.remove_widget(sheet)
            sheet.closed()

    def dismiss_all(self) -> None:
        for sheet in reversed(self.sheets):
            self.dismiss(sheet)

    def toast(self, text: str) -> None:
        """Shows a line that goes by itself, and takes no taps."""
        self._drop_toast()
        note = sized(row(Text(text, 17, theme.INK, bold=True, align="centre", lines=2), pad=(18, 4)), 1, 56)
        note.width = min(self.width - u(32), width_of(text, u(17), True) + u(44))
        note.pos_hint, note.top = {"center_x": 0.5}, self.top - u(6)  # clear of the keypad and any keyboard
        self._toast = backed(note, theme.CREAM, 28, shadow=True)
        self.add_widget(note)
        (Animation(duration=2 + len(text) / 25) + Animation(opacity=0, duration=0.3)).start(note)

    def _drop_toast(self) -> None:
        if self._toast:
            Animation.cancel_all(self._toast)
            self.remove_widget(self._toast)
            self._toast = None

    def complain(self, error: BaseException) -> None:
        if not isinstance(error, KibitzError | VisionError):
            logging.getLogger(__name__).error("unexpected", exc_info=error)
        self.show_error(error)

    def later(self, use: Callable[[T], object], value: T) -> None:
        """Hands a value to the screen's thread, from any other."""
        Clock.schedule_once(lambda _elapsed: None if self._closed else use(value))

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

    def run_in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Does something slow off the screen's thread."""
        self.when(self._background.submit(work), then, otherwise)

    def edit(self, *asked: Change) -> None:
        self.when(self.hold(self.session.edit(asked)))

    def hold(self, change: "Future[T]") -> "Future[T]":
        """Takes no tap until the change is shown, since that tap would answer what was there before."""
        self._held += 1
        change.add_done_callback(partial(self.later, lambda _done: setattr(self, "_held", self._held - 1)))
        return change

    def change_settings(self, **fields: Any) -> None:
        self.when(self.session.change_settings(replace(self.snapshot.settings, **fields)))

    def remember(self, key: str, value: Any) -> None:
        self.preferences[key] = value
        self.when(self.session.stored(lambda store: store.remember(key, value)))

    def update(self, key: str, change: Callable[[Any], Any]) -> None:
        """Changes a preference (None if unset) without undoing what another window has done to it."""
        self.preferences[key] = change(self.preferences.get(key))
        storing = self.session.stored(lambda store: store.update(key, change))
        self.when(storing, lambda value: self.preferences.update({key: value}))

    def toggle_sound(self) -> None:
        self.voice.muted = not self.voice.muted
        self.platform.hush()
        self.remember("muted", self.voice.muted)

    def _receive(self, news: Snapshot[Any] | KibitzError) -> None:
        if isinstance(news, KibitzError):
            self.complain(news)
            return
        self._snapshot = news
        for page in (self.page, *self.sheets):
            if page is not None and page.parent:
                page.show(news)

    def _fit(self, _elapsed: float) -> None:
        theme.fit_window(self.width, self.height, Metrics.dp)
        self._backdrop.size = self.size
        for page in (self.page, *self.sheets):
            if page is not None:
                page.rebuild()

    def on_touch_down(self, touch: Any) -> bool:
        """Drops a touch while a change is pending, or if it is a double tap's second half on a new screen."""
        (then, page), top = self._last_tap, self.sheets[-1] if self.sheets else self.page
        if self._held or (page is not top and Clock.time() - then < DOUBLE_TAP):
            return True
        self._last_tap = Clock.time(), top
        return bool(super().on_touch_down(touch))

    def _key(self, _window: object, key: int, *_rest: object) -> bool:
        top = self.sheets[-1] if self.sheets else self.page
        return key == BACK_KEY and top is not None and top.back()

    def _check_battery(self, _elapsed: float) -> None:
        def tell(battery: Any) -> None:
            low = battery is not None and battery.percent <= LOW_BATTERY and not battery.charging
            if low and not self._warned_of_battery:
                told = _("The battery is down to {percent}%. Your game is saved, but do plug in.")
                self.toast(told.format(percent=battery.percent))
                self.voice.chime("nudge")
            self._warned_of_battery = low

        self.run_in_background(self.platform.battery, tell)

    def close(self) -> None:
        if self._closed:
            return
        self.dismiss_all()
        if self.page:
            self.page.closed()
        self._closed = True
        self._battery_check.cancel()
        Window.funbind("on_keyboard", self._key)
        self.sharing.close()
        self.session.close()
        self._background.shutdown(cancel_futures=True)
        self.voice.close()
