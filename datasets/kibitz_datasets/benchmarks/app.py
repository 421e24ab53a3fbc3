"""How soon the app is up, how long its thread is ever busy, and its memory, with 5,000 games stored.

python -m kibitz_datasets.benchmarks.app

It opens the real window, visits the history, aims at a bare table, referees the demo's round at a camera's
size as a stored game, and scans the table. Linux and macOS.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kibitz.ui.launch import configure_kivy, launch

GAMES = 5000
WITH_MOVES = 50
"""The rest have only their results, which is all that the history and the statistics read."""
SCANS = 10
CAMERA = 1280, 800
FILM = "film.zip"


def store_games(path: Path) -> None:
    """One simulated match to 500, played through the store and then copied."""
    from kibitz.rules import uno
    from kibitz.rules.editions import load_edition
    from kibitz.rules.log import header
    from kibitz.rules.notation import format_event
    from kibitz.session.corrections import add
    from kibitz.session.match import Match
    from kibitz.storage.records import Settings, Setup
    from kibitz.storage.store import Store
    from kibitz_datasets.simulators.uno import UnoSimulator

    edition, players = load_edition("classic"), ("Ann", "Ben", "Cy", "Dee")
    assert isinstance(edition, uno.Edition)
    with closing(Store(path)) as store:
        match = Match.begin(
            store, Setup("uno", edition.title, "\n".join(header(edition, players, True))), Settings()
        )
        match.edit([add(format_event(event)) for event in UnoSimulator(edition, players, 1).game()])
        with store.transaction() as db:
            for table in "games", "journal", "rounds", "standings", "champions", "seats", "identities":
                key, *rest = (row[1] for row in db.execute(f"PRAGMA table_info({table})"))
                copy = f"INSERT INTO {table} SELECT ?, {', '.join(rest)} FROM {table} WHERE {key} = 1"
                last = WITH_MOVES if table == "journal" else GAMES
                db.executemany(copy, [(number,) for number in range(2, last + 1)])
            db.execute("UPDATE games SET started = started - 30000 * (? - id)", (GAMES,))
    print(f"{GAMES:,} games of {len(match.journal.entries)} events: {path.stat().st_size / 1e6:.0f} MB")


def enlarge_film(path: Path) -> None:
    """It starts on a bare table, where the finder looks hardest."""
    import cv2

    from kibitz.follow import demo
    from kibitz_vision.sources import Film, FilmWriter, Frame

    with closing(Film(demo.FILM)) as film, closing(FilmWriter(path)) as writer:
        for number, frame in enumerate(film):
            assert isinstance(frame, Frame)
            if number == 0:
                writer.add(Frame(cv2.resize(frame.image[-100:, :160], CAMERA), 0.0))
            writer.add(Frame(cv2.resize(frame.image, CAMERA), frame.time + 0.1))


def visit(shell: Any, launched: float) -> Iterator[None]:
    """Yields whenever it wants another frame."""
    import resource

    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    from kibitz.follow import demo
    from kibitz.home import data_folder
    from kibitz.presenter.offers import Draft
    from kibitz.presenter.pages.history.past_games import HistoryPage
    from kibitz.presenter.pages.open_game import begin
    from kibitz.session.corrections import add
    from kibitz.storage.records import Mode, Settings

    def scans() -> Iterator[None]:
        for _ in range(SCANS):
            scan = shell.session.camera.scan()
            while not scan.done():
                yield

    drawing: list[float] = []

    def finish_drawing(_window: object) -> None:
        """With no screen to show it on, a frame is otherwise drawn whenever a texture is next changed."""
        start = time.thread_time()
        glFinish()
        drawing.append(time.thread_time() - start)

    def cpu_time() -> float:
        return time.process_time() - sum(drawing)

    def report(what: str, wall: float, cpu: float) -> None:
        print(f"{what}: {time.time() - wall:.2f} s, {cpu_time() - cpu:.2f} s of CPU besides drawing")

    Window.fbind("on_flip", finish_drawing)

    yield
    report("first screen", launched, 0.0)
    checking = shell.session.idle()
    while not checking.done():
        yield
    report("games checked", launched, 0.0)
    history = HistoryPage(shell)
    for tab in "games", "players", "records":
        yield from (None for _ in range(20))
        wall, cpu = time.time(), cpu_time()
        history.load(tab) if history.is_open else shell.show(history)
        while history.total is None or history.tab != tab:
            yield
        yield
        report(f"history of {tab}", wall, cpu)

    busy: list[float] = []

    def timed(work: Any) -> Any:
        def run() -> None:
            start = time.thread_time()
            work()
            busy.append(time.thread_time() - start)

        return run

    settings = Settings(Mode.CAMERA, str(data_folder() / FILM))
    draft = Draft("classic", list(demo.PLAYERS), {"hand-size": demo.HAND_SIZE}, settings=settings)
    begin(shell, next(offer for offer in shell.offers() if offer.name == "classic"), draft)
    camera = shell.session.camera
    while camera.picture is None:
        yield
    yield from scans()
    shell.edit(add("deal"))
    # Everything but OpenGL's own drawing, which depends on the graphics chip.
    Clock.tick, Clock.tick_draw = timed(Clock.tick), timed(Clock.tick_draw)
    while not (camera.status and camera.status.state == "ended"):
        yield
    usual, longest = (1000 * sorted(busy)[place] for place in (len(busy) * 99 // 100, -1))
    print(f"round won by {shell.snapshot.state.round_winner}")
    print(f"the screen's thread at a stretch: {usual:.0f} ms (99th percentile), {longest:.0f} ms at most")
    yield from scans()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f} MB")


def run_app(launched: float) -> None:
    configure_kivy()
    from kivy.app import App
    from kivy.clock import Clock

    def begin(_elapsed: float) -> None:
        app = App.get_running_app()
        frames = visit(app.root, launched)
        Clock.schedule_interval(lambda _elapsed: next(frames, "done") and app.stop(), 0)

    Clock.schedule_once(begin)
    launch()


def main() -> None:
    with TemporaryDirectory() as home:
        store_games(Path(home, "games.sqlite"))
        enlarge_film(Path(home, FILM))
        command = [sys.executable, "-m", __spec__.name, str(time.time())]
        # Where Mesa draws in software, its threads would queue frames in memory that a graphics chip spares.
        subprocess.run(command, env={"LP_NUM_THREADS": "0", **os.environ, "KIBITZ_HOME": home}, check=True)


if __name__ == "__main__":
    run_app(float(sys.argv[1])) if sys.argv[1:] else main()
