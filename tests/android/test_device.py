import gc
import sys
from types import SimpleNamespace

import pytest

from kibitz import i18n
from kibitz.home import data_folder
from kibitz.ui.kit import fonts
from kibitz.ui.platform.base import Battery, Platform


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


def test_the_voice_follows_the_apps_language(android, tablet, monkeypatch):
    tablet.engine.listener().onInit(0)
    for code, spoken in ("de", "de-DE"), ("fr", None), ("en_US", "en-AU"):
        monkeypatch.setattr(i18n, "_chosen", code)
        assert (tablet.engine.language if android.speak("Uno") else None) == spoken
    assert android.system_language() == "en_AU"


def test_since_android_15_the_app_keeps_clear_of_a_cutout(android, tablet):
    assert not tablet.main_thread_tasks
    tablet.version.SDK_INT, tablet.content.cutout = 35, (0, 90, 0, 0)
    app = type(android)()
    gc.collect()
    tablet.main_thread_tasks[0]().run()
    assert tablet.content.padding == (0, 90, 0, 0)
    tablet.content.cutout = (90, 0, 0, 0)  # it is turned
    tablet.content.requestApplyInsets()
    assert tablet.content.padding == (90, 0, 0, 0)
    del app


def test_android_draws_the_emoji_in_a_name(android):
    fonts.use_system_emoji(android.draw_emoji)
    try:
        name, unicorn = fonts.runs("Zoë 🦄")
        picture = fonts.emoji(unicorn, 20)
    finally:
        fonts.use_system_emoji(Platform().draw_emoji)
    assert (name.text, unicorn.font) == ("Zoë ", fonts.SYSTEM_EMOJI)
    assert (picture.size, picture.getpixel((0, 0))) == ((16, 20), (255, 0, 0, 128))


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
