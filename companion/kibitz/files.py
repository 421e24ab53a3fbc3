"""Writes files so that a kill or a full disk leaves the old contents or the new, never a part."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from kibitz import home
from kibitz.errors import KibitzError
from kibitz.i18n import _

DRAFTS = "*kibitz-draft-*"
_DRAFT = re.compile(r"\.?kibitz-draft-(\d{1,9})-")


def write_new(path: Path, content: bytes) -> None:
    """Writes a file. Raises `KibitzError` if one of that name is there."""
    with drafted(path, replace=False) as draft:
        draft.write_bytes(content)


def write_replacing(path: Path, content: bytes) -> None:
    """Writes a file, in place of any of that name. A device or a pipe is simply written to."""
    with _explained(path):
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
    with drafted(path) as draft:
        draft.write_bytes(content)


def keep_old(path: Path) -> Path | None:
    """Copies a file that is about to be replaced to `NAME.old-N.EXT`. None if there is nothing to lose."""
    with _explained(path):
        if not path.is_file() or not path.stat().st_size:
            return None
        names = (path.with_name(f"{path.stem}.old-{number}{path.suffix}") for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
    with drafted(kept, replace=False) as draft:
        shutil.copyfile(path, draft)
    return kept


def refuse_to_overwrite(path: Path, inputs: Iterable[str | Path]) -> None:
    """Raises `KibitzError` if the path is one of a command's inputs, under whatever name."""
    for source in inputs:
        with suppress(OSError):  # one of the two is no file
            if path.samefile(source):
                raise KibitzError(f"{path} is an input of this command: write to another file")


@contextmanager
def drafted(
    path: Path, *, replace: bool = True, make_folder: bool = False, hidden: bool = True
) -> Iterator[Path]:
    """Gives an empty file to fill, which takes the path's place if the block ends without an error.

    An `OSError`, in the block too, becomes a `KibitzError` that names the path. A kill leaves the
    draft behind, so one with private contents in a folder of the user's should not be `hidden`.
    """
    with _explained(path):
        if make_folder:
            home.make_folder(path.parent)
        target = Path(os.path.realpath(path))  # a link stays a link
        _check_target(path, replace)
        sweep_drafts(target.parent)
        name = f"kibitz-draft-{os.getpid()}-{secrets.token_hex(4)}{target.suffix}"
        draft = target.with_name(f".{name}" if hidden else name)
        draft.touch(exist_ok=False)
        try:
            yield draft
            _sync(draft, os.O_RDWR)
            _check_target(path, replace)
            with suppress(OSError):  # there is no old file, or the disk keeps no permissions
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def sweep_drafts(folder: Path, older_than: float = 0.0) -> None:
    """Deletes the drafts that killed processes have left in a folder, and any last written before a time."""
    for path in folder.glob(DRAFTS):
        with suppress(OSError):  # someone else's, or on Windows still open
            name = _DRAFT.match(path.name)
            if name and (not _running(int(name[1])) or path.stat().st_mtime < older_than):
                path.unlink()


def _running(pid: int) -> bool:
    if sys.platform == "win32":  # os.kill would end the process there
        return pid == os.getpid()
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _check_target(path: Path, replace: bool) -> None:
    if not replace and os.path.lexists(path):
        raise KibitzError(_("{path} is already there; it was left as it is").format(path=path))
    if path.exists():
        path.open("ab").close()  # renaming would get round a file's being read-only


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("cannot write {path}: {reason}")
        raise KibitzError(message.format(path=path, reason=error.strerror or error)) from error
