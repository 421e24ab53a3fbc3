"""Flip and No Mercy at a scripted table."""

from dataclasses import replace

import pytest
from tests.follow.table import Table

from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz_datasets.simulators.uno import UnoSimulator
from kibitz_vision.observations import PileFound, PileGone


def flipped():
    """Everyone has played once, so their seats are known, and then Ann plays a Flip."""
    return Table(edition="flip").play("Ann red-1, Ben red-2, Cy red-3, Ann red-flip")


def dark():
    table = flipped()
    table.lay("Ann", "teal-5")
    table.draw("Ann")
    return table


def test_no_disturbance_of_the_draw_pile_is_a_draw_while_the_piles_are_being_turned():
    table = flipped()
    table.draw("Ben", 0.84, after=1.2)
    table.lay("Ann", "teal-5", after=4)
    for taken, after in (0.87, 1), (0.68, 1.8), (0.26, 0.4):
        table.draw("Ann", taken, after)
    assert table.play("Ben teal-6").hands == [5, 5, 6]


def mercy(*rules):
    return Table(edition="no-mercy", rules=rules).play("Ann red-1, Ben red-2, Cy red-3")


def told(table):
    """The lines after the first lap, none of which was ever a foul."""
    assert not table.ever
    return table.lines[3:]


@pytest.mark.parametrize("by", ["Ann", "Ben"])
@pytest.mark.parametrize("shape", [{}, {"laid": 0.03, "moved": 1.0}, {"laid": 0.01, "lifted": 1.0}])
def test_both_piles_are_turned_over_by_anyone(by, shape):
    table = flipped()
    table.square_up(by, "red-flip")
    table.lay(by, "teal-5", **shape)
    table.draw(by)
    table.play("Ben pink-5")
    assert told(table) == ["Ann play red-flip", "flip teal-5", "Ben play pink-5"]


@pytest.mark.parametrize("by", ["Ann", "Ben"])
def test_a_wild_that_shows_while_the_pile_is_gathered_is_no_play_though_both_sides_have_one(by):
    table = flipped()
    table.lay(by, "wild")
    table.lay(by, "teal-5")
    table.draw(by)
    assert told(table.play("Ben pink-5")) == ["Ann play red-flip", "flip teal-5", "Ben play pink-5"]


def test_a_pile_that_is_held_up_for_long_is_no_new_deal():
    table = flipped()
    table.see(PileGone(table.later()))
    table.see(PileFound(table.later(10), (("wild", 1.0),), under_way=0.9))
    table.play("Ben pink-5")
    assert told(table) == ["Ann play red-flip", "flip wild pink", "Ben play pink-5"]


def test_a_pile_that_is_turned_after_a_winning_flip_is_no_new_deal():
    table = Table(edition="flip", rules=["hand-size 1"]).play("Ann red-flip")
    table.see(PileGone(table.later()))
    table.see(PileFound(table.later(), (("teal-5", 1.0),)))
    table.wait()
    assert (table.state["round_winner"], table.state["side"]) == ("Ann", "dark")


def test_a_flip_that_was_turned_under_before_it_was_read():
    table = Table(edition="flip").play("Ann red-1, Ben red-2, Cy red-3, Ann orange-7, Ann draw, Ben orange-1")
    assert told(table) == ["Ann play red-flip", "flip orange-7", "Ben play orange-1"]
    assert "Ann play red-flip" in table.guessed


def test_one_colour_misread_as_the_other_sides_turns_nothing():
    table = Table(edition="flip").play("Ann red-1, Ben red-2, Cy red-3, Ann pink-7, Ben red-8, Cy blue-8")
    assert told(table) == ["Ann play red-7", "Ben play red-8", "Cy play blue-8"]


def test_a_draw_follows_the_turning_and_the_first_flip_comes_back():
    table = dark().play("Ben draw, Cy teal-flip, Cy red-flip, Cy draw, Ann red-4")
    assert told(table)[2:] == ["Ben draw", "Ben pass", "Cy play teal-flip", "flip red-flip", "Ann play red-4"]


