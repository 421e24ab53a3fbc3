"""Scoring a round from the losers' cards, or from a total."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kibitz.i18n import _, listed, ngettext
from kibitz.presenter.context import logging
from kibitz.presenter.format import capital, cards_counted, number
from kibitz.presenter.uno.between import opening_of_round
from kibitz.presenter.values import EditLog, Mood
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card, spoken
from kibitz.rules.uno import State
from kibitz.scanning.counting import impossible
from kibitz.session.corrections import remove
from kibitz.session.snapshot import Snapshot

MOST_DIGITS, MOST_TERMS = 4, 60


@dataclass(frozen=True)
class CardCount:
    """A count to be made: of all the losers' cards together, or of one loser's."""

    state: State
    """With the round won, and not yet scored."""
    opening: tuple[ev.Event, ...] = ()
    """The lines that say who won, where the round was not followed."""
    before: int | None = None
    """The id of the line that went on from the round without counting it, or that is being replaced."""
    replaces: ev.Left | ev.LeftPoints | ev.Points | None = None

    @property
    def loser(self) -> str | None:
        if self.replaces:
            return None if isinstance(self.replaces, ev.Points) else self.replaces.player
        # Once one loser has a line of their own, a line for all would count their cards twice.
        one_by_one = self.state.rules.lowest_wins or self.state.left_points
        return uno.awaited(self.state).options[0] if one_by_one else None

    @property
    def title(self) -> str:
        if self.loser:
            return _("{player}’s cards").format(player=self.loser)
        if self.state.rules.partners:
            return _("The cards of {players}").format(players=listed(self.state.losers))
        return _("{player} scores everyone else’s cards").format(player=self.state.round_winner)

    @property
    def expected(self) -> int:
        """How many cards there should be; 0 for a round that was not followed."""
        losers = [self.loser] if self.loser else uno.awaited(self.state).options
        return sum(map(self.state.hand, losers)) if self.state.card_stood else 0

    @property
    def bonus(self) -> int:
        """The points for knock-outs, where the count is the whole round's."""
        return 0 if self.loser else uno.knock_out_bonus(self.state)

    @property
    def may_be_knocked_out(self) -> tuple[str, ...]:
        """The losers to ask about, where knock-outs score and the round was not followed."""
        state = self.state
        asks = state.rules.knock_out and state.rules.knock_out_bonus and not (state.card_stood or self.loser)
        winners = *state.finished, *state.winning_team
        return tuple(name for name in state.dealt_in if name not in winners) if asks else ()

    def given(self, side: str | None, knocked_out: Sequence[str]) -> "CardCount":
        """This count, once the players have said which side was in play and who was knocked out."""
        state = self.state
        lines: list[ev.Event] = [ev.SetSide(side)] if side and side != state.side else []
        lines += [ev.Count(name, state.knock_out_at) for name in knocked_out if state.knock_out_at]
        for line in lines:
            state = uno.apply(state, line)[0]
        return replace(self, state=state, opening=(*self.opening, *lines))

    def side_of(self, cards: Sequence[Card]) -> str | None:
        """The side of the deck that most of these faces are on."""
        decks = filter(None, (self.state.deck, self.state.hidden_deck))
        return max(decks, key=lambda deck: sum(card in deck.kinds for card in cards)).side

    def total(self, cards: Sequence[Card]) -> int:
        return sum(map(self.state.deck.points, cards)) + self.bonus

    def check(self, cards: Sequence[Card], scanned: bool = False) -> tuple[str, Mood]:
        """How the cards so far compare with what should be there."""
        count, expected = len(cards), self.expected
        if UNKNOWN in cards:
            return _("Tap the card marked ? to name it."), Mood.ALERT
        if wrong := impossible(self.state, cards):
            card = cards[min(wrong)]
            if self.state.deck.copies(card):
                told = _("{card} is one too many: the others are face up. Tap it to fix it.")
            else:
                told = _("{card} isn’t in this deck. Tap it to fix it.")
            return capital(told.format(card=spoken(card))), Mood.ALERT
        if not expected and scanned:  # a card that cannot be read is often not seen at all
            told = _("{cards}. Is that every one? Tap in any I missed.")
            return told.format(cards=cards_counted(count)), Mood.NOTICE
        if not expected:
            told = _("{cards}. Tap one to change it.") if cards else _("No cards yet.")
            return told.format(cards=cards_counted(count)), Mood.PLAIN
        if count == expected:
            return ngettext("That’s the {count} card.", "All {count} cards are here.", count).format(
                count=count
            ), Mood.GOOD
        if count < expected:
            told = ngettext(
                "{count} of {expected} card so far.", "{count} of {expected} cards so far.", expected
            )
            return told.format(count=count, expected=expected), Mood.NOTICE
        return self._differs(count), Mood.NOTICE

    def _differs(self, count: int) -> str:
        told = ngettext(
            "That’s {count} card, but there should be {expected}.",
            "That’s {count} cards, but there should be {expected}.",
            count,
        )
        return told.format(count=count, expected=self.expected)

    def doubt(self, cards: Sequence[Card], unadded: int) -> str:
        """Why scanned cards may not be the right ones; empty if nothing speaks against them."""
        if impossible(self.state, cards):
            return self.check(cards)[0]
        if self.expected:
            return self._differs(len(cards)) if len(cards) != self.expected else ""
        told = ngettext(
            "I can see {count} more card that you haven’t added.",
            "I can see {count} more cards that you haven’t added.",
            unadded,
        )
        if unadded:
            return told.format(count=unadded)
        if self.state.discards:
            return ""
        # A pile's top card looks just like a loser's only card.
        return _(
            "I can’t tell the discard pile from a player’s cards. If it was in view, take its cards out."
        )

    def score_cards(self, cards: Sequence[Card]) -> EditLog:
        """The action that scores these cards.

        The table is always right: cards that the referee would refuse still score, as a total.
        """
        event = ev.Left(self.loser, tuple(cards))
        if uno.apply(self.state, event)[1]:
            return self.score_total(self.total(cards))
        return self._logging(*self.opening, event)

    def score_total(self, points: int) -> EditLog:
        if self.loser:
            return self._logging(*self.opening, ev.LeftPoints(self.loser, points))
        # `points` says who won by itself, which lets the winner be corrected in that one line.
        opening = (line for line in self.opening if isinstance(line, ev.Deal))
        return self._logging(*opening, ev.Points(self.state.round_winner or "", points))

    def _logging(self, *events: ev.Event) -> EditLog:
        added = logging(*events, before=self.before)
        return EditLog((*added.edits, remove(self.before))) if self.replaces and self.before else added


