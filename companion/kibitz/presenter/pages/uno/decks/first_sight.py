"""Asks about an UNO card that has just landed and that Kibitz has not met. The answer teaches it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.journal import Move, Origin
from kibitz.presenter.format import card_title
from kibitz.presenter.pages.kit import card, column, grid, note, row, scroll, tile
from kibitz.presenter.pages.parts import Column, Photo, Picture, Style, Text
from kibitz.presenter.pages.table.moves import confirm
from kibitz.presenter.pages.table.page import GamePage
from kibitz.presenter.pages.uno.decks.editor import CardEditor
from kibitz.presenter.pages.uno.decks.new_deck import offer_teaching
from kibitz.presenter.uno.narration import written_parts
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card, colour_of, is_wild, spoken
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.uno import State
from kibitz.session.corrections import add, rewrite
from kibitz.teaching.glimpses import SURE, Glimpse
from kibitz.teaching.learner import look_alike
from kibitz.teaching.lessons import is_built_in

WRITTEN = "written-cards"
"""The preference that holds what each handwritten card does, as `write` lines of the log."""
MOST_WRITTEN, MOST_OFFERED = 200, 3


def first_sight(table: GamePage) -> Column | None:
    """Returns the question that stands in for the prompt, if the last card laid calls for one."""
    laid = (
        move
        for move in reversed(table.snapshot.replay.moves[-4:])
        if isinstance(move.event, ev.Play | ev.Flip)
    )
    move = next(laid, None)
    glimpse = move and table.snapshot.glimpses.get(move.entry.id)
    if not move or not glimpse:
        return None
    question = None if move.entry.origin is Origin.TAPPED else FirstSight(table, move, glimpse).question()
    plain_turn = not is_wild(move.event.card) and min(table.snapshot.state.hands, default=0) > 1
    return question or (offer_teaching(table) if plain_turn else None)


def _short(name: Card) -> str:
    return card_title(name).removeprefix(card_title("wild") + " ")


class FirstSight:
    def __init__(self, table: GamePage, move: Move[State], glimpse: Glimpse) -> None:
        self._table, self._nav, self._move, self._glimpse = table, table.nav, move, glimpse
        self._state = move.before

    def question(self) -> Column | None:
        read_as, kinds = self._glimpse.read_as, self._state.deck.kinds
        doubted = self._glimpse.confidence <= SURE and self._move.event.card != read_as
        strange = read_as not in kinds or doubted
        # Until it is taught, a special or handwritten wild may well pass for a plain one.
        if not strange and not (is_built_in(read_as) and is_wild(read_as) and not self._denied_before()):
            return None
        written = self._remembered(read_as)
        candidates = [] if written else self._candidates(strange)
        writable = self._state.edition.writing == "announced"
        if not (candidates or writable):
            return None
        only = written.card if written else candidates[0] if len(candidates) == 1 else None
        options = [
            tile(_("Yes") if only else _short(name), "", partial(self._is, name), _mark(name), bool(only))
            for name in candidates
        ]
        if written:
            does = written_parts(written)[1]
            options.append(tile(_("Yes"), does, partial(self._write, written), _mark(written.card), True))
        if writable:
            editor = partial(self._nav.open, CardEditor(self._nav, self._state, self._write))
            options.append(tile(_("A new card"), _("Say what it does."), editor, "pencil", not options))
        if not strange:
            options.append(
                tile(
                    _("No, a plain {card}").format(card=spoken(read_as)),
                    "",
                    partial(self._is, read_as),
                    _mark(read_as),
                )
            )
        options.append(tile(_("Another card"), "", partial(self._table.edit_move, self._move), "keypad"))
        title = _("Is this {card}?").format(card=_short(only)) if only else _("Which card is this?")
        taught = self._glimpse.taught
        words = column(Text(title, Style.TITLE, "gold"), note(_("I’ll remember it.")), gap=0, weight=2.6)
        return column(grid([row(Photo(taught.id, taught.jpeg), words)], 1, 104), scroll(*options))

    def _candidates(self, strange: bool) -> list[Card]:
        """The deck's own cards that this may be, the likeliest first."""
        taught, logged = self._table.snapshot.taught, self._move.event.card
        own = [name for name in self._state.deck.kinds if not is_built_in(name)]
        if not strange:
            asks = self._state.edition.writing != "box"
            return [name for name in own if asks and is_wild(name) and name not in taught][:MOST_OFFERED]
        if logged in own and logged in taught and self._move.entry.origin is Origin.SEEN and len(own) == 1:
            return [] if self._state.edition.writing == "none" else own
        colour = colour_of(self._glimpse.read_as)
        return sorted(own, key=lambda name: (name != logged, name in taught, colour_of(name) != colour))[
            :MOST_OFFERED
        ]

    def _denied_before(self) -> bool:
        """Whether the players have already said that a card just like this one is plain."""
        moves: Sequence[Move[State]] = self._table.snapshot.replay.moves
        plain = (
            self._table.snapshot.glimpses.get(move.entry.id)
            for move in moves
            if move.entry.origin is Origin.TAPPED
            and getattr(move.event, "card", None) == self._glimpse.read_as
        )
        return any(other and look_alike(other.taught, self._glimpse.taught) for other in plain)

    def _remembered(self, name: Card) -> ev.Write | None:
        """A handwritten card from an earlier round or game, which nobody has announced in this one."""
        line = self._nav.preferences.get(WRITTEN, {}).get(name)
        if not line or name == UNKNOWN or name in self._state.deck.kinds:
            return None
        try:
            event = parse_event(line, self._state.names)
        except KibitzError:  # about a symbol that this deck lacks
            return None
        return event if isinstance(event, ev.Write) and not uno.apply(self._state, event)[1] else None

    def _remember(self, event: ev.Write) -> None:
        written = {event.card: format_event(event)}
        self._nav.update(WRITTEN, lambda stored: dict([*((stored or {}) | written).items()][-MOST_WRITTEN:]))

    def _is(self, name: Card, *first: ev.Event) -> None:
        event, place = self._move.event, self._move.entry.id
        named = replace(event, card=name, colour=event.colour if is_wild(name) else None)
        if self._state.edition.writing == "announced" and not first and not is_built_in(name):
            kind = self._state.deck.kind(name)
            self._remember(ev.Write(name, kind.effect.steps, kind.own_title or None))
        edits = [*(add(format_event(one), place) for one in first), rewrite(place, format_event(named))]
        confirm(self._nav, *edits)

    def _write(self, event: ev.Write) -> bool:
        if foul := uno.apply(self._state, event)[1]:
            self._nav.toast(explain(foul))
            return False
        self._remember(event)
        self._is(event.card, event)
        return True


def _mark(name: Card) -> Picture:
    return card(name, 38)
