"""The tracker's main thresholds. Lengths are in card lengths, areas in cards, times in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TrackingConfig:
    # The picture.
    shortest_step: float = 0.06
    """Between frames. A faster camera adds nothing, and would make a slow hand look still."""
    landing_step: float = 0.03
    """The same while a hand is at the discards, so that its card is read as soon as it shows."""
    idle_step: tuple[float, float] = 0.09, 0.19
    sleeps_after: float = 8.0
    """The same while nothing moves near the piles, and once nothing has for this long."""
    card_pixels: tuple[float, float, float] = 22.0, 30.0, 52.0
    """A card's length in the hand detector's input: the least, the best and the most."""
    motion: int = 22
    """Grey levels by which a pixel changes between frames when something moves."""
    attention: float = 1.7
    """Movement further than this from both piles does not wake the hand detector."""
    stays_awake: float = 0.35
    """How long the detector runs on after the last movement."""
    looks_back: float = 0.45
    """How much of what went before it goes through on waking, to see where a hand came from."""
    covered_after: float = 1.0
    """How long a blank picture lasts before the camera is reported as covered."""
    knock: float = 0.12
    """How far the picture moves between frames when the camera is knocked, at least."""
    featureless: int = 14
    """Grey levels of contrast below which a picture shows nothing."""

    # Hands.
    least_score: float = 0.2
    """Of a detection that is kept at all."""
    sure_hand: float = 0.35
    """The score from which a hand is taken to hide what is under it."""
    smallest_hand: float = 0.95
    """Whatever is smaller than this is more likely a toy or a biscuit, and is not taken to hide anything."""
    arm_width: float = 1.0
    """With its sleeve."""
    hand_speed: float = 22.0
    """The fastest that a hand moves, a second."""
    track_gap: float = 0.35
    """How long a hand may go undetected and still be the same one."""
    hand_missed_for: float = 0.2
    """The same for a hand to count as still where it was."""
    reach_takes: float = 0.8
    """From a player's fan to a pile, at most."""
    bearing_window: tuple[float, float] = 0.55, 0.3
    """Before and after a reach, in which a hand's place and direction say whose it is."""
    approach_takes: float = 0.9
    """How far back a hand's path is followed, to see which way it came."""
    least_travel: float = 0.7
    """How far it must have come for that to say anything."""
    approach_ring: tuple[float, float] = 0.85, 1.8
    """Between these distances from a card, movement shows the side that it came from or went to."""
    plain_approach: float = 0.35
    """How one-sided it must be, from 0 to 1."""
    seat_distance: float = 4.5
    """How far from the discard pile an arm or a card is followed, to find its owner."""
    place_tells: tuple[float, float] = 0.7, 2.2
    """How far from a pile a hand's place begins to say whose it is, and says most."""
    forearm_shows: float = 0.1
    """Below this chance the forearm is out of the picture, and the hand itself points the way."""
    place_outweighs: float = 3.0
    """How many times more that says than the way its forearm points."""
    by_a_pile: float = 1.5
    place_by_a_pile: float = 0.1
    """Within that distance of the draw pile, a hand's place says only this share as much of a play."""
    toss: float = 3.2
    """The furthest from which a card is tossed."""
    unlikely_bringer: float = 1.2
    """The cost in `Hands.match` from which a card is taken to have come from a hand that was not seen."""
    unseen_hand_doubt: float = 0.3
    """The chance that the movement round a card that no hand was seen to bring was somebody else's."""

    # The discard pile.
    spread: float = 1.5
    """How far from the pile's centre a card may land, if it touches the pile."""
    untouching: float = 1.05
    """The same if it touches no known card. Losers may lay their cards out only a little further off."""
    on_draw_pile: float = 0.3
    """A card this near the draw pile's centre is that pile's."""
    other_pattern: float = 0.45
    """The local mismatch from which two views show other print: 0 is the same, 1 unrelated."""
    other_tint: float = 0.3
    """The same for their colours, as a log ratio of channels."""
    faintest_detail: float = 4.0
    """Grey levels of detail that are only noise."""
    worth_reading: float = 0.15
    """The area that must have changed and come to rest for the card reader to run."""
    being_uncovered: float = 0.08
    """The area that a hand must just have left for a card under it to be read again."""
    unchanged: float = 0.04
    """A changed area that is only noise."""
    sure: float = 0.9
    """The confidence from which a card's name is believed."""
    likely: float = 0.8
    """The same for a card that lies clear of hands, and otherwise than the one before."""
    unread_card: float = 0.4
    """The changed area from which a card has landed, when the one before no longer shows plainly."""
    same_place: float = 0.78
    """The overlap from which two outlines may be one card that has not moved."""
    unmoved: float = 0.88
    """The same from one frame to the next, for a card that has come to rest."""
    squarely: tuple[float, float] = 0.86, 0.94
    """Between these it becomes unlikely that a card of the same name is another one."""
    twin_changes: tuple[float, float] = 0.2, 0.45
    """Between these shares of its print that have changed, it becomes likely."""
    wholly_new: float = 0.6
    """The share of a card that must have changed for it to be the newest, though it looks covered."""
    moving_card: float = 0.5
    """The share of what shows of a card that changes from frame to frame if it is on the move."""
    new_share: float = 0.25
    """The share of an outline that must have changed for a card to be new there."""
    card_sizes: tuple[float, float] = 0.72, 1.3
    """A card that looks smaller or larger than this is not lying on the pile."""
    grip: float = 0.6
    """Fingertips this near a card's centre may be holding it."""
    draws_back: float = 0.15
    """How far they move off a card that lies still before it counts as let go."""
    longest_hold: float = 1.5
    """A card that has kept still under fingers for this long is lying on the pile."""
    shortest_rest: float = 0.25
    """The same with no hand in sight. Until then a card is reported, but only as glimpsed."""
    near_hand: tuple[float, float] = 1.7, 0.6
    """With fingertips within the first, which may hold it by its edge, it is the second."""
    leaves_card: float = 0.4
    """How far those must have drawn back for that, if they are the ones that brought it."""
    one_reach: float = 0.45
    """One hand cannot lay two cards within this time, so the first was misread or only uncovered."""
    unreadable_after: float = 0.8
    """How long a clear pile shows no readable card before that is reported."""
    bare: tuple[float, float] = 0.85, 0.5
    """The share of a pile's place that must have the table's colours for the pile to be absent.

    The second is enough when no card at all can be found there.
    """
    blank: float = 0.1
    """So it is then, whatever its colours, if less than this share of it has any pattern."""
    hover: float = 1.1
    """Fingertips this near the pile's centre may have left a card on it."""
    hover_ends: float = 0.45
    """How long after they have left it is plain that they did not."""
    layers_kept: int = 6
    """How many cards of the pile are remembered."""

    # The draw pile.
    disturbed: float = 0.1
    """The share of its top that must move between frames, or be under a hand, to count."""
    reaches_pile: float = 1.1
    """Fingertips this near its centre may take a card."""
    covered_top: float = 0.25
    """The share of its top with other colours from which something lies on it, or it has gone."""
    earnest_motion: float = 0.6
    """The share of a disturbance's strongest movement that a leaving card makes at least."""
    pile_settles: float = 0.24
    """How long it keeps still before a disturbance is over. Longer merges the cards of a penalty."""
    waits_for_pile: float = 1.2
    """The same while fingers are on it, since they pause there before they take a card."""
    top_drifts_after: float = 0.3
    """How often an untouched top is looked at anew, as the light and the camera drift."""
    top_returns: float = 5.0
    more_alike: float = 1.0
    """Within that time, a draw is judged anew if the top's log mismatch with an earlier view falls so."""
    card_crosses: float = 0.9
    """How long a card that is being played takes from over the draw pile to the discards, at most."""
    way_back: float = 0.5
    """Seconds in which a hand that has laid a card is back over the draw pile."""
    card_leaves: float = 0.45
    """How long before and after the top moves a card in the air is looked for."""
    grasp_before: float = 0.2
    """From taking hold of a card to its leaving the top."""
    pile_strays: float = 0.7
    """How far it may have been pushed, and still be the same pile."""
    stray_colour: float = 0.25
    """How like the top card's colours a spot of anything else may be."""
    faintest_flight: float = 0.02
    """A moving area of those colours that is only noise."""
    plain_flight: float = 0.1
    """The area from which a card has left, so that fingers which stay on the pile are not waited for."""
    detected_flight: float = 0.15
    """The area that a back which the detector is sure of counts as, in saying where it went."""
    least_pull: float = 0.05
    """Area times distance from which the way that a card went is reported."""
    mismatch_range: tuple[float, float] = 0.002, 0.3
    """Outside it, a smaller or larger `deck_top.Mismatch` says no more."""
    draw_weights: tuple[float, ...] = 6.04, 1.61, 0.6, 1.73, -0.49, -1.88, 0.81, 0.62, -0.48, 1.19
    """Of the logistic model of a draw: a constant, then one for each field of `DrawEvidence`.

    `python -m kibitz_datasets.training.draws` fits them.
    """
    least_draw: float = 0.01
    """A disturbance less likely than this to have been a draw is not reported."""
    least_unseen_draw: float = 0.15
    """The same when a hand only came near, and the top was not seen to move."""
    surest_draw: float = 0.998
    whole_pile_taken: float = 0.3
    """The chance of a draw, at most, when the pile is no longer there afterwards."""
    knocked_draw: float = 0.6
    """The same when the camera was knocked meanwhile, which moves the top as a draw does."""

    hides_a_card: float = 0.4
    """The share of the top card under arms from which another could land unread."""

    # Cards that are laid out.
    quiet: float = 1.5
    """How long the piles are left alone before the rest of the table is searched."""
    row_gap: tuple[float, float] = 0.29, 0.7
    """Between looks: at first, and after `sleeps_after`, so as not to drain the battery."""
    earlier_tables: int = 5
    """A card is new if it was there at none of so many discards."""
    cards_in_a_row: int = 3
    """Beside so many laid-out cards, a change of the discards is more likely a loser's arm than a play."""
    pile_reaches: float = 0.9
    laid_within: float = 7.0
    """Cards are sought between these two distances from the discard pile's centre."""
    card_changes: float = 0.3
    """The share of its place that a card makes look different, at least."""
    same_print: float = 0.6
    same_quarter: float = 0.85
    """The correlation with an earlier table from which a card lay there already: whole, and any quarter."""
    on_a_pile: float = 0.12
    """The overlap with one of a pile's top cards from which a card is part of that pile."""
    search_gap: float = 1.0
    """Between full readings of changes in which a glance has found nothing. They cost ten glances."""
    clear_round: float = 1.25
    """A card is cut off if a hand is within its outline, enlarged by this, since a hand's own is rough."""
    row_views: tuple[tuple[float, float], ...] = (140, 0), (170, 12), (120, -12), (190, 0)
    """A card's pixels and the turn in degrees, for one look after another. Each view errs differently."""
    row_blur: float = 1.3
    """The blur that is taken out of a row before it is read, in the frame's pixels."""
    card_gone: float = 0.5
    hidden_for: float = 2.0
    """A card has gone once that share of its place has looked different for this long."""
    laid_sizes: tuple[float, float] = 0.35, 2.2
    """How much smaller and larger than at the pile a card looks on the far and near side of the table."""
    card_strays: tuple[float, float] = 0.3, 0.8
    """How far from the last reading of a card the next may be: with another name, and with the same."""
    one_card: float = 0.15
    """Outlines that are fewer card widths apart than this are one card's."""
    looks_at_a_row: tuple[int, int] = 3, 7
    """How often a card is read: if it is plain each time, and if not."""
    independent_looks: float = 1.5
    """What all those readings count for together. Being of one print, they share most of their errors."""
    unlisted_name: float = 0.003
    """The least chance that one reading gives to any name."""
    plain_exemplar: float = 0.97
    """The confidence from which a discard is kept, to compare laid-out cards with."""
    fewest_exemplars: int = 4
    """The values that must have been played before a card is compared with them."""
    noise_distance: float = 0.02
    unlike: float = 0.3
    """What noise alone makes two centres differ by, and beyond which more difference says nothing."""
    alike: float = 0.14
    """Below this two centres are of one print. A 3 and an 8 may differ by little more."""
    likeness_counts: float = 5.0
    """The power to which one value's lead over another is raised."""
    own_place: float = 1.3
    """How far round a doubtful card is read with it."""
    found_in_looks: float = 0.4
    """The share of those that must find a plain card. Fewer lets ghosts in, and more loses covered cards."""
    surely_there: float = 0.7
    """The share that must find a doubtful one, and from which any card counts in full."""
    long_step: float = 1.6
    """From one card of a row to the next, as a multiple of the usual step, with room for a card between."""
    row_neighbours: tuple[float, float] = 1.55, 0.8
    """Cards are in one row if one lies within so many of the other's widths across and down from it."""
    row_bends: float = 30.0
    """The most degrees by which they differ, as in a fan. With more, they are in rows that cross."""
    table_nearby: float = 2.5
    table_beside: float = 0.8
    """Nothing lies beside a card if that share of the place has colours of the table within this distance."""
    pause_every: float = 0.5
    longest_pause: float = 60.0
    """How often, and for how long, it is reported that nothing has happened."""

    # Finding the piles.
    survey_gap: float = 0.6
    """Between searches of the whole picture, at least, unless a first card may have come."""
    glance_gap: float = 0.19
    """Between quick looks at one place that has changed."""
    glances: tuple[int, int] = 3, 1
    """How many such places are looked at each time: with no pile, and with one."""
    glance_reaches: float = 0.7
    """How far from that place a card is sure to be found."""
    slow_glance_gap: float = 2.5
    """The same once both piles have been found where piles usually lie."""
    plausible_pile: float = 3.0
    """The `PileTracker.pile_cost` below which the discards lie so."""
    longest_survey_gap: tuple[float, float] = 0.9, 5.0
    """After these any change leads to a search, as glances may have the wrong scale: with no pile, or one."""
    pile_returns: float = 20.0
    """How long the view stays closed in on the place of discards that were played on, and have gone."""
    found_within: float = 1.4
    """How long after a hand has turned it up a first card is found, at most."""
    first_look: float = 2.5
    """A pile that is found this soon may have been there all along, under a hand."""
    sticks_out: float = 0.25
    """How far from the middle of a back a face under it must lie, not to be a misreading of another back."""
    edge: float = 0.3
    """The share of the view, from its middle, beyond which cards may well be in somebody's fan."""
    highest_pile_cost: float = 4.55
    """The `PileTracker.pile_cost` from which face-up cards are not taken for the discards."""
    better_pile: float = 0.5
    """How much more a new card may cost than a pile that nobody has played on, and still take its place."""
    flat: tuple[float, float] = 1.42, 1.75
    """The distortion from which a back stands in a fan: usually, and when it is the only one `beside`."""
    beside: float = 2.4
    """Backs this near the discard pile are out of reach of the fans."""
    neighbours: float = 3.3
    """The draw pile lies no further than this from the discard pile."""


CONFIG = TrackingConfig()
