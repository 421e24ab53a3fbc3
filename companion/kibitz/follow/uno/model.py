"""Every number by which a round is followed: what people do, what the camera gets wrong, and when to speak.

All are chances, seconds or degrees. A follower is given one `Model`, so two can be compared side by side.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Habits:
    """What people do at a family's table. No real game has been counted, so these are broad guesses."""

    # An ordinary turn.
    draws: float = 0.27
    draws_again: float = 0.6
    """Where the rules have them draw until a card fits."""
    passes: float = 0.65
    """After drawing, rather than play the card."""
    answers_penalty: float = 0.3
    interrupts: float = 0.15
    challenges: float = 0.012
    """That a challenge is made and not tapped in."""
    copy_in_hand: float = 0.1
    """What a card still counts for when the log has every copy face up, as after an unseen reshuffle."""
    other_starter: float = 0.03
    """That the round is begun by somebody else than the player whom the app names."""
    dealer_flips: float = 0.7
    flip_takes: float = 2.5
    flips_unseen: float = 0.2
    """That a further first card is turned up with no sign at the draw pile in so many seconds before."""
    odd_first_card: float = 0.05
    """That the table plays on a first card which the rules pass over."""
    swaps_with_next_fewest: float = 0.8
    """For each card that a chosen player holds beyond the fewest. People pick on whoever is winning."""

    # Time.
    usual_move: float = 2.0
    move_spread: float = 0.8
    """The median of the seconds from one move to the next, and the deviation of their logarithm."""
    odd_pace: float = 0.15
    """What a move counts for at least, however long it took, beside one that took the usual time."""
    hesitates: float = 0.6
    """What a move counts for that came the usual time after a reach that did nothing."""
    quickest_move: float = 1.0
    hurried: float = 0.05
    """What a move counts for that had less time than it needs."""
    next_move_takes: tuple[float, float] = 0.3, 0.7
    drawn_card_takes: tuple[float, float] = 0.9, 1.6
    """Seconds that are too few and enough: between any two moves, and between a draw and its play."""
    half_of_pauses: float = 3.5
    """Half of all pauses in play are longer than this many seconds."""
    long_break: float = 0.02
    """That play goes on after a pause of any length."""

    # Fouls.
    foul: float = 0.025
    foul_stands: float = 0.3
    out_of_turn_stands: float = 0.15
    """More for a play out of turn. Whoever lost a turn would speak up, so a missed draw is likelier."""
    foul_again: float = 0.05
    foul_again_within: float = 15.0
    """More for a foul within these seconds of one that stood: more likely the log has lost its way."""
    foul_swapped: float = 0.1
    """That the offender takes the card back and lays another in one movement."""
    legal_taken_back: float = 0.003
    taken_for_interruption: float = 0.05
    """That the top card is picked up by someone about to lay Part of Your World."""
    taken_unseen: float = 0.4
    """That they swap the two cards in one movement."""
    tap_is_foul: float = 0.0003
    early_uno: float = 0.05
    """That UNO is tapped for a player with more than two cards."""

    # The draw pile.
    picks_up_more: float = 0.6
    """That another of a penalty's cards is fetched by a reach of its own."""
    picks_up_all: float = 1.0
    """The same once two of them have been."""
    picks_up_slowly: float = 0.25
    one_by_one: float = 2.3
    """The same after a pause longer than these seconds."""
    picks_up_late: float = 0.08
    """That a penalty is picked up after the next player has moved."""
    picks_up_rest_late: float = 0.01
    """The same for more of a penalty that has been begun."""
    penalty_skipped: float = 0.004
    caught: float = 0.03
    """That a player with one card is caught, and nobody taps it."""
    caught_late: float = 0.15
    extra_card: float = 0.002
    fiddles: float = 0.002
    """That the top card moves, and nobody gets it."""
    tidies_both: float = 0.3
    """More for a hand that is squaring up the discards."""
    puts_back: float = 0.03
    """More before the first play and after the last, or by a player who has just drawn two by mistake."""
    gathers: float = 0.4
    """The same during the deal, or when a new draw pile is being made."""
    penalty_dealt: float = 0.25
    draw_dealt: float = 0.08
    """That another player hands the cards over."""
    dealing_remembered: float = 4.0
    """How many draws that counts as, beside this table's own. Some tables hand every card to a child."""
    dealt_by_last_player: float = 0.6
    same_dealer: float = 0.9
    """That a penalty's further cards, or further first cards, come by the same hand as the first."""

    # The discard pile.
    tidies: float = 0.04
    reshuffles_early: float = 0.03
    nearly_out: int = 12
    """The cards in the draw pile below which a reshuffle is to be expected."""
    thrown_in: float = 0.04
    """That a card lands on the pile after the round is won."""

    # Special cards.
    gathers_to_turn: float = 0.4
    """That the pile is pushed together before it is turned over."""
    turns_own_flip: float = 0.7
    """That the piles are turned over by whoever played the Flip."""
    flip_unseen: float = 0.25
    """That it is turned over before the Flip card has been read."""
    turn_unseen: float = 0.03
    """That the next card lands before the turned pile has been read."""
    draws_before_turning: float = 0.1
    turning_takes: float = 3.5
    """Seconds from lifting the draw pile to putting it back the other way up, at most."""
    draws_on: float = 0.75
    """For each further card of a drawing until some card comes."""
    unseen_drawings: tuple[tuple[int, float], ...] = (1, 0.35), (3, 0.37), (7, 0.28)
    """How many cards such a drawing took, where nobody saw."""
    another_of_the_colour: float = 0.033
    """For any one card that goes down with a Discard All."""
    twin_goes_too: float = 0.3
    """More for a second Discard All, beside the first one's being put on top."""
    cover_comes_last: float = 0.15
    share_of_a_colour: float = 0.25
    knocked_out_uncounted: float = 0.02
    """For a player whom the log has a card short of the limit. Each further card halves it."""

    # Seats.
    as_listed: float = 0.75
    """That the players were listed clockwise from the picture's bottom edge."""
    any_order: float = 0.04
    """That they were not even listed clockwise."""
    list_begins: tuple[float, ...] = -60.0, -40.0, -15.0
    """The bearings from which such a list may start."""
    elbow_room: float = 12.0
    """Degrees between neighbours, at least."""
    wrong_names_stand: float = 0.05
    """That nobody taps when asked aloud about a card that has been given to the wrong name."""
    seats_changed: float = 0.04
    """Between rounds, or when the piles are found anew."""

    # Between rounds, and after a gap.
    cards_shown: tuple[float, ...] = 1.0, 0.02, 0.0003, 0.0001, 0.00002
    """That 0, 1, 2, 3, or more cards are laid face up beside the piles while play goes on."""
    not_laid_yet: float = 0.3
    never_laid: float = 0.05
    """For each loser, while others' cards are on the table: at first, and however long those have lain."""
    longest_row: int = 6
    splits_hand: float = 0.2
    """That a hand which would fit in a row of so many cards lies in two."""
    laying_out_takes: float = 2.5
    """Seconds from one card of a row to the next, at most."""
    pile_away: float = 0.02
    pile_away_after: float = 5.0
    """That play goes on when the discard pile has been gone for these seconds."""
    deal_takes: float = 8.0
    """Seconds for which a deal leaves the table without a discard pile, at least."""
    deals_after_clearing: float = 0.97
    deals_quickly: float = 0.5
    deals_otherwise: float = 0.02
    """That a pile is a new round's: after such a wait, after a shorter one, and with no sign of a deal."""
    deals_over_old_cards: float = 0.02
    """More while the losers' cards are still on the table."""
    abandons: float = 0.03
    false_start: float = 0.3
    """That play had not begun after all. It counts once, and once more for each play since."""
    moves_in_a_gap: float = 0.6
    just_begun: tuple[float, float] = 0.8, 0.1
    """That a pile of several cards has had only one play: if it was seen to appear, and if not."""
    reversed_unseen: float = 0.7
    out_uncounted: float = 0.07
    """That any one card is a player's last, when the counts are lost."""


