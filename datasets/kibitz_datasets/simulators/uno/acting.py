"""What each card does to the simulator's real cards."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass

from kibitz.rules.cards import Card, colour_of, is_wild, number_of
from kibitz.rules.events import Choose, Discard, Draw, Event, Flip, Play, Reshuffle, Swap, Verdict
from kibitz.rules.steps import Do, Step
from kibitz.rules.uno import State
from kibitz.rules.uno.deck import DRAWS
from kibitz_datasets.simulators.uno.cards import CardTable, Debt


@dataclass
class Act:
    """One card taking effect."""

    player: str
    card: Card
    colour_before: str | None
    before: State  # the card's effect is looked up here, since it may turn the deck or knock a name out
    owed: int = 0
    is_last: bool = False
    is_first: bool = False
    interrupts: bool = False
    chosen: str | None = None
    victim: str | None = None
    next_up: str | None = None
    skips: int = 0
    costs_turn: bool = False
    until_colour: bool = False
    turned: bool = False


def pick_colour(table: CardTable, player: str) -> str:
    held = [colour for card in table.hands[player] if (colour := colour_of(card))]
    return table.random.choice(held or table.state.colours)


def put_down(table: CardTable, player: str, card: Card, takes_top: bool = False) -> Iterator[Event]:
    colour = pick_colour(table, player) if is_wild(card) else None
    yield from table.say(Play(player, card, colour))
    table.forgetful.clear()
    table.skipped, table.surprises = None, []
    if takes_top:
        table.hands[player][table.place_of(card, table.hands[player])] = table.discards.pop()
    else:
        table.remove(player, [card])
    table.discards.append(card)
    table.colour = colour or colour_of(card)


def play(
    table: CardTable, player: str, card: Card, owed: int = 0, interrupts: bool = False
) -> Iterator[Event]:
    state = table.state
    act = Act(
        player, card, table.colour, state, owed, is_last=len(table.hands[player]) == 1, interrupts=interrupts
    )
    takes = (
        Do.TAKE_TOP in state.effect(card).does and Do.TAKE_TOP not in state.effect(table.discards[-1]).does
    )
    takes = takes and (state.rules.last_card_takes or not act.is_last)
    act.is_last = act.is_last and not takes
    yield from put_down(table, player, card, takes)
    steps = state.effect(card).actions
    if state.rules.seven_zero and number_of(card) in (7, 0):
        steps += (Step(Do.SWAP_HANDS if number_of(card) == 7 else Do.PASS_HANDS),)
    if act.is_last and not state.rules.last_card_draws and state.effect(card).does & DRAWS:
        steps, act.owed = (), 0
    yield from take_effect(table, act, steps)


def take_effect(table: CardTable, act: Act, steps: tuple[Step, ...]) -> Iterator[Event]:
    for step in steps:
        if table.round_winner or act.player not in table.playing:  # knock-outs have cut the effect short
            return
        if step.do in (Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS):
            if not act.is_last or (table.state.rules.last_card_swaps and number_of(act.card) is None):
                yield from _move_hands(table, act, step)
        elif step.do in (Do.GIVE, Do.DISCARD_COLOUR, Do.DISCARD_ANY):
            if table.hands[act.player] and not act.is_first:
                yield from _shed(table, act, step)
        elif not (step.do is Do.TURN_TO and act.is_last):
            yield from _do(table, act, step)
    penalises = act.owed or act.until_colour
    if penalises:
        table.pay_debt()
    start = table.due if act.interrupts else table.after(act.player)
    table.due = act.next_up or table.after(start, act.skips)
    drew_until = any(step.do in (Do.DRAW_UNTIL, Do.DRAW_UNTIL_COLOUR) for step in steps)
    if act.skips and not (penalises or act.next_up or act.is_first or drew_until):
        table.skipped = Debt(start, 0, act.player, act.card, misses_turn=True)
    if penalises:
        does, victim = act.before.effect(act.card).does, act.victim or table.after(act.player)
        table.debt = Debt(victim, act.owed, act.player, act.card, act.costs_turn and victim == table.due)
        table.debt.may_block, table.debt.colour_before = not act.is_first, act.colour_before
        table.debt.may_challenge = bool(does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}) and not act.is_first
        table.debt.until_colour = act.until_colour
    settle(table, act.player)
    if act.turned:
        yield from _name_new_top(table, act.player)


def _name_new_top(table: CardTable, player: str) -> Iterator[Event]:
    top = table.discards[-1]
    colour = pick_colour(table, player) if is_wild(top) else None
    yield from table.say(Flip(top, colour))
    table.colour = colour or colour_of(top)


def settle(table: CardTable, player: str) -> None:
    """Sees who has gone out or been knocked out, and deals out a penalty that nothing can avert."""
    while out := next(
        (name for name in (player, *table.playing) if name in table.playing and not table.hands[name]), None
    ):
        table.finished.append(out)
        if table.debt and table.debt.victim == out:
            table.debt = None
        elif table.debt and table.debt.until_colour:
            table.debt.may_block = table.debt.may_challenge = False
        else:
            table.pay_debt()
        if not (table.state.rules.play_on and len(table.playing) > 2):
            table.round_winner = table.finished[0]
            break
        table.drop_out(out)
    table.pay_unless_avertable()
    table.knock_out()


def _whom(table: CardTable, act: Act, step: Step) -> Generator[Event, None, list[str]]:
    others = table.others(act.player)
    named = list(act.before.named_on(act.card)) if step.who == "named" else []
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
            act.skips += len(table.playing) == 2 and table.state.rules.reverse_skips
        case Do.REVERSE_PENALTY:
            table.clockwise, act.costs_turn = not table.clockwise, True
            act.owed += step.count
            if len(table.playing) == 2 and table.state.rules.reverse_skips:
                act.victim = act.next_up = act.player
        case Do.PENALTY_UNTIL_COLOUR:
            act.until_colour = act.costs_turn = True
        case Do.FLIP if not act.is_last or table.state.rules.last_card_flips:
            table.turn_over()
            act.turned = True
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
            yield from draw_until(table, whom[0], lambda card: colour_of(card) == table.colour)
        case Do.DRAW_UNTIL:
            yield from draw_until(table, whom[0], is_wild)


def draw_until(
    table: CardTable, player: str, wanted: Callable[[Card], bool], extra: int = 0
) -> Iterator[Event]:
    if not any(map(wanted, table.draw_pile)):
        yield from table.say(Reshuffle())
        table.reshuffle()
    found = [wanted(card) for card in reversed(table.draw_pile)]
    count = extra + (found.index(True) + 1 if any(found) else max(1, len(found)))
    yield from table.say(Draw(player, count))
    table.forgetful.clear()
    table.skipped = None
    table.draw(player, count)


def _shed(table: CardTable, act: Act, step: Step) -> Iterator[Event]:
    hand = table.hands[act.player]
    if step.do is not Do.GIVE:
        marked = (table.colour,) if step.do is Do.DISCARD_COLOUR else table.state.colours[::2]
        cards = [card for card in hand if colour_of(card) in marked]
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
        moved = {table.after(player): hands[player] for player in table.playing}
    else:
        pool = [card for hand in hands.values() for card in hand]
        table.random.shuffle(pool)
        seats, first = len(table.playing), table.playing.index(act.player) + 1
        moved = {table.playing[(first + place) % seats]: pool[place::seats] for place in range(seats)}
    for player, hand in moved.items():
        table.set_hand(player, hand)
