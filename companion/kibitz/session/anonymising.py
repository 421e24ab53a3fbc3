"""Replaces all that a family has typed in a game, such as names and titles, and leaves its rules alone."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache, reduce
from typing import Any

from kibitz.follow import Topic
from kibitz.follow.questions import NO, YES
from kibitz.rules import events as ev
from kibitz.rules import games, something_wild, uno
from kibitz.rules.cards import KNOWN_CARDS, Card, colour_of, face_of, is_wild, number_of
from kibitz.rules.editions import BUILT_IN, built_in
from kibitz.rules.errors import ReadError
from kibitz.rules.log import header, read_log
from kibitz.rules.names import named_card
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.steps import Step
from kibitz.rules.tokenizer import name_key
from kibitz.rules.uno.deck import Effect
from kibitz.session.observation_log import Input
from kibitz.session.taps import LineChange, TappedAnswer, TappedEdit, TappedLine
from kibitz_vision.observations import CameraStatus
from kibitz_vision.sightings import BACK

OWN_EDITION, OWN_TEXT = "own-deck", "(left out)"


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _strings(part)
    elif is_dataclass(value):
        yield from _strings(tuple(getattr(value, field.name) for field in fields(value)))


@cache
def _printed() -> frozenset[str]:
    """Returns every name and text that comes with Kibitz, and so says nothing about a family."""
    words = {"", BACK, YES, NO, *KNOWN_CARDS, *_strings(tuple(map(built_in, BUILT_IN)))}
    return frozenset({*words, *map(face_of, words)})


class Anonymiser:
    """The renaming of one game. It learns of players and cards as it reads, so the log has to come first."""

    def __init__(self, game_header: str) -> None:
        log = read_log(game_header)
        self._players: dict[str, str] = {}
        self._faces: dict[str, str] = {}
        self._named_cards: dict[Card, Card] = {}
        self._known = games.start(log.edition, log.players).names
        players = [self._player(name) for name in log.players]
        as_printed = log.edition in map(built_in, BUILT_IN)
        edition = log.edition if as_printed else self._edition(log.edition)
        self.header = header(edition, players, embed=not as_printed)
        """The lines that the game begins with."""
        self.header += [self.line(format_event(event)) for event in log.events]

    def line(self, text: str) -> str:
        """Returns a line of the log without its comment, or "" if it is unreadable."""
        try:
            event = parse_event(text, self._known)
        except ReadError:
            return ""
        if event is None:
            return ""
        self._known = self._known.after(event)
        return format_event(self._event(event))

    def input(self, given: Input) -> Input:
        match given:
            case TappedLine():
                return replace(given, text=self.line(given.text))
            case TappedEdit():
                changes = (
                    LineChange(self.line(one.old), self.line(one.new), one.back) for one in given.changes
                )
                return replace(given, changes=tuple(changes))
            case TappedAnswer():
                is_name = given.topic in (Topic.PLAYER, Topic.SEAT) and self._known.player(given.answer)
                rename = self._player if is_name else self._card
                player = given.player and self._player(given.player)
                return replace(given, answer=rename(given.answer), player=player)
            case CameraStatus():
                return replace(given, reason="")  # it may quote a stream's address, or a path
        renamed: Input = self._sighting(given)
        return renamed

    def _sighting(self, value: Any) -> Any:
        """Returns what the watcher reported, in which all text is the name of a card."""
        if isinstance(value, str):
            return self._card(value)
        if isinstance(value, tuple):
            return tuple(map(self._sighting, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{one.name: self._sighting(getattr(value, one.name)) for one in fields(value)}
            )
        return value

    def _player(self, name: str) -> str:
        return self._players.setdefault(name_key(name), f"Player{len(self._players) + 1}")

    def _face(self, face: str) -> str:
        if is_wild(face):
            return self._card(face)
        is_plain = face in _printed() or number_of(face) is not None
        return face if is_plain else self._own(face)

    def _own(self, name: str) -> str:
        return self._faces.setdefault(name, f"own{len(self._faces) + 1}")

    def _card(self, card: Card) -> Card:
        if card in self._named_cards or card in _printed():
            return self._named_cards.get(card, card)
        if colour := colour_of(card):
            return f"{colour}-{self._face(face_of(card))}"
        return f"wild-{self._own(card)}"

    def _write_on(self, card: Card, name: str) -> Card:
        """Notes that the card which is this one with a name written on it is renamed likewise."""
        named = named_card(card, name)
        self._named_cards[named] = named_card(self._card(card), self._player(name))
        return named

    def _steps(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(
            replace(step, text=_text(step.text), faces=tuple(map(self._face, step.faces))) for step in steps
        )

    def _event(self, event: ev.Event) -> ev.Event:
        renames: dict[str, Callable[[Any], object]] = {
            **dict.fromkeys(("player", "other", "caught", "after", "dealer"), self._player),
            **dict.fromkeys(("card", "power"), self._card),
            **dict.fromkeys(("face", "figure"), self._face),
            "cards": lambda cards: tuple(map(self._card, cards)),
            "steps": self._steps,
            "text": _text,
            "title": lambda _title: None,
        }
        if isinstance(event, ev.AddCard | ev.AddName):
            self._write_on(event.card, event.name)
            renames["name"] = self._player
        values = {name: value for name, value in vars(event).items() if value and name in renames}
        return replace(event, **{name: renames[name](value) for name, value in values.items()})

    def _edition(self, edition: games.AnyEdition) -> games.AnyEdition:
        name = edition.name if edition.name in BUILT_IN else OWN_EDITION
        if isinstance(edition, uno.Edition):
            kinds = tuple(map(self._kind, edition.kinds))
            return replace(edition, name=name, title=name, about="", setup=(), kinds=kinds)
        sets = tuple(
            replace(
                one, figure=self._face(one.figure), characters=(), powers=tuple(map(self._power, one.powers))
            )
            for one in edition.sets
        )
        return replace(edition, name=name, title=name, about="", setup=(), sets=sets)

    def _power(self, power: something_wild.Power) -> something_wild.Power:
        return replace(power, name=self._card(power.name), text=_text(power.text))

    def _kind(self, kind: uno.Kind) -> uno.Kind:
        if kind.names and kind.card.endswith(written := reduce(named_card, kind.names, "")):
            reduce(self._write_on, kind.names, kind.card.removesuffix(written))
        return replace(
            kind,
            card=self._card(kind.card),
            symbol=self._face(kind.symbol),
            names=tuple(map(self._player, kind.names)),
            own_title="",
            effect=Effect(self._steps(kind.effect.steps)),
            named_effect=Effect(self._steps(kind.named_effect.steps)),
        )


def _text(text: str) -> str:
    return text if text in _printed() else OWN_TEXT
