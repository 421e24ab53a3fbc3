import logging
import queue
import threading
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from tests.session.games import setup_of

from kibitz.errors import KibitzError
from kibitz.failures import LOG_FILE, log_failures
from kibitz.follow.uno.follower import UnoFollower
from kibitz.home import data_folder
from kibitz.session.corrections import add, remove
from kibitz.session.match import FollowingError
from kibitz.session.session import Session, StaleError
from kibitz.storage.database import default_path
from kibitz.storage.errors import StorageError
from kibitz.storage.records import Mode, Settings
from kibitz.storage.store import Store
from kibitz.teaching.learner import DeckLearner
from kibitz_vision.errors import VisionError
from kibitz_vision.observations import (
    Arm,
    CameraState,
    CameraStatus,
    Gap,
    PileChange,
    PileFound,
    Piles,
    Place,
)
from kibitz_vision.sightings import Reading
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import Watcher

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
        session._observe(session.camera.generation, observation, {})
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
        PileChange(4, 1, (("red-5", 0.97), ("red-6", 0.02)), arm=Arm(0)),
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
    see(session, PileChange(4, 1, (("red-5", 0.99),), arm=Arm(0)))
    session.undo().result()
    assert (shown[-1].state.top, shown[-1].rewound) == ("red-4", True)
    session.redo().result()
    assert shown[-1].state.top == "red-5"


def test_following_goes_on_past_a_line_that_an_edit_left_unreadable(session, shown):
    session.begin(setup_of(), WATCHED, ["Dee join Ann", "Dee leave", "deal", "flip red-4"])
    session.edit([remove(1)])
    see(session, PileChange(4, 1, (("red-5", 0.99),), arm=Arm(0)))
    assert shown[-1].replay.moves[0].foul.code == "unreadable"
    assert shown[-1].state.top == "red-5"


def test_the_game_outlives_a_follower_that_fails(session, shown, monkeypatch):
    monkeypatch.setattr(UnoFollower, "update", lambda *_: 1 / 0)
    session.begin(setup_of(), WATCHED, ["deal"])
    see(session, CameraStatus(0, CameraState.LOST, "unplugged"))
    session.edit([add("flip red-4")]).result()
    assert (shown[-1].state.top, shown[-1].camera.state) == ("red-4", CameraState.LOST)
    assert [type(news) for news in shown if isinstance(news, KibitzError)] == [FollowingError]
    monkeypatch.undo()
    see(session, PileChange(4, 1, (("red-5", 0.99),), arm=Arm(0)))
    assert shown[-1].state.top == "red-5"


def test_an_observation_of_an_unknown_type_is_shown_logged_and_outlived(session, shown, monkeypatch):
    for package in ("kibitz", "kibitz_vision"):
        monkeypatch.setattr(logging.getLogger(package), "handlers", [])
    log_failures()
    session.begin(setup_of(), WATCHED, ["deal", "flip red-4"])
    see(session, SimpleNamespace(time=2), PileChange(4, 1, (("red-5", 0.99),), arm=Arm(0)))
    assert any(isinstance(news, FollowingError) for news in shown)
    assert "Traceback" in (data_folder() / LOG_FILE).read_text()
    assert shown[-1].state.top == "red-5"


def test_a_fault_in_handling_an_observation_is_shown(session, shown, monkeypatch):
    session.begin(setup_of(), WATCHED, ["deal"]).result()
    monkeypatch.setattr(DeckLearner, "notice", lambda *_: 1 / 0)
    see(session, PileFound(1, (("red-4", 0.99),)))
    assert "ZeroDivisionError" in str(shown[-1])


def test_what_an_earlier_watcher_of_the_same_camera_saw_is_dropped(shown):
    def unplugged(_source):
        raise VisionError("unplugged")

    with closing(Session(None, shown.append, unplugged, object)) as session:
        session.begin(setup_of(), Settings(Mode.CAMERA, "0"), ["deal"]).result()
        old = session.camera.generation
        session.borrow_camera("1")
        session.borrow_camera("")
        session._observe(old, PileFound(1, (("red-4", 0.99),)), {})
        session.idle().result()
        assert (session.camera.source, shown[-1].state.top) == ("0", None)


