"""Ends UNO's rounds without a tap: asks who went out, counts the losers' cards, waits for the deal."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kibitz.follow import Question, Topic
from kibitz.follow.questions import MOST_ANSWERS
from kibitz.i18n import _
from kibitz.journal import Add, Change, Entry, Move, Origin, Replace
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.uno import Phase, State
from kibitz.scanning.clusters import apart, cluster_at, faces, joined
from kibitz.scanning.counting import NUDGED, Leftovers, impossible
from kibitz.scanning.table_scans import TableScan
from kibitz_vision import observations as seen
from kibitz_vision.sightings import Sighting

STEADY = 1.5
"""Seconds for which laid-out cards must read the same to be believed."""
GIVE_UP = 20.0
"""Seconds after which they are scored as a guess, though their number is not the one expected."""
GONE = 5.0
"""Seconds without a discard pile, after which the round is taken to be over."""
QUIET = 8.0
"""Seconds without a move after which the table is scanned, if the last card may have been someone's last."""
NEARLY_OUT = 2
SURPLUS = 3
"""Cards beyond the expected number, past which it is the deck that is being gathered."""
PLAYS_ON = 3
"""Cards that must land on a doubted pile to show that it is being played on."""
ALREADY_THERE = 2.0
"""Seconds from the start of watching within which a lone card that is found was not seen to be turned up."""
ASKS_FOR = 60.0
"""Seconds into the next round for which a round's winner is still asked for."""
ONE_HAND = 1.05
"""Card lengths between the centres of neighbours in one player's row."""

Moves = Sequence[Move[State]]
_AT_THE_PILES = seen.PileChange, seen.FalseAlarm, seen.PileFound, seen.DrawSeen, seen.Hover


@dataclass
class _Round:
    """What the scans have shown of one round's end."""

    number: int
    spares: list[Sighting] = field(default_factory=list)
    """Face-up cards that lay about when it was dealt."""
    leftovers: Leftovers = field(default_factory=Leftovers)
    discards: tuple[Card, ...] = ()
    """The discard pile at the last scan."""
    in_view: list[Sighting] = field(default_factory=list)
    since: float = 0.0
    """From when `in_view` has read the same."""
    laid_out: list[Sighting] = field(default_factory=list)
    """The most cards that have lain steadily."""
    logged: list[Sighting] | None = None
    """Those that were written to the log, which is done once: what the players undo stays undone."""
    followed_at: float | None = None
    """When the next round was dealt."""


