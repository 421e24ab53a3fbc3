"""IP camera apps, as stand-ins on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

import cv2
import numpy as np
import pytest

from kibitz_vision.errors import VisionError
from kibitz_vision.sources import Frame, open_source

JPEG = cv2.imencode(".jpg", np.full((48, 64, 3), 90, np.uint8))[1].tobytes()
STREAM = "multipart/x-mixed-replace; boundary=b", b"--b\r\nContent-Type: image/jpeg\r\n\r\n" + JPEG + b"\r\n"
PAGE = "text/html", b"<html>Camera controls</html>"
BUSY = "text/html", b"<html><h5 id='droidcam_busy'>DroidCam is Busy</h5></html>"


def md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


def digest_is_right(header, path, password):
    scheme, _, rest = (header or "").partition(" ")
    if scheme != "Digest":
        return False
    sent = parse_keqv_list(parse_http_list(rest))
    secret, asked = md5("ann", "camera", password), md5("GET", path)
    return sent["response"] == md5(secret, "abc", sent["nc"], sent["cnonce"], "auth", asked)


@pytest.fixture
def camera_app():
    """Starts one with these answers by path, and returns its address and the paths that it is asked for."""
    servers = []

    def start(answers, password=None, logins=None):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                if logins is not None:
                    logins.append(str(self.headers["Authorization"]).split()[0])
                if password and not digest_is_right(self.headers["Authorization"], self.path, password):
                    self.send_response(401)
                    self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                    self.send_header("WWW-Authenticate", 'Digest realm="camera", nonce="abc", qop="auth"')
                    self.end_headers()
                elif self.path in answers:
                    kind, body = answers[self.path]
                    self.send_response(200)
                    self.send_header("Content-Type", kind)
                    self.end_headers()
                    self.wfile.write(body)
                else:
                    self.send_error(404)

            def log_message(self, *_):
                pass

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"127.0.0.1:{server.server_port}", asked

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def first_frame(address):
    source = open_source(address)
    try:
        return next(item for item in source if isinstance(item, Frame)).image.shape
    finally:
        source.close()


@pytest.mark.parametrize(
    "answers",
    [
        {"/": PAGE, "/video": STREAM},
        {"/mjpegfeed": STREAM},
        {"/": PAGE, "/video": PAGE, "/?action=stream": STREAM},
    ],
)
def test_the_address_that_an_app_shows_is_enough(camera_app, answers):
    address, _ = camera_app(answers)
    assert first_frame(f"http://{address}/") == first_frame(address) == (48, 64, 3)


def test_a_path_that_was_given_is_not_second_guessed(camera_app):
    address, asked = camera_app({"/video": STREAM})
    with pytest.raises(VisionError, match="404"):
        open_source(f"http://{address}/back-camera")
    assert asked == ["/back-camera"]


def test_a_host_with_no_video_says_so(camera_app):
    with pytest.raises(VisionError, match="no video at the usual paths"):
        open_source(f"http://{camera_app({'/': PAGE})[0]}")


def test_a_digest_login(camera_app):
    address, _ = camera_app({"/": PAGE, "/video": STREAM}, password="p@ss")
    assert first_frame(f"http://ann:p%40ss@{address}") == (48, 64, 3)
    for login in "ann:secret@", "":
        with pytest.raises(VisionError, match="login is missing or wrong") as error:
            open_source(f"http://{login}{address}")
        assert "secret" not in str(error.value)


@pytest.mark.parametrize("password", ["s3c/ret", "s3c#ret", "12/s3c", "s3c@r/et"])
def test_a_password_is_sent_only_as_the_camera_asks_and_never_shown(camera_app, password):
    address, _ = camera_app({"/": PAGE, "/video": STREAM}, password, logins := [])
    assert first_frame(f"http://ann:{password}@{address}") == (48, 64, 3)
    with pytest.raises(VisionError, match="login is missing or wrong") as error:
        open_source(f"http://ann:{password}x@{address}/video")
    assert "s3c" not in str(error.value)
    assert (logins[0], set(logins)) == ("None", {"None", "Digest"})


def test_an_at_sign_in_the_path_is_no_login(camera_app):
    address, _ = camera_app({"/video?user=a@b.c": STREAM}, logins=(logins := []))
    assert first_frame(f"http://{address}/video?user=a@b.c") == (48, 64, 3)
    assert first_frame(f"http://ann:unasked@{address}/video?user=a@b.c") == (48, 64, 3)
    assert set(logins) == {"None"}


@pytest.mark.parametrize("path", ["", "/video"])
def test_droidcam_says_that_it_is_busy(camera_app, path):
    address, _ = camera_app({"/": PAGE, "/video": BUSY})
    with pytest.raises(VisionError, match=r"DroidCam at .* is busy"):
        open_source(f"http://{address}{path}")