def test_undo_always_changes_a_line_and_redo_brings_back_all_that_it_took(session, shown):
    session.begin(setup_of(), WATCHED, ["deal", "flip red-4"])
    unsure = PileChange(4, 1, (("red-6", 0.55), ("red-9", 0.45)), arm=Arm(0))
    see(session, Piles(1, Place((400, 300), 120), Place((200, 300), 120)))
    see(session, unsure, replace(unsure, names=(("red-6", 0.999),)))
    assert log(shown[-1])[-1] == ("Ann play red-6", "seen")
    session.undo().result()
    assert shown[-1].state.top == "red-4"
    session.redo().result()
    assert (log(shown[-1])[-1], shown[-1].can_redo) == (("Ann play red-6", "seen"), False)


def test_a_tap_on_an_old_snapshot_is_refused(session, shown):
    session.begin(setup_of(), Settings(), ["deal"]).result()
    old = shown[-1]
    session.edit([add("flip red-4")], old).result()
    with pytest.raises(StaleError):
        session.undo(old).result()
    assert shown[-1].state.top == "red-4"


def test_a_subscriber_hears_of_each_snapshot_and_of_the_game_being_left(session):
    heard = []
    stop = session.subscribe(heard.append)
    session.begin(setup_of(), Settings(), ["deal"])
    session.leave()
    stop()
    session.begin(setup_of(), Settings()).result()
    assert [news and len(news.replay.moves) for news in heard] == [None, 1, None]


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
        session.edit([remove(5)]).result()


def test_a_game_that_is_not_kept_never_touches_the_file(session, shown):
    session.begin(setup_of(), Settings(), ["Ann points 500"], keep=False).result()
    assert (shown[-1].outcome.winner, shown[-1].kept) == ("Ann", False)
    assert not default_path().exists()


@pytest.fixture
def gaps(monkeypatch):
    told, update = [], UnoFollower.update

    def noting(follower, moves, observation=None):
        told.extend([observation.time] if isinstance(observation, Gap) else [])
        return update(follower, moves, observation)

    monkeypatch.setattr(UnoFollower, "update", noting)
    return told


@pytest.mark.parametrize(("back_at", "told"), [(12, []), (30, [30])])
def test_a_camera_that_is_lost_for_long_leaves_a_gap(session, gaps, back_at, told):
    session.begin(setup_of(), WATCHED, ["deal", "flip red-4"])
    see(session, CameraStatus(10, CameraState.LOST), CameraStatus(back_at, CameraState.WORKING))
    assert gaps == told


@pytest.mark.parametrize(("lines", "told"), [(["deal", "flip red-4"], [3, 3]), (["Ann wins"], [])])
def test_reopening_and_a_pause_each_leave_a_gap_in_a_round_under_way(session, shown, gaps, lines, told):
    session.begin(setup_of(), WATCHED, lines).result()
    session.resume(shown[-1].id)
    see(session, CameraStatus(3, CameraState.WORKING))
    session.pause(True)
    session.pause(False).result()
    assert gaps == told


def test_marked_seats_reach_the_watcher_in_the_players_order(shown, monkeypatch):
    marked = queue.SimpleQueue()
    monkeypatch.setattr(Watcher, "mark", lambda _, *marks: marked.put(marks))

    class Still:
        live = closed = False

        def __iter__(self):
            while not self.closed:
                yield Frame(np.full((90, 120, 3), 128, np.uint8), 0.0)

        def close(self):
            self.closed = True

    seats = ("Cy", (9, 1)), ("Ann", (5, 8)), ("Ben", (1, 1))
    blind = SimpleNamespace(read=lambda _: Reading(), use=lambda *_: None)
    with closing(Session(None, shown.append, lambda _: Still(), lambda: blind)) as session:
        session.begin(setup_of(), Settings(Mode.CAMERA, "film", seats=seats))
        assert marked.get(timeout=60) == (None, None, ((5, 8), (1, 1), (9, 1)))
