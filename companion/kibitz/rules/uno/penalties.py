"""Cards that a player owes: counting them, and the cards that pass them on."""

from kibitz.rules.cards import Card, is_wild
from kibitz.rules.uno import hands
from kibitz.rules.uno.state import MutableState, Owed


def count_owed(table: MutableState, drawn: int = 0) -> None:
    """Adds the cards that are owed to their victim's hand.

    A drawing until a colour came to `drawn` cards, or if nobody says, to the fewest that it could.
    """
    if owed := table.owed:
        table.owed = None
        hands.penalise(table, owed.victim, drawn or owed.count + owed.until_colour)
        if owed.misses_turn:
            table.due, table.drawn = table.after(owed.victim), False


def count_unless_avertable(table: MutableState) -> None:
    owed, rules = table.owed, table.rules
    if owed is None or owed.challenged or owed.until_colour or rules.stacks:
        return
    blockable = owed.blockable and table.deck.kind(owed.card).face in table.deck.answerable
    if not blockable and (rules.no_challenge or not owed.challengeable):
        count_owed(table)


def stacking_rules(table: MutableState, owed: Owed, card: Card) -> list[str]:
    """The house rules under which this card would pass the penalty on, the narrowest first."""
    value = table.effect(card).penalty
    if not value or owed.until_colour:
        return []
    alike = table.deck.kind(card).face == table.deck.kind(owed.card).face
    allows = {
        "stacking": alike,
        "mixed-stacking": alike or (is_wild(card) and not is_wild(owed.card)),
        "value-stacking": value >= table.effect(owed.card).penalty,
    }
    return [rule for rule, allowed in allows.items() if allowed]


def stacks_on(table: MutableState, owed: Owed, card: Card) -> bool:
    """Whether this card passes the penalty on, under the rules in force."""
    return table.rules.stacks and any(map(table.rules.value, stacking_rules(table, owed, card)))
