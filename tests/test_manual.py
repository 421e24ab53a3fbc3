"""The links, commands, files and buttons that the docs name are real."""

import argparse
import doctest
import re
import shlex
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from kibitz import __version__, api
from kibitz.cli.main import COMMANDS, main, parse
from kibitz.locales import catalogues

ROOT = Path(__file__).parents[1]
PACKAGES = "companion", "vision", "models", "datasets"
FOLDERS = *PACKAGES, "docs", "tests", "android", "desktop", ".ci", ".github"
FILES = sorted([*ROOT.glob("*.*"), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))])
PAGES = [path for path in FILES if path.suffix == ".md"]
REFERENCE = ROOT / "docs" / "reference"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
OTHER_TOOLS = "pip", "apt-get", "pyinstaller", "buildozer", "keytool", "base64", "gh", "adb", "yolo"


def name(path):
    return path.relative_to(ROOT).as_posix()


def text(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return BLOCK.sub("", text(page))


def code_spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def words_of(command):
    """A command's words, without its variables, its comment, its [optional parts] and its dots."""
    bare = re.sub(r"^([A-Z_]+=\S+ )+| \[[^]]*\]|\.\.\.", "", command)
    return shlex.split(bare, comments=True)


def block_commands(page):
    for language, block in BLOCK.findall(text(page)):
        lines = block.replace("\\\n", "").splitlines()
        if language in ("", "sh", "bash"):
            yield from filter(words_of, lines)
        elif language == "console":
            yield from (line[2:] for line in lines if line.startswith("$ "))


def inline_commands(page):
    starts = "|".join(("kibitz", "python", *OTHER_TOOLS))
    for span in code_spans(page):
        if re.match(rf"([A-Z_]+=\S+ )*({starts}) |\.ci/", span) and not span.endswith("."):
            yield span
    # A table's heading may give the start of the command in each of its rows.
    for start, rows in re.findall(r"^\| `(python -m [\w.]+\.)` .*\n((?:\|.*\n)+)", prose(page), re.MULTILINE):
        yield from (start + end for end in re.findall(r"^\| `([^`]+)`", rows, re.MULTILINE))


WHOLE = sorted({command for page in PAGES for command in block_commands(page)})
MENTIONED = sorted({command for page in PAGES for command in inline_commands(page)})


class Parsed(Exception):
    """Stops a program once it has accepted its arguments."""


def check_module(module, arguments, monkeypatch):
    stem = module.replace(".", "/")
    [file] = [
        path
        for folder in (".", *PACKAGES)
        for path in (ROOT / folder / f"{stem}.py", ROOT / folder / stem / "__main__.py")
        if path.exists()
    ]
    assert 'if __name__ == "__main__"' in text(file)
    if "ArgumentParser" not in text(file):
        assert not arguments or ("sys.argv" in text(file) and not arguments[0].startswith("-"))
        return
    parse_args = argparse.ArgumentParser.parse_args

    def parse_and_stop(parser, *given):
        raise Parsed(parse_args(parser, *given))

    program = import_module(f"{module}.__main__" if file.stem == "__main__" else module)
    with monkeypatch.context() as patched, pytest.raises(Parsed):
        patched.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
        patched.setattr(sys, "argv", [module, *arguments])
        program.main()


def check_other_tool(arguments):
    """Another project's tool cannot be asked, but the files, versions and secrets that it is given can."""
    workflow = text(ROOT / ".github/workflows/build.yml")
    extras = tomllib.loads(text(ROOT / "pyproject.toml"))["project"]["optional-dependencies"]
    for word in arguments:
        if word.endswith((".lock", ".spec")):
            assert (ROOT / word).exists()
        elif "==" in word or word.startswith("ANDROID_"):
            assert word in workflow
        elif word.startswith(".["):
            assert word[2:-1] in extras


def check(words, monkeypatch):
    """Raises `SystemExit` if the command's own parser refuses it."""
    match words:
        case ["python", "bootstrap.py", "setup"]:
            pass
        case ["python", "bootstrap.py", "test", *paths]:
            assert all((ROOT / path).exists() for path in paths)
        case ["kibitz", *arguments] | ["python", "bootstrap.py", *arguments]:
            parse(arguments or ["app"])
        case ["python", "-m", module, *arguments]:
            check_module(module, arguments, monkeypatch)
        case ["python", script] | [script]:
            assert (ROOT / script).is_file()
        case [tool, *arguments]:
            assert tool in OTHER_TOOLS
            check_other_tool(arguments)


@pytest.mark.parametrize("command", WHOLE)
def test_a_command_in_a_block_is_accepted_as_it_stands(command, monkeypatch):
    check(words_of(command), monkeypatch)


@pytest.mark.parametrize("command", MENTIONED)
def test_a_command_in_a_sentence_is_accepted_once_it_has_its_required_arguments(command, monkeypatch, capsys):
    words = words_of(command)
    try:
        check(words, monkeypatch)
    except SystemExit as stopped:
        if stopped.code:
            complaint = capsys.readouterr().err
            missing = re.search(r"arguments are required: (.*)", complaint)
            assert missing, complaint
            for argument in missing[1].split(", "):
                words += [argument, "A,B"] if argument.startswith("--") else [argument]
            check(words, monkeypatch)


@pytest.mark.parametrize(
    "command",
    [
        "kibitz wach game.mp4",
        "kibitz read --jason photo.jpg",
        "python bootstrap.py demo --quit",
        "python -m kibitz.locales --upgrade",
        "python -m kibitz_datasets.benchmarks.referee --rounds 3",
        "pip install buildozer==0.1",
    ],
)
def test_a_wrong_command_would_be_noticed(command, monkeypatch):
    with pytest.raises((SystemExit, AssertionError)):
        check(words_of(command), monkeypatch)


def test_the_quick_commands_run_on_the_manuals_own_log(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    log = next(block for language, block in BLOCK.findall(text(REFERENCE / "log.md")) if language == "kibitz")
    Path("game.txt").write_text(log, encoding="utf-8")
    for command, given, printed in [
        ("kibitz editions NAME", "flip", "112 cards"),
        ("kibitz referee LOG", "game.txt", "Ann"),
        ("kibitz import FILE", "game.txt", ""),
        ("kibitz history", "", "Ariel UNO"),
        ("kibitz export [GAME]", "", "Ann challenge"),
        ("kibitz backup FILE", "family.kibitz-backup", ""),
        ("kibitz restore FILE", "family.kibitz-backup", ""),
        ("kibitz repair", "", ""),
    ]:
        assert command in MENTIONED
        assert main([given if word.isupper() else word for word in words_of(command)[1:]]) == 0, command
        assert printed in capsys.readouterr().out, command


def test_the_apis_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(REFERENCE / "api.md"), module_relative=False, encoding="utf-8")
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
    page = text(REFERENCE / "commands.md")
    assert [command for command in COMMANDS if f"`kibitz {command}" not in page] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_manual_under_its_command(command, capsys):
    listed, commands = set(), ""
    for line in text(REFERENCE / "commands.md").splitlines():
        if row := re.match(r"\|([^|]*)\| (`--.*?) \| ", line):
            commands = row[1].strip() or commands
            if commands == "any" or f"`{command}`" in commands:
                listed.update(re.findall(r"--[a-z-]+", row[2]))
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    assert listed == set(re.findall(r"--[a-z-]+", usage))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link's file and anchor."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name(target)}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links(ROOT / "README.md")}
    assert [name(page) for page in (ROOT / "docs").rglob("*.md") if page.resolve() not in linked] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_source_file_that_a_page_names_exists(page):
    named = [span for span in code_spans(page) if re.fullmatch(r"[a-z_./-]+\.(py|js|sh|yml|spec)", span)]
    assert [one for one in named if not any(path.as_posix().endswith(f"/{one}") for path in FILES)] == []


def test_every_page_that_the_code_names_exists():
    sources = [path for path in FILES if path.suffix in (".py", ".yml", ".spec")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", text(path))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_guides_words_in_bold_are_the_apps_own():
    words = {message.id for message in catalogues.read("de") if not message.pluralizable}
    guide = " ".join(" ".join(map(prose, (ROOT / "docs" / "guide").glob("*.md"))).split())
    bold = set(re.findall(r"\*\*(.+?)\*\*", guide))
    assert bold
    assert bold - words == set()


def test_the_changelog_has_this_release():
    assert f"\n## {__version__}\n" in text(ROOT / "CHANGELOG.md")
