"""Keeps the journal of Something Wild! in step with the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kibitz.follow.follower import Outlook
from kibitz.follow.questions import Doubt, Questioner
from kibitz.follow.reconcile import RUNNERS_UP, Reconciler
from kibitz.follow.something_wild.areas import NOWHERE, PILE, Areas
from kibitz.follow.something_wild.beam import ScoredHypothesis, after_showing, after_spread, lingered
from kibitz.follow.something_wild.fit import TableEvidence, fit, likely
from kibitz.follow.something_wild.hypothesis import Hypothesis, Note
from kibitz.follow.something_wild.questions import card_of, doubt_about
from kibitz.journal import Change, Entry, Move, Origin
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.something_wild import State
from kibitz_vision.observations import Lying, Observation, Place, Shown, Spread
from kibitz_vision.sightings import Point

ACCUSE = 1.0
"""By how much a hypothesis with a foul or a win must beat every one without."""
UNSETTLED = 3.0
KEPT_WAITING = 60.0
"""Seconds for which a shown card waits for the tap that makes it playable."""


class SomethingWildFollower:
    """A `Follower` for Something Wild!. It revises only what it has written since the last tap."""

    def __init__(self, start: State) -> None:
        self._beam = [ScoredHypothesis(0.0, Hypothesis(start, Areas()))]
        self._journal = Reconciler(start)
        self._questioner = Questioner[Hypothesis]()
        self._evidence: TableEvidence | None = None
        self._waiting: list[Lying] = []

    @property
    def outlook(self) -> Outlook:
        # Every card lies face up, so the table is found again at each look and no count is in doubt.
        return Outlook(self._questioner.question)

    @property
    def seats(self) -> dict[str, float]:
        return {}  # it tells players apart by where their cards lie

    def update(self, moves: Sequence[Move[State]], observation: Observation | None = None) -> list[Change]:
        went_on = self._catch_up(moves)
        if self._chosen().hypothesis.state.over:  # the cards are being gathered up
            return self._publish(moves, self._chosen())
        if isinstance(observation, Spread):
            self._see(observation)
        elif isinstance(observation, Shown) and likely(
            card := Lying(observation.time, observation.names, NOWHERE)
        ):
            self._waiting = [old for old in self._waiting if old.time > card.time - KEPT_WAITING]
            self._evidence = None
            self._show(card)
        elif went_on and self._evidence:
            self._beam = after_spread(self._hypotheses, self._evidence)
        elif went_on:
            waiting, self._waiting = self._waiting, []
            for card in waiting:
                self._show(card)
        return self._publish(moves, self._chosen())

    def answer(self, moves: Sequence[Move[State]], question_id: int, answer: str) -> list[Change]:
        self._catch_up(moves)
        doubt = self._questioner.settled_by(question_id, answer)
        if doubt is None:
            return self._publish(moves, self._chosen())
        changes = self._publish(moves, ScoredHypothesis(0.0, doubt.answers[answer]), doubt.about)
        self._journal.settle_open()
        self._restart(doubt.answers[answer])
        self._overrule()
        return changes

    def confirm(self, moves: Sequence[Move[State]]) -> None:
        self._catch_up(moves)

    @property
    def _hypotheses(self) -> list[Hypothesis]:
        return [rival.hypothesis for rival in self._beam]

    def _see(self, spread: Spread) -> None:
        before = self._evidence
        if before is None:  # what cannot be read before play starts is the deck, the figure or clutter
            before = TableEvidence(0, (), frozenset(card.time for card in spread.cards if not likely(card)))
        named = {likely(card)[0][0] for card in spread.cards if likely(card)}
        overruled = before.overruled & {card.time for card in spread.cards}
        self._evidence = TableEvidence(spread.time, spread.cards, overruled, before.hidden - named)
        hypotheses = lingered(self._beam, spread.time - before.time)
        if shift := _knock(before.cards, spread.cards):
            hypotheses = [
                replace(hypothesis, areas=hypothesis.areas.shifted(shift)) for hypothesis in hypotheses
            ]
        self._beam = after_spread(hypotheses, self._evidence)

    def _show(self, card: Lying) -> None:
        state, name = self._chosen().hypothesis.state, likely(card)[0][0]
        won = any(name in powers for powers in state.won)
        news = state.copies_unseen(name) or (
            name in state.edition.powers and name not in state.centre and not won
        )
        if not (news and self._waiting) and (rivals := after_showing(self._hypotheses, card)):
            self._beam = rivals
        elif news and all(likely(other)[0][0] != name for other in self._waiting):
            self._waiting.append(card)
            return
        if not news and self._waiting and self._chosen().hypothesis.state != state:
            waiting, self._waiting = self._waiting, []
            for other in waiting:
                self._show(other)

    def _catch_up(self, moves: Sequence[Move[State]]) -> bool:
        """Takes in what the players have done. True if they only added what the camera was waiting for."""
        added = self._journal.added(moves)
        if added is not None and not added:
            return False
        self._journal.settle(moves)
        self._restart(self._chosen().hypothesis)
        if added and not any(isinstance(move.event, ev.Play | ev.SetTable) for move in added):
            return True
        self._overrule()
        return False

    def _restart(self, like: Hypothesis) -> None:
        """Starts the beam from the settled lines, and keeps only what `like` knows of the table itself."""
        self._beam = [
            ScoredHypothesis(0.0, Hypothesis(self._journal.state, like.areas, excused=like.excused))
        ]
        self._questioner.ask(None)

    def _overrule(self) -> None:
        """Discounts the cards that disagree with the corrected log, so that what was undone stays so."""
        self._waiting = []
        if evidence := self._evidence:
            hypothesis = self._beam[0].hypothesis
            hypothesis = replace(
                hypothesis, areas=hypothesis.areas.corrected(_places(hypothesis.state, evidence))
            )
            self._beam = [ScoredHypothesis(0.0, hypothesis)]
            found = fit(hypothesis, evidence)
            wrong = [*found.strays, *(lying for _, _, lying in found.astray)]
            wrong = [lying for lying in wrong if not {name for name, _ in likely(lying)} & hypothesis.excused]
            gone = {card for player in hypothesis.state.players for card in found.gone(player)}
            gone |= {power for power in hypothesis.state.centre if power}
            overruled = evidence.overruled | {lying.time for lying in wrong}
            self._evidence = replace(evidence, overruled=overruled, hidden=evidence.hidden | gone)

    def _chosen(self) -> ScoredHypothesis:
        """The hypothesis to publish. One with a foul or a win is said aloud, so must be clearly best."""
        fouls = min(rival.hypothesis.fouls for rival in self._beam)

        def caution(rival: ScoredHypothesis) -> float:
            grave = rival.hypothesis.fouls > fouls or rival.hypothesis.state.over
            if not grave:
                return rival.cost
            unsettled = rival.fit is not None and bool(rival.fit.astray) and not rival.hypothesis.excused
            return rival.cost + ACCUSE + UNSETTLED * unsettled

        return min(self._beam, key=caution)

    def _publish(
        self, moves: Sequence[Move[State]], chosen: ScoredHypothesis, answered: float | None = None
    ) -> list[Change]:
        doubt = doubt_about(chosen, self._beam)
        self._questioner.ask(doubt)
        return self._journal.publish(
            moves, [_entry(note, answered, doubt) for note in chosen.hypothesis.notes]
        )


def _entry(note: Note, answered: float | None, doubt: Doubt[Hypothesis] | None) -> Entry:
    card = card_of(note.event)
    origin = Origin.SEEN
    if note.time == answered:
        origin = Origin.TAPPED
    elif note.guessed or card == UNKNOWN or (doubt and doubt.about == note.time):
        origin = Origin.GUESSED
    others = [name for name, _ in note.lying.names if name not in (card, UNKNOWN)] if note.lying else []
    return Entry.sighted(note.event, origin, note.time, tuple(others[:RUNNERS_UP]))


def _places(state: State, evidence: TableEvidence) -> dict[str, list[Place]]:
    """Where each owner's cards lie. With several sets, a card that two of them have says nothing."""
    cards = {PILE: state.discards[-1:], **{player: state.table_of(player) for player in state.players}}
    places: dict[str, list[Place]] = {}
    for lying in evidence.cards:
        owners = [owner for owner in cards if likely(lying) and likely(lying)[0][0] in cards[owner]]
        if len(owners) == 1 and lying.covered < 0.5:
            places.setdefault(owners[0], []).append(lying.place)
    return places


def _knock(before: Sequence[Lying], now: Sequence[Lying]) -> Point | None:
    """How far the camera has moved, if most cards have moved alike."""
    places = {likely(card)[0][0]: card.place.centre for card in before if likely(card)}
    pairs = [(old, card.place) for card in now if likely(card) and (old := places.get(likely(card)[0][0]))]
    if len(pairs) < 3:
        return None
    x, y = (median(place.centre[axis] - old[axis] for old, place in pairs) for axis in (0, 1))
    return (x, y) if math.hypot(x, y) > 0.15 * pairs[0][1].card_length else None
