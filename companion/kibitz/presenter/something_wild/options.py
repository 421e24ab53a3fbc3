"""The game's things as options: character cards, Power cards and the keypad."""

from collections.abc import Callable, Collection, Sequence

from kibitz.i18n import _
from kibitz.presenter.prompts import card_option, keypad
from kibitz.presenter.something_wild.narration import power_title
from kibitz.presenter.values import GroupLayout, KeypadView, Option, OptionAction, OptionGroup
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import Edition, State
from kibitz.rules.something_wild.edition import CARDS

COLOURS = tuple(dict.fromkeys(card.partition("-")[0] for card in CARDS))


def character(edition: Edition, card: Card) -> str:
    """Who is pictured on the card, by their name in the app's language; empty if that is not known."""
    name = edition.character(card)
    return _(name) if name else ""


def card_options(
    edition: Edition,
    verb: str,
    cards: Sequence[Card],
    action: Callable[[int], OptionAction],
    title: str = "",
    picked: Collection[int] = (),
) -> OptionGroup:
    """An option for each card. `action` gets a card's place, since combined sets have twins."""
    options = []
    for place, card in enumerate(cards):
        name = f"{verb} {card}" + "+" * cards[:place].count(card)
        options.append(
            card_option(card, action(place), name, detail=character(edition, card), primary=place in picked)
        )
    return OptionGroup(GroupLayout.CARDS, tuple(options), title)


def power_option(state: State, name: str, action: OptionAction) -> Option:
    power = state.edition.powers[name]
    return Option(
        name,
        power_title(power),
        action,
        power.describe(state.rules),
        cards=(name,),
        colour=power.colour or "",
    )


def character_keypad(
    edition: Edition,
    colour: str | None,
    action: Callable[[Card], OptionAction],
    possible: Callable[[Card], bool],
) -> KeypadView:
    """A keypad of the 45 character cards. A card that is face up elsewhere is dimmed."""
    keys = (
        card_option(card, action(card), detail=character(edition, card), dimmed=not possible(card))
        for card in CARDS
    )
    return keypad(COLOURS, colour, keys)
