import json
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from kibitz.cli import doctor
from kibitz.cli.main import main
from kibitz.home import data_folder
from kibitz.ui.platform.base import CameraChoice, Platform
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.sources import FilmWriter, Frame, LiveSource

CHECKS = ["data-folder", "models", "speech", "cameras", "frame-rate", "light", "card-size"]


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    computer = Platform()
    monkeypatch.setattr(doctor, "this_platform", lambda: computer)
    return computer


@pytest.fixture
def examine(capsys):
    def examine(*arguments, status=0):
        assert main(["doctor", "--json", *map(str, arguments)]) == status
        findings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert [finding["check"] for finding in findings] == CHECKS
        assert all(list(finding) == ["check", "status", "found", "advice", "value"] for finding in findings)
        assert all(finding["advice"] for finding in findings if finding["status"] in ("warning", "failed"))
        return {finding["check"]: SimpleNamespace(**finding) for finding in findings}

    return examine


@pytest.fixture
def film(tmp_path):
    def film(*pictures, fps=15):
        """Each picture for a second."""
        writer = FilmWriter(tmp_path / "table.film")
        for number in range(fps * len(pictures)):
            writer.add(Frame(pictures[number // fps], number / fps))
        writer.close()
        return tmp_path / "table.film"

    return film


def table(card_length=0):
    picture = np.full((480, 640, 3), (70, 110, 150), np.uint8)
    if card_length:
        rng = np.random.default_rng(1)
        face = draw_face("red-5", invent_printing(rng, "ring"), rng)
        paste(picture, face, box((320, 240), card_length * 56 / 87, card_length, 0.3))
    return picture


def test_a_good_table_passes(examine, film, computer):
    computer.speak = lambda text: True
    found = examine(film(table(160)))
    assert {finding.status for finding in found.values()} == {"ok"}
    assert found["frame-rate"].value == 15
    assert found["card-size"].value == pytest.approx(160, abs=8)
    assert "red-5" in found["card-size"].found


def test_with_no_camera_or_voice_it_advises_and_leaves_nothing_behind(examine):
    statuses = [finding.status for finding in examine().values()]
    assert statuses == ["ok", "ok", "warning", "warning", "skipped", "skipped", "skipped"]
    assert not data_folder().exists()


def test_the_plain_report_gives_the_advice(capsys):
    assert main(["doctor"]) == 0
    assert "warning  cameras      none found\n" + " " * 22 + "Plug a webcam in" in capsys.readouterr().out


def test_a_slow_camera_far_away(examine, film):
    found = examine(film(table(70), fps=5))
    assert (found["frame-rate"].status, found["frame-rate"].value) == ("warning", 5)
    assert found["card-size"].advice.startswith("Move closer")


@pytest.mark.parametrize(("level", "advice"), [(15, "Too dark"), (252, "Too bright")])
def test_bad_light(examine, film, level, advice):
    found = examine(film(np.full((120, 160, 3), level, np.uint8)))
    assert found["light"].advice.startswith(advice)
    assert found["card-size"].status == "skipped"


def test_an_empty_table_asks_for_a_card(examine, film):
    assert examine(film(table()))["card-size"].advice.startswith("Show me a card")


def test_a_card_hidden_at_the_last_moment_is_still_measured(examine, film):
    assert examine(film(table(160), table()))["card-size"].status == "ok"


def test_one_picture_has_no_frame_rate(examine, tmp_path):
    (tmp_path / "1.png").write_bytes(cv2.imencode(".png", table(160))[1].tobytes())
    found = examine(tmp_path)
    assert (found["frame-rate"].status, found["card-size"].status) == ("skipped", "ok")


def test_the_first_camera_is_tried_and_may_be_busy(examine, computer, monkeypatch):
    def busy(source):
        raise VisionError(f"cannot open camera {source}")

    computer.cameras = lambda: [CameraChoice("2", "Webcam"), CameraChoice("4", "Other")]
    monkeypatch.setattr(doctor, "open_source", busy)
    found = examine(status=1)
    assert found["cameras"].found == "2 (Webcam), 4 (Other)"
    assert found["frame-rate"].found == "cannot open camera 2"


def test_a_camera_that_never_sends_is_not_waited_for(examine, monkeypatch):
    def silent():
        raise VisionError("the stream ended")

    device = SimpleNamespace(read=silent, close=lambda: None)
    monkeypatch.setattr(doctor, "open_source", lambda _: LiveSource("the stream", lambda: device))
    monkeypatch.setattr(doctor, "PATIENCE", 0.05)
    assert examine("stream", status=1)["frame-rate"].status == "failed"


@pytest.mark.parametrize(
    ("states", "status"),
    [
        ([CameraState.LOST, CameraState.WORKING], "ok"),
        ([CameraState.FROZEN], "warning"),
        ([CameraState.LOST], "failed"),
    ],
)
def test_only_trouble_that_lasts_is_reported(examine, monkeypatch, states, status):
    class Source(list):
        live, close = True, lambda self: None

    items = [*(Frame(table(), n / 15) for n in range(5)), *(CameraStatus(1, s, "why") for s in states)]
    monkeypatch.setattr(doctor, "open_source", lambda _: Source(items))
    assert examine("0", status=int(status == "failed"))["frame-rate"].status == status


def test_a_source_that_is_not_there_is_an_error(capsys, tmp_path):
    assert main(["doctor", str(tmp_path / "gone.mp4")]) == 2
    assert "gone.mp4" in capsys.readouterr().err


def test_missing_models_fail_and_the_rest_is_still_checked(examine, film, monkeypatch, tmp_path):
    monkeypatch.setenv("KIBITZ_MODELS", str(tmp_path))
    found = examine(film(table(160)), status=1)
    assert [found[check].status for check in ("models", "light", "card-size")] == ["failed", "ok", "skipped"]


def test_a_data_folder_that_is_a_file(examine):
    data_folder().write_text("mine")
    assert "KIBITZ_HOME" in examine(status=1)["data-folder"].advice


def test_damaged_games_are_reported_and_left_alone(examine):
    data_folder().mkdir()
    (games := data_folder() / "games.sqlite").write_bytes(b"scribble" * 100)
    assert "damaged" in examine(status=1)["data-folder"].found
    assert games.read_bytes() == b"scribble" * 100


def test_a_nearly_full_disk(examine, monkeypatch):
    monkeypatch.setattr(doctor.shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    finding = examine()["data-folder"]
    assert finding.status == "warning" and "3 MB free" in finding.found
