"""Explanations for cards that do more than land on the pile: turning it over, long draws, several at once."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.follow.uno import costs
from kibitz.follow.uno.costs import cost
from kibitz.follow.uno.hypothesis import Clue, Hypothesis, OpenLine
from kibitz.follow.uno.readings import chances
from kibitz.follow.uno.unseen_moves import unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card, colour_of
from kibitz.rules.steps import Do
from kibitz.rules.uno import Answer, Phase, State, awaited
from kibitz_vision.observations import PileChange


def opening(hypothesis: Hypothesis, event: ev.Draw | ev.Discard, clue: Clue) -> Hypothesis | None:
    """With a line that later sightings may add cards to. None if it would be a foul."""
    after = hypothesis.writing(event, clue)
    assert after.notes
    return None if after.fouled else after._replace(open_line=OpenLine(hypothesis.state, after.notes))


def open_event(hypothesis: Hypothesis) -> ev.Event | None:
    """The last line's event, if more cards may still be added to it."""
    line = hypothesis.open_line
    return line.note.event if line and line.note is hypothesis.notes else None


def grown(hypothesis: Hypothesis, event: ev.Draw | ev.Discard) -> Hypothesis | None:
    """With this event in place of the open line's."""
    line = hypothesis.open_line
    assert line
    return opening(hypothesis._replace(state=line.before, notes=line.note.earlier), event, line.note.clue)


def long_draws(hypothesis: Hypothesis, clue: Clue) -> Iterator[tuple[Hypothesis, str]]:
    """Each way for a reach to be part of a drawing until some card comes, with the player who draws."""
    state, event = hypothesis.state, open_event(hypothesis)
    if isinstance(event, ev.Draw) and (more := grown(hypothesis, replace(event, count=event.count + 1))):
        yield more.paying(costs.DRAWS_ON), event.player
    waiting = awaited(state)
    if state.owed and state.owed.until_colour and not state.owed.challenged:
        drawer: str | None = state.owed.victim  # even once the round is won
    else:
        drawer = waiting.player if waiting.what is Answer.DRAW_COUNT else None
    if drawer and (first := opening(hypothesis, ev.Draw(drawer), clue)):
        yield first, drawer


