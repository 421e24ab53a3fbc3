"""The lapwing (a Kiebitz, in German), the camera rigs, and the soft shapes behind everything."""

from PIL import Image, ImageFilter

from kibitz.ui import theme
from kibitz.ui.art.icons import whitened
from kibitz.ui.art.pen import Pen, PenPoint, arc, curve, round_about

FEATHER = theme.rgba("#35C4B5")
WING = theme.rgba("#1E9490")
BEAK = theme.rgba("#FF9F43")
BEAM = theme.rgba("#514F7C")
STICKERS = theme.GOLD, *theme.SEATS[:6]
WOOD = theme.rgba("#B98A62")


def draw_bird(pen: Pen, asleep: bool = False) -> None:
    """Draws the mascot, on a grid of 100."""
    pen.line(curve((50, 28), (50, 8), (71, 5)), 5, FEATHER)
    pen.line(curve((53, 28), (58, 16), (73, 17)), 4, WING)
    for side in -1, 1:
        pen.line([(50 + side * 11, 90), (50 + side * 11, 96.5), (50 + side * 17, 96.5)], 3.4, BEAK)
        pen.oval((50 + side * 34, 66), 8, 16, WING)
    pen.oval((50, 58), 35, 35, FEATHER)
    pen.oval((50, 76), 22, 16.5, theme.CREAM)
    for side in -1, 1:
        eye = 50 + side * 14.5, 49
        pen.dot(eye, 13.5, theme.CREAM)
        if asleep:
            pen.line(arc((eye[0], 46), 7, 25, 155), 2.6, theme.INK)
        else:
            pen.dot((eye[0] + 2.2, 51), 7, theme.INK)
            pen.dot((eye[0] + 4.6, 48.4), 2.3, theme.WHITE)
    pen.shape([(45, 59), (55, 59), (50, 67.5)], BEAK, 2.6)


def bird(size: int, asleep: bool = False, crowned: bool = False) -> Image.Image:
    pen = Pen((size, size), 100)
    draw_bird(pen, asleep)
    if crowned:
        tips = (22, 15), (36, 5), (52, 9)
        pen.shape([(31, 32), tips[0], (33, 19), tips[1], (44, 16), tips[2], (52, 26)], theme.GOLD, 2.4)
        for tip in tips:
            pen.dot(tip, 2.6, theme.GOLD)
    return pen.picture()


def _device(pen: Pen, start: PenPoint, end: PenPoint) -> None:
    pen.line([start, end], 5.5, theme.CREAM)
    pen.line([start, end], 2.4, theme.ACCENT)


def rig(name: str, width: int) -> Image.Image:
    """A rig from the side, on a grid of 150 by 100."""
    pen = Pen((width, width * 2 // 3), 150)
    lens = {"box": (53, 13), "mirror": (62, 12), "above": (96, 17)}[name]
    pen.shape([lens, (66, 86), (128, 86)], BEAM)
    pen.box((6, 86), (144, 92), 3, WOOD)
    for left, colour in (75, theme.ACCENT), (100, theme.SUITS["red"]):
        pen.box((left, 81), (left + 19, 86), 1, theme.CREAM)
        pen.box((left, 78.5), (left + 19, 82), 1, colour)
    if name == "box":
        pen.box((14, 56), (52, 86), 2, theme.SLATE)
        pen.line([(22, 55), (46, 30)], 2, theme.MIST)
        _device(pen, (40, 53), (51, 12))
    elif name == "mirror":
        pen.line([(22, 85), (44, 52)], 2, theme.MIST)
        _device(pen, (48, 83), (46, 16))
        pen.line([(46, 14), (52, 5), (70, 14)], 2.4, theme.rgba("#9FE6FF"))
    else:
        pen.line([(134, 85), (141, 85), (138, 85), (138, 30), (112, 12)], 2.6, theme.MIST)
        _device(pen, (88, 12), (112, 12))
        _device(pen, (14, 83), (54, 83))
    pen.dot(lens, 2.6, theme.GOLD)
    return pen.picture()


def disc(size: int) -> Image.Image:
    pen = Pen((size, size), 100)
    pen.dot((50, 50), 46)
    return whitened(pen.picture())


def hand(count: int, width: int, height: int) -> Image.Image:
    """Cards in a row from the left, closer together when there are many, and no more than can be seen."""
    pen = Pen((width, height), 28 * width / height)
    spare = 28 * width / height - 19
    count = min(count, 1 + int(spare / 3.5))
    step = min(11, spare / max(1, count - 1))
    for place in range(count):
        pen.box((place * step - 1.6, -2), (place * step + 19, 30), 4.6, theme.CLEAR)
        pen.box((place * step, 0), (place * step + 19, 28), 3.5)
    return whitened(pen.picture())


def rounded(radius: int) -> Image.Image:
    """The corners of a panel, with two pixels between them to stretch."""
    side = 2 * radius + 2
    pen = Pen((side, side), side)
    pen.box((0, 0), (side, side), radius)
    return whitened(pen.picture())


def shadow(blur: int) -> Image.Image:
    picture = Image.new("L", (blur * 4 + 2,) * 2)
    picture.paste(255, (blur, blur, blur * 3 + 2, blur * 3 + 2))
    white = Image.new("RGBA", picture.size, "white")
    white.putalpha(picture.filter(ImageFilter.GaussianBlur(blur / 2.6)))
    return white


def backdrop() -> Image.Image:
    light = Image.radial_gradient("L").resize((64, 64))
    night = tuple(round(255 * part) for part in theme.NIGHT)
    return Image.composite(Image.new("RGBA", (64, 64), night), Image.new("RGBA", (64, 64), "#1A1B3E"), light)


def direction_ring(size: int, clockwise: bool) -> Image.Image:
    """Four arrows chasing each other."""
    pen = Pen((size, size), 100)
    middle = 50, 50
    for start in 12, 102, 192, 282:
        pen.line(arc(middle, 45, start, start + 56), 3.4)
        tip = start + 56
        pen.shape(
            [
                round_about(middle, 41.4, tip),
                round_about(middle, 48.6, tip),
                round_about(middle, 45, tip + 8),
            ],
            rounding=1.6,
        )
    picture = whitened(pen.picture())
    return picture if clockwise else picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def sticker(name: str, size: int) -> Image.Image:
    """A smiling star, whose number picks its colour and tilt; or the `empty` place for one."""
    pen = Pen((size, size), 100)
    tilt = 0 if name == "empty" else (int(name) * 7) % 21 - 10

    def star(outer: float, inner: float) -> list[PenPoint]:
        return [round_about((50, 54), inner if tip % 2 else outer, 36 * tip - 90 + tilt) for tip in range(10)]

    if name == "empty":
        pen.shape(star(38, 20), theme.faded(theme.NIGHT, 0.3), 6)
        return pen.picture()
    pen.shape(star(44, 25), theme.WHITE, 10)
    pen.shape(star(39, 21), STICKERS[int(name) % len(STICKERS)], 6)
    for side in -1, 1:
        pen.dot(round_about((50, 54), 10, side * 62 - 90 + tilt), 3.2, theme.INK)
    pen.line(arc((50, 54), 10, 35 + tilt, 145 + tilt), 3, theme.INK)
    return pen.picture()


def qr_code(link: str, width: int) -> Image.Image:
    """A QR code's picture, with a whole number of pixels to a module."""
    import segno

    rows = [bytes(0 if dark else 255 for dark in line) for line in segno.make_qr(link).matrix_iter()]
    side = len(rows) * max(1, width // len(rows))
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    return modules.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")
