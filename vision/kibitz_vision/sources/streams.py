"""Finds the MJPEG stream at the address that an IP camera app shows, and logs in to it."""

import base64
import http.client
import re
import urllib.error
import urllib.parse
import urllib.request
from contextlib import suppress
from http import HTTPStatus
from typing import IO, Any

from kibitz_vision.errors import VisionError
from kibitz_vision.i18n import _
from kibitz_vision.logins import login_of, without_login

USUAL_PATHS = "/video", "/videofeed", "/mjpegfeed", "/video/mjpeg", "/stream.mjpg", "/?action=stream"
BUSY = re.compile(rb"droidcam(_| is )busy", re.IGNORECASE)
PAGE_BYTES = 1 << 16
"""How much of a web page is searched for that."""


class NotMjpegError(VisionError):
    """The address answers with some other kind of video."""


class _NoStreamError(VisionError):
    """The host answers, but has no video at that path."""


def open_stream(url: str, timeout: float) -> http.client.HTTPResponse:
    """The response that carries the stream. An address with no path has the usual ones tried on its host."""
    try:
        return _open(url, timeout)
    except _NoStreamError:
        parts = urllib.parse.urlsplit(url)
        if parts.path.strip("/") or parts.query:
            raise
    for path in USUAL_PATHS:
        with suppress(_NoStreamError, NotMjpegError):
            return _open(f"{parts.scheme}://{parts.netloc}{path}", timeout)
    message = _(
        "{address} has no video at the usual paths: start the app's camera, or give the video's whole address"
    )
    raise VisionError(message.format(address=without_login(url)))


def _open(url: str, timeout: float) -> http.client.HTTPResponse:
    shown = without_login(url)
    try:
        response = _get(url, timeout)
        kind = response.headers.get_content_type()
        if kind.startswith("multipart/") or "jpeg" in kind:
            return response
        with response:
            page = _start_of(response) if kind == "text/html" else None
    except urllib.error.HTTPError as error:
        if error.code == HTTPStatus.UNAUTHORIZED:
            message = _(
                "cannot open {address}: the login is missing or wrong (401); "
                "give it as http://NAME:PASSWORD@ADDRESS"
            )
            raise VisionError(message.format(address=shown)) from error
        raise _NoStreamError(
            _("cannot open {address}: {reason}").format(address=shown, reason=error)
        ) from error
    except (OSError, ValueError, LookupError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        reason = getattr(cause, "strerror", "") or cause
        raise VisionError(
            _("cannot open {address}: {reason}").format(address=shown, reason=reason)
        ) from error
    if page is None:
        raise NotMjpegError(f"{shown} is not an MJPEG stream")
    if BUSY.search(page):
        message = _("DroidCam at {address} is busy: close the browser tab or program that is viewing it")
        raise VisionError(message.format(address=shown))
    message = _("{address} is a web page: give its video's address, such as /video")
    raise _NoStreamError(message.format(address=shown))


def _start_of(page: http.client.HTTPResponse) -> bytes:
    """What has come of a page by its end or a pause; some cameras never close it."""
    text = b""
    with suppress(TimeoutError, http.client.IncompleteRead):
        for _attempt in range(16):
            text += (chunk := page.read1(PAGE_BYTES // 16))
            if not chunk or BUSY.search(text) or b"</html>" in text:
                break
    return text


def _get(url: str, timeout: float) -> http.client.HTTPResponse:
    # The camera is on the home network, where a system proxy would not find it.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(without_login(url))
    request.selector = request.selector or "/"  # a Digest login signs the path, and an empty one goes as this
    if login := login_of(url):
        opener.add_handler(_Login(f"{request.type}://{request.host}/", *login))
    response: http.client.HTTPResponse = opener.open(request, timeout=timeout)
    return response


class _Login(urllib.request.HTTPDigestAuthHandler):
    """Logs in to one host once it asks: by Digest if it offers that, and else by Basic."""

    def __init__(self, host: str, name: str, password: str) -> None:
        self._logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        self._logins.add_password(None, host, name, password)
        super().__init__(self._logins)

    def http_error_401(
        self,
        req: urllib.request.Request,
        fp: IO[bytes],
        code: int,
        msg: str,
        headers: http.client.HTTPMessage,
    ) -> Any:
        name, password = self._logins.find_user_password(None, req.full_url)
        if name is None:
            return None
        for challenge in headers.get_all("WWW-Authenticate", []):
            if challenge.lower().startswith("digest"):
                offer = http.client.HTTPMessage()  # urllib reads only the first of several
                offer["WWW-Authenticate"] = challenge
                return super().http_error_401(req, fp, code, msg, offer)
        if req.has_header("Authorization"):
            return None
        # Some camera apps refuse with no challenge, which urllib's own Basic handler would not answer.
        basic = base64.b64encode(f"{name}:{password}".encode()).decode()
        req.add_unredirected_header("Authorization", f"Basic {basic}")
        return self.parent.open(req, timeout=req.timeout)
