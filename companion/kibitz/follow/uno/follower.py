"""Keeps the journal in step with the table."""

from collections import deque
from collections.abc import Sequence
from typing import assert_never

from kibitz.follow.questions import Doubt, Question, Questioner
from kibitz.follow.reconcile import Reconciler
from kibitz.follow.uno import costs
from kibitz.follow.uno.beam import Beam, Ending, TappedLine
from kibitz.follow.uno.entries import choose, entries, is_close
from kibitz.follow.uno.hypothesis import Clue, Hypothesis
from kibitz.follow.uno.questions import doubt_about
from kibitz.follow.uno.seats import Cue, Seats
from kibitz.journal import Change, Move
from kibitz.rules import events as ev
from kibitz.rules.uno import Phase, State
from kibitz_vision import observations as seen

NEW_DEAL = 8.0
"""A deal leaves the table without a discard pile for at least this many seconds."""
MOST_TAPS = 8
"""Lines that the players may add at once before the beam starts again from the journal."""


class UnoFollower:
    """A `Follower` for UNO. With `deals`, it also starts each round when a first card is turned up."""

    def __init__(self, start: State, deals: bool = True) -> None:
        self._deals = deals
        self._beam = Beam([Hypothesis(start, dealt=_just_dealt(start))])
        self._journal = Reconciler(start)
        self._questioner = Questioner[Hypothesis]()
        self._asked: float | None = None
        """The clue that was last asked about. A question that has gone does not come back."""
        self._reports: deque[tuple[int, float]] = deque(maxlen=32)
        self._view: tuple[bool, tuple[float, ...]] = False, ()
        """Whether the draw pile is in view, and the marked seats."""
        self._time = 0.0
        self._gone_at: float | None = None

    @property
    def question(self) -> Question | None:
        return self._questioner.question

    @property
    def doubt(self) -> Doubt[Hypothesis] | None:
        """What each answer to the question would mean."""
        return self._questioner.doubt

    @property
    def uncertain(self) -> bool:
        chosen = choose(self._beam.hypotheses)
        if chosen.state.phase is not Phase.PLAYING:
            return False
        return chosen.gap or any(
            other.counts_lost for other in self._beam.hypotheses if other.cost - chosen.cost < costs.SURE
        )

    @property
    def seats(self) -> dict[str, float]:
        """The bearing of each player who has been seen to move."""
        known = choose(self._beam.hypotheses).seats.known
        return {seat.player: seat.bearing for seat in sorted(known, key=lambda seat: seat.cue is Cue.PLAY)}

    @property
    def doubtful(self) -> frozenset[str]:
        chosen = choose(self._beam.hypotheses)
        near = [other.state for other in self._beam.hypotheses if is_close(chosen, other)]
        uncertain = self.uncertain
        return frozenset(
            player
            for player in chosen.state.playing
            if uncertain or any(state.hand(player) != chosen.state.hand(player) for state in near)
        )

    def update(
        self, moves: Sequence[Move[State]], observation: seen.Observation | None = None
    ) -> list[Change]:
        self._catch_up(moves)
        if observation is not None:
            self._time = observation.time
            if (
                isinstance(observation, seen.PileFound)
                and self._deals
                and (dealt := self._dealt(observation))
            ):
                return self._deal(moves, dealt, observation)
            self._observe(observation)
        return self._publish(moves, self._beam.hypotheses)

    def answer(self, moves: Sequence[Move[State]], question_id: int, answer: str) -> list[Change]:
        self._catch_up(moves)
        if doubt := self._questioner.settled_by(question_id, answer):
            self._beam.confirm(doubt.answers[answer], int(doubt.about))
        return self._publish(moves, self._beam.hypotheses)

    def confirm(self, moves: Sequence[Move[State]]) -> None:
        self._journal.settle(moves)
        like = choose(self._beam.hypotheses)
        if like.seats.assumed:  # with another turn than was guessed, the seats had the wrong names
            right = like.state.turn == self._journal.state.turn
            like = like._replace(seats=like.seats._replace(assumed=False) if right else Seats())
        self._restart(like._replace(gap=False, blind=False, counts_lost=False))

    def _observe(self, observation: seen.Observation) -> None:
        match observation:
            case seen.PileChange() | seen.FalseAlarm():
                report = observation.serial, observation.time
                if not self._beam.revise(observation) and report not in self._reports:
                    self._reports.append(report)
                    if isinstance(observation, seen.PileChange):
                        self._beam.add(observation)
            case seen.Spread() | seen.Shown():
                pass
            case seen.PileGone():
                self._gone_at = observation.time
            case seen.PileFound():
                self._gone_at = None
                self._beam.add(observation)
            case seen.CameraStatus(state=seen.CameraState.ENDED):
                self._beam.add(Ending(observation.time))
            case seen.CameraStatus(state=seen.CameraState.WORKING | seen.CameraState.FROZEN):
                pass  # a table may just be keeping very still; a card missed in a freeze arrives with no arm
            case seen.Piles():
                if (news := (observation.draw is not None, observation.seats)) != self._view:
                    self._view = news
                    self._beam.add(observation)
            case seen.DrawSeen() | seen.Gap() | seen.Hover() | seen.CameraStatus():
                self._beam.add(observation)
            case _:
                assert_never(observation)

    def _catch_up(self, moves: Sequence[Move[State]]) -> None:
        """Takes in whatever the players have done to the journal."""
        added = self._journal.added(moves)
        if (
            added is None
            or len(added) > MOST_TAPS
            or any(isinstance(move.event, ev.Deal | ev.Join | ev.Leave) for move in added)
        ):
            self._journal.settle(moves)
            self._restart(choose(self._beam.hypotheses))
            return
        for move in added:
            self._beam.add(TappedLine(self._time, move.event, move.entry.id))
            self._journal.adopt(move)

    def _restart(self, like: Hypothesis) -> None:
        """Starts the beam from the settled lines, and keeps only what `like` knows of the table itself."""
        state = self._journal.state
        same_round = state.round_number == like.state.round_number
        hypothesis = Hypothesis(
            state,
            seats=like.seats if same_round or not like.seats.assumed else Seats(),
            showing=like.showing if same_round else None,
            foul_showing=like.foul_showing and state.refused is not None,
            handled=like.handled and same_round,
            pending_draw=like.pending_draw
            if same_round and like.pending_draw and like.pending_draw.player in state.playing
            else None,
            draw_pile_side=like.draw_pile_side if like.state.side == state.side else state.side,
            dealt=_just_dealt(state),
            dealt_seats=like.seats,
            blind=like.blind,
            gap=like.gap and same_round,
            counts_lost=like.counts_lost and same_round,
            sees_draws=like.sees_draws,
            draws_seen=like.draws_seen,
            draws_missed=like.draws_missed,
            drifts=like.drifts if same_round else 0,
        )
        self._beam, self._asked = Beam([hypothesis]), None
        self._questioner.ask(None)

    def _dealt(self, found: seen.PileFound) -> Hypothesis | None:
        """The hypothesis with a new deal in it, if this card is the first of a new round."""
        hypothesis, clue = choose(self._beam.hypotheses), Clue(-1, found.time)
        phase = hypothesis.state.phase
        another = bool(found.names) and found.names[0][0] != hypothesis.showing
        cleared = self._gone_at is not None and found.time - self._gone_at > NEW_DEAL
        if hypothesis.state.turned_by and (phase is Phase.PLAYING or not cleared):
            return None  # the same pile, turned over
        swept = another and self._gone_at is not None
        if phase is Phase.PLAYING and cleared and another and hypothesis.state.discards[1:]:
            self._beam.add(Ending(found.time))
            hypothesis = choose(self._beam.hypotheses)
            state = hypothesis.state
            if state.phase is Phase.PLAYING and state.fresh and state.hand(state.fresh) <= 2:
                hypothesis = hypothesis.supposing(ev.Count(state.fresh, 0), clue) or hypothesis
        elif phase in (Phase.PLAYING, Phase.FLIPPING) or not (cleared or swept or phase is Phase.WAITING):
            return None
        dealt = hypothesis.writing(ev.Deal(hypothesis.state.next_dealer), clue)
        return None if dealt.fouled else dealt

    def _deal(self, moves: Sequence[Move[State]], dealt: Hypothesis, found: seen.PileFound) -> list[Change]:
        changes = self._publish(moves, [dealt])
        self._journal.settle_open()
        seats = Seats() if dealt.seats.assumed else dealt.seats
        self._restart(dealt._replace(showing=None, seats=seats, gap=False, counts_lost=False, drifts=0))
        self._observe(found)
        return changes + self._publish([], self._beam.hypotheses)

    def _publish(self, moves: Sequence[Move[State]], hypotheses: list[Hypothesis]) -> list[Change]:
        chosen = choose(hypotheses)
        self._ask(chosen, hypotheses)
        return self._journal.publish(moves, entries(chosen, hypotheses, self._beam.confirmed))

    def _ask(self, chosen: Hypothesis, hypotheses: list[Hypothesis]) -> None:
        """Asks about the latest move only, so a question expires when play goes on."""
        moves = (step for step in reversed(self._beam.steps) if _is_move(step.evidence))
        step = next(moves, None)
        glimpsed = step is not None and getattr(step.evidence, "glimpsed", False)
        expired = step is not None and step.id == self._asked and self.question is None
        doubt = doubt_about(step.id, chosen, hypotheses) if step and not glimpsed and not expired else None
        self._questioner.ask(doubt)
        if doubt:
            self._asked = doubt.about


def _just_dealt(state: State) -> State | None:
    return state if state.phase is Phase.FLIPPING and state.top is None else None


def _is_move(evidence: object) -> bool:
    if isinstance(evidence, TappedLine):
        return not isinstance(evidence.event, ev.Uno | ev.NameColour)
    return isinstance(evidence, seen.PileChange | seen.PileFound | seen.DrawSeen | Ending)
