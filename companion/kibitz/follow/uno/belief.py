"""The chances of the things that can be said, and the account that may be written down as things stand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, filterfalse, islice
from typing import TypeVar

from kibitz.follow.uno.endings import Candidate, Table, fit_of_play
from kibitz.follow.uno.history import Accusation
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.unseen_moves import swapped
from kibitz.rules.events import Play, SetTop
from kibitz.rules.fouls import Code
from kibitz.rules.uno import Phase, State

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Belief:
    candidates: list[Candidate]
    """Likeliest first. Their chances add up to 1."""
    start: State
    """The game after the lines that are settled."""
    model: Model

    def chance(self, holds: Callable[[Candidate], object]) -> float:
        return sum(one.chance for one in self.candidates if holds(one))

    def spread(self, value: Callable[[Candidate], T]) -> dict[T, float]:
        """Returns the chance of each value, likeliest first."""
        chances: dict[T, float] = {}
        for one in self.candidates:
            key = value(one)
            chances[key] = chances.get(key, 0.0) + one.chance
        return dict(Counter(chances).most_common())

    def has_dealt(self, candidate: Candidate) -> bool:
        return candidate.hypothesis.state.round_number > self.start.round_number

    def winner(self, candidate: Candidate) -> str | None:
        """Returns who has won the round under way in this account. A win that is settled is no news."""
        state = candidate.hypothesis.state
        if self.start.turn is None or state.last_result is self.start.last_result or not state.last_result:
            return None
        return state.last_result.winner

    @cached_property
    def winners(self) -> dict[str, float]:
        return {winner: chance for winner, chance in self.spread(self.winner).items() if winner}

    @cached_property
    def over(self) -> float:
        """The chance that the round has been won."""
        return sum(self.winners.values())

    @cached_property
    def counts_lost(self) -> float:
        """The chance that the hands' counts are only guesses."""
        return self.chance(lambda one: one.hypothesis.counts_lost)

    @cached_property
    def last_cards(self) -> dict[tuple[str, float], float]:
        """The chance of having just come down to one card without a call, by player and time of play."""
        chances: defaultdict[tuple[str, float], float] = defaultdict(float)
        for one in self.candidates:
            own = one.hypothesis.last_cards
            for card in own:
                chances[card] += one.chance
            # A swap shows only at the next move, which is too late for the reminder.
            for after in swapped(one.hypothesis):
                for card in after.last_cards - own:
                    chances[card] += one.chance * after.weight
        return dict(Counter(chances).most_common())

    def chosen(
        self, written: Candidate | None, table: Table, fits: Callable[[Candidate], object] = bool
    ) -> Candidate:
        """Returns the likeliest account that states no foul, win or deal which is not likely enough.

        What the account last `written` states needs less, so that nothing is said, unsaid and said again.
        One that `fits` is preferred, unless it could only be written with such a foul.
        """
        policy = self.model.policy
        winner = self._winner_to_state(written, table)
        dealt = self.chance(self.has_dealt) >= policy.state_deal
        accused = written.account.history.accusations if written else frozenset()

        def may_accuse(foul: Accusation) -> bool:
            chance = self.chance(lambda one: foul in one.account.history.accusations)
            if foul in accused:
                return chance >= policy.keep_said
            # The accounts that clear the player may only have been pruned since, or have missed the win.
            best, age = self.candidates[0].hypothesis, table.time - foul.time
            past = age > policy.foul_is_news_for or self.over > 1 / 2
            if age > policy.foul_too_old or (past and best.played_at > foul.time):
                return False
            # Another player's arm may be taken for the one that laid a card, and the next move shows that.
            early = age < policy.turn_shows_in and not table.stopped
            late = best.stood_at > foul.time or age > policy.foul_is_news_for
            out_of_turn = foul.code is Code.OUT_OF_TURN
            least = policy.accuse_out_of_turn if out_of_turn else policy.accuse
            if (early and out_of_turn) or late or self._may_make_way or self._was_shaky_before(foul):
                least = policy.accuse_in_doubt
            # Beside rows of cards, one that lands on the pile is a loser's, whatever the counts say.
            return chance >= least and len(table.laid_out.cards) < policy.cards_in_rows

        def cleared(candidate: Candidate) -> Candidate:
            account = candidate.account
            unproven = list(filterfalse(may_accuse, account.history.accusations))
            return candidate._replace(account=account._replace(history=account.history.without(unproven)))

        def may_state(candidate: Candidate) -> bool:
            if self.has_dealt(candidate) != dealt:
                return False
            return dealt or self.winner(candidate) == winner

        stated = [one for one in self.candidates if may_state(one)] or list(self.candidates)
        if self.winner(first := self.candidates[0]) and not winner:
            # Accounts in which play goes on are then faint, and must not move the names to other seats.
            stated.sort(key=lambda one: one.hypothesis.seats.seating != first.hypothesis.seats.seating)
        stated.sort(key=lambda one: not fits(one))
        fair = (one for one in stated if all(map(may_accuse, one.account.history.accusations)))
        # They may all have a foul, and differ on whose it is.
        ways = chain(fair, map(cleared, stated), stated, self.candidates)
        return next(one for one in ways if one.account.history.sound)

    @cached_property
    def _may_make_way(self) -> bool:
        """Whether a card may have been picked up for Part of Your World, and so is no foul going back."""
        return self.chance(lambda one: one.hypothesis.lifted) > self.model.policy.least_answer

    def _was_shaky_before(self, foul: Accusation) -> bool:
        """Returns whether a card was lately guessed at, so that every account may have lost its way."""
        before = (line for line, _ in self.candidates[0].account.history.nodes() if line.ref.time < foul.time)
        latest = islice(before, self.model.policy.shaky_lines)
        return any(line.guessed and isinstance(line.event, Play | SetTop) for line in latest)

    def _winner_to_state(self, written: Candidate | None, table: Table) -> str | None:
        """Returns the likeliest winner, if the win is sure enough to be stated."""
        policy = self.model.policy
        winner, likeliest = next(iter(self.winners.items()), (None, 0.0))
        # Once watching has stopped nothing more will be seen, so the likeliest win is as good as any will be.
        if table.stopped or (written and self.winner(written) == winner):
            return winner if likeliest > policy.keep_said else None
        # Every account may be wrong, so however they agree, the table itself must show that play is over.
        best = self.candidates[0].hypothesis
        playing = best._replace(moved_at=max(best.moved_at, table.changed_at))
        over = self.over - policy.unforeseen * fit_of_play(playing, table)
        # Waiting is worth it only while the losers' cards may yet settle the matter.
        to_lay_out = best.state.keeps_points and any(self.candidates[0].losers_hands)
        all_shown = not to_lay_out and table.time - playing.moved_at >= policy.silence_after
        sure = over >= policy.state_win[all_shown]
        return winner if sure and likeliest >= policy.name_winner * self.over else None

    def doubtful(self, chosen: Candidate) -> frozenset[str]:
        """Returns the players whose count in this account may well be wrong."""
        state = chosen.hypothesis.state
        return frozenset(
            player
            for player in (state.playing if state.phase is Phase.PLAYING else ())
            if self._agreeing(chosen, player) < self.model.policy.sure_count
        )

    def _agreeing(self, chosen: Candidate, player: str) -> float:
        held = chosen.hand(player)
        return self.chance(lambda one: one.hand(player) == held)
