"""Writes the hand detector's samples as a standard YOLO pose dataset of four-channel pictures."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.training.hands.footage import RealFrame, load_frames, read_picture
from kibitz_datasets.training.hands.landmarks import Landmarker
from kibitz_datasets.training.hands.real import cut_out, reframed, with_real_face, with_real_hands
from kibitz_datasets.training.hands.rounds import round_views
from kibitz_datasets.training.hands.samples import LabelledView, Sample
from kibitz_datasets.training.hands.stills import still_views
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.detector import CLASSES

SPLITS = "train", "val"
_VALIDATION = 12
"""Tables for training to each one for validation."""


@dataclass(frozen=True)
class Recipe:
    rounds: int
    """Tables at which a round is filmed."""
    stills: int
    """Tables at which people sit for stills."""
    seed: int = 1
    faces: Path | None = None
    """A folder of grey photographs of faces."""
    real: Path | None = None
    """The listing of real frames."""
    landmarks: Path | None = None
    """The model that finds the joints of real hands, without which they have no keypoints and no cut-outs."""
    views: int = 12
    """Of each real frame. As many renders again get real hands."""


def write_dataset(folder: Path, recipe: Recipe, workers: int = 1) -> Path:
    """Returns the dataset's yaml file. Samples that are there already are kept."""
    paths = sorted(recipe.faces.rglob("*.pgm")) if recipe.faces else []
    portraits = [read_picture(path, cv2.IMREAD_GRAYSCALE) for path in paths]
    stills = partial(still_views, portraits=portraits)
    with ProcessPoolExecutor(workers) as pool:
        for split, share in zip(SPLITS, (1, _VALIDATION), strict=True):
            for part in ("images", "labels"):
                (folder / split / part).mkdir(parents=True, exist_ok=True)
            for kind, make, tables in (
                ("round", round_views, recipe.rounds),
                ("still", stills, recipe.stills),
            ):
                write = partial(_write_table, folder / split, kind, make, recipe.seed)
                list(pool.map(write, range(-(-tables // share)), chunksize=20))
    if recipe.real:
        _write_real(folder / "train", recipe.real, portraits, recipe)
    settings = "train: train/images\nval: val/images\nchannels: 4\nkpt_shape: [3, 3]\nflip_idx: [0, 1, 2]\n"
    (folder / "hands.yaml").write_text(f"{settings}names: [{', '.join(CLASSES)}]\n", encoding="utf-8")
    return folder / "hands.yaml"


def generator(seed: int, split: str, kind: str, number: int) -> Rng:
    """Returns the generator of one group of samples, whose kind is `round`, `still`, `real` or `pasted`."""
    return np.random.default_rng([seed, SPLITS.index(split), number, *kind.encode()])


def _write_table(
    split: Path, kind: str, views: Callable[[Rng], Iterable[LabelledView]], seed: int, number: int
) -> None:
    _write_group(split, kind, lambda rng: (view.sample() for view in views(rng)), seed, number)


def _written(split: Path, kind: str, number: int) -> bool:
    return (split / "labels" / f"{kind}-{number}-0.txt").exists()


def _write_group(
    split: Path, kind: str, make: Callable[[Rng], Iterable[Sample]], seed: int, number: int
) -> None:
    """Writes the first sample last, so that it stands for the whole group."""
    if not _written(split, kind, number):
        samples = list(make(generator(seed, split.name, kind, number)))
        for shot in reversed(range(len(samples))):
            samples[shot].write(split, f"{kind}-{number}-{shot}")


def _write_real(split: Path, listing: Path, portraits: list[Image], recipe: Recipe) -> None:
    kinds = ("real", "pasted") if recipe.landmarks else ("real",)
    if all(_written(split, kind, recipe.views - 1) for kind in kinds):
        return
    frames = load_frames(listing)
    joints = _joints(frames, recipe.landmarks, split.parent / "joints.npy")
    cutouts = [
        cut_out(frame.image, box, known)
        for frame, hands in zip(frames, joints, strict=True)
        for box, known in zip(frame.boxes, hands, strict=True)
        if known is not None
    ]
    renders = sorted(path.stem for path in (split / "labels").glob("round-*.txt"))

    def with_faces(sample: Sample, rng: Rng) -> Sample:
        for _ in range(pick(rng, [0, 1, 2, 4]) if portraits else 0):
            sample = with_real_face(sample, portraits, rng)
        return sample

    def views(rng: Rng) -> Iterable[Sample]:
        for frame, hands in zip(frames, joints, strict=True):
            yield with_faces(reframed(frame, hands, rng).sample(), rng)

    def pasted(rng: Rng) -> Iterable[Sample]:
        for _ in frames:
            yield with_faces(with_real_hands(Sample.read(split, pick(rng, renders)), cutouts, rng), rng)

    for number in range(recipe.views):
        _write_group(split, "real", views, recipe.seed, number)
        if cutouts and renders:
            _write_group(split, "pasted", pasted, recipe.seed, number)


def _joints(frames: list[RealFrame], model: Path | None, kept: Path) -> list[list[Floats | None]]:
    """Returns the joints of each frame's hands. Finding them takes minutes, so they are kept in a file."""
    if model is None:
        return [[None] * len(frame.boxes) for frame in frames]
    if not kept.exists():
        landmarker = Landmarker(model)
        found = (landmarker.joints(frame.image, box) for frame in frames for box in frame.boxes)
        np.save(kept, [np.full((21, 2), np.nan) if joints is None else joints for joints in found])
    hands = (None if np.isnan(joints).any() else joints for joints in np.load(kept))
    return [[next(hands) for _ in frame.boxes] for frame in frames]
