"""Crops of cards, of indices and of neither, with what the readers should answer."""

import cv2
import numpy as np

from kibitz_datasets.render.camera import capture, develop, light
from kibitz_datasets.render.chance import Rng, pick, spread, weighted
from kibitz_datasets.render.corners import CORNER, draw_corner
from kibitz_datasets.render.editions import invent_character_edition, invent_edition
from kibitz_datasets.render.faces import DRAWING
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.scenes import LabelledScene, SceneCard, Studio
from kibitz_datasets.training.dataset import NO_INDEX, Example, Shelf
from kibitz_datasets.training.hard_negatives import HardNegativeMiner
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import classes
from kibitz_vision.recognition import geometry as geo

IGNORED = -1
_CLOSE_UPS = 0.5
"""The share of the index reader's examples that are corners drawn alone, each in a lettering of its own."""
_EASY_KEPT = 0.5
"""The share of the commonest and plainest cards that the card reader is shown."""
_NUMERAL_ROWS = 0.75
"""The share of far rows with no character art. There the centres must be read, as the corners are smudges."""
_SHARPENED = 0.4
"""The share of small cards whose edges are restored, as the tracker does to a far row."""
_DIM_LAMPS = 0.03
"""The share of examples in light so warm that white is orange."""
_BLANK_CORNER = np.array([1, 0]) + geo.UNIT[:, ::-1] * (-1 / geo.ASPECT, geo.ASPECT)


class ReaderDataset:
    """What the two readers' examples share. `rows` is a further share of scenes with far rows of cards."""

    def __init__(
        self, studio: Studio, shortest: float, uses: float, rows: float, hard_negatives: HardNegativeMiner
    ) -> None:
        self.rng = rng = studio.rng
        self.hard_negatives = hard_negatives
        numerals = Studio(rng, studio.without or "themed", studio.stock)

        def make() -> LabelledScene:
            in_rows = rng.random() < rows
            card_length = spread(rng, shortest, 115 if in_rows else 200)
            maker = numerals if in_rows and rng.random() < _NUMERAL_ROWS else studio
            scene = maker.scene(int(card_length * 1.75), card_length, "rows" if in_rows else None)
            if rng.random() < 0.1:
                hard_negatives.search(scene)
            return scene

        self.shelf = Shelf(studio, make, uses)

    def hard_negative(self) -> tuple[LabelledScene, Floats] | None:
        """At times, a place that has fooled the models, a little moved."""
        if self.rng.random() > min(0.4, len(self.hard_negatives.caught) / 1000):
            return None
        scene, quad = pick(self.rng, self.hard_negatives.caught)
        about = geo.index_frame(quad)[0] if self.hard_negatives.indices else quad.mean(0)
        return scene, _wobble(self.rng, quad, about, 0.008 * geo.length(quad), 0.04)

    def anywhere(self, scene: LabelledScene) -> Floats:
        size = len(scene.image)
        length = size * spread(self.rng, 0.2, 0.9)
        x, y = self.rng.uniform(0.15, 0.85, 2) * size
        return box((x, y), length * self.rng.uniform(0.45, 0.9), length, self.rng.uniform(0, 7))

    def example(
        self,
        crop: Image,
        card: str | None,
        shape: Floats | None = None,
        flags: tuple[int, ...] = (IGNORED,) * 3,
    ) -> Example:
        colour, value = classes.split(card) if card else (None, None)
        padded = np.full(8, np.nan, np.float32)
        if shape is not None:
            padded[: shape.size] = shape.ravel() / classes.SHAPE_UNIT
        if self.rng.random() < _DIM_LAMPS:
            crop = cv2.transform(
                crop, np.diag(np.exp(np.array([-2.4, -0.7, 0]) * self.rng.uniform(0.2, 0.9)))
            )
        return {
            "img": geo.white_balanced(develop(crop, self.rng)),
            "value": np.array(classes.VALUES.index(value) if value else IGNORED),
            "colour": np.array(classes.COLOURS.index(colour) if colour else IGNORED),
            "shape": padded,
            "flags": np.array(flags, np.float32),
        }


def _wobble(rng: Rng, points: Floats, about: Floats, shift: float, strain: float) -> Floats:
    """As a first guess at a card is wrong: moved, turned and stretched."""
    turn, grow = rng.normal(0, strain, 2)
    linear = np.array([[1 + grow, turn], [-turn, 1 + grow]]) + rng.normal(0, strain * 0.6, (2, 2))
    return np.asarray((points - about) @ linear + about + rng.normal(0, shift, 2), np.float32)


def _is_hard(card: str) -> bool:
    """Returns whether the card is rare in scenes, or has the ink that stands out least from white."""
    return card.startswith("yellow") or card not in (*classes.CLASSIC_CARDS, *NO_INDEX)


