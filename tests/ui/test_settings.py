import os
import shutil

import pytest
from PIL import Image
from tests.ui.driver import Tablet

from kibitz.home import data_folder
from kibitz.presenter.looks import look_of
from kibitz.ui.kit.text import Text


class Picker:
    """Saves to one file, and opens it again."""

    def __init__(self, path):
        self.path = path

    def open(self):
        return self.path if self.path.exists() else None

    def save(self, file):
        return str(shutil.copyfile(file, self.path))


@pytest.fixture
def family(open_app, tmp_path):
    """The app at home, after a game that Anne won."""
    tablet = Tablet()
    tablet.picker = Picker(tmp_path / "picked")
    app = open_app(tablet=tablet)
    app.sit_down(["Anne", "Ben", "Cy"])
    app.write("Anne points 500")
    app.shell.go_home()
    app.wait(0.3)
    return app


def test_a_player_is_renamed_and_restyled_everywhere(family):
    family.tap("Settings", "Players", "Anne", "Colour 7", "owl")
    family.type("Ann")
    family.tap("Save", "Close", "Back")
    assert "Ann, Ben and Cy" in family.words
    assert look_of("Ann") == look_of("Anne", 2) == (6, "owl")
    family.tap("History")
    assert "Ann won" in family.words
    family.tap("Game 1")
    assert "Anne" not in family.words


def test_a_forgotten_player_is_not_seated_again_or_counted(family):
    family.tap("New game", "Anne", "Edit this player", "Forget this player", "Forget")
    assert "Anne" not in family.words
    family.tap("Back", "New game", "Add players")
    assert "Anne" not in family.words
    family.tap("Done", "Back", "History", "Players")
    assert "Ben" in family.words and "Anne" not in family.words


def test_an_old_game_is_played_again_by_the_players_as_they_now_are(family):
    family.tap("Settings", "Players", "Cy", "Forget this player", "Forget", "Anne")
    family.type("Ann")
    family.tap("Save", "Close", "Back", "History", "Game 1", "Open", "Play again")
    assert (family.shell.snapshot.id, family.state.players) == (2, ("Ann", "Ben"))


def test_two_who_played_each_other_are_not_merged(family):
    family.tap("Settings", "Players", "Anne", "Merge with another player", "Ben", "Merge them")
    assert "two people" in family.toast


def test_back_up_erase_and_restore(family):
    family.tap("Settings", "Back up")
    family.until(lambda: "Saved" in family.words)
    family.tap("OK", "Erase everything", "Erase", "Erase it all")
    family.until(lambda: family.buttons("New game"))
    assert not any(b"Anne" in path.read_bytes() for path in data_folder().rglob("*") if path.is_file())
    family.tap("Settings", "Restore a backup")
    family.until(lambda: "1 game, 3 players" in family.words)
    family.tap("OK", "Back", "History")
    assert "Anne won" in family.words


def test_a_file_that_is_no_backup_is_explained_and_a_cancelled_picker_says_nothing(family):
    family.tap("Settings", "Restore a backup")
    family.until(lambda: not family.shell.sheets)
    family.tablet.picker.path.write_text("milk")
    family.tap("Restore a backup")
    family.until(lambda: "line 1" in family.words)


def test_with_no_picker_files_go_through_the_export_folder_and_none_is_replaced(app):
    app.tap("Settings")
    for _again in range(2):
        app.tap("Back up")
        app.until(lambda: "Saved" in app.words)
        app.tap("OK")
    first, _second = app.tablet.export_folder().iterdir()
    app.tap("Import a file")
    app.until(lambda: app.buttons(first.name))
    app.tap(first.name)
    app.until(lambda: "nothing new" in app.words)


def test_the_language_follows_the_device_until_chosen_and_nothing_stored_changes_with_it(open_app):
    tablet = Tablet()
    tablet.system_language = lambda: "de_AT"
    app = open_app(tablet=tablet)
    app.tap("Einstellungen", "Deutsch", "Español")
    app = open_app(tablet=tablet)
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4", "Ann play blue-skip")
    assert "Salta azul no va sobre 4 rojo" in app.words
    assert "Salta azul no va sobre 4 rojo" in tablet.said[-1]
    assert app.shell.snapshot.setup.title == "Classic UNO"
    app.shell.go_home()
    app.wait(0.3)
    app.tap("Ajustes", "Español", "El del dispositivo")
    assert "Einstellungen" in app.words


def test_text_size_and_voice_last_until_the_next_launch(open_app):
    app = open_app()
    usual = app.widgets(Text)[0].font_size
    app.tap("Settings", "Largest", "Chimes")
    app = open_app()
    assert app.widgets(Text)[0].font_size > 1.25 * usual
    app.shell.voice.say("Hello", "card")
    assert app.tablet.said == []


@pytest.mark.skipif(os.environ.get("KIVY_GL_BACKEND") == "mock", reason="there are no pixels to read")
def test_the_result_is_saved_as_a_picture(family):
    family.tap("History", "Game 1", "Picture", "Save the picture")
    family.until(lambda: "Saved" in family.words)
    with Image.open(family.tablet.picker.path) as picture:
        down = [picture.getpixel((picture.width // 3, y)) for y in range(picture.height)]
    golden = [y for y, (red, _green, blue) in enumerate(down) if red > 200 > blue]
    assert len(golden) > 40 and max(golden) < len(down) / 2, "the winner's golden line is at the top"
