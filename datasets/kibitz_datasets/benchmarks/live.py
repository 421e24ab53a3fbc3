"""Latency, idle cost and memory of the whole path, from frames to rulings.

`latency` and `idle` read a 720p MJPEG stream that another process serves on loopback.
"""

import argparse
import multiprocessing
import statistics
import time
from dataclasses import replace
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from multiprocessing.connection import Connection
from pathlib import Path

import cv2
import numpy as np

from kibitz.journal import Add, Change
from kibitz.rules.events import Play
from kibitz.session.match import Match
from kibitz_datasets.filmer import CALM, Rig, Round, film_round
from kibitz_datasets.filmer.gestures import Gestures
from kibitz_datasets.filmer.timeline import Arm, Timeline
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources import Frame, LiveSource, open_source
from kibitz_vision.sources.frames import decode
from kibitz_vision.tracking import Watcher

HEADER = ["edition classic", "players Ann Ben Cy Dee"]
FPS = 30.0
STILL_SECONDS = 32.0
BREAK = 180.0
"""Seconds between rounds."""


def filmed(seed: int, fps: float = FPS, size: tuple[int, int] = (1280, 720)) -> Round:
    rig = Rig(
        (70, 145, 215, 290), size, size[1] / 4.2, fps, tilt=48, distance=6, middle=(0.5, 0.65), radius=6
    )
    return film_round(seed, manners=CALM, rig=rig)


def jpegs(round_: Round) -> list[bytes]:
    return [
        cv2.imencode(".jpg", f.image, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes() for f in round_.frames()
    ]


def serve(frames: list[bytes], pipe: Connection) -> None:
    """Sends its port, and then the moment at which the first frame left."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            start = time.time()
            pipe.send(start)
            for number, jpeg in enumerate(frames):
                time.sleep(max(0.0, start + number / FPS - time.time()))
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        pipe.send(server.server_port)
        server.handle_request()


def watch_stream(frames: list[bytes]) -> tuple[list[float], list[tuple[float, float]]]:
    """When each play was first written, and the CPU time used by each frame, in seconds into the stream."""
    pipe, far_end = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(frames, far_end), daemon=True)
    server.start()
    watcher, match = Watcher(Recogniser()), Match.in_memory(HEADER)
    source = open_source(f"http://127.0.0.1:{pipe.recv()}/video")
    assert isinstance(source, LiveSource)
    start, written, used = pipe.recv(), [], []
    for item in source.until_lost(1):
        if isinstance(item, Frame):
            edits = [edit for observation in watcher.see(item) for edit in match.observe(observation)]
            now = time.time() - start
            watcher.pace(source)
            written += [now] * _plays(edits)
            used.append((now, time.process_time()))
    source.close()
    server.join()
    return written, used


def watch_alone(frames: list[bytes]) -> list[float]:
    """When each play would first be written with one core to itself: the clock is this process's CPU time."""
    watcher, match = Watcher(Recogniser()), Match.in_memory(HEADER)
    now, number, written = 0.0, 0, []
    while number < len(frames):
        start, image = time.process_time(), decode(frames[number])
        assert image is not None
        seen = watcher.see(Frame(image, number / FPS))
        edits = [edit for observation in seen for edit in match.observe(observation)]
        now = max(now, number / FPS) + time.process_time() - start
        written += [now] * _plays(edits)
        number = max(number + 1, int(now * FPS))
    return written


def _plays(edits: list[Change]) -> int:
    return sum(isinstance(edit, Add) and isinstance(edit.entry.event, Play) for edit in edits)


def landings(timeline: Timeline) -> list[tuple[float, float]]:
    """When each card came to rest, and when the hand that held it began to leave."""
    layouts = zip(timeline.layouts, timeline.layouts[1:], strict=False)
    rests = [when for (_, old), (when, new) in layouts if len(new.discards) > len(old.discards)]
    leaves = [mover.track.times[-2] for mover in timeline.movers if isinstance(mover, Arm)]
    return [(rest, max(rest, min(leaves, key=lambda leave: abs(leave - rest)))) for rest in rests]


def latency() -> None:
    delays: dict[str, list[float]] = {"over loopback": [], "by CPU time": []}
    plays = 0
    for seed in (1, 2):
        round_ = filmed(seed)
        round_.timeline.seconds = min(round_.timeline.seconds, 60)
        frames = jpegs(round_)
        landed = landings(round_.timeline)[round_.log.count("flip ") :]
        landed = [(rest, free) for rest, free in landed if free < round_.timeline.seconds - 1.5]
        plays += len(landed)
        for own, written in zip(delays.values(), (watch_stream(frames)[0], watch_alone(frames)), strict=True):
            for rest, free in landed:
                own += [when - free for when in written if rest - 0.2 < when < rest + 1.2][:1]
    for how, own in delays.items():
        median, slow = (1000 * statistics.quantiles(own, n=20)[n] for n in (9, 18))
        print(f"{how}: {len(own)} of {plays} plays, median {median:.0f} ms, p95 {slow:.0f} ms after release")


def idle() -> None:
    round_ = filmed(1)
    hands = Gestures(round_.rig, np.random.default_rng(1))
    hands.timeline.layouts, hands.timeline.seconds = [(0.0, round_.timeline.layout)], 8
    for player in range(4):  # one hand or another is always moving about its fan
        hands.sort_fan(2 * player, player, 1.2)
    _, used = watch_stream(jpegs(replace(round_, timeline=hands.timeline)) * int(STILL_SECONDS / 8))
    (start, first), (end, last) = next(step for step in used if step[0] > 5), used[-1]
    print(f"still piles, restless players: {(last - first) / (end - start):.1%} of one core")


def _whole_round(fps: float) -> list[bytes]:
    return jpegs(filmed(1, fps, (720, 400)))


def memory(hours: float) -> None:
    """Plays the same round over and over, with a bare table between. Needs Linux's /proc."""
    fps = 6.0
    with multiprocessing.Pool(1) as pool:  # so that the renderer's memory is not counted
        frames = pool.apply(_whole_round, (fps,))
    frames = frames[:1] * int(BREAK * fps) + frames
    watcher, match = Watcher(Recogniser()), Match.in_memory([*HEADER, "rule target 10000"])
    decoded = lru_cache(1)(decode)
    for number in range(int(hours * 3600 * fps) + 1):
        image = decoded(frames[number % len(frames)])
        assert image is not None
        for observation in watcher.see(Frame(image, number / fps)):
            match.observe(observation)
        if number % int(1800 * fps) == 0:
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6
            print(f"{number / fps / 3600:.1f} h: {resident:.1f} MB, {len(match.entries)} lines", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["latency", "idle", "memory"])
    parser.add_argument("--hours", type=float, default=3.0)
    args = parser.parse_args()
    if args.what == "memory":
        memory(args.hours)
    else:
        {"latency": latency, "idle": idle}[args.what]()


if __name__ == "__main__":
    main()
