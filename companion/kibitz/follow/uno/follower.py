"""Keeps the journal in step with the table."""

from collections import deque
from collections.abc import Sequence

from kibitz.errors import KibitzError
from kibitz.follow.edits import Edit, Entry, Line, Origin, Question
from kibitz.follow.uno import reconcile
from kibitz.follow.uno.beam import Beam, Ending, TappedLine
from kibitz.follow.uno.hypothesis import Clue, Hypothesis
from kibitz.follow.uno.questions import Doubt, doubt_about
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.log import read_log, replay
from kibitz.rules.notation import parse_event
from kibitz.rules.uno import Phase
from kibitz_vision import observations as seen

NEW_DEAL = 8.0
"""A deal leaves the table without a discard pile for at least this many seconds."""


class UnoFollower:
    """Follows one game of UNO. Every call takes the journal as it stands, and returns edits to make to it.

    The caller makes those edits before the next call. Any other difference that the follower then finds is
    the players' doing, and stands. With `deals`, it also starts each round when a first card is turned up.
    """

    def __init__(self, header: Sequence[str], deals: bool = False) -> None:
        self.question: Question | None = None
        self._deals = deals
        start = replay(read_log("\n".join(header))).state
        if not isinstance(start, uno.State):
            raise KibitzError(f"{start.edition.title} has no discard pile to follow")
        self._start = start
        self._names = self._start.names
        self._beam = Beam([Hypothesis(start, dealt=_just_dealt(start))])
        self._fixed: list[str] = []
        """The journal's first lines, which are no longer open to revision."""
        self._rows: list[reconcile.Row] = []
        """The rest of the journal."""
        self._doubt: Doubt | None = None
        self._questions = 0
        self._asked: int | None = None
        """The clue that was last asked about. A question that has gone does not come back."""
        self._reports: deque[tuple[int, float]] = deque(maxlen=32)
        self._time = 0.0
        self._gone_at: float | None = None

    def update(self, journal: Sequence[Entry], observation: seen.Observation | None = None) -> list[Edit]:
        """Call with each observation, and with none after a tap, an undo or an edit."""
        self._catch_up(journal)
        if observation is not None:
            self._time = observation.time
            if (
                isinstance(observation, seen.PileFound)
                and self._deals
                and (dealt := self._dealt(observation))
            ):
                return self._deal(journal, dealt, observation)
            self._observe(observation)
        return self._publish(journal, self._beam.hypotheses)

    def answer(self, journal: Sequence[Entry], question_id: int, answer: str) -> list[Edit]:
        """An answer to a question that has expired changes nothing."""
        self._catch_up(journal)
        doubt, question = self._doubt, self.question
        if not doubt or not question or question.id != question_id or answer not in doubt.answers:
            return self._publish(journal, self._beam.hypotheses)
        edits = self._publish(journal, [doubt.answers[answer]], doubt.clue)
        self._settle(self._fixed + [row.line.text for row in self._rows], doubt.answers[answer])
        return edits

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
            case seen.Piles() if (observation.draw is not None) == self._beam.hypotheses[0].sees_draws:
                pass
            case _:
                self._beam.add(observation)

    def _catch_up(self, journal: Sequence[Entry]) -> None:
        """Takes in whatever the players have done to the journal."""
        texts = [entry.text for entry in journal]
        expected = self._fixed + [row.line.text for row in self._rows]
        own = zip(journal[len(self._fixed) :], self._rows, strict=False)
        confirmed = any(row.entry is None and entry.origin == Origin.TAPPED for entry, row in own)
        if texts[: len(expected)] != expected or confirmed or len(texts) - len(expected) > 8:
            self._settle(texts, reconcile.choose(self._beam.hypotheses))
            return
        for entry in journal[len(expected) :]:
            event = parse_event(entry.text, self._names)
            if event is None or isinstance(event, ev.Deal | ev.Join | ev.Leave):
                self._settle(texts, reconcile.choose(self._beam.hypotheses))
                return
            self._names = self._names.after(event)
            self._beam.add(TappedLine(self._time, event, entry.id))
            self._rows.append(reconcile.Row(Line(entry.text, Origin.TAPPED, self._time), entry.id))

    def _settle(self, texts: list[str], like: Hypothesis) -> None:
        """Takes these lines for the truth, and keeps only what `like` knows of the table itself."""
        state, names = self._start, self._start.names
        for text in texts:
            if event := parse_event(text, names):
                state, names = uno.apply(state, event)[0], names.after(event)
        same_round = state.round_number == like.state.round_number
        hypothesis = Hypothesis(
            state,
            seats=like.seats,
            showing=like.showing if same_round else None,
            foul_showing=like.foul_showing and state.refused is not None,
            handled=like.handled and same_round,
            pending_draw=like.pending_draw
            if same_round and like.pending_draw and like.pending_draw.player in state.playing
            else None,
            dealt=_just_dealt(state),
            dealt_seats=like.seats,
            blind=like.blind,
            sees_draws=like.sees_draws,
            draws_seen=like.draws_seen,
            draws_missed=like.draws_missed,
            drifts=like.drifts if same_round else 0,
        )
        self._beam, self._names, self._fixed, self._rows = Beam([hypothesis]), names, texts, []
        self._doubt = self._asked = self.question = None

    def _dealt(self, found: seen.PileFound) -> Hypothesis | None:
        """The hypothesis with a new deal in it, if this card is the first of a new round."""
        hypothesis, clue = reconcile.choose(self._beam.hypotheses), Clue(-1, found.time)
        phase = hypothesis.state.phase
        another = bool(found.names) and found.names[0][0] != hypothesis.showing
        cleared = self._gone_at is not None and found.time - self._gone_at > NEW_DEAL
        if phase is Phase.PLAYING and cleared and another and hypothesis.state.discards[1:]:
            self._beam.add(Ending(found.time))
            hypothesis = reconcile.choose(self._beam.hypotheses)
            state = hypothesis.state
            if state.phase is Phase.PLAYING and state.fresh and state.hand(state.fresh) <= 2:
                hypothesis = hypothesis.supposing(ev.Count(state.fresh, 0), clue) or hypothesis
        elif phase in (Phase.PLAYING, Phase.FLIPPING) or not (cleared or phase is Phase.WAITING):
            return None
        dealt = hypothesis.writing(ev.Deal(hypothesis.state.next_dealer), clue)
        return None if dealt.fouled else dealt

    def _deal(self, journal: Sequence[Entry], dealt: Hypothesis, found: seen.PileFound) -> list[Edit]:
        edits = self._publish(journal, [dealt])
        self._settle(self._fixed + [row.line.text for row in self._rows], dealt._replace(showing=None))
        self._observe(found)
        return edits + self._publish([], self._beam.hypotheses)

    def _publish(
        self, journal: Sequence[Entry], hypotheses: list[Hypothesis], answered: int | None = None
    ) -> list[Edit]:
        chosen = reconcile.choose(hypotheses)
        rows = reconcile.rows(chosen, hypotheses, answered)
        texts = {row.entry: row for row in self._rows if row.entry is not None}
        rows = [row if row.entry is None else texts[row.entry] for row in rows]
        edits = reconcile.edits([entry.id for entry in journal[len(self._fixed) :]], self._rows, rows)
        self._rows = rows
        self._ask(chosen, hypotheses)
        return edits

    def _ask(self, chosen: Hypothesis, hypotheses: list[Hypothesis]) -> None:
        """Asks about the latest move only, so a question expires when play goes on."""
        moves = (step for step in reversed(self._beam.steps) if _is_move(step.evidence))
        step = next(moves, None)
        glimpsed = step is not None and getattr(step.evidence, "glimpsed", False)
        expired = step is not None and step.id == self._asked and self._doubt is None
        doubt = doubt_about(step.id, chosen, hypotheses) if step and not glimpsed and not expired else None
        old, self._doubt = self._doubt, doubt
        if doubt is None:
            self.question = None
        elif old is None or (old.clue, old.text, list(old.answers)) != (
            doubt.clue,
            doubt.text,
            list(doubt.answers),
        ):
            self._questions, self._asked = self._questions + 1, doubt.clue
            self.question = Question(self._questions, doubt.topic, doubt.text, tuple(doubt.answers))


def _just_dealt(state: uno.State) -> uno.State | None:
    return state if state.phase is Phase.FLIPPING and state.top is None else None


def _is_move(evidence: object) -> bool:
    if isinstance(evidence, TappedLine):
        return not isinstance(evidence.event, ev.Uno | ev.NameColour)
    return isinstance(evidence, seen.PileChange | seen.PileFound | seen.Draw | Ending)
