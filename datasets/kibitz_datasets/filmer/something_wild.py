"""Films a simulated game of Something Wild!, played with an invented deck and seen whole from above."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kibitz.follow.something_wild.questions import card_of
from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.log import header
from kibitz.rules.notation import format_event
from kibitz.rules.something_wild import Edition
from kibitz_datasets.filmer.gestures import BACK_HOME, Gestures, in_space, level
from kibitz_datasets.filmer.projector import Projector
from kibitz_datasets.filmer.rig import SURFACES, Rig
from kibitz_datasets.filmer.rounds import NAMES
from kibitz_datasets.filmer.timeline import Laid, Timeline
from kibitz_datasets.render.chance import Rng, any_colour, weighted
from kibitz_datasets.render.faces import LENGTH, WIDTH, cut_out
from kibitz_datasets.render.ink import flat
from kibitz_datasets.render.invented_decks import character_deck
from kibitz_datasets.simulators.something_wild import SomethingWildSimulator
from kibitz_vision.pixels import Image
from kibitz_vision.sources import Frame

SEATS = {2: (0, 180), 3: (0, 90, 270), 4: (0, 90, 180, 270)}
SLOTS = sorted(range(-8, 9), key=lambda slot: (abs(slot), -slot))
"""Places in a player's row, in the order in which they are filled."""


