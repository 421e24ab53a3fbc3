"""The hand detector's training data, and the benchmark that scores it."""

import json

import cv2
import numpy as np
import pytest

from kibitz_datasets.benchmarks import labelled_hands
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.solids import NOBODY, Solids
from kibitz_datasets.render.tables import table_top
from kibitz_datasets.training.hands import __main__ as training
from kibitz_datasets.training.hands.dataset import Recipe, write_dataset
from kibitz_datasets.training.hands.footage import RealFrame, load_frames
from kibitz_datasets.training.hands.real import Cutout, reframed, with_real_face, with_real_hands
from kibitz_datasets.training.hands.samples import NO_KEYPOINTS, Label, Sample, labelled
from kibitz_datasets.training.hands.stills import still_views
from kibitz_datasets.training.shipped import CHECKPOINTS
from kibitz_vision.tracking.detector import HAND, INPUT, Detection, HandDetector

VIEW = np.array([(0, 0), INPUT], float)


def box(left, top, right, bottom):
    return np.array([(left, top), (right, bottom)], float)


@pytest.fixture
def listing(tmp_path):
    """A film by a camera that pans, in which a white square, the hand, moves over the table."""
    (tmp_path / "frames").mkdir()
    table, boxes = table_top(np.random.default_rng(0), 700, 360, "shapes"), {}
    for n in range(6):
        frame, left = table[:, 8 * n : 8 * n + 640].copy(), 30 + 100 * n
        frame[150:220, left : left + 70] = 255
        cv2.imwrite(str(tmp_path / "frames" / f"film_{n}.png"), frame)
        boxes[f"film_{n}.png"] = [[left, 150, left + 70, 220]]
    (tmp_path / "frames.json").write_text(json.dumps(boxes))
    return tmp_path / "frames.json"


def test_a_hand_cut_by_the_edge_keeps_what_shows_of_its_box_and_keypoints():
    keypoints = np.array([(20, 186), (20, 215), (20, 240)], float)
    (label,) = labelled(HAND, box(0, 182, 40, 222), keypoints, VIEW)
    assert label.box.tolist() == [[0, 182], [40, 192]]
    assert np.isnan(label.keypoints).all(1).tolist() == [False, True, True]
    assert not labelled(HAND, box(0, 189, 40, 229), keypoints, VIEW)


def test_a_sample_is_read_as_it_was_written(tmp_path):
    for part in ("images", "labels"):
        (tmp_path / part).mkdir()
    picture = np.random.default_rng(0).integers(0, 256, (*INPUT[::-1], 4), np.uint8)
    keypoints = np.array([(12, 25), (45, 60), (np.nan, np.nan)])
    Sample(picture, [Label("back", box(10, 20, 50, 70), keypoints)]).write(tmp_path, "one")
    read = Sample.read(tmp_path, "one")
    assert np.array_equal(read.picture, picture)
    assert read.labels[0].kind == "back"
    np.testing.assert_allclose(read.labels[0].box, box(10, 20, 50, 70), atol=0.05)
    np.testing.assert_allclose(read.labels[0].keypoints, keypoints, atol=0.05)


def test_the_nearer_of_a_solid_and_a_card_shows_and_the_table_hides_what_is_under_it():
    rig = Rig((180,), size=(100, 100), card_length=20, tilt=0)
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], float)
    solids = Solids(rig, np.zeros((100, 100, 3), np.uint8), 3 * square)
    for part, (x, height) in enumerate(((-0.5, 2), (0.5, 0.4), (2, -1)), 1):
        solids.ball(np.array([x, 0, height]), 0.3, (0, 0, 255), part)
    solids.card(np.full((20, 20, 4), 255, np.uint8), square + np.array([0, 0, 1]))
    assert np.unique(solids.parts).tolist() == [NOBODY, 1]
    assert solids.colours[50, [38, 60, 87]].tolist() == [[0, 0, 255], [255, 255, 255], [0, 0, 0]]


def test_stills_follow_their_seed_and_their_labels_are_where_the_detector_sees_hands():
    views, again = (list(still_views(np.random.default_rng(2))) for _ in range(2))
    assert all(np.array_equal(one.picture, other.picture) for one, other in zip(views, again, strict=True))
    tally = labelled_hands.on_renders(HandDetector(), views)[HAND]
    assert tally.matched > tally.labelled / 3 > 5


def test_a_real_frames_background_is_the_aligned_table_without_the_hand(listing):
    frame = load_frames(listing)[2]
    changed = cv2.absdiff(frame.image, frame.usual).max(2)
    assert np.median(changed[155:215, 235:295]) > 40
    assert np.percentile(changed[:140], 80) < 20


