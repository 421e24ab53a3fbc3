"""One or more sets of Something Wild!, each with its figure and powers, and their TOML."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from kibitz.rules.cards import FIVE_COLOURS, Card, colour_of, hyphenated, is_card_name, number_of
from kibitz.rules.errors import EditionError, ReadError, shown
from kibitz.rules.house_rules import HOUSE_RULES, SOMETHING_WILD_RULES, HouseRule, Rules
from kibitz.rules.sections import FORMAT, Section, write_toml
from kibitz.rules.something_wild.powers import NUMBERS, Power, parse_power

GAME = "something-wild"
CARDS = tuple(f"{colour}-{number}" for colour in FIVE_COLOURS for number in NUMBERS)  # those of one set
MAX_SETS = 20
MAX_POWERS = 30  # in a set


@dataclass(frozen=True)
class FigureSet:
    """What one box holds besides its 45 numbered cards."""

    figure: str  # as a log names it: `ariel`
    characters: tuple[str, ...]  # on the cards numbered 1 to 9, if known
    powers: tuple[Power, ...]


@dataclass(frozen=True)
class Edition:
    game: ClassVar[str] = GAME
    warnings: ClassVar[tuple[str, ...]] = ()  # every mistake in a set's file is refused
    name: str
    title: str
    about: str = ""
    setup: tuple[str, ...] = ()
    min_players: int = 2
    max_players: int = 4
    rules: Rules = Rules()  # noqa: RUF009
    sets: tuple[FigureSet, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Edition {self.name}>"

    @cached_property
    def powers(self) -> dict[str, Power]:
        return {power.name: power for card_set in self.sets for power in card_set.powers}

    @cached_property
    def set_of(self) -> dict[str, int]:
        """Which set each power comes from."""
        return {power.name: index for index, card_set in enumerate(self.sets) for power in card_set.powers}

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(card_set.figure for card_set in self.sets)

    def cards(self) -> list[Card]:
        return list(CARDS) * len(self.sets)

    def size(self) -> int:
        """How many numbered cards there are."""
        return len(self.cards())

    def explained_cards(self) -> dict[Card, str]:
        """The Power cards, each with its effect in words."""
        return {name: power.describe(self.rules) for name, power in self.powers.items()}

    def character(self, card: Card) -> str | None:
        """Who is pictured on the card; None in combined sets, where several share each number."""
        number, characters = number_of(card), self.sets[0].characters
        return characters[number - 1] if number and characters and len(self.sets) == 1 else None

    @cached_property
    def text(self) -> str:
        """The edition as TOML that needs no other file."""
        top = {"format": FORMAT, "game": GAME, "name": self.name, "title": self.title, "about": self.about}
        sets = {
            card_set.figure: {
                "characters": card_set.characters,
                "powers": {power.name: power.effect for power in card_set.powers},
            }
            for card_set in self.sets
        }
        rest = {"setup": self.setup, "players": [self.min_players, self.max_players]}
        return write_toml({**top, **rest, "rules": self.rules.differences(Rules()), "sets": sets})


def house_rules(edition: Edition | None = None) -> list[HouseRule]:
    return [HOUSE_RULES[name] for name in SOMETHING_WILD_RULES]


def read_edition(top: Section, name: str, base: Edition | None) -> Edition:
    """The sets that `top` describes, combined with those of `base`, the edition that it extends."""
    top.allow(["format", "game", "extends", "name", "title", "about", "setup", "players", "rules", "sets"])
    base = base or Edition(name, name)
    sets, rules = top.section("sets"), top.section("rules")
    rules.allow(SOMETHING_WILD_RULES)
    usual = base.rules
    for rule in map(HOUSE_RULES.__getitem__, rules.names()):
        if rule.kind == "number":
            usual = usual.changed(rule.name, rules.number(rule.name, 0, rule.low, rule.high), usual)
        else:
            usual = usual.changed(rule.name, rules.get(rule.name, bool, False), usual)
    fewest, most = top.players((base.min_players, base.max_players), 4)
    own = tuple(_read_set(sets, figure) for figure in sets.names())
    edition = Edition(
        name,
        top.text("title").strip() or name,
        top.text("about"),
        top.texts("setup", base.setup),
        fewest,
        most,
        usual,
        base.sets + own,
    )
    if problem := _clash(edition.sets):
        raise top.error("sets", problem)
    return edition


def _read_set(sets: Section, figure: str) -> FigureSet:
    section = sets.section(figure)
    if not is_card_name(f"wild-{figure}"):
        raise sets.error(figure, f"{shown(figure)} is no name for a figure: use letters and hyphens")
    section.allow(["characters", "powers"])
    characters, table = section.texts("characters"), section.section("powers")
    if len(characters) not in (0, len(NUMBERS)):
        raise section.error("characters", "characters must name nine, for the numbers 1 to 9")
    if not 10 <= len(table.names()) <= MAX_POWERS:  # four players can hold eight before anyone wins
        raise section.error("powers", f"a set has 10 to {MAX_POWERS} powers, not {len(table.names())}")
    powers = []
    for name in table.names():
        if not (is_card_name(name) and colour_of(name) in FIVE_COLOURS):
            raise table.error(
                name, f"{shown(name)} is no name for a power: start with its colour, as in red-steal"
            )
        effect = table.text(name)
        try:
            powers.append(parse_power(name, effect))
        except ReadError as error:
            raise table.error(name, str(error)) from None
    return FigureSet(figure, characters, tuple(powers))


def _clash(sets: Sequence[FigureSet]) -> str | None:
    if not 1 <= len(sets) <= MAX_SETS:
        return f"a game has 1 to {MAX_SETS} sets, not {len(sets)}"
    names = [
        name for card_set in sets for name in (card_set.figure, *(power.name for power in card_set.powers))
    ]
    twice = next((name for name in names if names.count(name) > 1), None)
    return twice and f"two sets have a figure or power called {shown(twice)}; rename one"


def combine(editions: Sequence[Edition]) -> Edition:
    """Several boxes played together, under the first one's rules."""
    sets = tuple(card_set for edition in editions for card_set in edition.sets)
    if problem := _clash(sets):
        raise EditionError(problem)
    name = hyphenated(" + ".join(edition.name for edition in editions))[:100]
    return replace(
        editions[0], name=name, title=" + ".join(edition.title for edition in editions)[:600], sets=sets
    )
