"""The steps that a card's effect is built from, in edition files and in Remix announcements alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from kibitz.rules.cards import spoken
from kibitz.rules.errors import ReadError, shown
from kibitz.rules.tokenizer import (
    Cursor,
    Slot,
    Word,
    fields_of,
    quote,
    read_first,
    split_words,
    write_pattern,
)

MAX_STEPS = 12
MAX_COUNT = 20


class Do(StrEnum):
    """The kinds of step. Each one's value is its text form."""

    PENALTY = "penalty {count}"
    PENALTY_TO = "penalty {count} to {who:one}"
    DRAW = "{who} draws {count}"
    DRAW_UNTIL_COLOUR = "{who:one} draws until colour"
    SKIP = "skip"
    PLAY_AGAIN = "play again"
    REVERSE = "reverse"
    TURN_TO = "turn to {who:one}"
    PICKS_COLOUR = "{who:one} picks colour"
    TAKE_TOP = "take top"
    SWAP_HANDS = "swap hands"
    PASS_HANDS = "pass hands"
    SHUFFLE_HANDS = "shuffle hands"
    DISCARD_COLOUR = "discard colour"
    GIVE = "give {count} to {who:one}"
    DARE = "dare {who:one} {text} or draw {count}"
    SAY = "say {text}"
    ANY_TIME = "any time"
    BLOCK = "block {faces}"
    SHIELD = "shield {faces}"
    REFLECT = "reflect {faces}"
    CHALLENGE = "challenge colour"
    CHALLENGE_WILDS = "challenge colour or wild"
    GIVE_WHEN_DRAWN = "give when drawn"


WHO = {
    "next": "the next player",
    "previous": "the player before",
    "chosen": "a player you choose",
    "named": "the player named on the card",
    "player": "whoever plays it",
    "others": "everyone else",
    "everyone": "everyone",
}
ONE_PLAYER = tuple(who for who in WHO if who not in ("others", "everyone"))

_MEANINGS = {
    Do.PENALTY: "the next player draws {count} and misses a turn",
    Do.PENALTY_TO: "{who} draws {count} and misses no turn",
    Do.DRAW: "{who} draws {count}",
    Do.DRAW_UNTIL_COLOUR: "{who} draws until a card has this card's colour",
    Do.SKIP: "the next player misses a turn",
    Do.PLAY_AGAIN: "you play again",
    Do.REVERSE: "play turns round",
    Do.TURN_TO: "the turn jumps to {who}",
    Do.PICKS_COLOUR: "{who} picks the colour",
    Do.TAKE_TOP: "you take the card that was on top",
    Do.SWAP_HANDS: "you swap hands with a player you choose",
    Do.PASS_HANDS: "every hand moves on one seat",
    Do.SHUFFLE_HANDS: "all hands are shuffled together and dealt out again",
    Do.DISCARD_COLOUR: "you put down all your cards of this card's colour",
    Do.GIVE: "you give {count} to {who}",
    Do.DARE: "{who} does this or draws {count}: {text}",
    Do.SAY: "{text}",
    Do.ANY_TIME: "you may play it out of turn, right after another player's card",
    Do.BLOCK: "it stops a {faces} played on you",
    Do.SHIELD: "it stops a {faces} of its own colour, or of any colour if it has your name",
    Do.REFLECT: "it sends a {faces} back to whoever played it",
    Do.CHALLENGE: "it can be challenged, and is a bluff if you hold the colour in force",
    Do.CHALLENGE_WILDS: "it can be challenged, and is a bluff if you hold the colour in force or any wild",
    Do.GIVE_WHEN_DRAWN: "whoever draws it hands it to the player named on it",
}


@dataclass(frozen=True, slots=True)
class Step:
    do: Do
    who: str = "next"
    count: int = 1
    text: str = ""
    faces: tuple[str, ...] = ()  # the penalty cards that it answers: `draw-two`, `wild-draw-four`


class Form(NamedTuple):
    """A kind of step as an editor offers it."""

    do: Do
    fields: tuple[str, ...]  # which of Step's fields it takes
    who: tuple[str, ...]  # the choices for `who`
    meaning: str  # plain words, with the fields as `{placeholders}`


FORMS = tuple(Form(do, fields_of(do), ONE_PLAYER if ":one" in do else tuple(WHO), _MEANINGS[do]) for do in Do)


def _read_faces(cursor: Cursor) -> tuple[str, ...]:
    faces = [cursor.take("the card that it answers")]
    while cursor.peek():
        faces.append(cursor.take("a card"))
    if not all(face.key.replace("-", "").isalnum() for face in faces):
        raise cursor.refuse(lambda: "expected the cards that it answers, such as draw-two wild-draw-four")
    return tuple(face.key for face in faces)


_SLOTS = {
    "who": Slot(lambda cursor: cursor.choice("player", WHO)),
    "one": Slot(lambda cursor: cursor.choice("single player", ONE_PLAYER)),
    "count": Slot(lambda cursor: cursor.number(1, MAX_COUNT)),
    "text": Slot(Cursor.text, quote),
    "faces": Slot(_read_faces, " ".join),
}


def _read_step(words: list[Word]) -> Step:
    try:
        do, values = read_first(Do, Cursor(words), _SLOTS)
    except ReadError as error:
        raise ReadError(f"in the step {shown(' '.join(word.text for word in words))}, {error}") from None
    return Step(do, **values)


def read_steps(words: list[Word]) -> tuple[Step, ...]:
    groups = [list(group) for comma, group in groupby(words, lambda word: word.key == ",") if not comma]
    if len(groups) > MAX_STEPS:
        raise ReadError(f"an effect has at most {MAX_STEPS} steps")
    return tuple(_read_step(group) for group in groups)


def parse_steps(text: str) -> tuple[Step, ...]:
    """The steps in text such as `others draw 2, reverse`."""
    return read_steps(split_words(text))


def format_steps(steps: Iterable[Step]) -> str:
    return ", ".join(write_pattern(step.do, step, _SLOTS) for step in steps)


def describe(step: Step) -> str:
    """The step as one plain sentence."""
    sentence = _MEANINGS[step.do].format(
        who=WHO[step.who],
        count="a card" if step.count == 1 else f"{step.count} cards",
        text=step.text,
        faces=" or ".join(map(spoken, step.faces)),
    )
    return sentence[:1].upper() + sentence[1:] + ("" if sentence.endswith((".", "!", "?")) else ".")
