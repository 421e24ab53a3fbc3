import runpy
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).resolve().parents[1]
BOOTSTRAP = runpy.run_path(str(ROOT / "bootstrap.py"))


@pytest.mark.parametrize(
    ("computer", "advice"),
    [
        (((3, 11), "linux", "x86_64", "2.36"), ""),
        (((3, 14), "darwin", "arm64", "13.6.1"), ""),
        (((3, 12), "darwin", "x86_64", "10.16"), ""),
        (((3, 13), "win32", "win-amd64", ""), ""),
        (((3, 15), "linux", "x86_64", "2.41"), "Install Python 3.14"),
        (((3, 9), "darwin", "arm64", "15.1"), "Install Python 3.14"),
        (((3, 12), "darwin", "x86_64", "13.6"), "macOS 14.0 or newer"),
        (((3, 12), "linux", "x86_64", ""), "glibc 2.28 or newer"),
        (((3, 12), "win32", "win-arm64", ""), "64-bit Intel"),
        (((3, 12), "linux", "armv7l", "2.36"), "64-bit"),
    ],
)
def test_a_computer_with_no_wheels_is_told_what_to_install(computer, advice):
    said = BOOTSTRAP["obstacle"](*computer)
    assert advice in said if advice else not said


def test_pip_admits_the_same_pythons():
    admitted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    assert [minor for minor in range(30) if f"3.{minor}" in SpecifierSet(admitted)] == [*BOOTSTRAP["PYTHONS"]]
