import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from tests.session.games import ROUND, played

from kibitz.storage.database import default_path
from kibitz.storage.store import Store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a limit on file size")


def kibitz(*arguments, **options):
    command = [sys.executable, "-B", "-m", "kibitz", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=120, **options)


def test_export_to_a_full_disk_gets_one_line():
    with closing(Store(default_path())) as store:
        played(store, *ROUND)
    with Path("/dev/full").open("w") as full:
        done = kibitz("export", stdout=full)
    assert (done.returncode, done.stderr) == (2, "kibitz: cannot write: No space left on device\n")


def test_a_deck_that_could_not_be_saved_leaves_nothing_to_block_the_retry(tmp_path):
    import resource

    saving = "referee", "-", "--save-deck", tmp_path / "deck.toml"
    log = "edition remix-legacy\nplayers Ann Ben Cy\n"
    done = kibitz(*saving, input=log, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert not list(tmp_path.iterdir())
