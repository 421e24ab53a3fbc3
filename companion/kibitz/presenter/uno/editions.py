"""An edition as setup offers it, and its guide. The guide is worked out from the edition, so any has one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _, listed, ngettext
from kibitz.presenter.format import capital, few_names, number, sentence, sentences
from kibitz.presenter.looks import face_key
from kibitz.presenter.offers import Draft, GuideTopic, Offer, Warn
from kibitz.rules import uno
from kibitz.rules.cards import DARK, Card, colour_of, face_of, is_wild, spoken, spoken_colour
from kibitz.rules.editions.own import parse_deck
from kibitz.rules.events import HandSize
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.rules.log import header
from kibitz.rules.notation import format_event
from kibitz.rules.steps import Do, describe
from kibitz.rules.uno import Edition, Kind
from kibitz.rules.uno.saved_deck import with_changes
from kibitz.teaching.lessons import batches

COVERS = {"announced": "wild-customizable", "box": "green-shield"}
CLASSIC_WILDS = ("wild", "wild-draw-four")
TOLD_AS_IN_THE_LIST = (
    "stacking",
    "mixed-stacking",
    "value-stacking",
    "answer-skips",
    "seven-zero",
    "jump-in",
)
"""The house rules whose own description does for the guide, where an edition prints them."""


def deck_key(edition: Edition) -> str:
    """The preference that holds a deck which has been written on."""
    return f"deck:{edition.name}"


def carried(before: Edition, after: Edition, saved: str | None) -> str:
    """That preference's text once a game's deck has changed. What later games wrote on it stays."""
    try:
        kept = parse_deck(saved) if saved else None
    except KibitzError:  # the app has said so, and this game's deck is the best there is
        kept = None
    return (with_changes(kept, before, after) if kept else after).text


def carry_over(before: Edition, after: Edition) -> tuple[str, Callable[[str | None], str]] | None:
    changed = after.writing == "box" and after != before
    return (deck_key(after), partial(carried, before, after)) if changed else None


def _cover(edition: Edition) -> str:
    """A titled card, the card that flips, or else the edition's own wild that draws the most."""
    own = [kind for kind in edition.kinds if kind.count and not kind.extra and kind.card not in CLASSIC_WILDS]
    titled = [kind for kind in own if kind.own_title]
    flips = [kind for kind in own if Do.FLIP in kind.effect.does and kind.side == DARK]
    wilds = sorted((kind for kind in own if is_wild(kind.card)), key=lambda kind: -kind.effect.penalty)
    return next((face_key(kind.card, kind.own_title) for kind in (*titled, *flips, *wilds)), "red-7")


def _leaflet(edition: Edition) -> tuple[str, str] | None:
    return {
        "remix": (
            _("Make up your own cards and rules"),
            _("You write anything you like on blank cards. For 2 to 10 players."),
        ),
        "remix-legacy": (
            _("Write players’ names on the cards"),
            _("It has Shield and Skip To cards, and what you write stays for good. For 3 to 6 players."),
        ),
    }.get(edition.name)


def offer_of(edition: Edition) -> Offer:
    return Offer(
        "uno",
        edition.name,
        _(edition.title),
        edition.about and _(edition.about),
        COVERS.get(edition.writing) or _cover(edition),
        edition.min_players,
        edition.max_players,
        uno.house_rules(edition),
        edition.rules,
        partial(header, edition, embed=True),
        partial(guide, edition),
        leaflet=_leaflet(edition),
    )


def offers(editions: Sequence[Edition], preferences: Mapping[str, Any], warn: Warn) -> list[Offer]:
    return [offer_of(_as_left(edition, preferences, warn)) for edition in editions]


def _as_left(edition: Edition, preferences: Mapping[str, Any], warn: Warn) -> Edition:
    """The edition with whatever earlier games wrote on its cards for good."""
    if text := preferences.get(deck_key(edition)):
        try:
            return parse_deck(text)
        except KibitzError as error:
            warn(sentences(_("The saved deck can’t be read."), sentence(error)))
    return edition


def title_of(edition: Edition, card: Card) -> str:
    return capital(spoken(card, next((kind.own_title for kind in edition.kinds if kind.card == card), "")))


def teaching_advice(edition: Edition) -> str:
    own = [name for batch in batches(edition) if batch.needed for name in batch.cards]
    if own:
        names = few_names([title_of(edition, name) for name in own], 2)
        return ngettext(
            "Only {names} is new, and that can wait until you play.",
            "Only {names} are new, and that can wait until you play.",
            len(own),
        ).format(names=names)
    if edition.writing != "none":
        return _("Nothing to teach first. A handwritten card is learnt when it lands.")
    return _("Already known. Teach it only if your printing is often misread.")


