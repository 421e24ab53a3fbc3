"""Labelled scenes: single cards, piles, fans, heaps and spreads, from any angle."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from kibitz_datasets.render import lookalikes
from kibitz_datasets.render.arms import arm_quad, draw_arm
from kibitz_datasets.render.camera import capture, light, video
from kibitz_datasets.render.chance import Rng, pick, spread, weighted
from kibitz_datasets.render.character_cards import TRAINED, draw_character_card
from kibitz_datasets.render.decoys import add_decoy, mat
from kibitz_datasets.render.editions import (
    InventedEdition,
    home_made,
    invent_character_edition,
    invent_edition,
)
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.other_cards import draw_other_card
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.classes import COLOURED, OTHER_CARD
from kibitz_vision.recognition.geometry import ASPECT, INDEX_AT, half_turn, index_frame, on_card, project

LAYOUTS = {
    "single": 0.15,
    "pile": 0.28,
    "fan": 0.23,
    "heap": 0.12,
    "spread": 0.14,
    "stack": 0.04,
    "bare": 0.07,
}
_ROWS, _LOOKALIKES = 0.1, 0.08
"""The shares of scenes that have rows of losers' cards, and a lookalike alone."""
NEW_DECKS = 0.4
"""The share of scenes for which a deck is drawn. A face that is met hundreds of times is learnt by heart."""
_BORDERLESS = 0.2
"""A further share of character decks with no border, whose top card is the hardest to outline."""

_MATS = 0.35
"""The share of scenes with a mat or the like under the cards, which must not be taken for a box."""

_GRID = np.stack(np.meshgrid(np.linspace(0.06, 0.94, 9), np.linspace(0.04, 0.96, 13)), -1).reshape(-1, 2)
_INDEX = INDEX_AT + np.stack(np.meshgrid([-0.07, -0.02, 0.03, 0.08], [-0.05, 0, 0.05]), -1).reshape(-1, 2)
_PROBES = np.vstack([_GRID, _INDEX, 1 - _INDEX])
_LOOKALIKE, _HAND, _OUTSIDE = 253, 254, 255


@dataclass(frozen=True)
class SceneCard:
    """A card in a scene. Its first corner is the face's top left."""

    card: str
    quad: Floats
    seen: float
    """The share that neither a card, a hand nor the picture's edge hides."""
    covered: float
    """The share under other cards."""
    indices: tuple[float, float]
    """The share of each corner index that shows."""

    @cached_property
    def ends(self) -> tuple[tuple[Floats, Floats, float], ...]:
        """From either end: the outline, its index's frame, and how much of that index shows."""
        quads = self.quad, half_turn(self.quad)
        return tuple(
            (quad, index_frame(quad), shows) for quad, shows in zip(quads, self.indices, strict=True)
        )


@dataclass(frozen=True)
class LabelledScene:
    image: Image
    cards: list[SceneCard]
    """From the bottom up."""
    decoys: list[Floats]
    lookalike: Image
    """Is 1 where a box, a leaflet or the like shows, and 0 elsewhere."""
    printed: list[Floats]
    """The outlines of the whole cards that are printed on that."""


