"""A short evening, and the record of it."""

import csv
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from kibitz.cli.main import main
from kibitz.presenter.format import DAY, minutes_past_midnight
from kibitz.presenter.pages.history.tonight import start_of_day
from kibitz.presenter.pages.rules.house_rules import GROUPS, STACKING
from kibitz.presenter.table import announce
from kibitz.presenter.uno.stopping_time import time_is_up
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.storage.awards import Award, awards_of
from kibitz.storage.database import default_path
from kibitz.storage.records import Mode, Tone
from kibitz.storage.store import Store

BLUFF_CAUGHT = "deal Cy", "flip red-5", "Ann play wild-draw-four blue", "Ben challenge", "verdict guilty"


def stored(pages, read):
    return pages.session.stored(read).result()


def go_home(pages):
    pages.go_home()
    pages.settle()


def set_up(pages, *choices):
    pages.begin()
    go_home(pages)
    pages.tap("New game", *choices, "Start")


def rename(pages, names):
    def change(store):
        for old, new in names:
            store.profiles.change(
                next(replace(one, name=new) for one in store.profiles.all() if one.name == old)
            )

    stored(pages, change)


@pytest.mark.parametrize("edition", [["edition classic"], ["edition remix", "remix-legacy"]])
@pytest.mark.parametrize(("length", "wins"), [("one_hand", 1), ("best_of_three", 2)])
def test_a_short_game_is_one_tap_on_the_setup_page(pages, edition, length, wins):
    set_up(pages, *edition, f"length {length}")
    pages.write(*["Ben wins"] * (wins - 1), "deal")
    assert not pages.snapshot.outcome.finished
    pages.write("Ben wins")
    assert (pages.snapshot.outcome.champions, pages.snapshot.state.edition.name) == (
        ["Ben"],
        edition[-1].split()[-1],
    )


@pytest.mark.parametrize("lowered", [False, True])
def test_something_wild_is_played_to_fewer_power_cards(pages, lowered):
    set_up(pages, "edition something-wild", "length 2")
    assert "Power cards to win: 2" in pages.words
    score = "set turn Ben", "set table Ben red-1 red-2", "Ben play red-3", "Ben score red-1 red-2 red-3"
    pages.write("power green-flip", *score, "reshuffle", "power green-evens")
    assert not pages.snapshot.outcome.finished
    pages.write(*["rule powers-to-win 1"] if lowered else score)
    assert pages.snapshot.outcome.champions == ["Ben"]
    assert "First round | First win" in pages.words
    pages.tap("again")
    assert pages.snapshot.state.rules.powers_to_win == 2 - lowered


