"""Finds the MJPEG stream at the address that an IP camera app shows, and logs in to it."""

import base64
import http.client
import re
import urllib.error
import urllib.parse
import urllib.request
from contextlib import suppress
from http import HTTPStatus

from kibitz_vision.errors import VisionError
from kibitz_vision.i18n import _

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


def without_login(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", url, count=1)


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
    request, parts = urllib.request.Request(without_login(url)), urllib.parse.urlsplit(url)
    request.selector = request.selector or "/"  # a Digest login signs the path, and an empty one goes as this
    if parts.username is not None:
        name, password = urllib.parse.unquote(parts.username), urllib.parse.unquote(parts.password or "")
        # Basic goes unasked, since not every camera app sends a challenge. Digest answers one.
        basic = base64.b64encode(f"{name}:{password}".encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {basic}")
        logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        logins.add_password(None, f"{parts.scheme}://{request.host}/", name, password)
        opener.add_handler(urllib.request.HTTPDigestAuthHandler(logins))
    response: http.client.HTTPResponse = opener.open(request, timeout=timeout)
    return response
