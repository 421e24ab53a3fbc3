import pytest

from kibitz_vision.recogniser import Recogniser


@pytest.fixture
def recogniser():
    return Recogniser()
