"""What can be proved of the APK without building it."""

import ast
import compileall
import configparser
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz

ROOT = Path(__file__).resolve().parents[2]
REQUIREMENT_OF = {"PIL": "pillow", "cv2": "opencv", "jnius": "pyjnius", "fontTools": "fonttools"}

START = """
import os, runpy, sys
from pathlib import Path
from tests.android.java import Tablet

sys.path.insert(0, ".")
from kibitz.ui.launch import configure_kivy

configure_kivy()  # first, since a Kivy that believed itself on Android would need the real thing
from kivy.app import App
from kivy.clock import Clock

tablet = Tablet(Path(sys.argv[1]))
sys.modules["jnius"] = tablet.jnius()
os.environ.update(ANDROID_ARGUMENT=os.getcwd(), ANDROID_PRIVATE=str(tablet.folder / "files"))

def look(_elapsed):
    app = App.get_running_app()
    if app.root.page is None:
        return True
    print(type(app.root.platform).__name__, type(app.root.page).__name__)
    from kibitz.rules.editions import load_edition
    from kibitz_vision.recogniser import Recogniser
    load_edition("classic"), Recogniser()
    ours = [module for name, module in sys.modules.items() if name.startswith("kibitz")]
    print({Path(module.__file__).suffix for module in ours})
    app.stop()
    return False

Clock.schedule_interval(look, 0.2)
runpy.run_path("main.pyc", run_name="__main__")
"""


@pytest.fixture(scope="module")
def spec():
    parser = configparser.ConfigParser()
    parser.read(ROOT / "buildozer.spec", encoding="utf-8")
    return parser["app"]


@pytest.fixture
def staged(tmp_path):
    runpy.run_path(str(ROOT / "android" / "stage.py"))["stage"](tmp_path / "build" / "android")
    return tmp_path


def test_the_spec_names_files_that_exist(spec, staged):
    made = [path for path in spec.values() if path.startswith("build/")]
    kept = [path for path in spec.values() if path.startswith("android/")]
    assert made and all((staged / path).exists() for path in made)
    assert kept and all((ROOT / path).exists() for path in kept)


def test_a_rebuild_starts_without_the_last_builds_pip(tmp_path):
    build = tmp_path / "android" / "platform" / "build-arm64-v8a" / "build"
    for folder in "venv/bin", "other_builds/opencv":
        (build / folder).mkdir(parents=True)
    runpy.run_path(str(ROOT / "android" / "stage.py"))["forget_build_tools"](tmp_path)
    assert [path.name for path in build.iterdir()] == ["other_builds"]


def test_the_version_makes_a_version_code(spec):
    version = re.search(spec["version.regex"], (ROOT / spec["version.filename"]).read_text("utf-8"))[1]
    assert version == kibitz.__version__
    assert re.fullmatch(r"\d\d?\.\d\d?\.\d\d?", version)


def test_the_manifest_asks_for_speech_and_insists_on_no_camera(spec):
    inside, attributes = (
        (ROOT / spec[f"android.extra_manifest_{part}"]).read_text("utf-8")
        for part in ("xml", "application_arguments")
    )
    manifest = ElementTree.fromstring(f'<m xmlns:android="a">{inside}<application {attributes}/></m>')
    assert manifest.find("queries/intent/action").get("{a}name") == "android.intent.action.TTS_SERVICE"
    assert {feature.get("{a}required") for feature in manifest.iter("uses-feature")} == {"false"}
    assert manifest.find("application").get("{a}usesCleartextTraffic") == "true"


def test_every_import_is_in_the_apk(spec, staged):
    app = staged / spec["source.dir"]
    imported = set()
    for file in app.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    assert not imported & {"bz2", "lzma", "readline", "curses", "tkinter"}  # left out of Android's Python
    outside = imported - set(sys.stdlib_module_names) - {path.name for path in app.iterdir()}
    required = {name.partition("==")[0].strip() for name in spec["requirements"].split(",")}
    assert "cv2" in outside
    outside.remove("ifaddr")  # for desktops; Android asks Java
    outside.remove("pillow_heif")  # for desktops, and imported only where it is installed
    assert {REQUIREMENT_OF.get(name, name) for name in outside} <= required


def test_the_apk_reads_text_with_the_release_that_is_tested(spec):
    (pin,) = re.findall(r"chardet==[\d.]+", spec["requirements"])
    assert pin in (ROOT / "requirements.lock").read_text("utf-8").split()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has OpenGL off screen")
def test_the_app_starts_from_optimised_bytecode_alone_as_in_the_apk(spec, staged):
    app = staged / spec["source.dir"]
    assert compileall.compile_dir(app, legacy=True, optimize=2, quiet=1)
    for source in list(app.rglob("*.py")):
        source.unlink()
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": "offscreen"}
    del environment["KIBITZ_HOME"]
    command = [sys.executable, "-c", START, str(staged)]
    done = subprocess.run(command, cwd=app, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stdout.replace("The first screen is up.\n", "").splitlines() == ["Android Home", "{'.pyc'}"]
    assert (staged / "files" / "kibitz" / "games.sqlite").exists()
