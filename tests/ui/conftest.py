import gc

import pytest
from tests.ui.driver import App

from kibitz import i18n
from kibitz.presenter import looks


@pytest.fixture(scope="module")
def rare_collections():
    """Half the time would otherwise go on looking through widgets for garbage, again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000, 2)
    yield
    gc.collect()
    gc.freeze()
    gc.set_threshold(*usual)


@pytest.fixture
def open_app(monkeypatch, caplog, rare_collections):
    """Opens the app, closing the one before as a restart would."""
    monkeypatch.setattr(looks, "_saved", ((), {}))  # both are put back, for the tests that follow
    monkeypatch.setattr(i18n, "_chosen", i18n.ENGLISH)
    apps = []

    def open_it(**options):
        if apps:
            apps.pop().close()
        apps.append(App(**options))
        return apps[0]

    yield open_it
    if apps:
        apps.pop().close()
    endless = [record for record in caplog.get_records("call") if "too much iteration" in record.getMessage()]
    assert not endless, "a layout never settled"


@pytest.fixture
def app(open_app):
    return open_app()
