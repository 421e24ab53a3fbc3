"""Runs the installed `kibitz` as a user would, from a folder outside the checkout.

It follows the demo's film to its score. Given the folder of the tests' photos, it tries other commands too.
"""

import json
import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

COMMAND = Path(sys.executable).with_name("kibitz")


def kibitz(*arguments: object, status: int = 0) -> str:
    print("kibitz", *arguments, flush=True)
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    command = [COMMAND, *map(str, arguments)]
    run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    assert run.returncode == status, run
    return run.stdout


def follow_the_film() -> str:
    """Checks the hands and the score that the demo's film is followed to, and returns the round's winner."""
    demo = Path(str(files("kibitz.follow") / "demo_round"))
    assert demo.is_relative_to(sys.prefix), f"{demo} is not the installed copy"
    truth = json.loads(kibitz("referee", "--json", demo / "game.txt", status=1))  # the round has a foul
    table = "--players", "Ann,Ben,Cy", "--rule", "hand-size=4"
    with TemporaryDirectory() as folder:
        log = Path(folder, "seen.txt")
        kibitz("watch", demo / "film.zip", *table, "--log", log, status=1)
        seen = json.loads(kibitz("referee", "--json", log, status=1))
    assert (seen["hands"], seen["scores"]) == (truth["hands"], truth["scores"]), seen
    print("scores:", seen["scores"], flush=True)
    return truth["round_winner"]


def main(photos: str = "") -> None:
    assert (files("kibitz.web") / "pages" / "main.js").is_file()
    assert "something-wild" in kibitz("editions")
    winner = follow_the_film()
    if photos:
        assert json.loads(kibitz("read", "--json", Path(photos, "red-6.jpg")))["top"] == "red-6"
        assert f"{winner} wins" in kibitz("demo", "--exit", "--share", "127.0.0.1:0")


if __name__ == "__main__":
    main(*sys.argv[1:])
