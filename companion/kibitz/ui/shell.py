"""The window's root, which draws the presenter's page and the sheets over it."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.metrics import Metrics
from kivy.uix.floatlayout import FloatLayout

from kibitz import i18n
from kibitz.games import look_up
from kibitz.i18n import _
from kibitz.presenter.format import number
from kibitz.presenter.pages.app import AppNavigator
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Action
from kibitz.presenter.pages.start.settings import CHIMES_ONLY, MUTED, TEXT_SIZE
from kibitz.presenter.pages.table.menu import Pause
from kibitz.presenter.pages.table.table import Table
from kibitz.session.camera import load_recogniser
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.kit.layout import row, sized
from kibitz.ui.kit.paint import art, backed
from kibitz.ui.kit.text import Text, width_of
from kibitz.ui.page_look import page_look
from kibitz.ui.parts.drawn import Drawn, PageWidget, shape_of
from kibitz.ui.parts.leaves import Shape
from kibitz.ui.platform import Platform
from kibitz.ui.sound import Voice
from kibitz.ui.theme import u
from kibitz.web.host import SharingHost

T = TypeVar("T")

BACK_KEY = 27
LOW_BATTERY = 15
QUICK_SECONDS, QUICK_UNITS = 0.4, 30
"""A tap this soon after another, and this near it, repeats it."""
TEXT_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


class Shell(AppNavigator, FloatLayout):
    """`tables` draws each game's table. They import the shell, so it is given them."""

    host: SharingHost

    def __init__(
        self,
        platform: Platform,
        path: Path | None,
        tables: Mapping[str, Callable[["Shell", Any], PageWidget]],
        recogniser: Callable[[], Any] = load_recogniser,
    ) -> None:
        AppNavigator.__init__(self, SharingHost(platform, path, page_look(), recogniser))
        FloatLayout.__init__(self, size=Window.size)
        Clock.max_iteration = 100  # nested layouts settle within one frame
        self.platform, self.voice, self.sharing = platform, Voice(platform), self.host.sharing
        self._tables = tables
        self.widgets: dict[Page, PageWidget] = {}
        self._toast: Any = None
        self._warned_of_battery = False
        self._closed = self._playing = False
        self._last_tap = -math.inf, (0.0, 0.0)
        self._meant: dict[str, object] = {}
        self._ground = art(pictures.backdrop)
        with self.canvas.before:
            Color(1, 1, 1)
            self._backdrop = Rectangle(texture=self._ground.texture, size=self.size)
        theme.fit_window(self.width, self.height, Metrics.dp)
        self._refit = Clock.create_trigger(self._fit, -1)
        self.fbind("size", self._refit)
        self._battery_check = Clock.schedule_interval(self._check_battery, 60)
        Window.fbind("on_keyboard", self._key)
        self.host.subscribe(partial(self.later, self.receive))

    def apply_preferences(self) -> None:
        """Puts the stored preferences into force. The pages show the change when next built."""
        stored, before = self.preferences, (i18n.language(), theme.text_scale)
        self.host.apply_language()
        if i18n.language() != before[0]:
            art.cache_clear()  # some cards have words on them
        # Babel takes a tenth of a second to load a language, which the first score shown would wait for.
        self.run_in_background(partial(number, 0), lambda _text: None)
        theme.text_scale = TEXT_SCALES.get(stored.get(TEXT_SIZE, ""), 1.0)
        self.voice.muted, self.voice.chimes_only = bool(stored.get(MUTED)), bool(stored.get(CHIMES_ONLY))
        if self.voice.muted or self.voice.chimes_only:
            self.platform.hush()
        if (i18n.language(), theme.text_scale) != before:
            self._refit()

    @property
    def wide(self) -> bool:
        return shape_of(*self.size) is Shape.WIDE

    @property
    def narrow(self) -> bool:
        """Whether it is a phone held upright."""
        return shape_of(*self.size) is Shape.PHONE

    def _bring(self, page: Page) -> None:
        Window.release_all_keyboards()
        self._drop_toast()
        if isinstance(page, Table):
            widget = look_up(self._tables, page.snapshot.setup.game)(self, page)
        else:
            widget = Drawn(page, self)
        self.widgets[page] = widget
        widget.rebuild()
        widget.opacity = 0.4
        Animation(opacity=1, duration=0.14).start(widget)
        self.add_widget(widget)
        widget.opened()
        self._stay_awake()

    def _take_away(self, page: Page) -> None:
        Window.release_all_keyboards()
        widget = self.widgets.pop(page)
        self.remove_widget(widget)
        widget.closed()
        self._stay_awake()

    def _stay_awake(self) -> None:
        """Keeps the screen on, and the voice going, only while a game is being played."""
        playing = isinstance(self.page, Table) and not any(isinstance(one, Pause) for one in self.sheets)
        if playing != self._playing:
            self._playing = playing
            self.platform.keep_awake(playing)
            if not playing:
                self.platform.hush()

    def redraw(self, page: Page) -> None:
        if page in self.widgets:
            self.widgets[page].refresh()

    def toast(self, text: str) -> None:
        self._drop_toast()
        note = sized(row(Text(text, 17, theme.INK, bold=True, align="centre", lines=2), pad=(18, 4)), 1, 56)
        note.width = min(self.width - u(32), width_of(text, u(17), True) + u(44))
        note.pos_hint, note.top = {"center_x": 0.5}, self.top - u(6)  # clear of the keypad and any keyboard
        self._toast = backed(note, theme.CREAM, 28, shadow=True)
        self.add_widget(note)
        (Animation(duration=2 + len(text) / 25) + Animation(opacity=0, duration=0.3)).start(note)

    def say(self, words: str) -> None:
        self.voice.say(words, "ask")

    def _drop_toast(self) -> None:
        if self._toast:
            Animation.cancel_all(self._toast)
            self.remove_widget(self._toast)
            self._toast = None

    def later(self, use: Callable[[T], object], value: T) -> None:
        Clock.schedule_once(lambda _elapsed: None if self._closed else use(value))

    def after(self, seconds: float, action: Action) -> None:
        Clock.schedule_once(lambda _elapsed: None if self._closed else action(), seconds)

    def toggle_sound(self) -> None:
        self.voice.muted = not self.voice.muted
        self.platform.hush()
        self.remember(MUTED, self.voice.muted)

    def _fit(self, _elapsed: float) -> None:
        theme.fit_window(self.width, self.height, Metrics.dp)
        self._backdrop.size = self.size
        for widget in self.widgets.values():
            widget.rebuild()

    def on_touch_down(self, touch: Any) -> bool:
        """Drops a touch while a change is pending, or if it is a double tap's second half on a new screen."""
        then, place = self._last_tap
        self._last_tap = Clock.time(), touch.pos
        if Clock.time() - then >= QUICK_SECONDS or math.dist(place, touch.pos) >= u(QUICK_UNITS):
            self._meant.clear()
        return not self.is_meant("page", self.front) or bool(self._held or super().on_touch_down(touch))

    def is_meant(self, kind: str, target: object) -> bool:
        """Whether a tap has the same target as the first of the quick taps in its place.

        The later ones must not answer whatever the first has brought up there.
        """
        return self._meant.setdefault(kind, target) == target

    def _key(self, _window: object, key: int, *_rest: object) -> bool:
        top = self.front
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
            self._take_away(self.page)
            self.page.closed()
        self._closed = True
        self._battery_check.cancel()
        Window.funbind("on_keyboard", self._key)
        self.host.close()
        self.platform.keep_awake(False)
        self.voice.close()
