import os
import sys
from pathlib import Path

import pytest

from kibitz.errors import KibitzError
from kibitz.ui.platform.pickers import DesktopPicker
from kibitz.ui.platform.programs import output_of


def dialog(script):
    """A picker whose dialogs are this program."""
    command = [sys.executable, "-c", f"import sys; {script}"]
    return DesktopPicker(command, [*command, "NAME"])


def test_the_chosen_file_is_opened_or_saved(tmp_path):
    (tmp_path / "result.png").write_bytes(b"picture")
    picker = dialog(f"print({str(tmp_path / 'my ')!r} + ''.join(sys.argv[1:] or 'game.txt'))")
    assert picker.open() == tmp_path / "my game.txt"
    assert picker.save(tmp_path / "result.png") == str(tmp_path / "my result.png")
    assert (tmp_path / "my result.png").read_bytes() == b"picture"


def test_cancelling_is_no_error_but_a_crash_is(tmp_path):
    assert dialog("sys.exit(1)").save(tmp_path / "result.png") is None
    with pytest.raises(KibitzError, match="file picker"):
        dialog("sys.exit(70)").open()


def test_the_systems_programs_get_the_systems_libraries(monkeypatch):
    monkeypatch.setenv("_PYI_ARCHIVE_FILE", "Kibitz")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", system := os.environ.get("LD_LIBRARY_PATH", "lib"))
    monkeypatch.setenv("LD_LIBRARY_PATH", f"_internal:{system}")
    script = "import os; print(os.environ['LD_LIBRARY_PATH'])"
    assert dialog(script).open() == Path(system)
    assert output_of(sys.executable, "-c", script).strip() == system
