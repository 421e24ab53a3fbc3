"""`python -m tests.ui.pictures` remakes docs/images, from the demo film through the real recogniser."""

import os
import tempfile
import threading
from pathlib import Path

from PIL import Image
from tests.ui.driver import App, Tablet

from kibitz.follow import demo
from kibitz.storage.records import Mode
from kibitz_vision.sources import open_source

FOLDER = Path(__file__).parents[2] / "docs" / "images"
ANIMATION_FPS = 6
EARLIER = "Ben points 87", "Ann points 142", "Cy points 64", "Ben points 118", "Cy points 171"


class Stills:
    """The film, held at a moment until it is given a later one."""

    live = False

    def __init__(self):
        self._film, self._moment = open_source(demo.FILM), 0
        self._go, self.held = threading.Event(), False

    def __iter__(self):
        for frame in self._film:
            if frame.time > self._moment:
                self.held = True
                self._go.wait()
                self._go.clear()
            self.frame = frame
            yield frame
        self._go.wait()  # a camera does not end

    def run_to(self, moment):
        self._moment, self.held = moment, False
        self._go.set()

    def close(self):
        self.run_to(float("inf"))
        self._film.close()


def save(app, name, width):
    path = FOLDER / f"{name}.png"
    app.wait(0.6)
    app.screenshot(path)
    with Image.open(path) as shot:
        shot.convert("RGB").resize((width, width * 5 // 8), Image.Resampling.LANCZOS).save(
            path, optimize=True
        )


def film_beside_screen(app, film):
    app.wait(0.4)
    with tempfile.TemporaryDirectory() as folder:
        app.screenshot(path := Path(folder) / "screen.png")
        with Image.open(path) as shot:
            screen = shot.convert("RGB").resize((512, 320), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (427 + 512, 320))
    both.paste(Image.fromarray(film.frame.image[..., ::-1]).resize((427, 320), Image.Resampling.LANCZOS))
    both.paste(screen, (427, 0))
    return both


def animate(app, film, start, end):
    frames = []
    for step in range(round((end - start) * ANIMATION_FPS)):
        film.run_to(start + step / ANIMATION_FPS)
        app.until(lambda: film.held)
        frames.append(film_beside_screen(app, film))
    duration = 1000 // ANIMATION_FPS
    frames[0].save(
        FOLDER / "round.webp", save_all=True, append_images=frames[1:], duration=duration, quality=60
    )


def main():
    film = Stills()
    app = App(tablet=Tablet(source=lambda _: film))
    try:
        app.sit_down(demo.PLAYERS, rules={"hand-size": demo.HAND_SIZE}, mode=Mode.CAMERA, camera="film")
        app.write(*EARLIER, "deal Cy")
        app.until(lambda: film.held)
        animate(app, film, 18.5, 33.5)
        save(app, "foul", 640)
        film.run_to(50.0)
        app.until(lambda: film.held)
        save(app, "table", 1280)
        film.run_to(float("inf"))
        app.until(lambda: app.state.round_winner)
        app.write(*(line.partition("#")[0] for line in demo.true_log().splitlines() if " left " in line))
        for _ in range(3):  # each part of the winner's cheer takes a step of the clock
            app.wait(4)
        save(app, "recap", 640)
        app.tap("Menu", "Save and go home", "New game", "House rules", "Cards dealt: more", "Done")
        save(app, "setup", 640)
    finally:
        app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["KIBITZ_HOME"]:
        main()
