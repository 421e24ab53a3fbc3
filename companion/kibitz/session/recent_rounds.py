"""Keeps the latest rounds' observations and taps in memory, so that one can be reported afterwards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from kibitz.journal import Entry, Journal
from kibitz.session.game import Replay
from kibitz.session.observation_log import Input
from kibitz.session.taps import Resumed, Tap
from kibitz_vision.observations import CameraStatus, Gap, Pause, Piles

MOST_KEPT = 40_000
"""How many inputs are kept at most. One that lists cards counts once more for each."""

Timed = tuple[float, Input]


@dataclass(frozen=True, slots=True)
class FollowedRound:
    """One round as it was followed, with the players' names still in it."""

    header: str
    """The game's own."""
    before: Sequence[Entry]
    """The entries from before the first input, such as those of earlier rounds."""
    inputs: Sequence[Timed]
    entries: Sequence[Entry]
    """The round's own, as they now stand."""


@dataclass(slots=True)
class _Round:
    """The inputs from the scoring of one round to the scoring of the next."""

    number: int
    first_id: int
    """Entries with a lower id came before it."""
    opening: list[Timed]
    """What a new follower has to be told first."""
    inputs: list[Timed] = field(default_factory=list)
    deal: tuple[int, int] | None = None
    """Once it is dealt: how many of the inputs it took, and the next id that the journal then had."""


class RecentRounds:
    """The round in play and the one before it.

    A round is cut off where the last was scored, since the follower then starts its search anew. So one
    that follows an unscored round is kept together with that.
    """

    def __init__(self, replay: Replay[object], journal: Journal) -> None:
        number, scored = replay.game.round_of(replay.state)
        self._rounds = [_Round(number + scored, journal.next_id, [])]
        self._steps, self._size, self._now = journal.steps, 0, 0.0

    def note(
        self, given: Input, replay: Replay[object], journal: Journal, piles: Callable[[], Piles | None]
    ) -> None:
        """Keeps an input, given the game after it. `piles` returns the table as the follower knows it."""
        # A report may be dated back, but a camera that is opened again may start its clock anew.
        self._now = (
            given.time if isinstance(given, Pause | Gap | CameraStatus) else max(self._now, given.time)
        )
        rounds, (number, scored) = self._rounds, replay.game.round_of(replay.state)
        rounds[-1].inputs.append((self._now, given))
        self._size += _size(given)

        def begin(*more: Input) -> None:
            opening = [(self._now, one) for one in (piles(), *more) if one]
            rounds.append(_Round(number + scored, journal.next_id, opening))

        if journal.steps != self._steps:
            self._steps = journal.steps
            while len(rounds) > 1 and rounds[-1].number > number:  # a score was changed, or taken back
                rounds[-2].inputs += rounds.pop().inputs
            if rounds[-1].number > number:
                rounds[-1].number = number
            if scored:
                begin()
            elif rounds[-1].deal is None:
                rounds[-1].deal = len(rounds[-1].inputs), journal.next_id
        while rounds and (len(rounds) > 2 + scored or self._size > MOST_KEPT):
            self._size -= sum(_size(one) for _, one in rounds.pop(0).inputs)
        if not rounds:
            begin(Resumed(self._now))

    def rounds(self, header: str, replay: Replay[object]) -> Iterator[FollowedRound]:
        """Yields the round in play or just scored, and then the one before, if the camera saw them."""
        rounds, entries = self._rounds, replay.entries
        scored = replay.game.round_of(replay.state)[1]
        for place in reversed(range(len(rounds) - scored)):
            own, inputs, end = rounds[place], list(rounds[place].inputs), len(entries)
            for following in rounds[place + 1 : place + 2]:
                # Its end may only have been made out from the next deal, so that belongs to it too.
                count, next_id = following.deal or (len(following.inputs), 0)
                inputs += following.inputs[:count]
                end = _written_before(next_id, entries) if next_id else end
            if all(isinstance(one, Tap | CameraStatus) for _, one in inputs):
                return
            start = _written_before(own.first_id, entries)
            yield FollowedRound(header, entries[:start], own.opening + inputs, entries[start:end])


def _size(given: Input) -> int:
    return 1 + len(getattr(given, "cards", ()))


def _written_before(next_id: int, entries: Sequence[Entry]) -> int:
    """Returns how many entries there are up to the last that was written before this id was given out."""
    return max((count for count, entry in enumerate(entries, 1) if entry.id < next_id), default=0)