class UnoRoundKeeper:
    """Uses scans of the table to end and score rounds, and holds back observations that would mislead.

    Stands between the camera and UNO's follower. With no scans, it lets everything through.
    """

    def __init__(self) -> None:
        self.question: Question | None = None
        self._round = _Round(0)
        self._next_spares: list[Sighting] = []
        self._faces: list[Sighting] = []
        self._first_scan: float | None = None
        self._place: seen.Place | None = None
        self._gone_at: float | None = None
        self._held: list[seen.Observation] = []

    @property
    def leftovers(self) -> tuple[Card, ...]:
        """The losers' cards that have been read, until they are logged."""
        cards = max(self._round.in_view, self._round.laid_out, key=len)
        return () if self._round.logged is not None else tuple(card.card for card in cards)

    def quiet_needed(self, state: State, uncertain: bool) -> float:
        """The seconds without a move after which scans are wanted. In play they would slow the watcher."""
        if state.phase is not Phase.PLAYING or self._gone_at is not None or self.question:
            return 0.0
        return QUIET if uncertain or min(state.hands) <= NEARLY_OUT else math.inf

    def admit(self, state: State, observation: seen.Observation | None) -> list[seen.Observation]:
        """The observations that the follower should have now. Call with none after a tap.

        The watcher may take laid-out cards for a pile, or a card that was shown while aiming. What it says of
        such a pile is held back until cards are played on it, and dropped if it goes.
        """
        match observation:
            case seen.Piles():
                self._place = observation.discard or self._place
            case seen.PileGone():
                self._gone_at, self._held = observation.time, []
            case seen.PileFound():
                self._gone_at, self._held = None, []
        now = [] if observation is None else [observation]
        if state.turn is None and (self._held or self._doubts(state, observation)):
            if not isinstance(observation, _AT_THE_PILES):
                return now
            self._held.append(observation)
            landed = {one.serial for one in self._held if isinstance(one, seen.PileChange) and one.laid > 0.5}
            if len(landed) < (1 if state.phase is Phase.WAITING else PLAYS_ON):
                return []
            now = []
        held, self._held = self._held, []
        return held + now

    def _doubts(self, state: State, observation: seen.Observation | None) -> bool:
        if state.phase is Phase.WAITING:
            if not isinstance(observation, seen.PileFound) or self._first_scan is None:
                return False
            return observation.under_way < 0.5 and observation.time < self._first_scan + ALREADY_THERE
        pile = cluster_at(self._place, self._faces)
        loose = _others([card for card in self._faces if card not in pile], self._round.spares)
        if (
            isinstance(observation, seen.PileChange)
            and observation.names
            and observation.names[0][0] in _names(loose)
        ):
            return True  # it lies beside the pile, not on it
        laid_out = self._round.laid_out
        # Once the round is scored and cleared away, other cards in view are the new hands.
        dealt = state.phase is not Phase.SCORING and isinstance(observation, seen.PileFound)
        return (len(loose) > 1 and not dealt) or len(_others(laid_out, self._faces)) < len(laid_out) / 2

    def scan(self, moves: Moves, state: State, scan: TableScan, uncertain: bool) -> list[Change]:
        """The changes that a scan of the table calls for."""
        self._faces = faces(scan.reading)
        self._first_scan = scan.time if self._first_scan is None else self._first_scan
        if state.turn is None or state.phase is Phase.FLIPPING:
            pile = cluster_at(self._place, self._faces)
            self._next_spares = [card for card in self._faces if card not in pile]
        deal = _deal_after(moves, self._round.number)
        if deal and self._round.followed_at is None:
            self._round.followed_at = scan.time
        if deal and (changes := self._score(moves, deal.before, deal.entry.id, scan.time, final=True)):
            return changes
        if deal and self.question and scan.time - (self._round.followed_at or 0.0) < ASKS_FOR:
            return []
        if self._round.number != state.round_number:
            self._round, self.question = _Round(state.round_number, self._next_spares), None
        if not state.card_stood:
            return []
        self._look(state, scan)
        if state.phase is Phase.PLAYING:
            self.question = self._who_went_out(moves, state, scan.time, uncertain)
            return []
        cleared = (
            bool(self._round.laid_out) and not self._round.in_view and scan.time - self._round.since > GONE
        )
        return self._score(moves, state, None, scan.time, cleared or scan.time - self._round.since > GIVE_UP)

    def review(self, moves: Moves, state: State) -> None:
        """Withdraws the question once the log has a winner, or play has gone on."""
        deal = _deal_after(moves, self._round.number)
        if (deal.before if deal else state).phase is not Phase.PLAYING:
            self.question = None
        elif not deal and self._round.discards != state.discards:
            self._round, self.question = _Round(self._round.number, self._round.spares), None

    def answer(self, moves: Moves, question_id: int, answer: str) -> list[Change]:
        """The changes that an answer to its question calls for; none if the question has expired."""
        question = self.question
        if question is None or question.id != question_id or answer not in question.answers:
            return []
        deal, self.question = _deal_after(moves, self._round.number), None
        return [Add(Entry.sighted(ev.Count(answer, 0), Origin.TAPPED, 0.0), deal.entry.id if deal else None)]

    def _look(self, state: State, scan: TableScan) -> None:
        ending = self._round
        if len(state.edition.sides) > 1 and ending.discards != state.discards:
            ending.spares = self._faces  # the draw pile shows a face too, and another after each draw
        ending.leftovers.look(state, scan.reading, self._place)
        cards = _others(ending.leftovers.fresh, ending.spares)
        if _names(cards) != _names(ending.in_view):
            ending.since = scan.time
        ending.in_view, ending.discards = cards, state.discards
        plausible = len(cards) <= sum(state.hands) + SURPLUS and not impossible(state, _known(cards))
        better = (len(cards), len(_known(cards))) > (len(ending.laid_out), len(_known(ending.laid_out)))
        if scan.time - ending.since >= STEADY and plausible and better:
            ending.laid_out = cards

    def _who_went_out(self, moves: Moves, state: State, now: float, uncertain: bool) -> Question | None:
        """The question, if the counts say that the round goes on and the table says otherwise."""
        ending, last = self._round, _last_player(moves, state)
        if last is None:
            return None
        others, nearly = sum(state.hands) - state.hand(last), state.hand(last) <= NEARLY_OUT
        gone = self._gone_at is not None and now - self._gone_at >= GONE and not state.turned_by
        if gone or (len(ending.laid_out) >= max(2, others / 2) and (nearly or uncertain)):
            likeliest = sorted(state.playing, key=lambda player: (player != last, state.hand(player)))
            # Below zero, so that its id is never one of the follower's.
            return Question(
                -state.round_number, Topic.PLAYER, _("Who went out?"), tuple(likeliest[:MOST_ANSWERS])
            )
        return None

    def _score(self, moves: Moves, state: State, before: int | None, now: float, final: bool) -> list[Change]:
        """Logs the laid-out cards: at once if they are all there, and as a guess once no more will come."""
        ending, cards = self._round, self._round.laid_out
        own = _own_count(moves, ending.number) if ending.logged is not None else None
        if own and ending.logged and _names(cards) > _names(ending.logged):  # a slow loser has added theirs
            state, final = own.before, True
        elif ending.logged is not None or state.phase is not Phase.SCORING or state.left_points:
            return []
        expected = sum(state.hands)
        sure = len(_known(cards)) == len(cards) == expected
        if not cards or not (sure or (final and 2 * len(cards) >= expected)):
            return []
        events, after = _left(state, cards), state
        for event in events:
            after, foul = uno.apply(after, event)
            if foul:
                return []
        entries = [Entry.sighted(event, Origin.SEEN if sure else Origin.GUESSED, now) for event in events]
        ending.logged = cards if entries else ending.logged
        if own:
            return [Replace(replace(entry, id=own.entry.id)) for entry in entries]
        return [Add(entry, before) for entry in entries]