class Studio:
    """Makes scenes from a stock of faces, which it keeps renewing."""

    def __init__(
        self,
        rng: Rng,
        without: str | None = None,
        stock: int = 150,
        home_made: float = 0.0,
        other_games: float = 0.0,
        character_decks: float = 0.3,
        new_decks: float = NEW_DECKS,
    ) -> None:
        self.rng = rng
        self.without = without
        self.stock = stock
        self.home_made = home_made
        """The share of decks with no index. Their scenes are labelled as if they had one."""
        self.other_games = other_games
        """The share of decks that have only other games' cards."""
        self.character_decks = character_decks
        """The share of scenes with a printed character deck."""
        self.new_decks = new_decks
        self.decks: list[list[tuple[str, Image]]] = []
        self.arms = [draw_arm(rng) for _ in range(min(stock, 60))]
        self._character_decks: list[list[tuple[str, Image]]] = []
        self._extras = rng.spawn(1)[0]
        """Chooses and draws the rows, character decks and lookalikes."""

    def _face(self, edition: InventedEdition, colours: list[str]) -> tuple[str, Image]:
        value = weighted(self.rng, edition.values)
        if value == OTHER_CARD:
            return value, draw_other_card(self.rng)
        card = f"{pick(self.rng, colours)}-{value}" if value in COLOURED else value
        return card, draw_face(card, edition.printing, self.rng)

    def _deck(self) -> list[tuple[str, Image]]:
        rng = self.rng
        if len(self.decks) < min(10, self.stock) or rng.random() < self.new_decks:
            edition = invent_edition(rng, self.without)
            if self.home_made and rng.random() < self.home_made:
                edition = replace(edition, printing=home_made(edition.printing, rng))
            if self.other_games and rng.random() < self.other_games:
                edition = replace(edition, values={OTHER_CARD: 1})
            colours = list(edition.printing.colours)
            colours += [pick(rng, colours)] * pick(rng, [0, 8])  # in play, a colour lies on its like
            self.decks = [*self.decks[-self.stock :], [self._face(edition, colours) for _ in range(6)]]
        return pick(rng, self.decks)

    def _character_deck(self) -> list[tuple[str, Image]]:
        rng, decks = self._extras, self._character_decks
        if len(decks) < min(4, self.stock) or rng.random() < self.new_decks:
            # No two decks have the same patches, so that layout teaches more than any other.
            edition, layout = invent_character_edition(rng), pick(rng, [*TRAINED, "patches", "patches"])
            borderless, deck = rng.random() < _BORDERLESS, []
            for _ in range(6):
                value, colour = weighted(rng, edition.values), pick(rng, list(edition.printing.colours))
                card = value if value.startswith(("wild", "back")) else f"{colour}-{value}"
                deck.append((card, draw_character_card(card, edition.printing, layout, rng, borderless)))
            decks[:] = [*decks[-self.stock :], deck]
        return pick(rng, decks)

    def scene(self, size: int, card_length: float, layout: str | None = None) -> LabelledScene:
        """A square picture, lit and blurred but not yet developed."""
        rng, extras = self.rng, self._extras
        if layout is None and extras.random() < _ROWS:
            rng, layout = extras, "rows"
        elif layout is None and extras.random() < _LOOKALIKES:
            layout = "lookalike"
        layout = layout or weighted(rng, LAYOUTS)
        image = table_top(rng, size, size)
        decoys = [
            add_decoy(image, rng, card_length) for _ in range(rng.poisson(4 if layout == "bare" else 1.3))
        ]
        owner = np.zeros((size + 2, size + 2), np.uint8)
        owner[[0, -1]] = owner[:, [0, -1]] = _OUTSIDE
        view = viewpoint(rng, size, card_length, low=layout == "rows")
        characters = self.without != "themed" and extras.random() < self.character_decks
        deck, shadow = self._character_deck() if characters else self._deck(), rng.uniform(0.03, 0.45)
        printed: list[Floats] = []
        if layout != "lookalike" and extras.random() < _MATS:
            _add_mat(image, view, extras)
        if layout == "lookalike" or extras.random() < 0.1:
            faces, away = [face for _, face in deck], 0.25 if layout == "lookalike" else 0.9
            more, printed = _add_lookalike(image, owner, faces, view, away, extras)
            decoys += more
        # A top card is hardest to outline on cards that have the same border.
        placed, mixed = [], pick(rng, [0, 0, 0.3])
        for number, corners in enumerate(_lay_out(rng, layout, size / card_length), 1):
            card, face = pick(rng, deck if rng.random() >= mixed else self._deck())
            quad = project(corners, view)
            if card_length * 0.4 < np.ptp(quad, axis=0).max() < card_length * 2.2:
                _own(owner, number, *paste(image, face, quad, shadow))
                placed.append((number, card, quad))
        beneath_hands = owner.copy()
        if rng.random() < (0.7 if layout == "bare" else 0.3):
            reach = rng.uniform(-0.05, 1.05, 2)
            tip = on_card(placed[-1][2], reach)[0] if placed else reach * size
            outward = (reach - 0.5) @ (placed[-1][2][[1, 3]] - placed[-1][2][0]) if placed else reach - 0.5
            heading = np.arctan2(-outward[0], outward[1]) + rng.normal(0, 0.5)
            arm = arm_quad((tip[0], tip[1]), heading, card_length * rng.uniform(0.8, 1.3))
            _own(owner, _HAND, *paste(image, pick(rng, self.arms), arm, 0.3))
        cards = [_survey(owner, beneath_hands, *entry) for entry in placed]
        image = capture(light(image, rng), rng, min(2.5, card_length / 90))
        image = video(image, rng) if rng.random() < 0.25 else image
        return LabelledScene(image, cards, decoys, (owner[1:-1, 1:-1] == _LOOKALIKE).view(np.uint8), printed)


