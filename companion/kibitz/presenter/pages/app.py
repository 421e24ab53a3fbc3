"""The way in: a screen that starts at home, and goes to the table whenever any screen opens a game."""

from collections.abc import Callable

from kibitz.errors import KibitzError
from kibitz.games import look_up
from kibitz.i18n import _
from kibitz.presenter.format import sentence
from kibitz.presenter.host import HandClaim, News, is_same_game
from kibitz.presenter.pages.asking import Message
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.open_game import OPEN
from kibitz.presenter.pages.something_wild.table import WildTable
from kibitz.presenter.pages.start.home import Home
from kibitz.presenter.pages.start.rescue import rescue
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.uno.challenge import ask_challenger
from kibitz.presenter.pages.uno.table import UnoTable
from kibitz.storage.errors import DamagedError

TABLES: dict[str, Callable[[Navigator], Table]] = {"uno": UnoTable, "something-wild": WildTable}


class AppNavigator(Navigator):
    """A navigator that knows the first page and the tables. Its renderer gives `receive` the host's news."""

    def first_page(self) -> Page:
        """Returns the page for when no game is open."""
        return Home(self)

    def game_page(self) -> Page:
        """Returns the page for the open game."""
        return look_up(TABLES, self.snapshot.setup.game)(self)

    def go_home(self) -> None:
        self.session.leave()
        if self.preferences.get(OPEN):
            self.remember(OPEN, None)
        self.show(self.first_page())

    def cannot_read(self, error: BaseException) -> None:
        rescue(self, error) if self.window else self.complain(error)

    def show_error(self, error: BaseException) -> None:
        if isinstance(error, DamagedError) and self.window:
            rescue(self, error)
            return
        text = "\n\n".join([sentence(error), _("Everything saved before this is safe.")])
        if not any(isinstance(sheet, Message) and sheet.text == text for sheet in self.sheets):
            self.open(Message(self, _("That didn’t work"), text))

    def receive(self, news: News) -> None:
        if isinstance(news, KibitzError):
            self.complain(news)
            return
        if isinstance(news, HandClaim):
            if isinstance(self.page, UnoTable):
                ask_challenger(self.page, news)
            return
        before, self.game = self.game, news
        if news is None:
            if isinstance(self.page, Table):
                self.show(self.first_page())
        elif before is None or not is_same_game(news, before):
            self.show(self.game_page())
        else:
            for page in self.page, *self.sheets:
                if page and page.is_open:
                    page.show(news)
