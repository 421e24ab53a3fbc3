import shutil
from pathlib import Path

import pytest

from kibitz.storage.database import default_path


@pytest.fixture
def path():
    """The data folder's database, as release 0.1.0 left it with seven games."""
    default_path().parent.mkdir()
    return shutil.copyfile(Path(__file__).with_name("released-0.1.0.sqlite"), default_path())