def _placed(width: float, height: float, away: float, view: Floats, rng: Rng) -> Floats | None:
    """Returns a rectangle's outline, about `away` from the middle, or None if part is behind the camera."""
    x, y = rng.normal(0, away, 2)
    outline = project(box((x, y), width, height, rng.uniform(0, 7)), view)
    return outline if cv2.isContourConvex(outline.astype(np.float32)) else None


def _add_mat(image: Image, view: Floats, rng: Rng) -> None:
    """Lays a place mat, a tray, a book or a sheet of paper about the middle of the table."""
    width = spread(rng, 1.1, 5)
    if (outline := _placed(width, width * rng.uniform(1, 1.8), 0.18 * width, view, rng)) is not None:
        paste(image, mat(rng), outline, rng.uniform(0, 0.3))


def _add_lookalike(
    image: Image, owner: Image, faces: list[Image], view: Floats, away: float, rng: Rng
) -> tuple[list[Floats], list[Floats]]:
    """Lays a box or the like on the table, about `away` card lengths from the middle.

    Returns the outlines that a reader can tell from a card's, which are its own and its cut cards',
    and then those of its whole cards.
    """
    kind = pick(rng, ["box", "tuck box", "leaflet", *["packaging", "chart"] * 4, *lookalikes.KINDS])
    thing = lookalikes.KINDS[kind](faces, rng)
    size = np.array(thing.picture.shape[1::-1])
    width, height = size / lookalikes.CARD
    if (outline := _placed(width, height, away, view, rng)) is None:
        return [], []
    _own(owner, _LOOKALIKE, *paste(image, thing.picture, outline, 0.3))
    cards = [(on_card(outline, quad / size), thing.is_cut(quad)) for quad in thing.cards]
    return [outline, *(quad for quad, cut in cards if cut)], [quad for quad, cut in cards if not cut]


def viewpoint(rng: Rng, size: int, card_length: float, low: bool = False) -> Floats:
    """Returns the map from the table, in card lengths, to the picture. A `low` camera is never overhead."""
    tilt = np.radians(rng.uniform(0, 30) if rng.random() < 0.52 and not low else rng.uniform(25, 73))
    distance = max(rng.uniform(2.2, 7), size / card_length * 1.3)
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    roll: Floats = cv2.getRotationMatrix2D(
        (0, 0), rng.normal(0, 15) if rng.random() < 0.7 else rng.uniform(0, 360), 1
    )
    roll[:, :2] *= card_length
    roll[:, 2] = size / 2 + rng.uniform(-1, 1, 2) * max(size * 0.05, (size - card_length) * 0.3)
    return np.asarray(np.vstack([roll, [0, 0, 1]]) @ lean)


