"""Playing a card: in turn, as an interruption, or in answer to a penalty or a skip."""

from kibitz.rules.cards import UNKNOWN, Card, colour_of, is_wild, number_of
from kibitz.rules.events import Discard, NameColour, Play, PlaySeveral
from kibitz.rules.fouls import Code, Reason, Refusal
from kibitz.rules.steps import Do, Step
from kibitz.rules.uno import effects, hands, turns
from kibitz.rules.uno.deck import DRAWS
from kibitz.rules.uno.penalties import count_owed, stacking_rules, stacks_on
from kibitz.rules.uno.state import Answer, MutableState, Owed, RunningEffect, Skipped, tallied

_SEVEN_ZERO = {7: (Step(Do.SWAP_HANDS),), 0: (Step(Do.PASS_HANDS),)}


def fits(table: MutableState, card: Card) -> bool:
    """Whether the card goes on the top one, by colour, number or symbol."""
    colour = colour_of(card)
    if colour is None or table.colour is None or colour == table.colour:
        return True
    return table.deck.kind(card).face == table.deck.kind(table.discards[-1]).face


def _check_fits(table: MutableState, card: Card, allowed_by: str | None = None) -> None:
    if not fits(table, card):
        top = table.discards[-1]
        raise Refusal(
            Reason.NO_MATCH if colour_of(top) == table.colour else Reason.NO_COLOUR_MATCH,
            Code.NO_MATCH,
            allowed_by,
            card=card,
            top=top,
            colour=table.colour,
            symbol=table.deck.kind(top).face,
        )


def check_colour(table: MutableState, colour: str | None) -> None:
    if colour is not None and colour not in table.colours:
        raise Refusal(Reason.NO_SUCH_COLOUR, colour=colour, colours=table.colours)


def play(table: MutableState, event: Play) -> None:
    player, card = event.player, event.card
    turns.check_play_is_open(table, player)
    does = table.effect(card).does
    in_turn = player == table.turn and not table.question
    skipped = table.skipped
    if skipped and skipped.player == player and _answers_skip(table, skipped, card):
        hands.check_possible(table, card, table.discards.count(card))
        _answer_skip(table, event, skipped)
    elif Do.ANY_TIME in does and (table.owed or not in_turn) and _may_interrupt(table, event):
        hands.check_possible(table, card, table.discards.count(card))
        _check_fits(table, card)
        lay(table, event, keeps_turn=True)
    elif not in_turn and _may_cut_in(table, event):
        hands.check_possible(table, card, table.discards.count(card))
        lay(table, event, carried=_take_over_penalty(table, card))
    elif turns.reach_turn(table, player):
        hands.check_possible(table, card, table.discards.count(card))
        _play_in_turn(table, event)
    else:
        raise _out_of_turn(table, event)


def _play_in_turn(table: MutableState, event: Play) -> None:
    owed, card = table.owed, event.card
    if owed and owed.blockable and (answer := _answer_to(table, owed.card, event)):
        _avert(table, event, owed, answer)
    elif owed and stacks_on(table, owed, card):
        table.owed = None
        lay(table, event, carried=owed.count)
    elif owed := turns.settle_before_move(table, event.player):
        rule = next(iter(stacking_rules(table, owed, card)), None)
        _check_fits(table, card, rule)
        if table.rules.value_stacking and table.effect(card).gives_penalty and not owed.until_colour:
            raise Refusal(Reason.STACK_TOO_LOW, card=card, top=owed.card)
        if rule:
            raise Refusal(Reason.NO_STACKING, allowed_by=rule, card=card, top=owed.card, player=owed.victim)
        raise turns.owes_cards(owed)
    else:
        _check_fits(table, card)
        if table.counted:
            table.counted = tallied(table.counted, event.player, None)
        lay(table, event)


def _takes_its_like(table: MutableState, card: Card) -> bool:
    return Do.TAKE_TOP in table.effect(card).does and Do.TAKE_TOP in table.effect(table.discards[-1]).does


def _may_interrupt(table: MutableState, event: Play) -> bool:
    owed = table.owed
    if table.question and table.effect(event.card).actions:
        return False
    if owed and owed.victim == event.player and owed.blockable and _answer_to(table, owed.card, event):
        return False  # it is played to block
    return table.fresh not in (None, event.player) and not _takes_its_like(table, event.card)


