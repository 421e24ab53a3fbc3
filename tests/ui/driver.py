"""Uses the app as a finger would, on a clock that the test steps by hand."""

# ruff: noqa: E402
import gc
import os
import sys
import time

if sys.platform == "linux":  # elsewhere that driver has no OpenGL
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
os.environ["SDL_AUDIODRIVER"] = "dummy"

from kibitz.ui.launch import configure_kivy

configure_kivy()

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder
from tests import waiting

from kibitz.presenter.offers import Draft
from kibitz.presenter.pages.open_game import begin
from kibitz.session.camera import load_recogniser
from kibitz.session.corrections import add
from kibitz.storage.database import default_path
from kibitz.storage.records import Settings
from kibitz.ui.kit.buttons import Tap
from kibitz.ui.kit.layout import Scroll
from kibitz.ui.kit.text import Text
from kibitz.ui.platform import Platform
from kibitz.ui.shell import QUICK_SECONDS
from kibitz.ui.window import AppWindow
from kibitz_vision.observations import CameraState

now = [Clock.time()]
Clock.time = lambda: now[0]
Clock._max_fps = 0
gc.freeze()


class Finger(MotionEvent):
    def __init__(self, x, y):
        super().__init__("finger", 1, (x, y), is_touch=True, type_id="touch")

    def depack(self, place):
        self.profile = ["pos"]
        self.sx, self.sy = place[0] / (Window.width - 1), place[1] / (Window.height - 1)
        super().depack(place)


class Tablet(Platform):
    """A device that remembers what it was asked to do."""

    def __init__(self, cameras=(), source=None, charge=None):
        self.said, self.awake = [], False
        self._cameras, self._source, self._charge = list(cameras), source, charge

    def speak(self, text):
        self.said.append(text)
        return True

    def keep_awake(self, awake):
        self.awake = awake

    def battery(self):
        return self._charge

    def cameras(self):
        return self._cameras

    def open_camera(self, source):
        return self._source(source) if self._source else super().open_camera(source)


class App:
    def __init__(self, size=(1280, 800), tablet=None, recogniser=load_recogniser, demo=False):
        self.tablet = tablet or Tablet()
        self.shell = AppWindow(self.tablet, default_path(), recogniser)
        self.shell.size_hint, self.shell.size = (None, None), size
        Window.add_widget(self.shell)
        self.step()
        self.shell.start(demo)
        self.settle()

    def close(self):
        self.shell.close()
        Window.remove_widget(self.shell)

    @property
    def state(self):
        return self.shell.snapshot.state

    @property
    def log(self):
        return [entry.text for entry in self.shell.snapshot.replay.entries]

    @property
    def top(self):
        return self.shell.front

    @property
    def front(self):
        """The widget that draws the page or the sheet on top."""
        return self.shell.widgets[self.top]

    @property
    def table(self):
        """The widget that draws the open game."""
        return self.shell.widgets[self.shell.page]

    def step(self, seconds=0.01):
        now[0] += seconds
        Clock.tick()
        Builder.sync()
        Clock.tick_draw()
        Builder.sync()

    def settle(self):
        for _ in range(3):
            self.shell.session.idle().result(3 * waiting.QUIET)
            self.step()

    def wait(self, seconds):
        """On the app's clock."""
        self.step()
        self.step(seconds)
        self.settle()

    def until(self, condition):
        """Runs the app until the condition holds, for what other threads do, which takes real time."""
        camera = self.shell.session.camera

        def pause():
            time.sleep(0.03)
            self.step(0.1)
            self.settle()

        def progress():
            """A film moves on towards its end, but a live camera's pictures come for ever."""
            source = camera._watcher_thread and camera._watcher_thread._source
            return self.words, source and not source.live and camera.frame and camera.frame.time

        def settled():
            stopped = camera.status and camera.status.state in (CameraState.ENDED, CameraState.FAILED)
            return f"the camera has {camera.status.state}" if stopped else ""

        waiting.until(condition, pause, progress, settled, lambda: f"The screen says {self.words}")

    def widgets(self, kind):
        return [widget for widget in self.front.walk(restrict=True) if isinstance(widget, kind)]

    @property
    def words(self):
        return " | ".join(text.text for text in self.widgets(Text) if text.text)

    @property
    def toast(self):
        return " ".join(w.text for w in self.shell._toast.walk(restrict=True) if isinstance(w, Text))

    def buttons(self, label=None):
        return [tap for tap in self.widgets(Tap) if tap.action and label in (None, tap.label, tap.key)]

    def press(self, x, y):
        finger = Finger(x, y)
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)

    def touch(self, x, y):
        self.press(x, y)
        self.step()
        self.step(QUICK_SECONDS)  # by then a list knows that it was no swipe, and the next is no double tap
        self.settle()

    def swipe(self, x, y, up):
        finger = Finger(x, y)
        EventLoop.post_dispatch_input("begin", finger)
        for part in range(1, 11):
            self.step(0.005)
            finger.move((x, y + up * part / 10))
            EventLoop.post_dispatch_input("update", finger)
        EventLoop.post_dispatch_input("end", finger)
        self.wait(1)

    def tap(self, *labels, which=0):
        for label in labels:
            found = self.buttons(label)
            assert found, f"no button {label!r} among {[tap.label for tap in self.buttons()]}"
            button = found[which]
            for view in self.widgets(Scroll):
                if view.overflows and button in view.walk(restrict=True):
                    view.scroll_to(button, animate=False)
                    self.step()
            self.touch(*button.to_window(*button.center))

    def type(self, text):
        """Taps the field, and types over what is in it."""
        (field,) = [widget.field for widget in self.front.walk(restrict=True) if hasattr(widget, "field")]
        self.touch(*field.entry.to_window(*field.entry.center))
        assert field.entry.focus
        field.entry.select_all()
        field.entry.delete_selection()
        Window.dispatch("on_textinput", text)
        self.settle()

    def press_back(self):
        Window.dispatch("on_keyboard", 27, 41, None, [])
        self.settle()

    def screenshot(self, path):
        for _ in range(3):
            self.step(0.3)
        self.shell.export_to_png(str(path))

    def write(self, *lines):
        """Sets a scene that the test is not about."""
        self.shell.session.edit([add(line) for line in lines]).result()
        self.settle()

    def see(self, observation):
        """As if the watcher had reported it."""
        self.shell.session._observe(self.shell.session.camera.generation, observation, {})
        self.settle()

    def play(self, *cards):
        """Taps cards in on the keypad."""
        for card in cards:
            if not self.buttons(card):
                self.tap(card.partition("-")[0])
            self.tap(card)

    def sit_down(self, players, edition="classic", rules=(), **settings):
        """Starts a game, for a test that is not about setting one up."""
        draft = Draft(edition, list(players), dict(rules), settings=Settings(**settings))
        begin(self.shell, next(offer for offer in self.shell.offers() if offer.name == edition), draft)
        self.wait(0.3)

    def new_game(self, players, edition="Classic UNO", mode="No camera", start=True):
        self.tap("New game", edition, mode, "Add players")
        for name in players:
            self.type(name)
            self.tap("Add")
        self.tap("Done")
        if start:
            self.tap("Start")
