import threading

import numpy as np
import pytest
from tests.ui.camera import Scene

from kibitz.storage.records import Mode
from kibitz.ui.kit.video import Live, PhotoView
from kibitz.ui.table.page import STALL
from kibitz_vision.observations import Arm, PileChange, Piles, Place

THREE = "Ann", "Ben", "Cy"


def at_table(app, edition="classic", **settings):
    app.sit_down(THREE, edition, **settings)
    app.write("deal", "flip red-4")
    return app


@pytest.fixture
def table(app):
    return at_table(app)


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def watched(open_app, scene):
    app = at_table(open_app(**scene.options), mode=Mode.CAMERA, camera="0")
    app.until(lambda: "Watching" in app.words)
    return app


def test_the_referee_speaks_only_when_there_is_something_to_say(table):
    table.play("red-5")
    assert table.tablet.said == []
    table.play("red-draw-two", "wild")
    table.tap("green")
    table.wait(STALL + 1)
    table.wait(STALL + 1)
    assert table.tablet.said == ["Cy, draw 2.", "Ann, pick a colour.", "Ben, it’s your turn."]
    table.tap("Sound")
    table.play("green-draw-two")
    assert len(table.tablet.said) == 3
    assert "Cy, draw 2." in table.words


def test_a_special_cards_name_is_shown_large_until_play_goes_on_and_the_prompt_never_is(table):
    callout = table.table.arena.callout
    table.play("red-draw-two")
    assert (callout.words.text, "Ben, draw 2." in table.words) == ("Draw Two", True)
    table.play("red-1")
    table.wait(STALL + 1)
    assert (callout.words.text, table.tablet.said[-1]) == ("", "Ann, it’s your turn.")


def test_a_wild_draw_four_is_announced_though_nobody_taps_its_colour(table):
    table.play("wild-draw-four")
    table.tap("green")
    assert table.tablet.said == ["Ann, pick a colour. Ben, draw 4, or challenge."]


def test_a_tap_is_not_taken_while_the_last_one_is_still_being_saved(table):
    slow_disk = threading.Event()
    table.shell.session.stored(lambda _store: slow_disk.wait())
    (draw,) = table.buttons("Draw")
    table.press(*draw.to_window(*draw.center))
    table.step(0.5)
    table.press(*draw.to_window(*draw.center))
    slow_disk.set()
    table.settle()
    assert table.log[2:] == ["Ann draw"]
    table.tap("Pass")
    assert table.state.turn == "Ben"


def test_a_double_tap_on_the_score_does_not_deal_the_next_round(table):
    table.write("Ann wins")
    table.tap("Count the cards", "wild")
    (score,) = table.buttons("Score 50 points")
    place = score.x + 100, score.center_y
    for _ in range(2):
        table.press(*place)
        table.settle()
    assert table.log[-1] == "left wild"
    table.wait(0.4)
    table.touch(*place)
    assert table.state.round_number == 2


def test_six_quick_taps_on_draw_draw_one_card(table):
    before, place = table.log, tuple(table.buttons("Draw")[0].center)
    for _ in range(6):
        table.press(*place)
        table.wait(0.15)
    assert table.log == [*before, "Ann draw"]


@pytest.mark.parametrize("size", [(1024, 694), (768, 954), (390, 664), (360, 560)])
def test_the_keypad_stays_where_it_is_while_cards_are_counted(open_app, size):
    app = open_app(size=size)
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4", "Ann count 1", "Ben count 2", "Ann play red-5")
    app.tap("Count the cards")
    places = set()
    for _ in range(4):  # none, too few, all and too many, which each have their own words
        (key,) = app.buttons("wild")
        places.add((key.to_window(*key.pos), tuple(key.size)))
        app.tap("wild")
    assert app.buttons("Score 200 points") and len(places) == 1


def test_a_gentle_foul_is_explained_and_taken_back(table):
    table.play("green-5")
    assert table.table.arena.refused.name == "green-5"
    assert table.tablet.said == ["Oops! Green 5 doesn't go on red 4. Play red, a 4 or a wild."]
    assert not table.buttons("Penalty: draw 2")
    table.tap("Take it back")
    assert (table.state.top, table.state.turn) == ("red-4", "Ann")
    assert table.table.arena.refused.name == ""


