"""A set as setup offers it, and its guide."""

from functools import partial

from kibitz.presenter.something_wild.narration import power_title
from kibitz.rules import something_wild
from kibitz.rules.log import header
from kibitz.rules.something_wild import Edition
from kibitz.storage.records import Mode
from kibitz.ui.games import GuideTopic, Offer

TURN = {
    "1. Draw": "Take the top card of the deck into your hand. If it runs out, shuffle the discards.",
    "2. Play": "Lay one card face up in front of you. A 9 also lets you take one of the top three discards.",
    "3. Take the figure": "It is yours if your card has the colour of the Power card in the middle.",
    "4. Use a power": "With the figure, you may use one: the middle one, or one that you have won.",
    "5. Score": "Three of one number, or three in a row in one colour, win the middle Power card. "
    "Discard them, and turn up the next.",
    "6. Discard": "End your turn with at most five cards in front of you.",
    "Winning": "The first to win three Power cards wins.",
}
COMBINED = (
    "Each set has its own pile of Power cards and its own figure, and a power needs its own figure. "
    "You take one new figure a turn at most. A score wins any Power card in the middle."
)
CAMERA = {
    "Teach it your cards first": "Kibitz has never seen this deck. Lay out one colour at a time, once.",
    "The whole table in view": "Keep each player’s cards in a row of their own, not overlapping, "
    "and the discards beside the Power cards.",
    "If the table doesn’t fit": "Choose “Show each card” under Camera. Hold up each card as you play or "
    "discard it, and each new Power card.",
    "It can’t hear a guess": "Each extra card that you lay counts as one match.",
    "It doesn’t look for the figure": "The cards say who should have it.",
}


def offer_of(edition: Edition) -> Offer:
    return Offer(
        "something-wild",
        edition.name,
        edition.title,
        edition.about,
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


def guide(edition: Edition) -> list[GuideTopic]:
    players = f"{edition.about} For {edition.min_players} to {edition.max_players} players."
    return [
        GuideTopic("Setup", "The game", players),
        *(GuideTopic("Setup", f"Step {number}", step) for number, step in enumerate(edition.setup, 1)),
        *(GuideTopic("Rules", title, text) for title, text in TURN.items()),
        *([GuideTopic("Rules", "Several sets", COMBINED)] if len(edition.sets) > 1 else []),
        *(
            GuideTopic("Powers", power_title(power), power.describe(edition.rules), power.name)
            for power in edition.powers.values()
        ),
        *(GuideTopic("Camera", title, text) for title, text in CAMERA.items()),
    ]
