"""`kibitz doctor`: checks what a game needs, and says what to change."""

import argparse
import json
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from enum import StrEnum

import cv2
import numpy as np

from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.scanning.aiming import SHORTEST_CARD, advise, card_length
from kibitz.storage.database import default_path
from kibitz.storage.errors import damaged
from kibitz.storage.repair import needs_repair
from kibitz.storage.store import read_only_store
from kibitz.ui.platform import Platform, this_platform
from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.geometry import CARD_CROP, INDEX_CROP
from kibitz_vision.recognition.lookalikes import SURROUNDINGS_CROP
from kibitz_vision.recognition.network import Network
from kibitz_vision.sightings import BACK, Reading, Sighting
from kibitz_vision.sources import LiveSource, Source, open_source

NETWORKS = {
    "finder": (160, 160),
    "card-reader": CARD_CROP,
    "index-reader": INDEX_CROP,
    "lookalike-classifier": SURROUNDINGS_CROP,
}
SECONDS = 3.0
PATIENCE = 8.0
"""Seconds in all for a live camera, which may be slow to send its first picture."""
SLOWEST = 10
LEAST_ROOM = 50_000_000


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    status: Status
    found: str
    advice: str = ""
    value: float | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a camera's number, a stream's URL, a video or a folder of images (default: the first camera)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, a check each")
    parser.epilog = "Lay a card face up under the camera first. The exit status is 1 if a check fails."


def run(args: argparse.Namespace) -> int:
    failed = False
    for finding in examine(this_platform(), args.source):
        print(json.dumps(asdict(finding)) if args.json else _as_text(finding), flush=True)
        failed |= finding.status is Status.FAILED
    return int(failed)


def _as_text(finding: Finding) -> str:
    line = f"{finding.status:<8} {finding.check.replace('-', ' '):<12} {finding.found}"
    return f"{line}\n{'':<22}{finding.advice}" if finding.advice else line


def examine(platform: Platform, wanted: str | None) -> Iterator[Finding]:
    """The findings of every check. Raises `VisionError` if the source that was asked for cannot be opened."""
    yield _check_data_folder()
    yield (models := _check_models())
    yield _check_speech(platform)
    cameras = platform.cameras()
    listed = ", ".join(f"{camera.source} ({camera.title})" for camera in cameras)
    if cameras or wanted is not None:
        yield Finding("cameras", Status.OK, listed or "none besides the source given", value=len(cameras))
    else:
        advice = "Plug a webcam in, or give the address that a phone's IP camera app shows. Taps need none."
        yield Finding("cameras", Status.WARNING, "none found", advice, 0)

    pictures: list[Image] = []
    if wanted is not None:
        rate, pictures = _sample(open_source(wanted))
    elif not cameras:
        rate = Finding("frame-rate", Status.SKIPPED, "no camera")
    else:
        try:
            rate, pictures = _sample(open_source(cameras[0].source))
        except VisionError as error:
            advice = "Close other programs that use it, and allow it in the system's privacy settings."
            rate = Finding("frame-rate", Status.FAILED, str(error), advice)
    yield rate
    if pictures:
        yield from _check_view(pictures, Recogniser() if models.status is Status.OK else None)
    else:
        yield from (Finding(check, Status.SKIPPED, "no picture") for check in ("light", "card-size"))


def _check_data_folder() -> Finding:
    folder = data_folder().absolute()
    try:
        nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
        tempfile.TemporaryFile(dir=nearest).close()
        room = shutil.disk_usage(nearest).free
    except OSError as error:
        found = f"cannot write in {folder}: {error.strerror}"
        return Finding("data-folder", Status.FAILED, found, "Set KIBITZ_HOME to a folder of your own.")
    try:
        with closing(read_only_store()) as store:
            games = store.count()
        if needs_repair(default_path()):
            raise damaged(default_path())
    except KibitzError as error:
        return Finding("data-folder", Status.FAILED, str(error), "Open the app, or run `kibitz repair`.")
    found = f"{folder}: {games} {'game' if games == 1 else 'games'}, {room // 10**6:,} MB free"
    if room < LEAST_ROOM:
        return Finding("data-folder", Status.WARNING, found, "Free some space before the next game.", games)
    return Finding("data-folder", Status.OK, found, value=games)


