"""Labelled views for the hand detector of people across a table, with their faces and fans in view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.filmer.bodies import THUMB, invent_bodies
from kibitz_datasets.filmer.figures import draw_shadow, streak_kernel
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.sitters import Pose, Sitter, invent_pose
from kibitz_datasets.filmer.solids import Solids
from kibitz_datasets.filmer.tabletop import Tabletop
from kibitz_datasets.filmer.timeline import Laid, Layout
from kibitz_datasets.render.camera import capture, develop
from kibitz_datasets.render.chance import Rng, pick, spread, weighted
from kibitz_datasets.render.decoys import add_decoy
from kibitz_datasets.render.other_cards import draw_other_card
from kibitz_datasets.render.tables import SURFACES
from kibitz_datasets.training.hands.rounds import arm_keypoints
from kibitz_datasets.training.hands.samples import Label, LabelledView, labelled, letterbox
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.detector import HAND, INPUT

PER_TABLE = 10
_FACES = ("red-2", "blue-7", "yellow-4", "green-skip")
_AT_THE_CAMERA = 0.0
"""The seat of a player whose hands come in from the picture's bottom edge."""
_LEAST_PIXELS = 70
"""Of a hand that must show for it to be labelled."""


def still_views(rng: Rng, portraits: Sequence[Image] = ()) -> Iterator[LabelledView]:
    """Yields pictures of one table, at which the people and their poses change."""
    rig = _rig(rng)
    table = Tabletop(rig, rng, {})
    (x, y), loose = rig.discard, 0.3
    discards = [
        Laid(name, rng.normal(x, loose), rng.normal(y, loose), rng.uniform(0, 6.3)) for name in _FACES
    ]
    bare = table.picture(Layout(tuple(discards), (Laid("back", *rig.draw, rng.uniform(0, 6.3)),) * 2)).copy()
    for _ in range(rng.integers(6)):
        add_decoy(bare, rng, rig.card_length)
    faces, back = [table.face(name) for name in _FACES], table.face("back")
    if rng.random() < 0.3:
        faces, back = [draw_other_card(rng) for _ in range(3)], draw_other_card(rng)
    angles = np.linspace(0, 2 * np.pi, 40)
    edge = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * (rig.radius - 0.7)
    previous, sitters = bare, []
    for shot in range(PER_TABLE):
        if shot % 3 == 0:
            bodies = invent_bodies(rng, rig)
            sitters = [Sitter(rng, body, n, rig.size, portraits) for n, body in enumerate(bodies)]
        poses = [invent_pose(rng, sitter.body) for sitter in sitters]
        if rig.seats[-1] == _AT_THE_CAMERA:
            poses[-1] = _before_the_lens(poses[-1], rig, rng)
        solids = Solids(rig, _shadowed(bare, rig, poses, rng), edge)
        for sitter, pose, seat in zip(sitters, poses, rig.seats, strict=True):
            sitter.draw(solids, pose, whole=seat != _AT_THE_CAMERA)
            for corners in pose.fan:
                facing = cv2.contourArea(rig.project(corners)[0].astype(np.float32), oriented=True) > 0
                solids.card(pick(rng, faces) if facing else back, corners)
        hands = [
            ((solids.parts == part).view(np.uint8), joints)
            for sitter, pose in zip(sitters, poses, strict=True)
            for part, joints in zip(sitter.hands, pose.arms, strict=True)
        ]
        labels = [label for mask, joints in hands for label in _label(mask, joints, rig)]
        image = solids.lit(rng)
        usual = _usual(image, bare, previous, [mask for mask, _ in hands], rng)
        if rng.random() < 0.3:
            _smear(image, pick(rng, hands)[0], rng)
        previous, seed = image, int(rng.integers(1 << 31))
        now, before = (_exposed(each, seed) for each in (image, usual))
        yield LabelledView(now, before, labels)


