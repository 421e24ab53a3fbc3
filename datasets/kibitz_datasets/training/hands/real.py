"""Samples for the hand detector from real pictures: frames seen anew, and cut-out hands and faces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_datasets.filmer.heads import tinted
from kibitz_datasets.render.art import clouds
from kibitz_datasets.render.camera import capture, develop
from kibitz_datasets.render.chance import Rng, any_colour, hsv, pick, spread
from kibitz_datasets.render.ink import blend
from kibitz_datasets.render.tables import table_top
from kibitz_datasets.training.hands.footage import RealFrame
from kibitz_datasets.training.hands.landmarks import WRIST, keypoints
from kibitz_datasets.training.hands.samples import (
    NO_KEYPOINTS,
    Label,
    LabelledView,
    Sample,
    labelled,
    letterbox,
)
from kibitz_vision.pixels import GREY, Floats, Image
from kibitz_vision.tracking.background import with_difference
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.detector import HAND, INPUT

_VIEW = np.array([(0, 0), INPUT], float)
_CUTOUT = 112
"""The side of a cut-out's picture, of which the hand takes two thirds."""


@dataclass(frozen=True, eq=False)
class Cutout:
    picture: Image
    """With alpha."""
    keypoints: Floats


def _turn(rng: Rng, angle: float) -> Floats:
    """Returns the matrix of a rotation, mirrored half of the time."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(np.array([[cos, -sin], [sin, cos]]) * (pick(rng, [-1, 1]), 1))


def reframed(frame: RealFrame, joints: Sequence[Floats | None], rng: Rng) -> LabelledView:
    """Returns the frame at another size, angle and exposure. `joints` are each hand's, where known."""
    size = frame.image.shape[1::-1]
    angle = rng.normal(0, 0.12) + (rng.random() < 0.35) * pick(rng, [1, 2, 3]) * math.pi / 2
    stretch = np.diag([1, spread(rng, 0.85, 1.18)]) * letterbox(size).scale * spread(rng, 0.7, 1.4)
    move = Affine.of(_turn(rng, angle) @ stretch, np.divide(size, 2), rng.normal(0.5, 0.1, 2) * INPUT)
    corners = move([(0, 0), (size[0], 0), size, (0, size[1])])
    view = np.array([corners.min(0), corners.max(0)]).clip(*_VIEW)
    outside = cv2.fillConvexPoly(np.ones(INPUT[::-1], np.uint8), corners.astype(np.int32), (0,))
    surround, seed = table_top(rng, *INPUT) if rng.random() < 0.4 else None, int(rng.integers(1 << 31))

    def seen(image: Image) -> Image:
        light = np.random.default_rng(seed)
        picture = capture(develop(move.warp(image, INPUT), light, 0.7), light, 0.6)
        return cv2.copyTo(np.full_like(picture, GREY) if surround is None else surround, outside, picture)

    labels = []
    circle = np.array([(math.cos(a), math.sin(a)) for a in np.linspace(0, 2 * math.pi, 16, endpoint=False)])
    for box, known in zip(frame.boxes, joints, strict=True):
        # A turned box would be too large for its hand, so it is the ellipse inside it that is turned.
        outline = move(box.mean(0) + circle * (box[1] - box[0]) / 2)
        labels += labelled(HAND, outline, NO_KEYPOINTS if known is None else move(keypoints(known)), view)
    picture = seen(frame.image)
    return LabelledView(picture, seen(frame.usual) if rng.random() < 0.7 else picture, labels)


