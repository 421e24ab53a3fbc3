import pytest
from tests.rules.helpers import check, dealt, replayed

from kibitz.rules.fouls import Reason
from kibitz.rules.log import read_log, replay, report

WON = dealt(1) + "Ann play red-1; "


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("blue-0", 0),
        ("blue-9", 9),
        ("blue-skip", 20),
        ("blue-reverse", 20),
        ("blue-draw-two", 20),
        ("wild-shuffle-hands", 40),
        ("wild-customizable", 40),
        ("wild", 50),
        ("wild-draw-four", 50),
    ],
)
def test_points(card, points):
    check("rule extra-cards shuffle-hands; " + WON + f"left {card} green-0", scores=[points, 0, 0])


def test_left_lines_come_after_the_win_and_before_the_score():
    check(dealt() + "Ben left red-1 !not-allowed")
    check(WON + "Ann left red-2 !not-allowed; left red-2 red-3; Ben left wild !not-allowed", scores=[5, 0, 0])


def test_a_second_left_line_replaces_the_first():
    check(WON + "Ben left red-0; Ben left red-9; Cy left red-0", scores=[9, 0, 0])
    check(WON + "Ben left red-0; left red-0 red-3", scores=[3, 0, 0])


def test_a_scored_card_cannot_lie_in_the_pile_or_in_two_hands():
    check(WON + "Ben left red-5 red-5 !impossible-card; Ben left red-0; Cy left red-0 !impossible-card")


def test_a_wrong_count_or_an_unknown_card_is_a_warning():
    assert [line for line, _ in replayed(WON + "Ben left red-2 red-3; Cy left red-4").warnings] == [7]
    assert len(replayed(WON + "left red-2 unknown").warnings) == 1


def test_a_round_without_all_its_left_lines_scores_nothing():
    state = check(WON + "Ben left wild; deal; flip red-5; Ben play red-1; left red-2 red-3", scores=[0, 5, 0])
    assert [(result.winner, result.points) for result in state.results] == [
        ("Ann", ()),
        ("Ben", (("Ben", 5),)),
    ]


def test_end():
    check("Ann points 9; Ben points 10; end", winner="Ben", turn=None)
    check("Ann points 9; Ben points 9; end", winner=None, turn=None)
    check("Ben points 9; " + WON + "end", winner="Ben")
    check(WON + "deal; flip red-5; end; Ben play red-1 !out-of-turn; deal !not-allowed", winner="Ann")
    check("end", winner=None)


def test_points_score_the_round_that_is_open():
    assert len(check(WON + "Ann points 30", scores=[30, 0, 0]).results) == 1
    check(WON + "Ben points 30", scores=[0, 30, 0], round_winner="Ben")
    check(dealt() + "Cy points 30", scores=[0, 0, 30], turn=None)
    check("Ann points 500; Ben points 600 !not-allowed", winner="Ann")


def test_cards_can_be_scored_with_no_deal():
    result = replayed("Ben wins; Ann left wild red-3; Cy left 20")
    assert (result.state.scores()["Ben"], result.warnings) == (73, [])


def test_lowest_wins():
    start = "rule lowest-wins; rule target 50; "
    check(start + "Ann points 9 !not-allowed; Ann wins; left red-1 !not-allowed")
    check(start + "Ann wins; Ben left 9; Cy left 2; end", winner="Ann")
    tie = start + "Ann wins; Ben left 0; Cy left 60; "
    check(tie, winner=None)
    check(tie + "Cy wins; Ann left 2; Ben left 1", winner="Ben")


def bluffs(lines, edition="classic"):
    return [(bluff.player, bluff.proof) for bluff in check(dealt(4) + lines, edition).bluffs]


