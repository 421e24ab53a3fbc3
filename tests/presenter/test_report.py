"""The sheet "Report this round", with no screen."""

import time
from types import SimpleNamespace

from kibitz.replaying import load_round
from kibitz.storage.records import Mode
from kibitz_vision.observations import Pause


def look(pages, time):
    pages.session._observe(pages.session.camera.generation, Pause(time), {})
    pages.settle()


def test_a_game_with_no_camera_has_nothing_to_report(pages):
    pages.begin("deal")
    pages.page.back()
    assert "Report this round" not in pages.words
    pages.change_settings(mode=Mode.CAMERA)
    pages.settle()
    pages.tap("Report this round")
    assert "has seen nothing" in pages.words


def test_the_round_before_is_saved_and_the_sheet_says_where(pages, tmp_path):
    pages.window = SimpleNamespace(picker=None, export_folder=lambda: tmp_path / "out", open_sharing=None)
    pages.begin("deal", "flip red-5", mode=Mode.CAMERA)
    look(pages, 1)
    pages.write("Ben points 12")
    pages.write("deal", "flip blue-1")
    look(pages, 2)
    pages.page.back()
    pages.tap("Report this round")
    assert "no picture" in pages.words
    pages.tap("tab 1", "Save the file")
    deadline = time.monotonic() + 20
    while "Saved" not in pages.words:
        assert time.monotonic() < deadline, pages.words
        pages.settle()
    file = tmp_path / "out" / "kibitz-report.txt"
    assert str(file) in pages.words
    assert "Player2 points 12  # tapped" in load_round(file).corrected
