import pytest
from tests.presenter.screen import Screen


@pytest.fixture
def screen():
    opened = []

    def open_it(*arguments, **options):
        opened.append(Screen(*arguments, **options))
        return opened[-1]

    yield open_it
    for one in opened:
        one.session.close()
