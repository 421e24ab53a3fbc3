"""Every rule that a table can change, in plain words."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from kibitz.i18n import N_
from kibitz.rules.events import RuleValue

MAX_HAND_SIZE = 100
MAX_POINTS = 1_000_000_000


@dataclass(frozen=True)
class HouseRule:
    """A rule that a table can set. `title` and `description` are in English: translate them where shown."""

    name: str
    title: str
    description: str
    kind: Literal["switch", "number", "choice"] = "switch"
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()

    def accepts(self, value: object) -> bool:
        """Whether the rule can be set to `value`. Any rule can be turned off."""
        if isinstance(value, bool):
            return not value or self.kind == "switch"
        if isinstance(value, int):
            return self.kind == "number" and self.low <= value <= self.high
        return value in self.choices

    @property
    def expects(self) -> str:
        if self.kind == "number":
            return f"a whole number from {self.low} to {self.high:,}"
        return " or ".join(self.choices or ("on", "off"))


def _number(name: str, title: str, description: str, low: int, high: int) -> HouseRule:
    return HouseRule(name, title, description, "number", low, high)


_LAST_CARD_RULES = ("last-card-swaps", "last-card-takes", "last-card-hits-next")
_OFF_AT_ZERO = ("wins", "knock-out", "knock-out-bonus")

_CATALOGUE = (
    _number("hand-size", N_("Cards dealt"), N_("How many cards each player starts with."), 1, MAX_HAND_SIZE),
    _number("target", N_("Points to win"), N_("The score that ends the game."), 1, MAX_POINTS),
    _number(
        "wins",
        N_("Rounds to win"),
        N_("No counting: the first to win this many rounds wins. 1 is one hand; 0 plays for points."),
        0,
        1000,
    ),
    _number("sheet", N_("Stickers to finish"), N_("The game ends when someone has this many."), 1, 1000),
    HouseRule(
        "lowest-wins",
        N_("Lowest score wins"),
        N_("You score the cards left in your own hand, so keep it low."),
        conflicts=("partners",),
    ),
    HouseRule(
        "play-on",
        N_("Play on for places"),
        N_("When someone goes out, the others play on until one is left."),
        conflicts=("partners",),
    ),
    HouseRule(
        "partners",
        N_("Partners"),
        N_("Sit opposite your partner. When one of you goes out, you both score the other pairs’ cards."),
        conflicts=("lowest-wins", "play-on"),
    ),
    HouseRule(
        "stacking", N_("Stacking"), N_("Answer a draw card with the same kind, and the total passes on.")
    ),
    HouseRule(
        "mixed-stacking",
        N_("Mixed stacking"),
        N_("Stacking, and a wild draw card also answers a coloured one."),
    ),
    HouseRule(
        "value-stacking",
        N_("Stack the same or more"),
        N_("Answer a draw card with one that draws as many or more, and the total passes on."),
    ),
    HouseRule(
        "answer-skips",
        N_("Skip a Skip"),
        N_("About to be skipped? Play a Skip, and the next player is instead."),
    ),
    HouseRule("jump-in", N_("Jump in"), N_("Hold the very same card as the top one? Play it out of turn.")),
    HouseRule(
        "seven-zero", N_("Seven-zero"), N_("A 7 swaps your hand with anyone's. A 0 passes every hand on.")
    ),
    HouseRule(
        "draw-to-match", N_("Draw until you can play"), N_("Keep drawing until a card fits, then play it.")
    ),
    HouseRule("multiples", N_("Several at once"), N_("Put down several cards of one number in one turn.")),
    HouseRule(
        "number-finish",
        N_("Finish on a number"),
        N_("Your last card must be a number."),
        conflicts=_LAST_CARD_RULES,
    ),
    HouseRule("forced-play", N_("Play what you draw"), N_("If the card you draw fits, you must play it.")),
    HouseRule("no-challenge", N_("No challenges"), N_("A wild draw card is always allowed.")),
    HouseRule(
        "wilds-bluff",
        N_("A wild makes a bluff"),
        N_("In a challenge, holding any wild counts as a bluff too."),
    ),
    _number(
        "knock-out",
        N_("Knock-out"),
        N_("Hold this many cards and you are out of the round. 0 is never."),
        0,
        200,
    ),
    _number(
        "knock-out-bonus",
        N_("Points for a knock-out"),
        N_("What the winner scores for each player who was knocked out."),
        0,
        10_000,
    ),
    HouseRule(
        "extra-cards",
        N_("112-card deck"),
        N_("Add this wild and three Wild Customizable cards."),
        "choice",
        choices=("shuffle-hands", "swap-hands"),
    ),
    HouseRule("first-card-counts", N_("First card counts"), N_("The first card does what it says.")),
    HouseRule(
        "reverse-skips", N_("Reverse skips"), N_("With two players, a Reverse gives you another turn.")
    ),
    _number("catch-penalty", N_("Forgot to call UNO"), N_("Cards you draw when you are caught."), 0, 20),
    HouseRule(
        "last-card-draws",
        N_("A last card still hits"),
        N_("If you go out on a draw card, the next player still draws."),
    ),
    HouseRule(
        "last-card-flips",
        N_("A last Flip still flips"),
        N_("If you go out on a Flip, everything turns over before the cards are counted."),
    ),
    HouseRule(
        "last-card-swaps",
        N_("A last card still swaps"),
        N_("Swap Hands or Shuffle Hands works even as your last card. Whoever is left with none wins."),
        conflicts=("number-finish",),
    ),
    HouseRule(
        "last-card-takes",
        N_("A last card still takes"),
        N_("A card that takes the top discard does so even as your last card, so it does not win."),
        conflicts=("number-finish",),
    ),
    HouseRule(
        "last-card-hits-next",
        N_("A last card hits one player"),
        N_("When your last card makes everyone draw, only the next player does."),
        conflicts=("number-finish",),
    ),
    HouseRule(
        "block-uses-turn", N_("A block is your turn"), N_("After you block a card, the next player goes.")
    ),
    HouseRule("keep-remix", N_("Keep remix cards"), N_("What you write stays for later rounds.")),
    _number("powers-to-win", N_("Power cards to win"), N_("The game ends when someone has this many."), 1, 3),
    HouseRule(
        "one-of-each",
        N_("One of each colour"),
        N_("The red power scores one purple, one blue and one green."),
    ),
    HouseRule(
        "several-scores", N_("Several scores a turn"), N_("Score as many sets and runs in a turn as you can.")
    ),
)
HOUSE_RULES = {rule.name: rule for rule in _CATALOGUE}
SOMETHING_WILD_RULES = ("powers-to-win", "one-of-each", "several-scores")


@dataclass(frozen=True)
class Rules:
    """The value of every house rule. The defaults are classic UNO's."""

    hand_size: int = 7
    target: int = 500
    sheet: int = 5
    lowest_wins: bool = False
    stacking: bool = False
    mixed_stacking: bool = False
    jump_in: bool = False
    seven_zero: bool = False
    draw_to_match: bool = False
    multiples: bool = False
    number_finish: bool = False
    forced_play: bool = False
    no_challenge: bool = False
    extra_cards: str | Literal[False] = False
    first_card_counts: bool = False
    reverse_skips: bool = True
    catch_penalty: int = 2
    last_card_swaps: bool = False
    last_card_takes: bool = False
    last_card_hits_next: bool = False
    block_uses_turn: bool = False
    keep_remix: bool = False
    wins: int = 0
    play_on: bool = False
    partners: bool = False
    value_stacking: bool = False
    answer_skips: bool = False
    wilds_bluff: bool = False
    knock_out: int = 0
    knock_out_bonus: int = 0
    last_card_draws: bool = True
    last_card_flips: bool = True
    powers_to_win: int = 3
    one_of_each: bool = False
    several_scores: bool = False

    @property
    def stacks(self) -> bool:
        """Whether any kind of stacking is on."""
        return self.stacking or self.mixed_stacking or self.value_stacking

    def value(self, name: str) -> RuleValue:
        value: RuleValue = getattr(self, name.replace("-", "_"))
        return value

    def changed(self, name: str, value: RuleValue, usual: "Rules") -> "Rules":
        """These rules with one set. A number that is turned off is 0, or else its `usual` value."""
        if value is False and HOUSE_RULES[name].kind == "number":
            value = 0 if name in _OFF_AT_ZERO else usual.value(name)
        changes: dict[str, Any] = {name.replace("-", "_"): value}
        if name == "stacking" and not value:
            changes |= {"mixed_stacking": False, "value_stacking": False}
        return replace(self, **changes)

    def conflict(self, name: str, value: RuleValue) -> str | None:
        """The rule now on that forbids setting this one."""
        return next((other for other in HOUSE_RULES[name].conflicts if value and self.value(other)), None)

    def differences(self, usual: "Rules") -> dict[str, RuleValue]:
        names = (field.name.replace("_", "-") for field in fields(self))
        return {name: self.value(name) for name in names if self.value(name) != usual.value(name)}
