"""Cards and rules that the players write: for one round, or on the deck for good."""

from collections.abc import Iterable
from dataclasses import replace

from kibitz.rules.cards import DARK, STANDARD_CARDS, Card, colour_of, is_card_name
from kibitz.rules.events import (
    AddCard,
    AddMark,
    AddName,
    AnnounceCard,
    AnnounceEvery,
    AnnounceRule,
    AnnounceText,
    Event,
    Give,
    RuleValue,
    Write,
)
from kibitz.rules.fouls import Code, Reason, Refusal, Remark
from kibitz.rules.house_rules import HOUSE_RULES, Rules
from kibitz.rules.names import named_card
from kibitz.rules.steps import MAX_COUNT, MAX_STEPS, Do, Step
from kibitz.rules.tokenizer import name_key
from kibitz.rules.uno import hands, scoring
from kibitz.rules.uno.deck import MAX_DECK, Deck, Effect, Kind, usual_points
from kibitz.rules.uno.edition import Edition, has_rule
from kibitz.rules.uno.flaws import flaw
from kibitz.rules.uno.state import MutableState, Phase

MAX_NAMES_ON_CARD = 2


def build_decks(edition: Edition, rules: Rules, announced: Iterable[Event] = ()) -> tuple[Deck, Deck | None]:
    """The cards in play under these rules and announcements: the first side, and the dark one if any."""
    kinds = {kind.card: kind for kind in edition.kinds if not kind.extra or rules.extra_cards in kind.extra}
    for event in announced:
        if isinstance(event, AnnounceCard | Write):
            kind = kinds.get(event.card) or Kind(event.card, points=usual_points(event.card))
            added = isinstance(event, AnnounceCard) or not kind.count
            effect = Effect(event.steps) if event.steps or isinstance(event, Write) else kind.effect
            kinds[event.card] = replace(
                kind,
                count=kind.count + added,
                spare=max(0, kind.spare - 1),
                effect=effect,
                own_title=event.title or kind.own_title,
            )
    for event in announced:
        if isinstance(event, AnnounceEvery):
            for kind in [kind for kind in kinds.values() if kind.face == event.face]:
                kinds[kind.card] = replace(kind, effect=Effect((kind.effect.steps + event.steps)[:MAX_STEPS]))
    first, *dark = [
        Deck(
            (
                kind
                for kind in kinds.values()
                if kind.side in ("", side) and colour_of(kind.card) in (None, *colours)
            ),
            colours,
            side,
        )
        for side, colours in edition.sides.items()
    ]
    return first, dark[0] if dark else None


def rebuild_deck(table: MutableState) -> None:
    first, dark = build_decks(table.edition, table.rules, table.announced)
    table.deck, table.hidden_deck = (dark, first) if dark and table.side == DARK else (first, dark)


def check_rule(table: MutableState, rules: Rules, name: str, value: RuleValue) -> None:
    known = name in HOUSE_RULES and HOUSE_RULES[name].accepts(value)
    if not known or (value is not False and not has_rule(table.edition, name)):
        raise Refusal(Reason.RULE_NOT_HERE, rule=name, edition=table.edition.title)
    if name == "partners" and value and not table.can_pair:
        raise Refusal(Reason.NO_PAIRS)
    if other := rules.conflict(name, value):
        raise Refusal(Reason.RULES_CONFLICT, rule=name, other_rule=other)


def erase_unless_for(table: MutableState, round_number: int) -> None:
    """Erases what was announced for another round. Until the next begins, the last can be reopened."""
    if table.announced_for != round_number:
        table.announced_for, table.announcers = round_number, frozenset()
        if table.announced and not table.rules.keep_remix:
            table.announced, table.rules = (), table.standing_rules
            rebuild_deck(table)


def _take_turn_to_write(table: MutableState, player: str | None, writing: str) -> None:
    """Uses up a player's one announcement before a round; the remix pile has one from the second round."""
    if table.edition.writing != writing:
        raise Refusal(Reason.NOT_THIS_GAME, edition=table.edition.title)
    scoring.check_game_on(table)
    if table.phase is Phase.PLAYING:
        raise Refusal(Reason.ROUND_UNDER_WAY)
    coming = table.round_number + (table.phase is not Phase.FLIPPING)
    erase_unless_for(table, coming)
    if player is None and (coming == 1 or None in table.announcers):
        raise Refusal(Reason.NO_REMIX_PILE)
    if player is not None:
        hands.check_seated(table, player)
    if player in table.announcers:
        raise Refusal(Reason.ONE_A_ROUND, player=player)
    table.announcers |= {player}


def _use_a_blank(table: MutableState, event: Event) -> None:
    if len(table.announced) >= table.edition.blanks:
        raise Refusal(Reason.NO_BLANKS_LEFT)
    table.announced = (*table.announced, event)
    if not isinstance(event, AnnounceRule | AnnounceText):
        rebuild_deck(table)


def _check_look(table: MutableState, card: Card) -> None:
    edition = table.edition
    if not is_card_name(card) or colour_of(card) not in (None, *edition.colours, *edition.dark_colours):
        raise Refusal(Reason.NO_SUCH_CARD, Code.IMPOSSIBLE_CARD, card=card)


