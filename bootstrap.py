"""Sets Kibitz up in .venv from the lock files, then runs it.

python bootstrap.py demo     any kibitz command, with its arguments
python bootstrap.py test     the tests, with any of pytest's arguments
python bootstrap.py setup    only installs, the development tools too
"""

from __future__ import annotations  # an older Python must get as far as being told so

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

PYTHONS = range(11, 15)
"""The versions of Python 3 for which everything in the lock has a wheel."""
SYSTEMS = {
    ("linux", "x86_64"): (2, 28),
    ("linux", "aarch64"): (2, 28),
    ("darwin", "arm64"): (13, 0),
    ("darwin", "x86_64"): (14, 0),
    ("win32", "win-amd64"): (0, 0),
}
"""The systems that have those wheels, with the oldest glibc or macOS."""


def obstacle(python: tuple[int, int], system: str, machine: str, release: str) -> str:
    """What to install first on such a computer; empty if nothing."""
    if python[0] != 3 or python[1] not in PYTHONS:
        return (
            f"Kibitz runs on Python 3.{PYTHONS[0]} to 3.{PYTHONS[-1]}, and this is {python[0]}.{python[1]}. "
            f"Install Python 3.{PYTHONS[-1]} from python.org, and run this with it."
        )
    if (system, machine) not in SYSTEMS:
        if system == "win32":
            return "Install the 64-bit Intel build of Python from python.org, on an Arm computer too."
        return f"Kibitz needs 64-bit Linux, macOS or Windows, and this is {system} on {machine}."
    oldest = SYSTEMS[system, machine]
    version = (*(int(part) for part in release.split(".") if part.isdigit()), 0, 0)
    if version < oldest and release != "10.16":  # which is how some Pythons see every macOS since 11
        name = "macOS" if system == "darwin" else "a Linux with glibc"
        return f"Kibitz needs {name} {oldest[0]}.{oldest[1]} or newer on this processor."
    return ""


def check_this_computer() -> None:
    """Exits with advice, rather than let pip fail or compile OpenCV for an hour."""
    machine = sysconfig.get_platform() if os.name == "nt" else platform.machine()
    release = platform.mac_ver()[0] or platform.libc_ver()[1]
    problem = obstacle(sys.version_info[:2], sys.platform, machine, release)
    if problem:
        sys.exit(problem)
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        sys.exit("Kibitz needs the ordinary Python from python.org, not PyPy or a free-threaded build.")
    if not find_spec("ensurepip"):
        sys.exit("This Python cannot make a virtual environment. Run: sudo apt-get install python3-venv")


def install(lock: str) -> None:
    """Does nothing when this lock file and this pyproject.toml are installed already."""
    wanted = hashlib.sha256((ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = HOME / f"{lock}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print(f"Setting up {HOME} ...", file=sys.stderr)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--only-binary=:all:", "-r", str(ROOT / lock)], check=True, stdout=sys.stderr)
    subprocess.run([*pip, "--no-deps", "--editable", str(ROOT)], check=True, stdout=sys.stderr)
    stamp.write_text(wanted.hexdigest())


def main(arguments: list[str]) -> int:
    check_this_computer()
    developing = arguments[:1] in (["test"], ["setup"])
    try:
        install("requirements-dev.lock" if developing else "requirements.lock")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Setting up failed: {error}")
    if arguments[:1] == ["setup"]:
        return 0
    command = (
        ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:]]
        if developing
        else ["kibitz", *arguments]
    )
    with subprocess.Popen([str(PYTHON), "-m", *command], cwd=ROOT if developing else None) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child got it too, and must have time to finish its log
            return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
