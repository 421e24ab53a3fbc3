"""Where the user's games, editions and taught decks are kept."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The data folder, which may not exist yet. `KIBITZ_HOME` overrides the system's choice."""
    if chosen := os.environ.get("KIBITZ_HOME"):
        return Path(chosen).expanduser()
    if files := os.environ.get("ANDROID_PRIVATE"):
        return Path(files, "kibitz")  # beside the unpacked app, whose own folder every update wipes
    return user_data_path("kibitz", appauthor=False)


def make_folder(folder: Path) -> None:
    """Makes a folder. If that is in the data folder, the data folder becomes its owner's alone."""
    if folder.is_relative_to(home := data_folder()):
        home.mkdir(0o700, parents=True, exist_ok=True)
        keep_private(home)
    folder.mkdir(parents=True, exist_ok=True)


def keep_private(path: Path) -> None:
    """Takes other users' access to a file or folder away."""
    with suppress(OSError):  # it is another user's, or the disk keeps no permissions
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:  # a folder such as /tmp is meant for everyone
            path.chmod(mode & ~0o077)