def _warn_of_flaw(table: MutableState, card: Card, steps: tuple[Step, ...]) -> None:
    """Warns of a step that cannot work. It is no foul, since the card may be in a hand already."""
    if found := flaw(steps, table.deck.kind(card), table.edition, table.deck.kinds.values()):
        table.warning = Remark(Reason.IDLE_STEP, {"card": card, "step": found.step}, table.deck.titles)


def announce(table: MutableState, event: AnnounceCard | AnnounceEvery | AnnounceRule | AnnounceText) -> None:
    _take_turn_to_write(table, event.player, "announced")
    if isinstance(event, AnnounceRule):
        check_rule(table, table.rules, event.name, event.value)
        table.rules = table.rules.changed(event.name, event.value, table.edition.rules)
    elif isinstance(event, AnnounceCard):
        _check_look(table, event.card)
        kind = table.deck.kinds.get(event.card)
        if kind and event.steps and event.steps != kind.effect.steps:
            raise Refusal(Reason.NAME_TAKEN, card=event.card)
        limited = any(own.card == event.card and own.spare for own in table.edition.kinds)
        if kind and limited and not kind.spare:
            raise Refusal(Reason.NO_BLANKS_LEFT)
    _use_a_blank(table, event)
    if isinstance(event, AnnounceCard):
        _warn_of_flaw(table, event.card, event.steps)


def write(table: MutableState, event: Write) -> None:
    card, edition = event.card, table.edition
    printed = _printed(table, card)
    _check_look(table, card)
    if printed and printed.blank:
        _edit_deck(table, replace(printed, effect=Effect(event.steps), own_title=event.title or ""))
    elif edition.writing == "announced" and not printed and card not in STANDARD_CARDS:
        _use_a_blank(table, event)
    else:
        raise Refusal(Reason.CANNOT_WRITE, card=card)
    _warn_of_flaw(table, card, event.steps)


def _printed(table: MutableState, card: Card) -> Kind | None:
    return next((kind for kind in table.edition.kinds if kind.card == card), None)


def _edit_deck(table: MutableState, *edited: Kind) -> None:
    """Changes cards for good: the edition in the state is the deck to keep for the next game."""
    kinds = {kind.card: kind for kind in (*table.edition.kinds, *edited)}
    if max(len(kinds), sum(kind.count for kind in kinds.values())) > MAX_DECK:
        raise Refusal(Reason.NO_BLANKS_LEFT)
    table.edition = replace(table.edition, kinds=tuple(kinds[card] for card in sorted(kinds)))
    rebuild_deck(table)


def _to_edit(table: MutableState, event: AddCard | AddName | AddMark) -> Kind:
    kind = _printed(table, event.card)
    if kind is None:
        raise Refusal(Reason.NO_SUCH_CARD, Code.IMPOSSIBLE_CARD, card=event.card)
    _take_turn_to_write(table, event.player, "box")
    return kind


def _with_name(table: MutableState, kind: Kind, name: str) -> Kind:
    """The kind that gains a copy when `name` is written on one of `kind`."""
    names, card = (*kind.names, name), named_card(kind.card, name)
    existing = _printed(table, card)
    if existing and list(map(name_key, existing.names)) != list(map(name_key, names)):
        raise Refusal(Reason.NAME_TAKEN, card=card)
    if not is_card_name(card):
        raise Refusal(Reason.CANNOT_WRITE, card=kind.card)
    count = existing.count + 1 if existing else 1
    return replace(kind, card=card, count=count, box=0, spare=0, names=names, symbol=kind.face)


def add(table: MutableState, event: AddCard) -> None:
    kind = _to_edit(table, event)
    if not kind.box:
        raise Refusal(Reason.NO_BLANKS_LEFT)
    _edit_deck(table, replace(kind, box=kind.box - 1), _with_name(table, kind, event.name))


def add_name(table: MutableState, event: AddName) -> None:
    kind = _to_edit(table, event)
    has_room = len(kind.names) < MAX_NAMES_ON_CARD and event.name not in kind.names
    if not (kind.count and kind.named_effect.steps and has_room):
        raise Refusal(Reason.CANNOT_WRITE, card=event.card)
    _edit_deck(table, replace(kind, count=kind.count - 1), _with_name(table, kind, event.name))


def add_mark(table: MutableState, event: AddMark) -> None:
    kind = _to_edit(table, event)
    steps = tuple(
        replace(step, count=step.count + 1) if step.do is Do.PENALTY else step for step in kind.effect.steps
    )
    if not kind.marks or any(step.count > MAX_COUNT for step in steps):
        raise Refusal(Reason.CANNOT_WRITE, card=event.card)
    _edit_deck(table, replace(kind, effect=Effect(steps)))


def give(table: MutableState, event: Give) -> None:
    player, card = event.player, event.card
    hands.check_possible(table, card, table.discards.count(card))
    named = table.named_on(card)
    gives = Do.GIVE_WHEN_DRAWN in table.effect(card).does and named and player not in named
    if not (gives and table.phase is Phase.PLAYING and player in table.drew and table.hand(player) > 1):
        raise Refusal(Reason.NOTHING_TO_GIVE, player=player, card=card)
    hands.set_count(table, player, table.hand(player) - 1)  # back to the size it had, so no new call is due
    hands.resize(table, named[0], table.hand(named[0]) + 1)