def test_a_drawing_until_a_colour_is_one_line_that_grows():
    table = dark().play("Ben wild-draw-colour" + ", Cy draw" * 5 + ", Ann pink-1")
    assert told(table)[2:] == ["Ben play wild-draw-colour pink", "Cy draw 5", "Ann play pink-1"]


def test_a_reach_that_is_reported_as_it_arrives_and_as_it_leaves_draws_one_card():
    table = dark().play("Ben wild-draw-colour, Cy draw")
    table.draw("Cy", taken=0.6)
    table.draw("Cy", after=0.35)
    assert told(table.play("Ann pink-1"))[3] == "Cy draw 2"


def test_the_hand_that_has_drawn_for_a_colour_may_touch_the_pile_again_and_take_nothing():
    table = dark().play("Ben wild-draw-colour, Cy draw, Cy draw")
    table.draw("Cy", taken=0.1, after=1.2)
    assert told(table.play("Ann pink-1"))[3] == "Cy draw 2"


def test_a_bluffer_who_draws_instead_was_challenged():
    table = dark().play("Ben wild-draw-colour" + ", Ben draw" * 3 + ", Cy pink-1")
    assert told(table)[3:] == ["Cy challenge", "verdict guilty", "Ben draw 3", "Cy play pink-1"]


def test_drawing_for_a_winning_card_does_not_reopen_the_round():
    table = dark()
    table.tap("Ben count 1")
    table.play("Ben wild-draw-colour" + ", Cy draw" * 6).wait()
    assert (table.state["round_winner"], table.lines[-1]) == ("Ben", "Cy draw 6")


def test_a_drawing_that_nobody_saw_is_a_guess():
    table = Table(edition="no-mercy", draw_pile=False).play("Ann wild-colour-roulette, Cy green-1")
    assert table.lines == ["Ann play wild-colour-roulette green", "Ben draw 3", "Cy play green-1"]
    assert "Ben draw 3" in table.guessed


def test_a_stack_is_picked_up_card_by_card():
    table = mercy().play("Ann red-draw-two, Ben wild-draw-ten" + ", Cy draw" * 12 + ", Ann blue-4")
    assert (told(table)[2:], table.hands) == (["Cy take", "Ann play blue-4"], [4, 5, 18])


@pytest.mark.parametrize(
    "cards",
    ["red-discard-all red-4 red-skip", "red-4 red-skip red-discard-all", "red-4 red-discard-all red-skip"],
)
def test_the_cards_of_a_discard_all_are_laid_in_any_order(cards):
    table = mercy().play(", ".join(f"Ann {card}" for card in cards.split()) + ", Ben red-9")
    assert table.lines[3:] == ["Ann play red-discard-all", "Ann discard red-4 red-skip", "Ben play red-9"]


def test_a_discard_all_that_is_laid_card_by_card_down_to_the_last_gets_its_reminder():
    table = mercy()
    table.play("Ann red-discard-all, Ann red-4, Ann red-6, Ann red-skip, Ann red-8")
    reminders = [said.time for said in table.transcript.said if said.statement.kind == "uno"]
    assert (table.hands[0], reminders[-1:]) == (1, [table.time])


def test_cards_that_go_down_hidden_under_it_are_a_guess():
    table = mercy().play("Ann red-discard-all, Ben red-9")
    assert told(table)[1] == "Ann discard unknown"
    assert "Ann discard unknown" in table.guessed


def test_matching_a_card_left_on_a_discard_all_is_no_foul():
    assert told(mercy().play("Ann red-discard-all, Ann red-4, Ben blue-4"))[-1] == "Ben play blue-4"


def test_play_goes_on_without_a_player_who_is_knocked_out():
    table = mercy()
    table.tap("Ben count 20")
    table.play("Ann wild-draw-six" + ", Ben draw" * 5 + ", Cy red-4, Ann red-6, Cy red-8")
    assert (table.state["knocked_out"], table.hands, table.ever) == (["Ben"], [4, 0, 4], set())


