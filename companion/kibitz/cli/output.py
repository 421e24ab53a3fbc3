"""A command's output: files under a name which scripts rely on, stopping with them whole, and warnings."""

import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kibitz import files
from kibitz.errors import KibitzError


def warn_of_edition(name: str, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"kibitz: warning: edition {name}: {warning}", file=sys.stderr)


def refuse_one_file_twice(*outputs: Path | None) -> None:
    """Raises `KibitzError` if two of a command's outputs are the same file."""
    paths = [path.resolve() for path in outputs if path]
    for path in paths:
        if paths.count(path) > 1:
            raise KibitzError(f"{path} is given for two outputs: give each its own file")


class OutputFile:
    """A file whose older contents are kept beside it.

    Raises `KibitzError` at once if it is one of the inputs, or cannot be written.
    """

    def __init__(self, path: Path, inputs: Iterable[str | Path]) -> None:
        self.path, self._written = path, False
        files.refuse_to_overwrite(path, inputs)
        try:
            existed = path.exists()
            if not path.is_fifo():  # its reader would take the closing for the end
                path.open("a").close()
            if not existed:
                path.resolve().unlink()
        except OSError as error:
            raise KibitzError(f"cannot write {path}: {error.strerror}") from error

    def write(self, content: bytes) -> None:
        if not self._written and not self._holds(content) and (kept := files.keep_old(self.path)):
            print(f"kibitz: the old {self.path} is kept as {kept}", file=sys.stderr)
        files.write_replacing(self.path, content)
        self._written = True

    def _holds(self, content: bytes) -> bool:
        with suppress(OSError):
            same_size = self.path.is_file() and self.path.stat().st_size == len(content)
            return same_size and self.path.read_bytes() == content
        return False


@contextmanager
def stopping_gently() -> Iterator[None]:
    """Treats SIGTERM, and a closed terminal, as Ctrl-C. Further ones wait for the files to be finished."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]  # not under nohup

    def stop(_number: int, _frame: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