class CardDataset(ReaderDataset):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, 44, 12, 0.45, HardNegativeMiner(studio.rng, False, self._is_empty))

    def __call__(self) -> Example:
        rng, empty = self.rng, self.rng.random() < 0.18
        if empty and (hard_negative := self.hard_negative()):
            return self.example(self._crop(*hard_negative), classes.NOTHING)
        while True:
            scene = self.shelf.take()
            if empty:
                quad = (
                    pick(rng, scene.decoys) if scene.decoys and rng.random() < 0.5 else self.anywhere(scene)
                )
                if self._is_empty(scene, quad):
                    return self.example(self._crop(scene, quad), classes.NOTHING)
            elif cards := [card for card in scene.cards if card.seen > 0.44]:
                card = pick(rng, cards)
                if _is_hard(card.card) or rng.random() < _EASY_KEPT:
                    return self._view(scene, card)

    @staticmethod
    def _is_empty(scene: LabelledScene, guess: Floats) -> bool:
        def near(quad: Floats) -> bool:
            size = geo.length(quad)
            return bool(
                np.hypot(*(guess - quad).mean(0)) < 0.22 * size and 0.65 < geo.length(guess) / size < 1.5
            )

        return not any(map(near, [*(card.quad for card in scene.cards if card.seen > 0.4), *scene.printed]))

    @staticmethod
    def _crop(scene: LabelledScene, quad: Floats) -> Image:
        return geo.rectify(scene.image, quad, geo.CARD_IN_CROP, geo.CARD_CROP)

    def _view(self, scene: LabelledScene, card: SceneCard) -> Example:
        rng = self.rng
        quad = card.quad if rng.random() < 0.5 else geo.half_turn(card.quad)
        rough, odd = pick(rng, [0.25, 0.5, 1, 1.5]), rng.random()
        across, down = geo.axes(quad)
        start = quad if rough < 0.4 else quad.mean(0) + (geo.UNIT - 0.5) @ np.array([across, down])
        guess = _wobble(rng, start, quad.mean(0), 0.022 * rough * geo.length(quad), 0.05 * rough)
        if odd < 0.06:
            crop = self._crop(scene, np.roll(guess, 1, 0))
            if odd < 0.03:  # sideways and mirrored, a card has its indices in the usual corners
                crop = cv2.flip(crop, 1)
            return self.example(crop, None, None, (IGNORED, IGNORED, 1))
        crop, enlarged = self._crop(scene, guess), geo.length(geo.CARD_IN_CROP) / geo.length(quad)
        if enlarged > 0.8 and rng.random() < _SHARPENED:
            crop = geo.sharpened(crop, enlarged * rng.uniform(0.9, 1.6))
        shape = geo.project(quad, geo.homography(guess, geo.CARD_IN_CROP)) - geo.CARD_IN_CROP
        covered = 0 if card.covered == 0 else 1 if card.covered > 0.03 else IGNORED
        faced = card.card not in NO_INDEX
        if odd < 0.13:
            name = None if faced else card.card
            flags = covered, 1 if faced else IGNORED, 0
            return self.example(cv2.flip(crop, 1), name, shape[[1, 0, 3, 2]] * (-1, 1), flags)
        return self.example(crop, card.card, shape, (covered, 0 if faced else IGNORED, 0))