def opening(offer: Offer, draft: Draft) -> list[str]:
    usual = int(draft.rules.get("hand-size", offer.usual.hand_size))
    smaller = (name for name in draft.players if draft.hand_sizes.get(name, usual) < usual)
    return [format_event(HandSize(name, draft.hand_sizes[name])) for name in smaller]


def guide(edition: Edition) -> list[GuideTopic]:
    setup = _("Setup")
    players = _("For {fewest} to {most} players.").format(
        fewest=edition.min_players, most=edition.max_players
    )
    return [
        GuideTopic(setup, _("The game"), sentences(edition.about and _(edition.about), players)),
        *(
            GuideTopic(setup, _("Step {number}").format(number=place), step and _(step))
            for place, step in enumerate(edition.setup, 1)
        ),
        *(GuideTopic(_("Rules"), *topic) for topic in (*_turns(edition), *_endings(edition))),
        *_cards(edition),
        *(GuideTopic(_("Camera"), *topic) for topic in _unseen(edition)),
    ]


def _does(edition: Edition) -> set[Do]:
    return {do for kind in edition.kinds for do in kind.effect.does | kind.named_effect.does}


def _turns(edition: Edition) -> Iterator[tuple[str, str]]:
    rules = edition.rules
    yield _("Your turn"), _("Lay a card with the top one’s colour, number or symbol, or a wild.")
    if rules.draw_to_match:
        drawing = _("Draw until you get a card that does, and lay it.")
    elif rules.forced_play:
        drawing = _("Draw one card. If it fits, it has to go down. Otherwise your turn is over.")
    else:
        drawing = _("Draw one card. If it fits, you may lay it straight away. Otherwise your turn is over.")
    yield _("Nothing fits?"), drawing
    if edition.dark_colours:
        sides = _(
            "The light side has {light}. The dark side has {dark}. After a Flip, turn over the whole discard "
            "pile, then the draw pile, then your hand. The card that comes up on top does nothing."
        )
        light, dark = (listed(map(spoken_colour, colours)) for colours in edition.sides.values())
        yield _("Two sides"), sides.format(light=light, dark=dark)
    for rule in (HOUSE_RULES[name] for name in TOLD_AS_IN_THE_LIST if rules.value(name)):
        yield _(rule.title), _(rule.description)
    uno_call = ngettext(
        "Shout it when you have one card. Caught before the next move, you draw {count} card.",
        "Shout it when you have one card. Caught before the next move, you draw {count} cards.",
        rules.catch_penalty,
    )
    yield _("UNO!"), uno_call.format(count=rules.catch_penalty)
    challenged = (kind for kind in edition.kinds if kind.effect.does & {Do.CHALLENGE, Do.CHALLENGE_WILDS})
    for kind in {
        kind.face: kind for kind in challenged if not kind.names and not rules.no_challenge
    }.values():
        yield _("Challenging a {card}").format(card=_title(kind)), _challenge(edition, kind)
    yield _("No cards to draw?"), _("Leave the top discard, and shuffle the rest into a new draw pile.")


def _challenge(edition: Edition, kind: Kind) -> str:
    if Do.CHALLENGE_WILDS in kind.effect.does or edition.rules.wilds_bluff:
        bluff = _("It is a bluff if its player still holds any wild, or the colour that it was played on.")
    else:
        bluff = _("It is a bluff if its player still holds the colour that it was played on.")
    return sentences(
        bluff,
        _("The next player takes the cards, or asks to see that hand. A bluffer draws them instead."),
        _("A wrong challenge costs two more cards, and the turn."),
    )


