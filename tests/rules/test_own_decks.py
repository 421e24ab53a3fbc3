"""Whatever loads, works; and the decks that the app makes."""

from dataclasses import replace

import pytest
from tests.rules.helpers import check, dealt, replayed

from kibitz.cli.main import main
from kibitz.errors import KibitzError
from kibitz.rules import events as ev
from kibitz.rules.cards import card_named, is_card_name
from kibitz.rules.editions import (
    extended,
    list_editions,
    load_edition,
    parse_edition,
    user_files,
    user_folder,
)
from kibitz.rules.editions.own import BASES, OwnDeck, SpecialCard, delete_deck, open_deck, save_deck
from kibitz.rules.errors import EditionError
from kibitz.rules.log import load_log, read_log, replay
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event
from kibitz.rules.steps import parse_steps

BASE = 'extends = "classic"\n'
STORM = SpecialCard("Storm!", parse_steps("others draws 2"))


def every(lines, players="Ann Ben Cy", **expected):
    return check(dealt() + lines, "every-step.toml", players, **expected)


def test_a_skip_is_blocked_or_reflected_as_a_penalty_is():
    every("Ann play red-skip; Ben play wild-duck blue", turn="Ben", colour="red")
    every("rule block-uses-turn; Ann play red-skip; Ben play wild-duck", turn="Cy")
    every("Ann play red-skip; Ben play wild-bounce blue", turn="Cy", colour="blue")
    every("Ann play red-skip; Ben play wild-bounce blue", "Ann Ben", turn="Ben")
    every("Ann play red-skip; Cy draw; Ben play wild-bounce !out-of-turn")


def test_a_drawing_until_a_colour_is_reflected():
    every("Ann play wild-fishing red; Ben play wild-bounce blue; Ann draw 4", turn="Cy", hands=[6, 2, 3])


def test_a_card_that_costs_more_cards_does_so_only_straight_after_a_draw():
    every(
        "Ann draw 3 !not-allowed; Ann draw; Ann draw 3; Ann draw 3; Ann draw 2 !not-allowed", hands=[10, 3, 3]
    )
    every("Ann play red-draw-two; Ben draw 2; Ben draw 3", hands=[2, 8, 3], turn="Cy")
    every("Ann draw; Ben play red-1; Ann draw 3 !out-of-turn")


def test_discard_any_takes_no_more_than_the_hand():
    every(
        "Ann play wild-pack; Ann discard wild red-1 red-2 !not-allowed; Ann discard wild blue-1",
        round_winner="Ann",
    )


@pytest.mark.parametrize(
    ("card", "effect", "message"),
    [
        ("wild-a", "block 5", "'block 5' of wild-a .* 5 has neither"),
        ("wild-a", "challenge colour", "gives a penalty"),
        ("red-a", "next picks colour", "Only a wild"),
        ("wild-a", "flip", "only one side"),
        ("wild-a", "give when drawn", "Nobody's name"),
        ("wild-a", "turn to named", "Nobody's name"),
        ("wild-a", "give 1 to player", "to yourself"),
        ("wild-a", "skip, play again", "'skip' .* who goes next"),
        ("wild-a", "play again, turn to chosen", "who goes next"),
        ("wild-a", "penalty 1, penalty 2 to chosen", "only one penalty"),
        ("wild-a", "take top, take top", "only happen once"),
        ("teal-draw-five", "penalty 5", "this deck has no teal"),
    ],
)
def test_what_could_not_work_is_refused_by_name(card, effect, message):
    with pytest.raises(EditionError, match=f"line 2: .*{message}"):
        parse_edition(BASE + f'[cards.{card}]\neffect = "{effect}"')


def test_a_card_that_may_interrupt_still_blocks():
    card = '| [cards.wild-a]\n| effect = ["any time", "block draw-two"]\n'
    lines = "players A B C\ndeal\nflip red-1\nA play red-draw-two\nB play wild-a\nB play red-3"
    result = replay(read_log(f"edition ours\n| {BASE}{card}{lines}"))
    assert (result.fouls, result.state.hands) == ([], (6, 5, 7))


