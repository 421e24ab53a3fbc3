import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from tests.session.games import ROUND, log_of, played, scores_of, setup_of

from kibitz.errors import KibitzError
from kibitz.journal import Origin
from kibitz.presenter.offers import Draft
from kibitz.session.corrections import add, rewrite
from kibitz.session.match import Match, ReplayDiffersError
from kibitz.storage import repair, schema
from kibitz.storage.errors import DamagedError, StorageError
from kibitz.storage.records import Mode, Settings, Tone
from kibitz.storage.store import Store

FROZEN = Path(__file__).with_name("format-1.sqlite")


def test_a_game_resumes_with_its_undo_and_redo(store):
    match = played(store, *ROUND, "Ann points 40", "deal")
    match.undo()
    match.undo()
    again = Match.resume(store, match.id)
    assert log_of(again) == ROUND
    again.redo()
    assert scores_of(again.outcome) == {"Ann": 40, "Ben": 0, "Cy": 0}
    assert store.load(match.id).outcome == again.outcome


def test_a_file_of_format_1_opens_and_plays_on(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN, tmp_path)))) as store:
        finished, going = Match.resume(store, 1), Match.resume(store, 2)
        assert (finished.outcome.winner, scores_of(finished.outcome)) == (
            "Ann",
            {"Ann": 510, "Zoë 花": 75, "Cy": 0},
        )
        assert going.settings == Settings(Mode.CAMERA, "0", Tone.STRICT, ("Ben",), flat=True)
        assert log_of(going) == ["deal", "flip red-4", "Ann play red-6", "Ben play red-7"]
        seen = going.replay.entries[1]
        assert (seen.origin, seen.runners_up) == (Origin.SEEN, ("red-1",))
        going.redo()
        assert going.replay.state.top == "wild-part-of-your-world"
        draft = Draft.from_json(store.preferences()["last"])
        assert (draft.edition, draft.rules, draft.hand_sizes) == ("ariel", {"stacking": True}, {"Cy": 5})


def test_a_game_keeps_its_edition_when_the_file_changes(store, tmp_path):
    deck = tmp_path / "mine.toml"
    deck.write_text('extends = "classic"\n[cards.wild]\npoints = 77\n')
    match = played(store, "Ann wins", "left wild", setup=setup_of(edition=deck))
    deck.unlink()
    assert scores_of(Match.resume(store, match.id).outcome)["Ann"] == 77


def test_a_replay_that_differs_is_reported_and_not_applied(store):
    match = played(store, "Ann wins", "left wild")
    with store.transaction() as db:  # as if a wild had been worth 45 on the day
        db.execute("""UPDATE rounds SET points = 45, scores = '{"Ann": 45, "Ben": 0, "Cy": 0}'""")
    with pytest.raises(ReplayDiffersError, match=r"round 1 was Ann 45.*would now be Ann 50"):
        Match.resume(store, match.id)
    assert Match.copy(store, match.id).outcome.rounds[0].points == 50
    assert store.load(match.id).outcome.rounds[0].points == 45


def test_the_journal_cannot_be_rewritten(store):
    match = played(store, *ROUND)
    match.edit([rewrite(3, "Ann play red-6")])
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("SELECT op, line FROM journal WHERE entry = 3").fetchall() == [
            ("add", "Ann play red-5"),
            ("replace", "Ann play red-6"),
        ]
        with pytest.raises(sqlite3.IntegrityError):
            db.execute("UPDATE journal SET line = 'end'")


def test_a_full_disk_is_said_and_changes_nothing(store):
    match = played(store, *ROUND)
    store._db.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    long_line = add("Ann uno # " + "x" * 20_000)
    with pytest.raises(StorageError, match="the disk is full"):
        match.edit([add("Ben draw"), long_line])
    assert log_of(match) == log_of(Match.resume(store, match.id)) == ROUND
    store._db.execute("PRAGMA max_page_count = 100000")
    match.edit([add("Ben draw")])
    assert log_of(Match.resume(store, match.id)) == [*ROUND, "Ben draw"]


def spoil(path, how):
    content = path.read_bytes()
    if how == "another program's":
        path.unlink()
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE recipes (name)")
    else:
        path.write_bytes(
            {
                "text": b"These are not the games you are looking for.\n" * 40,
                "cut short": content[:6000],
                "overwritten": content[:4096] + b"\xaa" * (len(content) - 4096),
            }[how]
        )


@pytest.mark.parametrize("how", ["text", "cut short", "overwritten", "another program's"])
def test_a_damaged_file_is_said_and_left_alone(tmp_path, how):
    path = Path(shutil.copy(FROZEN, tmp_path))
    spoil(path, how)
    before = path.read_bytes()
    with pytest.raises(DamagedError, match="left as it is"), closing(Store(path)) as store:
        store.history(10)
    assert path.read_bytes() == before
    assert repair.set_aside(path).read_bytes() == before
    assert not path.exists()


def test_rows_that_make_no_sense_count_as_damage(store):
    match = played(store, "deal")
    with store.transaction() as db:
        db.execute("INSERT INTO journal (game, step, part, op, entry) VALUES (1, 1, 0, 'retract', 99)")
    with pytest.raises(DamagedError):
        store.load(match.id)


def test_a_newer_format_is_refused(tmp_path):
    path = Path(shutil.copy(FROZEN, tmp_path))
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    with pytest.raises(StorageError, match="newer Kibitz"):
        Store(path)


def test_a_data_folder_that_is_a_file_is_said(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(StorageError, match="cannot keep games in"):
        Store(tmp_path / "taken" / "games.sqlite")


def test_two_windows_cannot_interleave_one_game(store):
    first = played(store, *ROUND)
    with closing(Store(store.path)) as other:
        second = Match.resume(other, first.id)
        first.edit([add("Ben draw")])
        with pytest.raises(StorageError, match="another window"):
            second.edit([add("Ben play red-1")])
    assert log_of(Match.resume(store, first.id))[-1] == "Ben draw"


def test_history_pages_statistics_and_deleting(store):
    bobby = "Bob'); DROP TABLE games;--"
    setup = setup_of(("Ann", bobby))
    played(store, "Ann points 500", setup=setup)
    played(store, "deal", "flip red-1", "Ann play blue-2", f'"{bobby}" points 30', setup=setup)
    doomed = played(store, "Ann points 900", setup=setup)
    assert [game.id for game in store.history(2, 1)] == [2, 1]
    store.delete(doomed.id)
    players = store.statistics().players
    figures = [(one.name, one.games, one.wins, one.rounds_won, one.best_score, one.fouls) for one in players]
    assert figures == [("Ann", 2, 1, 1, 500, 1), (bobby, 2, 0, 1, 30, 0)]
    with pytest.raises(KibitzError, match="no game 3"):
        store.load(doomed.id)
    assert played(store).id == 4
