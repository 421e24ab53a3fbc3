from contextlib import closing

import pytest

from kibitz.storage.database import default_path
from kibitz.storage.store import Store


@pytest.fixture
def store():
    with closing(Store(default_path())) as opened:
        yield opened