@dataclass(frozen=True, slots=True)
class CameraErrors:
    """What the tracker gets wrong. `python -m kibitz_datasets.training.errors` counts those that it can."""

    # Cards.
    misread: float = 0.001
    """That a card is not what it plainly seems."""
    misread_in_murk: float = 1.0
    """More, times the mean square of the doubt in the latest sightings."""
    plain_from: tuple[float, float] = 0.75, 0.93
    clear_runners_up: float = 0.1
    """Between these confidences the other names come to count only this much, so legality cannot overrule."""
    clear: float = 0.97
    """The confidence from which a card is no untaught one."""
    own_card_as_wild: float = 0.1
    own_card_as_plain: tuple[float, float] = 0.002, 0.2
    """That an untaught card is read as a plain wild; or doubtfully, in another colour or its own."""
    foreign_is_misread: float = 0.05
    phantom: float = 0.0012
    phantom_glimpse: float = 0.03
    """That a reported card was never laid: once the pile is clear, and while hands are over it."""
    phantom_in_doubt: float = 0.4
    """More, times the square of the doubt in its name. A card that is held over the pile reads badly."""
    phantom_twin: float = 0.0026
    phantom_ends: float = 0.5
    """That the top card is reported once more, as laid on itself; and the same after a false report."""
    phantom_is_older: float = 0.5
    older_cards: int = 5
    """That such a card is one of so many under the top one, showing from beneath it."""
    play_missed: float = 0.002
    first_play_missed: float = 0.004
    first_card_missed: float = 0.0005
    """That what seems a lone first card already has another under it."""
    pile_seems_lone: float = 0.2
    """That a pile which is found with two cards on it shows only the top one."""
    play_missed_blind: float = 0.1
    """When the camera has been away, or the card arrived with no arm."""
    play_hidden: float = 0.1
    hidden_within: float = 1.6
    """That a hand at the pile, within these seconds before the next card, laid one that never showed."""
    hides_a_play: float = 1.5
    """The same chance holds for a pile that arms have hidden for these seconds."""
    hidden_by_another: float = 0.25
    """The same for a card of another player's, as a share of that."""
    play_unread: float = 0.02
    """That a hand at the pile laid a card which could not be made out, and was not reported."""
    twin_unnoticed: float = 0.01
    """That a hand at the pile laid the top card's twin, and it looked the same afterwards."""
    doubtful_foul: float = 0.05
    """More for a foul by a card that was only glimpsed, or while whose turn it is rests on guesses."""

    # Draws.
    draw_missed: float = 0.008
    """That a draw is not reported at all."""
    draws_remembered: float = 15.0
    """How many draws that counts as, beside those that this round has shown."""
    draw_odds: float = 3.5
    draw_odds_spread: float = 1.15
    """The middle and the spread of the log odds that the tracker gives a true draw."""
    odds_remembered: float = 6.0
    """How many draws that counts as, beside this table's own. A neat deck shows less of a draw."""
    latest_draws: int = 24
    """How many of a table's draws say how they look, and who deals them."""
    idle_reaches: tuple[float, float] = 0.06, 0.2
    idle_odds: tuple[float, float] = -1.6, -0.6
    """How often a disturbance takes no card, for each move and unit of log odds, and where that has halved.

    The second of each pair is for one by a hand that also draws or plays, or before the first move.
    """
    one_reach: tuple[float, float, float] = 0.6, 0.9, 1.25
    """Seconds that such a hand takes to draw a card, to lay one, and to square the discards up, at most."""
    way_back: float = 0.45
    """The same after the discards have changed, for a hand that is leaving them."""
    dealt_odds: float = 0.5
    dealt_spread: float = 16.0
    """The log odds by which a card that is dealt shows less, and the degrees by which its way differs."""
    idle_by_mover: tuple[float, float] = 0.45, 0.3
    """That it is by the player whose turn it is, and by the one who moved last."""
    idle_towards_seat: float = 0.35
    """That what passes over the pile goes the way that the player's cards go."""
    count_wrong: float = 0.02
    """That a count is out by one card for a reason that no hypothesis has."""
    count_far_out: float = 0.001
    turn_wrong: float = 0.001
    """That it is another player's turn than the log has, for such a reason."""

    # Arms.
    bearing_spread: float = 6.0
    approach_spread: float = 10.0
    movement_spread: float = 10.0
    card_spread: float = 7.0
    """Degrees by which one player's bearings, approaches, movements and drawn cards differ."""
    doubt_widens: float = 3.0
    """The share by which the first two grow, for each part of the tracker's doubt about the arm."""
    stray_bearing: float = 0.02
    stray_approach: float = 0.06
    stray_movement: float = 0.05
    stray_card: float = 0.03
    """That each points somewhere else altogether."""
    lean: float = 17.0
    """Degrees between a seat and where its raised arm seems to be."""
    bearing_offset: float = 9.0
    """The same between that and its usual bearing at either pile."""
    approach_offset: float = 18.0
    card_offset: float = 9.0
    """The same between a seat and its usual approach, or the way that its cards go."""
    seat_spread: float = 7.0
    """Degrees by which a seat may be out when it is compared with its neighbour's."""
    drift: float = 1.5
    """Degrees by which a usual direction moves with each reach."""
    changes_hands: float = 0.01
    """That it is another one from now on."""
    other_arm: float = 0.004
    other_arm_in_a_crowd: float = 0.04
    crowded: float = 1.0
    """That the arm is another player's, at least: usually, and within these seconds of another reach."""
    other_arm_over_the_pile: float = 0.3
    lingers: float = 0.8
    """The same when the pile was hidden for these seconds, which is longer than laying a card takes."""
    other_arm_after_a_gap: float = 0.7
    """The same just after the camera was covered, when nobody was seen to lay the card."""
    doubt_comes_true: float = 0.5
    """The share of the tracker's doubt about an arm that turns out to be right."""
    far_apart: float = 55.0
    doubt_when_apart: float = 0.35
    """The least doubt about a hand that is these degrees from where the picture moved."""
    doubt_covers_all: float = 0.2
    """The share of it for which the movement round the pile was another player's too."""
    wrong_hand: float = 0.8
    """The share of it for which only the movement round the discards was the player's."""
    came_by_draw_pile: float = 0.12
    """That after a disturbance of the draw pile only a card's approach tells; and the same for its arm."""
    rival_hand: float = 0.3
    same_moment: float = 0.3
    """That a card was laid by a hand which seemed only to hover at the pile, within these seconds of it."""
    hover_doubt: float = 0.1
    """That a hand at the pile is not that of a card which was never seen."""
    flip_arm_doubt: float = 0.1
    """That the arm which turns up the first card says nothing of its seat, as it comes by the draw pile."""

    # The losers' cards.
    row_long: float = 0.003
    """That a row is read with one card too many."""
    card_missed: float = 0.0005
    """For each card of a row that shows no gap."""
    missed_in_a_gap: float = 0.2
    """For each place in a row where something unread lies, or nothing can be seen."""
    each_further_card: float = 0.4
    rows_run_together: float = 0.1
    rows_misread: float = 0.002
    """That the rows are not told apart, and that they are nothing like the hands."""


