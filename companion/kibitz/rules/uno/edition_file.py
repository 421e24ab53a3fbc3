"""Reads and checks an UNO edition's TOML."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from kibitz.rules.cards import (
    COLOUR_WORDS,
    COLOURS,
    DARK,
    LIGHT,
    SIDES,
    Card,
    colour_of,
    is_card_name,
    number_of,
    standard_spelling,
)
from kibitz.rules.errors import EditionError, ReadError, not_found, shown
from kibitz.rules.house_rules import HOUSE_RULES, Rules
from kibitz.rules.sections import Section
from kibitz.rules.steps import MAX_STEPS, format_steps, parse_steps
from kibitz.rules.tokenizer import keyword
from kibitz.rules.uno.deck import MAX_DECK, Effect, Kind, usual_points
from kibitz.rules.uno.edition import FIRST_CARDS, SCORINGS, WRITINGS, Edition, has_rule, names_a_face
from kibitz.rules.uno.flaws import flaw

MAX_COPIES = 100
MIN_DECK = 20
LATER_COLOURS = ("pink", "teal", "orange")

_SETTINGS = """format game extends name title about setup players scoring writing blanks undealt cuts
    colours dark-colours first-card exact-counts rules cards"""
_CARD_SETTINGS = "title side count points effect named-effect symbol spare box names marks blank extra"


def read_edition(top: Section, name: str, base: Edition | None) -> Edition:
    """The edition that `top` describes. What it leaves unsaid is as in `base`, the one it extends.

    Mistakes that release 0.1.0 let pass are not raised, but listed in the edition's `warnings`.
    """
    top.allow(_SETTINGS.split())
    base = base or Edition()
    fewest, most = top.players((base.min_players, base.max_players), 10)
    edition = Edition(
        name=name,
        title=top.text("title").strip() or name,
        about=top.text("about"),
        setup=top.texts("setup", base.setup),
        min_players=fewest,
        max_players=most,
        scoring=top.choice("scoring", SCORINGS, base.scoring),
        writing=top.choice("writing", WRITINGS, base.writing),
        blanks=top.number("blanks", base.blanks, 0, MAX_COPIES),
        undealt=top.number("undealt", base.undealt, 1, 10),
        cuts=top.get("cuts", bool, base.cuts),
        colours=_read_colours(top, "colours", base.colours),
        dark_colours=_read_colours(top, "dark-colours", base.dark_colours),
        first_card=top.choice("first-card", FIRST_CARDS, base.first_card),
        exact_counts=top.get("exact-counts", bool, base.exact_counts),
    )
    if set(edition.colours) & set(edition.dark_colours):
        raise top.error("dark-colours", "a colour cannot be on both sides")
    edition = replace(
        edition, kinds=_read_cards(top, edition, (kind for kind in base.kinds if not kind.extra))
    )
    _check_answers(top.section("cards"), edition)
    size = edition.size()
    if edition.dark_colours and edition.size(DARK) != size:
        raise top.error(
            "cards", f"the light side has {size} cards, but the dark side has {edition.size(DARK)}"
        )
    if not MIN_DECK <= size <= MAX_DECK or len(edition.kinds) > MAX_DECK:
        hint = ' (to start from the usual cards, add extends = "classic")' if size < MIN_DECK else ""
        raise top.error("cards", f"a deck has {MIN_DECK} to {MAX_DECK} cards, not {size}{hint}")
    edition = replace(edition, rules=_read_rules(top.section("rules"), edition, base.rules))
    return edition if _is_stored(top) else replace(edition, warnings=tuple(map(str, _mistakes(top, edition))))


def _is_stored(top: Section) -> bool:
    """Whether Kibitz wrote this text, as it does into every stored game, which has to open as it was."""
    return top.raw("extends") is None and all(
        top.raw(key) is not None for key in ("name", "blanks", "undealt")
    )


def _read_colours(top: Section, key: str, inherited: tuple[str, ...]) -> tuple[str, ...]:
    colours = tuple(dict.fromkeys(map(keyword, top.texts(key, inherited))))
    for colour in colours:
        if colour not in COLOUR_WORDS:
            raise top.error(key, f"there is no colour {shown(colour)}; pick from {', '.join(COLOUR_WORDS)}")
    if len(colours) < 2 and (colours or key == "colours"):
        raise top.error(key, "a side has at least two colours")
    return colours


def _read_rules(section: Section, edition: Edition, inherited: Rules) -> Rules:
    rules = Rules()
    for name, kept in inherited.differences(rules).items():
        if has_rule(edition, name) and section.raw(name) is None:
            rules = rules.changed(name, kept, Rules())
    for name in section.names():
        value = section.raw(name)
        if name not in HOUSE_RULES:
            raise section.error(name, not_found("rule", name, HOUSE_RULES))
        rule = HOUSE_RULES[name]
        if not isinstance(value, int | str) or not rule.accepts(value):
            expects = "true or false" if rule.kind == "switch" else rule.expects
            raise section.error(name, f"the rule {name} takes {expects}")
        if not has_rule(edition, name):
            raise section.error(name, f"the rule {name} does not fit this edition")
        if other := rules.conflict(name, value):
            raise section.error(name, f"the rules {name} and {other} cannot both be on")
        rules = rules.changed(name, value, Rules())
    return rules


def _read_cards(top: Section, edition: Edition, inherited: Iterable[Kind]) -> tuple[Kind, ...]:
    section, colours = top.section("cards"), edition.colours + edition.dark_colours
    kinds = {kind.card: kind for kind in inherited if colour_of(kind.card) in (None, *colours)}
    own = section.names()
    if len(own) > MAX_DECK:
        raise section.error("", f"a deck has at most {MAX_DECK} kinds of card")
    faces = {key for key in own if names_a_face(key) or _was_a_face(key, edition)}
    # Faces come first, so that one colour can differ from the rest.
    for key in sorted(own, key=faces.__contains__, reverse=True):
        settings = section.section(key)
        side = settings.choice("side", SIDES, "")
        if side and not edition.dark_colours:
            raise settings.error("side", "this deck has one side; dark-colours gives it another")
        spellings = _in_each_colour(key, side, edition, kinds) if key in faces else [key]
        for card in map(standard_spelling, spellings):
            _check_name(section, key, card, colours)
            before = kinds.get(card) or Kind(card, count=1, points=usual_points(card))
            kinds[card] = replace(_read_kind(settings, before), side=side or before.side)
            if side and side != (_side_of(kinds[card], edition) or side):
                raise settings.error("side", f"{colour_of(card)} is not a colour of the {side} side")
    return tuple(replace(kinds[card], side=_side_of(kinds[card], edition)) for card in sorted(kinds))


def _was_a_face(key: str, edition: Edition) -> bool:
    """Whether the key is like `orange-juice`, which release 0.1.0 took for a face in its four colours."""
    return edition.colours + edition.dark_colours == COLOURS and colour_of(key) in LATER_COLOURS


def _in_each_colour(face: str, side: str, edition: Edition, inherited: Container[Card]) -> list[Card]:
    """The face in the colours of `side`; with none named, of the sides that have it already, or of both."""
    sides = {name: [f"{colour}-{face}" for colour in colours] for name, colours in edition.sides.items()}
    known = [name for name, cards in sides.items() if any(card in inherited for card in cards)]
    return [card for name in ([side] if side else known or sides) for card in sides[name]]


def _side_of(kind: Kind, edition: Edition) -> str:
    """The side that a card is on; empty for both.

    A coloured card is on its colour's side, and a wild on the side that it names or on both.
    """
    if not edition.dark_colours:
        return ""
    colour = colour_of(kind.card)
    return kind.side if colour is None else LIGHT if colour in edition.colours else DARK


def _check_name(section: Section, key: str, card: Card, colours: tuple[str, ...]) -> None:
    if not is_card_name(card):
        raise section.error(key, f"{shown(key)} is no name for a card; try red-hop, hop or wild-hop")
    if colour_of(card) not in (None, *colours):
        raise section.error(
            key,
            f"{shown(key)} is no name for a card here: this deck has no {colour_of(card)}. "
            f"Add it to colours, or use one of {', '.join(colours)}",
        )


def _read_kind(section: Section, before: Kind) -> Kind:
    section.allow(_CARD_SETTINGS.split())
    extra = section.texts("extra")
    if not set(extra) <= set(choices := HOUSE_RULES["extra-cards"].choices):
        raise section.error("extra", f"extra must be {' or '.join(choices)}")
    return Kind(
        card=before.card,
        count=section.number("count", before.count, 0, MAX_COPIES),
        points=section.number("points", before.points, 0, 1000),
        effect=_read_effect(section, "effect", before.effect),
        named_effect=_read_effect(section, "named-effect", before.named_effect),
        symbol=keyword(section.text("symbol", before.symbol)),
        spare=section.number("spare", before.spare, 0, MAX_COPIES),
        box=section.number("box", before.box, 0, MAX_COPIES),
        names=section.texts("names", before.names),
        marks=section.get("marks", bool, before.marks),
        blank=section.get("blank", bool, before.blank),
        extra=extra,
        own_title=section.text("title", before.own_title),
    )


def _read_effect(section: Section, key: str, before: Effect) -> Effect:
    if section.raw(key) is None:
        return before
    texts = section.texts(key)
    try:
        steps = tuple(step for text in texts for step in parse_steps(text))
    except ReadError as error:
        raise section.error(key, str(error)) from None
    if len(steps) > MAX_STEPS:
        raise section.error(key, f"an effect has at most {MAX_STEPS} steps")
    return Effect(steps)


def _key_of(section: Section, kind: Kind) -> str:
    return kind.card if section.raw(kind.card) else kind.card.partition("-")[2]


def _check_answers(section: Section, edition: Edition) -> None:
    faces = {kind.face for kind in edition.kinds}
    for kind in edition.kinds:
        for step in kind.effect.answers + kind.named_effect.answers:
            for face in set(step.faces) - faces:
                problem = f"{kind.card} cannot answer: {not_found('card', face, faces)}"
                raise section.error(_key_of(section, kind), problem)


def _mistakes(top: Section, edition: Edition) -> Iterator[EditionError]:
    """What will not play as its author meant, though the deck can be played."""
    section = top.section("cards")
    for key in section.names():
        if _was_a_face(key, edition):
            yield section.error(
                key,
                f"this deck has no {colour_of(key)}, so {shown(key)} would make {COLOURS[0]}-{key} and three "
                f"more cards. Add {colour_of(key)} to colours, or rename the card",
            )
    told = set()
    for kind in edition.kinds:
        for effect in (kind.effect, kind.named_effect):
            key, found = _key_of(section, kind), flaw(effect.steps, kind, edition)
            if found and key not in told:
                told.add(key)
                step = shown(format_steps([found.step]))
                yield section.error(key, f"the step {step} of {kind.card} cannot work. {found.why}")
    light = (kind for kind in edition.kinds if kind.count and kind.side != DARK)
    if not edition.rules.first_card_counts and all(number_of(kind.card) is None for kind in light):
        yield top.error("cards", "a round starts on a number: add some, or the rule first-card-counts")