def _left(state: State, cards: Sequence[Sighting]) -> list[ev.Event]:
    """The lines that score these cards; none if each loser scores their own and the owners are unclear."""
    losers = [player for player in state.playing if state.hand(player)]
    if not state.rules.lowest_wins or len(losers) == 1:
        return [ev.Left(None, named)] if (named := _likeliest(cards)) else []
    owners = {state.hand(player): player for player in losers}
    rows: list[list[Sighting]] = []
    for card in cards:
        if not any(card in row for row in rows):
            rows.append(joined([card], cards, lambda one, other: apart(one, other) < ONE_HAND))
    if len(owners) < len(losers) or sorted(map(len, rows)) != sorted(owners):
        return []
    return [ev.Left(owners[len(row)], _likeliest(row)) for row in rows]


def _others(cards: Sequence[Sighting], but: Sequence[Sighting]) -> list[Sighting]:
    """The cards that are not among `but`, by name and place."""
    return [
        card for card in cards if not any(one.card == card.card and apart(one, card) < NUDGED for one in but)
    ]


def _likeliest(cards: Sequence[Sighting]) -> tuple[Card, ...]:
    """Each card's name, or for one in doubt the best guess, if there is any."""
    guesses = (card.runners_up[0][0] for card in cards if card.card == UNKNOWN and card.runners_up)
    return (*_known(cards), *guesses)


def _known(cards: Sequence[Sighting]) -> list[Card]:
    return [card.card for card in cards if card.card != UNKNOWN]


def _names(cards: Sequence[Sighting]) -> Counter[Card]:
    return Counter(card.card for card in cards)


def _this_round(moves: Moves, number: int) -> list[Move[State]]:
    """The round's moves that count, latest first, beginning with any deal that ended it."""
    found = []
    for move in reversed(moves):
        if move.before.round_number < number:
            break
        if move.before.round_number == number and not move.foul:
            found.append(move)
    return found


def _deal_after(moves: Moves, number: int) -> Move[State] | None:
    return next((move for move in _this_round(moves, number) if move.after.round_number > number), None)


def _last_player(moves: Moves, state: State) -> str | None:
    plays = (move.event for move in _this_round(moves, state.round_number))
    return next((event.player for event in plays if isinstance(event, ev.Play | ev.PlaySeveral)), None)


def _own_count(moves: Moves, number: int) -> Move[State] | None:
    """The camera's line for all the losers' cards, unless the players have changed it."""
    lines = (move for move in _this_round(moves, number) if isinstance(move.event, ev.Left))
    return next((m for m in lines if m.event.player is None and m.entry.origin is not Origin.TAPPED), None)
