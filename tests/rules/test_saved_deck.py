from kibitz.rules.editions import load_edition, parse_edition
from kibitz.rules.log import header, read_log, replay
from kibitz.rules.uno.saved_deck import with_changes


def written(deck, *lines):
    replayed = replay(read_log("\n".join([*header(deck, ["Ann", "Ben", "Cy"], embed=True), *lines])))
    assert not replayed.fouls
    return replayed.state.edition


def test_going_on_with_an_older_game_keeps_what_later_games_wrote():
    older = written(load_edition("remix-legacy"), "Ann add red-giving Ben")
    later = written(older, "Ann add red-giving Ben", "Ben add-mark red-plus", "Cy add wild Ann")
    more = "Ann add red-giving Ben", "Ben add-mark red-plus", "Cy add blue-skip-to Cy"
    resumed = written(older, *more)
    saved = with_changes(later, older, resumed)
    assert saved == written(later, *more) == parse_edition(saved.text)
    assert with_changes(saved, resumed, older) == later  # and undoing takes back only its own
    assert with_changes(older, older, resumed) == resumed