def card_count(snapshot: Snapshot[State], entry: int | None = None, player: str = "") -> CardCount:
    """The count that a `COUNT_CARDS` sheet with this entry and player is for."""
    move = next((move for move in snapshot.replay.moves if move.entry.id == entry), None)
    state, opening = move.before if move else snapshot.state, []
    replaces = move.event if move and isinstance(move.event, ev.Left | ev.LeftPoints | ev.Points) else None
    if player:
        opening = opening_of_round(state, player)
    elif isinstance(replaces, ev.Points) and state.round_winner != replaces.player:
        opening = [ev.Wins(replaces.player)]
    for event in opening:
        state = uno.apply(state, event)[0]
    return CardCount(state, tuple(opening), entry, replaces)


def score_label(points: int) -> str:
    return ngettext("Score {count} point", "Score {count} points", points).format(count=number(points))


def typed_after(typed: str, key: str, digits: int = MOST_DIGITS) -> str:
    """A sum such as `20+7` after one more digit or plus. A key that makes no sense there does nothing."""
    *terms, last = typed.split("+")
    if key == "+":
        return f"{typed}+" if last and len(terms) < MOST_TERMS else typed
    longer = (last + key).lstrip("0") or "0"
    return "+".join([*terms, longer]) if len(longer) <= digits else typed


def typed_total(typed: str) -> int:
    return sum(int(term) for term in typed.split("+") if term)