def test_a_deck_needs_a_card_to_start_on():
    with pytest.raises(EditionError, match="a round starts on a number"):
        parse_edition("[cards]\nhop = { count = 9 }")


def test_a_users_file_keeps_a_name_that_was_built_in_later():
    user_folder().mkdir(parents=True)
    (user_folder() / "flip.toml").write_text(BASE)
    assert [edition.size() for edition in list_editions() if edition.name == "flip"] == [108]
    assert (load_edition("flip").size(), OwnDeck(base="flip").edition().size()) == (108, 112)


def test_a_deck_can_name_its_colours():
    colours = 'colours = ["red", "yellow", "green", "blue", "teal"]\n'
    edition = parse_edition(BASE + colours + "[cards.teal-draw-five]")
    assert [kind.card for kind in edition.kinds if "teal" in kind.card] == ["teal-draw-five"]
    assert parse_edition(edition.text) == edition


def test_a_game_stored_by_the_first_release_keeps_the_cards_that_it_had():
    top = 'format = 1\nname = "old"\nblanks = 0\nundealt = 1\ncuts = false\n[rules]\n[cards]\n'
    cards = '1 = { count = 9 }\norange-juice = { count = 1, effect = ["challenge colour"] }'
    embedded = "".join(f"| {line}\n" for line in (top + cards).split("\n"))
    result = replay(
        read_log(f"edition old\n{embedded}players A B\ndeal\nflip red-1\nA play red-orange-juice")
    )
    assert (result.fouls, result.state.deck.size) == ([], 40)
    assert parse_edition(result.state.edition.text) == result.state.edition


OLD_FILE = (
    BASE + '[cards.teal-draw-five]\neffect = "penalty 5"\n[cards.wild-a]\neffect = "skip, play again"\n'
)
OLD_ROUND = "players A B C\ndeal\nflip red-1\nA play red-teal-draw-five\nB take\n"


@pytest.mark.parametrize("edition", ["old", "old.toml", "old\n| " + OLD_FILE.strip().replace("\n", "\n| ")])
def test_a_file_that_the_first_release_took_plays_as_it_did_with_a_warning(edition, tmp_path, capsys):
    user_folder().mkdir(parents=True)
    for folder in tmp_path, user_folder():
        (folder / "old.toml").write_text(OLD_FILE)
    (log := tmp_path / "game.txt").write_text(f"edition {edition}\n{OLD_ROUND}")
    state = replay(load_log(log)).state
    assert (state.deck.size, state.hands) == (113, (6, 12, 7))
    assert parse_edition(state.edition.text) == state.edition  # as a game stores it
    assert main(["referee", str(log)]) == 0
    colour, step = capsys.readouterr().err.splitlines()
    assert ("no teal" in colour, "cannot work" in step) == (True, True)


def test_such_a_file_is_listed_if_it_is_stored_and_refused_if_it_is_new(tmp_path, capsys):
    (new := tmp_path / "new.toml").write_text(OLD_FILE)
    assert (main(["editions", str(new)]), main(["import", str(new)]), user_files()) == (2, 2, {})
    assert capsys.readouterr().err.count("line 2: this deck has no teal") == 2
    user_folder().mkdir(parents=True)
    new.rename(user_folder() / "old.toml")
    assert (main(["editions"]), main(["editions", "old"]), list_editions()[-1].name) == (0, 0, "old")
    assert capsys.readouterr().err.count("warning: edition old: line 2: this deck has no teal") == 2


def test_an_announced_step_that_cannot_work_is_a_warning():
    ((_, warning),) = replayed('Ann announce red-hop "Hop!" next picks colour', "remix").warnings
    assert explain(warning) == "Part of red Hop! can never happen: The next player picks the colour."


