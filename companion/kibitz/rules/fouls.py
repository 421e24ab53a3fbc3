"""Why a line was refused. `messages` turns these into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TypeAlias

from kibitz.rules.steps import Step

Fact: TypeAlias = str | int | tuple[str, ...] | Step | None


class Code(StrEnum):
    """The public foul codes, in the order in which they apply."""

    OUT_OF_TURN = "out-of-turn"
    IMPOSSIBLE_CARD = "impossible-card"
    NO_MATCH = "no-match"
    NO_GROUNDS = "no-grounds"
    NOT_ALLOWED = "not-allowed"


class Reason(StrEnum):
    """The exact cause, finer than the code and not part of any public format."""

    # Whose turn it is
    NOT_YOUR_TURN = auto()
    NOT_DEALT = auto()
    NO_FIRST_CARD = auto()
    VERDICT_AWAITED = auto()
    ROUND_OVER = auto()
    GAME_OVER = auto()
    NOT_DEALT_IN = auto()
    OUT_OF_ROUND = auto()
    NOT_SEATED = auto()
    NO_JUMPING_IN = auto()
    NO_ANSWER_TO_SKIP = auto()
    STALE_INTERRUPTION = auto()
    NO_PASS_IMPLIED = auto()
    QUESTION_OPEN = auto()

    # Cards
    NO_SUCH_CARD = auto()
    ALL_FACE_UP = auto()
    NO_MATCH = auto()
    OTHER_SIDE = auto()
    NO_COLOUR_MATCH = auto()
    NUMBER_FINISH = auto()
    TAKES_ITS_LIKE = auto()
    ONE_CARD_A_TURN = auto()
    NOT_ONE_NUMBER = auto()
    CARD_STANDS = auto()
    NO_SUCH_COLOUR = auto()
    NO_COLOUR_TO_NAME = auto()
    NOT_YOUR_COLOUR = auto()

    # Drawing
    OWES_CARDS = auto()
    OWES_UNTIL_COLOUR = auto()
    NO_STACKING = auto()
    STACK_TOO_LOW = auto()
    DRAW_ONE = auto()
    DRAW_FIRST = auto()
    DRAW_TO_MATCH = auto()
    NOTHING_OWED = auto()

    # Challenges, calls and questions
    NOT_YOUR_CHALLENGE = auto()
    NOTHING_TO_CHALLENGE = auto()
    NO_CHALLENGE_OPEN = auto()
    NOT_CHALLENGED = auto()
    CALLED_UNO = auto()
    NOT_ON_ONE_CARD = auto()
    CATCH_TOO_LATE = auto()
    CATCH_YOURSELF = auto()
    NOTHING_TO_CHOOSE = auto()
    CANNOT_CHOOSE = auto()
    NOTHING_TO_DISCARD = auto()
    WRONG_DISCARD = auto()
    TOO_MANY_CARDS = auto()
    NOTHING_TO_GIVE = auto()

    # Rounds and scores
    ROUND_NOT_OVER = auto()
    ALREADY_SCORED = auto()
    WINNER_HAS_NONE = auto()
    SCORE_EACH_LOSER = auto()
    NO_CUT = auto()
    NOT_YOUR_CUT = auto()
    NOTHING_STANDS = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    NO_PAIRS = auto()
    ALREADY_SEATED = auto()
    RULES_CONFLICT = auto()
    RULE_NOT_HERE = auto()
    NOT_THIS_GAME = auto()

    # Remix
    ROUND_UNDER_WAY = auto()
    ONE_A_ROUND = auto()
    NO_REMIX_PILE = auto()
    NO_BLANKS_LEFT = auto()
    NAME_TAKEN = auto()
    CANNOT_WRITE = auto()

    # Something Wild!
    NO_CENTRE_POWER = auto()
    CENTRE_HAS_POWER = auto()
    POWER_FACE_UP = auto()
    TOO_MANY_ON_TABLE = auto()
    NO_EXTRA_PLAY = auto()
    PLAY_FIRST = auto()
    TURN_DONE = auto()
    NEEDS_FIGURE = auto()
    NOT_YOUR_POWER = auto()
    ONE_POWER = auto()
    NEEDS_COLOUR = auto()
    POWER_NEEDS = auto()
    NO_RECOVERY = auto()
    NOT_IN_TOP_THREE = auto()
    NOT_ON_TABLE = auto()
    NOT_ON_OTHER_TABLE = auto()
    NO_SET = auto()
    WHICH_POWER = auto()
    FIVE_OR_FEWER = auto()
    NO_FIGURE_MATCHED = auto()

    # Warnings: the line is accepted
    COUNT_DIFFERS = auto()
    CARD_UNKNOWN = auto()
    SMALLER_DEAL = auto()
    SURPLUS_COPY = auto()
    IDLE_STEP = auto()


@dataclass(frozen=True)
class Remark:
    """Something that the referee has to say. On its own it is a warning."""

    reason: Reason
    facts: Mapping[str, Fact] = field(default_factory=dict, hash=False)
    titles: Mapping[str, str] = field(default_factory=dict, hash=False)  # of cards that players have titled


@dataclass(frozen=True, kw_only=True)
class Foul(Remark):
    code: Code
    allowed_by: str | None = None  # the house rule that, switched the other way, would allow it


class Refusal(Exception):
    """Raised inside an engine for a foul. The engine's `apply` catches it and returns the foul."""

    def __init__(
        self, reason: Reason, code: Code = Code.NOT_ALLOWED, allowed_by: str | None = None, **facts: Fact
    ) -> None:
        self.foul = Foul(reason, facts, code=code, allowed_by=allowed_by)
