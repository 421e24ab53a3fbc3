import doctest
import re
from pathlib import Path

import pytest

from kibitz import api
from kibitz.cli.main import COMMANDS, parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 6)


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.read_image("missing.jpg"),
        lambda: api.read_image(ROOT / "tests/fixtures/photos/red-6.jpg", deck="missing"),
        lambda: api.referee(Path("missing.txt")),
        lambda: api.watch("missing.mp4", ["Ann", "Ben"]),
    ],
)
def test_the_api_has_one_error(call):
    with pytest.raises(api.KibitzError, match="missing"):
        call()


def test_every_command_is_in_the_manual():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"`kibitz {name}" not in page] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_manual_under_its_command(command, capsys):
    listed, commands = set(), ""
    for line in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8").splitlines():
        if row := re.match(r"\|([^|]*)\| (`--.*?) \| ", line):
            commands = row[1].strip() or commands
            if commands == "any" or f"`{command}`" in commands:
                listed.update(re.findall(r"--[a-z-]+", row[2]))
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    assert listed == set(re.findall(r"--[a-z-]+", usage))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
