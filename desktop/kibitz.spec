# PyInstaller's recipe for the double-click app. See docs/contributing/README.md.

import os
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
PACKAGES = [ROOT / "companion/kibitz", ROOT / "vision/kibitz_vision", ROOT / "models/kibitz_models"]
sys.path[:0] = [str(package.parent) for package in PACKAGES]
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")

from kibitz import __version__
from kibitz.cli.main import COMMANDS
from kibitz.ui.art.pictures import bird
from kibitz.ui.kit.fonts import KIVY_FONTS

data = [(ROOT / "LICENSE", "."), (KIVY_FONTS, "kivy/data/fonts")]
for package in PACKAGES:
    for file in package.rglob("*.*"):
        place = file.relative_to(package.parent)
        if file.suffix != ".py" and "__pycache__" not in place.parts:
            data.append((file, place.parent))

libraries = []
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    libraries = [(f"{folder}/*.dll", ".") for folder in (*angle.dep_bins, *glew.dep_bins, *sdl2.dep_bins)]

icon = Path(workpath, "icon.png")
bird(512).save(icon)

found = Analysis(
    [str(ROOT / "desktop/main.py")],
    pathex=sys.path[: len(PACKAGES)],
    binaries=libraries,
    datas=[(str(source), str(folder)) for source, folder in data],
    # Only the chosen command is imported, by name, where PyInstaller cannot see it.
    hiddenimports=[f"kibitz.cli.{name}" for name in COMMANDS],
    excludes=["tkinter", "docutils", "pygments", "jnius", "android"],
)
if sys.platform == "linux":
    # The user's graphics driver needs the user's own, which may be newer than the build machine's.
    systems = ("libstdc++.", "libgcc_s.", "libX11.", "libglib-", "libgthread-")
    found.binaries = [library for library in found.binaries if not library[0].startswith(systems)]

program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="Kibitz", console=False, icon=str(icon))
folder = COLLECT(program, found.binaries, found.datas, name="Kibitz")
BUNDLE(
    folder,
    name="Kibitz.app",
    icon=str(icon),
    bundle_identifier="org.kibitz.kibitz",
    version=__version__,
    info_plist={
        # macOS ends an app that opens the camera without having said why.
        "NSCameraUsageDescription": "Kibitz watches the cards on your table. It keeps a film only when you record a round.",
        "NSLocalNetworkUsageDescription": "Kibitz can use a phone as its camera, and share the game with phones.",
        "NSHighResolutionCapable": True,
    },
)
