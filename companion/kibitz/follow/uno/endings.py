"""What the table says about whether the round is over: a stop in play, the pile gone, cards laid out.

These describe the table as it is now, so they weigh the accounts afresh each time and never add up.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kibitz.follow.uno.accounts import Account, Group
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.rows import Rows
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Answer, Phase, State
from kibitz_vision.observations import LaidCard, LaidOut

ENDING = -1
"""The id of the reference for lines that rest on the table as a whole."""


@dataclass(frozen=True, slots=True)
class Table:
    """How the table looks at one moment."""

    time: float = 0.0
    laid_out: LaidOut = field(default_factory=lambda: LaidOut(0.0))
    bare_since: float | None = None
    """From when there has been no discard pile."""
    changed_at: float = -math.inf
    """When a card last landed on the discards, whatever it was taken for."""
    stopped: bool = False
    """Whether watching has ended for good."""

    @property
    def bare_for(self) -> float:
        return 0.0 if self.bare_since is None else self.time - self.bare_since

    def laid_since(self, time: float) -> tuple[LaidCard, ...]:
        return tuple(card for card in self.laid_out.cards if card.since > time)


class Candidate(NamedTuple):
    """An account with its hypothesis, and its chance once the table has been taken into account."""

    chance: float
    hypothesis: Hypothesis
    account: Account
    losers_hands: tuple[int, ...]
    """The sizes of the hands that are to be laid out, once the round is over."""

    def hand(self, player: str) -> int:
        playing = self.hypothesis.state.playing
        return self.account.counts[playing.index(player)] if player in playing else 0


Holds = Callable[[Candidate], object]
"""Says whether an account agrees with an answer."""


def candidate(hypothesis: Hypothesis, account: Account) -> Candidate:
    """Returns an account with its own weight for its chance."""
    hands = tuple(account.counts[seat] for seat in _losers_seats(hypothesis.state))
    return Candidate(account.weight, hypothesis, account, hands)


def candidates(groups: list[Group], table: Table) -> list[Candidate]:
    """Returns every account, and those in which a wrong count hid the end of the round, likeliest first."""
    found = []
    for hypothesis, accounts in (*groups, *_hidden_endings(groups, table)):
        for one in (candidate(hypothesis, account) for account in accounts):
            found.append(one._replace(chance=one.chance * _fit_of_table(hypothesis, one.losers_hands, table)))
    total = sum(one.chance for one in found)
    return sorted((one._replace(chance=one.chance / total) for one in found), key=lambda one: -one.chance)


def _hidden_endings(groups: list[Group], table: Table) -> Iterator[Group]:
    for group in groups:
        hypothesis = group.hypothesis
        least = hypothesis.model.policy.least_answer
        waited = table.time - hypothesis.moved_at > hypothesis.model.habits.quickest_move
        if hypothesis.weight > least and hypothesis.may_be_out and (waited or table.laid_out.cards):
            likely = group._replace(accounts=tuple(one for one in group.accounts if one.weight > least))
            for alone, (account,) in likely.apart():
                yield from (Group.of(ended, account.doubts) for ended in gone_out(alone))


def gone_out(hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """Yields each way for the round to be over though the counts say otherwise."""
    state, player, model = hypothesis.state, hypothesis.played_by, hypothesis.model
    if state.phase is not Phase.PLAYING or player not in state.playing or not hypothesis.may_be_out:
        return
    ref, held, camera = ObservationRef(ENDING, hypothesis.moved_at), state.hand(player), model.camera
    wrong = (
        model.habits.out_uncounted
        if hypothesis.counts_lost
        else max(camera.count_wrong**held, camera.count_far_out)
    )
    endings = [hypothesis.with_inferred_event(ev.Count(player, 0), ref, wrong)]
    if state.question and state.question.what is Answer.DISCARD:
        rest = ev.Discard(player, (UNKNOWN,) * held)
        endings.append(hypothesis.with_inferred_event(rest, ref, model.habits.share_of_a_colour**held))
    if (due := state.turn) and due != player and state.hand(due) == 1:  # the last card itself was missed
        endings.append(hypothesis.with_inferred_event(ev.Play(due, UNKNOWN), ref, camera.play_missed))
    yield from (ended for ended in endings if ended and ended.state.turn is None)


def _losers_seats(state: State) -> list[int]:
    """Returns where the losers come in an account's counts, or nothing while the round goes on."""
    return [] if state.turn else [state.playing.index(player) for player in state.losers]


def fit_of_table(hypothesis: Hypothesis, table: Table) -> float:
    """Returns how well the table fits a hypothesis, by the counts of its likeliest account."""
    state = hypothesis.state
    return _fit_of_table(hypothesis, tuple(map(state.hand, state.losers)), table)


def _fit_of_table(hypothesis: Hypothesis, losers_hands: tuple[int, ...], table: Table) -> float:
    state, model = hypothesis.state, hypothesis.model
    habits, laid = model.habits, table.laid_since(hypothesis.played_at)
    if state.turn is None:
        fit = (
            _shown(0, model)
            if not laid
            else habits.not_laid_yet
            if hypothesis.counts_lost
            else Rows.of(laid, table.time, model).fit(losers_hands)
        )
        return max(fit, model.camera.rows_misread) * _shown(len(table.laid_out.cards) - len(laid), model)
    if hypothesis.opening or not state.card_stood:  # people take their time over their new hands
        return _shown(len(table.laid_out.cards), model)
    return fit_of_play(hypothesis, table)


def fit_of_play(hypothesis: Hypothesis, table: Table) -> float:
    """Returns how well the table fits play going on."""
    state, habits = hypothesis.state, hypothesis.model.habits
    pause = max(0.0, table.time - hypothesis.moved_at) if math.isfinite(hypothesis.moved_at) else 0.0
    pause = math.inf if table.stopped and pause > habits.quickest_move else pause
    goes_on = max(habits.long_break, 1 / (1 + (pause / habits.half_of_pauses) ** 2))
    away = table.bare_for > habits.pile_away_after and not state.turned_by
    return goes_on * _shown(len(table.laid_out.cards), hypothesis.model) * (habits.pile_away if away else 1)


def _shown(cards: int, model: Model) -> float:
    return model.habits.cards_shown[min(cards, len(model.habits.cards_shown) - 1)]
