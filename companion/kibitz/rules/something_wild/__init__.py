"""The engine for Something Wild!, with one set or several combined."""

from kibitz.rules.something_wild.edition import Edition, house_rules, read_edition
from kibitz.rules.something_wild.powers import Does, Power
from kibitz.rules.something_wild.queries import Way, champions, summary, unseen, usable_powers, ways_to_score
from kibitz.rules.something_wild.referee import apply, start
from kibitz.rules.something_wild.state import State

__all__ = [
    "Does",
    "Edition",
    "Power",
    "State",
    "Way",
    "apply",
    "champions",
    "house_rules",
    "read_edition",
    "start",
    "summary",
    "unseen",
    "usable_powers",
    "ways_to_score",
]
