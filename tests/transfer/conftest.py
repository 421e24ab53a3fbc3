import shutil
from pathlib import Path

import pytest

from kibitz.cli.main import main


@pytest.fixture
def kibitz(capsysbinary, monkeypatch, tmp_path):
    """Runs a command on one of the test's data folders, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(home, *arguments, status=0):
        monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / home))
        assert main(list(map(str, arguments))) == status, capsysbinary.readouterr().err
        return b"".join(capsysbinary.readouterr()).decode()

    return run


@pytest.fixture
def old(tmp_path):
    """The data folder `old`, as release 0.1.0 left it."""
    home = shutil.copytree(Path(__file__).with_name("home-0.1.0"), tmp_path / "old")
    shutil.copyfile(Path(__file__).parents[1] / "storage/released-0.1.0.sqlite", home / "games.sqlite")
    return home
