"""Which cards of this deck a sighting may have been."""

from functools import lru_cache

import numpy as np

from kibitz.follow.uno.model import CameraErrors, Habits
from kibitz.rules.cards import KNOWN_CARDS, STANDARD_CARDS, UNKNOWN, colour_of, face_of, is_wild
from kibitz.rules.uno import Deck, State, fits
from kibitz_vision.observations import ClassScores

ACTIONS = ("skip", "reverse", "draw-two", "draw-one", "draw-five", "skip-everyone")
_NAMEABLE = KNOWN_CARDS - {card for card in STANDARD_CARDS if is_wild(card)}
_NAMEABLE |= {"wild", "wild-draw-four", "wild-customizable"}
_LOOKS_LIKE = {
    "red": ("pink", "orange"),
    "yellow": ("orange",),
    "green": ("teal",),
    "blue": ("teal", "purple"),
}
_ACROSS_SIDES = {
    (a, b)
    for light, darks in _LOOKS_LIKE.items()
    for dark in darks
    for a, b in ((light, dark), (dark, light))
}
"""The colours of a two-sided deck that a lamp can make one look like the other."""


def misread_chance(recent: list[ClassScores], camera: CameraErrors) -> float:
    """Returns the chance that a card is not what it seems. Where many are unclear, sure ones err too."""
    doubts = sorted(1 - (names[0][1] if names else 0.0) for names in recent)[:-1]  # one is just bad luck
    return camera.misread + camera.misread_in_murk * sum(doubt**2 for doubt in doubts) / max(4, len(doubts))


def chances(
    names: ClassScores, state: State, misread: float, camera: CameraErrors, laid_out: bool = False
) -> dict[str, float]:
    """Returns how well each card explains the sighting. `unknown` stands for any one unlisted card.

    A card that is `laid_out` shows the side in play, so a colour of the other side is only the lamp's. No
    rule could favour its other names either, so they count in full.
    """
    kinds, least = state.deck.kinds, 1 if laid_out else camera.clear_runners_up
    doubt = float(np.interp(names[0][1] if names else 0.0, camera.plain_from, (1, least)))
    weighed = {name: chance * (doubt if rank else 1) for rank, (name, chance) in enumerate(names)}
    found = {name: chance for name, chance in weighed.items() if name in kinds}
    hidden = state.hidden_deck.kinds if state.hidden_deck else ()
    foreign = {name: chance for name, chance in weighed.items() if name not in kinds and name not in hidden}
    for name in (name for name in weighed if name in hidden):
        for colour in (colour for colour in state.colours if (colour_of(name), colour) in _ACROSS_SIDES):
            if (card := f"{colour}-{face_of(name)}") in kinds:
                found[card] = found.get(card, 0.0) + weighed[name] * (1 if laid_out else misread)
    rest = doubt * max(0.0, 1 - sum(chance for _, chance in names))
    # Until it is taught an edition's own cards, the recogniser sees a stranger, or the nearest plain card.
    own = [card for card in kinds if card not in _NAMEABLE and card not in found]
    for card in own:
        alike = sum(
            chance
            for name, chance in foreign.items()
            if name == UNKNOWN or colour_of(name) == colour_of(card)
        )
        found[card] = (
            alike + rest / len(kinds) + camera.own_card_as_wild * weighed.get("wild", 0) * is_wild(card)
        )
        if names and names[0][0] in kinds and names[0][1] < camera.clear:
            # A known card is seldom doubted at all, so how much it is doubted says little more.
            found[card] += camera.own_card_as_plain[colour_of(names[0][0]) == colour_of(card)]
    other = (rest + sum(foreign.values()) * (camera.foreign_is_misread if own else 1) + misread) / len(kinds)
    return {card: chance for card, chance in found.items() if chance > 2 * other} | {UNKNOWN: other}


def unseen_actions(state: State) -> list[str]:
    """Returns the cards that, played unseen, would show in whose turn comes next."""
    cards = *(f"{state.colour}-{face}" for face in ACTIONS), "wild-draw-four"
    return [card for card in cards if card in state.deck.kinds]


def share_of_plays(state: State, card: str, habits: Habits) -> float:
    """Returns the chance that a card laid now is this one: of those that fit if it does, or else of all."""
    if card == UNKNOWN:
        return 1.0
    copies = max(habits.copy_in_hand, state.deck.copies(card) - state.discards.count(card))
    if state.colour is None or state.top is None or not fits(state, card):
        return copies / state.deck.size
    return copies / _fitting(state.deck, state.colour, state.deck.kind(state.top).face)


@lru_cache(512)
def _fitting(deck: Deck, colour: str, face: str) -> int:
    kinds = deck.kinds.values()
    return max(
        1, sum(kind.count for kind in kinds if colour_of(kind.card) in (None, colour) or kind.face == face)
    )
