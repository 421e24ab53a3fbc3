"""Keeps the recognisers supplied with the game's taught deck, and turns each correction into a lesson.

Only a card that the watcher reports as played is pictured, and only in memory until a player names it.
Scans, such as of a challenged hand, never pass through here.
"""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.follow.something_wild.questions import card_of
from kibitz.journal import Retract
from kibitz.rules.cards import UNKNOWN
from kibitz.session.game import Move
from kibitz.session.match import Match
from kibitz_vision import observations as seen
from kibitz_vision.errors import VisionError
from kibitz_vision.sightings import BACK, Point, Reading, Sighting

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck
    from kibitz_vision.pixels import Image
    from kibitz_vision.recogniser import Recogniser

SURE = 0.9
MOST_GLIMPSES = 300
LONGEST_NAME = 80
COMBINED = "-+-"
"""Joins the names of sets that are played together."""


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A played card as the camera had it."""

    taught: "Taught"
    """Its picture, under a name that means nothing yet."""
    read_as: str
    confidence: float


class DeckLearner:
    """Any thread may use it. A game's deck has its edition's name, and is opened only when it is needed."""

    def __init__(
        self, recogniser: Callable[[], "Recogniser"], complain: Callable[[KibitzError], object]
    ) -> None:
        self.deck_name = ""
        self._recogniser, self._complain = recogniser, complain
        self._lock = threading.RLock()
        self._deck: TaughtDeck | None = None
        self._match: Match | None = None
        self._looks = threading.local()
        self._by_time: dict[float, Glimpse] = {}
        self._by_entry: dict[int, Glimpse] = {}
        self._lessons: dict[int, Taught] = {}
        self._learnt = ""

    def recogniser(self) -> "Recogniser":
        """A recogniser that keeps up with the deck."""
        return cast("Recogniser", _TaughtRecogniser(self._recogniser(), self))

    @property
    def deck(self) -> "TaughtDeck":
        """All that is known of the open game's cards. Combined sets bring their own decks."""
        from kibitz_vision.decks.deck import TaughtDeck

        with self._lock:
            if self._deck is None:
                names = dict.fromkeys(filter(None, [*self.deck_name.split(COMBINED), self.deck_name]))
                pictures: list[Taught] = []
                for name in names:
                    try:
                        pictures += self.stored(name).pictures
                    except (KibitzError, VisionError) as error:
                        self._complain(KibitzError(f"the taught cards cannot be used: {error}"))
                self._deck = TaughtDeck(self.deck_name, tuple(pictures))
            return self._deck

    def stored(self, name: str) -> "TaughtDeck":
        from kibitz.teaching.decks import stored_deck

        return stored_deck(name[:LONGEST_NAME])

    def change(self, name: str, change: Callable[["TaughtDeck"], "TaughtDeck"]) -> "TaughtDeck":
        """Changes a stored deck, and gives it as it now is."""
        from kibitz.teaching.decks import keep_deck

        with self._lock:
            before = self.stored(name)
            after = change(before)
            if after != before:
                keep_deck(after)
                self._deck = None
            return after

    def glimpse(self, entry_id: int) -> Glimpse | None:
        return self._by_entry.get(entry_id)

    def news(self) -> str:
        """The card that a correction has just taught, once; otherwise nothing."""
        learnt, self._learnt = self._learnt, ""
        return learnt

    def recent(self) -> deque[tuple["Image", Reading]]:
        """The readings of the last picture read on the calling thread."""
        looks: deque[tuple[Image, Reading]] = vars(self._looks).setdefault("recent", deque(maxlen=16))
        return looks

    def notice(self, observation: seen.Observation) -> None:
        """On the watcher's thread: pictures the cards that it has just reported."""
        for time, names, centre in _reported(observation):
            if (centre is None or time not in self._by_time) and (glimpse := self._picture(names, centre)):
                with self._lock:
                    # A card first seen between fingers is reported again in the clear: a better picture.
                    old, self._by_time[time] = self._by_time.get(time), glimpse
                    stale = [n for n, had in self._by_entry.items() if had is old and n not in self._lessons]
                    self._by_entry |= dict.fromkeys(stale, glimpse)
                    if len(self._by_time) > MOST_GLIMPSES:
                        del self._by_time[next(iter(self._by_time))]

    def _picture(self, names: seen.ClassScores, centre: Point | None) -> Glimpse | None:
        from kibitz_vision.decks.deck import cut_out

        def fits(card: Sighting) -> bool:
            if centre is not None:
                return math.dist(card.centre, centre) < 1
            if card.card == UNKNOWN:
                return card.covered < 0.5 and (not names or names[0][0] == UNKNOWN or names[0][1] < SURE)
            return card.covered < 0.5 and bool(names) and card.card == names[0][0]

        for image, reading in reversed(self.recent()):
            cards = [card for card in reading.cards if card.card != BACK and fits(card)]
            if cards:
                card = reading.top if reading.top in cards and reading.top else cards[0]
                return Glimpse(cut_out(image, card, "card", reading.mirrored), card.card, card.confidence)
        return None

    def wrote(self, edits: Sequence[follow.Edit], match: Match) -> None:
        """The follower's edits are the journal's last step: each line gets the picture that it came of."""
        with self._lock:
            for edit, change in zip(edits, match.journal.done[-1], strict=True):
                if not isinstance(edit, follow.Retract) and not isinstance(change, Retract):
                    self._by_entry.pop(change.entry.id, None)
                    if glimpse := self._by_time.get(edit.line.time):
                        self._by_entry[change.entry.id] = glimpse

    def review(self, match: Match | None) -> None:
        """Learns what the players have corrected, and unlearns it if they take the correction back."""
        if match is not self._match:
            with self._lock:
                self._match, self._deck = match, None
                self.deck_name = match.replay.state.edition.name if match and match.store.path else ""
                self._by_time, self._by_entry, self._lessons = {}, {}, {}
        if match is None or not self.deck_name or not self._by_entry:
            return
        lessons = {move.entry.id: taught for move in match.replay.moves if (taught := self._taught_by(move))}
        old, self._lessons = set(self._lessons.values()), lessons
        if (new := set(lessons.values())) != old:
            try:
                self.change(
                    self.deck_name, lambda deck: deck.unlearn(*(t.id for t in old - new)).learn(*(new - old))
                )
                self._learnt = next((taught.card for taught in new - old), "")
            except (KibitzError, VisionError) as error:
                self._complain(KibitzError(f"the correction is made, but not learnt: {error}"))

    def _taught_by(self, move: Move[Any]) -> "Taught | None":
        glimpse, card = self._by_entry.get(move.entry.id), card_of(move.event)
        if (
            glimpse is None
            or card is None
            or card == UNKNOWN
            or move.entry.origin is not follow.Origin.TAPPED
        ):
            return None
        return (
            None
            if card == glimpse.read_as and glimpse.confidence > SURE
            else replace(glimpse.taught, card=card)
        )


