import pytest
from tests.ui.camera import Scene
from tests.ui.driver import Tablet

from kibitz.storage.database import default_path
from kibitz.storage.records import Mode, Tone
from kibitz.ui.platform.base import Battery


def test_every_choice_reaches_the_game_and_last_time_is_one_tap(open_app):
    app = open_app()
    app.new_game(["Ann", "Ben", "Cy"], "Ariel UNO", start=False)
    app.tap("Cy", "Seat: less", "Cards dealt: less", "Remind to call UNO", "Done")
    app.tap("House rules", "Same card", "Points to win: less", "Done", "Referee", "Strict", "Done", "Start")
    app.tap("Menu", "Save and go home")
    app = open_app()
    app.tap("Same as last time")
    assert "Shuffle, and deal 7 cards each and 6 for Cy." in app.words
    state, settings = app.state, app.shell.snapshot.settings
    assert (app.shell.snapshot.id, state.edition.name, state.players) == (2, "ariel", ("Ann", "Cy", "Ben"))
    assert (state.rules.stacking, state.rules.target) == (True, 450)
    assert (settings.mode, settings.tone, settings.uncoached) == (Mode.TAPS, Tone.STRICT, ("Cy",))


def test_saved_players_are_seated_in_the_order_tapped(app):
    app.new_game(["Ann", "Ben", "Cy"], start=False)
    app.tap("Add players", "Ann", "Ben", "Ben", "Ann", "Done", "Start")
    assert app.state.players == ("Cy", "Ben", "Ann")


def test_setup_says_what_is_wrong(app):
    app.new_game(["Ann"], start=False)
    assert not app.buttons("Start")
    app.tap("Add at least 2 players")
    app.type(" ANN ")
    app.tap("Add")
    assert "Two players are called" in app.toast
    app.type("Ben")
    app.tap("Done", "Ariel UNO", "House rules", "Finish on a number", "A last card still takes")
    assert app.toast == "Turn off “Finish on a number” first: the two can’t both be on."


def test_getting_ready_says_the_hand_that_is_really_dealt(app):
    app.sit_down(["Ann", "Ben"], rules={"hand-size": 5})
    assert "deal 5 cards each" in app.words
    assert "seven" not in app.words


def test_a_table_takes_no_notice_of_the_game_that_replaces_it(app):
    app.sit_down(["Ann", "Ben"])
    app.sit_down(["Cy", "Dee"], "something-wild")
    assert "Turn up a Power card" in app.words


def test_a_name_is_only_text(app):
    names = ["[b]Al[/b] &bl;", "{0} %s #1", 'deal "x"']
    app.new_game(names)
    app.tap("Dealt? Start round 1")
    app.play("red-4", "red-5", "blue-9")
    assert app.state.players == tuple(names)
    assert all(name in app.words for name in names)
    assert app.state.turn == names[1]


def test_starting_with_a_camera_first_aims_it(open_app):
    scene = Scene()
    app = open_app(**scene.options)
    app.new_game(["Ann", "Ben"], mode="Camera")
    app.until(lambda: "Show me a card" in app.words)
    scene.lay("red-7")
    app.until(lambda: "That’s a good view" in app.words)
    app.tap("Use this camera")
    assert app.shell.snapshot.settings.camera == "0"
    assert app.shell.snapshot.watching


def test_an_address_is_read_as_a_tablets_keyboard_types_it(open_app):
    app = open_app(**Scene().options)
    app.tap("New game", "Set up the camera", "A phone on the network")
    app.type("\u200bphone. invalid：８０８０/video ")
    app.tap("Connect")
    assert app.top.source == "http://phone.invalid:8080/video"


def test_after_a_restart_the_game_is_back_at_its_last_event(open_app):
    app = open_app()
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4")
    app.write("Ann play wild-draw-four blue")
    app = open_app()
    assert "Ben, draw 4 cards" in app.words
    assert app.tablet.awake
    assert app.tablet.said == []
    app.tap("Undo")
    assert app.state.top == "red-4"


@pytest.mark.parametrize(("choice", "files"), [("Keep it, start a new one", 2), ("Play without saving", 1)])
def test_a_damaged_file_is_said_kept_and_played_round(open_app, choice, files):
    path, rubbish = default_path(), b"rubbish " * 500
    path.parent.mkdir()
    path.write_bytes(rubbish)
    app = open_app()
    app.until(lambda: "is damaged" in app.words)
    app.tap(choice)
    app.sit_down(["Ann", "Ben"])
    assert "Get ready" in app.words
    contents = [file.read_bytes() for file in path.parent.glob("*.sqlite")]
    assert (len(contents), contents.count(rubbish)) == (files, 1)


@pytest.mark.parametrize(("text", "choice"), [(b"flip red-4", "Restore it"), (b"Classic UNO{", "Repair")])
def test_damage_is_mended_from_the_backup(open_app, text, choice):
    app = open_app()
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4")
    app.close()
    default_path().write_bytes(default_path().read_bytes().replace(text, text.swapcase()))
    app = open_app()
    app.until(lambda: "1 game comes back" in app.words)
    app.tap(choice, "Continue")
    assert app.state.top == "red-4"


def test_a_name_field_asks_for_the_full_keyboard(app):
    from kibitz.ui.kit.fields import Field

    assert Field("Type a name", "", 24, print).entry.input_type == "text"


def test_a_full_disk_is_said_and_the_move_is_not_shown(app):
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4")

    def fill_up(store):
        store._db.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
        store._db.execute(
            "CREATE TEMP TRIGGER needs_room AFTER INSERT ON journal BEGIN "
            "INSERT INTO preferences VALUES ('room', zeroblob(99999)); END"
        )

    app.shell.session.stored(fill_up).result()
    app.tap("Draw")
    assert "The disk is full" in app.words
    assert app.log == ["deal", "flip red-4"]


def test_history_opens_exports_and_deletes_a_game(app):
    app.sit_down(["Ann", "Ben"])
    app.write("Ben points 500")
    app.tap("Home", "History")
    assert "Ben won" in app.words
    app.tap("Game 1", "Export", "Spreadsheet")
    app.until(lambda: "Saved" in app.words)
    (saved,) = app.tablet.export_folder().iterdir()
    assert str(saved) in app.words
    assert '"Ben",1,500,500' in saved.read_text("utf-8")
    app.tap("OK", "Delete", "Delete it")
    assert "No games yet" in app.words


def test_a_low_battery_is_mentioned(open_app):
    app = open_app(tablet=Tablet(charge=Battery(9, charging=False)))
    app.wait(61)
    app.until(lambda: app.shell._toast)
    assert "9%" in app.toast
