"""What Kivy cannot do on Android's screen: keep clear of its cutouts, and draw its emoji."""

from collections.abc import Callable
from typing import Any

from jnius import PythonJavaClass, autoclass, java_method
from PIL import Image


class _Task(PythonJavaClass):
    __javainterfaces__ = ("java/lang/Runnable",)

    def __init__(self, work: Callable[[], object]) -> None:
        super().__init__()
        self._work = work

    @java_method("()V")  # type: ignore[untyped-decorator]
    def run(self) -> None:
        self._work()


class SafeArea(PythonJavaClass):
    """Pads the window's content by the bars and cutouts, under which an app is drawn since Android 15.

    Keep it for the app's whole life: Java would crash on calling a listener that Python had freed.
    """

    __javainterfaces__ = ("android/view/View$OnApplyWindowInsetsListener",)

    def __init__(self, activity: Any) -> None:
        super().__init__()
        kinds = autoclass("android.view.WindowInsets$Type")
        self._avoided = kinds.systemBars() | kinds.displayCutout()
        content = autoclass("android.R$id").content
        self._task = _Task(lambda: self._listen(activity.findViewById(content)))
        activity.runOnUiThread(self._task)  # only Android's main thread may touch a view

    def _listen(self, view: Any) -> None:
        view.setOnApplyWindowInsetsListener(self)
        view.requestApplyInsets()

    @java_method("(Landroid/view/View;Landroid/view/WindowInsets;)Landroid/view/WindowInsets;")  # type: ignore[untyped-decorator]
    def onApplyWindowInsets(self, view: Any, insets: Any) -> Any:
        edges = insets.getInsets(self._avoided)
        view.setPadding(edges.left, edges.top, edges.right, edges.bottom)
        return insets


def draw_emoji(text: str, height: int) -> Image.Image | None:
    """Has Android draw them, since the APK's FreeType reads neither of its emoji fonts' formats."""
    paint = autoclass("android.graphics.Paint")()
    if not paint.hasGlyph(text[0]):
        return None
    paint.setAntiAlias(True)
    paint.setTextSize(float(height))
    paint.setTextSize(height * height / (paint.descent() - paint.ascent()))
    width = max(1, round(paint.measureText(text)))
    colours = autoclass("android.graphics.Bitmap$Config").ARGB_8888
    bitmap = autoclass("android.graphics.Bitmap").createBitmap(width, height, colours)
    autoclass("android.graphics.Canvas")(bitmap).drawText(text, 0.0, -paint.ascent(), paint)
    pixels = autoclass("java.nio.ByteBuffer").allocate(width * height * 4)
    bitmap.copyPixelsToBuffer(pixels)
    bitmap.recycle()
    return Image.frombytes("RGBa", (width, height), pixels.array().tostring()).convert("RGBA")
