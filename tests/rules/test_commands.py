"""`kibitz referee` and `kibitz editions`."""

import io
import json
import subprocess
import sys

import pytest
from tests.rules.helpers import EDITIONS, SAMPLES

from kibitz.cli.main import main
from kibitz.rules.editions import BUILT_IN, load_edition

GAME = "edition classic\nplayers Ann Ben\ndeal\nflip red-7\n"


@pytest.fixture
def log(tmp_path):
    def write(text):
        (tmp_path / "game.txt").write_text(text, encoding="utf-8")
        return str(tmp_path / "game.txt")

    return write


def test_a_clean_game(log, capsys):
    assert main(["referee", log(GAME), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["hands"] == {"Ann": 7, "Ben": 7}


def test_a_foul(log, capsys):
    assert main(["referee", log(GAME + "Ann play green-5")]) == 1
    assert capsys.readouterr().out.startswith("Line 5, no-match: Green 5 doesn't go on red 7.")


def test_a_log_that_cannot_be_read(log, capsys, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0\xff")
    for path in (log(GAME + "Ann play gren-5"), tmp_path, tmp_path / "gone.txt", tmp_path / "photo.jpg"):
        assert main(["referee", str(path), "--json"]) == 2
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert str(path) in err


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GAME.encode("utf-16"))))
    assert main(["referee", "-"]) == 0
    assert "Ann's turn" in capsys.readouterr().out


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.txt")), ids=lambda path: path.name)
def test_any_game_is_told_in_words(path, capsys):
    assert main(["referee", str(path)]) in (0, 1)
    assert " score " in capsys.readouterr().out


def test_a_deck_is_saved_but_never_over_another(log, tmp_path):
    deck = tmp_path / "ours.toml"
    arguments = [
        "referee",
        log("edition remix-legacy\nplayers A B C\nA add wild B"),
        "--save-deck",
        str(deck),
    ]
    assert (main(arguments), main(arguments)) == (0, 2)
    assert "wild-b" in {kind.card for kind in load_edition(deck).kinds}
    assert main(["referee", log("edition ours.toml\nplayers A B C\ndeal\nflip red-1\nA play wild-b")]) == 0


def test_the_referee_loads_no_vision_or_screen(log):
    code = "import sys; from kibitz.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code, "referee", log(GAME)], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "cv2", "kivy"} & set(run.stdout.split())


def test_editions_are_listed(capsys):
    assert main(["editions"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[:-2]] == list(BUILT_IN)


def test_one_bad_edition_does_not_stop_the_rest(tmp_path, capsys):
    (tmp_path / "bad.toml").write_text('extends = "classic"\n[cards.wild-a]\neffect = ["skp"]')
    assert (
        main(["editions", str(tmp_path / "bad.toml"), str(EDITIONS / "every-step.toml"), "something-wild"])
        == 2
    )
    out, err = capsys.readouterr()
    assert "Everyone else draws 2 cards." in out
    assert "purple-guess" in out
    assert "bad.toml: line 3" in err
