"""The routes that the pages use. They are private, and may change with the pages."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from kibitz.errors import KibitzError
from kibitz.web import limits
from kibitz.web.camera import decode_frame
from kibitz.web.devices import HolderAwayError, JoinedDevice, Role
from kibitz.web.guards import Guard, read_body, spend
from kibitz.web.hub import Hub
from kibitz.web.look import PageLook
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

PAGES = Path(__file__).with_name("pages")
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
MODELS = "iPhone", "iPad", "Android"
LONGEST_PICTURE_NAME = 80


def application(hub: Hub, look: PageLook) -> ASGIApp:
    routes = _Routes(hub, look)
    gets: dict[str, Callable[[Request], Awaitable[Response]]] = {
        "": routes.file,
        "pages/{name}": routes.file,
        "art/{kind}": routes.art,
        "view": routes.view,
        "piles/{name}": routes.piles,
        "photo": routes.photo,
        "download": routes.download,
    }
    posts = {
        "join": routes.join,
        "leave": routes.leave,
        "sit": routes.sit,
        "tap": routes.tap,
        "frame": routes.frame,
        "hand": routes.hand,
    }
    app = Starlette(
        routes=[
            *(Route(f"/{{key}}/{path}", answer) for path, answer in gets.items()),
            *(Route(f"/{{key}}/{path}", answer, methods=["POST"]) for path, answer in posts.items()),
        ],
        exception_handlers=dict.fromkeys((KibitzError, VisionError, ClientDisconnect), _explained),
    )
    return Guard(app, hub.devices)


async def _explained(_request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 422)


class _Routes:
    def __init__(self, hub: Hub, look: PageLook) -> None:
        self._hub, self._look = hub, look
        self._files = {path.name: path.read_bytes() for path in PAGES.iterdir() if path.suffix in MEDIA_TYPES}
        self._files["colours.css"] = look.style_sheet().encode()
        self._png = lru_cache(400)(self._draw)

    async def file(self, request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in self._files:
            raise HTTPException(404)
        return Response(self._files[name], media_type=MEDIA_TYPES[Path(name).suffix])

    async def art(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        if not name or max(map(len, name.split("\n", 2))) > LONGEST_PICTURE_NAME:
            raise HTTPException(404)
        try:
            png = await asyncio.to_thread(self._png, request.path_params["kind"], name)
        except (KeyError, ValueError):
            raise HTTPException(404) from None
        return Response(png, media_type="image/png")

    def _draw(self, kind: str, name: str) -> bytes:
        # The usual level takes twice as long, to save a sixth of a few kilobytes.
        self._look.pictures[kind](name).save(png := BytesIO(), "PNG", compress_level=3)
        return png.getvalue()

    async def view(self, request: Request) -> Response:
        """Answers once the view differs from the one `seen`, or after a while with nothing.

        These are plain requests, since Safari is said to refuse a WebSocket to a self-signed certificate.
        """
        await request.receive()  # the empty body; what comes next is the disconnection
        gone = asyncio.ensure_future(request.receive())
        try:
            key, seen = request.path_params["key"], request.query_params.get("seen")
            view = await self._hub.next_view(request.state.device, key, seen, gone)
        finally:
            gone.cancel()
        return Response(view, media_type="application/json") if view else Response(status_code=204)

    async def piles(self, request: Request) -> Response:
        _device(request, Role.TABLE)
        spend(request.state.allowance.frames)
        jpeg = await asyncio.to_thread(self._hub.camera.pile, request.path_params["name"])
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)

    async def photo(self, request: Request) -> Response:
        jpeg = self._hub.photo(_device(request, Role.TABLE), request.query_params.get("name", ""))
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=404)

    async def download(self, request: Request) -> Response:
        content = self._hub.file(_device(request, Role.TABLE), request.query_params.get("id", ""))
        if content is None:
            raise HTTPException(404)
        return Response(content, media_type="text/plain")

    async def join(self, request: Request) -> Response:
        if request.state.device is not None:
            raise HTTPException(403, "joining needs the code")
        spend(request.state.allowance.joins)
        role, player, model, former, displace = await _fields(
            request, "role", "player", "model", "former", "displace"
        )
        if role not in list(Role):
            raise HTTPException(400, "there is no such role")
        if not self._hub.devices.is_code(request.path_params["key"]):  # it changed while the body came
            raise HTTPException(401)
        try:
            key = self._hub.join(Role(role), player, model if model in MODELS else "", former, bool(displace))
        except HolderAwayError as question:
            return PlainTextResponse(str(question), 409)
        return JSONResponse({"key": key})

    async def sit(self, request: Request) -> Response:
        device = _device(request, Role.SEAT)
        (player,) = await _fields(request, "player")
        self._hub.sit(self._still_joined(device), player)
        return Response(status_code=204)

    async def leave(self, request: Request) -> Response:
        device = _device(request, *Role)
        await _fields(request)
        self._hub.leave(device)
        return Response(status_code=204)

    async def tap(self, request: Request) -> Response:
        device = _device(request, Role.TABLE, Role.SEAT)
        spend(request.state.allowance.taps)
        token, *tapped = await _fields(request, "token", "prompt", "option", "value")
        taken = await self._hub.tap(device, token, *tapped)
        return Response(status_code=200 if taken else 409)

    async def frame(self, request: Request) -> Response:
        device = _device(request, Role.CAMERA)
        try:
            taken_at = float(request.query_params.get("time", ""))
        except ValueError:
            taken_at = math.nan
        if not math.isfinite(taken_at):
            raise HTTPException(400, "a frame needs its time in seconds")
        picture = await _picture(request)
        self._still_joined(device)
        return JSONResponse(await self._hub.frame(picture, taken_at, "aim" in request.query_params))

    async def hand(self, request: Request) -> Response:
        device = _device(request, Role.SEAT)
        picture = await _picture(request)
        told = await self._hub.hand(self._still_joined(device), picture, "whole" in request.query_params)
        return Response(status_code=409) if told is None else JSONResponse(told)

    def _still_joined(self, device: JoinedDevice) -> JoinedDevice:
        """Checks the device again, since the host may have removed it while its request was on the way."""
        if device not in self._hub.devices.joined:
            raise HTTPException(401)
        return device


def _device(request: Request, *roles: Role) -> JoinedDevice:
    device: JoinedDevice | None = request.state.device
    if device is None or device.role not in roles:
        raise HTTPException(403, "this device's role cannot do that")
    return device


async def _fields(request: Request, *names: str) -> list[str]:
    """The named strings of a JSON body; empty for one that is missing."""
    body = await read_body(request, "application/json", limits.JSON_BYTES)
    try:
        sent: Any = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict) or not all(isinstance(value, str) for value in sent.values()):
        raise HTTPException(400, "the body must be a JSON object of strings")
    return [sent.get(name, "") for name in names]


async def _picture(request: Request) -> "Image":
    spend(request.state.allowance.frames)
    return await asyncio.to_thread(decode_frame, await read_body(request, "image/jpeg", limits.FRAME_BYTES))
