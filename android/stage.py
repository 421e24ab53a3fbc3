"""Gathers what the APK holds in build/android, where buildozer.spec looks for it.

Buildozer packs one folder with main.py at its top, and the packages lie in three. Needs only Pillow.
"""

import shutil
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def stage(folder: Path) -> None:
    app = folder / "app"
    if app.exists():
        shutil.rmtree(app)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        shutil.copytree(
            ROOT / package, app / Path(package).name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "android" / "main.py", app)
    shutil.copy(ROOT / "LICENSE", app)
    draw_icons(folder)


def forget_build_tools(buildozer: Path) -> None:
    """Deletes the environment that python-for-android installs packages with, which it makes anew.

    The pinned release would reuse it, and mix two versions of pip there (python-for-android's issue 3339).
    """
    for environment in buildozer.glob("android/platform/build-*/build/venv"):
        shutil.rmtree(environment)


def draw_icons(folder: Path) -> None:
    from PIL import Image

    from kibitz.ui import theme
    from kibitz.ui.art.pictures import bird

    # A launcher cuts its own shape from the middle two thirds of the two layers.
    for name, side, bird_side, ground in (
        ("icon", 432, 340, theme.PANEL),
        ("icon-front", 432, 236, theme.CLEAR),
        ("icon-back", 432, 0, theme.PANEL),
        ("splash", 1024, 320, theme.NIGHT),
    ):
        picture = Image.new("RGBA", (side, side), tuple(round(255 * part) for part in ground))
        if bird_side:
            picture.alpha_composite(bird(bird_side), ((side - bird_side) // 2,) * 2)
        picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT / "companion"))
    stage(ROOT / "build" / "android")
    forget_build_tools(ROOT / ".buildozer")