def cut_out(image: Image, box: Floats, joints: Floats) -> Cutout:
    """Returns a hand, parted from what is round it by GrabCut from its skeleton."""
    crop = Affine.of(_CUTOUT / 1.5 / (box[1] - box[0]).max(), box.mean(0), (_CUTOUT / 2, _CUTOUT / 2))
    picture, places = crop.warp(image, (_CUTOUT, _CUTOUT)), crop(joints).round().astype(np.int32)
    bones = [places[[WRIST, *range(root, root + 4)]] for root in range(1, 21, 4)]
    (left, top), (right, bottom) = crop(box).round().astype(int)
    guess = np.full((_CUTOUT, _CUTOUT), cv2.GC_PR_BGD, np.uint8)
    cv2.polylines(guess, bones, False, (cv2.GC_PR_FGD,), 13)
    cv2.polylines(guess, [bone[:2] for bone in bones], False, (cv2.GC_FGD,), 3)
    cv2.grabCut(picture, guess, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
    near = cv2.polylines(np.zeros_like(guess), bones, False, (255,), 26)
    alpha = np.zeros_like(guess)
    alpha[top:bottom, left:right] = (near * (guess & 1))[top:bottom, left:right]
    return Cutout(np.dstack([picture, cv2.blur(alpha, (3, 3))]), crop(keypoints(joints)))


def with_real_hands(render: Sample, cutouts: Sequence[Cutout], rng: Rng) -> Sample:
    """Returns a render with up to three real hands added, each on a drawn arm and clear of the labels."""
    before = cv2.cvtColor(render.picture, cv2.COLOR_BGRA2BGR)
    image, changed, labels = before.copy(), render.picture[..., 3].copy(), list(render.labels)
    for _ in range(3):
        cutout, middle = pick(rng, cutouts), (_CUTOUT / 2, _CUTOUT / 2)
        linear = _turn(rng, rng.uniform(0, 2 * math.pi)) * spread(rng, 0.33, 1.1)
        move = Affine.of(linear, middle, rng.random(2) * INPUT)
        hand = develop(np.ascontiguousarray(cutout.picture[..., :3]), rng, 0.8)
        shape = cv2.extractChannel(cutout.picture, 3)
        if (pixels := cv2.findNonZero((shape > 127).view(np.uint8))) is None:
            continue
        points = move(cutout.keypoints)
        layer, cover = _arm(points, 30 * move.scale, cv2.mean(hand, shape)[:3], rng)
        alpha = move.warp(shape, INPUT)
        blend(layer, move.warp(hand, INPUT), alpha)
        cover = cv2.max(cover, alpha)
        label = labelled(HAND, move(cv2.convexHull(pixels).reshape(-1, 2)), points, _VIEW)
        if label and not any(_hidden(other, cover) for other in labels):
            blend(image, layer, cover)
            labels += label
            _mark_change(changed, before if rng.random() < 0.8 else image, image, cover)
    return Sample(cv2.merge([image, changed]), labels)


def with_real_face(sample: Sample, portraits: Sequence[Image], rng: Rng) -> Sample:
    """Returns a sample with a photographed head added, if there is room clear of the labels.

    Without them, all real skin in training is a hand's, and the detector takes faces for hands all the more.
    """
    image, changed = cv2.cvtColor(sample.picture, cv2.COLOR_BGRA2BGR), cv2.extractChannel(sample.picture, 3)
    head, shape = _bust(pick(rng, portraits), rng)
    for _ in range(6):
        angle = rng.normal(0, 0.25) if rng.random() < 0.85 else rng.uniform(0, 2 * math.pi)
        linear = _turn(rng, angle) @ np.diag([rng.uniform(0.85, 1.15), 1]) * spread(rng, 0.22, 1.0)
        move = Affine.of(linear, (_CUTOUT / 2, 48), rng.uniform((0.05, -0.05), (0.95, 0.85)) * INPUT)
        cover = move.warp(shape, INPUT)
        if not any(_hidden(label, cover) for label in sample.labels):
            before = image.copy()
            blend(image, move.warp(head, INPUT), cover)
            swayed = Affine.of(1.0, at=rng.normal(0, 2, 2)).warp(image, INPUT)
            _mark_change(changed, pick(rng, [image, before, swayed, swayed]), image, cover)
            break
    return Sample(cv2.merge([image, changed]), sample.labels)


def _bust(portrait: Image, rng: Rng) -> tuple[Image, Image]:
    """Returns the picture and the mask of a face in some skin colour, with hair, a neck and shoulders."""
    skin = hsv(rng.uniform(2, 28), rng.uniform(0.2, 0.62), rng.uniform(0.35, 1))
    hair = hsv(rng.uniform(10, 45), rng.uniform(0.1, 0.7), spread(rng, 0.05, 0.8))
    bust = np.zeros((_CUTOUT + 20, _CUTOUT, 4), np.uint8)
    cv2.ellipse(bust, (56, 128), (56, 36), 0, 0, 360, (*any_colour(rng), 255), -1)
    if rng.random() < 0.7:
        locks = int(rng.uniform(-12, 12))
        cv2.ellipse(
            bust, (56, 44 + locks), (int(rng.uniform(31, 42)), 42 + locks), 0, 0, 360, (*hair, 255), -1
        )
    neck = np.multiply(skin, rng.uniform(0.55, 0.95)).tolist()
    cv2.ellipse(bust, (56, 88), (20, int(rng.uniform(12, 32))), 0, 0, 360, (*neck, 255), -1)
    picture, mask, face = bust[..., :3].copy(), bust[..., 3].copy(), tinted(portrait, skin, rng)
    area = np.s_[4 : 4 + face.shape[0], 20 : 20 + face.shape[1]]
    blend(picture[area], face[..., :3].copy(), np.where(mask[area] > 0, face[..., 3], np.uint8(255)))
    mask[area] = np.maximum(mask[area], face[..., 3])
    blotches = rng.uniform(0, 0.1)
    mottled = cv2.addWeighted(picture, 1, clouds(rng, _CUTOUT, len(bust), 6), blotches, -128 * blotches)
    return capture(develop(mottled, rng, 0.7), rng, 1.0), cv2.blur(mask, (3, 3))


def _mark_change(changed: Image, usual: Image, image: Image, cover: Image) -> None:
    """Writes the fourth channel anew where something has been pasted."""
    cv2.copyTo(cv2.extractChannel(with_difference(image, usual), 3), (cover > 127).view(np.uint8), changed)


def _arm(points: Floats, width: float, skin: Sequence[float], rng: Rng) -> tuple[Image, Image]:
    """Returns the picture and the mask of a forearm, bare or in a sleeve, for a hand with these keypoints."""
    way = (points[2] - points[1]) / max(1e-3, np.linalg.norm(points[2] - points[1]))
    across = way[::-1] * (1, -1) * width / 2
    wrist, elbow = points[1] - way * width * 0.2, points[1] + way * width * rng.uniform(4, 10)
    outline = np.array([wrist + across, wrist - across, elbow - 1.8 * across, elbow + 1.8 * across])
    mask = cv2.fillConvexPoly(np.zeros(INPUT[::-1], np.uint8), outline.astype(np.int32), (255,))
    roundness = cv2.blur(mask, (int(width * 0.7) + 1,) * 2)[..., None] / 500 + 0.5
    return (roundness * pick(rng, [skin, any_colour(rng)])).astype(np.uint8), cv2.blur(mask, (2, 2))


def _hidden(label: Label, cover: Image) -> bool:
    (left, top), (right, bottom) = label.box.clip(0).astype(int)
    return bool(cover[top : bottom + 1, left : right + 1].mean() > 40)
