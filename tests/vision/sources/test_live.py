import base64
import itertools
import os
import queue
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from kibitz_vision import i18n
from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.sources import Frame, LiveSource, devices, live, open_source
from kibitz_vision.sources.devices import take_jpeg


def jpeg(level):
    noise = np.random.default_rng(level).integers(-20, 21, (48, 64, 3))
    return cv2.imencode(".jpg", (noise + level).astype(np.uint8))[1].tobytes()


FILLERS = {"/mute": b"", "/blank": b"--b\r\n\r\n", "/garbage": b"\xff\xd8\xff\xe0\x00\x02junk\xff\xd9"}
"""What these paths send without end, on their first visit."""


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(live, "RETRY", 0.01)


@pytest.fixture
def phone():
    """A phone camera on loopback, which hangs up after three frames each time."""
    brightness, visits, over = itertools.count(50), itertools.count(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            login = "Basic " + base64.b64encode(b"ann:p@ss").decode()
            locked = self.path == "/locked" and self.headers["Authorization"] != login
            self.send_response(401 if locked else 200)
            self.send_header(
                "Content-Type",
                "text/html" if self.path == "/page" else "multipart/x-mixed-replace; boundary=b",
            )
            self.end_headers()
            if self.path in FILLERS and not next(visits):
                while not over.wait(0.005):
                    self.wfile.write(FILLERS[self.path])
            for _ in range(3):
                self.wfile.write(
                    b"--b\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg(next(brightness) % 200 + 25) + b"\r\n"
                )

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"127.0.0.1:{server.server_port}"
    over.set()
    server.shutdown()
    server.server_close()


def frames(source, count):
    try:
        return list(itertools.islice((item for item in source if isinstance(item, Frame)), count))
    finally:
        source.close()


def test_a_stream_is_read_and_reconnected_when_it_hangs_up(phone):
    seen = frames(open_source(f"http://{phone}/video"), 8)
    assert [frame.image.shape for frame in seen] == [(48, 64, 3)] * 8
    assert [frame.time for frame in seen] == sorted({frame.time for frame in seen})


@pytest.mark.parametrize("path", FILLERS)
def test_a_stream_that_stays_open_with_no_picture_is_reconnected(phone, monkeypatch, path):
    monkeypatch.setattr(devices, "TIMEOUT", 0.5)
    source = open_source(f"http://{phone}{path}")
    assert frames(source.until_lost(30), 1)
    source.close()


@pytest.mark.parametrize("path", FILLERS)
def test_no_thread_outlives_a_closed_stream(phone, monkeypatch, path):
    monkeypatch.setattr(devices, "TIMEOUT", 600)
    source = open_source(f"http://{phone}{path}")
    source.close()
    assert not source._reader.is_alive()


@pytest.mark.parametrize(("system", "first"), [("linux", "FOURCC"), ("win32", "FRAME_WIDTH")])
def test_a_linux_webcam_is_asked_for_mjpg_before_its_size(monkeypatch, system, first):
    capture = Mock()
    monkeypatch.setattr(devices, "sys", Mock(platform=system))
    monkeypatch.setattr(cv2, "VideoCapture", lambda _number: capture)
    devices.Capture(0)
    assert capture.set.call_args_list[0].args[0] == getattr(cv2, f"CAP_PROP_{first}")
    assert os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"] == "0"


def test_the_app_can_have_a_cameras_trouble_in_its_language(phone, monkeypatch):
    monkeypatch.setattr(i18n, "_translate", lambda message: message.replace("cannot open", "no se abre"))
    with pytest.raises(VisionError, match="no se abre"):
        open_source(f"http://{phone}/locked")


def test_a_password_is_sent_but_never_shown(phone):
    assert frames(open_source(f"http://ann:p%40ss@{phone}/locked"), 1)
    with pytest.raises(VisionError, match="401") as error:
        open_source(f"http://ann:secret@{phone}/locked")
    assert "secret" not in str(error.value)


def test_the_cameras_web_page_is_told_from_its_video(phone):
    with pytest.raises(VisionError, match="is a web page"):
        open_source(f"http://{phone}/page")


@pytest.mark.parametrize("chunk", [1, 7, 10_000])
def test_jpegs_are_split_out_however_they_arrive(chunk):
    thumbnail = jpeg(30)
    with_thumbnail = b"\xff\xd8\xff\xe1" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + jpeg(60)[2:]
    stream = b"--b\r\n\r\n" + with_thumbnail + b"junk" + jpeg(90)[:-300] + b"\r\n" + jpeg(120)
    buffer, found = bytearray(), []
    for start in range(0, len(stream), chunk):
        buffer += stream[start : start + chunk]
        while whole := take_jpeg(buffer):
            found.append(whole)
    assert found == [with_thumbnail, jpeg(120)]


class Webcam:
    def __init__(self):
        self.state, self.count = CameraState.WORKING, 0

    def read(self):
        time.sleep(0.005)
        if self.state is CameraState.LOST:
            raise VisionError("unplugged")
        self.count += self.state is CameraState.WORKING
        return np.full((8, 8, 3), self.count % 256, np.uint8)

    def close(self):
        pass


def test_a_frozen_or_unplugged_camera_is_announced_and_so_is_its_return():
    webcam = Webcam()
    source = LiveSource("camera 0", lambda: webcam, silence=0.1)
    statuses = (item for item in source if isinstance(item, CameraStatus))
    for state in (
        CameraState.WORKING,
        CameraState.FROZEN,
        CameraState.WORKING,
        CameraState.LOST,
        CameraState.WORKING,
    ):
        webcam.state = state
        status = next(status for status in itertools.islice(statuses, 20) if status.state is state)
        assert bool(status.reason) == (state is not CameraState.WORKING)
    source.close()


def test_a_slow_reader_gets_the_latest_frame_and_a_lost_camera_can_be_given_up():
    pictures, asked = queue.Queue(), threading.Semaphore(0)

    class Device:
        def read(self):
            asked.release()
            if (picture := pictures.get()) is None:
                raise VisionError("closed")
            return picture

        def close(self):
            pass

    source = LiveSource("camera 0", Device)
    for level in range(40):
        pictures.put(np.full((8, 8, 3), level, np.uint8))
    for _ in range(41):
        asked.acquire()
    assert [item.image[0, 0, 0] for item in source.until_lost(0.05) if isinstance(item, Frame)] == [39]
    assert "camera 0 was lost for good" in source.cut_short
    pictures.put(None)
    source.close()


class Tape(Webcam):
    """Still for twenty pictures, then moving. Notes how long it was asked to skip for."""

    def __init__(self):
        super().__init__()
        self.waits = []

    def read_after(self, moment):
        self.waits.append(moment - time.monotonic())
        time.sleep(0.002)
        return np.full((8, 8, 3), 0 if len(self.waits) < 20 else len(self.waits) % 2 * 200, np.uint8)


def test_a_still_table_is_decoded_seldom_until_something_moves(monkeypatch):
    monkeypatch.setattr(live, "IDLE_AFTER", 0)
    monkeypatch.setattr(live, "IDLE_STEP", 1000)
    tape = Tape()
    frames(LiveSource("camera", lambda: tape), 30)
    assert all(wait > 100 for wait in tape.waits[2:20])
    assert all(wait < 1 for wait in tape.waits[22:30])
