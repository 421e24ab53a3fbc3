import json

import pytest

from kibitz.teaching.decks import deck_names

TYPED = "edition Classic\r\nplayers Zoë, Ben\r\nrule target 100\r\nzoë points 120\r\n"


@pytest.mark.parametrize("form", ["log", "json"])
def test_exported_games_come_in_once_with_their_scores_and_moves(kibitz, old, form):
    def essence(home, game):
        export = json.loads(kibitz(home, "export", game, "--format", "json"))
        events = [(event["line"], event["origin"]) for event in export["events"]]
        return [export[key] for key in ("edition", "finished", "winner", "scores", "rounds")], events

    for number, game in enumerate((2, 4, 6, 7), 1):
        kibitz("old", "export", game, "--format", form, "--out", game)
        assert "1 game" in kibitz("new", "import", game)
        assert essence("new", number) == essence("old", game)
        assert f"already, as game {game}" in kibitz("old", "import", game)
        assert f"already, as game {number}" in kibitz("new", "import", game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_typed_log_comes_in_however_it_was_saved(kibitz, tmp_path, encoding):
    (tmp_path / "game.txt").write_bytes(TYPED.encode(encoding))
    assert "1 game, 2 players" in kibitz("new", "import", "game.txt")
    assert "Zoë won" in kibitz("new", "history")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("game.txt", TYPED + "Ben plya red-5", "line 5"),
        ("game.txt", "", "no 'edition' line"),
        ("game.json", '{"version": 1, "started": 3}', "damaged"),
        ("game.json", '{"version": 9}', "newer Kibitz"),
        ("scores.txt", '\ufeff"game","edition","round"', "only scores"),
        ("mine.toml", "extends = 3", "extends"),
        ("mine.kibitz-deck", "PK", "not a taught deck"),
    ],
)
def test_a_bad_file_is_explained_and_stores_nothing(kibitz, tmp_path, name, content, complaint):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert complaint in kibitz("new", "import", name, status=2)
    assert not (tmp_path / "new").exists()


def test_decks_and_editions_come_in_once(kibitz, old):
    for file in *old.glob("decks/*"), *old.glob("editions/*"):
        assert "Added: 1" in kibitz("new", "import", file)
        assert "nothing new" in kibitz("new", "import", file)
    assert deck_names() == ["something-wild"]
    assert "Pirate UNO" in kibitz("new", "editions")
