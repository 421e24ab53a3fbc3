"""Which cards of this deck a sighting may have been."""

from kibitz.follow.uno import costs
from kibitz.rules.cards import KNOWN_CARDS, STANDARD_CARDS, UNKNOWN, colour_of, face_of, is_wild
from kibitz.rules.uno import State
from kibitz_vision.observations import ClassScores

ACTIONS = ("skip", "reverse", "draw-two", "draw-one", "draw-five", "skip-everyone")
CLEAR = 0.97
"""From this confidence on, a sighting is clear: what would be legal no longer argues with it."""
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


def misread_chance(recent: list[ClassScores]) -> float:
    """That a card is not what it plainly seems. Where many are hard to read, sure sightings err too."""
    doubts = sorted(1 - (names[0][1] if names else 0.0) for names in recent)[:-1]  # one is just bad luck
    return costs.MISREAD + costs.MISREAD_IN_MURK * sum(doubts) / max(4, len(doubts))


def chances(names: ClassScores, state: State, misread: float) -> dict[str, float]:
    """How well each card explains the sighting. `unknown` stands for any one card that is not listed."""
    kinds = state.deck.kinds
    doubt = 0.1 if names and names[0][1] >= CLEAR else 1.0
    weighed = {name: chance * (doubt if rank else 1) for rank, (name, chance) in enumerate(names)}
    found = {name: chance for name, chance in weighed.items() if name in kinds}
    hidden = state.hidden_deck.kinds if state.hidden_deck else ()
    foreign = {name: chance for name, chance in weighed.items() if name not in kinds and name not in hidden}
    for name in (name for name in weighed if name in hidden):
        for colour in (colour for colour in state.colours if (colour_of(name), colour) in _ACROSS_SIDES):
            if (card := f"{colour}-{face_of(name)}") in kinds:
                found[card] = found.get(card, 0.0) + weighed[name] * misread
    rest = doubt * max(0.0, 1 - sum(chance for _, chance in names))
    # Until it is taught an edition's own cards, the recogniser sees a stranger, or the nearest plain card.
    own = [card for card in kinds if card not in _NAMEABLE and card not in found]
    for card in own:
        alike = sum(
            chance
            for name, chance in foreign.items()
            if name == UNKNOWN or colour_of(name) == colour_of(card)
        )
        found[card] = alike + rest / 54 + 0.1 * weighed.get("wild", 0) * is_wild(card)
        if names and names[0][0] in kinds and names[0][1] < CLEAR:
            same_colour = colour_of(names[0][0]) == colour_of(card)
            found[card] += (1 - names[0][1]) * (0.3 if same_colour else 0.03)
    other = (rest + sum(foreign.values()) * (0.05 if own else 1) + misread) / 54
    return {card: chance for card, chance in found.items() if chance > 2 * other} | {UNKNOWN: other}


def unseen_actions(state: State) -> list[str]:
    """Cards that nobody saw, but that would show in whose turn comes next."""
    return [card for face in ACTIONS if (card := f"{state.colour}-{face}") in state.deck.kinds]


def rarity(state: State, card: str) -> float:
    """The cost of a player laying this very card, given that it fits."""
    if card == UNKNOWN:
        return 0.0
    base = costs.A_FITTING_CARD if state.colour or is_wild(card) else costs.ANY_CARD
    return base + costs.EACH_COPY_FACE_UP * min(2, state.discards.count(card))
