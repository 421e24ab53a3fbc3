"""What each card does to the simulator's real cards."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from kibitz.rules.cards import COLOURS, Card, colour_of, is_wild, number_of
from kibitz.rules.events import Choose, Discard, Draw, Event, Play, Reshuffle, Swap, Verdict
from kibitz.rules.steps import Do, Step
from kibitz_datasets.simulators.uno.cards import CardTable, Debt


@dataclass
class Act:
    """One card taking effect."""

    player: str
    card: Card
    colour_before: str | None
    owed: int = 0
    is_last: bool = False
    is_first: bool = False
    interrupts: bool = False
    chosen: str | None = None
    victim: str | None = None
    next_up: str | None = None
    skips: int = 0
    costs_turn: bool = False


def pick_colour(table: CardTable, player: str) -> str:
    held = [colour for card in table.hands[player] if (colour := colour_of(card))]
    return table.random.choice(held or COLOURS)


def put_down(table: CardTable, player: str, card: Card, takes_top: bool = False) -> Iterator[Event]:
    colour = pick_colour(table, player) if is_wild(card) else None
    yield from table.say(Play(player, card, colour))
    table.forgetful.clear()
    if takes_top:
        table.hands[player][table.hands[player].index(card)] = table.discards.pop()
    else:
        table.remove(player, [card])
    table.discards.append(card)
    table.colour = colour or colour_of(card)


def play(
    table: CardTable, player: str, card: Card, owed: int = 0, interrupts: bool = False
) -> Iterator[Event]:
    state = table.state
    act = Act(player, card, table.colour, owed, is_last=len(table.hands[player]) == 1, interrupts=interrupts)
    takes = (
        Do.TAKE_TOP in state.effect(card).does and Do.TAKE_TOP not in state.effect(table.discards[-1]).does
    )
    takes = takes and (state.rules.last_card_takes or not act.is_last)
    act.is_last = act.is_last and not takes
    yield from put_down(table, player, card, takes)
    steps = state.effect(card).actions
    if state.rules.seven_zero and number_of(card) in (7, 0):
        steps += (Step(Do.SWAP_HANDS if number_of(card) == 7 else Do.PASS_HANDS),)
    yield from take_effect(table, act, steps)


def take_effect(table: CardTable, act: Act, steps: tuple[Step, ...]) -> Iterator[Event]:
    for step in steps:
        if step.do in (Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS):
            if not act.is_last or (table.state.rules.last_card_swaps and number_of(act.card) is None):
                yield from _move_hands(table, act, step)
        elif step.do in (Do.GIVE, Do.DISCARD_COLOUR):
            if table.hands[act.player] and not act.is_first:
                yield from _shed(table, act, step)
        elif not (step.do is Do.TURN_TO and act.is_last):
            yield from _do(table, act, step)
    if act.owed:
        table.pay_debt()
    table.due = act.next_up or table.after(
        table.due if act.interrupts else table.after(act.player), act.skips
    )
    if act.owed:
        does, victim = table.state.effect(act.card).does, act.victim or table.after(act.player)
        table.debt = Debt(victim, act.owed, act.player, act.card, act.costs_turn and victim == table.due)
        table.debt.may_block, table.debt.colour_before = not act.is_first, act.colour_before
        table.debt.may_challenge = bool(does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}) and not act.is_first
    settle(table, act.player)


def settle(table: CardTable, player: str) -> None:
    """Looks for a winner, and deals out a penalty that nothing can avert."""
    rules, debt = table.state.rules, table.debt
    table.round_winner = next((name for name in (player, *table.players) if not table.hands[name]), None)
    if debt and debt.victim == table.round_winner:
        table.debt = None
    elif debt:
        blockable = debt.may_block and table.face(debt.card) in table.state.deck.answerable
        challengeable = debt.may_challenge and not rules.no_challenge
        if table.round_winner or not (blockable or challengeable or rules.stacking or rules.mixed_stacking):
            table.pay_debt()


def _whom(table: CardTable, act: Act, step: Step) -> Generator[Event, None, list[str]]:
    others = table.others(act.player)
    named = list(table.state.named_on(act.card)) if step.who == "named" else []
    swaps = step.do is Do.SWAP_HANDS
    if (len(named) > 1 and act.chosen not in named) or (not act.chosen and (swaps or step.who == "chosen")):
        act.chosen = table.random.choice(named or others)
        yield from table.say((Swap if swaps else Choose)(act.player, act.chosen))
    if act.chosen and (swaps or step.who == "chosen" or act.chosen in named):
        return [act.chosen]
    just_next = act.is_last and table.state.rules.last_card_hits_next
    groups = {
        "others": others[:1] if just_next else others,
        "everyone": [*others, act.player],
        "player": [act.player],
        "previous": others[-1:],
    }
    return named or groups.get(step.who, others[:1])


def _do(table: CardTable, act: Act, step: Step) -> Iterator[Event]:
    whom = yield from _whom(table, act, step)
    match step.do:
        case Do.SKIP:
            act.skips += 1
        case Do.REVERSE:
            table.clockwise = not table.clockwise
            act.skips += len(table.players) == 2 and table.state.rules.reverse_skips
        case Do.PENALTY | Do.PENALTY_TO:
            act.owed += step.count
            act.costs_turn = step.do is Do.PENALTY
            act.victim = None if act.costs_turn else whom[0]
        case Do.PLAY_AGAIN | Do.TURN_TO:
            act.next_up = act.player if step.do is Do.PLAY_AGAIN else whom[0]
        case Do.DRAW:
            for player in whom:
                table.penalise(player, step.count)
        case Do.DARE:
            failed = table.chance(0.5)
            yield from table.say(Verdict(failed))
            if failed:
                table.penalise(whom[0], step.count)
        case Do.DRAW_UNTIL_COLOUR:
            yield from _draw_until_colour(table, whom[0])


def _draw_until_colour(table: CardTable, player: str) -> Iterator[Event]:
    if table.colour not in map(colour_of, table.draw_pile):
        yield from table.say(Reshuffle())
        table.reshuffle()
    colours = [colour_of(card) for card in reversed(table.draw_pile)]
    count = colours.index(table.colour) + 1 if table.colour in colours else max(1, len(colours))
    yield from table.say(Draw(player, count))
    table.forgetful.clear()
    table.draw(player, count)


def _shed(table: CardTable, act: Act, step: Step) -> Iterator[Event]:
    hand = table.hands[act.player]
    if step.do is Do.DISCARD_COLOUR:
        cards = [card for card in hand if colour_of(card) == table.colour]
        yield from table.say(Discard(act.player, tuple(cards)))
        table.remove(act.player, cards)
        table.discards[-1:-1] = cards
    elif (receiver := (yield from _whom(table, act, step))[0]) != act.player:
        table.remove(act.player, hand[: step.count])
        table.set_hand(receiver, table.hands[receiver] + hand[: step.count])


def _move_hands(table: CardTable, act: Act, step: Step) -> Iterator[Event]:
    hands = table.hands
    if step.do is Do.SWAP_HANDS:
        (other,) = yield from _whom(table, act, step)
        moved = {act.player: hands[other], other: hands[act.player]}
    elif step.do is Do.PASS_HANDS:
        moved = {table.after(player): hand for player, hand in hands.items()}
    else:
        pool = [card for hand in hands.values() for card in hand]
        table.random.shuffle(pool)
        seats, first = len(table.players), table.players.index(act.player) + 1
        moved = {table.players[(first + place) % seats]: pool[place::seats] for place in range(seats)}
    for player, hand in moved.items():
        table.set_hand(player, hand)
