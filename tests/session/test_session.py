import queue
import threading
from contextlib import closing

import pytest
from tests.session.games import setup_of

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.session import uno
from kibitz.session.corrections import add, remove
from kibitz.session.session import Session
from kibitz.storage.database import StorageError, default_path
from kibitz.storage.records import Mode, Settings
from kibitz.storage.store import Store
from kibitz_vision.observations import CameraState, CameraStatus, PileChange, PileFound

WATCHED = Settings(Mode.CAMERA)


@pytest.fixture
def shown():
    return []


@pytest.fixture
def session(shown):
    with closing(Session(default_path(), shown.append)) as opened:
        yield opened


def see(session, *observations):
    for observation in observations:
        session._observe("", observation)
    session.idle().result()


def log(snapshot):
    return [(entry.text, entry.origin) for entry in snapshot.replay.entries]


def test_an_event_is_in_the_file_before_it_is_shown():
    found = queue.SimpleQueue()

    def check(snapshot):
        with closing(Store(default_path())) as reader:
            found.put(
                (reader.load(snapshot.id).journal.entries == snapshot.replay.entries, threading.get_ident())
            )

    with closing(Session(default_path(), check)) as session:
        session.begin(setup_of(), Settings(), ["deal"])
        session.edit([add("flip red-4")])
        session.undo().result()
    stored, threads = zip(*(found.get_nowait() for _ in range(3)), strict=True)
    assert all(stored)
    assert len(set(threads)) == 1
    assert threading.get_ident() not in threads


def test_sightings_and_taps_make_one_log(session, shown):
    session.begin(setup_of(), WATCHED, ["deal"])
    see(
        session,
        PileFound(1, (("red-4", 0.99),)),
        PileChange(4, 1, (("red-5", 0.97), ("red-6", 0.02)), side=0),
    )
    session.edit([add("Ben play red-9")]).result()
    assert log(shown[-1]) == [
        ("deal", "tapped"),
        ("flip red-4", "seen"),
        ("Ann play red-5", "seen"),
        ("Ben play red-9", "tapped"),
    ]
    assert "red-6" in shown[-1].replay.entries[2].runners_up


def test_a_sighting_can_be_undone_and_redone(session, shown):
    session.begin(setup_of(), WATCHED, ["deal", "flip red-4"])
    see(session, PileChange(4, 1, (("red-5", 0.99),), side=0))
    session.undo().result()
    assert (shown[-1].state.top, shown[-1].rewound) == ("red-4", True)
    session.redo().result()
    assert shown[-1].state.top == "red-5"


def test_following_goes_on_past_a_line_that_an_edit_left_unreadable(session, shown):
    session.begin(setup_of(), WATCHED, ["Dee join Ann", "Dee leave", "deal", "flip red-4"])
    session.edit([remove(1)])
    see(session, PileChange(4, 1, (("red-5", 0.99),), side=0))
    assert shown[-1].replay.moves[0].foul.code == "unreadable"
    assert shown[-1].state.top == "red-5"


def test_the_game_outlives_a_follower_that_fails(session, shown, monkeypatch):
    monkeypatch.setattr(uno.follow.Follower, "update", lambda *_: 1 / 0)
    session.begin(setup_of(), WATCHED, ["deal"])
    see(session, CameraStatus(0, CameraState.LOST, "unplugged"))
    session.edit([add("flip red-4")]).result()
    assert (shown[-1].state.top, shown[-1].camera.state) == ("red-4", CameraState.LOST)


def test_a_sighting_that_cannot_be_stored_is_said_and_not_shown(session, shown, monkeypatch):
    def full(*_):
        raise StorageError("the disk is full")

    session.begin(setup_of(), WATCHED, ["deal"]).result()
    monkeypatch.setattr(Store, "append", full)
    see(session, PileFound(1, (("red-4", 0.99),)))
    assert isinstance(shown[-1], StorageError)
    assert shown[-2].state.top is None


def test_an_edit_of_a_line_that_has_gone_is_refused(session):
    session.begin(setup_of(), Settings())
    with pytest.raises(KibitzError, match="changed meanwhile"):
        session.edit([follow.Retract(5)]).result()


def test_a_game_that_is_not_kept_never_touches_the_file(session, shown):
    session.begin(setup_of(), Settings(), ["Ann points 500"], keep=False).result()
    assert (shown[-1].outcome.winner, shown[-1].kept) == ("Ann", False)
    assert not default_path().exists()
