"""Making, changing, sharing and deleting a deck of the family's own."""

from tests.ui.filming import Desk, tablet

from kibitz.rules.editions import load_edition, user_files, user_folder
from kibitz.rules.editions.own import OwnDeck, SpecialCard, save_deck
from kibitz.rules.steps import parse_steps
from kibitz.teaching.decks import stored_deck

THREE = ["Ann", "Ben", "Cy"]


def open_editor(app, *taps):
    app.tap("another deck", *taps)
    app.until(lambda: app.buttons("Save"))


def make_dino_uno(app):
    open_editor(app, "Make a deck")
    app.type("Dino UNO")
    app.tap("Add its special card")
    app.type("Dad’s T. rex!")
    app.tap("Pick what it does", "Pick someone to draw", "Cards: more", "Done", "That’s our card", "Save")


def test_a_deck_is_made_by_taps_and_its_special_card_is_played(app):
    app.new_game(THREE, start=False)
    make_dino_uno(app)
    app.tap("Later")
    assert "Dino UNO" in app.words
    app.tap("Start")
    app.write("deal", "flip red-5")
    app.play("wild-dads-t-rex")
    app.tap("blue")
    app.tap("Cy", which=-1)
    assert app.state.hand_counts() == {"Ann": 6, "Ben": 7, "Cy": 11}
    assert (app.state.turn, app.state.colour) == ("Ben", "blue")
    assert app.state.deck.kind("wild-dads-t-rex").title == "Dad’s T. rex!"


def test_a_card_that_costs_more_cards_when_drawn_is_told_from_its_players_seat(app):
    save_deck(OwnDeck("Blocks", cards=(SpecialCard("Creeper", parse_steps("draw 3 when drawn")),)))
    app.sit_down(THREE, "blocks")
    app.write("deal", "flip red-5")
    app.tap("Draw", "Ann", "Creeper +3")
    assert (app.log[-1], app.state.hand("Ann")) == ("Ann draw 3", 11)


def test_its_new_card_is_shown_to_the_camera(open_app):
    desk = Desk()
    desk.lay_out(["green-flip"])  # art that no UNO deck has
    app = open_app(tablet=tablet(desk))
    app.shell.preferences["teaching-camera"] = "0"
    app.tap("New game")
    make_dino_uno(app)
    app.tap("Show it now")
    app.until(lambda: app.buttons("Keep 1 card"))
    app.tap("Keep 1 card")
    app.until(lambda: stored_deck("dino-uno").cards == ["wild-dads-t-rex"])


def test_it_is_changed_shared_deleted_and_opened_again(app, tmp_path):
    app.tablet.export_folder = lambda: tmp_path
    app.tap("New game")
    make_dino_uno(app)
    app.tap("Later")
    open_editor(app, "Change Dino UNO")
    app.tap("No Mercy", "Dad’s T. rex!", "Copies: less", "That’s our card", "Close", "Keep working", "Save")
    deck = load_edition("dino-uno")
    assert (deck.size(), deck.rules.knock_out) == (171, 25)

    open_editor(app, "Change Dino UNO")
    app.tap("Share as a file")
    app.until(lambda: app.buttons("OK"))
    app.tap("OK", "Delete", "Delete")
    app.until(lambda: not app.shell.sheets)
    assert (user_files(), app.shell.page.offer.name) == ({}, "classic")

    app.tap("Another deck", "Open a file")
    app.until(lambda: app.buttons("dino-uno.toml"))
    app.tap("dino-uno.toml")
    app.until(lambda: not app.shell.sheets)
    assert (load_edition("dino-uno"), app.shell.page.offer.name) == (deck, "dino-uno")


def test_what_cannot_be_played_is_explained(app):
    user_folder().mkdir(parents=True)
    (user_folder() / "typo.toml").write_text('extends = "clasic"')
    app.tap("New game", "Another deck")
    assert "did you mean 'classic'" in app.words
    app.tap("Make a deck")
    app.until(lambda: app.buttons("Save"))
    app.tap("Save")
    assert app.toast == "Give the deck a name first."
    app.tap("Add its special card")
    app.type("Hop")
    app.tap(
        "Pick what it does",
        "More…",
        "The next player picks the colour.",
        "Done",
        "In every colour",
        "That’s our card",
    )
    assert app.toast == "Only a wild has a colour to pick."
