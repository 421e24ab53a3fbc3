"""The app's words in the chosen language, through gettext.

Commands stay English unless given `--language`. Mark whole sentences, then fill them:

    _("{player} passed").format(player=name)
    ngettext("Draw {count} card", "Draw {count} cards", count).format(count=count)

A catalogue is `locales/CODE.po`.
"""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from kibitz.errors import KibitzError

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en_GB"
"""The language of the source. Codes are Babel's, so they also serve for dates and numbers."""

_chosen = ENGLISH
_pinned: str | None = None


def languages() -> list[str]:
    """The codes of English and of every language that has a catalogue."""
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def language() -> str:
    """The code of the language in force."""
    return _chosen


def set_language(code: str) -> None:
    """Switches every thread to a language. Raises `KibitzError` if it has no catalogue."""
    global _chosen
    _catalogue(code)
    _chosen = code


def pin(code: str | None) -> None:
    """Switches to a language, and keeps the app from its own choice. None lets the app choose again."""
    global _pinned
    if code:
        set_language(code)
    _pinned = code


def pinned() -> str | None:
    return _pinned


def nearest(tag: str, otherwise: str = ENGLISH) -> str:
    """The code of the language that suits a system's tag, such as `pt-PT` or `de_AT.UTF-8`."""
    spoken, *rest = re.split(r"[-_.@]", tag.lower())
    known = languages()
    if spoken == "en":
        otherwise = ENGLISH
    regional = (f"{spoken}_{part.upper()}" for part in rest)
    return next((code for code in (*regional, spoken) if code in known), otherwise)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translates a word with several meanings, such as Skip the card and Skip the button."""
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a constant for the catalogues and leaves it as it is. Pass it to `_` where it is shown."""
    return message


def listed(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """The items as the language lists them: `Ann, Bob and Cy`."""
    from babel.lists import format_list  # most commands never list anything

    return format_list(list(items), "or" if joiner == "or" else "standard", language())


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    if code not in languages():
        raise KibitzError(f"there is no language {code!r}: choose from {', '.join(languages())}")
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled as it is read, so that no binary copy can fall behind its source.
    compiled = BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source, code, abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)