def test_a_bluff_is_proved_by_laying_the_old_colour():
    start = "Ann play wild-draw-four blue; Cy play blue-1; "
    assert bluffs(start + "Ann play red-1") == [("Ann", "red-1")]
    assert bluffs(start + "Ann draw; Ann play red-1") == []
    assert bluffs(start + "Ann penalty 1; Ann play red-1") == []
    assert bluffs(start + "Ann play wild red") == []
    assert bluffs(start + "Ann play wild red", "ariel") == [("Ann", "wild")]
    assert bluffs("rule no-challenge; " + start + "Ann play red-1") == []
    assert (
        bluffs("rule seven-zero; " + start + "Ann play blue-0; Ben play red-0; Cy draw; Ann play red-1") == []
    )


def test_leftover_cards_prove_a_bluff_in_the_recap():
    lines = dealt(2) + "Cy count 1; Ann play wild-draw-four blue; Cy play blue-1; Ann left red-9; Ben left 0"
    assert check(lines).results[0].bluffs[0].proof == "red-9"


def test_under_lowest_wins_a_heap_is_the_only_losers():
    lines = dealt(1, "lowest-wins") + "Ann play red-1; left blue-9; Ben points 40"
    check(lines, players="Ann Ben", scores=[40, 9])


def test_a_leaver_keeps_a_lead_but_is_never_the_lowest():
    check("Ann points 100; Ben points 5; Ann leave; end", winner="Ann")
    check("Ann points 100; Ann leave; Ben points 500", winner="Ben")
    check("rule target 9; Ann wins; Ann leave; Ben left 4; Cy left 5", winner="Ann")
    check("rule lowest-wins; Ann wins; Ben left 4; Cy left 5; Ann leave; end", winner="Ben")
    lines = "Ann wins; Ann wins; Ben wins; Cy wins; Ann leave; Dee leave; end"
    check(lines, "remix", "Ann Ben Cy Dee", winner="Ann", champion=["Ann"], jester=["Ben", "Cy"])


def test_a_new_target_counts_from_the_next_score():
    check("Ann points 100; rule target 100", winner=None)
    check("Ann points 100; rule target 100; Ben points 1", winner="Ann")


PAIRS = "edition classic\nplayers Ann Ben Cy Dee\nrule partners\n"


def after(text):
    replayed = replay(read_log(text))
    return report(replayed), [foul.reason for _, foul in replayed.fouls]


@pytest.mark.parametrize(
    "counted", ["left red-5 blue-2", "Ben left red-5\nCy left wild\nDee left 2", "Ann points 7"]
)
def test_partners_score_the_other_pair_and_never_each_other(counted):
    fields, fouls = after(f"{PAIRS}Ann wins\n{counted}")
    assert (fields["scores"], fouls) == ({"Ann": 7, "Ben": 0, "Cy": 7, "Dee": 0}, [])


@pytest.mark.parametrize("lines", ["set score Cy 495\nAnn points 7", "rule wins 1\nCy wins"])
def test_partners_win_the_game_together(lines):
    fields, _ = after(PAIRS + lines)
    assert (fields["winner"], fields["champions"]) == (None, ["Ann", "Cy"])


def test_a_partner_who_was_knocked_out_earns_no_bonus():
    lines = "deal\nflip red-5\nCy count 25\nBen count 25\nAnn count 0\nDee left 3"
    assert after(PAIRS.replace("classic", "no-mercy") + lines)[0]["scores"]["Cy"] == 253


def test_partners_need_pairs():
    assert after("edition classic\nplayers Ann Ben Cy\nrule partners")[1] == [Reason.NO_PAIRS]
    assert after(f"{PAIRS}Eve join Ann\nBen leave")[1] == [Reason.NO_PAIRS] * 2


def test_a_total_that_is_set_wins_nothing_by_itself_and_outlasts_a_reopened_round():
    lines = "deal\nflip red-5\nAnn count 0\nset score Ben 600\nAnn count 2"
    fields, fouls = after(f"edition classic\nplayers Ann Ben\n{lines}")
    assert (fields["scores"], fields["champions"], fouls) == ({"Ann": 0, "Ben": 600}, [], [])


def test_a_game_in_which_nothing_was_played_has_no_champions():
    assert after("edition classic\nplayers Ann Ben\nend")[0]["champions"] == []
