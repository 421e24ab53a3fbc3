import json

import pytest

from kibitz.presenter import table
from kibitz.presenter.uno.counting import card_count, typed_after, typed_total
from kibitz.presenter.values import PromptKind
from kibitz.rules.editions import BUILT_IN

DEALT = "deal", "flip red-4"


@pytest.mark.parametrize("edition", ["classic", "something-wild"])
def test_a_view_is_plain_data(screen, edition):
    data = json.loads(json.dumps(table.to_json(screen(edition).view)))
    assert [seat["name"] for seat in data["seats"]] == ["Ann", "Ben", "Cy"]
    assert data["prompt"]["id"]


def test_a_prompt_keeps_its_id_until_the_game_moves_on(screen):
    one = screen(lines=DEALT)
    first = one.prompt.id
    one.session.pause(True).result()
    assert table.present(one.snapshot).prompt.id == first
    one.tap("draw", "pass", "draw", "pass", "draw", "pass")
    assert (one.prompt.title, one.prompt.id != first) == ("Ann’s turn", True)


def test_a_draw_two_speaks_to_its_victim_and_offers_no_draw_for_the_next_player(screen):
    one = screen(lines=DEALT)
    one.tap("red-draw-two")
    assert (one.prompt.title, one.prompt.text, one.lit) == ("Ben, draw 2.", "Then it’s Cy’s turn.", ["Ben"])
    one.tap("done")
    assert (one.log[-1], one.lit, one.state.hand("Cy")) == ("Ben take", ["Cy"], 7)


def test_a_card_that_may_cut_in_on_a_wild_draw_four_is_not_given_to_its_victim_unasked(screen):
    one = screen("ariel", lines=[*DEALT, "Ann play wild-draw-four red"])
    one.tap("other", "wild-part-of-your-world")
    assert (one.prompt.title, one.log[-1]) == ("Who played it?", "Ann play wild-draw-four red")


def test_nobody_is_told_to_draw_a_penalty_that_play_has_gone_on_from(screen):
    one = screen(lines=[*DEALT, "Ann play wild-draw-four red"])
    one.write("Cy play red-1")
    assert (one.prompt.kind, one.said) == (PromptKind.TURN, [])


@pytest.mark.parametrize(
    ("edition", "lines", "said"),
    [
        ("classic", ["Ann play red-skip"], "Ben misses a turn."),
        ("classic", ["Ann play red-reverse"], "Play goes the other way."),
        ("classic", ["rule seven-zero on", "Ann play red-0"], "Everyone, pass your cards to the left."),
        ("classic", ["rule seven-zero on", "Ann play red-7", "Ann swap Cy"], "Ann and Cy, swap hands."),
        ("ariel", ["Ann play wild-part-of-your-world blue"], "Ann, take the red 4 into your hand."),
        ("hannah-montana", ["Ann play wild-best-of-both-worlds red"], "Ben and Cy, draw 1 each."),
        (
            "hannah-montana",
            ["Ann play wild-draw-four red", "Ben play wild-best-of-both-worlds"],
            "Blocked! Ben draws nothing.",
        ),
    ],
)
def test_a_special_card_is_shown_and_spoken(screen, edition, lines, said):
    one = screen(edition, lines=DEALT)
    for line in lines:
        one.write(line)
    assert one.said[-1] == said
    assert said in (one.prompt.title, one.prompt.text)


def test_a_total_is_typed_as_a_sum(screen):
    typed = ""
    for key in "+020++7+99999":
        typed = typed_after(typed, key)
    assert (typed, typed_total(typed)) == ("20+7+9999", 10026)
    one = screen(mode="scores")
    one.session.edit(card_count(one.snapshot, player="Ben").score_total(27).edits).result()
    assert one.state.scores()["Ben"] == 27


def test_a_scan_is_questioned_where_the_discard_pile_is_not_known(screen):
    assert "discard pile" in card_count(screen(mode="scores").snapshot, player="Ben").doubt(["red-5"], 0)


def test_a_higher_target_is_offered_after_a_win_and_not_after_an_early_end(screen):
    assert screen(lines=["Ann points 510"]).prompt.option("play on").label == "Play on to 750"
    ended = screen(lines=["Ann points 40", "end"]).prompt
    assert (ended.kind, ended.option("play on")) == (PromptKind.OVER, None)


@pytest.mark.parametrize("edition", [name for name in BUILT_IN if name != "something-wild"])
def test_the_setup_names_one_hand_size(screen, edition):
    steps = " ".join(screen(edition, lines=["rule hand-size 5"]).prompt.notes)
    assert ("deal 5 cards each" in steps, "seven" in steps) == (True, False)
