import gc
import logging
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from tests.waiting import failures

# A seed must give the same picture whatever fonts and photographs this machine has.
os.environ["KIBITZ_PLAIN_RENDERS"] = "1"
# Each core has a worker of its own, so more threads would only spin while they wait for one.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Without bytecode, every program that a test starts would compile all of Kibitz again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def _can_hold_the_tests_files(folder):
    """Whether the folder has room, and lets the tests run the programs that they write. Docker's does not."""
    if sys.platform != "linux" or not os.access(folder, os.W_OK):
        return False
    return shutil.disk_usage(folder).free > 2 << 30 and not os.statvfs(folder).f_flag & os.ST_NOEXEC


# Every move of every game is synced, which on a disk takes longer than the move.
if _can_hold_the_tests_files("/dev/shm"):
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    """Spares the garbage collector all that has been imported, and has it run less often."""
    gc.freeze()
    gc.set_threshold(50_000, 10)


@pytest.fixture(scope="session")
def shared():
    """The real photos, clips and rule cases, which may not be redistributed, lie beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared, with the real photos, clips and rule cases, is not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def thread_failures(monkeypatch):
    """Tells the waits of each exception that a thread logs or dies of."""
    report = threading.excepthook

    def note(death):
        failures.errors.append(death.exc_value)
        report(death)

    monkeypatch.setattr(threading, "excepthook", note)
    logging.getLogger().addHandler(failures)
    yield
    logging.getLogger().removeHandler(failures)
    failures.errors.clear()
