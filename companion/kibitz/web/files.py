"""The folder in which sharing keeps its secrets."""

from pathlib import Path

from kibitz.files import drafted
from kibitz.home import data_folder
from kibitz.storage.own_files import SHARING


def sharing_folder() -> Path:
    return data_folder() / SHARING


def write_private(path: Path, content: bytes) -> None:
    """Replaces a file whole, with one that only this user can read. Raises `KibitzError`."""
    with drafted(path, make_folder=True) as draft:
        draft.chmod(0o600)
        draft.write_bytes(content)
