"""What simulated players write on cards before a round."""

from random import Random

from kibitz.rules.cards import COLOURS
from kibitz.rules.events import (
    AddCard,
    AddMark,
    AddName,
    AnnounceCard,
    AnnounceEvery,
    AnnounceRule,
    AnnounceText,
    Event,
)
from kibitz.rules.steps import parse_steps
from kibitz.rules.uno import State

_CARDS = {
    "storm": "others draw 1, reverse",
    "target": "chosen draws 2",
    "mirror": "reflect draw-two wild-draw-four",
    "sweep": "discard colour",
    "hunt": "next draws until colour, skip",
    "present": "give 2 to chosen",
    "crab": 'dare next "Walk like a crab" or draw 2',
    "encore": "play again",
    "trade": "swap hands",
    "flood": "penalty 5",
}


def invent(state: State, player: str, random: Random) -> Event:
    """Something that the player might add. The referee may refuse it, as when the box has run out."""
    if state.edition.writing == "box":
        kinds, name = state.edition.kinds, random.choice(state.players)
        return random.choice(
            [
                *(AddCard(player, kind.card, name) for kind in kinds if kind.box),
                *(AddMark(player, kind.card) for kind in kinds if kind.marks),
                *(
                    AddName(player, kind.card, name)
                    for kind in kinds
                    if kind.count and kind.named_effect.steps
                ),
            ]
        )
    look = random.choice(("wild", *COLOURS))
    return random.choice(
        [
            *(AnnounceCard(player, f"{look}-{name}", parse_steps(steps)) for name, steps in _CARDS.items()),
            AnnounceCard(player, "wild-draw-four"),
            AnnounceEvery(player, "5", parse_steps("reverse")),
            AnnounceRule(player, random.choice(("stacking", "jump-in", "seven-zero", "multiples"))),
            AnnounceText(player, "Whisper all round"),
        ]
    )