def _rig(rng: Rng) -> Rig:
    """Returns a camera at any height from a tablet's stand to a player's eyes."""
    size = weighted(rng, {(384, 288): 0.55, (384, 216): 0.45})
    seats = [180 + rng.normal(0, 25)]
    seats += [side + rng.normal(0, 12) for side in (95, 265) if rng.random() < 0.2]
    seats += [_AT_THE_CAMERA] * (rng.random() < 0.6)
    length = spread(rng, 28, 62)
    rig = Rig(
        tuple(seats),
        size=size,
        card_length=length,
        tilt=rng.uniform(45, 80) if rng.random() < 0.8 else rng.uniform(5, 45),
        roll=rng.normal(0, 6),
        distance=size[0] * rng.uniform(0.7, 1.1) / length,
        middle=(0.5, 0.5),
        radius=rng.uniform(4.8, 7.5),
        surface=weighted(rng, SURFACES) if rng.random() < 0.5 else pick(rng, ["wood", "plain"]),
        printing=pick(rng, ["ring", "oval"]),
    )
    # The picture's top edge falls anywhere from the far player's waist to above their head.
    top = rig.project(np.array([[*rig.seat(0), rng.uniform(1.5, 7.5)]]))[0][0, 1]
    return replace(rig, middle=(rng.uniform(0.35, 0.65), float(np.clip(0.5 - top / size[1], 0.35, 1.1))))


def _before_the_lens(pose: Pose, rig: Rig, rng: Rng) -> Pose:
    """Returns the pose moved so that its hands are near the picture's bottom edge, or cut by it."""
    pixel = np.array([[rng.uniform((0.25, 0.7), (0.75, 1.05)) * rig.size]])
    beyond = np.array([*cv2.perspectiveTransform(pixel, np.linalg.inv(rig.view()))[0, 0], 0])
    lens = rig.distance * np.array([0, np.sin(np.radians(rig.tilt)), np.cos(np.radians(rig.tilt))])
    thumbs = np.mean([joints[THUMB + 3] for joints in pose.arms], axis=0)
    return pose.moved(beyond + (lens - beyond) * rng.uniform(0.15, 0.45) - thumbs)


def _shadowed(table: Image, rig: Rig, poses: list[Pose], rng: Rng) -> Image:
    shadow, slant = np.zeros((rig.size[1] // 4, rig.size[0] // 4), np.uint8), rng.normal(0, 0.4, 2)
    for joints in (joints for pose in poses for joints in pose.arms):
        draw_shadow(shadow, rig, joints, 0.9, slant)
    shade = cv2.convertScaleAbs(cv2.blur(shadow, (pick(rng, [2, 5]),) * 2), None, -rng.uniform(0.1, 0.5), 255)
    return cv2.multiply(table, cv2.merge([cv2.resize(shade, rig.size)] * 3), scale=1 / 255)


def _label(mask: Image, joints: Floats, rig: Rig) -> list[Label]:
    """Returns the label of what shows of a hand, which is how people box real ones."""
    if cv2.countNonZero(mask) < _LEAST_PIXELS:
        return []
    fit, (x, y, width, height) = letterbox(rig.size), cv2.boundingRect(mask)
    keypoints = fit(rig.project(arm_keypoints(joints))[0])
    return labelled(HAND, fit([(x, y), (x + width, y + height)]), keypoints, fit([(0, 0), rig.size]))


def _usual(image: Image, bare: Image, previous: Image, hands: list[Image], rng: Rng) -> Image:
    """Returns a background as the tracker may have learnt it: with the people, or some of them, or none."""
    kind = weighted(rng, {"bare": 0.15, "stale": 0.2, "swayed": 0.5, "learnt": 0.15})
    if kind != "swayed":
        return {"bare": bare, "stale": previous, "learnt": image}[kind]
    sway = np.column_stack([np.eye(2), rng.normal(0, 2.5, 2)])
    usual = cv2.warpAffine(image, sway, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.6:  # otherwise the camera has swayed, and the table with it
        cv2.copyTo(image, cv2.inRange(cv2.absdiff(image, bare), (0, 0, 0), (3, 3, 3)), usual)
    for mask in hands:
        if rng.random() < 0.5:
            cv2.copyTo(bare, cv2.dilate(mask, np.ones((25, 25), np.uint8)), usual)
    return usual


def _smear(image: Image, hand: Image, rng: Rng) -> None:
    """Blurs a hand as if it were moving."""
    streaked = cv2.filter2D(image, -1, streak_kernel(rng.normal(0, 6, 2)))
    cv2.copyTo(streaked, cv2.dilate(hand, np.ones((15, 15), np.uint8)), image)


def _exposed(image: Image, seed: int) -> Image:
    rng = np.random.default_rng(seed)
    small = cv2.resize(cv2.blur(image, (2, 2)), None, fx=2 / 3, fy=2 / 3)
    return letterbox(small.shape[1::-1]).warp(capture(develop(small, rng, 0.7), rng, 0.7), INPUT)