def test_a_count_that_has_drifted_neither_keeps_a_player_in_nor_puts_them_out():
    low, high = mercy(), mercy()
    low.tap("Ben count 22")
    low.play("Ann red-4, Ben draw, Ben draw, Cy red-6, Ann red-8, Cy red-9")
    assert (low.state["knocked_out"], low.fouls) == (["Ben"], [])
    high.tap("Ben count 24")
    high.play("Ann red-4, Ben draw, Ben red-6, Cy red-8, Ann red-9, Ben blue-9")
    assert (high.state["knocked_out"], high.fouls, high.lines[-1]) == ([], [], "Ben play blue-9")


def test_a_skip_answers_a_skip():
    table = Table(rules=["answer-skips"]).play("Ann red-1, Ben red-2, Cy red-3, Ann red-skip, Ben blue-skip")
    assert (told(table)[-1], table.state["turn"]) == ("Ben play blue-skip", "Ann")


def follow_simulated_round(edition, players, seed):
    """Shows a simulated round card by card. Returns the table, the true plays and the true winner."""
    simulator = UnoSimulator(replace(load_edition(edition), cuts=False), players.split(), seed, quiet=True)
    table, plays, mover = None, [], players.split()[-1]
    for event in simulator.round():
        match event:
            case ev.Flip() if table is None:
                table = Table(event.card, players, edition)
            case ev.Flip():
                if not plays:
                    table.brush(mover, 0.9)  # a further first card comes off the draw pile
                table.lay(mover, event.card)
                if plays or simulator.state.side == "dark":
                    table.draw(mover)  # the draw pile is turned over too
            case ev.Play():
                table.lay(mover := event.player, event.card)
                plays.append((mover, event.card))
            case ev.Discard():
                for card in event.cards:
                    table.lay(mover, card)
            case ev.Draw() | ev.Take():
                for _ in range(event.count if isinstance(event, ev.Draw) else simulator.taken):
                    table.draw(event.player)
    table.lay_out(*(" ".join(hand) for hand in simulator.hands.values() if hand))
    return table, plays, simulator.round_winner


def followed_plays(table):
    return [
        (entry.event.player, entry.event.card)
        for entry in table.match.entries
        if isinstance(entry.event, ev.Play)
    ]


@pytest.mark.parametrize(("edition", "players"), [("flip", "Ann Ben Cy"), ("no-mercy", "Ann Ben")])
def test_a_whole_round_is_followed(edition, players):
    table, plays, winner = follow_simulated_round(edition, players, seed=1)
    assert (followed_plays(table), table.state["round_winner"], table.ever) == (plays, winner, set())


def test_whoever_cuts_in_before_their_seat_is_known_is_named_by_the_later_turns():
    table = Table("green-6", "Ann Ben Cy Dee", "ariel").play("Ann green-reverse")
    table.lift("Cy", "green-6")
    table.lay("Cy", "wild-part-of-your-world", after=1)
    table.play("Dee yellow-1, Cy green-1, Ben green-3, Ann green-5, Dee green-9")
    assert [line.split()[0] for line in table.lines] == ["Ann", "Cy", "Dee", "Cy", "Ben", "Ann", "Dee"]


def test_a_discard_all_on_top_of_the_other_cards_may_be_a_second_one():
    table = mercy().play("Ann red-discard-all, Ann red-4, Ann red-discard-all, Ben red-9")
    held = table.hands[0]
    assert table.match.follower.belief.chance(lambda one: one.hand("Ann") == held - 1) > 0.1


def test_a_top_card_that_is_only_a_guess_gets_nobody_accused():
    table = mercy().play("Ann red-discard-all, Ann red-4, Ben blue-7")
    table.lift("Ben", "red-4")
    table.play("Ben blue-discard-all")
    assert len(table.said("foul")) == 1
