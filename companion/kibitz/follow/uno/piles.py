"""Every way to explain a change to the discard pile. Illegal plays are among them: this is a referee."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from kibitz.follow.uno.directions import Alternative, Seat, cues_of
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, anyone
from kibitz.follow.uno.openings import openings
from kibitz.follow.uno.readings import chances, share_of_plays, unseen_actions
from kibitz.follow.uno.special_cards import SpecialChange, on_the_card_showing, revisable_line
from kibitz.follow.uno.unseen_moves import plays, unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.steps import Do
from kibitz.rules.uno import Phase, State, fits
from kibitz_vision.observations import PileChange


class PileExplainer:
    """Explains one change under one hypothesis."""

    def __init__(
        self,
        hypothesis: Hypothesis,
        change: PileChange,
        ref: ObservationRef,
        other_arm: float,
        misread: float,
        alternatives: Sequence[Alternative],
    ) -> None:
        """`other_arm` is the least chance that another player's arm was taken for the one that did it."""
        self._hypothesis, self._change, self._ref, self._misread = hypothesis, change, ref, misread
        self._habits, self._camera = hypothesis.model.habits, hypothesis.model.camera
        self._cues, self._doubt = cues_of(change.arm, self._camera), other_arm
        self._doubt += self._camera.doubt_covers_all * change.arm.doubt if change.arm else 0.0
        self._arms = hypothesis.arms(self._cues, self._doubt, alternatives)
        self._any_arm = anyone(self._arms)
        self._seen = chances(change.names, hypothesis.state, misread, self._camera)
        self._unclear = change.glimpsed or change.moved >= change.laid > 1 / 2
        """Whether the card may be an older one, which showed while arms were on the pile or moving it."""

    def explain(self, floor: float) -> Iterator[Hypothesis]:
        hypothesis = self._hypothesis._replace(phantom_showing=False)
        change, habits = self._change, self._habits
        state, other = hypothesis.state, not self._names(hypothesis.showing)
        yield hypothesis._replace(phantom_showing=other).times(self._any_arm * self._nothing_laid())
        yield from SpecialChange(change, self._ref, self._misread, self._arms).explain(hypothesis, floor)
        if state.turned_by and hypothesis.showing != UNKNOWN:
            hypothesis = hypothesis.times(habits.turn_unseen)
        looked = hypothesis._replace(told=None)
        if hypothesis.told is not None:  # the players may have tapped it in because the camera misreads it
            chance = max(1 / len(state.deck.kinds), self._seen.get(hypothesis.told, 0)) * self._any_arm
            yield looked._replace(showing=hypothesis.told, blind=False).times(chance)
        if change.moved:
            yield from self._moved(looked.times(change.moved * self._any_arm))
        if change.lifted:
            yield from self._lifted(looked.times(change.lifted))
        if change.laid:
            laid = looked._replace(
                weight=looked.weight * change.laid, blind=looked.blind or change.arm is None
            )
            for opening in self._openings(laid):
                if opening.state.phase is Phase.FLIPPING:
                    yield from self._flips(opening)
                elif opening.state.phase is Phase.PLAYING:
                    yield from self._plays(opening, floor)

    def _nothing_laid(self) -> float:
        """Returns the weight of the report being false, or of a card thrown in when no round is on."""
        change, camera, state = self._change, self._camera, self._hypothesis.state
        least = camera.phantom_glimpse if self._unclear else camera.phantom
        least += camera.phantom_in_doubt * (1 - (change.names[0][1] if change.names else 0.0)) ** 2
        phantom, any_card = (
            max(least, 1 - change.laid - change.moved - change.lifted),
            1 / len(state.deck.kinds),
        )
        older = sum(map(self._shows, state.discards[-camera.older_cards :])) / camera.older_cards
        thrown_in = self._habits.thrown_in * (state.turn is None)
        showing = self._hypothesis.showing
        twin = camera.phantom_twin * self._shows(showing)
        twin += camera.phantom_ends * self._hypothesis.phantom_showing * self._names(showing)
        return (
            phantom * (any_card + camera.phantom_is_older * (older - any_card)) + thrown_in * any_card + twin
        )

    def _names(self, card: str | None) -> bool:
        """Returns whether that is the sighting's likeliest name."""
        return any(name == card for name, _ in self._change.names[:1])

    def _shows(self, card: str | None) -> float:
        """Returns how well the sighting fits a card known to lie there, or one that was never named."""
        if card == UNKNOWN:
            return 1 / len(self._hypothesis.state.deck.kinds)
        return self._seen.get(card or UNKNOWN, self._seen[UNKNOWN])

    def _moved(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        tidied = hypothesis.weight * (1 if hypothesis.blind else self._habits.tidies)
        hypothesis = hypothesis._replace(weight=tidied, handled=True, blind=False, gap=False)
        tops = [hypothesis.showing] + [hypothesis.state.top] * (not hypothesis.foul_showing)
        yield hypothesis.times(max(map(self._shows, tops)))
        line, names = revisable_line(hypothesis), self._change.names
        unread = line and isinstance(line.event, ev.Play) and line.event.card == UNKNOWN and line.event
        if line and unread and names and (card := names[0][0]) in self._seen.keys() - {UNKNOWN}:
            # A second look names the card that could not be read.
            undone = hypothesis.without_last_line()._replace(showing=card)
            chance = self._seen[card] * share_of_plays(undone.state, card, self._habits)
            ref = line.ref._replace(names=names)
            yield from filter(None, [undone.with_inferred_event(ev.Play(unread.player, card), ref, chance)])

    def _lifted(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state, line, habits = hypothesis.state, revisable_line(hypothesis), self._habits

        def uncovering(before: Hypothesis, card: str | None, by: str | None = None) -> Hypothesis:
            arm = (self._arms.get(by or "", self._any_arm) + self._any_arm) / 2
            weight = before.weight * self._shows(card) * arm
            return before._replace(
                weight=weight, showing=card, foul_showing=False, may_be_out=False, drew_at=self._ref.time
            )

        if hypothesis.foul_showing:
            yield uncovering(hypothesis, state.top, state.refused.player if state.refused else None)
            return
        under = uncovering(hypothesis, state.discards[-2] if len(state.discards) > 1 else None)
        if any(Do.TAKE_TOP in kind.effect.does for kind in state.deck.kinds.values()):
            yield under._replace(lifted=True).times(habits.taken_for_interruption)
        if line is None or not isinstance(play := line.event, ev.Play):
            yield under.times(habits.legal_taken_back / 2)
            return
        undone = hypothesis.without_last_line()
        undone = uncovering(undone, undone.state.top, play.player)
        # After a wild that nobody tapped a colour for, only the table knows whether the card was a foul.
        yield undone.times(habits.foul if undone.state.namer else habits.legal_taken_back)

    def _openings(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state, ref = hypothesis.state, self._ref
        yield from openings(hypothesis, ref)
        yield from filter(None, [on_the_card_showing(hypothesis, ref)])
        if state.phase is Phase.FLIPPING and state.top:
            played_on = hypothesis._replace(opening=True)
            yield from filter(
                None, [played_on.with_inferred_event(ev.SetTop(state.top), ref, self._habits.odd_first_card)]
            )

    def _flips(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state, habits, dealer = hypothesis.state, self._habits, hypothesis.state.dealer or ""
        if state.top and hypothesis.sees_draws and self._ref.time - hypothesis.turning_at > habits.flip_takes:
            hypothesis = hypothesis.times(habits.flips_unseen)
        hypothesis = hypothesis._replace(
            turning_at=-math.inf,
            blind=False,
            hover=None,
            handled=False,
            gap=False,
            opening=True,
            played_at=self._ref.time,
            moved_at=self._ref.time,
        )
        # The hand comes by way of the draw pile, so only where it is says whose it is.
        cues, by_dealer = self._cues[:1], habits.dealer_flips * (1 - self._camera.flip_arm_doubt)
        arms, hand = hypothesis.arms(cues, 0.0), hypothesis.first_card_hand
        flipper = hypothesis._replace(first_card_hand=(hand or Seat(self._camera)).learnt(self._cues))
        if hand:
            # The same hand again says no more about who dealt.
            same = habits.same_dealer
            flippers = [flipper.times(same * hand.likelihood(self._cues) + (1 - same) * anyone(arms))]
        else:
            dealers = flipper.times(by_dealer * arms[dealer]).with_arm(dealer, cues)
            flippers = [dealers, flipper.times((1 - by_dealer) * anyone(arms))]
        for flipper, (card, chance) in product(flippers, self._seen.items()):
            chance /= 1 if card == UNKNOWN else len(state.deck.kinds)
            flipped = flipper.with_event(ev.Flip(card), self._ref, chance, guessed=card == UNKNOWN)
            if not flipped.fouled:
                yield flipped._replace(showing=card)

    def _plays(self, hypothesis: Hypothesis, floor: float) -> Iterator[Hypothesis]:
        seen, habits = self._seen, self._habits
        most = max(self._arms.values()) * max(
            chance * share_of_plays(hypothesis.state, card, habits) for card, chance in seen.items()
        )
        # After unseen moves the card may fit where it did not, which makes it a few times likelier.
        for lead in unseen_moves(hypothesis, self._ref, floor / most / len(hypothesis.state.colours)):
            state = lead.state
            if state.question and lead is not hypothesis:
                continue
            cards = dict.fromkeys(unseen_actions(state), seen[UNKNOWN]) | seen
            cards = {card: chance * share_of_plays(state, card, habits) for card, chance in cards.items()}
            for player in state.playing if lead is hypothesis else (state.turn or "",):
                arm = self._arms.get(player, self._any_arm)
                for card, chance in cards.items():
                    chance *= arm
                    if lead.weight * chance > floor:
                        yield from self._play(lead.times(chance), ev.Play(player, card), card in seen, floor)

    def _play(
        self, hypothesis: Hypothesis, play: ev.Play, sighted: bool, floor: float
    ) -> Iterator[Hypothesis]:
        state, ref, habits = hypothesis.state, self._ref, self._habits
        in_turn = play.player == state.turn
        if not in_turn and not _may_cut_in(state, play.card) and hypothesis.weight * habits.foul < floor:
            return
        if hypothesis.lifted != (Do.TAKE_TOP in state.effect(play.card).does):
            hypothesis = hypothesis.times(
                habits.legal_taken_back if hypothesis.lifted else habits.taken_unseen
            )
        # Whoever plays the card that they drew has looked at it first.
        looks = hypothesis.drew_at is not None and state.drawn and in_turn
        took = ref.time - max(hypothesis.played_at, hypothesis.drew_at or -math.inf)
        hypothesis = hypothesis.times(
            hypothesis.haste(took, habits.drawn_card_takes if looks else habits.next_move_takes)
        )
        if play.card != UNKNOWN and state.discards.count(play.card) >= state.deck.copies(play.card):
            # Every copy is in the log's discards, so the table has reshuffled without a word.
            expected = hypothesis.handled or state.draw_pile < habits.nearly_out
            chance = (1 if expected else habits.reshuffles_early) / habits.copy_in_hand / 2
            hypothesis = hypothesis.with_event(ev.Reshuffle(), ref, chance, guessed=True)
        for before in self._with_any_count(hypothesis, play.player):
            after = before.with_event(play, ref, guessed=not sighted or play.card == UNKNOWN or before.gap)
            if after.fouled:
                if play.card == UNKNOWN or not sighted or state.question:
                    return
                if after.state.deck.copies(play.card) <= before.state.discards.count(play.card):
                    return
                yield from self._landed(after.times(self._foul_chance(before, play)), before, play)
                return
            if not in_turn and not _may_cut_in(state, play.card):
                return  # legal by an implied pass or take, which a lead-up spells out
            chance = plays(before) if in_turn else habits.interrupts
            yield from self._landed(after.times(chance), before, play)

    def _with_any_count(self, hypothesis: Hypothesis, player: str) -> Iterator[Hypothesis]:
        """Yields the hypothesis with each count that the player may have before this card."""
        state, ref, habits = hypothesis.state, self._ref, self._habits
        held, owing = state.hand(player), state.uncollected(player)
        another = hypothesis.with_inferred_event(ev.Count(player, 2), ref) if held == 1 else None
        if another and hypothesis.counts_lost:  # nobody goes out by a count that is only a guess
            yield another
        elif owing and player == state.turn and hypothesis.unseen_draw < 1:
            # They were never seen to pick their penalty up, so they did it unseen or got away with it.
            yield hypothesis.times(hypothesis.unseen_draw + habits.penalty_skipped)
            skipped = ev.Count(player, max(1, held - owing))
            yield from filter(None, [hypothesis.with_inferred_event(skipped, ref, habits.penalty_skipped)])
        else:
            yield hypothesis
            yield from filter(None, [another and another.times(self._camera.count_wrong)])

    def _foul_chance(self, hypothesis: Hypothesis, play: ev.Play) -> float:
        state, habits, doubtful = hypothesis.state, self._habits, self._camera.doubtful_foul
        chance = habits.foul * (doubtful if self._unclear or self._change.laid < 1 / 2 else 1)
        if self._ref.time - hypothesis.stood_at < habits.foul_again_within:
            chance *= habits.foul_again
        if play.player != state.turn:
            # Whose turn it is can be no surer than the lines and the seats that say so.
            guessed = hypothesis.blind or hypothesis.counts_lost or state.top == UNKNOWN
            unmet = not {state.turn, play.player} <= hypothesis.seats.directions.keys()
            chance *= doubtful ** (guessed + unmet + (not fits(state, play.card))) / (len(state.playing) - 1)
        return chance

    def _taught(self, hypothesis: Hypothesis, player: str) -> Iterator[Hypothesis]:
        """Yields the hypothesis with its player's seat learnt, and without if a first arm may be another's.

        One wrong arm would put them on top of a neighbour, and the true names would be lost for it.
        """
        arm = self._arms.get(player, self._any_arm)
        if self._cues and player not in hypothesis.seats.directions and arm < self._any_arm:
            anothers = self._doubt * self._any_arm / arm
            yield hypothesis.times(anothers)
            hypothesis = hypothesis.times(1 - anothers)
        yield hypothesis.with_arm(player, self._cues, self._doubt)

    def _landed(self, after: Hypothesis, before: Hypothesis, play: ev.Play) -> Iterator[Hypothesis]:
        pending, now = after.pending_draw, self._ref.time
        waits = pending and pending.player != play.player and not pending.late
        landed = after._replace(
            weight=after.weight * before.pace(now),
            showing=play.card,
            draw_pile_side=before.state.side,
            turning_at=-math.inf,
            foul_showing=after.fouled,
            lifted=False,
            revisable=not after.fouled,
            pending_draw=pending._replace(late=True) if pending and waits else None,
            hover=None,
            blind=False,
            gap=False,
            opening=False,
            played_by=play.player,
            may_be_out=not after.fouled,
            played_at=now,
            moved_at=now,
            drew_at=None,
            draws_hidden=not after.sees_draws,
        )
        return self._taught(landed, play.player)


def _may_cut_in(state: State, card: str) -> bool:
    if Do.ANY_TIME in state.effect(card).does or state.skipped:
        return True
    return (state.rules.jump_in and card == state.top) or (state.rules.multiples and fits(state, card))