def _lay_out(rng: Rng, layout: str, room: float) -> list[Floats]:
    width = ASPECT * rng.uniform(0.95, 1.08)

    def card(at: Floats, turn: float) -> Floats:
        return box((at[0], at[1]), width, 1, turn)

    turn = (
        rng.uniform(0, 2 * np.pi) if rng.random() < 0.7 else rng.integers(4) * np.pi / 2 + rng.normal(0, 0.08)
    )
    if layout == "single":
        return [card(np.zeros(2), turn)]
    if layout == "pile":
        loose, twist = rng.uniform(0.04, 0.3), pick(rng, [0.15, 0.5, 3, 3])
        depth = int(spread(rng, 2, 15))
        return [card(rng.normal(0, loose, 2), rng.normal(turn, twist)) for _ in range(depth)]
    if layout == "stack":
        return [card(np.array([0, -0.022 * level]), rng.normal(turn, 0.02)) for level in range(6)]
    if layout == "heap":
        return [card(rng.normal(0, 0.55, 2), rng.uniform(0, 7)) for _ in range(rng.integers(4, 10))]
    if layout == "fan":
        count, pivot = int(rng.integers(2, 8)), pick(rng, [rng.uniform(0.2, 0.9), rng.uniform(0.6, 4), 50])
        step = rng.uniform(0.13, 0.27 if pivot < 50 else 0.45)  # the last is a straight row
        angles = np.cumsum(rng.uniform(0.75, 1.3, count)) * step / (pivot + 0.4)
        spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        places = [(pivot * np.array([np.sin(a), 1 - np.cos(a)]), a) for a in angles - angles.mean()]
        return [card(at + rng.normal(0, 0.02, 2), angle) @ spin for at, angle in places]
    if layout == "rows":  # losers' cards, laid out to be counted, beyond the piles and so smaller
        spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * rng.uniform(
            0.65, 0.9
        )
        step, slope, count = rng.uniform(0.24, 0.66), rng.normal(0, 0.1), int(rng.integers(3, 8))
        along = (np.arange(count) - (count - 1) / 2) * step
        rows = [np.array([x, y + slope * x]) for y in (-0.5, rng.uniform(0.1, 0.7)) for x in along]
        return [card(at + rng.normal(0, 0.025, 2), rng.normal(0, 0.08)) @ spin for at in rows]
    if layout == "apart":  # a loser's few cards, which touch no other
        cell = np.array([width, 1]) + spread(rng, 0.02, 0.7)
        columns, lines, twist = rng.integers(2, 7), pick(rng, [1, 1, 2]), pick(rng, [0.02, 0.1])
        cells = np.array(list(np.ndindex(columns, lines))) - (np.array([columns, lines]) - 1) / 2
        return [card(at * cell + rng.normal(0, twist / 4, 2), rng.normal(0, twist)) for at in cells]
    if layout == "spread":
        if rng.random() < 0.3:  # side by side in rows
            gap = rng.uniform(0.02, 0.2)
            grid = [np.array([x * (width + gap), y * (1 + gap)]) for x in (-1, 0, 1) for y in (-0.5, 0.5)]
            return [card(at, rng.normal(0, 0.04)) for at in grid]
        spots: list[Floats] = []
        for at in rng.uniform(-0.5, 0.5, (18, 2)) * room:
            if all(np.hypot(*(at - other)) > 0.85 for other in spots):
                spots.append(at)
        return [card(at, rng.uniform(0, 7)) for at in spots]
    return []


def _own(owner: Image, number: int, alpha: Image, x: int, y: int) -> None:
    owner[y + 1 : y + 1 + alpha.shape[0], x + 1 : x + 1 + alpha.shape[1]][alpha > 127] = number


def _survey(owner: Image, beneath_hands: Image, number: int, card: str, quad: Floats) -> SceneCard:
    x, y = np.clip(on_card(quad, _PROBES).round().astype(int) + 1, 0, len(owner) - 1).T
    shows, above = owner[y, x] == number, beneath_hands[y, x][: len(_GRID)]
    first, second = shows[len(_GRID) :].reshape(2, -1).mean(1)
    covered = float(((above > number) & (above < _LOOKALIKE)).mean())
    return SceneCard(card, quad, float(shows[: len(_GRID)].mean()), covered, (float(first), float(second)))
