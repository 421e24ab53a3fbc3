import sys

import pytest
from tests.android.java import Tablet

from kibitz.ui.launch import configure_kivy
from kibitz.ui.platform import this_platform

# These tests are the first to import Kivy, and two workers would race to make its folder in the home.
configure_kivy()


@pytest.fixture
def tablet(tmp_path):
    return Tablet(tmp_path)


@pytest.fixture
def android(tablet, monkeypatch):
    monkeypatch.setitem(sys.modules, "jnius", tablet.jnius())
    with monkeypatch.context() as environment:
        environment.setenv("ANDROID_ARGUMENT", "app")
        platform = this_platform()
    yield platform
    for name in [name for name in sys.modules if name.startswith("kibitz.ui.platform.android")]:
        del sys.modules[name]