def _check_models() -> Finding:
    try:
        for name, (width, height) in NETWORKS.items():
            Network(name)(np.zeros((height, width, 3), np.uint8))
    except VisionError as error:
        return Finding("models", Status.FAILED, str(error), "Until then, games can be played by taps.")
    return Finding("models", Status.OK, f"all are intact, and run under OpenCV {cv2.__version__}")


def _check_speech(platform: Platform) -> Finding:
    if platform.speak("Kibitz is ready."):
        return Finding(
            "speech", Status.OK, "said 'Kibitz is ready'", "If you heard nothing, turn the sound up."
        )
    advice = "Kibitz will chime instead. On Linux, install espeak-ng for a voice."
    return Finding("speech", Status.WARNING, "no voice found", advice)


def _sample(source: Source) -> tuple[Finding, list[Image]]:
    """The frame rate over the first seconds, and a picture from each of them."""
    times: list[float] = []
    pictures: dict[int, Image] = {}
    trouble: CameraStatus | None = None
    timer = threading.Timer(PATIENCE, source.close)
    if isinstance(source, LiveSource):
        source.thrifty = False
    if source.live:
        timer.start()
    try:
        for item in source:
            if isinstance(item, CameraStatus):
                trouble = None if item.state is CameraState.WORKING else item
                continue
            times.append(item.time)
            pictures[int(item.time - times[0])] = item.image
            if item.time - times[0] >= SECONDS:
                break
    finally:
        timer.cancel()
        source.close()
    if not times and trouble is None:
        trouble = CameraStatus(0.0, CameraState.LOST, "no picture came")
    return _check_rate(times, trouble), list(pictures.values())


def _check_rate(times: list[float], trouble: CameraStatus | None) -> Finding:
    if trouble is not None:
        frozen = trouble.state is CameraState.FROZEN
        advice = "Uncover its lens, or restart it." if frozen else "Check its cable or its Wi-Fi."
        return Finding("frame-rate", Status.WARNING if frozen else Status.FAILED, trouble.reason, advice)
    if len(times) < 2 or times[-1] == times[0]:
        return Finding("frame-rate", Status.SKIPPED, "a single picture")
    rate = round((len(times) - 1) / (times[-1] - times[0]), 1)
    found = f"{rate:g} frames a second"
    if round(rate) < SLOWEST:
        advice = f"Below {SLOWEST}, quick plays may be missed. Add light, or set a phone to 1280x720."
        return Finding("frame-rate", Status.WARNING, found, advice, rate)
    return Finding("frame-rate", Status.OK, found, value=rate)


def _check_view(pictures: list[Image], recogniser: Recogniser | None) -> Iterator[Finding]:
    """Judges the view by the latest picture that shows a card, when the exposure has settled."""
    looks = ((picture, recogniser.read(picture)) for picture in reversed(pictures) if recogniser)
    picture, reading = next((look for look in looks if _faces(look[1])), (pictures[-1], Reading()))
    advice = advise(picture, reading)
    told = f"{advice.title}. {advice.detail}"

    brightness = round(float(picture.max(axis=2).mean()) / 2.55)
    bad_light = advice.title in ("Too dark", "Too bright")
    status = Status.WARNING if bad_light else Status.OK
    yield Finding("light", status, f"{brightness}% brightness", told if bad_light else "", brightness)

    faces = _faces(reading)
    if recogniser is None or bad_light:
        yield Finding("card-size", Status.SKIPPED, "poor light" if bad_light else "no models")
    elif not faces:
        yield Finding("card-size", Status.WARNING, "no card in view", told)
    else:
        card = reading.top or max(faces, key=card_length)
        length, (height, width) = int(card_length(card)), picture.shape[:2]
        found = f"{card.card} is {length} px long in {width}x{height} ({SHORTEST_CARD} or more is best)"
        status = Status.OK if advice.good else Status.WARNING
        yield Finding("card-size", status, found, "" if advice.good else told, length)


def _faces(reading: Reading) -> list[Sighting]:
    return [card for card in reading.cards if card.card != BACK]
