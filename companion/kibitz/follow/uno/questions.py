"""The one thing worth asking: who went out, whether a card is the last, or what the latest move was."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from kibitz.follow.questions import MOST_ANSWERS, NO, YES, Doubt, Topic
from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import Candidate, Holds
from kibitz.follow.uno.history import History, ObservationRef
from kibitz.i18n import _, ngettext
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card, spoken


def _answers(belief: Belief, label: Callable[[Candidate], str | None]) -> dict[str, Holds]:
    """Returns the likeliest few labels that accounts have, each with its test."""

    def has(answer: str) -> Holds:
        return lambda one: label(one) == answer

    least = belief.model.policy.least_answer
    likely = [answer for answer, chance in belief.spread(label).items() if answer and chance > least]
    return {answer: has(answer) for answer in likely[:MOST_ANSWERS]}


def _yes_or_no(holds: Holds) -> dict[str, Holds]:
    return {YES: holds, NO: lambda one: not holds(one)}


def about_the_ending(belief: Belief, chosen: Candidate, waited: float) -> Doubt[Holds] | None:
    """Returns the question for a round that may be over, though the log cannot say so yet."""
    policy, at = belief.model.policy, chosen.hypothesis.played_at
    if belief.winner(chosen) or belief.over < policy.ask_ending:
        return None
    # Where the losers lay their cards out, those will soon say it better than any answer.
    patience = policy.ask_ending_after if belief.start.keeps_points else policy.ask_move_after
    (player, likeliest), aloud = next(iter(belief.winners.items())), waited >= patience
    if likeliest < policy.name_winner * belief.over:
        return Doubt(at, Topic.PLAYER, _("Who went out?"), _answers(belief, belief.winner), aloud=aloud)
    text = _("Has {player} won the round?").format(player=player)
    return Doubt(at, Topic.EVENT, text, _yes_or_no(lambda one: belief.winner(one) == player), player, aloud)


def about_the_last_card(player: str, at: float) -> Doubt[Holds]:
    """Returns the question that goes with a doubtful reminder, which has asked it aloud already."""
    text = _("Does {player} have one card left?").format(player=player)
    return Doubt(
        at, Topic.LAST_CARD, text, _yes_or_no(lambda one: one.hand(player) == 1), player, aloud=False
    )


def about_the_leftovers(count: int, at: float) -> Doubt[Holds]:
    text = ngettext(
        "I can see {count} card. Is that all of them?", "I can see {count} cards. Is that all of them?", count
    )
    return Doubt(at, Topic.EVENT, text.format(count=count), {YES: lambda _: True, NO: lambda _: True})


def about_a_leftover(serial: int, names: tuple[Card, ...]) -> Doubt[Holds]:
    text = _("There is one card that I can’t make out. Which is it?")
    return Doubt(serial, Topic.LEFTOVER, text, dict.fromkeys(names[:MOST_ANSWERS], lambda _: True))


def about_the_seats(
    belief: Belief, chosen: Candidate, ref: ObservationRef, asked: bool
) -> Doubt[Holds] | None:
    """Returns the question for names that may be on the wrong seats, which no later card can mend.

    Once `asked` it stays until the doubt is all but gone, so that it does not come and go.
    """
    seats, playing, policy = chosen.hypothesis.seats, chosen.hypothesis.state.playing, belief.model.policy
    sure = 1 - policy.least_answer if asked else policy.ask_seats
    # The order in which they sit has its say first.
    lapped = {*playing} <= seats.directions.keys() and len(chosen.hypothesis.state.discards) > len(playing)
    if not lapped or belief.chance(lambda one: one.hypothesis.seats.seating == seats.seating) >= sure:
        return None
    move = _Move(belief, ref)
    answers, player = move.split(move.player, sure), move.player(chosen)
    # If it may have been turned up, or never laid, then no name would be a true answer.
    if not answers or not player or (not asked and belief.chance(move.player) < policy.ask_move):
        return None
    card = move.card(chosen)
    text = _("Did {player} play the {card}?") if card else _("Did {player} play that card?")
    words = text.format(player=player, card=spoken(card or UNKNOWN))
    return Doubt(ref.id, Topic.SEAT, f"{words} {_('If not, tap who did.')}", answers, player)


def about_a_move(
    belief: Belief, chosen: Candidate, ref: ObservationRef, waited: float
) -> Doubt[Holds] | None:
    """Returns the question for the latest move, if the accounts are far from agreed on it."""
    # Who sits where has a question of its own, so here the chosen names are taken for true.
    alike = [one for one in belief.candidates if one.hypothesis.seats.agrees_with(chosen.hypothesis.seats)]
    named, policy = sum(one.chance for one in alike), belief.model.policy
    all_seatings = belief
    if named < policy.ask_seats:
        belief = replace(belief, candidates=[one._replace(chance=one.chance / named) for one in alike])
    move, sure, aloud = _Move(belief, ref), policy.ask_move, waited >= policy.ask_move_after
    if answers := move.split(move.card, sure):
        return Doubt(ref.id, Topic.CARD, _("Which card was that?"), answers, aloud=aloud)
    if move.split(move.player, sure):
        answers = _answers(all_seatings, move.player)  # the true name may have been put to another seat
        return Doubt(ref.id, Topic.PLAYER, _who_played(move.card(chosen)), answers, aloud=aloud)
    if (choice := move.choice(chosen)) and (answers := move.split(move.target, sure)):
        text = _("Whom did {player} choose?").format(player=choice.player)
        return Doubt(ref.id, Topic.PLAYER, text, answers, choice.player, aloud)
    # With the draw pile out of view, whether somebody drew could be asked at every turn.
    for one in belief.candidates[:MOST_ANSWERS] if chosen.hypothesis.sees_draws else ():
        for event in move.events(one):
            if (asked := _whether(event)) and 1 - sure < belief.chance(holds := move.agrees(*asked)) < sure:
                return Doubt(ref.id, Topic.EVENT, asked[0], _yes_or_no(holds), aloud=aloud)
    return None


def _who_played(card: str | None) -> str:
    return _("Who played the {card}?").format(card=spoken(card)) if card else _("Who played that card?")


class _Move:
    """What each account has for one observation."""

    def __init__(self, belief: Belief, ref: ObservationRef) -> None:
        self._belief, self._ref = belief, ref
        self._events: dict[History, list[ev.Event]] = {}

    def events(self, one: Candidate) -> list[ev.Event]:
        """Returns an account's events, newest first."""
        history = one.account.history
        if history not in self._events:
            self._events[history] = [line.event for line in history.lines_for(self._ref)]
        return self._events[history]

    def _play(self, one: Candidate) -> ev.Play | ev.Flip | None:
        return next((event for event in self.events(one)[:1] if isinstance(event, ev.Play | ev.Flip)), None)

    def card(self, one: Candidate) -> str | None:
        return event.card if (event := self._play(one)) and event.card != UNKNOWN else None

    def player(self, one: Candidate) -> str | None:
        return event.player if isinstance(event := self._play(one), ev.Play) else None

    def choice(self, one: Candidate) -> ev.Swap | ev.Choose | None:
        return next((event for event in self.events(one) if isinstance(event, ev.Swap | ev.Choose)), None)

    def target(self, one: Candidate) -> str | None:
        return event.other if (event := self.choice(one)) else None

    def agrees(self, text: str, yes: bool) -> Holds:
        """Returns the test of whether an account answers a question from `_whether` with yes."""
        whether = cache(_whether)
        return lambda one: any(whether(event) == (text, yes) for event in self.events(one)) == yes

    def split(self, label: Callable[[Candidate], str | None], sure: float) -> dict[str, Holds]:
        """Returns the answers, if most accounts have one and none is as likely as `sure`."""
        chances = [chance for answer, chance in self._belief.spread(label).items() if answer]
        if sum(chances) < 1 / 2 or chances[0] >= sure * sum(chances):
            return {}
        answers = _answers(self._belief, label)
        return answers if len(answers) > 1 else {}


def _whether(event: ev.Event) -> tuple[str, bool] | None:
    """Returns the question that an event answers, and whether it answers yes."""
    match event:
        case ev.Play(card=card) if card == UNKNOWN:
            return _("Did {player} play a card?").format(player=event.player), True
        case ev.Play():
            return _("Did {player} play a {card}?").format(player=event.player, card=spoken(event.card)), True
        case ev.Penalty():
            return _("Did {player} take extra cards?").format(player=event.player), True
        case ev.Draw():
            return _("Did {player} draw?").format(player=event.player), True
        case ev.Challenge():
            return _("Did {player} challenge?").format(player=event.player), True
        case ev.Count(count=count) if count > 2:
            return _("Did {player} pick up the penalty cards?").format(player=event.player), False
    return None
