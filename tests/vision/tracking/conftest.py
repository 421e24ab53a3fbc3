import pytest

from kibitz_vision.recogniser import Recogniser


@pytest.fixture
def recogniser():
    """Returns a new one for each test, since it remembers whether its table came through a mirror."""
    return Recogniser()