def _is_twin(table: MutableState, card: Card) -> bool:
    return card == table.top and colour_of(card) is not None


def _follows_own_number(table: MutableState, event: Play) -> bool:
    number = number_of(event.card)
    if table.fresh != event.player or number is None or number != number_of(table.discards[-1]):
        return False
    return not (table.effect(event.card).actions or (table.rules.seven_zero and number in _SEVEN_ZERO))


def _may_cut_in(table: MutableState, event: Play) -> bool:
    """Whether a house rule lets this card go down out of turn, with play going on from its player."""
    rules = table.rules
    if table.question:
        return False
    return (rules.jump_in and _is_twin(table, event.card)) or (
        rules.multiples and _follows_own_number(table, event)
    )


def _take_over_penalty(table: MutableState, card: Card) -> int:
    """The open penalty that a card cutting in stacks on. One that it cannot stack on is counted."""
    owed = table.owed
    if owed and stacks_on(table, owed, card):
        table.owed = None
        return owed.count
    count_owed(table)
    return 0


def _out_of_turn(table: MutableState, event: Play) -> Refusal:
    player, card = event.player, event.card
    if Do.ANY_TIME in table.effect(card).does and not table.question:
        if table.fresh in (None, player):
            return Refusal(Reason.STALE_INTERRUPTION, Code.OUT_OF_TURN, card=card, turn=table.turn)
        hands.check_possible(table, card, table.discards.count(card))
        return Refusal(Reason.TAKES_ITS_LIKE, card=card)
    top = table.top
    if top is None or table.question or (table.owed and table.owed.until_colour):
        return turns.not_your_turn(table, player)
    if table.fresh and table.uncollected(player) and table.effect(top).gives_penalty:
        owed = Owed(player, table.uncollected(player), table.fresh, top, misses_turn=True)
        if rules := stacking_rules(table, owed, card):
            return Refusal(Reason.NO_STACKING, Code.OUT_OF_TURN, rules[0], card=card, top=top, player=player)
    if _follows_own_number(table, event):
        return Refusal(Reason.ONE_CARD_A_TURN, Code.OUT_OF_TURN, "multiples")
    if (
        table.fresh in table.playing
        and player == table.after(table.fresh)
        and _is_skip_on_skip(table, top, card)
    ):
        return Refusal(Reason.NO_ANSWER_TO_SKIP, Code.OUT_OF_TURN, "answer-skips", top=top, player=player)
    if _is_twin(table, card):
        return Refusal(Reason.NO_JUMPING_IN, Code.OUT_OF_TURN, "jump-in", turn=table.turn)
    return turns.not_your_turn(table, player)


def _answer_to(table: MutableState, threat: Card, event: Play) -> Do | None:
    """How the card answers a `threat` played on its player: it blocks, shields or reflects, or does not."""
    face, card = table.deck.kind(threat).face, event.card
    for step in table.effect(card).answers:
        shields = event.player in table.named_on(card) or colour_of(card) in (None, table.colour)
        if face in step.faces and (shields or step.do is not Do.SHIELD):
            return step.do
    return None


def _is_skip_on_skip(table: MutableState, skip: Card, card: Card) -> bool:
    alike = table.deck.kind(card).face == table.deck.kind(skip).face
    return alike and Do.SKIP in table.effect(card).does


def _answers_skip(table: MutableState, skipped: Skipped, card: Card) -> bool:
    passes_on = table.rules.answer_skips and _is_skip_on_skip(table, skipped.card, card)
    return passes_on or _answer_to(table, skipped.card, Play(skipped.player, card)) is not None


def _answer_skip(table: MutableState, event: Play, skipped: Skipped) -> None:
    """Passes the skip on, or averts it as a penalty of no cards."""
    table.due, table.drawn = event.player, False
    if answer := _answer_to(table, skipped.card, event):
        _avert(table, event, Owed(event.player, 0, skipped.by, skipped.card, misses_turn=True), answer)
    else:
        lay(table, event)


