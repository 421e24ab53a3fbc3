"""Card names. A card is its name: `red-5`, `blue-skip`, `wild-draw-four`."""

import re
import unicodedata
from functools import lru_cache
from typing import TypeAlias

from kibitz.i18n import _, pgettext

Card: TypeAlias = str

COLOURS = ("red", "yellow", "green", "blue")
"""An edition's colours, unless it names its own."""
FIVE_COLOURS = (*COLOURS, "purple")
"""The five colours of Something Wild!"""
COLOUR_WORDS = (*FIVE_COLOURS, "pink", "teal", "orange")
"""Every colour that a card's name can start with."""
LIGHT, DARK = SIDES = ("light", "dark")
UNKNOWN: Card = "unknown"
MAX_NAME_WORDS = 12

_FACES = (*"0123456789", "skip", "reverse", "draw-two")
_WILDS = ("draw-four", "shuffle-hands", "swap-hands", "customizable", "part-of-your-world")

STANDARD_CARDS = frozenset(
    [UNKNOWN, "wild", "wild-best-of-both-worlds"]
    + [f"wild-{face}" for face in _WILDS]
    + [f"{colour}-{face}" for colour in FIVE_COLOURS for face in _FACES]
)
"""The cards of the classic deck and its near relations. Players cannot write one as a card of their own."""

_MORE_FACES = ("draw-one", "draw-four", "draw-five", "skip-everyone", "discard-all", "flip")
_MORE_WILDS = ("draw-two", "draw-six", "draw-ten", "draw-colour", "reverse-draw-four", "colour-roulette")
KNOWN_CARDS = STANDARD_CARDS.union(
    [f"wild-{face}" for face in _MORE_WILDS],
    [f"{colour}-{face}" for colour in COLOUR_WORDS for face in (*_FACES, *_MORE_FACES)],
)
"""Every log may name these. In an edition that lacks one, it is an impossible card and not a misspelling."""

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DRAW_WORDS = {str(number): word for number, word in enumerate((*_NUMBER_WORDS, "ten"))}
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS)},
    **dict.fromkeys(["+2", "+-2", "draw-2", "draw2", "drawtwo", "plus-2", "plus-two"], "draw-two"),
    **dict.fromkeys(["+4", "+-4", "draw-4", "draw4", "drawfour", "plus-4", "plus-four"], "draw-four"),
    "customisable": "customizable",
}


@lru_cache(maxsize=4096)
def colour_of(card: Card) -> str | None:
    """The card's printed colour; None for a wild or an unknown card."""
    first = card.partition("-")[0]
    return first if first in COLOUR_WORDS else None


def face_of(card: Card) -> str:
    """What is printed on it: `5`, `skip`. A wild's face is its whole name."""
    return card.partition("-")[2] if colour_of(card) else card


def is_wild(card: Card) -> bool:
    return card == "wild" or card.startswith("wild-")


def number_of(card: Card) -> int | None:
    face = face_of(card)
    return int(face) if face.isascii() and face.isdigit() else None


def is_card_name(name: str) -> bool:
    """Whether a new card may be called this: a colour or `wild`, then lower-case words joined by hyphens."""
    first, *rest = name.split("-")
    plain = name == name.casefold() and len(name) <= 120 and all(word.isalnum() for word in rest)
    return name == "wild" or (first in (*COLOUR_WORDS, "wild") and 0 < len(rest) < MAX_NAME_WORDS and plain)


def hyphenated(text: str) -> str:
    """Typed text in the form of a name: `Red 5` and `red_5` give `red-5`."""
    text = re.sub(r"(?<=[a-z])(?=\+)", "-", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "-", text)


@lru_cache(maxsize=4096)
def standard_spelling(name: str) -> Card:
    """The standard card that a hyphenated name means: `red-+2` is `red-draw-two`. Other names are kept."""
    look, _, face = re.sub(r"^([a-z]+)(\d)$", r"\1-\2", name).partition("-")
    card = "wild-draw-four" if _SPELLINGS.get(name) == "draw-four" else f"{look}-{_SPELLINGS.get(face, face)}"
    return card if card in STANDARD_CARDS else name


