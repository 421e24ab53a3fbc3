"""Simulated players: legal, seeded, and about as careful as a family."""

from collections.abc import Iterable, Iterator, Sequence

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import Card, colour_of, is_wild, number_of
from kibitz.rules.events import Event
from kibitz.rules.steps import Do
from kibitz_datasets.simulators.uno import acting
from kibitz_datasets.simulators.uno.cards import CardTable, Debt, glued
from kibitz_datasets.simulators.uno.writing import invent

MAX_MOVES = 1500  # some mixes of house rules can go on for ever; such a round is abandoned


class UnoSimulator(CardTable):
    """Yields a game's events. At each one, `hands`, `draw_pile` and `discards` show all that it did.

    Penalty cards are in the hand as soon as the referee counts them. A Take follows, and `taken` is how many.
    `quiet` players never challenge or catch, which a camera could not see.
    """

    def __init__(
        self,
        edition: uno.Edition,
        players: Sequence[str],
        seed: int,
        rules: Iterable[ev.Rule] = (),
        quiet: bool = False,
    ) -> None:
        super().__init__(edition, players, seed)
        self.totals = dict.fromkeys(players, 0)
        self.taken = 0
        self._quiet = quiet
        self._rules_to_say = list(rules)
        self._dealer: str | None = None
        self._just_played: str | None = None

    def game(self, max_rounds: int = 200) -> Iterator[Event]:
        for _ in range(max_rounds):
            yield from self.round()
            if self.state.phase is uno.Phase.OVER:
                return
        yield from self.say(ev.End())
        yield from self.flush()

    def round(self) -> Iterator[Event]:
        """One round, from any `rule` lines and the deal to the losers' cards."""
        while self._rules_to_say:
            yield from self.say(self._rules_to_say.pop(0))
        yield from self._write()
        yield from self._deal()
        for _ in range(MAX_MOVES):
            if self.round_winner:
                if self.debt:  # a last card that makes someone draw until a colour
                    yield from self._draw_until_colour(self.debt)
                yield from self._collect()
                yield from self._score(self.round_winner)
                break
            yield from self._move()
        yield from self.flush()

    def _write(self) -> Iterator[Event]:
        if self.state.edition.writing != "none":
            for player in self.players:
                event = invent(self.state, player, self.random)
                if uno.apply(self.state, event)[1] is None:
                    yield from self.say(event)

    def _cut(self) -> Iterator[Event]:
        cutting = self.players
        while len(cutting) > 1:
            cards = dict(zip(cutting, self.random.sample(self.state.deck.cards(), len(cutting)), strict=True))
            for player, card in cards.items():
                yield from self.say(ev.Cut(player, card))
            highest = max(number_of(card) or 0 for card in cards.values())
            cutting = [player for player, card in cards.items() if (number_of(card) or 0) == highest]
        self._dealer = cutting[0]

    def _deal(self) -> Iterator[Event]:
        if self._dealer is None and self.state.edition.cuts:
            yield from self._cut()
        else:
            seat = self.players.index(self._dealer) + 1 if self._dealer else -1
            self._dealer = self.players[seat % len(self.players)]
        assert self._dealer
        while True:
            yield from self.say(ev.Deal(self._dealer))
            self._hand_out()
            self.due = self.after(self._dealer)
            if self.state.rules.first_card_counts or any(
                number_of(card) is not None for card in self.draw_pile
            ):
                break
        yield from self._flip(self._dealer)

    def _hand_out(self) -> None:
        self.draw_pile, self.discards = self.state.deck.cards(), []
        if self.state.hidden_deck:
            dark = self.state.hidden_deck.cards()
            self.random.shuffle(dark)
            self.draw_pile = list(map(glued, self.draw_pile, dark))
        self.random.shuffle(self.draw_pile)
        size = min(
            self.state.rules.hand_size,
            (len(self.draw_pile) - self.state.edition.undealt) // len(self.players),
        )
        self.hands = {player: [self.draw_pile.pop() for _ in range(size)] for player in self.players}
        self.colour = self.debt = self.round_winner = self._just_played = None
        self.clockwise, self.uncollected, self.forgetful = True, {}, []
        self.playing, self.finished, self.knocked_out = list(self.players), [], []
        self.set_aside, self.skipped, self.surprises = [], None, []

    def _flip(self, dealer: str) -> Iterator[Event]:
        counts, dealers = self.state.rules.first_card_counts, self.state.edition.first_card == "dealer"
        before = self.state
        while self.colour is None:
            card = self.draw_pile[-1]
            colour = acting.pick_colour(self, dealer) if counts and is_wild(card) else None
            yield from self.say(ev.Flip(card, colour))
            if counts and colour and not dealers and self.state.effect(card).actions:
                self.draw_pile.insert(len(self.draw_pile) // 2, self.draw_pile.pop())
                continue
            self.discards.append(self.draw_pile.pop())
            if counts or number_of(card) is not None:
                self.colour = colour or colour_of(card)
        if counts:
            effect = before.effect(card)
            starter = dealer if not dealers and Do.REVERSE in effect.does else None
            act = acting.Act(dealer, card, None, before, is_first=True, next_up=starter)
            yield from acting.take_effect(self, act, effect.actions)

    def _move(self) -> Iterator[Event]:
        yield from self._call_or_catch()
        if self.round_winner:
            return
        if self.skipped and (card := self._answer_to_skip(self.skipped)):
            yield from self._answer_skip(self.skipped, card)
            return
        if cut_in := self._who_cuts_in():
            yield from self._cut_in(*cut_in)
            return
        yield from self._collect()
        self._just_played = self.skipped = None
        if not self.round_winner:
            yield from self._answer(self.debt) if self.debt else self._take_turn(self.due)

    def _passes_skip_on(self, skip: Debt, card: Card) -> bool:
        alike = self.face(card) == self.face(skip.card) and Do.SKIP in self.state.effect(card).does
        return alike and self.state.rules.answer_skips

    def _answer_to_skip(self, skip: Debt) -> Card | None:
        hand = (card for card in self.hands[skip.victim] if self.may_finish(skip.victim, card))
        return next(
            (card for card in hand if self._averts(skip, card) or self._passes_skip_on(skip, card)), None
        )

    def _answer_skip(self, skip: Debt, card: Card) -> Iterator[Event]:
        if answer := self._averts(skip, card):
            yield from self._avert(skip, card, answer)
        else:
            yield from self._play(skip.victim, card)

    def _call_or_catch(self) -> Iterator[Event]:
        while self.forgetful:
            player = self.forgetful.pop()
            if self.chance(0.85):
                yield from self.say(ev.Uno(player))
            elif not self._quiet and self.chance(0.5):
                yield from self.say(ev.Catch(self.random.choice(self.others(player)), player))
                self.penalise(player, self.state.rules.catch_penalty)
                self.knock_out()

    def _collect(self) -> Iterator[Event]:
        for player in list(self.uncollected):
            count = self.uncollected.pop(player)
            if not (self.debt and self.debt.victim == player):  # their take would accept the open penalty too
                yield from self.say(ev.Take(player))
                self.taken = count
        yield from self._draw_for_surprises()

    def _draw_for_surprises(self) -> Iterator[Event]:
        """Draws what the cards just drawn cost, wherever that line could not be taken for another."""
        while self.surprises:
            player, count = self.surprises.pop()
            if player in self.playing and not (self.round_winner or self.debt or player == self.due):
                yield from self.say(ev.Draw(player, count))
                self.draw(player, count)
                self.knock_out()

    def _play(self, player: str, card: Card, owed: int = 0, interrupts: bool = False) -> Iterator[Event]:
        self._just_played = player
        yield from acting.play(self, player, card, owed, interrupts)
        if self.state.effect(card).does & {Do.DRAW_UNTIL_COLOUR, Do.DRAW_UNTIL}:
            self._just_played = None

    def _who_cuts_in(self) -> tuple[str, Card, bool] | None:
        """A player who goes out of turn now, with what, and whether the turn stays where it was."""
        if self._just_played is None or (self.debt and self.debt.until_colour):
            return None
        rules, effect, top = self.state.rules, self.state.effect, self.discards[-1]
        turn = self.debt.victim if self.debt else self.due
        number = number_of(top)
        repeats = rules.multiples and number is not None and not (rules.seven_zero and number in (0, 7))
        for player, hand in self.hands.items():
            for card in hand:
                if Do.ANY_TIME in effect(card).does:
                    can = player != self._just_played and bool(self.debt or player != turn)
                    can = can and Do.TAKE_TOP not in effect(card).does & effect(top).does
                    if can and self.may_lay(player, card) and self.chance(0.15):
                        return player, card, True
                elif player != turn and self.may_finish(player, card):
                    twin = rules.jump_in and card == top and not is_wild(card)
                    more = repeats and player == self._just_played and number_of(card) == number
                    if (twin or (more and not effect(card).actions)) and self.chance(0.6):
                        return player, card, False
        return None

    def _cut_in(self, player: str, card: Card, interrupts: bool) -> Iterator[Event]:
        debt, owed = self.debt, 0
        if debt and not interrupts:
            if not self._stacks(debt, card):
                self._just_played = None  # let the victim answer first
                return
            owed, self.debt = debt.count, None
        yield from self._play(player, card, owed, interrupts)

    def _take_turn(self, player: str) -> Iterator[Event]:
        playable = [card for card in self.hands[player] if self.may_lay(player, card)]
        coloured = [card for card in playable if not is_wild(card)]
        if playable and self.chance(0.97):
            yield from self._play(
                player, self.random.choice(coloured if coloured and self.chance(0.85) else playable)
            )
            return
        while True:
            if not self.draw_pile and (len(self.discards) > 1 or self.set_aside):
                yield from self.say(ev.Reshuffle())
                self.reshuffle()
            yield from self.say(ev.Draw(player))
            self.surprises = []
            drawn = self.draw(player, 1)
            self.knock_out()
            if player not in self.playing:
                return
            if drawn and (receiver := self._goes_to(player, drawn[0])):
                yield from self.say(ev.Give(player, drawn[0]))
                self.hands[receiver].append(self.hands[player].pop())
                self.knock_out()
                if self.round_winner:
                    return
            elif drawn and self.may_lay(player, drawn[0]):
                yield from self._play(player, drawn[0])
                return
            if not drawn or not self.state.rules.draw_to_match:
                yield from self.say(ev.Pass(player))
                self.due = self.after(player)
                return

    def _goes_to(self, player: str, card: Card) -> str | None:
        named = self.state.named_on(card)
        gives = Do.GIVE_WHEN_DRAWN in self.state.effect(card).does and player not in named
        return named[0] if gives and named else None

    def _stacks(self, debt: Debt, card: Card) -> bool:
        rules, alike = self.state.rules, self.face(card) == self.face(debt.card)
        mixed = rules.mixed_stacking and (alike or (is_wild(card) and not is_wild(debt.card)))
        value = self.state.effect(card).penalty
        by_value = rules.value_stacking and value >= self.state.effect(debt.card).penalty
        return value > 0 and not debt.until_colour and (mixed or by_value or (rules.stacking and alike))

    def _averts(self, debt: Debt, card: Card) -> Do | None:
        mine = debt.victim in self.state.named_on(card) or colour_of(card) in (None, self.colour)
        for step in self.state.effect(card).answers:
            if debt.may_block and self.face(debt.card) in step.faces and (mine or step.do is not Do.SHIELD):
                return step.do
        return None

    def _answer(self, debt: Debt) -> Iterator[Event]:
        victim = debt.victim
        for card in self.hands[victim]:
            if Do.ANY_TIME in self.state.effect(card).does or not self.may_finish(victim, card):
                continue
            if (answer := self._averts(debt, card)) and self.chance(0.9):
                yield from self._avert(debt, card, answer)
                return
            if not answer and self._stacks(debt, card) and self.chance(0.9):
                self.debt = None
                yield from self._play(victim, card, debt.count)
                return
        may_challenge = debt.may_challenge and not self.state.rules.no_challenge
        if may_challenge and not self._quiet and self.chance(0.25):
            yield from self._challenge(debt)
        elif debt.until_colour:
            yield from self._draw_until_colour(debt)
        else:
            yield from self.say(ev.Take(victim))
            self.pay_debt()
            self.taken = self.uncollected.pop(victim)
        self.knock_out()

    def _draw_until_colour(self, debt: Debt) -> Iterator[Event]:
        yield from acting.draw_until(
            self, debt.victim, lambda card: colour_of(card) == self.colour, debt.count
        )
        self.debt = None
        if debt.misses_turn:
            self.due = self.after(debt.victim)
        self.knock_out()

    def _avert(self, debt: Debt, card: Card, answer: Do) -> Iterator[Event]:
        player, colour = debt.victim, self.colour
        yield from acting.put_down(self, player, card)
        self.debt, self._just_played = None, player
        if not (debt.count or debt.until_colour):
            self.due = player
        if answer is not Do.REFLECT and is_wild(card):
            self.colour = colour
        if player == self.due and (answer is Do.REFLECT or self.state.rules.block_uses_turn):
            self.due = self.after(player)
        if answer is Do.REFLECT and debt.by in self.playing:
            back = Debt(
                debt.by, debt.count, player, debt.card, debt.by == self.due, until_colour=debt.until_colour
            )
            if back.count or back.until_colour:
                self.debt = back
            elif back.misses_turn:
                self.skipped, self.due = back, self.after(debt.by)
        acting.settle(self, player)

    def _challenge(self, debt: Debt) -> Iterator[Event]:
        yield from self.say(ev.Challenge(debt.victim))
        hand = tuple(self.hands[debt.by])
        wilds_count = Do.CHALLENGE_WILDS in self.state.effect(debt.card).does or self.state.rules.wilds_bluff
        guilty = any(wilds_count if is_wild(card) else colour_of(card) == debt.colour_before for card in hand)
        yield from self.say(ev.Show(debt.by, hand) if self.chance(0.5) else ev.Verdict(guilty))
        if debt.until_colour:
            drawer, extra = (debt.by, 0) if guilty else (debt.victim, 2)
            self.debt = Debt(
                drawer, extra, debt.by, debt.card, debt.misses_turn and not guilty, False, until_colour=True
            )
        elif guilty:
            self.debt = None
            self.penalise(debt.by, debt.count)
        else:
            debt.count += 2
            self.pay_debt()

    def _score(self, winner: str) -> Iterator[Event]:
        winners = self.state.team(winner)
        if not self.state.keeps_points:
            self.totals |= {player: self.totals[player] + 1 for player in winners}
            return
        losers = [player for player in self.playing if player not in (*winners, *self.finished)]
        points = {player: sum(map(self.state.deck.points, self.hands[player])) for player in losers}
        for player in losers:
            hand = tuple(self.hands[player])
            yield from self.say(ev.Left(player, hand) if hand else ev.LeftPoints(player, 0))
        points |= dict.fromkeys(self.knocked_out, self.state.rules.knock_out_bonus)
        for player in points.keys() - winners:
            for scorer in (player,) if self.state.rules.lowest_wins else winners:
                self.totals[scorer] += points[player]