def test_a_strict_foul_names_its_player_and_offers_a_penalty(table):
    table.tap("Menu", "Referee", "Strict", "Done", "Cy", "Played a card", "red-1")
    assert table.tablet.said == ["Foul by Cy. It's Ann's turn, not Cy's."]
    table.tap("Penalty: draw 2")
    assert table.state.hand("Cy") == 9


def test_a_silent_referee_lets_a_foul_stand(table):
    table.tap("Menu", "Referee", "Silent", "Done")
    table.play("green-5")
    table.wait(STALL + 1)
    assert (table.state.top, table.tablet.said) == ("green-5", [])


def test_a_foul_that_keeps_coming_offers_its_house_rule(table):
    table.tap("Cy", "Played a card", "red-4")
    assert not table.buttons("Make it a house rule")
    table.tap("Take it back", "Ben", "Played a card", "red-4", "Make it a house rule")
    assert (table.state.rules.jump_in, table.state.hand("Ben"), table.state.turn) == (True, 6, "Cy")


def test_a_coached_player_is_prompted_to_call(table):
    table.write("Ann count 2")
    table.play("red-5")
    assert table.tablet.said == ["Ann, say UNO!"]
    assert "Ann, say UNO!" in table.words


def test_nothing_gives_an_uncoached_player_away_and_a_catch_is_dated_back(table):
    table.tap("Ann", "Remind to call UNO", "Done")
    screens = set()
    for count in 4, 3, 2:
        table.write("set turn Ann", "set top red-4", f"Ann count {count}")
        table.write("Ann play red-5" if count == 4 else "Ann play unknown", "set top red-5")
        screens.add(table.words)
    assert len(screens) == 1
    assert table.tablet.said == []
    table.play("red-6")
    table.tap("No UNO? Caught!", "Ann", "Cy")
    assert table.log[-2:] == ["Cy catch Ann", "Ben play red-6"]
    assert table.state.hand("Ann") == 3


def test_a_catch_with_no_grounds_logs_nothing(table):
    table.tap("No UNO? Caught!", "Ann", "Cy")
    assert "No penalty" in table.words
    assert table.log == ["deal", "flip red-4"]


def test_the_challenger_is_told_what_to_look_for(app):
    at_table(app, "ariel").play("wild-draw-four")
    app.tap("blue", "Challenge")
    assert "Ben, look at Ann’s hand. Is there a red card, or any wild?" in app.words
    app.tap("Yes, a bluff")
    assert (app.state.hand("Ann"), app.state.turn) == (10, "Ben")


def test_a_wild_draw_four_can_be_blocked(app):
    at_table(app, "hannah-montana").play("wild-draw-four")
    app.tap("blue", "Block")
    assert (app.state.hand("Ben"), app.state.colour, app.state.owed) == (6, "blue", None)


def test_a_private_scan_shows_and_keeps_only_the_verdict(watched, scene):
    watched.write("Ann count 4", "Ann play wild-draw-four blue")
    watched.tap("Challenge", "Show only the camera")
    watched.until(lambda: "I can read 0 of 3 cards" in watched.words)
    scene.lay("green-8", "yellow-2")
    watched.until(lambda: "I can read 2 of 3 cards" in watched.words)
    assert not watched.widgets(PhotoView)
    scene.lay("green-8", "yellow-2", "red-3")
    watched.until(lambda: "It was a bluff!" in watched.words)
    assert not watched.shell.snapshot.watching
    watched.tap("Hand’s down, carry on")
    assert watched.log[-2:] == ["Ben challenge", "verdict guilty"]
    assert b"green-8" not in watched.shell.session.path.read_bytes()


def test_a_misread_is_mended_in_two_taps(watched):
    watched.see(PileChange(5, 1, (("red-6", 0.95), ("red-8", 0.04)), arm=Arm(0)))
    watched.tap("Top card", "It was red-8")
    assert watched.log[-1] == "Ann play red-8"


def test_a_question_is_answered_with_one_tap(watched):
    watched.see(PileChange(5, 1, (("red-6", 0.51), ("red-9", 0.49)), arm=Arm(0)))
    assert "Which card was that?" in watched.words
    watched.tap("red-9")
    assert watched.state.top == "red-9"