class SpecialPileClue:
    """The explanations of a change to the discard pile that are not one card played in the usual way."""

    def __init__(self, change: PileChange, clue: Clue, misread: float, noise: float) -> None:
        self._change, self._clue, self._misread, self._noise = change, clue, misread, noise
        self._read = change.names[0][0] if change.names else UNKNOWN

    def explain(self, hypothesis: Hypothesis, limit: float) -> Iterator[Hypothesis]:
        state = hypothesis.state
        if state.turned_by:
            yield from self._old_side_showing(hypothesis)
            yield from self._new_tops(hypothesis)
        elif state.hidden_deck and state.phase is Phase.PLAYING and self._read in state.hidden_deck.kinds:
            yield from self._flipped_unseen(hypothesis, limit)
        if self._change.laid and state.card_stood:
            yield from self._put_down_too(hypothesis.paying(cost(self._change.laid)))

    def _chance(self, card: Card | None) -> float:
        return dict(self._change.names).get(card or "", 0.0)

    def _arm(self, hypothesis: Hypothesis, player: str) -> float:
        return hypothesis.bearing_cost(player, self._change.bearing, noise=self._noise)

    def _showing(self, hypothesis: Hypothesis, card: Card) -> Hypothesis:
        return hypothesis._replace(showing=card, told=None, hover=None, blind=False, gap=False)

    def _old_side_showing(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The pile is being gathered up, which may uncover any of its old faces, and has yet to be turned."""
        state = hypothesis.state
        old = (name for name, _ in self._change.names if name not in state.deck.kinds and name != UNKNOWN)
        if chance := sum(map(self._chance, old)):
            yield hypothesis.paying(cost(chance) + costs.GATHERING)

    def _new_tops(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The pile has been turned over, whatever its shape says."""
        state = hypothesis.state
        for card, chance in chances(self._change.names, state, self._misread).items():
            price = cost(chance) + (0.0 if card in (state.top, UNKNOWN) else costs.ANY_CARD)
            turned = hypothesis.writing(ev.Flip(card), self._clue, price) if card != UNKNOWN else None
            yield self._showing(turned or hypothesis.paying(price), card)._replace(handled=True)

    def _flipped_unseen(self, hypothesis: Hypothesis, limit: float) -> Iterator[Hypothesis]:
        """A face of the other side shows, so a Flip was played and the pile turned before it was seen."""
        price = costs.A_FITTING_CARD + costs.FLIP_UNSEEN
        for lead in unseen_moves(hypothesis._replace(foul_showing=False), self._clue, limit - price):
            player, hover = lead.state.turn or "", hypothesis.hover
            arms = [self._arm(lead, player), *([lead.bearing_cost(player, hover.bearing)] if hover else [])]
            for card in _fitting(lead.state, Do.FLIP):
                # Anyone may turn the pile, so another's arm says little against the player.
                played = lead.supposing(ev.Play(player, card), self._clue, price + min(0.7, *arms))
                if played and played.state.turned_by:
                    yield from self._new_tops(played)

    def _put_down_too(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The card goes down with one such as Discard All, which may be laid first, last or unseen."""
        state, card, last = hypothesis.state, self._read, hypothesis.last_play
        if card not in state.deck.kinds:
            return
        event, asked, after = open_event(hypothesis), state.question, None
        if asked and asked.what is Answer.DISCARD:
            player, after = asked.player, opening(hypothesis, ev.Discard(asked.player, (card,)), self._clue)
        elif isinstance(event, ev.Discard):
            player, named_at_last = event.player, card == state.top != hypothesis.showing
            after = (
                hypothesis if named_at_last else grown(hypothesis, replace(event, cards=(*event.cards, card)))
            )
        elif last and colour_of(last.play.card) == colour_of(card):
            player, after = last.play.player, self._laid_underneath(hypothesis, card)
        if after:
            price = cost(self._chance(card)) + self._arm(hypothesis, player) + costs.ANOTHER_OF_THE_COLOUR
            yield self._showing(after, card).paying(price)

    def _laid_underneath(self, hypothesis: Hypothesis, card: Card) -> Hypothesis | None:
        """What was taken for the last play was only the first of the cards that go under a Discard All."""
        last = hypothesis.last_play
        assert last
        for cover in _fitting(last.state, Do.DISCARD_COLOUR, colour_of(card)):
            undone = hypothesis._replace(state=last.state, notes=last.notes)
            played = undone.supposing(ev.Play(last.play.player, cover), last.clue, costs.COVER_COMES_LAST)
            cards = (last.play.card,) if card == cover else (last.play.card, card)
            return played and opening(played, ev.Discard(last.play.player, cards), self._clue)
        return None


def _fitting(state: State, does: Do, colour: str | None = None) -> list[Card]:
    """A card with this step, of this colour or the one in force; of any colour if none is."""
    colour = colour or state.colour
    cards = [card for card, kind in state.deck.kinds.items() if does in kind.effect.does]
    return [card for card in cards if colour in (None, colour_of(card))][:1]


def on_the_card_showing(hypothesis: Hypothesis, clue: Clue) -> Hypothesis | None:
    """The table may match a card that was left lying on a Discard All, and that is nobody's foul."""
    showing = hypothesis.showing
    if isinstance(open_event(hypothesis), ev.Discard) and showing and showing != hypothesis.state.top:
        return hypothesis.supposing(ev.SetTop(showing), clue, costs.ODD_FIRST_CARD)
    return None


def back_in(hypothesis: Hypothesis, clue: Clue) -> Iterator[Hypothesis]:
    """The hypothesis with the latest knock-out undone, as due to a wrong count, and that player to move."""
    state = hypothesis.state
    if state.knocked_out and state.knock_out_at:
        player = state.knocked_out[-1]
        back = hypothesis.supposing(ev.Count(player, state.knock_out_at - 2), clue, costs.COUNT_DRIFTED)
        if back and (back := back.supposing(ev.SetTurn(player), clue)):
            yield back
