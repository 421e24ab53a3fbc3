import errno
import os
import subprocess
import sys

import pytest

from kibitz import files
from kibitz.errors import KibitzError


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "game.txt").write_text("old")
    return path


def listing(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_new_file_replaces_nothing(old):
    with pytest.raises(KibitzError, match="already there"):
        files.write_new(old, b"new")
    assert listing(old.parent) == {"game.txt": "old"}


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KibitzError, match=r"game\.txt: No space"), files.drafted(old) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert listing(old.parent) == {"game.txt": "old"}


def test_the_draft_of_a_killed_process_is_swept_up_and_a_live_one_is_not(old):
    script = "with drafted(Path(sys.argv[1])) as draft: draft.write_text('half'); os._exit(0)"
    imports = "import os, sys; from pathlib import Path; from kibitz.files import drafted"
    subprocess.run([sys.executable, "-c", f"{imports}\n{script}", old], check=True)
    assert sorted(listing(old.parent).values()) == ["half", "old"]
    with files.drafted(old) as draft:
        draft.write_text("new")
        files.write_new(old.with_name("other.txt"), b"other")
    assert listing(old.parent) == {"game.txt": "new", "other.txt": "other"}


def test_old_contents_are_kept_under_a_free_name(old):
    for content in b"second", b"third":
        files.keep_old(old)
        files.write_replacing(old, content)
    assert listing(old.parent) == {"game.old-1.txt": "old", "game.old-2.txt": "second", "game.txt": "third"}
    assert files.keep_old(old.with_name("absent.txt")) is None


@pytest.mark.skipif(sys.platform == "win32", reason="links and permissions are POSIX's")
def test_links_permissions_and_devices_stay_as_they_are(old):
    old.chmod(0o600)
    (link := old.with_name("link.txt")).symlink_to(old)
    files.write_replacing(link, b"new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)
    with pytest.raises(KibitzError, match="is an input"):
        files.refuse_to_overwrite(link, ["classic", old])
    os.mkfifo(pipe := old.with_name("pipe"))
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:  # noqa: PTH123
        files.write_replacing(pipe, b"through")
        assert reader.read() == b"through"


def test_a_draft_can_be_left_where_its_owner_will_see_it(tmp_path):
    with files.drafted(tmp_path / "film.zip", hidden=False) as draft:
        assert list(tmp_path.glob("[!.]*")) == [draft]