@pytest.mark.parametrize("mode", ["tab taps", "tab scores"])
def test_the_round_that_ends_after_the_time_to_stop_is_called_the_last(pages, mode):
    set_up(pages, mode, "length one_hand", "length until")
    pages.write("Ann points 20")
    assert "End the game" not in pages.words
    go_home(pages)
    pages.tap("New game", *["Stop at: less"] * 4, "Start")
    before = pages.snapshot
    pages.write("Ben points 30")
    assert announce(pages.snapshot, before).speech.endswith("so that was the last round.")
    next_morning = (minutes_past_midnight(time.time()) + DAY // 2) % DAY or DAY
    assert not time_is_up(replace(pages.snapshot, settings=replace(before.settings, until=next_morning)))
    pages.tap("end")
    assert "Ben wins!" in pages.words


def test_every_house_rule_is_under_one_heading():
    listed = [name for names in GROUPS.values() for name in names.split()]
    assert sorted([*listed, *list(STACKING)[1:]]) == sorted(HOUSE_RULES)


@pytest.mark.parametrize("edition", ["classic", "no-mercy"])
def test_one_control_sets_each_kind_of_stacking_and_keeps_a_penalty_open(pages, edition):
    pages.begin("rule mixed-stacking", "deal Cy", "flip red-5", "Ann play red-draw-two", edition=edition)
    pages.page.back()
    pages.tap("House rules")
    for kind in "stacking", "value-stacking", "mixed-stacking", "stacking":
        pages.tap(f"stacking {kind}")
        rules = pages.snapshot.state.rules
        assert [name for name in STACKING if rules.value(name)][-1] == kind
        assert pages.snapshot.state.owed
    pages.tap("stacking ")
    assert not pages.snapshot.state.rules.stacks


@pytest.mark.parametrize("tone", [Tone.GENTLE, Tone.SILENT])
def test_a_rounds_winner_is_cheered_and_shown_each_new_badge_once(pages, tone):
    pages.begin(tone=tone)
    pages.write(*BLUFF_CAUGHT)
    before = pages.snapshot
    pages.write("Ben points 40")
    assert announce(pages.snapshot, before).winner == "Ben"
    assert "First round | Caught a bluff" in pages.words
    pages.write("deal", "flip red-5")
    pages.write("Ann wins")
    assert "Caught a bluff" not in pages.words
    pages.write("Ann points 90")
    assert "First round" in pages.words and "Caught a bluff" not in pages.words
    pages.write("Cy points 500")
    assert "First round | First win | Comeback" in pages.words
    ann, ben, cy = (stored(pages, lambda store, n=player: set(awards_of(store, n))) for player in (1, 2, 3))
    assert (ann, ben, cy) == (
        {Award.FIRST_ROUND},
        {Award.FIRST_ROUND, Award.CAUGHT_BLUFF},
        {*Award} - {Award.CAUGHT_BLUFF},
    )
    pages.tap("again")
    pages.write("Cy points 500")
    assert "First" not in pages.words


def test_a_game_in_which_nothing_was_played_is_not_listed_and_has_no_result(pages, capsys):
    pages.begin("deal", "flip red-5", "end")
    assert "The game is over" in pages.words and "round" not in pages.words
    pages.begin()
    go_home(pages)
    assert "Continue" in pages.words
    pages.tap("History")
    assert "No games yet" in pages.words
    assert (main(["history"]), capsys.readouterr().out) == (0, "No games yet.\n")
    pages.begin("deal Cy", "flip red-5", "Ann play red-6")
    assert stored(pages, lambda store: store.count(played=True)) == 1


def test_the_figures_agree_with_each_other(pages):
    for lines in ["Ann points 500"], ["Ben points 500"], ["Ben points 500"], ["Cy points 148"]:
        pages.begin(*lines)
    pages.begin("Di join Cy", "Di points 148")
    go_home(pages)
    pages.tap("History", "tab players")
    assert "Ann | Won 1 of 3 | 33%" in pages.words and "Di | 1 round won" in pages.words
    pages.tap("player Ann")
    assert "33% | Win rate | 3 | Finished games | 1 | Win | 1 | Round won" in pages.words
    assert "also count 2 unfinished games" in pages.words


def test_entered_results_count_on_their_day_and_tonight_sums_up_only_todays_games(pages):
    pages.begin("Ann points 500")
    go_home(pages)
    pages.tap("History", "Enter a result", "Day: less", "Day: less", "player Cy", "Save")
    pages.tap("Enter a result", "tab True", "Lowest score wins")
    for name, digits in ("Ann", "12"), ("Ben", "90"), ("Cy", "40"):
        pages.tap(f"player {name}", *digits, "Save")
    pages.tap("Save")
    games = stored(pages, lambda store: store.history(9))
    assert [game.champions for game in games] == [["Ann"], ["Ann"], ["Cy"]]
    assert date.fromtimestamp(games[-1].started) == date.today() - timedelta(days=2)
    players = stored(pages, lambda store: store.statistics().players)
    assert [(one.name, one.wins, one.finished) for one in players] == [
        ("Ann", 2, 3),
        ("Cy", 1, 3),
        ("Ben", 0, 3),
    ]
    pages.tap("Tonight")
    assert "Most wins: Ann | 2 games" in pages.words
    assert start_of_day(datetime(2026, 1, 2, 0, 30)) == datetime(2026, 1, 1, 5).timestamp()


def test_tonights_figures_are_those_of_the_statistics(pages):
    pages.begin("deal Cy", "flip red-5", "Ann play red-6", "end")
    pages.begin("Ann points 500")
    pages.tap("tonight")
    figures = [
        part.detail for part in pages.front.shown.parts() if getattr(part, "label", "") in ("Ann", "Ben")
    ]
    assert figures == ["Won 1 of 1 · 1 round won", "Won 0 of 1"]
    assert [one.finished for one in stored(pages, lambda store: store.statistics().players)] == [1, 1, 1]


def test_a_result_can_be_entered_for_every_edition(pages):
    pages.begin()
    go_home(pages)
    pages.tap("History")
    for offer in pages.offers():
        pages.tap("Enter a result", "edition", offer.title, "player Cy", "Save")
        pages.tap("Enter a result", "edition", offer.title, "tab True")
        pages.tap("player Ann", "1", "Save", "player Ben", "3", "Save", "Save")
        by_scores, by_winner = stored(pages, lambda store: store.history(2, played=True))
        assert (by_winner.champions, by_scores.champions) == (["Cy"], ["Ben"]), offer.name
        assert [one.score for one in by_scores.standings] == [1, 3, 0]
    assert stored(pages, lambda store: len(store.titles())) == len(pages.offers())


def test_entered_results_that_are_alike_stay_apart_in_backups_and_exports(
    pages, tmp_path, monkeypatch, capsys
):
    pages.begin()
    go_home(pages)
    pages.tap("History", *["Enter a result", "player Cy", "Save"] * 2)
    assert main(["export", "--format", "csv"]) == 0
    rows = [row[2:7] for row in csv.reader(capsys.readouterr().out.splitlines()[1:])]
    assert rows == [["", "Ann", "0", "0", "0"], ["", "Ben", "0", "0", "0"], ["", "Cy", "1", "1", "1"]]
    backup, export = str(tmp_path / "all"), str(tmp_path / "game.txt")
    assert (main(["backup", backup]), main(["export", "--out", export])) == (0, 0)
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "another device"))
    assert (main(["import", export]), main(["restore", backup])) == (0, 0)
    with closing(Store(default_path())) as store:
        assert [game.champions for game in store.history(9, played=True)] == [["Cy"], ["Cy"]]


