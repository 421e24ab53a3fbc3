"""Proves with `pip download` that requirements.lock is all wheels for every Python and system supported.

It fetches about 1 GB, so run it when the lock changes: python .ci/lock.py
"""

import runpy
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
BOOTSTRAP = runpy.run_path(str(ROOT / "bootstrap.py"))


def wheel_tags(system: str, machine: str, oldest: tuple[int, int]) -> list[str]:
    if system == "linux":
        return [f"manylinux_2_{minor}_{machine}" for minor in range(5, oldest[1] + 1)] + [
            f"manylinux2014_{machine}"
        ]
    return [f"macosx_{oldest[0]}_0_{machine}" if system == "darwin" else "win_amd64"]


def main() -> int:
    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    locked = [Requirement(line) for line in lines if line and not line.startswith("#")]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for (system, machine), minor in product(BOOTSTRAP["SYSTEMS"], BOOTSTRAP["PYTHONS"]):
            # pip would judge the lock's markers by this machine, whatever it is told to fetch for.
            target = {"sys_platform": system, "python_full_version": f"3.{minor}.0"}
            pins = [f"{r.name}{r.specifier}" for r in locked if not r.marker or r.marker.evaluate(target)]
            tags = wheel_tags(system, machine, BOOTSTRAP["SYSTEMS"][system, machine])
            options = [f"--python-version=3.{minor}", *(f"--platform={tag}" for tag in tags)]
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
            done = subprocess.run([*pip, "--no-deps", "--only-binary=:all:", f"-d{folder}", *options, *pins])
            print(system, machine, f"3.{minor}:", "FAILED" if done.returncode else f"{len(pins)} wheels")
            failures += bool(done.returncode)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
