"""Cuts text into runs of one font and script, since Kivy neither falls back nor detects a script."""

import logging
import os
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from kivy import kivy_data_dir
from PIL import Image, ImageDraw, ImageFont

# The scripts whose letters join or reorder, by the first word of their Unicode names.
SCRIPTS = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo", "ADLAM": "Adlm",
    "DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya",
    "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh",
    "THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr",
    "MONGOLIAN": "Mong", "HANGUL": "Hang",
}  # fmt: skip
RIGHT_TO_LEFT = {"Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm"}
KIVY_FONTS = Path(kivy_data_dir, "fonts")
ROBOTO = str(KIVY_FONTS / "Roboto-Regular.ttf")
SYSTEM_EMOJI = "system-coloremoji"
"""In place of a font's file, for what the device draws itself."""

_system_emoji: Callable[[str, int], Image.Image | None] = lambda _text, _height: None  # noqa: E731


def use_system_emoji(draw: Callable[[str, int], Image.Image | None]) -> None:
    """Has emoji drawn by `Platform.draw_emoji`, where it can."""
    global _system_emoji
    _system_emoji = draw
    font_for.cache_clear()
    runs.cache_clear()


@dataclass(frozen=True, slots=True)
class FontRun:
    text: str
    font: str = ROBOTO
    script: str = "Latn"


@cache
def _font_files() -> list[str]:
    home = Path.home()
    folders = {
        "win32": [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")],
        "darwin": [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"],
    }.get(sys.platform) or [
        Path("/system/fonts"),
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
    ]
    found = [
        file
        for folder in folders
        for file in folder.rglob("*")
        # The last-resort font claims every letter, and draws a box for each.
        if file.suffix.lower() in (".ttf", ".otf", ".ttc") and "lastresort" not in file.name.lower()
    ]

    def plainest(file: Path) -> tuple[bool, bool, str]:
        name = file.stem.lower()
        styled = any(word in name for word in ("italic", "oblique", "thin", "light", "black", "mono", "bold"))
        return styled, "sans" not in name, name

    return [ROBOTO, str(KIVY_FONTS / "DejaVuSans.ttf"), *map(str, sorted(found, key=plainest))]


def is_emoji_font(file: str) -> bool:
    """Whether the font holds colour pictures. Kivy cannot scale those, so `emoji` draws them."""
    return "coloremoji" in file.lower().replace(" ", "")


@lru_cache(8)
def _open(file: str) -> ImageFont.FreeTypeFont:
    """Opens an emoji font at its pictures' own size, the only one that it has."""
    return ImageFont.truetype(file, 160 if "Apple" in file else 109)


def emoji(run: FontRun, height: int) -> Image.Image:
    if run.font == SYSTEM_EMOJI:
        return _system_emoji(run.text, height) or Image.new("RGBA", (1, height))
    font = _open(run.font)
    tall = sum(font.getmetrics())
    picture = Image.new("RGBA", (max(1, round(font.getlength(run.text))), tall))
    ImageDraw.Draw(picture).text((0, 0), run.text, font=font, embedded_color=True)
    return picture.resize((max(1, picture.width * height // tall), height), Image.Resampling.LANCZOS)


@lru_cache(16)
def _letters(file: str) -> frozenset[int]:
    """The code points that a font maps to a glyph."""
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(file, fontNumber=0, lazy=True) as font:
            font.setGlyphOrder(
                list(map(str, range(font["maxp"].numGlyphs)))
            )  # their real names are slow to read
            return frozenset(font.getBestCmap() or ())
    except (OSError, TTLibError, KeyError) as error:
        logging.getLogger(__name__).warning("passing over the font %s: %s", file, error)
        return frozenset()


def _has(file: str, letter: str) -> bool:
    return ord(letter) in _letters(file) and not (is_emoji_font(file) and letter.isalnum())


_found: list[str] = []


@cache
def font_for(letter: str) -> str:
    """A font that has the letter; Roboto, which draws a box, where none has."""
    if letter.isascii() or _has(ROBOTO, letter):
        return ROBOTO
    # Cn: an emoji that is newer than this Python's tables.
    if unicodedata.category(letter) in ("So", "Sk", "Cn") and _system_emoji(letter, 8):
        return SYSTEM_EMOJI
    for file in (*_found, *_font_files()):
        if _has(file, letter):
            if file not in _found:
                _found.append(file)
            return file
    return ROBOTO


@lru_cache(2048)
def runs(text: str) -> tuple[FontRun, ...]:
    if text.isascii():
        return (FontRun(text),) if text else ()
    cut: list[FontRun] = []
    for letter in text:
        if "\ufe00" <= letter <= "\ufe0f":  # emoji styles, which plain fonts would draw as boxes
            continue
        if cut and unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
            font, script = cut[-1].font, cut[-1].script
        else:
            font = font_for(letter)
            script = SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "Latn")
        # A space inside a right-to-left name belongs to it, or its words would change places.
        if len(cut) > 1 and cut[-1].text == " " and (cut[-2].font, cut[-2].script) == (font, script):
            cut[-2:] = [FontRun(cut[-2].text + " ", font, script)]
        if cut and (cut[-1].font, cut[-1].script) == (font, script):
            cut[-1] = FontRun(cut[-1].text + letter, font, script)
        else:
            cut.append(FontRun(letter, font, script))
    return tuple(cut)