class TableGestures(Gestures):
    """Each player keeps a row of cards. The deck, the Power cards and the discards lie in the middle."""

    def __init__(self, rig: Rig, rng: Rng, hurry: float) -> None:
        super().__init__(rig, rng)
        self._hurry = hurry
        self._rows: list[dict[int, Laid]] = [{} for _ in rig.seats]
        self._power: Laid | None = None
        self._gap = rng.uniform(0.72, 0.82)

    def _show(self, time: float) -> None:
        cards = [card for row in self._rows for card in row.values()]
        self.timeline.lay_out(time, others=(*cards, *filter(None, [self._power])))

    def _move(self, time: float, player: int, start: Laid | None, end: Laid | None) -> tuple[float, float]:
        """Carries a card, from a hand or to one where an end is None. Gives when it leaves and lands."""
        card = end or start
        assert card is not None
        grip, held = in_space(self._towards(player, card.place) * 0.3), self._in_fan(player, face_up=True)
        leaves = time + 0.6 * (start is not None)
        lands = leaves + self._rng.uniform(0.45, 0.7)
        first, last = (level(in_space(laid.place), laid.turn) if laid else held for laid in (start, end))
        self._carry(card.face, (leaves, first), (lands, last))
        steps = [(time + 0.45, first[:3] + grip), (leaves, first[:3] + grip)] if start else []
        self._reach(player, time, *steps, (lands, last[:3] + grip), (lands + 0.15, last[:3] + grip))
        return leaves, lands

    def _pause(self, time: float) -> float:
        """Sometimes the next movement starts before a card has lain still."""
        return time + (0.2 if self._rng.random() < self._hurry else self._rng.uniform(1.2, 2))

    def lay(self, time: float, player: int, card: str, start: Laid | None = None) -> float:
        row, angle = self._rows[player], math.radians(self._rig.seats[player])
        slot = next(slot for slot in SLOTS if slot not in row)
        out, along = (
            np.array([-math.sin(angle), math.cos(angle)]),
            np.array([math.cos(angle), math.sin(angle)]),
        )
        place = out * (1.9 + 2.3 * abs(out[0])) + along * slot * self._gap + self._rng.normal(0, (0.02, 0.02))
        row[slot] = Laid(card, place[0], place[1], angle + self._rng.normal(0, 0.06))
        _, lands = self._move(time, player, start, row[slot])
        self._show(lands)
        return self._pause(lands)

    def recover(self, time: float, player: int, card: str) -> float:
        pile = self.timeline.layout.discards
        taken = next(laid for laid in reversed(pile) if laid.face == card)
        self.timeline.lay_out(time + 0.6, discards=tuple(laid for laid in pile if laid is not taken))
        return self.lay(time, player, card, taken)

    def turn_over(self, time: float, player: int, card: str) -> float:
        """From the deck straight onto the discards."""
        laid = self._landing(card)
        _, lands = self._move(time, player, self._draw_top()._replace(face=card), laid)
        self.timeline.lay_out(lands, discards=(*self.timeline.layout.discards, laid))
        return self._pause(lands)

    def put_away(self, time: float, player: int, cards: Sequence[str]) -> float:
        """They are gathered up, and land on the pile together."""
        row = self._rows[player]
        steps, landed = [], [self._landing(card) for card in cards]
        lands = time + 0.5 + 0.3 * len(cards) + 0.4
        for place, card in enumerate(cards):
            laid = row.pop(next(slot for slot, laid in row.items() if laid.face == card))
            leaves = time + 0.5 + 0.3 * place
            steps.append((leaves, in_space(laid.place)))
            poses = (level(in_space(at.place), at.turn) for at in (laid, landed[place]))
            self._carry(card, *zip((leaves, lands), poses, strict=True))
            self._show(leaves)
        pile = in_space(landed[-1].place)
        self._reach(player, time, *steps, (lands, pile), (lands + 0.15, pile))
        self.timeline.lay_out(lands, discards=(*self.timeline.layout.discards, *landed))
        return self._pause(lands)

    def take_power(self, time: float, player: int) -> float:
        leaves, lands = self._move(time, player, self._power, None)
        self._power = None
        self._show(leaves)
        return lands

    def turn_up(self, time: float, player: int, power: str) -> float:
        x, y, turn = self._rng.normal(0, 0.04, 3)
        self._power = Laid(power, x, y, turn)
        _, lands = self._move(time, player, None, self._power)
        self._show(lands)
        return lands + 1.5

    def hold_up(self, time: float, player: int, card: str) -> float:
        """In an unsteady hand, with a thumb on its edge."""
        rng, turn = self._rng, math.radians(self._rig.seats[player])
        place, leaves = rng.normal(0, 0.12, 2), time + 0.5 + rng.uniform(1, 2)
        times = np.linspace(time + 0.5, leaves, 4).tolist()
        held = [(at, in_space(place + rng.normal(0, 0.02, 2))) for at in times]
        poses = [(at, level(spot, turn + rng.normal(0, 0.05))) for at, spot in held]
        away, grip = self._in_fan(player, face_up=True), in_space(self._towards(player, place) * 0.5)
        self._carry(card, (time, away), *poses, (leaves + BACK_HOME, away))
        self._reach(player, time, *((at, spot + grip) for at, spot in held))
        return leaves + rng.uniform(1.5, 2.5)

    def clear_pile(self, time: float, player: int) -> float:
        if not self.timeline.layout.discards:
            return time
        leaves, lands = self._move(time, player, self.timeline.layout.discards[-1], None)
        self.timeline.lay_out(leaves, discards=())
        return lands + 2


@dataclass(frozen=True)
class WildFilm:
    seed: int
    rig: Rig
    timeline: Timeline
    faces: dict[str, Image]
    header: list[str]
    moves: list[tuple[float, ev.Event]]
    """What truly happened, each with the time by which it was done."""

    @property
    def log(self) -> str:
        return "\n".join([*self.header, *(format_event(event) for _, event in self.moves), ""])

    def frames(self) -> Iterator[Frame]:
        return Projector(self.rig, np.random.default_rng([self.seed, 2]), self.faces).frames(self.timeline)


