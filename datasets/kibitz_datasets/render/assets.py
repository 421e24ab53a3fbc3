"""Openly licensed fonts, emoji and photographs from the system's packages (see models/README.md).

With none installed the renderer still works, in Pillow's own font. KIBITZ_PLAIN_RENDERS=1 hides them.
KIBITZ_ASSETS names a folder where the packages were unpacked, in place of /usr/share.
"""

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from kibitz_vision.pixels import Image

_UNPACKED = os.environ.get("KIBITZ_ASSETS", "/usr/share")
_SHARE = Path(os.devnull if os.environ.get("KIBITZ_PLAIN_RENDERS") else _UNPACKED)
FONTS, THINGS = _SHARE / "fonts", _SHARE / "tuxpaint/stamps"
PHOTOS = "backgrounds/mate/nature/*.jpg", "backgrounds/*.jpg", "doc/opencv-doc/examples/*/*.jpg"
GROTESQUES = (
    "LiberationSans-Bold NimbusSans-Bold FreeSansBold Roboto-Bold Roboto-Black Inter-Bold Inter-SemiBold "
    "NimbusSansNarrow-Bold Roboto-Medium"
)
OTHERS = (
    "DejaVuSans-Bold OpenSans-Bold OpenSans-ExtraBold Lato-Black Lato-Bold LeagueSpartan-Bold Quicksand-Bold "
    "ComicNeue-Bold Cabin-Bold Dosis-ExtraBold Carlito-Bold RobotoSlab-Bold Comfortaa-Bold URWGothic-Demi "
    "URWBookman-Demi C059-Bold LiberationSerif-Bold lobster LeckerliOne-Regular NimbusSans-Regular "
    "RobotoCondensed-Bold Inter-Black"
)
DISPLAY = (
    "Play-Bold Jura-Bold BebasNeue-Bold TomsonTalks BMDOHYEON_ttf BMEULJIROTTF BMHANNAPro BMJUA_ttf "
    "BMYEONSUNG_ttf KaushanScript-Regular LobsterTwo-BoldItalic YanoneKaffeesatz-Bold DotGothic16-Regular "
    "ReggaeOne-Regular RocknRollOne-Regular StayPuft OCRABold Apropal-Bold LeagueSpartan-Black "
    "P052-BoldItalic NimbusMonoPS-Bold DejaVuSerifCondensed-Bold Z003-MediumItalic DejaVuSansMono-Bold"
)
"""The lettering of themed boxes."""
FURTHER = (
    "OCRA OCRACondensed RobotoSlab-Regular Cabin-BoldItalic ComicNeue-BoldItalic OpenSans-CondBold "
    "OpenSans-ExtraBoldItalic LobsterTwo-Regular Play-Regular DejaVuSerif-BoldItalic C059-BdIta P052-Bold "
    "NimbusRoman-BoldItalic URWGothic-Book LiberationMono-Bold Dosis-Medium BMHANNAAir_ttf BMHANNA_11yrs_ttf "
    "BMEuljiro10yearslater Quicksand-Medium Jura-Medium Comfortaa-Regular GilliusADF-Bold MekanusADFStd-Bold "
    "RomandeADFStd-DemiBold RomandeADFNo2Std-DemiBoldItalic Solothurn-Bold TribunADFStd-ExtraBold "
    "TribunADFStd-BoldCondItalic AveriaGWF-Bold BetecknaGS-Bold Blankenburg_UNZ1A BecauseWeCreate-Regular "
    "BecauseWeMentor-Regular Cantarell-ExtraBold CherryBomb-Regular Caladea-Bold Caladea-BoldItalic Engadget "
    "DancingScript-Bold GemunuLibre-ExtraBold Humor-Sans Lemonada-Bold NationalPark-Heavy OSP-DIN "
    "SmileySans-Oblique Sora-ExtraBold Stick-Regular YuseiMagic-Regular"
)
"""The rarer lettering of character decks, and of corners drawn alone."""


@cache
def _installed() -> dict[str, str]:
    return {path.stem: str(path) for path in sorted(FONTS.rglob("*.[ot]tf"))}


@cache
def fonts(names: str) -> tuple[str, ...]:
    return tuple(name for name in names.split() if name in _installed()) or ("",)


def trim(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask if mask.ndim == 2 else mask[..., 3].copy())
    return mask[y : y + height, x : x + width].copy() if width else mask


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    path = _installed().get(name)
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@cache
def lettering(text: str, font: str) -> Image:
    """The text's tight mask, about 90 pixels high."""
    page = Picture.new("L", (140 * len(text) + 60, 220))
    ImageDraw.Draw(page).text((30, 20), text, 255, _font(font, 128), stroke_width=0 if font else 4)
    return trim(np.array(page))


@cache
def emoji() -> tuple[Image, ...]:
    """People, animals and things with alpha: stand-ins for character art and for clutter."""
    if "NotoColorEmoji" not in _installed():
        return ()
    drawings = []
    for code in (*range(0x1F330, 0x1F3B0), *range(0x1F400, 0x1F490), *range(0x1F980, 0x1F9E0)):
        page = Picture.new("RGBA", (140, 132))
        ImageDraw.Draw(page).text((0, 0), chr(code), font=_font("NotoColorEmoji", 109), embedded_color=True)
        drawings.append(trim(cv2.cvtColor(np.array(page), cv2.COLOR_RGBA2BGRA)))
    return tuple(drawings)


@cache
def things() -> tuple[Image, ...]:
    """Cut-out photographs of animals, food and household goods."""
    paths = (path for path in sorted(THINGS.rglob("*.png")) if "symbols" not in path.parts)
    loaded = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in paths)
    sprites = (sprite for sprite in loaded if sprite is not None and sprite.shape[2:] == (4,))
    return tuple(
        cv2.resize(s, (128, 128), interpolation=cv2.INTER_AREA) for s in sprites if s.dtype == np.uint8
    )


@cache
def photographs() -> tuple[Image, ...]:
    """Landscapes, rooms, desks and signs, at most about 1,000 pixels wide."""
    photos = []
    for path in sorted(path for pattern in PHOTOS for path in _SHARE.glob(pattern)):
        with Picture.open(path) as photo:
            photo.thumbnail((1000, 1000))
            if min(photo.size) >= 200:
                photos.append(cv2.cvtColor(np.array(photo.convert("RGB")), cv2.COLOR_RGB2BGR))
    return tuple(photos)


def fit_to_train() -> bool:
    """Returns whether the packages that training needs are installed, or are hidden on purpose."""
    if os.environ.get("KIBITZ_PLAIN_RENDERS"):
        return True
    return bool(emoji() and things() and photographs()) and min(len(fonts(OTHERS)), len(fonts(DISPLAY))) > 10
