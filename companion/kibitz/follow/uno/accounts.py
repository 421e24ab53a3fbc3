"""Counts as distributions: each hypothesis has an account for every set of counts that it may have.

Doubts about draws multiply, but they leave the turn and the pile alone. So an observation is explained once
for each hypothesis, and what that did to the counts is done to all of its accounts.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from kibitz.follow.uno.history import History, Line, disputed, since_parting
from kibitz.follow.uno.hypothesis import Hypothesis, hand_sizes
from kibitz.follow.uno.model import Model
from kibitz.rules import events as ev
from kibitz.rules.steps import Do
from kibitz.rules.uno import State

_MOVE_HANDS = frozenset([Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS, Do.GIVE])


class Account(NamedTuple):
    """One set of counts, with the summed weight of all the ways to it and the lines of the likeliest."""

    weight: float
    counts: tuple[int, ...]
    history: History
    doubts: frozenset[int] = frozenset()
    """The ids of observations that a way since merged into this one explained nearly as well."""


class Group(NamedTuple):
    hypothesis: Hypothesis
    """Its weight is the sum of the accounts', and its history the first one's."""
    accounts: tuple[Account, ...]
    """Likeliest first."""

    @staticmethod
    def of(hypothesis: Hypothesis, doubts: frozenset[int] = frozenset()) -> "Group":
        return Group(
            hypothesis, (Account(hypothesis.weight, hypothesis.state.hands, hypothesis.history, doubts),)
        )

    def apart(self) -> Iterator["Group"]:
        """Yields a group for each account, for evidence that depends on the counts."""
        for account in self.accounts:
            hypothesis = self.hypothesis._replace(history=account.history, weight=account.weight)
            if account.history.sound:
                yield Group(hypothesis, (account,))


Explain = Callable[[Hypothesis, float], Iterable[Hypothesis]]
"""Yields each way to carry a hypothesis on. It may leave out those that weigh less than the given floor."""


def advance(groups: list[Group], explain: Explain) -> list[Group]:
    """Returns the groups after an observation, likeliest first. Their weights add up to 1."""
    best = groups[0].hypothesis
    model, faintest = best.model, best.model.policy.faintest
    for guess in (model.policy.usual_fit, model.policy.usual_fit * faintest, 0.0):
        floor, heaviest, children = best.weight * (guess or faintest**3) * faintest, 0.0, []
        for group in groups:
            for child in explain(group.hypothesis, floor):
                if child.weight > floor:
                    children.append((group, child))
                    heaviest = max(heaviest, child.weight)
                    floor = max(floor, heaviest * faintest)
        if heaviest >= best.weight * guess * model.policy.least_answer:
            break
    found = (
        pair for group, child in children if child.weight > floor for pair in _carried(group, child, floor)
    )
    return gathered(found, model) or groups


def _carried(group: Group, child: Hypothesis, floor: float) -> Iterator[tuple[Hashable, Hypothesis, Account]]:
    """Yields each account of the group as it is after the step to `child`, with the key it belongs to."""
    parent, key, state = group.hypothesis, child.key, child.state
    dropped, added = since_parting(parent.history, child.history)
    first, *others = group.accounts
    if len(dropped) > 1:  # the round has begun again, and the old doubts are gone with it
        yield key, child, Account(child.weight, state.hands, child.history)
        return
    policy = child.model.policy
    chance, lines = child.weight / parent.weight, added[::-1]
    yield key, child, Account(first.weight * chance, state.hands, child.history, first.doubts)
    shifts = state.playing == parent.state.playing and not any(_moves_hands(line, state) for line in lines)
    sizes = hand_sizes(state.hands, state)
    for account in others:
        if (weight := account.weight * chance) < floor * policy.faintest_account / policy.faintest:
            return
        offsets = [count - usual for count, usual in zip(account.counts, first.counts, strict=True)]
        start = account.history.earlier if dropped else account.history
        assert start
        history = start.then(_shifted(line, parent.state, state, offsets) for line in lines)
        counts = tuple(map(sum, zip(state.hands, offsets, strict=False)))
        if shifts and hand_sizes(counts, state) == sizes:
            yield key, child, Account(weight, counts, history, account.doubts)
        elif history.sound:
            own = child._replace(history=history)
            yield own.key, own, Account(weight, own.state.hands, history, account.doubts)


def _moves_hands(line: Line, state: State) -> bool:
    if isinstance(line.event, ev.Play):
        return state.rules.seven_zero or bool(state.effect(line.event.card).does & _MOVE_HANDS)
    return isinstance(line.event, ev.Swap | ev.Choose | ev.Stands | ev.Deal | ev.Flip)


def _shifted(line: Line, before: State, after: State, offsets: list[int]) -> Line:
    """Returns a line for another account: a count that was mended is mended by as much there."""
    event = line.event
    if isinstance(event, ev.Count) and event.player in before.playing and after.hand(event.player):
        count = max(1, event.count + offsets[before.playing.index(event.player)])
        return line._replace(event=ev.Count(event.player, count))
    return line


def gathered(found: Iterable[tuple[Hashable, Hypothesis, Account]], model: Model) -> list[Group]:
    """Returns the accounts grouped by their keys, with those that have the same counts merged, and pruned."""
    alike: defaultdict[Hashable, list[tuple[Hashable, Hypothesis, Account]]] = defaultdict(list)
    for key, hypothesis, account in sorted(found, key=lambda one: -one[2].weight):
        kept = alike[key, account.counts]
        for at, (_, first, better) in enumerate(kept):
            if _stands_for(better, account, model):
                kept[at] = key, first, _merged(better, account, model)
                break
        else:
            kept.append((key, hypothesis, account))
    ranked = sorted(chain(*alike.values()), key=lambda one: -one[2].weight)[: model.policy.accounts]
    keyed: dict[Hashable, tuple[Hypothesis, list[Account]]] = {}
    for key, hypothesis, account in ranked:
        if key in keyed:
            keyed[key][1].append(account)
        elif account.history.sound:
            keyed[key] = hypothesis, [account]
    return _pruned([_group(*one) for one in keyed.values()], model)


def _stands_for(better: Account, worse: Account, model: Model) -> bool:
    """Returns whether two accounts may be merged. One that clears a player may yet have to be written."""
    faint = worse.weight < model.policy.least_defence * better.weight
    return faint or better.history.accusations <= worse.history.accusations


def _merged(better: Account, worse: Account, model: Model) -> Account:
    weight = better.weight + worse.weight
    if better.weight >= model.policy.sure_line * weight:
        return better._replace(weight=weight)
    return better._replace(weight=weight, doubts=better.doubts | disputed(better.history, worse.history))


def _group(hypothesis: Hypothesis, accounts: list[Account]) -> Group:
    weight = sum(account.weight for account in accounts)
    return Group(hypothesis._replace(history=accounts[0].history, weight=weight), tuple(accounts))


def _pruned(groups: list[Group], model: Model) -> list[Group]:
    policy = model.policy
    groups.sort(key=lambda group: -group.hypothesis.weight)
    seatings = [group.hypothesis.seats.seating for group in groups]
    if groups and _seats_are_settled(groups, seatings):
        groups = [group for group, seating in zip(groups, seatings, strict=True) if seating == seatings[0]]
    kept: list[Group] = []
    counted = Counter[Hashable]()
    for group in groups:
        counted[seating := group.hypothesis.seats.seating] += 1
        if len(kept) < policy.hypotheses or (
            counted[seating] <= policy.for_each_seating and len(kept) < 2 * policy.hypotheses
        ):
            kept.append(group)
    total = sum(group.hypothesis.weight for group in kept)
    return [
        Group(hypothesis.times(1 / total), tuple(one._replace(weight=one.weight / total) for one in accounts))
        for hypothesis, accounts in kept
    ]


def _seats_are_settled(groups: list[Group], seatings: list[Hashable]) -> bool:
    """Returns whether other names for the seats may be dropped. Play alone can never tell them apart."""
    best = groups[0].hypothesis
    policy, weights = best.model.policy, [group.hypothesis.weight for group in groups]
    agreeing = sum(
        weight for weight, seating in zip(weights, seatings, strict=True) if seating == seatings[0]
    )
    return best.seats_are_met and agreeing >= policy.ask_seats * sum(weights)