@pytest.mark.parametrize("file", ["all.kibitz-backup", "game.json", "game.txt"])
def test_a_note_is_kept_and_travels_with_its_game(pages, file, tmp_path, monkeypatch):
    pages.begin("Ann points 500")
    pages.tap("tonight", "note 1")
    pages.front.press("field", ' Zoë’s\n"first" # win ')
    pages.tap("save")
    assert 'Zoë’s "first" # win' in pages.words
    path, is_backup = str(tmp_path / file), "backup" in file
    assert main(["backup", path] if is_backup else ["export", "--out", path]) == 0
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "another device"))
    assert main(["restore" if is_backup else "import", path]) == 0
    with closing(Store(default_path())) as store:
        assert store.history(1)[0].note == 'Zoë’s "first" # win'


@pytest.mark.parametrize(
    ("renames", "ann", "ben"),
    [([("Ann", "Mary Jo")], "Mary Jo", "Ben"), ([("Ann", "X"), ("Ben", "Ann"), ("X", "Ben")], "Ben", "Ann")],
)
def test_a_rename_reaches_the_open_game_and_its_log_keeps_one_name_for_each_player(pages, renames, ann, ben):
    pages.begin("Ann points 40", *BLUFF_CAUGHT, uncoached=("Ann",))
    pages.page.undo()
    go_home(pages)
    rename(pages, renames)
    pages.tap("Continue")
    pages.page.redo()
    pages.settle()
    state = pages.snapshot.state
    assert (state.scores(), state.hand(ann), state.turn) == ({ann: 40, ben: 0, "Cy": 0}, 10, ben)
    assert pages.snapshot.settings.uncoached == (ann,)
    pages.change_settings(mode=Mode.SCORES)
    pages.write(f'Di join "{ann}"', f'"{ann}" points 460')
    game = stored(pages, lambda store: store.load(1))
    assert game.journal.lines[-2:] == ["Di join Ann", "Ann points 460"]
    assert (game.outcome.champions, game.settings.uncoached) == (["Ann"], ("Ann",))
    assert stored(pages, lambda store: store.history(1))[0].champions == [ann]
    pages.tap("again")
    assert pages.snapshot.state.players == (ann, "Di", ben, "Cy")


def test_boxed_remix_goes_on_under_the_names_that_are_on_its_cards(pages):
    pages.begin("Ben add red-draw-two Ann", edition="remix-legacy")
    go_home(pages)
    rename(pages, [("Ann", "Annie")])
    pages.tap("Continue")
    assert pages.snapshot.state.players == ("Ann", "Ben", "Cy")
