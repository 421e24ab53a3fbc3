"""The camera, the light and the cost of watching."""

from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from tests.vision.tracking.scene import BOTTOM, LEFT, RIG, RIGHT, Scene, nameless, seat

from kibitz_vision.observations import (
    CameraState,
    CameraStatus,
    DrawSeen,
    Mirrored,
    Pause,
    PileFound,
    PileGone,
    mirror_image,
)
from kibitz_vision.sources import LiveSource
from kibitz_vision.tracking import Watcher


@pytest.mark.parametrize(
    "rig",
    [
        RIG,
        replace(RIG, fps=6, tilt=55),
        replace(RIG, fps=30, surface="pattern"),
        replace(RIG, mirrored=True),
    ],
)
def test_plays_and_draws_come_with_their_side(recogniser, rig):
    scene = Scene(rig, first="red-4")
    scene.hands.play(0.6, LEFT, "blue-2")
    scene.hands.draw(2.2, RIGHT)
    scene.hands.play(3.6, BOTTOM, "green-7")
    scene.watch(recogniser, 5.5)
    assert [found.names[0][0] for found in scene.only(PileFound)] == ["red-4"]
    assert scene.plays == [(LEFT, "blue-2"), (BOTTOM, "green-7")]
    assert scene.draws == [RIGHT]


def test_a_camera_that_hunts_for_its_exposure_loses_no_arm(recogniser):
    scene = Scene()
    scene.hands.play(0.6, LEFT, "blue-2")
    scene.hands.draw(2.2, RIGHT)
    scene.exposure = lambda time: 0.85 + 0.12 * np.sin(4 * time)
    assert scene.watch(recogniser, 4).plays == [(LEFT, "blue-2")]
    assert scene.draws == [RIGHT]


def test_a_covered_camera_is_announced_and_the_card_played_meanwhile_is_found(recogniser):
    scene = Scene()
    scene.hands.play(1.2, LEFT, "blue-2")
    scene.timeline.blackouts.append((1, 3.5))
    covered, back = scene.watch(recogniser, 4.5).only(CameraStatus)
    assert (covered.state, back.state) == (CameraState.COVERED, CameraState.WORKING)
    assert covered.time < 1 + 2
    assert [(change.names[0][0], change.arm) for change in scene.changes] == [("blue-2", None)]


def test_a_live_camera_decodes_less_often_while_nothing_moves_near_the_piles(recogniser):
    source = Mock(LiveSource)
    Watcher(recogniser).pace(source)
    busy = source.step
    Scene().watch(recogniser, 2).watcher.pace(source)
    assert source.step > busy


def test_no_model_runs_on_a_still_table(recogniser):
    class Counting:
        calls = 0

        def read(self, image):
            self.calls += 1
            return recogniser.read(image)

        def read_pile(self, *where):
            self.calls += 1
            return recogniser.read_pile(*where)

    Scene().watch(counting := Counting(), 10)
    assert counting.calls == 1


@pytest.mark.parametrize("turn", [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180])
def test_sides_stay_with_the_table_when_the_picture_turns(recogniser, turn):
    scene = Scene()
    scene.hands.play(0.5, LEFT, "blue-2")
    scene.hands.play(2.8, RIGHT, "green-7")
    watcher = Watcher(recogniser)
    frames = (replace(f, image=cv2.rotate(f.image, turn)) if f.time > 2.2 else f for f in scene.frames(4.5))
    scene.seen = [observation for frame in frames for observation in watcher.see(frame)]
    assert scene.plays == [(LEFT, "blue-2"), (RIGHT, "green-7")]


def test_a_plain_table_that_has_been_cleared_is_not_taken_for_a_covered_camera(recogniser):
    scene = Scene(replace(RIG, surface="plain", card_length=170, tilt=0))
    scene.hands.play(1, LEFT, "red-2")
    scene.timeline.lay_out(3, discards=(), draws=())
    scene.watch(recogniser, 6)
    assert (len(scene.only(PileGone)), scene.only(CameraStatus)) == (1, [])


def test_a_bright_blank_in_front_of_the_lens_is_a_covered_camera(recogniser):
    scene = Scene()
    scene.exposure = lambda time: 1.0 if time < 2 else 50.0
    assert [status.state for status in scene.watch(recogniser, 4).only(CameraStatus)] == [CameraState.COVERED]


def test_a_mirror_that_only_the_second_card_shows_is_reported_between_their_arms(recogniser):
    scene = Scene(replace(RIG, mirrored=True), first=None)
    scene.hands.flip(0.5, LEFT, "red-5")
    scene.hands.flip(3, LEFT, "blue-2")
    scene.watch(nameless(recogniser, "red-5"), 5.5)
    (mirrored,) = scene.only(Mirrored)
    at = scene.seen.index(mirrored)
    put_right = [*map(mirror_image, scene.seen[:at]), *scene.seen[at:]]
    assert {seat(one.arm.bearing) for one in put_right if getattr(one, "arm", None)} == {LEFT}


def test_no_pause_is_reported_while_a_hand_is_busy_at_the_draw_pile(recogniser):
    scene = Scene()
    leave = scene.hands.draw(2, LEFT)
    scene.watch(recogniser, 5)
    reported = scene.seen.index(scene.only(DrawSeen)[0])
    before, after = (
        [one.time for one in part if isinstance(one, Pause)]
        for part in (scene.seen[:reported], scene.seen[reported:])
    )
    assert max(before) < leave - 0.1 and after