def _endings(edition: Edition) -> Iterator[tuple[str, str]]:
    rules = edition.rules
    if edition.writing == "announced":
        yield (
            _("Remixing"),
            _("Before a round, everyone may announce one card or rule. They are rubbed out after it."),
        )
    if edition.writing == "box":
        yield (
            _("Remixing"),
            _("Before a round, everyone adds a card from the box, a name or a mark, for good."),
        )
    if rules.knock_out:
        out = _("Hold {count} cards, and you are out of the round. The last player left in wins it.")
        yield _("Knock-out"), out.format(count=rules.knock_out)
    if rules.wins:
        rounds = ngettext("Go out first to win.", "The first to go out in {count} rounds wins.", rules.wins)
        winning = rounds.format(count=rules.wins)
    elif edition.keeps_points:
        bonus = _("Each player who was knocked out is worth {points} points.")
        winning = sentences(
            _("Go out first, and score the cards that the others hold."),
            _("They count by the side in play.") if edition.dark_colours else "",
            bonus.format(points=number(rules.knock_out_bonus)) if rules.knock_out_bonus else "",
            _("{points} points win the game.").format(points=number(rules.target)),
        )
    else:
        stickers = _("Go out first for a sticker. The game ends at {count} of them, or when all agree.")
        points = _("Stickers and star cards are a point each, and most points wins.")
        winning = sentences(
            stickers.format(count=rules.sheet),
            points if edition.scoring == "stickers" else "",
            _("Most stickers is the champion, and fewest is the jester."),
        )
    yield _("Winning"), winning


def _title(kind: Kind) -> str:
    """What the card is called, whatever its colour."""
    return kind.own_title or spoken(face_of(kind.card))


def _explained(edition: Edition, kind: Kind) -> str:
    parts = [kind.description or (_("The table writes what it does.") if kind.blank else "")]
    if kind.box and kind.named_effect.steps not in ((), kind.effect.steps):
        effect = sentences(*map(describe, kind.named_effect.steps))
        parts.append(_("With a name on it: {effect}").format(effect=effect))
    if kind.extra:
        parts.append(_("Only in the 112-card deck."))
    if edition.keeps_points:
        worth = ngettext("Worth {count} point.", "Worth {count} points.", kind.points)
        parts.append(worth.format(count=kind.points))
    return sentences(*parts)


def _cards(edition: Edition) -> Iterator[GuideTopic]:
    numbers = sentences(
        _("Only the 7 and the 0 do anything special.")
        if edition.rules.seven_zero
        else _("They do nothing special."),
        _("Each is worth its number.") if edition.keeps_points else "",
    )
    yield GuideTopic(_("Cards"), _("Numbers"), numbers, f"{edition.colours[-1]}-5")
    told = set()
    for kind in sorted(
        edition.kinds, key=lambda kind: (bool(kind.extra), kind.side == DARK, is_wild(kind.card))
    ):
        face, text = face_of(kind.card), _explained(edition, kind)
        plain = colour_of(kind.card) and face.isdecimal() and not kind.effect.steps
        in_deck = kind.count or kind.spare or kind.box
        if in_deck and not plain and not kind.names and (face, text) not in told:
            told.add((face, text))
            yield GuideTopic(_("Cards"), capital(_title(kind)), text, face_key(kind.card, kind.own_title))


def _unseen(edition: Edition) -> Iterator[tuple[str, str]]:
    does, rules = _does(edition), edition.rules
    yield _("What Kibitz checks"), _("Whose turn it is, whether a card fits, and who draws.")
    yield (
        _("It can’t hear “UNO!”"),
        _("So silence is never a foul. If someone forgets, tap “No UNO? Caught!” and the table decides."),
    )
    yield (
        _("It can’t hear a colour"),
        _("Tap the colour after a wild. If nobody does, the next card says what it was."),
    )
    if rules.forced_play or rules.draw_to_match:
        honour = _("That you lay just the card you drew, and lay it if it fits, is on your honour.")
    else:
        honour = _("That you lay just the card you drew is on your honour.")
    yield _("It can’t see your hand"), sentences(_("It only counts your cards."), honour)
    if does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}:
        yield (
            _("It can’t see a bluff"),
            _("After a challenge, the challenger looks, or the hand is shown to the camera in private."),
        )
    if Do.FLIP in does:
        yield (
            _("Turning over"),
            _("Let the Flip card lie for a moment. Then put each pile back in its own place."),
        )
    if does & {Do.PENALTY_UNTIL_COLOUR, Do.DRAW_UNTIL_COLOUR, Do.DRAW_UNTIL}:
        yield (
            _("Long draws"),
            _("Take the cards one at a time, and Kibitz counts them. If not, tell it how many."),
        )
    if does & {Do.DISCARD_COLOUR, Do.DISCARD_ANY}:
        yield (
            _("Several cards at once"),
            _("Lay them one at a time, and Kibitz counts them. If not, tap them in."),
        )
    if edition.writing != "none":
        yield (
            _("It can’t judge what you write"),
            _("Tell it each new card. Dares, and rules in your own words, are up to the table."),
        )
