"""Draws the room, the table and the cards that lie still on it."""

import cv2
import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Laid, Layout
from kibitz_datasets.render.chance import Rng, any_colour, pick
from kibitz_datasets.render.editions import dark_side
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, flat, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT

_TO_CHEST = 0.7
"""Card lengths from the table's edge to the players."""
_DARK = ("pink", "teal", "orange", "purple", "wild-draw-colour")
DECK_STEP = 0.045
"""The height of each of the layers in which the draw pile is drawn."""
BOX = "box"
"""The face of the deck's box, which has a Wild printed on it."""
_BOX_SIZE = 1.45


class Tabletop:
    def __init__(self, rig: Rig, rng: Rng, faces: dict[str, Image]) -> None:
        self._rig, self._given = rig, faces
        self._printing = invent_printing(rng, rig.printing)
        self._face_seed = int(rng.integers(1 << 31))
        self._dark_printing = dark_side(self._printing, np.random.default_rng(self._face_seed))
        self._faces: dict[str, Image] = {}
        self._bare = table_top(rng, *rig.size, rig.surface)
        angles = np.linspace(0, 2 * np.pi, 60)
        edge = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * (rig.radius - _TO_CHEST)
        beyond = np.full(rig.size[::-1], 255, np.uint8)
        cv2.fillPoly(beyond, [rig.project(edge)[0].astype(np.int32)], (0,))
        if beyond.any():
            room = table_top(rng, rig.size[0] // 4, rig.size[1] // 4, pick(rng, ["photo", "shapes", "wood"]))
            cv2.copyTo(cv2.convertScaleAbs(cv2.resize(room, rig.size), alpha=0.7), beyond, self._bare)
        self._glare = self._reflection(np.add(rig.discard, rng.normal(0, 0.3, 2))) if rig.glare else None
        self._pile: tuple[tuple[Laid, ...], Image] = (), self._bare
        self._still: tuple[object, Image] = None, self._bare

    def picture(self, layout: Layout) -> Image:
        """Shared between calls: never draw on it."""
        if layout[:4] != self._still[0]:
            drawn, image = self._pile
            if layout.discards[: len(drawn)] != drawn:
                drawn, image = (), self._bare
            image = image.copy()
            for card in layout.discards[len(drawn) : -2]:
                self._draw(image, card)
            self._pile = layout.discards[: max(len(drawn), len(layout.discards) - 2)], image.copy()
            # The last discards may yet slide.
            for card in (*layout.discards[len(self._pile[0]) :], *layout.others, *layout.leftovers):
                self._draw(image, card)
            for level, card in enumerate(layout.draws):
                self._draw(image, card, level * DECK_STEP)
            if self._glare is not None:
                image = cv2.add(image, cv2.multiply(cv2.bitwise_not(image), self._glare, scale=1 / 255))
            self._still = layout[:4], image
        return self._still[1]

    def face(self, name: str) -> Image:
        if name not in self._faces:
            rng = np.random.default_rng([self._face_seed, *name.encode()])
            printing = self._dark_printing if name.startswith(_DARK) else self._printing
            if name in self._given:
                face = self._given[name]
            else:
                face = _box_lid(self.face("wild"), rng) if name == BOX else draw_face(name, printing, rng)
            self._faces[name] = _bent(face, self._rig.bend * rng.uniform(-1, 1)) if self._rig.bend else face
        return self._faces[name]

    def _draw(self, image: Image, card: Laid, height: float = 0.0) -> None:
        size = _BOX_SIZE if card.face == BOX else 1.0
        corners = np.column_stack([box((card.x, card.y), ASPECT * size, size, card.turn), np.full(4, height)])
        paste(image, self.face(card.face), self._rig.project(corners)[0], 0.2)

    def _reflection(self, centre: Floats) -> Image:
        width, height = self._rig.size
        pixels = np.dstack(np.meshgrid(np.arange(0, width, 8), np.arange(0, height, 8))).astype(np.float32)
        places = cv2.perspectiveTransform(pixels, np.linalg.inv(self._rig.view()))
        glare = self._rig.glare * 255 * np.exp(-((places - centre) ** 2).sum(2) / 0.6)
        return np.dstack([cv2.resize(glare.astype(np.uint8), self._rig.size)] * 3)


def _box_lid(card: Image, rng: Rng) -> Image:
    height, width = card.shape[:2]
    lid = flat(width, height, any_colour(rng))
    cv2.putText(
        lid, "CARDS", (width // 12, height // 6), cv2.FONT_HERSHEY_TRIPLEX, width / 140, (40, 220, 250), 4
    )
    paste(lid, card, box((width / 2, 0.6 * height), 0.62 * width, 0.62 * height, rng.normal(0, 0.15)))
    return np.dstack([lid, np.full((height, width), 255, np.uint8)])


def _bent(face: Image, bend: float) -> Image:
    """A card whose ends curl, so that it looks bowed and takes the light unevenly."""
    height, width = face.shape[:2]
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    along = 2 * y / height - 1
    bow = abs(bend) * height
    across = (x - bow * (along**2 if bend > 0 else 1 - along**2)) * width / (width - bow)
    bent = cv2.remap(face, across.astype(np.float32), y, cv2.INTER_LINEAR)
    bent[..., :3] = bent[..., :3] * (1 - 4 * abs(bend) * (1 + along[..., None]))
    return bent
