"""What every request must pass: the secret, the page's own origin, and the limits on rate and size."""

import base64
import hashlib
import html
from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.i18n import _
from kibitz.web import limits
from kibitz.web.devices import Devices, JoinedDevice
from kibitz.web.limits import TokenBucket

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


DEAD_LINK_STYLE = (
    "html{background:#101126;color:#fff8ec;font-family:sans-serif;text-align:center;padding:25vh 20px}"
)


@dataclass(frozen=True, slots=True)
class Allowance:
    """What is left of one device's rates. Browsers that have yet to join share one."""

    requests: TokenBucket = field(default_factory=lambda: TokenBucket(*limits.REQUEST_RATE))
    taps: TokenBucket = field(default_factory=lambda: TokenBucket(*limits.TAP_RATE))
    frames: TokenBucket = field(default_factory=lambda: TokenBucket(*limits.FRAME_RATE))
    joins: TokenBucket = field(default_factory=lambda: TokenBucket(*limits.JOIN_RATE))


class Guard:
    """Passes on only `/KEY/...`, where the key is the code or a device's own.

    It leaves `device` (None for the code) and `allowance` in the request's state. No cookie is set, so a
    browser has nothing that it would send on another site's behalf.
    """

    def __init__(self, app: ASGIApp, devices: Devices) -> None:
        self._app, self._devices = app, devices
        self._allowances: dict[JoinedDevice | None, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        key, _slash, route = scope["path"].removeprefix("/").partition("/")
        device = self._devices.find(key)
        if device is None and not self._devices.is_code(key):
            return _dead_link()
        if not _from_our_page(Headers(scope=scope), opening=scope["method"] == "GET" and not route):
            return _closing("only Kibitz's own pages may ask this", 403)
        if device not in self._allowances:
            current = None, *self._devices.joined
            self._allowances = {one: self._allowances.get(one) or Allowance() for one in (*current, device)}
        allowance = self._allowances[device]
        if not allowance.requests.take():
            return _closing("too many requests", 429)
        scope["state"] = {"device": device, "allowance": allowance}
        return None


def _dead_link() -> Response:
    """Returns a page that needs no other file, since those need a key too."""
    words = html.escape(_("This link no longer works. Scan the code in Kibitz again."))
    page = (
        '<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Kibitz</title><style>{DEAD_LINK_STYLE}</style><h1>{words}</h1>"
    )
    digest = base64.b64encode(hashlib.sha256(DEAD_LINK_STYLE.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'"
    return HTMLResponse(page, 401, {"Connection": "close", "Content-Security-Policy": policy})


def _closing(text: str, status: int) -> Response:
    return PlainTextResponse(text, status, {"Connection": "close"})


def _from_our_page(headers: Mapping[str, str], opening: bool) -> bool:
    if opening and headers.get("sec-fetch-dest") == "document":  # the link may have come in a message
        return True
    ours = f"https://{headers.get('host')}"
    return headers.get("origin", ours) == ours and headers.get("sec-fetch-site", "none") in (
        "same-origin",
        "none",
    )


def spend(bucket: TokenBucket) -> None:
    if not bucket.take():
        raise HTTPException(429, "too many requests")


async def read_body(request: Request, kind: str, most: int) -> bytes:
    """The body, if it is of a kind that no form can send, and no longer than `most` bytes."""
    if request.headers.get("content-type", "").partition(";")[0] != kind:
        raise HTTPException(415, f"the body must be {kind}")
    if "content-length" not in request.headers or "transfer-encoding" in request.headers:
        raise HTTPException(411, "the body's length must be given", {"Connection": "close"})
    if int(request.headers["content-length"]) > most:
        raise HTTPException(413, f"the body is over {most} bytes", {"Connection": "close"})
    return await request.body()
