"""The kinds of card in a deck, and what each does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from kibitz.i18n import _
from kibitz.rules.cards import COLOURS, Card, face_of, is_wild, number_of, spoken
from kibitz.rules.steps import Do, Step, describe

MAX_DECK = 500

# These say when a card may be played, or are done as it lands. All other steps run in order afterwards.
_TRAITS = frozenset(
    [
        Do.ANY_TIME,
        Do.TAKE_TOP,
        Do.BLOCK,
        Do.SHIELD,
        Do.REFLECT,
        Do.CHALLENGE,
        Do.CHALLENGE_WILDS,
        Do.GIVE_WHEN_DRAWN,
        Do.DRAW_WHEN_DRAWN,
    ]
)
PENALTIES = frozenset([Do.PENALTY, Do.PENALTY_TO, Do.REVERSE_PENALTY])
DRAWS = PENALTIES | {Do.PENALTY_UNTIL_COLOUR, Do.DRAW, Do.DRAW_UNTIL_COLOUR, Do.DRAW_UNTIL}


@dataclass(frozen=True)
class Effect:
    """What a card does."""

    steps: tuple[Step, ...] = ()

    @cached_property
    def does(self) -> frozenset[Do]:
        return frozenset(step.do for step in self.steps)

    @cached_property
    def actions(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.do not in _TRAITS)

    @cached_property
    def answers(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.faces)

    @cached_property
    def penalty(self) -> int:
        """How many cards it adds to a stack."""
        return sum(step.count for step in self.steps if step.do in PENALTIES)

    @property
    def gives_penalty(self) -> bool:
        return self.penalty > 0


@dataclass(frozen=True)
class Kind:
    """All the copies of one card."""

    card: Card
    count: int = 0  # shuffled into the deck
    points: int = 0
    effect: Effect = Effect()
    symbol: str = ""  # what it matches and is answered as, where that is not its own face
    spare: int = 0  # further copies, which may turn up without being announced
    box: int = 0  # further copies, which players add with a name on them
    names: tuple[str, ...] = ()  # the players written on it
    named_effect: Effect = Effect()
    marks: bool = False  # whether a tally mark can raise its penalty
    blank: bool = False  # whether the table writes its effect
    extra: tuple[str, ...] = ()  # if any, it is in the deck only under these values of `extra-cards`
    side: str = ""  # `light` or `dark` if it is on only one side of a two-sided deck
    own_title: str = ""  # as a player wrote it

    @cached_property
    def face(self) -> str:
        return self.symbol or face_of(self.card)

    @property
    def title(self) -> str:
        return spoken(self.card, self.own_title)

    @property
    def description(self) -> str:
        """What the card does, in plain sentences."""
        steps = (self.named_effect if self.names else self.effect).steps
        picks = is_wild(self.card) and all(step.do is not Do.PICKS_COLOUR for step in steps)
        return " ".join([_("You pick the colour.")] * picks + [describe(step) for step in steps])


def usual_points(card: Card) -> int:
    number = number_of(card)
    return min(number, 1000) if number is not None else 50 if is_wild(card) else 20


class Deck:
    """The cards in play this round; of a two-sided deck, one side. Immutable."""

    def __init__(
        self, kinds: Iterable[Kind], colours: tuple[str, ...] = COLOURS, side: str | None = None
    ) -> None:
        self.colours, self.side = colours, side
        self.kinds: Mapping[Card, Kind] = {kind.card: kind for kind in kinds if kind.count + kind.spare}
        self.size = sum(kind.count for kind in self.kinds.values())
        self.answerable = frozenset(
            face
            for kind in self.kinds.values()
            for step in kind.effect.answers + kind.named_effect.answers
            for face in step.faces
        )
        self.extra_draws = frozenset(  # the numbers of cards that drawing some card costs
            step.count
            for kind in self.kinds.values()
            for step in kind.effect.steps + kind.named_effect.steps
            if step.do is Do.DRAW_WHEN_DRAWN
        )
        self.titles = {kind.card: kind.own_title for kind in self.kinds.values() if kind.own_title}
        self._hash = hash(frozenset(self.kinds))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self.kinds == other.kinds

    def __repr__(self) -> str:
        return f"<Deck of {self.size} cards>"

    def kind(self, card: Card) -> Kind:
        """The card's kind; for a card that the deck lacks, one with no effect and no points."""
        return self.kinds.get(card) or Kind(card)

    def cards(self) -> list[Card]:
        """Every card that is shuffled in, once a copy."""
        return [kind.card for kind in self.kinds.values() for _ in range(kind.count)]

    def copies(self, card: Card) -> int:
        kind = self.kinds.get(card)
        return kind.count + kind.spare if kind else 0

    def points(self, card: Card) -> int:
        return self.kind(card).points