@pytest.mark.parametrize(
    ("title", "card"),
    [
        ("Dad's Stinky Sock!", "wild-dads-stinky-sock"),
        ("+10", "wild-plus-10"),
        ("10", "wild-10"),
        ("+4", "wild-draw-four"),
        ('Say "#1", twice', "wild-say-1-twice"),
        ("🐸", "wild-f09f90b8"),
        ("Ёжик İ", "wild-ёжик-i"),
    ],
)
def test_a_remix_card_keeps_what_the_child_wrote(title, card):
    assert card_named("wild", title) == card
    assert is_card_name(card)
    line = format_event(ev.AnnounceCard("Ann", card, (), title))
    result = replayed(f"{line}; deal; flip red-1; Ben play {card} !out-of-turn", "remix")
    assert result.state.deck.kind(card).title == title


def test_a_ruling_names_a_card_by_its_title():
    lines = 'Ann announce blue-sock "Dad\'s Sock!"; deal; flip red-1; Ann play blue-sock !no-match'
    assert explain(replayed(lines, "remix").fouls[0][1]).startswith("Blue Dad's Sock! doesn't go on red 1.")


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    "title", ["Storm!", "Skip", "+2", "Draw Four", "Wild Thing", "Orange Crush", "5", "🐸"]
)
@pytest.mark.parametrize("wild", [True, False])
def test_a_special_card_of_any_name_adds_to_the_deck_and_opens_again(base, title, wild):
    special = replace(STORM, title=title, wild=wild, count=2)
    deck = save_deck(OwnDeck("Ours", base, (special,)))
    assert [replace(card, key="") for card in deck.cards] == [special]
    assert load_edition("ours").size() == load_edition(base).size() + (2 if wild else 8)
    assert extended("ours") == base


def test_a_damaged_edition_is_not_taken_for_one_that_extends_nothing():
    save_deck(OwnDeck("Ours", "flip"))
    user_files()["ours"].write_text('extends = "flip', encoding="utf-8")
    with pytest.raises(KibitzError, match=r"ours\.toml"):
        extended("ours")
    assert extended("no such edition") == ""


def test_a_new_deck_replaces_no_other():
    names = [save_deck(OwnDeck(title)).name for title in ("Flip", "Ours", "ours!", "../..", "CON")]
    assert names == ["flip-2", "ours", "ours-2", "2e2e2f2e2e", "con-2"]
    assert sorted(user_files()) == sorted(names)


def test_a_renamed_card_keeps_its_name_in_logs():
    deck = save_deck(OwnDeck("Ours", cards=(STORM,)))
    deck = save_deck(replace(deck, title="Theirs", cards=(STORM, replace(deck.cards[0], title="Gale"))))
    assert (deck.name, deck.title) == ("ours", "Theirs")
    assert [(card.key, card.title) for card in deck.cards] == [
        ("wild-storm", "Gale"),
        ("wild-storm-2", "Storm!"),
    ]


def test_changing_or_deleting_a_typed_file_loses_nothing():
    typed = (
        BASE
        + "[rules]\nstacking = true  # as Gran plays\n[cards]\n0 = { count = 0 }\nwild-hop = { spare = 2 }\n"
    )
    user_folder().mkdir(parents=True)
    (user_folder() / "Our Deck.toml").write_text(typed)
    deck = open_deck("our-deck")
    edition = save_deck(replace(deck, cards=(*deck.cards, STORM))).edition()
    assert (edition.rules.stacking, edition.size()) == (True, 108 - 4 + 1 + 4)
    assert [kind.spare for kind in edition.kinds if kind.card == "wild-hop"] == [2]
    delete_deck("our-deck")
    assert (user_folder() / "earlier" / "Our Deck.toml").read_text() == typed
    assert load_edition(user_folder() / "earlier" / "Our Deck-2.toml").kinds == edition.kinds
    with pytest.raises(KibitzError, match="no longer here"):
        open_deck("our-deck")
