"""Keeps the journal in step with the table."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from kibitz.follow.follower import Outlook
from kibitz.follow.questions import YES, Doubt, Topic
from kibitz.follow.reconcile import Reconciler
from kibitz.follow.uno.accounts import Group
from kibitz.follow.uno.beam import Beam
from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import ENDING, Candidate, Holds, Table, candidates
from kibitz.follow.uno.entries import doubts, entries
from kibitz.follow.uno.history import History, Line, ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.leftovers import Leftovers, leftovers
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.prompter import Prompter, Situation
from kibitz.follow.uno.restart import restarted, with_doubts
from kibitz.follow.uno.seats import Seats
from kibitz.follow.uno.taps import Reply, Tap
from kibitz.journal import Change, Move
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.uno import Phase, State
from kibitz_vision import observations as seen

MOST_TAPS = 8
"""Lines that the players may add at once before the search starts again from the journal."""
Moves = Sequence[Move[State]]


class UnoFollower:
    """A `Follower` for UNO. It also starts each round, and scores it from the losers' cards."""

    def __init__(self, start: State, model: Model | None = None) -> None:
        self.outlook = Outlook()
        self._model = model or Model()
        self._journal = Reconciler(start)
        self._prompter = Prompter(self._model.policy)
        self._table = Table()
        self._view = seen.Piles()
        self._reports: deque[tuple[int, float]] = deque(maxlen=64)
        self._leftovers, self._laid_at = Leftovers(), 0.0
        """The losers' cards, and from when they have read the same."""
        self._complete_at = 0.0
        """From when they have seemed to be all. The sign of a hidden card may come and go."""
        self._card_names: dict[int, Card] = {}
        """What the players have said that unclear ones are, by serial."""
        self._moved = False
        """Whether the discards have been seen to change, or play has gone on unwatched."""
        self._published_at = -math.inf
        self._scored: int | None = None
        """The round that it last scored. What the players undo stays undone."""
        self._begin([Group.of(restarted(start, Hypothesis(History(start), 1.0, self._model)))])

    @property
    def belief(self) -> Belief:
        return self._belief

    @property
    def doubt(self) -> Doubt[Holds] | None:
        """What each answer to the question would mean."""
        return self._prompter.questioner.doubt

    @property
    def seats(self) -> dict[str, float]:
        """The bearing of each player who has been seen to move."""
        return self._chosen.hypothesis.seats.directions

    def update(self, moves: Moves, observation: seen.Observation | None = None) -> list[Change]:
        tapped = self._catch_up(moves)
        if observation is not None:
            self._observe(observation)
        return [] if not tapped and self._changes_nothing(observation) else self._publish(moves)

    def _changes_nothing(self, observation: seen.Observation | None) -> bool:
        """Returns whether it is only more of a pause on which nothing hangs, and so not worth the battery."""
        policy = self._model.policy
        waiting = (
            self.outlook.question
            or self._belief.last_cards
            or self._leftovers.cards
            or self._belief.candidates[0].account.history.accusations
            - self._chosen.account.history.accusations
            or self._belief.over > policy.least_answer
        )
        recent = 0 <= self._table.time - self._published_at < policy.ask_move_after
        return isinstance(observation, seen.Pause | seen.Hover) and recent and not waiting

    def answer(self, moves: Moves, question_id: int, answer: str) -> list[Change]:
        self._catch_up(moves)
        if doubt := self._prompter.questioner.settled_by(question_id, answer):
            self._prompter.answered()
            if self._leftovers.lines and answer == YES:
                return self._score(moves, self._chosen)
            if doubt.topic is Topic.LEFTOVER:
                self._card_names[int(doubt.about)] = answer
                # Nothing on the table has changed, so the wait for it to settle does not begin again.
                self._leftovers = leftovers(self._chosen, self._belief, self._table, self._card_names)
            elif self._belief.chance(doubt.answers[answer]):
                moved = any(
                    step.id == doubt.about and isinstance(doubt.about, int) for step in self._beam.steps
                )
                self._confirmed |= {int(doubt.about)} if moved else set()
                self._beam.add(Reply(self._table.time, doubt.answers[answer]), self._table)
        return self._publish(moves)

    def confirm(self, moves: Moves) -> None:
        self._journal.settle(moves)
        like, state = self._chosen.hypothesis, self._journal.state
        if like.seats.assumed:  # with another turn than was guessed, the seats had the wrong names
            like = like._replace(
                seats=like.seats.assuming(False) if like.state.turn == state.turn else Seats()
            )
        self._begin([Group.of(restarted(state, like._replace(gap=False, blind=False, counts_lost=False)))])
        self.outlook = Outlook(reminder=self.outlook.reminder)

    def _begin(self, groups: list[Group]) -> None:
        self._beam, self._confirmed = Beam(groups), frozenset[int]()
        self._belief = Belief(candidates(groups, Table()), self._journal.state, self._model)
        self._chosen = next(one for one in self._belief.candidates if one.account.history.line is None)
        self._prompter.start_again()

    def _observe(self, observation: seen.Observation) -> None:
        # A report may be dated back, but a camera that is opened again may start its clock anew.
        anew = isinstance(observation, seen.Gap | seen.CameraStatus | seen.Pause)
        table = self._table = replace(
            self._table, time=max(observation.time, -math.inf if anew else self._table.time)
        )
        match observation:
            case seen.PileChange() | seen.DrawSeen() | seen.FalseAlarm():
                report = observation.serial, observation.time
                if not self._beam.revise(observation) and report not in self._reports:
                    self._reports.append(report)
                    if isinstance(observation, seen.PileChange):
                        self._moved = True
                        if observation.laid > observation.moved:
                            self._table = replace(table, changed_at=observation.time)
                    if not isinstance(observation, seen.FalseAlarm):
                        self._beam.add(observation, table)
            case seen.LaidOut():
                self._table = replace(table, laid_out=observation)
            case seen.Pause() | seen.PileGone():
                bare = isinstance(observation, seen.PileGone) or self._view.discard is None
                if bare and table.bare_since is None:
                    self._table = replace(table, bare_since=observation.time)
            case seen.PileFound():
                self._beam.add(observation, table)
                self._table = replace(table, bare_since=None)
            case seen.CameraStatus(state=seen.CameraState.ENDED):
                self._table = replace(table, stopped=True)
            case seen.CameraStatus(state=seen.CameraState.WORKING | seen.CameraState.FROZEN):
                # A table may just be keeping very still; a card missed in a freeze arrives with no arm.
                self._table = replace(table, stopped=False)
                if any(isinstance(step.evidence, seen.CameraStatus) for step in self._beam.steps[-1:]):
                    self._beam.add(observation, table)  # the end of a time in which it saw nothing
            case seen.Piles():
                old, self._view = self._view, observation
                if (observation.draw is None, observation.seats) != (old.draw is None, old.seats):
                    self._beam.add(observation, table)
            case seen.Gap():
                self._table = Table(observation.time)
                self._card_names, self._moved = {}, True
                self._beam.add(observation, table)
            case seen.Hover() | seen.CameraStatus():
                self._beam.add(observation, table)
            case seen.Mirrored():
                self._view = seen.mirror_image(self._view)
                self._beam.mirror(self._view.seats)
            case seen.Spread() | seen.Shown():
                pass
            case _:
                assert_never(observation)

    def _catch_up(self, moves: Moves) -> bool:
        """Takes in whatever the players have done to the journal, and returns whether they did anything."""
        added = self._journal.added(moves)
        if added is None or len(added) > MOST_TAPS or any(map(_settles, added)):
            self._journal.settle(moves)
            start = restarted(self._journal.state, self._chosen.hypothesis)
            self._begin(with_doubts(start, self._belief, self._chosen))
            return True
        for move in added:
            self._beam.add(Tap(self._table.time, move.event, move.entry.id), self._table)
            self._journal.adopt(move)
        return bool(added)

    def _publish(self, moves: Moves) -> list[Change]:
        if silence := self._prompter.silence(self._table.time):
            self._beam.add(silence, self._table)
        belief = self._belief = Belief(
            candidates(self._beam.groups, self._table), self._journal.state, self._model
        )
        self._published_at = self._table.time
        chosen = self._chosen = belief.chosen(self._chosen, self._table)
        if belief.has_dealt(chosen):
            return self._deal(moves, chosen)
        left = (
            Leftovers()
            if self._scored == chosen.hypothesis.state.round_number
            else leftovers(chosen, belief, self._table, self._card_names)
        )
        if sorted(left.cards) != sorted(self._leftovers.cards):
            self._laid_at = self._table.time
        if left.complete and not self._leftovers.complete:
            self._complete_at = self._table.time
        self._leftovers = left
        lain = self._table.time - max(self._laid_at, self._complete_at)
        steady = lain >= self._model.policy.score_settles[not left.hands_whole]
        if left.lines and left.complete and steady and self._table.laid_out.settled:
            return self._score(moves, left.complete)
        self._look_out()
        return self._write(moves, chosen, chosen.account.history)

    def _write(self, moves: Moves, chosen: Candidate, history: History) -> list[Change]:
        return self._journal.publish(moves, entries(history, doubts(chosen, self._belief), self._confirmed))

    def _settle(self, moves: Moves, chosen: Candidate, history: History, like: Hypothesis) -> list[Change]:
        """Writes a history for good, and starts the search again from its end."""
        changes = self._write(moves, chosen, history)
        self._journal.settle_open()
        self._begin([Group.of(restarted(self._journal.state, like))])
        self._card_names.clear()
        self._leftovers, self.outlook = Leftovers(), Outlook(reminder=self.outlook.reminder)
        return changes

    def _score(self, moves: Moves, chosen: Candidate) -> list[Change]:
        ref = ObservationRef(ENDING - 1, self._table.time)
        self._scored = chosen.hypothesis.state.round_number
        history = chosen.account.history.then(
            Line(event, ref, isinstance(event, ev.Reshuffle)) for event in self._leftovers.lines
        )
        return self._settle(moves, chosen, history, chosen.hypothesis)

    def _deal(self, moves: Moves, chosen: Candidate) -> list[Change]:
        """Settles the old round with the deal, and goes over the new one's evidence again."""
        line, dealt = next(
            (line, node) for line, node in chosen.account.history.nodes() if isinstance(line.event, ev.Deal)
        )
        steps = [step for step in self._beam.steps if step.evidence.time >= line.ref.time]
        seats = chosen.hypothesis.dealt.seats if chosen.hypothesis.dealt else chosen.hypothesis.seats
        assert dealt.earlier
        changes = self._settle(
            moves, chosen, dealt, chosen.hypothesis._replace(history=dealt.earlier, seats=seats, blind=False)
        )
        for step in steps:
            if not isinstance(step.evidence, Reply):  # it knows its move by the old search's id
                self._beam.add(step.evidence, step.table)
        return changes + self._publish([])

    def _look_out(self) -> None:
        belief, chosen, left, policy = self._belief, self._chosen, self._leftovers, self._model.policy
        hypothesis, time, prompter = chosen.hypothesis, self._table.time, self._prompter
        least = 1 - policy.sure_line if self.outlook.uncertain else policy.lost
        # What lies there at a first look may be only the box, until somebody plays on it.
        lost = belief.counts_lost > least and self._moved
        uncertain = hypothesis.state.phase is Phase.PLAYING and (hypothesis.gap or lost)
        doubtful = frozenset(hypothesis.state.playing) if uncertain else belief.doubtful(chosen)
        prompter.update(Situation(time, belief, chosen, self._beam.steps, left, self._laid_at))
        question = prompter.questioner.question
        # With nothing to ask, one more card that becomes readable is no reason to go on waiting.
        last_laid = max((card.since for card in self._table.laid_out.cards), default=time)
        waited = time - (self._laid_at if left.lines or left.unclear else last_laid)
        stuck = bool(left.cards) and waited >= policy.ask_score_after and question is None
        self.outlook = Outlook(question, uncertain, doubtful, prompter.reminder, left.cards, stuck)


def _settles(move: Move[State]) -> bool:
    """Returns whether a tapped move leaves nothing before it worth revising."""
    return isinstance(move.event, ev.Deal | ev.Join | ev.Leave) or move.after.turn is None
