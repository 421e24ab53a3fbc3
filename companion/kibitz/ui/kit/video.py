"""The camera's pictures on the screen."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.graphics import Color, InstructionGroup, RoundedRectangle, SmoothLine
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from kibitz.ui.kit.layout import row, sized
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import Text
from kibitz.ui.theme import INK, Rgba, u
from kibitz_vision.sightings import Point

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

PICTURES_A_SECOND = 8


class PhotoView(Widget):
    """A picture fitted into its box, with outlines over it. `tapped` gets a tap's place in its pixels."""

    def __init__(self, tapped: Callable[[Point], object] | None = None) -> None:
        super().__init__(size=(0, 0))
        self.picture: Image | None = None
        self._tapped = tapped
        self._outlines: Sequence[tuple[Sequence[Point], Rgba]] = ()
        self._labels: Sequence[str] = ()
        self._scale = 1.0
        with self.canvas:
            Color(1, 1, 1)
            self._frame = RoundedRectangle(size=(0, 0), radius=[u(12)])
        self._texture: Any = None
        self._marks = InstructionGroup()
        self.canvas.add(self._marks)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.fbind("pos", self._redraw)
        self.fbind("size", self._redraw)

    def show(self, picture: "Image | None") -> None:
        if picture is not self.picture:
            self.picture = picture
            self._redraw()

    def outline(self, outlines: Sequence[tuple[Sequence[Point], Rgba]], labels: Sequence[str] = ()) -> None:
        self._outlines, self._labels = outlines, labels
        self._redraw()

    def on_screen(self, point: Point) -> Point:
        (left, bottom), (_, height) = self._frame.pos, self._frame.size
        return left + point[0] * self._scale, bottom + height - point[1] * self._scale

    def on_touch_down(self, touch: Any) -> bool:
        (left, bottom), (width, height) = self._frame.pos, self._frame.size
        if self._tapped and left < touch.x < left + width and bottom < touch.y < bottom + height:
            self._tapped(((touch.x - left) / self._scale, (bottom + height - touch.y) / self._scale))
            return True
        return False

    def _draw(self, _elapsed: float) -> None:
        self._marks.clear()
        self.clear_widgets()
        if self.picture is None or not self.picture.size or min(self.size) < 4:
            self._frame.size = 0, 0
            return
        import cv2  # there is a picture, so the camera has loaded it

        height, width = self.picture.shape[:2]
        self._scale = min(self.width / width, self.height / height)
        size = max(1, round(width * self._scale)), max(1, round(height * self._scale))
        if self._texture is None or self._texture.size != size:
            self._texture = Texture.create(size=size, colorfmt="rgba")
        # Unlike a Rectangle, a RoundedRectangle puts a texture's first row at the top.
        pixels = cv2.cvtColor(cv2.resize(self.picture, size), cv2.COLOR_BGR2RGBA)
        self._texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")
        self._frame.texture, self._frame.size = self._texture, size
        self._frame.pos = round(self.center_x - size[0] / 2), round(self.center_y - size[1] / 2)
        self.canvas.ask_update()
        for corners, colour in self._outlines:
            points = [number for corner in corners for number in self.on_screen(corner)]
            self._marks.add(Color(*colour))
            self._marks.add(SmoothLine(points=points, close=True, width=u(2)))
        for (corners, colour), label in zip(self._outlines, self._labels, strict=False):
            if label:
                tag = backed(sized(row(Text(label, 16, INK, bold=True, align="centre")), 32, 26), colour, 13)
                x, y = sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4
                (x1, y1), (x2, y2) = corners[:2]  # towards a short edge, to leave the card's value showing
                tag.center = self.on_screen((0.15 * x + 0.425 * (x1 + x2), 0.15 * y + 0.425 * (y1 + y2)))
                self.add_widget(tag)


class Live(PhotoView):
    """Keeps showing whatever `latest` gives, for as long as it is on the screen."""

    def __init__(
        self, latest: Callable[[], "Image | None"], tapped: Callable[[Point], object] | None = None
    ) -> None:
        super().__init__(tapped)
        self._latest = latest
        Clock.schedule_interval(self._poll, 1 / PICTURES_A_SECOND)
        self.show(latest())

    def _poll(self, _elapsed: float) -> bool:
        if not self.get_root_window():
            self.picture = None
            return False
        self.show(self._latest())
        return True


def photo(jpeg: bytes) -> PhotoView:
    from kibitz_vision.sources.frames import decode  # there is a picture, so OpenCV is loaded

    shown = PhotoView()
    shown.show(decode(jpeg))
    return shown
