"""Chooses when to remind a player of UNO, and which one question to ask."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from kibitz.follow.follower import Reminder
from kibitz.follow.questions import Doubt, Questioner, Topic
from kibitz.follow.uno import questions
from kibitz.follow.uno.beam import Step
from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import Candidate, Holds
from kibitz.follow.uno.leftovers import Leftovers
from kibitz.follow.uno.model import Policy
from kibitz.follow.uno.taps import Reply, Silence, Tap
from kibitz.rules import events as ev
from kibitz_vision import observations as seen


class Situation(NamedTuple):
    """All that the choice rests on, at one time."""

    time: float
    belief: Belief
    chosen: Candidate
    steps: list[Step]
    leftovers: Leftovers
    laid_at: float
    """From when the losers' cards have read the same."""


class Prompter:
    def __init__(self, policy: Policy) -> None:
        self.questioner = Questioner[Holds]()
        self.reminder: Reminder | None = None
        """The latest. Each card gets one at most, as soon as it is likely enough."""
        self._policy = policy
        self._asked: set[Hashable] = set()
        """The questions that have been spoken or answered, and so do not come back."""
        self._named: Silence | None = None
        """What it will mean if nobody answers the open question about the seats."""
        self._names_unconfirmed = False
        """Whether nobody did. They may not have been listening, so the names may still be wrong."""

    def start_again(self) -> None:
        self._asked.clear()
        self._named, self._names_unconfirmed = None, False
        self.questioner.ask(None)

    def update(self, now: Situation) -> None:
        self.reminder = self._reminder(now) or self.reminder
        old, doubt = self.questioner.doubt, self._doubt(now)
        if old and (doubt is None or _subject(doubt) != _subject(old)):
            # Names stay in doubt for the whole round, unless their question has had its time on the screen.
            heard = self._named is None if old.topic is Topic.SEAT else old.aloud
            self._close_question(for_good=heard or old.topic is Topic.LAST_CARD)
        if doubt and doubt.topic is Topic.SEAT:
            if old and old.topic is Topic.SEAT:  # its words name a player, and are not to be said again
                doubt = replace(doubt, text=old.text, player=old.player)
            else:
                self._named = Silence(now.time, now.chosen.hypothesis.seats.seating)
        self.questioner.ask(doubt)

    def answered(self) -> None:
        assert self.questioner.doubt
        self._names_unconfirmed &= self.questioner.doubt.topic is not Topic.SEAT
        self._close_question(for_good=True)

    def _close_question(self, for_good: bool) -> None:
        """Withdraws the question. One that nobody has heard or answered may be needed again."""
        assert self.questioner.doubt
        if for_good:
            self._asked.add(_subject(self.questioner.doubt))
        self._named = None
        self.questioner.ask(None)

    def silence(self, time: float) -> Silence | None:
        """Returns the table's silence about the seats, once, when it has had its time to answer."""
        if self._named is None or time - self._named.time < self._policy.silence_after:
            return None
        named, self._named, self._names_unconfirmed = self._named, None, True
        return replace(named, time=time)

    def _reminder(self, now: Situation) -> Reminder | None:
        """Returns the reminder for the earliest card that is due one, to its likeliest player."""
        likeliest = {at: (player, chance) for (player, at), chance in reversed(now.belief.last_cards.items())}
        due = (self._reminder_for(now, at, *likeliest[at]) for at in sorted(likeliest))
        return next(filter(None, due), None)

    def _reminder_for(self, now: Situation, at: float, player: str, chance: float) -> Reminder | None:
        old, policy = self.reminder, self._policy
        # Further back than that, a camera that was opened again has started its clock anew.
        told = old and -policy.news_for < at - old.time < policy.reminds_again * (old.player == player)
        if told or chance < policy.remind:
            return None
        changes = [step for step in now.steps if isinstance(step.evidence, seen.PileChange)]
        # A card that another has landed on is in nobody's hand.
        glimpsed = any(_is_glimpse(step) and step.evidence.time == at for step in changes[-1:])
        if not glimpsed * policy.glimpse_holds <= now.time - at <= policy.news_for:
            return None
        return Reminder(player, at, self._is_sure(now, chance))

    def _is_sure(self, now: Situation, chance: float) -> bool:
        """Returns whether a last card with that chance may be stated, and not only asked about."""
        guessed = self._names_unconfirmed or _rests_on_guesses(now.chosen)
        return chance >= self._policy.state_uno and not guessed

    def _doubt(self, now: Situation) -> Doubt[Holds] | None:
        found = self._in_play(now) if now.chosen.hypothesis.state.turn else [self._after_the_win(now)]
        return next((doubt for doubt in found if doubt and _subject(doubt) not in self._asked), None)

    def _after_the_win(self, now: Situation) -> Doubt[Holds] | None:
        left, lain, policy = now.leftovers, now.time - now.laid_at, self._policy
        asked = self.questioner.doubt
        if asked and asked.topic is Topic.LEFTOVER and lain < policy.ask_score_after:
            return asked  # an arm that passes over the cards must not take the question away
        if left.unclear and lain >= (policy.ask_card_after if left.complete else policy.ask_score_after):
            return questions.about_a_leftover(*left.unclear)
        if left.lines and left.plausible and lain >= policy.ask_score_after:
            return questions.about_the_leftovers(len(left.cards), now.laid_at)
        return None

    def _in_play(self, now: Situation) -> list[Doubt[Holds] | None]:
        """Returns the questions that could be asked, the most pressing first."""
        belief, chosen, policy, reminder = now.belief, now.chosen, self._policy, self.reminder
        found = [questions.about_the_ending(belief, chosen, now.time - chosen.hypothesis.moved_at)]
        # While it has lost track, one count's question must not hide the offer to put the whole table right.
        lost = belief.counts_lost > policy.lost
        if reminder and not reminder.sure and not lost and reminder.time == chosen.hypothesis.last_play:
            chance = belief.last_cards.get((reminder.player, reminder.time), 0.0)
            # Until a swap is in the log, no count says who holds which hand.
            awaits = chosen.hypothesis.state.question
            doubted = chance > policy.least_answer and not self._is_sure(now, chance) and not awaits
            found.append(questions.about_the_last_card(reminder.player, reminder.time) if doubted else None)
        latest = next((step for step in reversed(now.steps) if _is_move(step, policy.least_draw)), None)
        if latest and (isinstance(latest.evidence, seen.PileFound | Reply) or _is_glimpse(latest)):
            latest = None
        # The card by which it asks who sits where stays the same while people can remember it.
        asked = self.questioner.doubt
        about = asked.about if asked and asked.topic is Topic.SEAT else None
        card = next((step for step in now.steps if step.id == about), latest)
        if card and now.time - card.evidence.time < policy.seats_asked_for:
            found.append(questions.about_the_seats(belief, chosen, card.ref, about is not None))
        if latest:
            found.append(questions.about_a_move(belief, chosen, latest.ref, now.time - latest.evidence.time))
        return found


def _subject(doubt: Doubt[Holds]) -> Hashable:
    """Returns what a question is about. Who sits where is one subject, whichever card it is asked by."""
    return Topic.SEAT if doubt.topic is Topic.SEAT else (doubt.about, doubt.topic, doubt.player)


def _rests_on_guesses(chosen: Candidate) -> bool:
    """Returns whether cards have left a hand unseen. The true counts may then be in no account at all."""
    guesses = (line.event for line, _ in chosen.account.history.nodes() if line.guessed)
    return any(isinstance(event, ev.Swap | ev.Discard | ev.Play | ev.Count) for event in guesses)


def _is_glimpse(step: Step) -> bool:
    return isinstance(step.evidence, seen.PileChange) and step.evidence.glimpsed


def _is_move(step: Step, least: float) -> bool:
    evidence = step.evidence
    if isinstance(evidence, Tap):
        return not isinstance(evidence.event, ev.Uno | ev.NameColour)
    if isinstance(evidence, seen.DrawSeen):
        return evidence.taken > least
    return isinstance(evidence, seen.PileChange | seen.PileFound | Reply)
