"""The pages' wording, checks and navigation, with no screen."""

from tests.presenter.navigator import Pages

from kibitz.presenter.pages.start.home import Home
from kibitz.presenter.table import announce
from kibitz.storage.records import Mode


def test_every_screen_follows_a_game_that_one_of_them_starts_or_leaves(pages):
    other = Pages(pages.host)
    other.tap("New game", "House rules")
    pages.begin()
    other.settle()
    assert "Get ready" in other.words
    other.page.back()
    other.tap("Save and go home")
    pages.settle()
    assert isinstance(pages.page, Home) and "Continue" in pages.words


def test_a_round_that_two_screens_score_at_once_is_scored_once(pages):
    pages.begin(mode=Mode.SCORES)
    other = Pages(pages.host)
    other.tap("player Ben", "7")
    pages.tap("player Ben", "7", "score")
    other.tap("score")
    assert (pages.snapshot.state.scores()["Ben"], other.sheets) == (7, [])
    assert other.toasts == ["The game had moved on, so that tap did nothing."]


def test_remix_names_no_winner_until_the_star_cards_are_counted(pages):
    pages.begin("Ben wins", "Ann wins", "Ann wins", edition="remix")
    playing = pages.snapshot
    pages.write("end")
    ended = pages.snapshot
    assert announce(ended, playing).speech == "That was the last round. Who has star cards?"
    assert "wins!" not in pages.words
    pages.tap("stars", "Ben: more", "Ben: more")
    assert pages.snapshot is ended
    pages.tap("Done")
    assert "Ben wins!" in pages.words
    assert announce(pages.snapshot, ended).speech == "Ben wins the game!"


def test_a_score_to_change_opens_as_it_stands_and_the_first_key_starts_it_afresh(pages):
    pages.begin("deal", "flip red-5", "Ann points 87")
    pages.tap("change")
    assert "Score 87 points" in pages.words
    pages.tap("7", "8", "score")
    assert (pages.snapshot.state.scores()["Ann"], pages.sheets) == (78, [])


def test_changing_a_score_after_undoing_a_later_round_warns_that_the_round_is_lost(pages):
    pages.begin("deal", "flip red-5", "Ann points 87")
    pages.write("deal", "flip red-1", "Ben points 30")
    pages.page.undo()
    pages.settle()
    pages.tap("change", "5", "score")
    assert "Redo will not bring it back" in pages.words
    pages.tap("Leave it")
    assert pages.snapshot.can_redo
    pages.tap("score", "Change it")
    assert (pages.snapshot.state.scores(), pages.sheets) == ({"Ann": 5, "Ben": 0, "Cy": 0}, [])
