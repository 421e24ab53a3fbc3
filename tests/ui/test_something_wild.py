import re
import shutil
from pathlib import Path

import pytest
from tests.ui import wild
from tests.ui.filming import DECK, Desk, HeldFilm, tablet
from tests.ui.languages import lengthen_messages, lengthened
from tests.ui.layouts import cut_short, faults, nothing_drawn
from tests.ui.test_screens import SEVEN_INCHES

from kibitz.home import data_folder
from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.log import read_log, replay
from kibitz.rules.something_wild import Does
from kibitz.teaching.lessons import batches
from kibitz_datasets.filmer.something_wild import film_game
from kibitz_datasets.simulators.something_wild import SomethingWildSimulator

VILLAINS = Path(__file__).parents[1] / "rules/samples/editions/villains.toml"


def scene(app, *lines, **settings):
    wild.start(app, **settings)
    app.write(*lines)


def teach(app, desk, cards, seed):
    """As a player would, it lays the cards out afresh if one is not found or is misnamed."""
    for attempt in range(3):
        app.until(lambda: "I see 0 of" in app.words)
        desk.lay_out(cards, seed + attempt)
        app.until(lambda: app.buttons("Take it again") or re.search("I see [1-9]", app.words))
        desk.clear()
        if app.buttons("Take it again"):
            if tuple(one.card for one in app.top.pictured) == cards:
                app.tap(f"Keep {len(cards)} cards")
                return
            app.tap("Take it again")
    pytest.fail(f"three pictures of {cards} were all wrong")


def test_a_deck_is_taught_and_a_filmed_game_is_followed_to_its_win_without_a_tap(open_app):
    game, desk = film_game(36, deck=DECK, length=125), Desk()
    app = open_app(tablet=tablet(desk, film=HeldFilm(game.frames())))
    app.tap("Teach a deck", wild.TITLE)
    app.until(lambda: app.buttons("Teach 56 cards"))
    app.tap("Teach 56 cards")
    app.until(lambda: app.buttons("Use this camera"))
    app.tap("Use this camera")
    for number, batch in enumerate(batches(load_edition("something-wild"))):
        teach(app, desk, batch.cards, DECK * 100 + number * 10)
    app.until(lambda: "All taught" in app.words)
    app.tap("Done", "Close")

    wild.start(app, mode="camera", camera="film")
    app.until(lambda: app.state.over or "Film ended" in app.words)
    truth = replay(read_log(game.log)).state
    assert f"{truth.winner} wins!" in app.words
    assert app.state.scores() == truth.scores()
    assert [set(cards) for cards in app.state.tables] == [set(cards) for cards in truth.tables]
    assert not any(move.foul or move.entry.origin == "tapped" for move in app.shell.snapshot.replay.moves)
    assert app.tablet.said[-1] == f"{truth.winner} wins the game!"


@pytest.mark.parametrize(
    ("edition", "seed", "met"),
    [
        ("something-wild", 197, {Does.FLIP, Does.GUESS, Does.EXTRA_WITH, ev.Recover, ev.Discard}),
        ("something-wild + villains", 196, {Does.STEAL, Does.SWAP, Does.PASS, ev.TakeFigure}),
    ],
)
def test_a_game_is_played_to_its_win_by_taps(app, edition, seed, met):
    (data_folder() / "editions").mkdir(parents=True)
    shutil.copy(VILLAINS, data_folder() / "editions")
    simulator = SomethingWildSimulator(load_edition(edition), ["Ann", "Ben"], seed)
    wild.start(app, edition=simulator.state.edition.name)
    assert met <= set(wild.play_game(app, simulator))
    assert app.state.won == simulator.state.won
    assert f"{simulator.state.winner} wins!" in app.words
    app.tap("Play again")
    assert (app.log, app.state.edition.name) == ([], simulator.state.edition.name)