class IndexDataset(ReaderDataset):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, 60, 10, 0.16, HardNegativeMiner(studio.rng, True, self._is_empty))
        self.without = studio.without
        self.corners = Shelf(studio, self._corner, 2)

    def __call__(self) -> Example:
        if self.shelf.stock and self.rng.random() < _CLOSE_UPS:
            return self._close_up(*self.corners.take())
        rng, empty = self.rng, self.rng.random() < 0.28
        if empty and (hard_negative := self.hard_negative()):
            return self.example(self._crop(*hard_negative), classes.NOTHING)
        while True:
            scene = self.shelf.take()
            if empty:
                if (miss := self._miss(scene)) is not None:
                    return self.example(self._crop(scene, miss), classes.NOTHING)
            elif showing := [(card, end) for card in scene.cards for end in card.ends if end[2] > 0.4]:
                # The indices of covered cards are the hard ones, and the only way to read those cards.
                card, (quad, frame, _) = max(
                    (pick(rng, showing) for _ in range(1 + (rng.random() < 0.4))), key=lambda e: e[0].covered
                )
                return self._view(scene, card.card, geo.length(quad), frame)

    def _miss(self, scene: LabelledScene) -> Floats | None:
        """A place with no index: a mark on the table, a hidden index, a card's blank corner or its centre."""
        rng, kind = self.rng, self.rng.random()
        if scene.cards and kind < 0.5:
            quad = pick(rng, pick(rng, scene.cards).ends)[0]
            if kind < 0.14:
                quad = geo.on_card(quad, _BLANK_CORNER)
            elif kind < 0.24:
                quad = geo.on_card(quad, geo.UNIT + rng.uniform(0.05, 0.55, 2))
            elif kind < 0.32:
                quad = geo.on_card(quad, (geo.UNIT - geo.INDEX_AT) * rng.uniform(1.5, 2.6) + 0.5)
            if not geo.is_card_shaped(quad):
                return None
            quad = _wobble(rng, quad, quad[0], 0.02 * geo.length(quad), 0.1)
        elif scene.decoys and kind < 0.6:
            quad = pick(rng, scene.decoys)
        else:
            quad = self.anywhere(scene)
            quad = quad - geo.index_frame(quad)[0] + self._mark(scene)
        return quad if self._is_empty(scene, quad) else None

    @staticmethod
    def _is_empty(scene: LabelledScene, guess: Floats) -> bool:
        at = geo.index_frame(guess)[0]
        x, y = at.astype(int).clip(0, len(scene.image) - 1)
        # An index that is printed on a box is like any other, and only the finder sees enough to tell.
        return not scene.lookalike[y, x] and not any(
            shows > 0.2 and np.hypot(*(frame[0] - at)) < 0.09 * geo.length(quad)
            for card in scene.cards
            for quad, frame, shows in card.ends
        )

    def _mark(self, scene: LabelledScene) -> Floats:
        """The brightest spot of some patch against its surroundings: what the finder takes for an index."""
        x, y = self.rng.integers(0, len(scene.image) - 60, 2)
        patch = scene.image[y : y + 60, x : x + 60, 1]
        place = cv2.minMaxLoc(cv2.subtract(cv2.blur(patch, (7, 7)), cv2.blur(patch, (21, 21))))[3]
        return np.array([x + place[0], y + place[1]])

    @staticmethod
    def _crop(scene: LabelledScene, quad: Floats) -> Image:
        return geo.rectify(scene.image, quad, geo.INDEX_IN_CROP, geo.INDEX_CROP)

    def _view(self, scene: LabelledScene, card: str, length: float, frame: Floats) -> Example:
        quad = geo.from_index(frame)
        guess = self._guess(quad, length)
        return self._answered(self._crop(scene, guess), card, geo.project(quad, _to_crop(guess)))

    def _guess(self, quad: Floats, length: float) -> Floats:
        rough = pick(self.rng, [0.3, 0.5, 0.9, 1.4])
        return _wobble(self.rng, quad, geo.index_frame(quad)[0], 0.014 * rough * length, 0.1 * rough)

    def _answered(self, crop: Image, card: str, quad: Floats | None) -> Example:
        """`quad` is the card's outline in the crop, if the reader is to find it."""
        if card in (*NO_INDEX, classes.NOTHING):
            return self.example(crop, classes.NOTHING)
        shape = None if quad is None else geo.index_frame(quad) - geo.INDEX_FRAME_IN_CROP
        name = "wild" if card in ("wild-customizable", DRAWING) else card
        return self.example(crop, name, None if shape is None else shape * classes.INDEX_SHAPE_SCALE)

    def _corner(self) -> tuple[str, Image]:
        rng, themed = self.rng, self.without != "themed" and self.rng.random() < 0.45
        edition = invent_character_edition(rng) if themed else invent_edition(rng, self.without)
        value = weighted(rng, {v: share for v, share in edition.values.items() if v not in NO_INDEX})
        card = (
            f"{pick(rng, list(edition.printing.colours))}-{value}" if not value.startswith("wild") else value
        )
        blank = rng.random() < 0.03
        return classes.NOTHING if blank else card, draw_corner(card, edition.printing, rng, blank)

    def _close_up(self, card: str, corner: Image) -> Example:
        """Laid on a part of some scene. Many are enlarged, as when a doubtful index is read again."""
        rng, enlarged = self.rng, self.rng.random() < 0.45
        zoom, length = rng.uniform(1.15, 1.7) if enlarged else 1, spread(rng, 100, 280)
        quad = (geo.INDEX_IN_CROP - 23.5) * zoom + 23.5
        if enlarged:
            quad = _wobble(rng, quad, np.full(2, 23.5), 1.5, 0.05)
        else:
            quad = geo.project(quad, _to_crop(self._guess(quad, geo.length(quad))))
        side = max(24, round(geo.INDEX_CROP[0] * length / geo.length(geo.INDEX_IN_CROP) / zoom))
        ground = pick(rng, self.shelf.stock).image
        x, y = rng.integers(0, len(ground) - side, 2)
        crop, scale = ground[y : y + side, x : x + side].copy(), side / geo.INDEX_CROP[0]
        paste(
            crop, corner, (geo.on_card(quad, geo.UNIT * CORNER) + 0.5) * scale - 0.5, rng.uniform(0.03, 0.4)
        )
        crop = capture(light(crop, rng) if rng.random() < 0.4 else crop, rng, length / 150)
        crop = cv2.resize(
            crop, geo.INDEX_CROP, interpolation=cv2.INTER_AREA if scale > 1 else cv2.INTER_LINEAR
        )
        return self._answered(crop, card, None if enlarged else quad)


def _to_crop(guess: Floats) -> Floats:
    return geo.homography(guess, geo.INDEX_IN_CROP)
