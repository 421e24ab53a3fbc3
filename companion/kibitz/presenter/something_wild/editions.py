"""A set as setup offers it, and its guide."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.format import card_title, sentences
from kibitz.presenter.looks import face_key
from kibitz.presenter.offers import Draft, GuideTopic, Offer, Warn
from kibitz.presenter.something_wild.narration import power_title
from kibitz.rules import something_wild
from kibitz.rules.cards import Card
from kibitz.rules.log import header
from kibitz.rules.something_wild import Edition
from kibitz.rules.something_wild.edition import combine
from kibitz.storage.records import Mode

MOST_MIXED = 4
"""Up to this many sets, every mix of them is offered. Beyond it, only all of them together."""


def offers(sets: Sequence[Edition], preferences: Mapping[str, Any], warn: Warn) -> list[Offer]:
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


def offer_of(edition: Edition) -> Offer:
    return Offer(
        "something-wild",
        edition.name,
        _(edition.title),
        edition.about and _(edition.about),
        "purple-9",
        edition.min_players,
        edition.max_players,
        something_wild.house_rules(),
        edition.rules,
        partial(header, edition, embed=True),
        partial(guide, edition),
        modes=(Mode.CAMERA, Mode.TAPS),
        deals_hands=False,
    )


def _power_topic(edition: Edition, name: str) -> GuideTopic:
    power = edition.powers[name]
    title = power_title(power)
    return GuideTopic(_("Powers"), title, power.describe(edition.rules), face_key(name, title))


def guide(edition: Edition) -> list[GuideTopic]:
    players = _("For {fewest} to {most} players.").format(
        fewest=edition.min_players, most=edition.max_players
    )
    steps = enumerate(edition.setup, 1)
    combined = _(
        "Each set has its own pile of Power cards and its own figure, and a power needs its own figure. "
        "You take one new figure a turn at most. A score wins any Power card in the middle."
    )
    return [
        GuideTopic(_("Setup"), _("The game"), sentences(edition.about and _(edition.about), players)),
        *(
            GuideTopic(_("Setup"), _("Step {number}").format(number=number), _(step))
            for number, step in steps
        ),
        *(GuideTopic(_("Rules"), title, text) for title, text in _turn().items()),
        *([GuideTopic(_("Rules"), _("Several sets"), combined)] if len(edition.sets) > 1 else []),
        *(_power_topic(edition, name) for name in edition.powers),
        *(GuideTopic(_("Camera"), title, text) for title, text in _camera().items()),
    ]


def _turn() -> dict[str, str]:
    return {
        _("1. Draw"): _(
            "Take the top card of the deck into your hand. If it runs out, shuffle the discards."
        ),
        _("2. Play"): _(
            "Lay one card face up in front of you. A 9 also lets you take one of the top three discards."
        ),
        _("3. Take the figure"): _(
            "It is yours if your card has the colour of the Power card in the middle."
        ),
        _("4. Use a power"): _("With the figure, you may use one: the middle one, or one that you have won."),
        _("5. Score"): _(
            "Three of one number, or three in a row in one colour, win the middle Power card. "
            "Discard them, and turn up the next."
        ),
        _("6. Discard"): _("End your turn with at most five cards in front of you."),
        _("Winning"): _("The first to win three Power cards wins."),
    }


def _camera() -> dict[str, str]:
    return {
        _("Teach it your cards first"): _(
            "Kibitz has never seen this deck. Lay out one colour at a time, once."
        ),
        _("The whole table in view"): _(
            "Keep each player’s cards in a row of their own, not overlapping, "
            "and the discards beside the Power cards."
        ),
        _("If the table doesn’t fit"): _(
            "Choose “Show each card” under Camera. Hold up each card as you play or "
            "discard it, and each new Power card."
        ),
        _("It can’t hear a guess"): _("Each extra card that you lay counts as one match."),
        _("It doesn’t look for the figure"): _("The cards say who should have it."),
    }


def carry_over(before: Edition, after: Edition) -> None:
    """Returns nothing to keep, since a set never changes in play."""
