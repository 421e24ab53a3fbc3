"""How players and cards look, by name, for every screen and every thread."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kibitz.rules.cards import DARK
from kibitz.rules.tokenizer import name_key
from kibitz.storage.profiles import COLOURS, Profile, Profiles

AVATARS = "cat", "bear", "rabbit", "owl", "fish", "ghost", "flower", "rocket", "crown", "shell", "jester"
"""The pictures that a player may choose from."""


class Look(NamedTuple):
    colour: int
    """A place in the theme's players' colours."""
    avatar: str = ""


_saved: tuple[Sequence[Profile], Mapping[str, Profile]] = (), {}


def load(stored: Profiles) -> None:
    """Reads the saved players again. Call it on the thread that owns the store."""
    global _saved
    by_id = {profile.id: profile for profile in stored.all()}
    # A game that was begun before a rename still has the old name.
    former = {name_key(name): by_id[own] for name, own in stored.former_names().items() if own in by_id}
    _saved = list(by_id.values()), former | {name_key(profile.name): profile for profile in by_id.values()}


def profiles() -> Sequence[Profile]:
    """The saved players, oldest first."""
    return _saved[0]


def profile_of(name: str) -> Profile | None:
    return _saved[1].get(name_key(name))


def look_of(name: str, seat: int = 0) -> Look:
    """A player's own look, or for a guest their seat's colour."""
    profile = profile_of(name)
    if profile is None:
        return Look(seat % COLOURS)
    return Look(profile.colour % COLOURS, profile.avatar if profile.avatar in AVATARS else "")


def face_key(card: str, title: str = "", side: str | None = None) -> str:
    """Returns the name of the picture for a card with a title that a player wrote, or for a dark wild."""
    dark = side == DARK and card == "wild"
    return "\n".join([card, title, DARK if dark else ""]) if title or dark else card


def initial(name: str) -> str:
    return next((letter for letter in name if unicodedata.category(letter)[0] != "P"), name[:1]).upper()[:1]


def is_same_player(one: str, other: str) -> bool:
    """Whether the two names are one player's, who may have been renamed in between."""
    profile = profile_of(one)
    return one == other or (profile is not None and profile == profile_of(other))
