"""Something Wild!'s entry in `ui.games`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.format import card_title
from kibitz.presenter.something_wild.narration import power_title
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import Edition
from kibitz.rules.something_wild.edition import combine
from kibitz.ui.offers import Draft, Offer
from kibitz.ui.pages import Page
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.editions import offer_of
from kibitz.ui.something_wild.table import WildTable

MOST_MIXED = 4
"""Up to this many sets, every mix of them is offered. Beyond it, only all of them together."""


def offers(shell: Shell, sets: Sequence[Edition]) -> list[Offer]:
    sizes = range(2, len(sets) + 1) if len(sets) <= MOST_MIXED else [len(sets)]
    mixes = []
    for mix in (mix for size in sizes for mix in combinations(sets, size)):
        with suppress(KibitzError):  # one of them already includes another
            mixes.append(combine(mix))
    return [offer_of(edition) for edition in (*sets, *mixes)]


def title_of(edition: Edition, card: Card) -> str:
    return power_title(edition.powers[card]) if card in edition.powers else card_title(card)


def teaching_advice(edition: Edition) -> str:
    return _("The camera needs every card taught, a colour at a time.")


def opening(offer: Offer, draft: Draft) -> list[str]:
    return []


def table(shell: Shell) -> Page:
    return WildTable(shell)
