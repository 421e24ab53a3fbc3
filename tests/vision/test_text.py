import pytest

from kibitz_vision.recognition.labelled import labelled_photos
from kibitz_vision.text import decoded

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("name", ["Zoë", "Маша", "Müller Я", "李明", "👵Oma", "“Big Ben”"])
def test_a_short_file_is_not_misread(name):
    text = f"File;Cards\r\n{name}.jpg;red-5\r\n"
    assert {decoded(text.encode(encoding)) for encoding in UNICODE} == {text}


def test_windows_and_other_code_pages_are_text_and_a_picture_is_not():
    assert decoded("Zoë “Big Ben” €".encode("cp1252")) == "Zoë “Big Ben” €"
    assert decoded("# François\nred-5".encode("mac-roman")).endswith("\nred-5")
    assert decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") is None


@pytest.mark.parametrize("encoding", UNICODE)
def test_labels_are_read_in_whatever_a_log_is(tmp_path, encoding):
    (tmp_path / "labels.csv").write_bytes("file,cards\né.jpg,red-5\n".encode(encoding))
    assert [(photo.path.name, photo.cards) for photo in labelled_photos(tmp_path)] == [("é.jpg", ("red-5",))]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["", "players A Ñ\n", "players Ann André", "players Ann Zoë\r\n\x1a", "Ben draw\n" * 30_000 + "join Zoë"],
    ids=["empty", "one accent", "accent last", "ctrl-z", "accent far down"],
)
def test_a_file_with_little_to_go_by_is_read(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_a_file_that_is_cut_inside_a_character_or_partly_zeroed_is_no_text():
    assert decoded("players Ann Ben".encode("utf-16")[:-1]) is None
    assert decoded(b"Ben draw\n" * 500 + bytes(8)) is None
