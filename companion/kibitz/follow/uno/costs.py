"""How surprising things are at a family table, as costs: minus the logarithm of a chance. Costs add up."""

import math


def cost(chance: float) -> float:
    return -math.log(max(chance, 1e-9))


# What people do.
A_FITTING_CARD = cost(1 / 19)
ANY_CARD = cost(1 / 54)
EACH_COPY_FACE_UP = cost(1 / 2)
DRAW = cost(0.3)
DRAW_AGAIN = cost(0.6)
PLAYED_UNLOOKED = cost(0.1)
PASS = cost(0.6)
INTERRUPTION = cost(0.15)
CHALLENGE = cost(0.08)
FOUL = cost(0.017)
FOUL_STANDS = cost(0.3)
OUT_OF_TURN_STANDS = cost(0.15)
"""More for a play out of turn. Whoever lost their turn would speak up, so more likely a draw was missed."""
FOUL_AGAIN = cost(0.05)
"""More for a foul just after one that stood: it is likelier that the log has lost its way."""
FOUL_SWAPPED = cost(0.1)
"""The offender takes the card back and lays another in one movement."""
LEGAL_TAKEN_BACK = cost(0.003)
TAKEN_FOR_INTERRUPTION = cost(0.05)
"""The top card is picked up by someone about to lay Part of Your World."""
TAKEN_UNSEEN = cost(0.4)
"""Or they swap the two cards in one movement."""
TIDYING = cost(0.04)
EARLY_RESHUFFLE = cost(0.01)
RESHUFFLE = cost(0.4)
"""Once the pile has been handled, or the draw pile is nearly out."""
ODD_FIRST_CARD = cost(0.05)
"""The table plays on a first card that the rules pass over."""
FROM_DRAW_PILE = -2.0
"""A first card, rather than a play, if a hand has just been to the draw pile."""
PENALTY_SKIPPED = cost(0.004)
STRAY_DRAW = cost(0.02)
"""A draw that no rule calls for: a catch that nobody tapped."""
LATE_CATCH = cost(0.15)
"""More for one after the next player has moved, which the rules do not allow."""
EXTRA_CARD = cost(0.007)
IDLE_REACH = cost(0.2)
PUT_BACK = cost(0.03)
PICK_UP = cost(0.5)
LATE_PICK_UP = cost(0.08)
DEALT_PENALTY = cost(0.25)
"""Another player hands over the penalty cards."""
DEALT_DRAW = cost(0.06)
BY_THE_PLAYER_BEFORE = cost(0.75)
"""That whoever deals a player's cards has just had a turn, and so has a hand near the piles."""
REVERSED_UNSEEN = cost(0.7)
MOVES_IN_A_GAP = 0.6
"""The chance that several moves went by while nobody was watching."""
OUT_UNCOUNTED = cost(0.2)
LAST_CARD_LIES = 1.5
"""Seconds from a card to the end of a recording, at least, for that to be the end of the round."""
SEATS_CHANGED = cost(0.04)
UNFINISHED = cost(0.03)
"""A round that is cleared away, or a recording that ends, with no winner."""

# What people do with special cards.
GATHERING = cost(0.4)
"""The pile is pushed together before it is turned over."""
FLIP_UNSEEN = cost(0.25)
"""The pile is turned over before the Flip card has been read."""
TURN_UNSEEN = cost(0.03)
"""The next card lands before the turned pile has been read."""
DRAWS_BEFORE_TURNING = cost(0.1)
"""The first reach for the draw pile after a Flip takes a card, when the pile has not been seen to turn."""
DRAWS_ON = cost(0.75)
IDLE_WHEN_DRAWING = cost(0.2)
"""More for a reach that takes nothing, when a drawing until some card is due."""
UNSEEN_DRAWINGS = {1: cost(0.35), 3: cost(0.37), 7: cost(0.28)}
"""How many cards it took to find a colour, where nobody saw."""
ANOTHER_OF_THE_COLOUR = cost(0.5 / 15)
COVER_COMES_LAST = cost(0.15)
"""The other cards are laid one by one before the Discard All."""
SHARE_OF_A_COLOUR = 0.25
KNOCKED_OUT_UNCOUNTED = cost(0.02)
"""For a player whom the log has a card short of the limit. Each further card halves the chance."""

# What the camera gets wrong.
MISREAD = 0.002
"""The chance that a card is not what it plainly seems."""
MISREAD_IN_MURK = 0.3
"""More, for each part of doubt in the latest sightings."""
PHANTOM = 0.0006
PLAY_MISSED = cost(0.0006)
FIRST_CARD_MISSED = 0.004
"""The chance that what seems a lone first card was played on one that nobody saw."""
FIRST_PLAY_MISSED = cost(0.004)
"""The piles have only just been found, and hands are still gathering cards."""
PLAY_MISSED_BLIND = cost(0.1)
"""When the camera has been away, or the card arrived with no arm."""
PLAY_HIDDEN = cost(0.1)
"""A hand went to the pile just before the next card landed."""
PLAY_UNNOTICED = cost(0.006)
"""A hand went to the pile, which looked the same afterwards."""
COUNT_DRIFTED = cost(0.004)
COUNT_DRIFTED_BLIND = cost(0.7)
"""With the draw pile out of view, a card that is drawn and played at once leaves no trace."""
WON_BY_BLIND_COUNT = cost(0.15)
"""So a card that lands after a win by such a count is seldom just thrown in."""
FALSE_START, EACH_FALSE_PLAY = -2.0, 1.0
SPARE_CARDS = -5.5
"""A false start, where nobody played on the first pile and another card has been turned up."""
GLIMPSED_FOUL = 3.0
SEAT_UNSEEN = 4.5
"""More for a play out of turn, while nobody knows where the player whose turn it is sits."""
TAP_IS_FOUL = 8.0

# How the follower decides.
BEAM = 11.0
"""A hypothesis that falls this far behind the best is dropped."""
RIVALS = 24
FOR_EACH_SEATING = 3
"""Hypotheses that are kept for each other way of putting names to the seats, however full the beam."""
SURE_OF_SEATS = 3.5
"""A rival that gives the seats other names must be this far behind, since it changes every line."""
SURE = 2.2
"""A line with a rival nearer than this, about one chance in ten, is marked as guessed."""
ACCUSE = 1.5
"""A foul is written only when every innocent hypothesis is this far behind."""
ASK = 1.0
FALSE_WINS = 3
