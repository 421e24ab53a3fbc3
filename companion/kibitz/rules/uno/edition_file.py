"""Reads and checks an UNO edition's TOML."""

from collections.abc import Iterable
from dataclasses import replace

from kibitz.rules.cards import COLOURS, Card, colour_of, is_card_name, standard_spelling
from kibitz.rules.errors import ReadError, not_found, shown
from kibitz.rules.house_rules import HOUSE_RULES, Rules
from kibitz.rules.sections import Section
from kibitz.rules.steps import MAX_STEPS, parse_steps
from kibitz.rules.tokenizer import keyword
from kibitz.rules.uno.deck import MAX_DECK, Effect, Kind, usual_points
from kibitz.rules.uno.edition import SCORINGS, WRITINGS, Edition, has_rule, names_a_face

MAX_COPIES = 100
MIN_DECK = 20

_SETTINGS = (
    "format game extends name title about setup players scoring writing blanks undealt cuts rules cards"
)
_CARD_SETTINGS = "count points effect named-effect symbol spare box names marks blank extra"


def read_edition(top: Section, name: str, base: Edition | None) -> Edition:
    """The edition that `top` describes. What it leaves unsaid is as in `base`, the one it extends."""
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
        kinds=_read_cards(top.section("cards"), (kind for kind in base.kinds if not kind.extra)),
    )
    size = sum(kind.count for kind in edition.kinds if not kind.extra)
    if not MIN_DECK <= size <= MAX_DECK or len(edition.kinds) > MAX_DECK:
        hint = ' (to start from the usual cards, add extends = "classic")' if size < MIN_DECK else ""
        raise top.error("cards", f"a deck has {MIN_DECK} to {MAX_DECK} cards, not {size}{hint}")
    return replace(edition, rules=_read_rules(top.section("rules"), edition, base.rules))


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


def _read_cards(section: Section, inherited: Iterable[Kind]) -> tuple[Kind, ...]:
    kinds = {kind.card: kind for kind in inherited}
    own = section.names()
    if len(own) > MAX_DECK:
        raise section.error("", f"a deck has at most {MAX_DECK} kinds of card")
    for key in sorted(own, key=names_a_face, reverse=True):  # so that one colour can differ from the rest
        spellings = [f"{colour}-{key}" for colour in COLOURS] if names_a_face(key) else [key]
        for card in map(standard_spelling, spellings):
            if not is_card_name(card) or colour_of(card) == "purple":
                raise section.error(key, f"{shown(key)} is no name for a card; try red-hop, hop or wild-hop")
            before = kinds.get(card) or Kind(card, count=1, points=usual_points(card))
            kinds[card] = _read_kind(section.section(key), before)
    _check_answers(section, kinds)
    return tuple(kinds[card] for card in sorted(kinds))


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


def _check_answers(section: Section, kinds: dict[Card, Kind]) -> None:
    faces = {kind.face for kind in kinds.values()}
    for kind in kinds.values():
        for step in kind.effect.answers + kind.named_effect.answers:
            for face in set(step.faces) - faces:
                key = kind.card if section.raw(kind.card) else kind.card.partition("-")[2]
                raise section.error(key, f"{kind.card} cannot answer: {not_found('card', face, faces)}")