def test_the_preview_shows_the_piles_and_nothing_else(watched, scene):
    watched.tap("Keypad")
    watched.wait(0.3)
    watched.tap("Keypad")
    assert all(live.picture is None for live in watched.widgets(Live))
    watcher_thread = watched.shell.session.camera._watcher_thread
    watcher_thread.pause()  # or its watcher would put its own idea of the piles back
    watched.until(lambda seen=watcher_thread.frame: watcher_thread.frame.time > seen.time + 0.3)
    watcher_thread.piles = Piles(0, Place((400, 240), 100))
    watched.wait(0.2)
    draw, discard = (live.picture for live in watched.widgets(Live))
    assert draw is None
    assert np.shape(discard) == (160, 160, 3)


def test_a_lost_camera_brings_up_the_keypad_until_it_is_back(watched, scene):
    scene.plugged_in = False
    watched.until(lambda: "Camera lost" in watched.words)
    watched.play("red-5")
    scene.plugged_in = True
    watched.until(lambda: "Watching" in watched.words)
    assert watched.state.top == "red-5"
    assert not watched.buttons("red-6")


def test_a_pause_rests_the_camera_and_lets_the_screen_sleep(watched):
    watched.tap("Pause")
    watched.wait(STALL + 1)
    assert (watched.shell.snapshot.watching, watched.tablet.awake, watched.tablet.said) == (False, False, [])
    watched.tap("Carry on")
    assert watched.shell.snapshot.watching
    assert watched.tablet.awake


def test_leftover_cards_are_scanned_in_batches_checked_and_mended(watched, scene):
    watched.write("Ann play red-5", "Ben count 2", "Cy count 2", "Ann wins")
    scene.lay("red-4", "red-4", "wild", runners_up=["red-1"])
    watched.tap("Count the cards")
    watched.until(lambda: watched.buttons("Add 3 cards"))
    watched.tap("Add 3 cards")
    assert "Red 4 is one too many" in watched.words
    watched.tap("counted 0 red-4", "It was red-1")
    assert "3 of 4 cards so far" in watched.words
    scene.lay("red-4", "red-4", "wild", "blue-skip")
    watched.until(lambda: watched.buttons("Add 1 card"))
    watched.tap("Add 1 card")
    assert "All 4 cards are here" in watched.words
    watched.tap("Score 75 points")
    assert watched.log[-1] == "left red-1 red-4 wild blue-skip"
    assert "75 points for Ann!" in watched.words
    assert watched.shell.snapshot.watching  # for the next deal


def test_an_outlined_card_is_mended_by_a_tap_on_the_picture(watched, scene):
    watched.write("Ann wins")
    scene.lay("blue-1", "red-6", runners_up=["red-9"])
    watched.tap("Count the cards")
    watched.until(lambda: watched.buttons("Add 2 cards"))
    watched.touch(*watched.widgets(PhotoView)[0].on_screen((210, 130)))
    watched.tap("It was red-9", "Score 10 points", "Score 10 anyway")
    assert watched.log[-1] == "left blue-1 red-9"


def test_an_earlier_move_is_changed_only_after_a_preview(table):
    table.play("red-5", "red-6")
    table.tap("Menu", "Moves", "Ann played red 5")
    table.play("blue-4")
    assert "1 move would no longer count" in table.words
    table.tap("Leave it")
    assert table.state.top == "red-6"
    table.tap("Ben played red 6", "Add a move before", "Ben", "Drew a card")
    assert table.log[-2:] == ["Ben draw", "Ben play red-6"]


def test_a_missed_move_is_added_with_a_player_and_the_keypad(table):
    table.write("Ann play red-5", "Cy play red-6")
    table.tap("Menu", "Moves", "Cy played red 6", "Add a move before", "Ben", "red-1")
    assert (table.log[-2:], table.state.turn) == (["Ben play red-1", "Cy play red-6"], "Ann")


def test_scores_only_takes_four_taps_a_round_and_any_score_can_be_corrected(app):
    app.sit_down(THREE, mode=Mode.SCORES)
    app.tap("Ben", "8", "7", "Score 87 points", "Cy", "Tap cards", "wild", "red-3", "Score 53 points")
    assert "Ben deals" in app.words
    app.tap("Menu", "Scores", "Correct a score", "Ben won 87 points", "Change the points", "7", "8", "Save")
    assert "Ben: 87 becomes 78" in app.words
    app.tap("Change it", "Close", "Done")
    assert app.state.scores() == {"Ann": 0, "Ben": 78, "Cy": 53}
    app.tap("Undo", "Undo", "Undo", "Redo")
    assert app.state.scores() == {"Ann": 0, "Ben": 87, "Cy": 0}