def film_game(
    seed: int, players: int = 2, deck: int = 99, hurry: float = 0.15, length: int = 100
) -> WildFilm:
    """`deck` seeds the cards' art. `hurry` is the share of moves that the next one follows at once.

    `length` is a card's, in pixels.
    """
    rng, edition = np.random.default_rng([seed, 1]), load_edition("something-wild")
    assert isinstance(edition, Edition)
    rig = Rig(
        SEATS[players],
        size=(8 * length, 6 * length) if players == 2 else (length * 64 // 5, length * 36 // 5),
        card_length=length,
        fps=6,
        tilt=rng.uniform(0, 25),
        roll=rng.normal(0, 2),
        radius=6.5 if players == 2 else 8.0,
        discard=(1.3, 0),
        draw=(-1.3, 0),
        looseness=rng.uniform(0.02, 0.08),
        twist=0.15,
        surface=weighted(rng, SURFACES),
    )
    names, hands = NAMES[:players], TableGestures(rig, rng, hurry)
    simulator, moves = SomethingWildSimulator(edition, names, seed), []
    time = hands.set_down_deck(0.3, 0)
    for event in simulator.game():
        player = names.index(getattr(event, "player", simulator.state.mover))
        match event:
            case ev.TurnUp(power):
                time = hands.turn_up(time, player, power)
            case ev.Play(card=card):
                time = hands.lay(hands.draw(time, player) + 0.6, player, card)
            case ev.Recover(card=card):
                time = hands.recover(time, player, card)
            case ev.Use(cards=(card,)) if simulator.discards[-1:] == [card]:
                time = hands.turn_over(time, player, card)
            case ev.Use(cards=(card,)):
                time = hands.lay(time, player, card, Laid(card, *rig.draw, 0))
            case ev.Score(cards=cards):
                time = hands.take_power(hands.put_away(time, player, cards), player)
            case ev.Discard(cards=cards):
                time = hands.put_away(time, player, cards)
            case ev.Reshuffle():
                time = hands.clear_pile(time, player)
        moves.append((time, event))
    hands.timeline.seconds = time + 6
    for mishaps in hands.timeline.lamps, hands.timeline.bumps:
        mishaps += rng.uniform(0, time, rng.integers(2)).tolist()
    return WildFilm(seed, rig, hands.timeline, faces_of(deck), header(edition, names), moves)


def film_showing(seed: int, players: int = 2, deck: int = 99) -> WildFilm:
    """The same game before a camera that sees no cards but those held up to it, for a second or two each."""
    game, rng = film_game(seed, players, deck), np.random.default_rng([seed, 4])
    rig = replace(game.rig, size=(640, 480), card_length=rng.uniform(150, 230), tilt=rng.uniform(0, 40))
    hands, time, moves = TableGestures(rig, rng, 0), 1.0, []
    for _, event in game.moves:
        card = event.cards[0] if isinstance(event, ev.Discard) else card_of(event)
        if card:
            time = hands.hold_up(time, NAMES.index(getattr(event, "player", NAMES[0])), card)
        moves.append((time, event))
    hands.timeline.seconds = time + 1
    return replace(game, rig=rig, timeline=hands.timeline, moves=moves)


def faces_of(deck: int) -> dict[str, Image]:
    """An invented deck, with a back like no UNO card's."""
    rng = np.random.default_rng([deck, 5])
    back, ink = flat(WIDTH, LENGTH, any_colour(rng)), (235, 235, 235)
    for radius in range(12, 64, 16):
        cv2.circle(back, (WIDTH // 2, LENGTH // 2), radius, ink, 5, cv2.LINE_AA)
    cv2.rectangle(back, (10, 10), (WIDTH - 11, LENGTH - 11), ink, 3)
    return {**character_deck(deck), "back": cut_out(back, 0.07)}


def lesson_picture(faces: dict[str, Image], cards: Sequence[str], seed: int, mirrored: bool = False) -> Image:
    """Cards in rows of six for a lesson, under another light and on another table than any game's."""
    rng, timeline = np.random.default_rng([seed, 3]), Timeline(seconds=1)
    rig = Rig(
        (0,),
        size=(1280, 720),
        card_length=rng.uniform(150, 200),
        tilt=rng.uniform(0, 25),
        roll=rng.normal(0, 2),
        mirrored=mirrored,
        radius=9,
        surface=weighted(rng, SURFACES),
    )
    places = rng.normal(0, (0.02, 0.03, 0.05), (len(cards), 3))
    places[:, :2] += [
        ((n % 6 - 2.5) * 0.85, (n // 6 - (len(cards) - 1) // 6 / 2) * 1.2) for n in range(len(cards))
    ]
    timeline.lay_out(0, others=tuple(Laid(card, *place) for card, place in zip(cards, places, strict=True)))
    return next(Projector(rig, rng, faces).frames(timeline)).image