@dataclass(frozen=True, slots=True)
class Policy:
    """From which chance each thing is said. The more a mistake would cost, the higher."""

    remind: float = 0.07
    """From which a player is asked whether that is their last card."""
    state_uno: float = 0.9
    state_win: tuple[float, float] = 0.993, 0.95
    """The second holds once play has stopped for `silence_after`, where no cards are to be laid out."""
    unforeseen: float = 0.01
    """That play goes on in a way that no account has, which counts against a win until play stops."""
    name_winner: float = 0.9
    state_score: float = 0.9
    accuse: float = 0.8
    accuse_out_of_turn: float = 0.85
    accuse_in_doubt: float = 0.97
    turn_shows_in: float = 2.2
    shaky_lines: int = 12
    """A foul needs that chance for these seconds if out of turn, and for these lines after a guessed play."""
    foul_is_news_for: float = 6.0
    """So does one that is too late to put right: not called within these seconds, or played over."""
    foul_too_old: float = 20.0
    """Seconds after which a foul that was never called stays out of the log, even with no card laid since."""
    cards_in_rows: int = 4
    """With so many cards laid out nobody is accused."""
    state_deal: float = 0.9
    keep_said: float = 0.4
    """A win or a foul that has been stated stands until it falls below this."""
    sure_line: float = 0.9
    """Below it a line is marked as guessed."""
    sure_count: float = 0.8
    sure_card: float = 0.88
    """The share of a laid-out card's names that its points must have."""
    least_card: tuple[float, float] = 0.5, 0.93
    """The chance that those names must have: in full view, and when a hand or an edge cuts the card off."""
    doubtful_cards: int = 3
    """The most laid-out cards that are asked about one by one, and not all counted by hand."""
    lost: float = 0.5
    """From which it says that it has lost track."""
    ask_move: float = 0.73
    """A move is asked about when its likeliest account is below this."""
    ask_seats: float = 0.9
    ask_ending: float = 0.3
    ask_leftovers: float = 0.1
    """From which it asks whether the laid-out cards are all, and does not say that some are missing."""
    least_answer: float = 0.02
    ask_move_after: float = 3.0
    ask_ending_after: float = 7.0
    ask_card_after: float = 2.5
    ask_score_after: float = 6.0
    """Seconds for which a question waits on the screen before it is spoken, since play may settle it."""
    seats_asked_for: float = 15.0
    silence_after: float = 10.0
    """Seconds for which the question about the seats stays, and after which no answer is one too."""
    least_draw: float = 0.2
    """The reported chance from which a disturbance of the draw pile may be asked about."""
    score_settles: tuple[float, float] = 0.9, 3.5
    """Seconds for which the losers' cards read the same before a score: if each hand is whole, or not."""
    glimpse_holds: float = 0.95
    """Seconds for which a reminder waits on a card that was only glimpsed, and may still be in a hand."""
    reminds_again: float = 1.2
    """Seconds between two cards of one player's from which the second gets a reminder of its own."""
    reminds_past_a_card: float = 2.0
    """Seconds from a card to the next within which the first may still get its reminder."""
    news_for: float = 4.0
    """Seconds after a card within which a reminder is still of use."""

    # The search.
    faintest: float = 1e-4
    """A hypothesis that falls this far behind the best is dropped."""
    faintest_account: float = 1e-6
    """The same for an account, which costs far less to keep."""
    least_defence: float = 0.01
    """An account without a foul is kept beside its like with one, from this share of that one's weight."""
    usual_fit: float = 0.1
    """What an observation's best explanation usually weighs at least. Below it, fainter ones are sought."""
    hypotheses: int = 12
    for_each_seating: int = 2
    """Hypotheses that are kept for each other way of naming the seats, however many there are."""
    accounts: int = 120
    seats_settle: int = 4
    """The reaches by each player after which a seating that is likely enough is taken for true."""


@dataclass(frozen=True, slots=True)
class Model:
    habits: Habits = Habits()
    camera: CameraErrors = CameraErrors()
    policy: Policy = Policy()
