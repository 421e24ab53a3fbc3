import queue
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from kibitz.ui.platform import base
from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.sources import Frame, LiveSource

# A different colour in each corner tells every turn and mirror image apart.
SCENE = np.array([[(0, 0, 220), (0, 220, 0)], [(220, 0, 0), (0, 220, 220)]], np.uint8)


@pytest.fixture
def module(android):
    return sys.modules["kibitz.ui.platform.android.camera"]


@pytest.fixture
def cameras(module, tablet):
    return module.Cameras(tablet)


def shows(image, scene):
    return np.abs(image[np.ix_([0, -1], [0, -1])].astype(int) - scene).max() < 6


def first(items, kind):
    return next(item for item in items if isinstance(item, kind))


@pytest.mark.parametrize("side", ["front", "back"])
@pytest.mark.parametrize("mounting", [0, 90, 180, 270])
def test_the_picture_is_upright_and_unmirrored_however_the_tablet_is_turned(cameras, tablet, side, mounting):
    tablet.lenses, tablet.sizes = [(False, mounting), (True, mounting)], [(64, 48)]
    preview = cameras.connect(side)
    for tablet.rotation in range(4):
        tablet.camera.show(SCENE)
        image = preview.read()
        assert shows(image, SCENE)
        assert image.shape == ((64, 48, 3) if (mounting // 90 + tablet.rotation) % 2 else (48, 64, 3))


def test_the_front_camera_is_offered_first_and_each_side_once(android, tablet):
    tablet.lenses = [(False, 90), (True, 270), (False, 90)]
    assert [camera.source for camera in android.cameras()] == ["front", "back"]
    with closing(android.open_camera("back")):
        assert tablet.camera.number == 0


def test_a_missing_camera_is_named(android, tablet):
    tablet.lenses = [(False, 90)]
    assert [camera.title for camera in android.cameras()] == ["Back camera"]
    with pytest.raises(VisionError, match="no front camera"):
        android.open_camera("front")


def test_size_rate_and_focus_suit_a_table(cameras, tablet):
    cameras.connect("back")
    chosen = tablet.camera.parameters
    assert (chosen.size, chosen.rate, chosen.focus) == ((1280, 960), (15000, 15000), "continuous-video")


def test_a_refused_setting_costs_only_that_setting(cameras, tablet):
    tablet.refused_rates, tablet.focus_modes = [(15000, 15000)], None
    preview = cameras.connect("back")
    tablet.camera.show(SCENE)
    assert preview.read().shape == (1280, 960, 3)


def test_only_the_latest_whole_frame_is_kept(cameras, tablet):
    preview = cameras.connect("back")
    tablet.camera.show(SCENE[::-1])
    tablet.camera.show(SCENE)
    preview.offer(bytes(100))
    tablet.camera.listener().onPreviewFrame(None, tablet.camera)
    assert shows(preview.read(), SCENE)


def test_a_refusal_is_explained_and_asked_about_once_a_visit(android, module, tablet, monkeypatch):
    tablet.allowed = False
    for second, asked in [*((second, 1) for second in range(30)), (90, 2), (91, 2)]:
        monkeypatch.setattr(module, "monotonic", lambda second=second: second)
        with pytest.raises(VisionError, match="allow it in Settings"):
            android.open_camera("front")
        assert tablet.asked == asked


def test_the_camera_opens_once_permission_is_given(android, tablet):
    tablet.allowed = False
    with pytest.raises(VisionError):
        android.open_camera("front")
    android.suspend()  # Android's question lies over the app
    tablet.allowed = True
    android.wake()
    with closing(android.open_camera("front")) as source:
        tablet.camera.show(SCENE)
        assert shows(first(source, Frame).image, SCENE)


@pytest.mark.parametrize("allowed", [True, False])
def test_nothing_is_opened_or_asked_in_the_background(android, tablet, allowed):
    tablet.allowed = allowed
    android.suspend()
    with pytest.raises(VisionError, match="background"):
        android.open_camera("front")
    assert (tablet.camera, tablet.asked) == (None, 0)


def test_a_pause_frees_the_camera_and_the_same_source_goes_on_afterwards(android, tablet):
    with closing(android.open_camera("front")) as source:
        items = iter(source)
        tablet.camera.show(SCENE)
        first(items, Frame)
        android.suspend()
        assert tablet.camera is None
        status = first(items, CameraStatus)
        assert status.state is CameraState.LOST and "background" in status.reason
        android.wake()
        assert tablet.started.wait(30)
        tablet.camera.show(SCENE[::-1])
        assert shows(first(items, Frame).image, SCENE[::-1])


def test_a_phones_stream_rests_in_the_background(android, monkeypatch):
    connections = queue.Queue()

    class Stream:
        def __init__(self):
            self.cut, self.closed = threading.Event(), threading.Event()
            self.interrupt, self.close = self.cut.set, self.closed.set
            connections.put(self)

        def read(self):
            self.cut.wait()
            raise VisionError("the stream broke off")

    monkeypatch.setattr(base, "open_camera", lambda _address: LiveSource("the stream", Stream, silence=0.05))
    with closing(android.open_camera("a phone")) as source:
        android.suspend()
        assert connections.get().closed.wait(30)
        assert "background" in first(source, CameraStatus).reason
        with pytest.raises(VisionError, match="background"):
            android.open_camera("a phone")
        assert connections.empty()
        android.wake()
        assert connections.get(timeout=30)


def test_frames_before_the_next_one_that_is_due_are_left_alone(cameras, module, tablet, monkeypatch):
    preview = cameras.connect("back")
    tablet.camera.show(SCENE)
    preview.read_after(5.0)
    for second, scene in (4.9, SCENE), (5.0, SCENE[::-1]), (4.9, SCENE):
        monkeypatch.setattr(module, "monotonic", lambda second=second: second)
        tablet.camera.show(scene)
    assert shows(preview.read_after(5.0), SCENE[::-1])


def test_changing_camera_does_not_wait_for_the_old_one_to_be_closed(cameras, tablet):
    old, new = cameras.connect("front"), cameras.connect("back")
    with pytest.raises(VisionError, match="another camera"):
        old.read()
    old.close()
    tablet.camera.show(SCENE)
    assert shows(new.read(), SCENE)


@pytest.mark.parametrize("fault", ["busy", "broken"])
def test_a_camera_that_will_not_start_is_not_held(cameras, tablet, fault):
    setattr(tablet, fault, True)
    with pytest.raises(VisionError, match="another app"):
        cameras.connect("back")
    assert tablet.camera is None


def test_a_camera_that_another_app_takes_is_given_up(cameras, module, monkeypatch):
    monkeypatch.setattr(module, "TIMEOUT", 0.01)
    with pytest.raises(VisionError, match="no picture"):
        cameras.connect("back").read()


def test_closing_wakes_a_waiting_reader(cameras):
    preview = cameras.connect("back")
    threading.Timer(0.05, preview.close).start()
    with pytest.raises(VisionError, match="was closed"):
        preview.read()


def test_any_other_source_needs_no_permission(android, tablet, tmp_path):
    tablet.allowed = False
    with pytest.raises(VisionError, match=r"gone\.film"):
        android.open_camera(str(tmp_path / "gone.film"))
    assert tablet.asked == 0
