"""The pages with no screen, on a real host."""

from queue import SimpleQueue

from kibitz.presenter.host import Host
from kibitz.presenter.offers import Draft
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.app import AppNavigator
from kibitz.presenter.pages.parts import Text
from kibitz.session.corrections import add
from kibitz.storage.database import default_path
from kibitz.storage.records import Settings
from kibitz.ui.platform import Platform


class Pages(AppNavigator):
    """A guest's screen. With `host` it is one more screen on that host."""

    def __init__(self, host=None):
        super().__init__(host or Host(Platform(), default_path()))
        self._calls, self.toasts, self.said = SimpleQueue(), [], []
        self.show(self.first_page())
        self.host.subscribe(lambda news: self.later(self.receive, news))
        self.settle()

    def later(self, use, value):
        self._calls.put((use, value))

    def toast(self, text):
        self.toasts.append(text)

    def say(self, words):
        self.said.append(words)

    def redraw(self, page):
        pass

    _bring = _take_away = redraw

    def settle(self):
        while self.session.idle().result() or not self._calls.empty():
            use, value = self._calls.get()
            use(value)

    def begin(self, *lines, edition="classic", **settings):
        offer = next(offer for offer in self.offers() if offer.name == edition)
        open_game.begin(self, offer, Draft(edition, ["Ann", "Ben", "Cy"], settings=Settings(**settings)))
        self.write(*lines)

    def write(self, *lines):
        self.session.edit([add(line) for line in lines]).result()
        self.settle()

    def tap(self, *ids):
        for one in ids:
            assert self.front.press(one) or self.front.press("keypad", one), f"no {one!r} in {self.words}"
            self.settle()

    @property
    def words(self):
        view = self.front.shown
        texts = (part.text if isinstance(part, Text) else getattr(part, "label", "") for part in view.parts())
        return " | ".join(filter(None, [view.title, *texts]))
