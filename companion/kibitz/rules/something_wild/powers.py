"""Power cards: what they can do, and which three cards score."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from kibitz.i18n import N_, _, listed
from kibitz.rules.cards import FIVE_COLOURS, Card, colour_of, face_of, number_of, spoken_colour
from kibitz.rules.errors import ReadError, shown
from kibitz.rules.house_rules import Rules
from kibitz.rules.tokenizer import Cursor, Slot, quote, read_first, split_words, write_pattern

NUMBERS = tuple("123456789")


class Does(StrEnum):
    """The kinds of power. Each one's value is its text form."""

    WILD_COLOUR = "any colour for {which}"
    WILD_NUMBER = "any number for {which}"
    SCORE_NUMBERS = "score numbers {which:numbers}"
    SCORE_COLOURS = "score colours {which:colours}"
    SCORE_SUM = "score sum {total}"
    EXTRA = "extra play"
    EXTRA_WITH = "extra play with {which:colours}"
    FLIP = "flip"
    GUESS = "guess"
    STEAL = "steal"
    SWAP = "swap"
    PASS = "pass"
    SAY = "say {text}"


_MEANINGS = {
    Does.WILD_COLOUR: N_("This turn, your {cards} can be any colour."),
    Does.WILD_NUMBER: N_("This turn, your {cards} can be any number."),
    Does.SCORE_NUMBERS: N_("Three cards score if each is a {which}."),
    Does.SCORE_COLOURS: N_("Three cards score if they are {all}."),
    Does.SCORE_SUM: N_("Three cards score if their numbers make {total}."),
    Does.EXTRA: N_("Draw and play one more card."),
    Does.EXTRA_WITH: N_("Have a {which} card in front of you? Draw and play one more card."),
    Does.FLIP: N_("Turn over the top card of the deck. Keep it if you have its colour in front of you."),
    Does.GUESS: N_("Name a number, then peek at the hand on your right. Each match earns you one more card."),
    Does.STEAL: N_("Take a card from in front of another player."),
    Does.SWAP: N_("Swap a card in front of you for one in front of another player."),
    Does.PASS: N_("Everyone passes one card in front of them to the left."),
    Does.SAY: "{text}",
}
SCORING = frozenset(
    [Does.WILD_COLOUR, Does.WILD_NUMBER, Does.SCORE_NUMBERS, Does.SCORE_COLOURS, Does.SCORE_SUM]
)


@dataclass(frozen=True)
class Power:
    name: str  # starts with its colour
    does: Does
    which: tuple[str, ...] = ()  # the colours or numbers that it is about
    total: int = 0
    text: str = ""

    @property
    def colour(self) -> str | None:
        return colour_of(self.name)

    @property
    def effect(self) -> str:
        return write_pattern(self.does, self, _SLOTS)

    def covers(self, card: Card) -> bool:
        return colour_of(card) in self.which or face_of(card) in self.which

    def describe(self, rules: Rules) -> str:
        """The power in plain words, in the app's language."""
        words = [spoken_colour(word) for word in self.which]
        if rules.one_of_each:
            each = listed([_("one {colour}").format(colour=word) for word in words])
        else:
            each = listed([_("all {colour}").format(colour=word) for word in words], "or")
        # Translators: the cards of one number or one colour, as in "your 4s" or "your red cards".
        cards = [
            (_("{which}s") if word in NUMBERS else _("{which} cards")).format(which=word) for word in words
        ]
        return _(_MEANINGS[self.does]).format(
            cards=listed(cards), which=listed(words, "or"), all=each, total=self.total, text=self.text
        )


def _some_of(what: str, choices: tuple[str, ...]) -> Slot:
    def read(cursor: Cursor) -> tuple[str, ...]:
        chosen = [cursor.choice(what, choices)]
        while cursor.peek():
            chosen.append(cursor.choice(what, choices))
        return tuple(dict.fromkeys(chosen))

    return Slot(read, " ".join)


_SLOTS = {
    "which": _some_of("colour or number", FIVE_COLOURS + NUMBERS),
    "numbers": _some_of("number", NUMBERS),
    "colours": _some_of("colour", FIVE_COLOURS),
    "total": Slot(lambda cursor: cursor.number(3, 27)),
    "text": Slot(Cursor.text, quote),
}


def parse_power(name: str, effect: str) -> Power:
    try:
        does, values = read_first(Does, Cursor(split_words(effect)), _SLOTS)
    except ReadError as error:
        raise ReadError(f"in the power {shown(effect)}, {error}") from None
    return Power(name, does, **values)


def scores(cards: Sequence[Card], power: Power | None, rules: Rules) -> bool:
    """Whether these cards are a set or a run, or score by the power in use."""
    numbers = [number for card in cards if (number := number_of(card))]
    if not len(cards) == len(numbers) == 3:
        return False
    colours = [colour_of(card) for card in cards]
    if power:
        covered = [power.covers(card) for card in cards]
        if power.does is Does.WILD_NUMBER:
            numbers = [number for number, wild in zip(numbers, covered, strict=True) if not wild]
        elif power.does is Does.WILD_COLOUR:
            colours = [colour for colour, wild in zip(colours, covered, strict=True) if not wild]
        elif _makes_pattern(power, all(covered), sum(numbers), len(set(colours)), rules):
            return True
    if len(set(numbers)) <= 1:
        return True
    return len(set(colours)) <= 1 and len(set(numbers)) == len(numbers) and max(numbers) - min(numbers) <= 2


def _makes_pattern(power: Power, all_covered: bool, total: int, colours: int, rules: Rules) -> bool:
    if power.does is Does.SCORE_COLOURS:
        return all_covered and colours == (min(3, len(power.which)) if rules.one_of_each else 1)
    return (power.does is Does.SCORE_NUMBERS and all_covered) or (
        power.does is Does.SCORE_SUM and total == power.total
    )
