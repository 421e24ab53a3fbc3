"""Runs the installed `kibitz` as a user would, from a folder outside the checkout."""

import json
import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

COMMAND = Path(sys.executable).with_name("kibitz")


def kibitz(*arguments: object, status: int = 0) -> str:
    print("kibitz", *arguments, flush=True)
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    command = [COMMAND, *map(str, arguments)]
    run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    assert run.returncode == status, run
    return run.stdout


def main(photos: Path) -> None:
    demo = Path(str(files("kibitz.follow") / "demo_round"))
    assert demo.is_relative_to(sys.prefix), f"{demo} is not the installed copy"
    assert (files("kibitz.web") / "pages" / "main.js").is_file()
    assert "something-wild" in kibitz("editions")
    assert json.loads(kibitz("read", "--json", photos / "red-6.jpg"))["top"] == "red-6"

    truth = json.loads(kibitz("referee", "--json", demo / "game.txt", status=1))  # the round has a foul
    table = "--players", "Ann,Ben,Cy", "--rule", "hand-size=4"
    kibitz("watch", demo / "film.zip", *table, "--log", "seen.txt", status=1)
    seen = json.loads(kibitz("referee", "--json", "seen.txt", status=1))
    assert (seen["hands"], seen["scores"]) == (truth["hands"], truth["scores"]), seen
    assert f"{truth['round_winner']} wins" in kibitz("demo", "--exit", "--share", "127.0.0.1:0")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
