import pytest
from tests.presenter.navigator import Pages
from tests.presenter.screen import Screen

from kibitz.presenter import looks


@pytest.fixture
def screen():
    opened = []

    def open_it(*arguments, **options):
        opened.append(Screen(*arguments, **options))
        return opened[-1]

    yield open_it
    for one in opened:
        one.session.close()


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(looks, "_saved", ((), {}))
    pages = Pages()
    yield pages
    pages.host.close()
