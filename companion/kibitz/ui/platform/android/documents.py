"""Opens and saves files through Android's Storage Access Framework, which needs no permission."""

import os
import shutil
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO, cast

from jnius import JavaException, PythonJavaClass, autoclass, java_method

from kibitz.errors import KibitzError
from kibitz.i18n import _

REQUEST = 0x4B62
RESULT_OK = -1
LARGEST_FILE = 1_000_000_000
MEDIA_TYPES = {".png": "image/png", ".txt": "text/plain"}
"""Under any other type that it knows, Android would add that type's ending to the name."""

Intent = autoclass("android.content.Intent")
String = autoclass("java.lang.String")


class _Results(PythonJavaClass):
    __javainterfaces__ = ("org/kivy/android/PythonActivity$ActivityResultListener",)
    __javacontext__ = "app"

    def __init__(self) -> None:
        super().__init__()
        self.uris: SimpleQueue[Any] = SimpleQueue()

    @java_method("(IILandroid/content/Intent;)V")  # type: ignore[untyped-decorator]
    def onActivityResult(self, request: int, result: int, intent: Any) -> None:
        if request == REQUEST:
            self.uris.put(intent.getData() if result == RESULT_OK and intent is not None else None)


class Documents:
    """Android's `Picker`. Make it on the screen's thread, which alone can find the listener's interface."""

    def __init__(self, activity: Any) -> None:
        self._activity = activity
        self._results = _Results()  # Java's own reference would not keep it alive
        activity.registerActivityResultListener(self._results)

    def open(self) -> Path | None:
        try:
            uri = self._ask(Intent("android.intent.action.OPEN_DOCUMENT"), "*/*")
            if uri is None:
                return None
            # A document may be a pipe from the cloud, and a zip can only be read from a file.
            folder = Path(self._activity.getCacheDir().getAbsolutePath(), "picked")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            copy = folder / self._name(uri)
            with self._stream(uri, "r") as source, copy.open("wb") as target:
                while chunk := source.read(1 << 20):
                    if target.tell() + len(chunk) > LARGEST_FILE:
                        raise KibitzError(_("{file} is too large").format(file=copy.name))
                    target.write(chunk)
        except JavaException as error:
            raise _failure() from error
        return copy

    def save(self, file: Path) -> str | None:
        try:
            intent = Intent("android.intent.action.CREATE_DOCUMENT")
            intent.putExtra("android.intent.extra.TITLE", String(file.name))
            uri = self._ask(intent, MEDIA_TYPES.get(file.suffix, "application/octet-stream"))
            if uri is None:
                return None
            with file.open("rb") as source, self._stream(uri, "wt") as target:
                shutil.copyfileobj(source, target)
            return self._name(uri)
        except JavaException as error:
            raise _failure() from error

    def _ask(self, intent: Any, media_type: str) -> Any:
        intent.addCategory("android.intent.category.OPENABLE")
        intent.setType(media_type)
        self._activity.startActivityForResult(intent, REQUEST)
        return self._results.uris.get()

    def _stream(self, uri: Any, mode: str) -> BinaryIO:
        descriptor = self._activity.getContentResolver().openFileDescriptor(uri, mode)
        if descriptor is None:
            raise _failure()
        return cast(BinaryIO, os.fdopen(descriptor.detachFd(), f"{mode[0]}b"))

    def _name(self, uri: Any) -> str:
        """The document's name, less any folders that its provider put in it."""
        cursor = self._activity.getContentResolver().query(uri, ["_display_name"], None, None, None)
        name = ""
        if cursor is not None:
            name = (cursor.getString(0) if cursor.moveToFirst() else "") or ""
            cursor.close()
        return Path(name).name.lstrip(".")[-100:] or "document"


def _failure() -> KibitzError:
    return KibitzError(_("the file picker ({program}) failed").format(program="Android"))
