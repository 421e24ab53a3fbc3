"""Films simulated rounds, for tests, benchmarks and the demo.

The seed picks one of the three rigs, the table, the printing, uneven seats and 8 to 12 frames a second.
Adults and children are drawn in three dimensions, with their fans and shadows, among mugs and bowls. Cards
bend and catch the lamp, and the lens distorts, hunts for focus and shakes. Unless they are calm, the players
also foul, hide plays, tidy the pile, pick penalties up slowly or have them dealt, and stop to chat.
"""

from kibitz_datasets.filmer.rig import Rig, invent_rig
from kibitz_datasets.filmer.rounds import Round, film_round
from kibitz_datasets.filmer.script import CALM, FAMILY, LIVELY, Manners

__all__ = ["CALM", "FAMILY", "LIVELY", "Manners", "Rig", "Round", "film_round", "invent_rig"]
