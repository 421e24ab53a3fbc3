"""An edition of UNO: its cards, its usual rules and how it is scored."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from kibitz.rules.cards import COLOUR_WORDS, COLOURS, DARK, LIGHT, Card, colour_of, face_of
from kibitz.rules.house_rules import HOUSE_RULES, SOMETHING_WILD_RULES, HouseRule, Rules
from kibitz.rules.sections import FORMAT, write_toml
from kibitz.rules.steps import Do, format_steps
from kibitz.rules.uno.deck import Effect, Kind, usual_points

SCORINGS = ("points", "stickers", "numbered-stars")
WRITINGS = ("none", "announced", "box")
FIRST_CARDS = ("dealer", "first-player")


@dataclass(frozen=True)
class Edition:
    """A box of UNO. `kinds` has the cards of both sides, if it has two."""

    game: ClassVar[str] = "uno"
    name: str = ""
    title: str = ""
    about: str = ""
    setup: tuple[str, ...] = ()
    min_players: int = 2
    max_players: int = 10
    scoring: str = "points"
    writing: str = "none"  # how players add cards: announced for a round, or from the box for good
    blanks: int = 0  # how many cards there are to announce on
    undealt: int = 1  # the deal shrinks until it leaves this many cards
    cuts: bool = False  # whether the first dealer is usually found by cutting
    rules: Rules = Rules()  # noqa: RUF009
    kinds: tuple[Kind, ...] = ()
    colours: tuple[str, ...] = COLOURS
    dark_colours: tuple[str, ...] = ()  # if any, the deck has two sides and `colours` are the light one's
    first_card: str = "dealer"  # who a first card that counts belongs to
    exact_counts: bool = True  # if not, one copy too many is a warning and no foul
    warnings: tuple[str, ...] = field(default=(), compare=False)  # mistakes in its file, each with its line

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Edition {self.name}>"

    @property
    def keeps_points(self) -> bool:
        return self.scoring == "points"

    @property
    def sides(self) -> dict[str | None, tuple[str, ...]]:
        """The colours of each side, the first in play first. A one-sided deck's side is None."""
        return {LIGHT: self.colours, DARK: self.dark_colours} if self.dark_colours else {None: self.colours}

    def size(self, side: str = LIGHT) -> int:
        """How many cards the box has, without those that a house rule adds."""
        return sum(kind.count for kind in self.kinds if not kind.extra and kind.side in ("", side))

    def explained_cards(self) -> dict[Card, str]:
        """The cards that do something, each with its copies, its points and its effect in words."""
        special = (kind for kind in self.kinds if kind.description and (kind.count or kind.spare or kind.box))
        return {kind.card: f"x{kind.count}, {kind.points} points. {kind.description}" for kind in special}

    @cached_property
    def text(self) -> str:
        """The edition as TOML that needs no other file."""
        top = {
            "format": FORMAT,
            "name": self.name,
            "title": self.title,
            "about": self.about,
            "setup": self.setup,
            "players": [self.min_players, self.max_players],
            "scoring": self.scoring,
            "writing": self.writing,
            "blanks": self.blanks,
            "undealt": self.undealt,
            "cuts": self.cuts,
        }
        if (self.colours, self.dark_colours) != (COLOURS, ()):
            top |= {"colours": self.colours, "dark-colours": self.dark_colours}
        if self.first_card != "dealer":
            top["first-card"] = self.first_card
        if not self.exact_counts:
            top["exact-counts"] = False
        return write_toml({**top, "rules": self.rules.differences(Rules()), "cards": self._cards()})

    def _cards(self) -> dict[str, dict[str, object]]:
        """Each card's settings, given once for a face that is the same in every colour."""
        settings = {kind.card: _settings(kind) for kind in self.kinds}
        cards, colours = {}, self.colours + self.dark_colours
        for card, own in settings.items():
            face = face_of(card)
            alike = colour_of(card) and all(settings.get(f"{colour}-{face}") == own for colour in colours)
            cards[face if alike and names_a_face(face) else card] = own
        return cards


def names_a_face(key: str) -> bool:
    """Whether a key under `[cards]` stands for one card in each colour."""
    return key.partition("-")[0] not in ("wild", *COLOUR_WORDS)


def _settings(kind: Kind) -> dict[str, object]:
    def written(effect: Effect) -> list[str]:
        return [format_steps([step]) for step in effect.steps]

    optional = {
        "title": kind.own_title,
        "side": "" if colour_of(kind.card) else kind.side,
        "effect": written(kind.effect),
        "named-effect": written(kind.named_effect),
        **{key: getattr(kind, key) for key in ("symbol", "spare", "box", "names", "marks", "blank", "extra")},
    }
    points = {} if kind.points == usual_points(kind.card) else {"points": kind.points}
    return {"count": kind.count, **points, **{key: value for key, value in optional.items() if value}}


def has_rule(edition: Edition, name: str) -> bool:
    """Whether the rule can be set in this edition at all."""
    if name in ("target", "lowest-wins", "knock-out-bonus", "partners"):
        return edition.keeps_points
    if name == "sheet":
        return not edition.keeps_points
    if name == "extra-cards":
        return any(kind.extra for kind in edition.kinds)
    if name == "keep-remix":
        return edition.writing == "announced"
    return name not in SOMETHING_WILD_RULES


def house_rules(edition: Edition) -> list[HouseRule]:
    """The rules worth offering: those that can change something in this edition."""
    steps = [step for kind in edition.kinds for step in kind.effect.steps + kind.named_effect.steps]
    does = {step.do for step in steps}
    matters = {
        "last-card-swaps": bool(does & {Do.SWAP_HANDS, Do.SHUFFLE_HANDS, Do.PASS_HANDS}),
        "last-card-takes": Do.TAKE_TOP in does,
        "last-card-hits-next": any(step.who == "others" for step in steps),
        "block-uses-turn": bool(does & {Do.BLOCK, Do.SHIELD}),
        "no-challenge": bool(does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}),
        "wilds-bluff": Do.CHALLENGE in does,
    }
    never = {"last-card-flips": Do.FLIP not in does, "wins": not edition.keeps_points}  # that has `sheet`
    return [
        rule
        for name, rule in HOUSE_RULES.items()
        if has_rule(edition, name)
        and not never.get(name)
        and (edition.writing == "announced" or matters.get(name, True))
    ]
