"""The steps that a card's effect is built from, in edition files and in Remix announcements alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from kibitz.i18n import N_, _, listed, ngettext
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
    PENALTY_UNTIL_COLOUR = "penalty until colour"
    REVERSE_PENALTY = "reverse penalty {count}"
    DRAW = "{who} draws {count}"
    DRAW_UNTIL_COLOUR = "{who:one} draws until colour"
    DRAW_UNTIL = "{who:one} draws until {text}"
    SKIP = "skip"
    PLAY_AGAIN = "play again"
    REVERSE = "reverse"
    FLIP = "flip"
    TURN_TO = "turn to {who:one}"
    PICKS_COLOUR = "{who:one} picks colour"
    TAKE_TOP = "take top"
    SWAP_HANDS = "swap hands"
    PASS_HANDS = "pass hands"
    SHUFFLE_HANDS = "shuffle hands"
    DISCARD_COLOUR = "discard colour"
    DISCARD_ANY = "discard any"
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
    DRAW_WHEN_DRAWN = "draw {count} when drawn"


WHO = {
    "next": N_("the next player"),
    "previous": N_("the player before"),
    "chosen": N_("a player you choose"),
    "named": N_("the player named on the card"),
    "player": N_("whoever plays it"),
    "others": N_("everyone else"),
    "everyone": N_("everyone"),
}
ONE_PLAYER = tuple(who for who in WHO if who not in ("others", "everyone"))


@dataclass(frozen=True, slots=True)
class Step:
    do: Do
    who: str = "next"
    count: int = 1
    text: str = ""
    faces: tuple[str, ...] = ()  # the cards that it answers: `draw-two`, `wild-draw-four`


class Form(NamedTuple):
    """A kind of step as an editor offers it."""

    do: Do
    fields: tuple[str, ...]  # which of Step's fields it takes
    who: tuple[str, ...]  # the choices for `who`
    needs_names: bool  # whether it is only for cards with players' names on them


FORMS = tuple(
    Form(do, fields_of(do), ONE_PLAYER if ":one" in do else tuple(WHO), do in (Do.SHIELD, Do.GIVE_WHEN_DRAWN))
    for do in Do
)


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


def _meaning(step: Step) -> str:
    """The step's sentence in the app's language, with its fields still as `{placeholders}`."""
    count = step.count
    return {
        Do.PENALTY: ngettext(
            "The next player draws {count} card and misses a turn.",
            "The next player draws {count} cards and misses a turn.",
            count,
        ),
        Do.PENALTY_TO: ngettext(
            "{who} draws {count} card, but still gets a turn.",
            "{who} draws {count} cards, but still gets a turn.",
            count,
        ),
        Do.PENALTY_UNTIL_COLOUR: _(
            "The next player draws until this card's colour comes up, and misses a turn."
        ),
        Do.REVERSE_PENALTY: ngettext(
            "Play turns round. Then the next player draws {count} card and misses a turn.",
            "Play turns round. Then the next player draws {count} cards and misses a turn.",
            count,
        ),
        Do.DRAW: ngettext("{who} draws {count} card.", "{who} draws {count} cards.", count),
        Do.DRAW_UNTIL_COLOUR: _("{who} draws until this card's colour comes up."),
        Do.DRAW_UNTIL: _("{who} draws until this comes up: {text}"),
        Do.SKIP: _("The next player misses a turn."),
        Do.PLAY_AGAIN: _("You play again."),
        Do.REVERSE: _("Play turns round."),
        Do.FLIP: _("Turn over the discard pile, the draw pile and every hand."),
        Do.TURN_TO: _("{who} goes next."),
        Do.PICKS_COLOUR: _("{who} picks the colour."),
        Do.TAKE_TOP: _("You take the card that was on top."),
        Do.SWAP_HANDS: _("You swap hands with a player you choose."),
        Do.PASS_HANDS: _("Everyone passes their hand to the next player."),
        Do.SHUFFLE_HANDS: _("All hands are shuffled together and dealt out again."),
        Do.DISCARD_COLOUR: _("You put down all your cards of this card's colour."),
        Do.DISCARD_ANY: _("You put down the other cards that this card asks for."),
        Do.GIVE: ngettext("{who} gets {count} card from you.", "{who} gets {count} cards from you.", count),
        Do.DARE: ngettext(
            "{who} does this or draws {count} card: {text}",
            "{who} does this or draws {count} cards: {text}",
            count,
        ),
        Do.SAY: "{text}",
        Do.ANY_TIME: _("You may play it out of turn, right after another player's card."),
        Do.BLOCK: _("It stops a {faces} played on you."),
        Do.SHIELD: _("It stops a {faces} of its own colour, or of any colour if it has your name."),
        Do.REFLECT: _("It sends a {faces} back to whoever played it."),
        Do.CHALLENGE: _("It can be challenged. It is a bluff if you hold the colour that it was played on."),
        Do.CHALLENGE_WILDS: _(
            "It can be challenged. It is a bluff if you hold any wild, or the colour that it was played on."
        ),
        Do.GIVE_WHEN_DRAWN: _("Whoever draws it hands it to the player named on it."),
        Do.DRAW_WHEN_DRAWN: ngettext(
            "Whoever draws it shows it, and draws {count} more card.",
            "Whoever draws it shows it, and draws {count} more cards.",
            count,
        ),
    }[step.do]


def describe(step: Step) -> str:
    """The step in plain words, in the app's language."""
    faces = listed(map(spoken, step.faces), "or") if step.faces else ""
    sentence = _meaning(step).format(who=_(WHO[step.who]), count=step.count, text=step.text, faces=faces)
    return sentence[:1].upper() + sentence[1:] + ("" if sentence.endswith((".", "!", "?")) else ".")
