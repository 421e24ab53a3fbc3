"""Explanations for cards that do more than land on the pile: turning it over, long draws, several at once."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.follow.uno.directions import cues_of
from kibitz.follow.uno.history import Line, ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, anyone
from kibitz.follow.uno.readings import chances, share_of_plays
from kibitz.follow.uno.unseen_moves import unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card, colour_of
from kibitz.rules.steps import Do
from kibitz.rules.uno import Answer, Phase, State, awaited
from kibitz_vision.observations import PileChange


def revisable_line(hypothesis: Hypothesis) -> Line | None:
    """Returns the last line, if it is a play that may be taken back or a line that may gain cards."""
    return hypothesis.history.line if hypothesis.revisable else None


def _opened(hypothesis: Hypothesis, event: ev.Draw | ev.Discard, ref: ObservationRef) -> Hypothesis | None:
    """Returns the hypothesis with a line that later sightings may add cards to, or None if it is a foul."""
    after = hypothesis.with_event(event, ref)
    return None if after.fouled else after._replace(revisable=True)


def long_draws(hypothesis: Hypothesis, ref: ObservationRef) -> Iterator[tuple[Hypothesis, str]]:
    """Yields each way for a reach to be part of drawing until some card comes, and who draws."""
    state, line = hypothesis.state, revisable_line(hypothesis)
    if line and isinstance(event := line.event, ev.Draw):
        longer = replace(event, count=event.count + 1)
        if more := _opened(hypothesis.without_last_line(), longer, line.ref):
            yield more.times(hypothesis.model.habits.draws_on), event.player
    waiting = awaited(state)
    if state.owed and state.owed.until_colour and not state.owed.challenged:
        drawer: str | None = state.owed.victim  # even once the round is won
    else:
        drawer = waiting.player if waiting.what is Answer.DRAW_COUNT else None
    if drawer and (first := _opened(hypothesis, ev.Draw(drawer), ref)):
        yield first, drawer


class SpecialChange:
    """The explanations of a change to the discard pile that are not one card played in the usual way."""

    def __init__(
        self, change: PileChange, ref: ObservationRef, misread: float, arms: dict[str, float]
    ) -> None:
        self._change, self._ref, self._misread, self._arms = change, ref, misread, arms
        self._read = change.names[0][0] if change.names else UNKNOWN

    def explain(self, hypothesis: Hypothesis, floor: float) -> Iterator[Hypothesis]:
        state = hypothesis.state
        if state.turned_by:
            yield from self._old_side_showing(hypothesis.times(anyone(self._arms)))
            yield from self._new_tops(hypothesis.times(anyone(self._arms)))
        elif state.hidden_deck and state.phase is Phase.PLAYING and self._read in state.hidden_deck.kinds:
            yield from self._flipped_unseen(hypothesis, floor)
        if self._change.laid and state.card_stood:
            yield from self._put_down_too(hypothesis.times(self._change.laid))

    def _chance(self, card: Card | None) -> float:
        return dict(self._change.names).get(card or "", 0.0)

    def _showing(self, hypothesis: Hypothesis, card: Card) -> Hypothesis:
        now = self._ref.time
        return hypothesis._replace(
            showing=card, told=None, hover=None, blind=False, gap=False, moved_at=now, played_at=now
        )

    def _old_side_showing(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The pile is being gathered up, which may uncover any of its old faces, and has yet to be turned."""
        state = hypothesis.state
        hidden = state.hidden_deck.kinds if state.hidden_deck else ()
        old = (name for name, _ in self._change.names if name in hidden)
        any_one = 1 / len(state.deck.kinds)
        if chance := sum(self._chance(name) * (1 if name == hypothesis.showing else any_one) for name in old):
            yield hypothesis.times(chance * hypothesis.model.habits.gathers_to_turn)

    def _new_tops(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The pile has been turned over, whatever its shape says."""
        state, model = hypothesis.state, hypothesis.model
        # Once the new top has been read, another face there is far more often the next play.
        kinds = state.deck.kinds
        other = (model.habits.turn_unseen if hypothesis.showing in kinds else 1) / len(kinds)
        for card, chance in chances(self._change.names, state, self._misread, model.camera).items():
            weighed = hypothesis.times(chance * (1 if card in (state.top, UNKNOWN) else other))
            turned = weighed if card == UNKNOWN else weighed.with_event(ev.Flip(card), self._ref)
            if not turned.fouled:
                yield self._showing(turned, card)._replace(handled=True)

    def _flipped_unseen(self, hypothesis: Hypothesis, floor: float) -> Iterator[Hypothesis]:
        """A face of the other side shows, so a Flip was played and the pile turned before it was seen."""
        model, hover = hypothesis.model, hypothesis.hover
        hovered = hypothesis.arms(cues_of(hover.arm, model.camera), model.camera.other_arm) if hover else {}
        for lead in unseen_moves(hypothesis._replace(foul_showing=False), self._ref, floor):
            player = lead.state.turn or ""
            # Anyone may turn the pile, so another's arm says little against the player.
            arm = (self._arms.get(player, 1.0) + anyone(self._arms)) / 2
            arm *= max(1.0, hovered.get(player, 0.0) / anyone(hovered))
            for card in _fitting(lead.state, Do.FLIP):
                chance = arm * model.habits.flip_unseen * share_of_plays(lead.state, card, model.habits)
                played = lead.with_inferred_event(ev.Play(player, card), self._ref, chance)
                if played and played.state.turned_by:
                    yield from self._new_tops(played._replace(played_by=player, may_be_out=True))

    def _put_down_too(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The card goes down with one such as Discard All, which may be laid first, last or unseen."""
        state, card, line = hypothesis.state, self._read, revisable_line(hypothesis)
        if card not in state.deck.kinds:
            return
        event, asked = line and line.event, state.question
        if asked and asked.what is Answer.DISCARD:
            player, ways = asked.player, [_opened(hypothesis, ev.Discard(asked.player, (card,)), self._ref)]
        elif line and isinstance(event, ev.Discard):
            player, more = event.player, replace(event, cards=(*event.cards, card))
            ways = [_opened(hypothesis.without_last_line(), more, line.ref)]
            if card == state.top != hypothesis.showing:  # it may be that card itself, laid on top at last
                ways = [hypothesis, *(twin.times(twin.model.habits.twin_goes_too) for twin in ways if twin)]
        elif line and isinstance(event, ev.Play) and colour_of(event.card) == colour_of(card):
            player, ways = (
                event.player,
                [self._laid_underneath(hypothesis.without_last_line(), event, line.ref)],
            )
        else:
            return
        for after in filter(None, ways):
            chance = self._chance(card) * self._arms.get(player, 1.0)
            yield self._showing(after, card).times(chance * hypothesis.model.habits.another_of_the_colour)

    def _laid_underneath(self, undone: Hypothesis, play: ev.Play, ref: ObservationRef) -> Hypothesis | None:
        """What was taken for the last play was only the first of the cards that go under a Discard All."""
        card = self._read
        for cover in _fitting(undone.state, Do.DISCARD_COLOUR, colour_of(card)):
            played = undone.with_inferred_event(
                ev.Play(play.player, cover), ref, undone.model.habits.cover_comes_last
            )
            cards = (play.card,) if card == cover else (play.card, card)
            return played and _opened(played, ev.Discard(play.player, cards), self._ref)
        return None


def _fitting(state: State, does: Do, colour: str | None = None) -> list[Card]:
    """Returns a card with this step, of this colour or the one in force; of any colour if none is."""
    colour = colour or state.colour
    cards = [card for card, kind in state.deck.kinds.items() if does in kind.effect.does]
    return [card for card in cards if colour in (None, colour_of(card))][:1]


def on_the_card_showing(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis | None:
    """Returns the hypothesis in which the table matches a card left lying on a Discard All, as it may."""
    showing, line = hypothesis.showing, revisable_line(hypothesis)
    if line and isinstance(line.event, ev.Discard) and showing and showing != hypothesis.state.top:
        return hypothesis.with_inferred_event(ev.SetTop(showing), ref, hypothesis.model.habits.odd_first_card)
    return None


def back_in(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis | None:
    """Returns the hypothesis with the latest knock-out undone as a wrong count, and that player next."""
    state = hypothesis.state
    if not (state.knocked_out and state.knock_out_at):
        return None
    player, wrong = state.knocked_out[-1], hypothesis.model.camera.count_wrong
    back = hypothesis.with_inferred_event(ev.Count(player, state.knock_out_at - 2), ref, wrong)
    return back and back.with_inferred_event(ev.SetTurn(player), ref)
