"""The folder in which sharing keeps its secrets."""

from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.home import data_folder
from kibitz.i18n import _


def sharing_folder() -> Path:
    return data_folder() / "sharing"


def write_private(path: Path, content: bytes) -> None:
    """Replaces a file whole, with one that only this user can read. Raises `KibitzError`."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = _("cannot write {path}: {reason}")
        raise KibitzError(message.format(path=path.parent, reason=error.strerror or error)) from error
    with drafted(path) as draft:
        draft.chmod(0o600)
        draft.write_bytes(content)