def test_when_the_lowest_score_wins_each_loser_is_counted(app):
    app.sit_down(THREE, mode=Mode.SCORES)
    app.tap(
        "Menu",
        "House rules",
        "Lowest score wins",
        "Done",
        "Ben",
        "9",
        "Score 9 points",
        "4",
        "Score 4 points",
    )
    assert app.state.scores() == {"Ann": 9, "Ben": 0, "Cy": 4}


def test_the_table_is_set_as_it_is_now_in_one_step(table):
    table.tap("Menu", "Set the table", "Top card", "wild", "blue", "Whose turn", "Cy", "Counterclockwise")
    table.tap("Ben: more", "That’s the table")
    state = table.state
    assert (state.top, state.colour, state.turn, state.clockwise, state.hand("Ben")) == (
        "wild",
        "blue",
        "Cy",
        False,
        8,
    )
    table.tap("Undo")
    assert table.log == ["deal", "flip red-4"]


def test_a_player_joins_and_another_leaves(table):
    table.tap("Menu", "Players", "Someone joins")
    table.type("Dee")
    table.tap("Add", "Ann", "Deal 7 cards now", "Ben", "Leaves the game", "Yes")
    assert table.state.hand("Dee") == 7
    assert table.state.players == ("Ann", "Dee", "Cy")
    assert list(table.table.arena.seats) == ["Ann", "Dee", "Cy"]


def test_a_seat_turned_to_face_its_player_is_tapped_where_it_is_drawn(app):
    app.sit_down([*THREE, "Dee"])
    app.write("deal", "flip red-4")
    app.tap("Menu", "Referee", "The tablet lies flat", "Done")
    seat = app.table.arena.seats["Ben"]
    app.touch(seat.center_x, seat.center_y + seat.width / 2 - 5)
    assert app.top.player == "Ben"


def test_a_remix_card_is_made_kept_as_a_preset_and_played(open_app):
    app = open_app()
    app.sit_down(THREE, "remix")
    app.tap("Remix the deck", "Ben", "Make one", "A new card")
    app.type("Big Wave!")
    app.tap("blue", "Pick what it does", "Everyone else draws", "Cards: more", "Cards: more", "Done")
    app.tap("That’s our card", "Done", "Dealt? Start round 1")
    assert app.tablet.said == ["Ben announces: Blue Big Wave!: Everyone else draws 3 cards."]
    app.play("blue-1", "blue-big-wave")
    assert app.state.hand_counts() == {"Ann": 6, "Ben": 10, "Cy": 10}
    app.tap("Menu", "Save and go home")
    app = open_app()
    app.tap("Same as last time", "Remix the deck", "Cy", "Blue Big Wave!")
    assert app.log == ['Cy announce blue-big-wave "Big Wave!" others draws 3']


def test_the_boxed_remix_deck_carries_over_to_the_next_game(app):
    app.sit_down(THREE, "remix-legacy")
    app.tap("Remix the deck", "Ann", "Shield", "Red Shield", "Cy", "Done", "Menu", "End the game", "End it")
    app.tap("Play again")
    assert (app.log, app.state.deck.copies("red-shield-cy")) == ([], 1)


def test_how_to_play_opens_on_the_house_rules_in_force(table):
    table.tap("Menu", "How to play")
    assert not table.buttons("House rules")
    table.write("rule stacking on", "rule target 200", "rule reverse-skips off")
    table.tap("Close", "Menu", "How to play")
    assert "Stacking | Answer a draw card" in table.words
    assert "Points to win: 200 | The score that ends the game. The printed rules say 500." in table.words
    assert "Reverse skips: off | We don’t play this" in table.words
    assert "Jump in" not in table.words


def test_a_round_that_was_dealt_over_can_still_be_counted(table):
    table.write("Ann wins", "deal", "flip blue-2")
    assert "Round 1 isn’t counted" in table.words
    table.tap("We haven’t dealt yet")
    assert table.log[-1] == "Ann wins"
    table.tap("Undo", "Later")
    table.write(f"{table.state.turn} play blue-3")
    table.tap("Menu", "Scores", "Round 1 isn’t counted", "wild", "Score 50 points")
    assert (table.state.scores()["Ann"], table.state.top) == (50, "blue-3")
    assert not table.buttons("Round 1 isn’t counted")


