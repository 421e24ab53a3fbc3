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