def test_the_table_names_the_characters_the_power_and_every_way_to_score(app):
    scene(app, "power blue-sixteen", "set table Ann red-7 red-8 purple-1")
    app.play("blue-7")
    assert {"Eric", "Ursula", "King Triton", "Ariel"} <= set(app.words.split(" | "))
    assert "Three cards score if their numbers make 16." in app.words
    assert app.tablet.said[-1] == "Ann, take Ariel. Ann, you can score."
    assert [b.label for b in app.buttons() if b.label.startswith("score")] == [
        "score red-7 red-8 purple-1 blue-sixteen",
        "score red-8 purple-1 blue-7 blue-sixteen",
    ]
    app.tap("score red-8 purple-1 blue-7 blue-sixteen")
    assert app.log[-2:] == ["Ann use blue-sixteen", "Ann score red-8 purple-1 blue-7"]
    app.tap("Undo")
    assert app.log[-1] == "Ann play blue-7"


def test_without_hints_nothing_gives_a_score_away_and_the_power_is_worked_out(app):
    scene(app, "power blue-sixteen", "set table Ann red-7 red-8 purple-1", hints=False)
    app.play("blue-7")
    assert "Ben’s turn" in app.words
    assert not re.search("can score", app.words + " ".join(app.tablet.said))
    app.tap("Ann scores", "pick red-7", "pick red-8", "pick blue-7")
    assert "don't score" in app.words
    app.tap("pick purple-1", "pick red-7", "pick red-8")
    assert app.log[-2:] == ["Ann use blue-sixteen", "Ann score purple-1 red-7 red-8"]


def test_the_youngest_starts_and_a_passed_choice_can_be_gone_back_to(app):
    scene(app, "set table Ben red-1 red-2")
    app.tap("Undo", "Ben", "green-evens")
    app.write("set table Ben red-1 red-2")
    app.play("red-3")
    app.tap("Next: Ann", "Back", "score red-1 red-2 red-3")
    assert app.state.scores() == {"Ann": 0, "Ben": 1}


def test_a_wrong_card_or_power_is_mended_where_it_shows(app):
    scene(app, "power green-evens", "Ann play red-1", "Ben play red-2")
    app.tap("Ann’s red-1")
    app.play("green-4")
    app.tap("Centre power", "green-flip")
    assert app.log == ["power green-flip", "Ann play green-4", "Ben play red-2"]
    app.tap("Ben", "remove 0 red-2", "Add a card")
    app.play("blue-5")
    app.tap("They have Ariel", "Done")
    assert (app.state.tables, app.state.figure) == ((("green-4",), ("blue-5",)), "Ben")


def test_a_camera_game_asks_for_the_deck_first_and_can_have_cards_shown(open_app):
    app = open_app(tablet=tablet(Desk()))
    wild.start(app, mode="camera", camera="0")
    app.until(lambda: "Teach me your cards" in app.words)
    app.tap("Camera", "Show each card", "Done")
    assert app.shell.session.camera.sight == "shown"
    app.tap("Teach the cards")
    assert not app.shell.snapshot.watching
    app.tap("Close")
    assert app.shell.snapshot.watching
    app.tap("Play without the camera")
    assert "Turn up a Power card" in app.words


@pytest.mark.parametrize(
    ("size", "players"),
    [(SEVEN_INCHES, ["Ann", "Ben", "Cy", "Dee"]), (SEVEN_INCHES[::-1], ["Ann", "Ben", "Cy"])],
)
def test_on_the_smallest_tablet_every_button_is_in_reach_and_a_longer_language_is_not_cut_short(
    open_app, monkeypatch, size, players
):
    def cut():
        """Long names may be, of players and of the characters under the cards."""
        names = *players, *map(lengthened, app.state.edition.sets[0].characters)
        return [text for text in cut_short(app.front) if not any(name in text for name in names)]

    lengthen_messages(monkeypatch)
    app = open_app(size=size)
    with nothing_drawn():
        found = {screen: [*faults(app.front), *cut()] for screen in wild.tour(app, players)}
    assert "won" in found
    assert {screen: wrong for screen, wrong in found.items() if wrong} == {}
