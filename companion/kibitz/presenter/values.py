"""What a screen shows and what its buttons do, as immutable values. All text is already translated."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from kibitz.journal import Change
from kibitz.rules.cards import Card
from kibitz.rules.events import Event


@dataclass(frozen=True, slots=True)
class Selection:
    """What one screen has chosen that is not in the log. It lapses when the log changes."""

    at: tuple[int, str] | None = None
    """The id and text of the log's last line when it was made."""
    keypad: bool = False
    """Cards are tapped in although the camera is following. This does not lapse."""
    dealer: str = ""
    """Who deals next, if not the usual player. This lasts until the deal."""
    unconfirmed: bool = False
    """The table would rather not say how things stand. This lasts for as long as the doubt."""
    dismissed: tuple[str, ...] = ()
    """The kinds of prompt that were put away unanswered."""
    step: str = ""
    """The part of a longer answer that is being given."""
    power: str = ""
    cards: tuple[Card, ...] = ()
    places: tuple[int, ...] = ()
    page: int = 0


class SheetName(StrEnum):
    """The sheets that an option, or a tap on the table itself, can open."""

    CAMERA = auto()
    CAN_I = auto()
    CAUGHT = auto()
    CHALLENGE = auto()
    COLOUR = auto()
    COUNT_CARDS = auto()
    EDIT_MOVE = auto()
    HAND_COUNT = auto()
    HOME = auto()
    MENU = auto()
    PLAY_AGAIN = auto()
    PRIVATE_SCAN = auto()
    REMIX = auto()
    SCORES = auto()
    SEAT = auto()
    SET_TABLE = auto()
    STAR_CARDS = auto()
    TONIGHT = auto()
    TOP_CARD = auto()


@dataclass(frozen=True, slots=True)
class EditLog:
    """The action of changing the log, through `Session.edit`."""

    edits: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class AnswerQuestion:
    """The action of answering the follower's question, through `Session.answer`."""

    question: int
    answer: str


@dataclass(frozen=True, slots=True)
class ConfirmTable:
    """The action of logging any corrections, and saying that the turn and the counts are then right."""

    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Select:
    """The action of presenting the same snapshot again with this selection."""

    selection: Selection


@dataclass(frozen=True, slots=True)
class OpenSheet:
    sheet: SheetName
    entry: int | None = None
    """The id of the line that it is about."""
    player: str = ""


@dataclass(frozen=True, slots=True)
class ShowHint:
    """The action of showing a line that goes by itself, and changing nothing."""

    text: str


GameAction = EditLog | AnswerQuestion | ConfirmTable
OptionAction = GameAction | Select | OpenSheet | ShowHint


@dataclass(frozen=True, slots=True)
class Option:
    """One answer to a prompt."""

    id: str
    """Unique in its prompt, and the same in every language."""
    label: str
    action: OptionAction
    detail: str = ""
    icon: str = ""
    cards: tuple[Card, ...] = ()
    """The cards that stand for it."""
    colour: str = ""
    player: str = ""
    primary: bool = False
    """It is the usual answer, or has been picked."""
    dimmed: bool = False
    """The rules are against it. It can still be chosen, since the table may well do it."""


class GroupLayout(StrEnum):
    CHOICES = auto()
    """A few large buttons with an icon and a detail."""
    TILES = auto()
    """A list with a card and a detail on each line."""
    CARDS = auto()
    COLOURS = auto()
    NUMBERS = auto()
    PLAYERS = auto()
    POWERS = auto()
    SETS = auto()
    """Each option is several cards."""


@dataclass(frozen=True, slots=True)
class OptionGroup:
    layout: GroupLayout
    options: tuple[Option, ...]
    title: str = ""


@dataclass(frozen=True, slots=True)
class KeypadView:
    """A key for each card, whose id is the card. A key with no colour belongs under every tab."""

    colours: tuple[str, ...]
    colour: str
    """The tab to open on."""
    keys: tuple[Option, ...]