@pytest.mark.parametrize("seed", range(8))
def test_a_reframed_hands_box_stays_on_it(seed):
    image = np.zeros((360, 640, 3), np.uint8)
    cv2.ellipse(image, (280, 160), (60, 35), 0, 0, 360, (255, 255, 255), -1)
    frame = RealFrame(image, box(220, 125, 340, 195)[None], image)
    view = reframed(frame, [None], np.random.default_rng(seed))
    (left, top), (right, bottom) = view.labels[0].box.round().astype(int)
    near = view.picture[top - 5 : bottom + 5, left - 5 : right + 5, 1]
    x, y, width, height = cv2.boundingRect((near > (int(near.min()) + int(near.max())) / 2).astype(np.uint8))
    assert (
        labelled_hands.overlap(box(x, y, x + width, y + height), box(5, 5, *np.subtract(near.shape[::-1], 5)))
        > 0.8
    )


def test_pasted_hands_are_labelled_and_keep_clear_of_the_renders_own():
    picture = np.zeros((112, 112, 4), np.uint8)
    picture[20:92, 20:92] = 255
    cutout = Cutout(picture, np.array([(56, 25), (56, 90), (56, 130)], float))
    own = Label(HAND, box(100, 70, 150, 120), NO_KEYPOINTS)
    render = Sample(np.zeros((*INPUT[::-1], 4), np.uint8), [own])
    samples = [with_real_hands(render, [cutout], np.random.default_rng(seed)) for seed in range(10)]
    added = [(sample, label) for sample in samples for label in sample.labels[1:]]
    assert len(added) >= 5
    for sample, label in added:
        (left, top), (right, bottom) = label.box.astype(int)
        assert sample.picture[top:bottom, left:right, :3].any(2).mean() > 0.3
        assert sample.picture[70:120, 100:150, :3].any(2).mean() < 0.25


def test_a_pasted_face_gets_no_label_and_hides_no_hand():
    portrait, own = np.full((112, 92), 150, np.uint8), Label(HAND, box(100, 70, 150, 120), NO_KEYPOINTS)
    render = Sample(np.zeros((*INPUT[::-1], 4), np.uint8), [own])
    for sample in (with_real_face(render, [portrait], np.random.default_rng(seed)) for seed in range(8)):
        assert sample.labels == [own]
        assert sample.picture[..., :3].any(2).sum() > 200
        assert sample.picture[70:120, 100:150, :3].any(2).mean() < 0.25


def test_a_label_is_found_once_and_a_second_detection_of_it_is_false():
    def found(at, score):
        return Detection(HAND, score, at, NO_KEYPOINTS, (3.0, 4.0), (0.0, 0.0), 0.0)

    tally, here, there = labelled_hands.Tally(), box(0, 0, 10, 10), box(50, 50, 60, 60)
    labels = [Label(HAND, at, np.zeros((3, 2))) for at in (here, there)]
    tally.add(labels, [found(here + 1, 0.9), found(here, 0.5), found(there + 6, 0.8)])
    assert str(tally) == "recall 0.500 of 2, precision 0.333 of 3, fingertips 5.0 px off"


def test_writing_the_dataset_again_adds_only_what_is_missing(tmp_path, listing):
    labels = tmp_path / "set" / "train" / "labels"
    write_dataset(tmp_path / "set", Recipe(rounds=0, stills=0, real=listing, views=1))
    (labels / "real-0-1.txt").write_text("kept")
    write_dataset(tmp_path / "set", Recipe(rounds=0, stills=0, real=listing, views=2))
    assert len(list(labels.iterdir())) == 12
    assert (labels / "real-0-1.txt").read_text() == "kept"


@pytest.mark.slow
def test_a_short_run_exports_a_detector_that_finds_hands(tmp_path, monkeypatch):
    pytest.importorskip("ultralytics")
    command = [
        "--run",
        str(tmp_path / "run"),
        "--data",
        str(tmp_path / "set"),
        "--rounds",
        "1",
        "--stills",
        "1",
    ]
    command += ["--start", str(CHECKPOINTS / "hand-detector.pt"), "--epochs", "1", "--rate", "0.0001"]
    training.main([*command, "--threads", "1"])
    assert tmp_path.name.encode() not in (tmp_path / "run" / "models" / "hand-detector.pt").read_bytes()
    monkeypatch.setenv("KIBITZ_MODELS", str(tmp_path / "run" / "models"))
    tally = labelled_hands.on_renders(HandDetector(), still_views(np.random.default_rng(2)))[HAND]
    assert tally.matched > tally.labelled / 3