def test_a_game_ended_before_the_count_can_still_be_won_by_it(table):
    table.write("rule lowest-wins on", "Ben wins", "end")
    table.tap("Round 1 isn’t counted", "wild", "Score 50 points", "red-3", "Score 3 points")
    assert (table.state.scores(), table.state.winner) == ({"Ann": 50, "Ben": 0, "Cy": 3}, "Ben")


def test_after_a_pause_no_uno_is_prompted_until_one_sheet_has_put_the_table_right(watched):
    watched.write("Ann count 2")
    watched.tap("Pause", "Carry on")
    assert "Is it Ann’s turn?" in watched.words
    assert {"2?", "7?"} <= set(watched.words.split(" | "))
    assert "UNO" not in watched.words.replace("Classic UNO", "")
    watched.tap("No, put it right", "Ben: less", "Whose turn", "Cy", "That’s the table")
    assert (watched.state.turn, watched.state.hand_counts()) == ("Cy", {"Ann": 2, "Ben": 6, "Cy": 7})
    assert "Cy’s turn" in watched.words
    assert not watched.buttons("Notice")


def test_a_catch_is_not_refused_on_a_doubtful_count(watched):
    watched.tap("Pause", "Carry on", "Not now", "No UNO? Caught!", "Cy", "Ann")
    assert watched.buttons("Notice")
    assert watched.state.hand("Cy") == 3


def test_a_guessed_card_looks_guessed(watched):
    guess = watched.table.arena.guess
    assert not guess.opacity
    watched.see(PileChange(5, 1, (("red-6", 0.51), ("red-9", 0.49)), arm=Arm(0)))
    assert guess.opacity
    watched.tap("red-9")
    assert not guess.opacity


def test_a_private_scan_outlines_what_it_reads_and_changes_the_count_only_if_the_challenger_agrees(
    watched, scene
):
    watched.write("Ann count 4", "Ann play wild-draw-four blue")
    watched.tap("Challenge", "Show only the camera")
    watched.until(lambda: "I can read 0 of 3 cards" in watched.words)
    scene.lay("green-8", "yellow-2")
    watched.until(lambda: "I can read 2 of 3 cards" in watched.words)
    assert len(watched.top.plan.outlines) == 2
    watched.tap("That’s my whole hand")
    assert "Ben, does Ann hold 2 cards?" in watched.words
    watched.tap("No")
    watched.wait(2)
    assert watched.log[-1] == "Ben challenge"
    watched.tap("That’s my whole hand", "Yes")
    watched.until(lambda: "Fair play!" in watched.words)
    assert (watched.log[-1], watched.state.hand("Ann"), watched.state.hand("Ben")) == (
        "verdict innocent",
        2,
        13,
    )


def test_seats_are_marked_on_the_picture(watched):
    watched.until(lambda: watched.shell.session.camera.picture is not None)
    watched.tap("Camera", "Mark the seats")
    places = (400, 460), (20, 100), (780, 100)
    for place in places:
        watched.touch(*watched.widgets(PhotoView)[0].on_screen(place))
    names, marked = zip(*watched.shell.snapshot.settings.seats, strict=True)
    assert names == THREE
    assert np.allclose(marked, places, atol=2)


def test_a_score_is_changed_from_the_recap_and_a_won_game_goes_on_to_a_higher_target(table):
    table.write("Ann wins", "left red-5 wild")
    table.tap("Change the score", "counted 1 wild", "red-1", "Score 6 points")
    assert table.log[-2:] == ["Ann wins", "left red-5 red-1"]
    table.tap("Change the score", "Type a total", *"480+20", "Score 500 points")
    assert "Ann wins!" in table.words
    table.tap("Play on to 750", "Dealt? Start round 2")
    assert (table.state.winner, table.state.scores()["Ann"]) == (None, 500)


def test_remix_keeps_the_rounds_rules_in_view_and_says_what_to_do_between_rounds(app):
    app.sit_down(THREE, "remix")
    app.write(
        'Ann announce red-dads-stinky-sock "Dad’s Stinky Sock!" skip', 'Ben announce rule "No pointing"'
    )
    app.write("deal", "flip red-4")
    assert "No pointing  •  Red Dad’s Stinky Sock!: The next player misses a turn." in app.words
    app.play("red-dads-stinky-sock")
    assert app.shell.page.view.moves[0].text == "Ann played red Dad’s Stinky Sock!"
    app.write("Ann wins")
    assert "Rub out what you wrote" in app.words
    assert "turn up a remix card" in app.words