def look_alike(one: "Taught", other: "Taught") -> bool:
    from kibitz_vision.decks.deck import TaughtDeck
    from kibitz_vision.decks.faults import faults

    pair = TaughtDeck("", (replace(one, card="one"), replace(other, card="other")))
    return any(len(fault.pictures) == 2 for fault in faults(pair))


def _reported(observation: seen.Observation) -> Iterator[tuple[float, seen.ClassScores, Point | None]]:
    if isinstance(observation, seen.Spread):
        yield from ((c.time, c.names, c.place.centre) for c in observation.cards if c.covered < 0.5)
    elif isinstance(observation, seen.PileChange | seen.PileFound | seen.Shown):
        yield observation.time, observation.names, None


class _TaughtRecogniser:
    def __init__(self, recogniser: "Recogniser", learner: DeckLearner) -> None:
        self._recogniser, self._tutor = recogniser, learner
        self._pictures: tuple[Taught, ...] = ()

    def _ready(self) -> "Recogniser":
        deck = self._tutor.deck
        if deck.pictures != self._pictures:
            self._pictures = deck.pictures
            self._recogniser.use(deck)
        return self._recogniser

    def _kept(self, image: "Image", reading: Reading) -> Reading:
        if threading.current_thread().name == "watcher_thread":
            looks = self._tutor.recent()
            if looks and looks[-1][0] is not image:  # an older frame may show the card before
                looks.clear()
            looks.append((image, reading))
        return reading

    def read(self, image: "Image") -> Reading:
        return self._kept(image, self._ready().read(image))

    def read_pile(self, image: "Image", centre: Point, card_length: float) -> Reading:
        return self._kept(image, self._ready().read_pile(image, centre, card_length))

    def outlines(self, image: "Image") -> list[Sighting]:
        return self._recogniser.outlines(image)
