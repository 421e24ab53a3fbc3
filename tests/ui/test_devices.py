import os
import subprocess
import sys
import wave
from types import SimpleNamespace

import pytest

from kibitz import i18n
from kibitz.ui.platform import Platform, desktop, programs, voices
from kibitz.ui.platform.base import Battery, CameraChoice
from kibitz.ui.platform.desktop import Desktop, linux_battery, linux_cameras
from kibitz.ui.sound import CHIMES, Voice, write_chime


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "\n")
    return folder


def test_a_name_reaches_the_voice_as_plain_text(tmp_path):
    heard, computer = tmp_path / "heard", Desktop()
    command = [
        sys.executable,
        "-c",
        "import sys; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read())",
        str(heard),
    ]
    computer._voice = lambda: voices.SystemVoice("en_GB", command)
    assert computer.speak("-v [[volm 0]] <break/> $(Zoë), draw 2")
    computer._speaking.wait()
    assert heard.read_text("utf-8") == "-v volm 0 break/ $(Zoë), draw 2"


ANSWERS = {
    "say": "Albert    en_US # Hi\nEddy (German (Germany)) de_DE # Hallo\nSamantha  en_US # Hi\n",
    "powershell": "en-US\r\nde-AT\r\nde-DE\r\n",
    "defaults": '(\n    "pt-BR",\n    en\n)\n',
    "system_profiler": '{"SPCameraDataType" : [{"_name" : "FaceTime HD", "spcamera_unique-id" : "0x8"}]}',
}


@pytest.fixture
def computer_with(monkeypatch):
    def make(system):
        monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=system))
        for module in programs, voices:
            monkeypatch.setattr(module, "output_of", lambda program, *_: ANSWERS[program])
        monkeypatch.setattr(voices.shutil, "which", {"espeak-ng": "found"}.get)
        return Desktop()

    return make


@pytest.mark.parametrize(
    ("system", "language", "asked"),
    [
        ("win32", "de", "'de-DE'"),
        ("win32", "en_GB", "'en-US'"),
        ("win32", "fr", None),
        ("darwin", "en_GB", "-v Samantha"),
        ("darwin", "de", "-v Eddy (German (Germany))"),
        ("darwin", "it", None),
        ("linux", "pt", "-v pt-br"),
        ("linux", "fr", "-v fr "),
    ],
)
def test_the_voice_is_one_of_the_apps_language(computer_with, monkeypatch, system, language, asked):
    monkeypatch.setattr(i18n, "_chosen", language)
    voice = computer_with(system)._voice()
    assert asked in " ".join(voice.command) if asked else voice is None


@pytest.mark.parametrize(("setting", "language"), [("de_AT.UTF-8", "de_AT"), ("fr:en", "fr"), ("C.utf8", "")])
def test_the_systems_language(computer_with, monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert computer_with("linux").system_language() == language
    assert computer_with("darwin").system_language() == "pt_BR"


def test_a_mac_lists_its_camera_before_it_may_open_it(computer_with):
    assert computer_with("darwin").cameras() == [CameraChoice("0", "Camera 1")]


def test_with_no_voice_it_chimes_and_muted_it_does_neither():
    voice = Voice(Platform())
    voice.say("Ann, draw 2.", "ask")
    voice.muted = True
    voice.say("Oops!", "oops")
    assert list(voice._sounds) == ["ask"]
    voice.close()


@pytest.mark.parametrize("name", CHIMES)
def test_each_chime_is_a_short_sound(name, tmp_path):
    write_chime(name, tmp_path / "chime.wav")
    with wave.open(str(tmp_path / "chime.wav")) as file:
        assert 0.05 < file.getnframes() / file.getframerate() < 1.5
        assert any(file.readframes(500))


def test_linux_cameras_are_listed_once_each(tmp_path):
    files = {"video0/index": "0", "video0/name": "HD Webcam: HD W", "video1/index": "1", "video1/name": "x"}
    assert linux_cameras(lay_out(tmp_path, files)) == [CameraChoice("0", "HD Webcam")]


def test_the_linux_battery_is_read(tmp_path):
    assert linux_battery(tmp_path) is None
    lay_out(tmp_path, {"BAT0/status": "Discharging", "BAT0/capacity": "12"})
    assert linux_battery(tmp_path) == Battery(12, charging=False)


def run(*arguments, **environment):
    kept = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and name != "SDL_VIDEODRIVER"
    }
    return subprocess.run(
        [sys.executable, *arguments], env=kept | environment, capture_output=True, text=True, timeout=120
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the others always have a display")
@pytest.mark.parametrize("environment", [{}, {"SDL_VIDEODRIVER": "dummy"}])
def test_with_no_display_the_app_says_so_in_one_line(environment):
    done = run("-m", "kibitz", **environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot open a window" in done.stderr


FIRST_SCREEN = """
import sys
from kibitz.ui.launch import configure_kivy
configure_kivy()
from kivy.app import App
from kivy.clock import Clock
from kibitz.cli.main import main

def look(_):
    app = App.get_running_app()
    print(type(app.root.page).__name__, "cv2" in sys.modules)
    app.stop()

Clock.schedule_once(lambda _: Clock.schedule_once(look))
sys.exit(main([]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it would open a real window")
def test_kibitz_opens_the_first_screen_without_waiting_for_opencv():
    done = run("-c", FIRST_SCREEN, SDL_VIDEODRIVER="offscreen")
    assert (done.returncode, done.stdout, done.stderr) == (0, "Home False\n", "")