class PromptKind(StrEnum):
    TURN = auto()
    ORDER = auto()
    """A card has told someone to do something. Play may go on without an answer."""
    FOUL = auto()
    QUESTION = auto()
    """The camera is in doubt."""
    CONFIRM = auto()
    """Play went unwatched, and the table is asked how things stand."""
    COLOUR = auto()
    PENALTY = auto()
    VERDICT = auto()
    CHOOSE = auto()
    DARE = auto()
    DRAW_COUNT = auto()
    DISCARD = auto()
    TURN_UP = auto()
    COUNT = auto()
    UNCOUNTED = auto()
    STARS = auto()
    """The game has ended, and its winner depends on star cards that are still to be counted."""
    DEAL = auto()
    WINNER = auto()
    """Scores only: who won the round?"""
    OVER = auto()


class Mood(StrEnum):
    PLAIN = auto()
    GOOD = auto()
    NOTICE = auto()
    ALERT = auto()


@dataclass(frozen=True, slots=True)
class Prompt:
    """The one thing that the table is asked or told now."""

    kind: PromptKind
    title: str
    text: str = ""
    players: tuple[str, ...] = ()
    """Those spoken to. Nobody in particular means the whole table."""
    groups: tuple[OptionGroup, ...] = ()
    keypad: KeypadView | None = None
    foot: tuple[Option, ...] = ()
    """Small buttons, in a row below the rest."""
    toggle: Option | None = None
    """Switches between the keypad and leaving it to the camera."""
    notes: tuple[str, ...] = ()
    """Steps to follow in order, or a dare."""
    cards: tuple[Card, ...] = ()
    """Cards to show with it, such as the losers' that have been read so far."""
    mood: Mood = Mood.PLAIN
    urgent: bool = False
    """The text is more than a hint."""
    personal: bool = False
    """The text is only for those spoken to."""
    watched: bool = False
    """The camera will see the answer, so no tap is needed."""
    id: str = ""
    """The same for as long as every option does the same."""

    def options(self) -> Iterator[Option]:
        for group in self.groups:
            yield from group.options
        yield from self.keypad.keys if self.keypad else ()
        yield from self.foot
        if self.toggle:
            yield self.toggle

    def option(self, option_id: str) -> Option | None:
        return next((option for option in self.options() if option.id == option_id), None)


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    number: int
    """Their place on the score sheet, which gives their colour."""
    lit: bool
    """The prompt speaks to them."""
    score: str
    hand: str = ""
    """The hand's size, as it may be shown."""
    count: int = 0
    """How many card backs to draw; none for a hand whose size is hidden."""
    tag: str = ""
    tag_mood: Mood = Mood.PLAIN
    cards: tuple[Card, ...] = ()
    """Face up in front of them."""
    powers: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MoveView:
    entry: int
    text: str
    card: Card = ""
    foul: str = ""
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class GameView:
    title: str
    prompt: Prompt
    seats: tuple[SeatView, ...]
    selection: Selection
    """The selection that was given, less what has lapsed. Keep this one."""
    in_round: bool
    """Whether there are cards on the table to show."""
    moves: tuple[MoveView, ...] = ()
    """The round's last few, newest first."""
    pile: tuple[Card, ...] = ()
    """The top few discards, the top one last."""
    top_guessed: bool = False
    refused: Card = ""
    """A card that was played and does not count."""
    colour: str = ""
    clockwise: bool = True
    side: str = ""
    """`light` or `dark`, for a deck that has two."""
    titles: tuple[tuple[Card, str], ...] = ()
    """Each card that a player wrote, and its title as written."""
    centre: tuple[str, ...] = ()
    """The Power cards that are face up."""
    written_rules: tuple[str, ...] = ()
    """What the players have made up for this round."""
    notice: str = ""
    """Why the table may not be as it is shown."""


@dataclass(frozen=True, slots=True)
class Statement:
    """One thing that is said aloud, with what it claims."""

    kind: str
    """`uno`, `foul`, `win` of a round, `score`, `question`, or `remark` for the rest."""
    text: str
    player: str | None = None
    sure: bool = True
    """False for a question or a hedge."""
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Announcement:
    """What the referee says about what has just happened."""

    chime: str
    speech: str = ""
    """With none there is only the chime."""
    callout: str = ""
    """It is shown large for a moment, and is never what the prompt says."""
    player: str = ""
    """Whom the callout should face."""
    confetti: int = 0
    statements: tuple[Statement, ...] = ()
    """The parts of the speech. With none it is one remark."""
    winner: str = ""
    """Who has just won a round, to be shown large."""
