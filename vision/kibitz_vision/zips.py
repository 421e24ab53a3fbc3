"""Reads zip files from elsewhere without letting a small one fill the memory."""

import zipfile
from typing import IO


def open_member(archive: zipfile.ZipFile, name: str, limit: int) -> IO[bytes]:
    """Opens a member, to be read a stated number of bytes at a time.

    Raises `ValueError` if it is larger than `limit` bytes, or packed in a way that Kibitz never writes.
    """
    entry = archive.getinfo(name)
    # Python puts no bound on what one read of the other methods unpacks to.
    if entry.file_size > limit or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    return archive.open(entry)


def read_member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    """Returns a member's bytes, or raises as `open_member` does."""
    with open_member(archive, name, limit) as file:
        # With no number, it would unpack everything before minding the stated size.
        return file.read(archive.getinfo(name).file_size)