def spelled_out(name: str) -> Card:
    """A hyphenated name with its shorthand in words: `teal-+5` gives `teal-draw-five`, `pink5` `pink-5`."""
    name = re.sub(rf"^({'|'.join(COLOUR_WORDS)})(\d)$", r"\1-\2", name).replace("color", "colour")
    if draws := re.fullmatch(r"(.*-)?(?:\+|draw|plus)-?(\d+)", name):
        return f"{draws[1] or 'wild-'}draw-{_DRAW_WORDS.get(draws[2], draws[2])}"
    return name


def card_named(look: str, title: str) -> Card:
    """The name in logs of a card that a player has titled: `Dad's Sock!` on red gives `red-dads-sock`.

    `look` is a colour or `wild`. With an empty title the result is `look` itself.
    """
    text = unicodedata.normalize("NFKC", title).casefold().strip()
    plain = re.sub(r"['’]", "", text).replace("+", " plus ")
    words = "".join(letter if letter.isalnum() else " " for letter in plain).split()
    name = "-".join(words[: MAX_NAME_WORDS // 2])[:80].rstrip("-") or text.encode().hex()[:24]
    return standard_spelling(f"{look}-{name}") if name else look


def spoken_colour(colour: str) -> str:
    """The colour's name in the app's language."""
    names = {
        "red": _("red"),
        "yellow": _("yellow"),
        "green": _("green"),
        "blue": _("blue"),
        "purple": _("purple"),
        "pink": _("pink"),
        "teal": _("teal"),
        "orange": _("orange"),
    }
    return names.get(colour, colour)


def _spoken_face(face: str) -> str:
    printed = {
        "skip": pgettext("card", "Skip"),
        "reverse": pgettext("card", "Reverse"),
        "draw-one": pgettext("card", "Draw One"),
        "draw-two": pgettext("card", "Draw Two"),
        "draw-four": pgettext("card", "Draw Four"),
        "draw-five": pgettext("card", "Draw Five"),
        "skip-everyone": pgettext("card", "Skip Everyone"),
        "discard-all": pgettext("card", "Discard All"),
        "flip": pgettext("card", "Flip"),
        "plus": pgettext("card", "Plus"),
        "skip-to": pgettext("card", "Skip To"),
        "giving": pgettext("card", "Giving"),
        "shield": pgettext("card", "Shield"),
        "wild": pgettext("card", "Wild"),
        "wild-draw-two": pgettext("card", "Wild Draw Two"),
        "wild-draw-four": pgettext("card", "Wild Draw Four"),
        "wild-draw-six": pgettext("card", "Wild Draw Six"),
        "wild-draw-ten": pgettext("card", "Wild Draw Ten"),
        "wild-draw-colour": pgettext("card", "Wild Draw Colour"),
        "wild-reverse-draw-four": pgettext("card", "Wild Reverse Draw Four"),
        "wild-colour-roulette": pgettext("card", "Wild Colour Roulette"),
        "wild-shuffle-hands": pgettext("card", "Wild Shuffle Hands"),
        "wild-swap-hands": pgettext("card", "Wild Swap Hands"),
        "wild-customizable": pgettext("card", "Wild Customizable"),
        "wild-part-of-your-world": pgettext("card", "Wild Part of Your World"),
        "wild-best-of-both-worlds": pgettext("card", "Wild Best of Both Worlds"),
    }
    words = (word if word in ("of", "the", "a") else word.capitalize() for word in face.split("-"))
    return printed.get(face) or " ".join(words)


def spoken(card: Card, title: str | None = None) -> str:
    """The card as people say it: `red 5`, `blue Draw Two`. A player's own `title` is kept as written."""
    if card == UNKNOWN:
        return _("a card nobody saw")
    face, colour = title or _spoken_face(face_of(card)), colour_of(card)
    if colour is None or colour == card:
        return spoken_colour(card) if colour else face
    return pgettext("card", "{colour} {face}").format(colour=spoken_colour(colour), face=face)
