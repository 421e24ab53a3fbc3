"""Every threshold of the tracker. Lengths are in card lengths, areas in cards, times in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TrackingConfig:
    # The picture.
    shortest_step: float = 0.06
    """Between frames. A faster camera adds nothing, and would make a slow hand look still."""
    idle_step: float = 0.09
    """The same while nothing moves near the piles."""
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
    reach_takes: float = 0.8
    """From a player's fan to a pile, at most."""
    bearing_window: tuple[float, float] = 0.55, 0.3
    """Before and after a reach, in which a hand's place and direction say whose it is."""
    seat_distance: float = 4.5
    """How far from the discard pile an arm or a card is followed, to find its owner."""
    place_tells: tuple[float, float] = 0.7, 2.2
    """How far from a pile a hand's place begins to say whose it is, and says most."""
    place_outweighs: float = 5.0
    """How many times more that says than the way its forearm points."""
    toss: float = 3.2
    """The furthest from which a card is tossed."""
    unlikely_bringer: float = 1.2
    """The cost in `Hands.match` from which a card is taken to have come from a hand that was not seen."""

    # The discard pile.
    spread: float = 1.5
    """How far from the pile's centre a card may land, if it touches the pile."""
    other_pattern: float = 0.45
    """The local mismatch from which two views show other print: 0 is the same, 1 unrelated."""
    other_tint: float = 0.3
    """The same for their colours, as a log ratio of channels."""
    faintest_detail: float = 4.0
    """Grey levels of detail that are only noise."""
    worth_reading: float = 0.15
    """The area that must have changed and come to rest for the card reader to run."""
    unchanged: float = 0.04
    """A changed area that is only noise."""
    sure: float = 0.9
    """The confidence from which a card's name is believed."""
    same_place: float = 0.78
    """The overlap from which two outlines may be one card that has not moved."""
    new_share: float = 0.25
    """The share of an outline that must have changed for a card to be new there."""
    card_sizes: tuple[float, float] = 0.72, 1.3
    """A card that looks smaller or larger than this is not lying on the pile."""
    grip: float = 0.6
    """Fingertips this near a card's centre may be holding it."""
    longest_hold: float = 1.5
    """A card that has kept still under fingers for this long is lying on the pile."""
    shortest_rest: float = 0.25
    """The same with no hand in sight. Until then a card is reported, but only as glimpsed."""
    unreadable_after: float = 0.8
    """How long a clear pile shows no readable card before that is reported."""
    bare: float = 0.85
    """The share of a pile's place that must have the table's colours for the pile to be absent."""
    hover: float = 1.1
    """Fingertips this near the pile's centre may have left a card on it."""
    layers_kept: int = 6
    """How many cards of the pile are remembered."""

    # The draw pile.
    touch: float = 1.7
    """Fingertips this near the draw pile's centre are visiting it. A raised hand looks further off."""
    visiting_hand: tuple[float, float] = 0.4, 0.6
    """The scores from which a hand's pause at the pile begins to count, and counts in full."""
    follows_card: float = 0.55
    """How long after a visit a card that leaves the pile is looked for."""
    waits_for_pile: float = 1.6
    """How long after a visit the pile is waited for to come clear, so that its top can be compared."""
    draw_weights: tuple[float, ...] = -2.3, -2.2, 2.8, 4.4, 3.3, -3.7, -0.9, 0.8
    """Of the logistic model of a draw: a constant, then one for each field of `draws.DrawEvidence`.

    The gap counts for a third less than was fitted, as a raised hand looks further off than the filmer's do.
    """
    stirred_pattern: float = 0.1
    """The mismatch, as in `other_pattern`, that shows that another back lies on top."""
    quickest_draw: float = 0.6
    """From one card leaving the pile to the next, at least."""
    least_draw: float = 0.02
    """A visit less likely than this to have been a draw is not reported."""

    # Finding the piles.
    survey_gap: float = 0.6
    """Between searches of the whole picture, at least."""
    glance_gap: float = 0.19
    """Between quick looks at one place that has changed."""
    slow_glance_gap: float = 2.5
    """The same once both piles have been found where piles usually lie."""
    plausible_pile: float = 3.0
    """The `PileTracker.pile_cost` below which the discards lie so."""
    longest_survey_gap: float = 5.0
    """After this, any change leads to a search, in case the glances are at the wrong scale."""
    first_look: float = 2.5
    """A pile that is found this soon may have been there all along, under a hand."""
    edge: float = 0.3
    """The share of the view, from its middle, beyond which cards may well be in somebody's fan."""
    highest_pile_cost: float = 4.55
    """The `PileTracker.pile_cost` from which face-up cards are not taken for the discards."""
    flat: tuple[float, float] = 1.42, 1.75
    """The distortion from which a back stands in a fan: usually, and when it is the only one `beside`."""
    beside: float = 2.4
    """Backs this near the discard pile are out of reach of the fans."""
    neighbours: float = 3.3
    """The draw pile lies no further than this from the discard pile."""


CONFIG = TrackingConfig()
