"""Runs a computer's own programs."""

import os
import subprocess

NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def system_environment() -> dict[str, str]:
    """The environment for one of the system's programs, without the libraries of the double-click app."""
    environment = dict(os.environ)
    if "_PYI_ARCHIVE_FILE" in environment:
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def output_of(*command: str) -> str:
    """What one of the system's programs prints; empty if it is missing or hangs."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=15,
            env=system_environment(),
            creationflags=NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")
