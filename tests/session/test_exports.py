import csv
import io
import json

import pytest
from tests.session.games import ROUND, played, setup_of

from kibitz import i18n
from kibitz.cli.main import main
from kibitz.rules.notation import format_name
from kibitz.storage import exports
from kibitz.storage.database import default_path

NAMES = ["=cmd|' /C calc'!A0", '../"Zoë" #1', "花子;=1+1", "deal"]


@pytest.fixture
def game(store):
    lines = [f"{format_name(name)} points {130 * seat}" for seat, name in enumerate(NAMES, 1)]
    return store.load(played(store, *lines, setup=setup_of(NAMES)).id)


def test_an_exported_log_replays_to_the_same_scores(game, tmp_path, capsys):
    assert main(["export", "--out", str(tmp_path / "game.txt")]) == 0
    assert main(["referee", str(tmp_path / "game.txt"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["scores"], report["winner"]) == (
        dict(zip(NAMES, [130, 260, 390, 520], strict=True)),
        "deal",
    )


def test_a_spreadsheet_holds_names_as_text(game):
    rows = list(csv.DictReader(io.StringIO(exports.as_csv(game).removeprefix("\ufeff"))))
    assert [row["player"] for row in rows[:4]] == ["'" + NAMES[0], *NAMES[1:]]
    assert [(row["round"], row["points"], row["total"]) for row in rows[1::4]] == [
        ("1", "0", "0"),
        ("2", "260", "260"),
        ("3", "0", "260"),
        ("4", "0", "260"),
    ]
    assert '"花子;=1+1"' in exports.as_csv(game)


@pytest.mark.parametrize("language", i18n.languages())
def test_a_spreadsheet_has_the_separator_of_its_language(game, language, monkeypatch):
    monkeypatch.setattr(i18n, "_chosen", language)
    rows = csv.reader(io.StringIO(exports.as_csv(game)), delimiter="," if language[:2] == "en" else ";")
    assert list(rows)[3][3:] == ["花子;=1+1", "0", "0", "0", game.identity.uid]


def test_json_is_chosen_by_the_files_ending(game, tmp_path):
    assert main(["export", "1", "--out", str(tmp_path / "game.JSON")]) == 0
    document = json.loads((tmp_path / "game.JSON").read_text("utf-8"))
    assert (document["version"], document["winner"], len(document["rounds"])) == (1, "deal", 4)
    assert document["events"][0]["origin"] == "tapped"


def test_an_export_never_replaces_a_file(game, capsys):
    before = default_path().read_bytes()
    assert main(["export", "--out", str(default_path())]) == 2
    assert "already there" in capsys.readouterr().err
    assert default_path().read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["9"], "no game 9"), (["9" * 30], "no game"), (["--out", "no/such/folder.txt"], "cannot write")],
)
def test_a_bad_export_gets_one_line(game, capsys, arguments, cause):
    assert main(["export", *arguments]) == 2
    error = capsys.readouterr().err
    assert cause in error
    assert error.count("\n") == 1


def test_history_lists_games_and_players(store, capsys):
    played(store, "Ann points 500")
    played(store, *ROUND)
    assert main(["history"]) == 0
    _, newest, oldest = capsys.readouterr().out.splitlines()
    assert "unfinished" in newest
    assert oldest.endswith("Ann won     Ann 500, Ben 0, Cy 0")
    assert main(["history", "--players", "--json"]) == 0
    best = json.loads(capsys.readouterr().out.splitlines()[0])
    released = {"name": "Ann", "games": 1, "wins": 1, "rounds_won": 1, "best_score": 500, "fouls": 0}
    assert {key: best[key] for key in released} == released, "a game with no round does not count"


def test_with_no_games_the_commands_say_so_and_make_no_file(capsys):
    assert (main(["history"]), main(["export"])) == (0, 2)
    assert capsys.readouterr() == ("No games yet.\n", "kibitz: no games are stored yet\n")
    assert not default_path().parent.exists()


def test_a_damaged_file_gets_one_line(capsys):
    default_path().parent.mkdir()
    default_path().write_text("not a database, " * 20)
    assert main(["history"]) == 2
    assert capsys.readouterr().err.endswith("is damaged; it was left as it is\n")
