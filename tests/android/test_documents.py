import pytest
from tests.android.java import JavaException

from kibitz.errors import KibitzError


def test_a_file_is_saved_through_the_picker_and_opened_again(android, tablet, tmp_path):
    (tmp_path / "family.kibitz-backup").write_bytes(b"games")
    tablet.document = tmp_path / "in the cloud.kibitz-backup"
    tablet.document.write_bytes(b"something longer")
    assert android.picker.save(tmp_path / "family.kibitz-backup") == "in the cloud.kibitz-backup"
    assert tablet.intent.action == "android.intent.action.CREATE_DOCUMENT"
    assert tablet.intent.extras["android.intent.extra.TITLE"].text == "family.kibitz-backup"
    copy = android.picker.open()
    assert (copy.name, copy.read_bytes()) == ("in the cloud.kibitz-backup", b"games")
    assert tmp_path / "cache" in copy.parents


def test_backing_out_of_the_picker_is_no_error(android, tmp_path):
    assert android.picker.open() is None
    assert android.picker.save(tmp_path / "result.png") is None


def test_a_device_with_no_picker_says_so(android, tablet):
    def refuse(*_arguments):
        raise JavaException("ActivityNotFoundException")

    tablet.startActivityForResult = refuse
    with pytest.raises(KibitzError, match="file picker"):
        android.picker.open()
