"""Opens or saves a file of the user's: with the system's picker, or failing that in the export folder."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TypeVar

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.home import make_folder
from kibitz.i18n import _
from kibitz.presenter.pages.asking import Message
from kibitz.presenter.pages.kit import bird, cover, heading, note, sheet, tile
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import Align, PageView

T = TypeVar("T")
MOST_LISTED = 30


class Waiting(Page):
    """Covers the screen until slow work is done. It cannot be closed."""

    def back(self) -> bool:
        return True

    def describe(self) -> PageView:
        return cover(bird(height=140), heading(_("One moment…"), "mist", Align.CENTRE))


def wait_for(nav: Navigator, work: "Future[T]", then: Callable[[T], object]) -> None:
    """Takes no taps until the work is done, and then uses its result or shows its error."""
    waiting = Waiting(nav)
    nav.open(waiting)
    work.add_done_callback(lambda _done: nav.later(nav.dismiss, waiting))
    nav.when(work, then)


def _in_background(work: Callable[[], T]) -> "Future[T]":
    """Runs work on a thread that the app does not wait for, since a dialog may stay open for ever."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except OSError as error:
            cause = _("the file could not be copied: {reason}").format(reason=error.strerror)
            future.set_exception(KibitzError(cause))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="files", daemon=True).start()
    return future


def pick_file(nav: Navigator, window: Window, then: Callable[[Path], object]) -> None:
    """Calls `then` with the file that the user chooses, unless they cancel."""
    if picker := window.picker:
        wait_for(nav, _in_background(picker.open), lambda path: path and then(path))
        return
    folder = window.export_folder()

    def newest() -> list[Path]:
        files = (path for path in folder.glob("[!.]*") if path.is_file())
        return sorted(files, key=lambda path: -path.stat().st_mtime)[:MOST_LISTED]

    wait_for(nav, _in_background(newest), lambda paths: nav.open(FileList(nav, folder, paths, then)))


def save_file(nav: Navigator, window: Window, name: str, content: bytes | Callable[[Path], object]) -> None:
    """Offers to save a file called `name`. `content` may be a function that writes it, off this thread."""
    picker, folder = window.picker, window.export_folder()

    def save() -> str | None:
        with TemporaryDirectory(prefix="kibitz-") as scratch:
            file = Path(scratch, Path(name).name)
            if callable(content):
                content(file)
            else:
                file.write_bytes(content)
            return picker.save(file) if picker else str(_copy_into(folder, file))

    def saved(place: str | None) -> None:
        if place:
            nav.open(Message(nav, _("Saved"), place))

    wait_for(nav, _in_background(save), saved)


def _copy_into(folder: Path, file: Path) -> Path:
    """Copies the file into the folder, under a new name so that no earlier file is lost."""
    make_folder(folder)
    paths = (folder / f"{file.stem}{f'-{copy}' if copy > 1 else ''}{file.suffix}" for copy in count(1))
    target = next(path for path in paths if not path.exists())
    with drafted(target, replace=False) as draft:
        shutil.copyfile(file, draft)
    return target


class FileList(Page):
    def __init__(
        self, nav: Navigator, folder: Path, paths: Sequence[Path], choose: Callable[[Path], object]
    ) -> None:
        super().__init__(nav)
        self._folder, self._paths, self._choose = folder, paths, choose

    def describe(self) -> PageView:
        tiles = [
            tile(path.name, "", self.leaving(partial(self._choose, path)), "export") for path in self._paths
        ]
        hint = _("Put the file in {folder}, and it will show up here.").format(folder=self._folder)
        return sheet(_("Choose a file"), *tiles, note(hint))
