import itertools
import json
import os
import signal
import sys

import cv2
import numpy as np
import pytest

from kibitz.cli import watch
from kibitz.cli.main import main, parse
from kibitz.follow import demo, fixture
from kibitz.rules.events import Rule
from kibitz_datasets.filmer import CALM, Rig, film_round
from kibitz_datasets.filmer.__main__ import save
from kibitz_datasets.filmer.marking import Outcome, Truth, follow, observe
from kibitz_vision.errors import VisionError
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources import LiveSource, open_source
from kibitz_vision.tracking import Watcher

TABLE = ["--players", "Ann, Ben,Cy", "--rule", "hand-size=4", "--fps", "6"]


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """The demo's first moves, as a folder of images at half its rate."""
    folder = tmp_path_factory.mktemp("frames")
    for number, frame in enumerate(itertools.islice(open_source(demo.FILM), 0, 156, 2)):
        (folder / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", frame.image)[1].tobytes())
    return str(folder)


def test_watch_writes_a_log_that_the_referee_reads_the_same(frames, tmp_path, capsys):
    log = tmp_path / "game.txt"
    log.write_text("last week's game")
    assert main(["watch", frames, *TABLE, "--log", str(log), "--json"]) == 0
    out, err = capsys.readouterr()
    assert "game.old-1.txt" in err
    assert (tmp_path / "game.old-1.txt").read_text() == "last week's game"
    watched = json.loads(out)
    assert (watched["top"], watched["hands"]) == ("wild-draw-four", {"Ann": 4, "Ben": 8, "Cy": 4})
    assert main(["referee", str(log), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == watched


def test_saved_observations_replay_to_the_same_log_and_words(frames, tmp_path):
    log, said, seen = (tmp_path / name for name in ("game.txt", "said.jsonl", "seen.jsonl"))
    assert (
        main(["watch", frames, *TABLE, "--log", str(log), "--said", str(said), "--observations", str(seen)])
        == 0
    )
    start, line = map(json.loads, said.read_text().splitlines())
    assert start["text"] == "Ann starts."
    assert 8 < line.pop("time") < 10
    assert line == {"kind": "remark", "player": None, "sure": True, "text": "Ben, draw 4, or challenge."}
    again = [tmp_path / "again.txt", tmp_path / "again.jsonl"]
    assert main(["replay", str(seen), "--log", str(again[0]), "--said", str(again[1])]) == 0
    assert [path.read_text() for path in again] == [log.read_text(), said.read_text()]
    with seen.open("a") as file:
        file.write('[14, {"type": "TappedLine", "time": 14, "text": "Cy count 2"}]\r\n')
    assert main(["replay", str(seen), "--log", str(log)]) == 0
    assert "Cy count 2" in log.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no saved observations"),
        ("edition classic", "line 1"),
        ('{"format": 3, "header": ""}', "update Kibitz"),
        ('{"format": 1, "header": "players Ann Ben"}\n[1, {"type": "Sneeze"}]', "line 2: 'Sneeze'"),
        ('{"format": 1, "header": "players Ann Ben"}\n[1, {"type": "Pause", "time": "now"}]', "line 2"),
    ],
)
def test_replay_names_what_is_wrong_with_a_file(tmp_path, capsys, text, cause):
    (file := tmp_path / "seen.jsonl").write_text(text)
    assert main(["replay", str(file)]) == 2
    assert cause in capsys.readouterr().err


def test_two_outputs_may_not_be_one_file(frames, tmp_path):
    assert main(["watch", frames, *TABLE, "--log", str(tmp_path / "a"), "--said", str(tmp_path / "a")]) == 2


def test_what_record_saves_replays_to_the_same_game_and_is_never_overwritten(tmp_path, capsys):
    rig = Rig((0, 120, 240), size=(640, 520), card_length=120, tilt=18, looseness=0.11, fps=6)
    filmed = film_round(3, "classic", 3, [Rule("hand-size", 4)], CALM, rig)
    save(itertools.islice(filmed.frames(), 6 * 13), filmed.log, tmp_path, quality=85)
    folder, frames = tmp_path / "our game", str(tmp_path / fixture.FILM)
    assert main(["record", frames, str(folder), *TABLE]) == 0
    log = (folder / fixture.LOG).read_text(encoding="utf-8")
    followed = follow(observe(open_source(folder / fixture.FILM), Recogniser()), Truth(log))
    assert Outcome.of(followed.log) == Outcome.of(log)
    assert Outcome.of(log).plays == Outcome.of(filmed.log).plays[:3]
    assert main(["record", frames, str(folder), *TABLE]) == 2
    assert "not empty" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "Ann"], "players"),
        (["--players", "Ann,ann"], "nn"),
        (["--players", "Ann,Ben", "--edition", "clasic"], "classic"),
        (["--players", "Ann,Ben", "--edition", "something-wild"], "taught deck"),
        (["--players", "Ann,Ben", "--rule", "staking"], "stacking"),
        (["--players", "Ann,Ben", "--dealer", "Zed"], "Zed"),
        (["--players", "Ann,Ben", "--deck", "ours"], "ours"),
        (["--players", "Ann,Ben", "--log", "no/such/folder/game.txt"], "cannot write"),
    ],
)
def test_bad_input_gets_one_line(frames, arguments, cause, capsys):
    assert main(["watch", frames, *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_missing_video_leaves_an_old_log_alone(tmp_path, capsys):
    log = tmp_path / "game.txt"
    log.write_text("precious")
    assert main(["watch", str(tmp_path / "gone.mp4"), "--players", "Ann,Ben", "--log", str(log)]) == 2
    assert "gone.mp4" in capsys.readouterr().err
    assert log.read_text() == "precious"


def test_a_long_run_shows_progress_and_ctrl_c_leaves_the_game_so_far(frames, tmp_path, capsys, monkeypatch):
    see, log = Watcher.see, tmp_path / "game.txt"

    def interrupted(watcher, frame):
        if frame.time >= 6:
            raise KeyboardInterrupt
        return see(watcher, frame)

    monkeypatch.setattr(Watcher, "see", interrupted)
    monkeypatch.setattr(watch, "PROGRESS_EVERY", 0)
    assert main(["watch", frames, *TABLE, "--log", str(log), "--json"]) == 130
    out, err = capsys.readouterr()
    assert "0:03 of 0:13" in err
    assert "stopped at 0:06" in err
    assert "flip " in log.read_text()
    assert main(["referee", str(log), "--json"]) == 0
    assert capsys.readouterr().out == out


def test_the_log_is_never_written_over_an_input(frames, tmp_path, capsys):
    (edition := tmp_path / "ours.toml").write_text('extends = "classic"')
    for target in edition, f"{frames}/0.jpg":
        assert main(["watch", frames, *TABLE, "--edition", str(edition), "--log", str(target)]) == 2
        assert "is an input" in capsys.readouterr().err
    assert edition.read_text() == 'extends = "classic"'


@pytest.mark.skipif(sys.platform == "win32", reason="there SIGTERM cannot be caught")
def test_record_stopped_by_sigterm_keeps_the_film_and_the_log(frames, tmp_path, monkeypatch):
    see, folder = Watcher.see, tmp_path / "game"

    def terminated(watcher, frame):
        if frame.time >= 6:
            assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
            os.kill(os.getpid(), signal.SIGTERM)
        return see(watcher, frame)

    monkeypatch.setattr(Watcher, "see", terminated)
    assert main(["record", frames, str(folder), *TABLE]) == 0
    assert 5 < open_source(folder / fixture.FILM).seconds < 6
    assert "flip " in (folder / fixture.LOG).read_text(encoding="utf-8")


def test_a_camera_lost_for_good_is_a_failure(monkeypatch, capsys):
    class Unplugged:
        def read(self):
            raise VisionError("it is unplugged")

        def close(self):
            pass

    monkeypatch.setattr(watch, "open_source", lambda *_, **__: LiveSource("camera 0", Unplugged, 0.01))
    assert main(["watch", "0", *TABLE, "--patience", "0.05"]) == 2
    assert "camera 0 was lost for good" in capsys.readouterr().err


def test_a_video_that_is_cut_short_and_shows_no_cards_says_both(tmp_path, capsys):
    path = tmp_path / "bare.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 4, (96, 64))
    for _ in range(200):
        video.write(np.random.default_rng(0).integers(110, 130, (64, 96, 3), np.uint8))
    video.release()
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 87 // 100])
    assert main(["watch", str(path), "--players", "Ann,Ben"]) == 2
    err = capsys.readouterr().err
    assert "breaks off" in err
    assert "no card was seen" in err


def test_a_round_that_was_not_followed_to_its_end_says_so_and_the_overlay_plays(frames, tmp_path, capsys):
    overlay, seats = tmp_path / "seen.avi", ["0,420", "200,30", "600,30"]
    assert main(["watch", frames, *TABLE, "--overlay", str(overlay), "--seats", *seats]) == 0
    out, err = capsys.readouterr()
    assert "Ann play wild-draw-four" in out
    assert "No fouls." not in out
    assert "not followed to its end" in err
    assert open_source(overlay).seconds == pytest.approx(13, abs=0.5)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--seats", "1,2"], "3 players"), (["--overlay", "seen.txt"], ".mp4")]
)
def test_seats_and_overlays_that_will_not_do_are_refused(frames, capsys, arguments, cause):
    assert main(["watch", frames, *TABLE, *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_seats_may_lie_outside_the_picture_on_any_side_but_piles_may_not(capsys):
    watch = ["watch", "0", "--players", "Ann,Ben,Cy"]
    seats = parse([*watch, "--seats", "250,-80", "-40.5,300", "-9,-9"]).seats
    assert seats == [(250, -80), (-40.5, 300), (-9, -9)]
    with pytest.raises(SystemExit):
        parse([*watch, "--draw-pile", "-40,300"])
    assert "'-40,300' is not a place in the picture" in capsys.readouterr().err


def test_record_can_keep_every_frame_whole(frames, tmp_path):
    assert main(["record", frames, str(tmp_path / "game"), *TABLE, "--whole"]) == 0
    kept, given = (list(open_source(source)) for source in (tmp_path / "game" / fixture.FILM, frames))
    assert [frame.image.shape for frame in kept] == [frame.image.shape for frame in given]
