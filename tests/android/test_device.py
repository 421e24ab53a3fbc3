import sys
from types import SimpleNamespace

import pytest

from kibitz.home import data_folder
from kibitz.ui.platform.base import Battery


def test_speech_waits_for_the_engine_then_replaces_what_was_being_said(android, tablet):
    assert not android.speak("Too early")
    tablet.engine.listener().onInit(0)
    assert android.speak("Ann to play") and android.speak("Zoë to play")
    assert tablet.engine.saying == ["Zoë to play"]
    android.suspend()
    assert tablet.engine.saying == []


def test_a_name_is_never_markup(android, tablet):
    tablet.engine.listener().onInit(0)
    android.speak("<speak> wins")
    assert tablet.engine.saying == ["speak wins"]


@pytest.mark.parametrize(("own", "spoken"), [("en-AU", "en-AU"), ("en-NZ", "en-US"), ("de-DE", "en-US")])
def test_the_voice_is_english(android, tablet, own, spoken):
    tablet.language = own
    tablet.engine.listener().onInit(0)
    assert android.speak("Uno")
    assert tablet.engine.language == spoken


@pytest.mark.parametrize(("status", "voices"), [(-1, {"en-US"}), (0, {"de-DE"})])
def test_with_no_engine_or_no_english_the_app_is_told_to_chime(android, tablet, status, voices):
    tablet.engine.voices = voices
    tablet.engine.listener().onInit(status)
    assert not android.speak("Uno")
    assert tablet.engine.saying == []


@pytest.mark.parametrize(
    ("broadcast", "battery"),
    [
        ({"level": 12, "scale": 100, "plugged": 0}, Battery(12, False)),
        ({"level": 51, "scale": 255, "plugged": 2}, Battery(20, True)),
        ({"level": 0, "scale": 100, "present": False}, None),
        ({"level": 0, "scale": 0}, None),
        (None, None),
    ],
)
def test_battery(android, tablet, broadcast, battery):
    tablet.battery = broadcast
    assert android.battery() == battery


def test_the_screen_stays_on_only_while_asked(android, monkeypatch):
    window = SimpleNamespace()
    monkeypatch.setitem(sys.modules, "kivy.core.window", SimpleNamespace(Window=window))
    for awake in True, False:
        android.keep_awake(awake)
        assert window.allow_screensaver is not awake


def test_exports_go_where_that_version_needs_no_permission(android, tablet):
    assert android.export_folder() == tablet.folder / "Documents" / "Kibitz"
    tablet.version.SDK_INT = 29
    assert android.export_folder() == tablet.folder / "external"
    tablet.mounted = False
    assert android.export_folder() == data_folder() / "exports"


def test_games_lie_outside_the_folder_that_an_update_wipes(tmp_path, monkeypatch):
    monkeypatch.setenv("ANDROID_PRIVATE", str(tmp_path / "files"))
    assert data_folder() == tmp_path / "home"
    monkeypatch.delenv("KIBITZ_HOME")
    assert data_folder() == tmp_path / "files" / "kibitz"


def test_the_tablet_knows_its_address_on_the_wifi(android):
    assert android.addresses() == [("wlan0", "192.168.1.7")]
