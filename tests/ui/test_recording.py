import zipfile

import pytest
from tests.ui.camera import Scene

from kibitz.follow.fixture import FILM, LOG
from kibitz.rules.log import load_log, replay
from kibitz.session import recording
from kibitz.session.recording import recordings
from kibitz.storage.records import Mode
from kibitz_vision.sources import FilmWriter, open_source


@pytest.fixture
def filmed(monkeypatch):
    """The times of the frames that have been written."""
    times, add = [], FilmWriter.add
    monkeypatch.setattr(FilmWriter, "add", lambda film, frame: (add(film, frame), times.append(frame.time)))
    return times


@pytest.fixture
def table(open_app):
    app = open_app(**Scene().options)
    app.sit_down(["Ann", "Ben"], rules={"stacking": True}, mode=Mode.CAMERA, camera="0")
    app.write("deal Ben", "flip red-4", "Ann points 30")
    app.until(lambda: "Watching" in app.words)
    return app


def test_a_round_is_recorded_until_it_is_scored_and_can_be_copied_and_deleted(table, filmed, tmp_path):
    table.tablet.export_folder = lambda: tmp_path / "out"
    table.tap("Camera", "Record this round")
    assert "people" in table.words
    table.tap("Start recording")
    table.write("deal Ann", "flip blue-1", "Ben play blue-5")
    table.until(lambda: len(filmed) > 2)
    assert table.buttons("Recording")
    table.write("Ben points 12")
    assert not table.buttons("Recording")
    table.until(lambda: recordings() and (recordings()[0] / LOG).exists())
    (folder,) = recordings()
    result = replay(load_log(folder / LOG))
    assert (result.state.scores(), result.state.rules.stacking) == ({"Ann": 0, "Ben": 12}, True)
    assert result.state.discards == ("blue-1", "blue-5")
    assert [frame.image.shape for frame in open_source(folder / FILM)] == [(480, 800, 3)] * len(filmed)

    table.tap("Camera", "Recordings", folder.name)
    table.until(lambda: "Saved" in table.words)
    (copy,) = (tmp_path / "out").iterdir()
    with zipfile.ZipFile(copy) as archive:
        assert archive.namelist() == [f"{folder.name}/{name}" for name in (FILM, LOG)]
    table.tap("OK", f"Delete {folder.name}", "Delete")
    table.until(lambda: "no recordings" in table.words)


def test_nothing_is_filmed_while_the_camera_is_not_watching_the_table(table, filmed):
    camera = table.shell.session.camera
    table.tap("Camera", "Record this round", "Start recording")
    table.until(lambda: filmed)
    table.tap("Pause")
    paused = camera.frame.time
    table.until(lambda: camera.frame.time > paused + 0.4)
    assert max(filmed) <= paused
    table.tap("Carry on", "Recording")
    table.until(recordings)


def test_a_full_disk_stops_the_recording_and_says_so(table, monkeypatch):
    monkeypatch.setattr(recording, "LEAST_FREE", 1 << 62)
    table.tap("Camera", "Record this round", "Start recording")
    table.until(lambda: "Nothing was recorded" in table.words)
    assert recordings() == []
