"""One connection to a camera or a stream."""

import http.client
import re
import socket
import sys
import time
from contextlib import suppress

import cv2

from kibitz_vision.errors import VisionError
from kibitz_vision.i18n import _
from kibitz_vision.logins import without_login
from kibitz_vision.pixels import Image
from kibitz_vision.sources.frames import decode
from kibitz_vision.sources.streams import open_stream

TIMEOUT = 4.0
LARGEST_JPEG = 32 << 20
JPEG_START = b"\xff\xd8\xff"
# In a JPEG's compressed data, 0xFF is followed by a stuffed zero or a restart; anything else is a marker.
MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


class Capture:
    """A camera by its number, or any stream that this OpenCV can open."""

    def __init__(self, which: int | str) -> None:
        if isinstance(which, int):
            self._capture = cv2.VideoCapture(which)
            if (
                sys.platform == "linux"
            ):  # uncompressed, USB 2 carries this size at ten frames a second or fewer
                self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
            problem = _("cannot open camera {number}: it is unplugged, in use or not allowed")
            if sys.platform == "darwin":  # the first attempt only puts the system's question on the screen
                problem = _("cannot open camera {number}: allow it when macOS asks, or in System Settings")
            problem = problem.format(number=which)
        else:
            wait = int(TIMEOUT * 1000)
            timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
            self._capture = cv2.VideoCapture(which, cv2.CAP_FFMPEG, timeouts)
            problem = _("there is no video at {address}").format(address=without_login(which))
        if not self._capture.isOpened():
            raise VisionError(problem)

    def read(self) -> Image:
        return self.read_after(0.0)

    def read_after(self, moment: float) -> Image:
        while self._capture.grab():
            if time.monotonic() >= moment:
                readable, image = self._capture.retrieve()
                if not readable:
                    break
                return image
        raise VisionError(_("the camera sends no picture"))

    def close(self) -> None:
        self._capture.release()


class Mjpeg:
    """JPEGs one after another over HTTP, as phone camera apps send them. Needs no FFmpeg."""

    def __init__(self, url: str) -> None:
        self._buffer = bytearray()
        self._socket: socket.socket | None = None
        self._response = open_stream(url, TIMEOUT)
        if not self._response.isclosed():  # a second handle on the connection, for `interrupt`
            self._socket = socket.fromfd(self._response.fileno(), socket.AF_INET, socket.SOCK_STREAM)

    def read(self) -> Image:
        return self.read_after(0.0)

    def read_after(self, moment: float) -> Image:
        deadline = max(moment, time.monotonic()) + TIMEOUT
        while time.monotonic() < deadline:
            jpeg = take_jpeg(self._buffer)
            if jpeg is None:
                self._receive()
            elif time.monotonic() >= moment and (image := decode(jpeg)) is not None:
                return image
        raise VisionError(_("the stream sends no picture"))

    def _receive(self) -> None:
        try:
            chunk = self._response.read1(1 << 18)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise VisionError(_("the stream broke off")) from error
        if not chunk:
            raise VisionError(_("the stream ended"))
        if len(self._buffer) > LARGEST_JPEG:
            raise VisionError(f"the stream's frames are larger than {LARGEST_JPEG >> 20} MB")
        self._buffer += chunk

    def interrupt(self) -> None:
        if self._socket is not None:
            with suppress(OSError):  # it has closed already
                self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._response.close()
        if self._socket is not None:
            self._socket.close()


def take_jpeg(buffer: bytearray) -> bytes | None:
    """Removes the first whole JPEG from the buffer, or returns None if its end has yet to come.

    Servers disagree about part headers and boundaries, so this follows the JPEG's own segments. That also
    steps over a thumbnail, which has an end marker of its own.
    """
    start = buffer.find(JPEG_START)
    if start < 0:
        del buffer[:-2]
        return None
    at = start + 2
    while marker := MARKER.search(buffer, at):
        at = marker.end()
        if buffer[at - 1] == 0xD9:
            jpeg = bytes(buffer[start:at])
            del buffer[:at]
            return jpeg
        if buffer[at - 1] == 0xD8:
            start = at - 2  # the frame before was cut short
        else:
            at += int.from_bytes(buffer[at : at + 2])
    return None
