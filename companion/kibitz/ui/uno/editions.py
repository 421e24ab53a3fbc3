"""An edition as setup offers it, and its guide. The guide is worked out from the edition, so any has one."""

from collections.abc import Iterator
from functools import partial

from kibitz.errors import KibitzError
from kibitz.rules import uno
from kibitz.rules.cards import STANDARD_CARDS, colour_of, face_of, is_wild, spoken
from kibitz.rules.editions import parse_edition
from kibitz.rules.log import header
from kibitz.rules.steps import Do, describe
from kibitz.rules.uno import Edition, Kind
from kibitz.rules.uno.saved_deck import with_changes
from kibitz.ui.games import GuideTopic, Offer

COVERS = {"announced": "wild-customizable", "box": "green-shield"}
CLASSIC_WILDS = ("wild", "wild-draw-four")


def deck_key(edition: Edition) -> str:
    """The preference that holds a deck which has been written on."""
    return f"deck:{edition.name}"


def carried(before: Edition, after: Edition, saved: str | None) -> str:
    """That preference's text once a game's deck has changed. What later games wrote on it stays."""
    try:
        kept = parse_edition(saved) if saved else None
    except KibitzError:  # the app has said so, and this game's deck is the best there is
        kept = None
    return (with_changes(kept, before, after) if isinstance(kept, Edition) else after).text


def offer_of(edition: Edition) -> Offer:
    own = (k.card for k in edition.kinds if is_wild(k.card) and k.card not in CLASSIC_WILDS and not k.extra)
    return Offer(
        "uno",
        edition.name,
        edition.title,
        edition.about,
        COVERS.get(edition.writing) or next(own, "red-7"),
        edition.min_players,
        edition.max_players,
        uno.house_rules(edition),
        edition.rules,
        partial(header, edition, embed=True),
        partial(guide, edition),
    )


def guide(edition: Edition) -> list[GuideTopic]:
    steps = [GuideTopic("Setup", f"Step {number}", step) for number, step in enumerate(edition.setup, 1)]
    players = f"{edition.about} For {edition.min_players} to {edition.max_players} players."
    return [
        GuideTopic("Setup", "The game", players),
        *steps,
        *(GuideTopic("Rules", title, text) for title, text in _rules(edition)),
        *_cards(edition),
        *(GuideTopic("Camera", title, text) for title, text in _unseen(edition)),
    ]


def _does(edition: Edition) -> set[Do]:
    return {do for kind in edition.kinds for do in kind.effect.does | kind.named_effect.does}


def _rules(edition: Edition) -> Iterator[tuple[str, str]]:
    rules, does = edition.rules, _does(edition)
    yield (
        "Your turn",
        "Lay a card with the top one’s colour, number or symbol, or a wild.",
    )
    if rules.draw_to_match:
        yield "Nothing fits?", "Draw until you get a card that does, and lay it."
    else:
        then = "it has to go down" if rules.forced_play else "you may lay it straight away"
        yield "Nothing fits?", f"Draw one card. If it fits, {then}. Otherwise your turn is over."
    yield (
        "UNO!",
        f"Shout it when you have one card. Caught before the next move, you draw {rules.catch_penalty}.",
    )
    if does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}:
        held = "the colour in force, or any wild" if Do.CHALLENGE_WILDS in does else "the colour in force"
        yield (
            "Challenging a Wild Draw Four",
            f"It is a bluff if its player still holds {held}. The next player takes four, or asks "
            "to see that hand. A bluffer draws the four instead. A wrong challenge costs six, and the turn.",
        )
    yield "No cards to draw?", "Leave the top discard, and shuffle the rest into a new draw pile."
    if edition.writing == "announced":
        yield (
            "Remixing",
            "Before a round, everyone may announce one card or rule. They are rubbed out after it.",
        )
    if edition.writing == "box":
        yield (
            "Remixing",
            "Before a round, everyone adds a card from the box, a name or a mark, for good.",
        )
    if edition.keeps_points:
        yield (
            "Winning",
            f"Go out first, and score the cards that the others hold. {rules.target} points win the game.",
        )
    else:
        points = "Stickers and star cards are a point each, and most points wins. " * (
            edition.scoring == "stickers"
        )
        yield (
            "Winning",
            f"Go out first for a sticker. The game ends at {rules.sheet} of them, or when all agree. "
            f"{points}Most stickers is the champion, and fewest is the jester.",
        )


def _explained(edition: Edition, kind: Kind) -> str:
    parts = [kind.description or ("The table writes what it does." if kind.blank else "")]
    if kind.box and kind.named_effect.steps not in ((), kind.effect.steps):
        parts.append("With a name on it: " + " ".join(map(describe, kind.named_effect.steps)))
    if kind.extra:
        parts.append("Only in the 112-card deck.")
    if edition.keeps_points:
        parts.append(f"Worth {kind.points} points.")
    return " ".join(filter(None, parts))


def _cards(edition: Edition) -> Iterator[GuideTopic]:
    worth = " Each is worth its number." * edition.keeps_points
    yield GuideTopic("Cards", "Numbers", f"They do nothing special.{worth}", "blue-5")
    told = set()
    for kind in sorted(edition.kinds, key=lambda kind: (bool(kind.extra), is_wild(kind.card))):
        face, text = face_of(kind.card), _explained(edition, kind)
        plain = kind.card in STANDARD_CARDS and face.isdecimal() and not kind.effect.steps
        if not plain and not kind.names and (face, text) not in told:
            told.add((face, text))
            yield GuideTopic("Cards", spoken(face) if colour_of(kind.card) else kind.title, text, kind.card)


def _unseen(edition: Edition) -> Iterator[tuple[str, str]]:
    does = _does(edition)
    yield (
        "What Kibitz checks",
        "Whose turn it is, whether a card fits, and who draws.",
    )
    yield (
        "It can’t hear “UNO!”",
        "So silence is never a foul. If someone forgets, tap “Caught!” and the table decides.",
    )
    yield (
        "It can’t hear a colour",
        "Tap the colour after a wild. If nobody does, the next card says what it was.",
    )
    yield (
        "It can’t see your hand",
        "It only counts your cards. That you lay just the card you drew"
        + (", and lay it if it fits," if edition.rules.forced_play or edition.rules.draw_to_match else "")
        + " is on your honour.",
    )
    if does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}:
        yield (
            "It can’t see a bluff",
            "After a challenge, the challenger looks, or the hand is shown to the camera in private.",
        )
    if edition.writing != "none":
        yield (
            "It can’t judge what you write",
            "Tell it each new card. Dares, and rules in your own words, are up to the table.",
        )
