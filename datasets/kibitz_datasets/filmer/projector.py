"""Draws a timeline's frames. Whatever keeps still is drawn once and reused."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial

import cv2
import numpy as np

from kibitz_datasets.filmer import figures
from kibitz_datasets.filmer.bodies import FINGERS, SHOULDER, UP, Body, Grip
from kibitz_datasets.filmer.figures import Sprite
from kibitz_datasets.filmer.optics import Optics
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.tabletop import Tabletop
from kibitz_datasets.filmer.timeline import Arm, Carried, Timeline
from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.render.ink import box, paste
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT
from kibitz_vision.sources import Frame

_SHADOW_SHRINK = 6
_FAN_FACES = ("red-2", "blue-7", "yellow-4", "green-skip", "wild", "blue-1", "green-9")
_Drawing = tuple[float, Callable[[Image], object]]
"""How near something is, and what draws it."""


@dataclass
class Shot:
    """One moment before the lens has had its way, with exact labels."""

    image: Image
    arms: list[Floats] = field(default_factory=list)
    """Each arm's joints, in space."""
    carried: list[tuple[bool, Floats]] = field(default_factory=list)
    """For each card in the air: whether its back shows, and its corners in space."""


class Projector:
    def __init__(self, rig: Rig, rng: Rng, faces: dict[str, Image] | None = None) -> None:
        """`faces` stand in for the renderer's own, by name."""
        self._rig, self._rng = rig, rng
        self._table = Tabletop(rig, rng, faces or {})
        self._looks = [figures.invent_appearance(rng) for _ in rig.seats]
        self._grips = [(Grip.invent(rng), Grip.invent(rng, roll=1.4)) for _ in rig.seats]
        self._slant = rng.normal(0, 0.45, 2)
        self._light = np.clip(-self._slant * 1.5 + rng.normal(0, 0.3, 2), -1, 1)
        self._softness = pick(rng, [3, 5, 9, 13])
        self._shutter = rng.uniform(0.008, 0.035)
        self._fan_step, self._fan_lean = rng.uniform(0.14, 0.3), rng.uniform(0.15, 0.8)
        self._prop_seed = int(rng.integers(1 << 31))
        self._sprites: dict[Hashable, tuple[bytes, Sprite | None]] = {}

    def frames(self, timeline: Timeline) -> Iterator[Frame]:
        optics = Optics(self._rig, timeline, self._rng)
        starts, ends = (np.array([mover.track.times[end] for mover in timeline.movers]) for end in (0, -1))
        last: tuple[object, Image] | None = None
        for number in range(int(timeline.seconds * self._rig.fps)):
            time = number / self._rig.fps
            movers = [timeline.movers[n] for n in np.flatnonzero((starts <= time) & (time < ends))]
            props = sum(prop.track.times[0] <= time for prop in timeline.props)
            look = timeline.layout_at(time), props, time if movers else None
            if last is None or look != last[0]:
                last = look, self.shoot(timeline, time, movers).image
            yield Frame(optics.expose(last[1], time), time)

    def shoot(self, timeline: Timeline, time: float, movers: list[Arm | Carried]) -> Shot:
        """`movers` are those under way at that time."""
        rig, layout = self._rig, timeline.layout_at(time)
        shadow = np.zeros((rig.size[1] // _SHADOW_SHRINK, rig.size[0] // _SHADOW_SHRINK), np.uint8)
        shot, drawings = Shot(self._table.picture(layout)), []
        for player, body in enumerate(timeline.bodies):
            own = [mover for mover in movers if isinstance(mover, Arm) and mover.player == player]
            drawings += self._person(player, body, own, time, shot, shadow)
            drawings += self._fan(body, layout.fans[player] if layout.fans else 0)
        for card in (mover for mover in movers if isinstance(mover, Carried)):
            drawings.append(self._carried(card, time, shot, shadow))
        for number, prop in enumerate(timeline.props):
            if prop.track.times[0] <= time:
                place, rng = prop.track.at(time), partial(np.random.default_rng, [self._prop_seed, number])
                draw = partial(figures.draw_prop, rig, prop.kind, place, rng(), self._light)
                drawings += self._kept(number, place, place + 0.4 * UP, draw)
        shade = cv2.blur(shadow, (self._softness,) * 2)
        shade = cv2.cvtColor(cv2.convertScaleAbs(shade, alpha=-rig.shadows, beta=255), cv2.COLOR_GRAY2BGR)
        shot.image = cv2.multiply(shot.image, cv2.resize(shade, rig.size), scale=1 / 255)
        for _, drawing in sorted(drawings, key=lambda drawing: drawing[0]):
            drawing(shot.image)
        return shot

    def _person(
        self, player: int, body: Body, moves: list[Arm], time: float, shot: Shot, shadow: Image
    ) -> list[_Drawing]:
        rig, looks, drawings = self._rig, self._looks[player], []
        for hand in (1, -1):
            move = max((m for m in moves if m.hand == hand), key=lambda m: m.track.times[0], default=None)
            pinch = before = body.rest(hand)
            grip = self._grips[player][hand != body.playing_hand]
            if move:
                pinch, before, grip = move.track.at(time), move.track.at(time - self._shutter), move.grip
            joints = body.arm(hand, pinch, grip)
            smear = np.subtract(*rig.project(np.array([pinch, before]))[0])
            shot.arms.append(joints)
            figures.draw_shadow(shadow, rig, joints, body.size, self._slant)
            draw = partial(figures.draw_arm, rig, joints, body.size, looks, self._light, smear)
            drawings += self._kept((player, hand), joints, joints[FINGERS + 1] + 0.1 * UP, draw)
        shoulders = np.array([joints[SHOULDER] for joints in shot.arms[-2:]])
        trunk = partial(figures.draw_trunk, rig, body, shoulders, looks, self._light)
        return drawings + self._kept((player, 0), shoulders, body.at(-1, 0, 0), trunk)

    def _kept(
        self, name: Hashable, pose: Floats, at: Floats, draw: Callable[[], Sprite | None]
    ) -> list[_Drawing]:
        """A sprite, drawn anew only when its pose has changed."""
        if name not in self._sprites or self._sprites[name][0] != pose.tobytes():
            self._sprites[name] = pose.tobytes(), draw()
        sprite = self._sprites[name][1]
        return [(self._nearness(at), sprite.draw)] if sprite else []

    def _nearness(self, point: Floats) -> float:
        return float(self._rig.project(point[None])[1][0])

    def _fan(self, body: Body, count: int) -> list[_Drawing]:
        upward = UP * math.cos(self._fan_lean) + body.forward * math.sin(self._fan_lean)
        count = min(count, 9)
        drawings: list[_Drawing] = []
        for n in range(count):
            angle = (n - (count - 1) / 2) * min(self._fan_step, 1.6 / count)
            flat = box((0.4 * math.sin(angle), -0.4 * math.cos(angle)), ASPECT, 1, angle)
            corners = body.fan + flat @ np.array([body.right, -upward])
            face = _FAN_FACES[n % len(_FAN_FACES)]
            drawings.append(
                (self._nearness(body.fan + 0.4 * upward), partial(self._card, face, corners, None))
            )
        return drawings

    def _carried(self, card: Carried, time: float, shot: Shot, shadow: Image) -> _Drawing:
        pose = card.track.at(time)
        level = np.column_stack([box((0, 0), ASPECT, 1, pose[3]), np.zeros(4)])
        corners = pose[:3] + level @ cv2.Rodrigues(np.array([*pose[4:], 0]))[0].T
        shot.carried.append(((card.face == "back") == self._upper_side_shows(corners), corners))
        fallen = np.column_stack([corners[:, :2] + corners[:, 2:] * self._slant, np.zeros(4)])
        cv2.fillConvexPoly(shadow, (self._rig.project(fallen)[0] / _SHADOW_SHRINK).astype(np.int32), (255,))
        places = self._rig.project(np.array([pose[:3], card.track.at(time - self._shutter)[:3]]))[0]
        return self._nearness(pose[:3]), partial(self._card, card.face, corners, places[0] - places[1])

    def _upper_side_shows(self, corners: Floats) -> bool:
        area = cv2.contourArea(self._rig.project(corners)[0].astype(np.float32), oriented=True)
        return (area > 0) != self._rig.mirrored

    def _card(self, face: str, corners: Floats, smear: Floats | None, image: Image) -> None:
        if not self._upper_side_shows(corners):
            face, corners = _FAN_FACES[0] if face == "back" else "back", corners[[1, 0, 3, 2]]
        quad = self._rig.project(corners)[0].astype(np.float32)
        if cv2.contourArea(quad) < 30:
            return
        alpha, x, y = paste(image, self._table.face(face), quad)
        if smear is not None and alpha.size and np.abs(smear).max() > 2:
            area = image[max(0, y - 6) : y + alpha.shape[0] + 6, max(0, x - 6) : x + alpha.shape[1] + 6]
            area[:] = cv2.filter2D(area, -1, figures.streak_kernel(np.clip(smear, -10, 10)))