def _avert(table: MutableState, event: Play, owed: Owed, answer: Do) -> None:
    """Blocks or reflects a penalty or a skip. The card has no other effect."""
    player, colour, namer = event.player, table.colour, table.namer
    _check_lawful(table, event)
    table.owed = None
    _leave_hand(table, event)
    if answer is not Do.REFLECT and is_wild(event.card):
        table.colour, table.namer, table.blocker = colour, namer, player
    if player == table.due and (answer is Do.REFLECT or table.rules.block_uses_turn):
        table.due, table.drawn = table.after(player), False
    if answer is Do.REFLECT and owed.by in table.playing:
        is_next = owed.by == table.due
        if owed.count or owed.until_colour:
            table.owed = Owed(owed.by, owed.count, player, owed.card, is_next, until_colour=owed.until_colour)
        elif is_next:
            table.due, table.skipped = table.after(owed.by), Skipped(owed.by, player, owed.card)
    effects.carry_out(table, RunningEffect(player, event.card, (), keeps_turn=True))


def _check_lawful(table: MutableState, event: Play) -> None:
    check_colour(table, event.colour)
    card = event.card
    is_last = table.hand(event.player) == 1
    if table.rules.number_finish and is_last and number_of(card) is None and card != UNKNOWN:
        raise Refusal(Reason.NUMBER_FINISH, allowed_by="number-finish", card=card)


def land(table: MutableState, card: Card, colour: str | None, player: str | None) -> None:
    """Makes the card the top discard, and sets the colour. A wild's may be named later, by `player`."""
    hands.put_on_pile(table, card)
    wild = is_wild(card)
    table.colour = colour if wild else colour_of(card)
    table.namer, table.blocker = player if wild and colour is None else None, None
    table.turned_by = None


def _leave_hand(table: MutableState, event: Play, takes_top: bool = False) -> None:
    player = event.player
    turns.shut_windows(table)
    table.fresh = player
    if table.suspects:
        hands.notice_bluffs(table, player, event.card)
    if player in table.drew:
        table.drew -= {player}
    if takes_top:
        table.discards = table.discards[:-1]
        table.undersides = table.undersides[: len(table.discards)]
        hands.forget_hand(table, player)
    else:
        hands.resize(table, player, table.hand(player) - 1)
    hands.lapse_early_calls(table)
    land(table, event.card, event.colour, player)


def lay(
    table: MutableState, event: Play, carried: int = 0, keeps_turn: bool = False, stands: bool = False
) -> None:
    """Takes the card from its player's hand and carries it out. `carried` is a penalty that it stacks on."""
    player, card, before, rules = event.player, event.card, table.colour, table.rules
    if not stands:
        _check_lawful(table, event)
    effect, is_last = table.effect(card), table.hand(player) == 1
    takes = Do.TAKE_TOP in effect.does and table.top is not None and not _takes_its_like(table, card)
    takes = takes and (rules.last_card_takes or not is_last)
    _leave_hand(table, event, takes)
    steps = effect.actions
    if rules.seven_zero and (number := number_of(card)) in _SEVEN_ZERO:
        steps += _SEVEN_ZERO[number]
    if is_last and not takes and not rules.last_card_draws and effect.does & DRAWS:
        steps, carried = (), 0
    run = RunningEffect(
        player, card, steps, before, is_last and not takes, keeps_turn=keeps_turn, owed=carried
    )
    effects.carry_out(table, run)


def play_several(table: MutableState, event: PlaySeveral) -> None:
    first, *rest = event.cards
    play(table, Play(event.player, first))
    if table.question and table.question.what is Answer.DISCARD:
        effects.discard(table, Discard(event.player, tuple(rest)))
        return
    for card in rest:
        hands.check_possible(table, card, table.discards.count(card))
        one = Play(event.player, card)
        if not (table.turn and event.player in table.playing and _follows_own_number(table, one)):
            raise Refusal(Reason.NOT_ONE_NUMBER if table.rules.multiples else Reason.ONE_CARD_A_TURN)
        if not table.rules.multiples:
            raise Refusal(Reason.ONE_CARD_A_TURN, allowed_by="multiples")
        lay(table, one)


def name_colour(table: MutableState, event: NameColour) -> None:
    check_colour(table, event.colour)
    if event.player == table.namer:
        table.colour, table.namer = event.colour, None
    elif event.player == table.blocker:
        table.blocker = None
    elif table.namer:
        raise Refusal(Reason.NOT_YOUR_COLOUR, namer=table.namer, player=event.player)
    else:
        raise Refusal(Reason.NO_COLOUR_TO_NAME)
