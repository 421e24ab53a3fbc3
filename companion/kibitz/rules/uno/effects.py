"""Carries out a card's steps, pausing wherever the table has to answer."""

from kibitz.rules.cards import UNKNOWN, colour_of, is_wild, number_of
from kibitz.rules.events import Choose, Discard, Swap
from kibitz.rules.fouls import Reason, Refusal
from kibitz.rules.steps import Do, Step
from kibitz.rules.uno import hands, places
from kibitz.rules.uno.penalties import count_owed, count_unless_avertable
from kibitz.rules.uno.state import Answer, Bluff, MutableState, Owed, PendingEffect, RunningEffect, Skipped

_MOVE_HANDS = (Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS)
_ASKS = {Do.DARE: Answer.DARE, Do.DRAW_UNTIL_COLOUR: Answer.DRAW_COUNT, Do.DRAW_UNTIL: Answer.DRAW_COUNT}


def carry_out(table: MutableState, run: RunningEffect) -> None:
    """Does the steps up to the first that asks a question; after the last, passes the turn on."""
    while run.steps:
        step = run.steps[0]
        if not _is_moot(table, run, step):
            if question := _question(table, run, step):
                table.question = question
                return
            run = _do(table, run, step)
        run = run._replace(steps=run.steps[1:])
    _finish(table, run)


def _is_moot(table: MutableState, run: RunningEffect, step: Step) -> bool:
    if step.do in _MOVE_HANDS:
        return run.is_last and not (table.rules.last_card_swaps and number_of(run.card) is None)
    if step.do in (Do.DISCARD_COLOUR, Do.DISCARD_ANY, Do.GIVE):
        return run.is_first or table.hand(run.player) == 0
    if step.do is Do.FLIP:
        return table.hidden_deck is None or (run.is_last and not table.rules.last_card_flips)
    return step.do is Do.TURN_TO and run.is_last


def _candidates(table: MutableState, run: RunningEffect, step: Step) -> tuple[str, ...]:
    """Among whom the card's player has to choose before this step; empty if there is no choice."""
    named = table.named_on(run.card) if step.who == "named" else ()
    if len(named) > 1:
        return () if run.chosen in named else named
    if run.chosen is None and (step.who == "chosen" or step.do is Do.SWAP_HANDS):
        return tuple(player for player in table.playing if player != run.player)
    return ()


def _question(table: MutableState, run: RunningEffect, step: Step) -> PendingEffect | None:
    if options := _candidates(table, run, step):
        return PendingEffect(
            Answer.SWAP if step.do is Do.SWAP_HANDS else Answer.CHOOSE, run.player, run, options
        )
    if step.do is Do.DISCARD_COLOUR or step.do is Do.DISCARD_ANY:
        return PendingEffect(Answer.DISCARD, run.player, run)
    if step.do in _ASKS:
        return PendingEffect(_ASKS[step.do], targets(table, run, step)[0], run)
    return None


def targets(table: MutableState, run: RunningEffect, step: Step) -> tuple[str, ...]:
    """The players that a step falls on, in turn order. A name that is absent means the next player."""
    ring = tuple(table.after(run.player, seats) for seats in range(1, len(table.playing) + 1))
    match step.who:
        case "others" if not (run.is_last and table.rules.last_card_hits_next):
            return ring[:-1]
        case "everyone":
            return ring
        case "player":
            return (run.player,)
        case "previous":
            return (ring[-2],)
        case "chosen" if run.chosen:
            return (run.chosen,)
        case "named" if named := table.named_on(run.card):
            return (run.chosen,) if run.chosen in named else named[:1]
    return ring[:1]


def _do(table: MutableState, run: RunningEffect, step: Step) -> RunningEffect:
    match step.do:
        case Do.SKIP:
            return run._replace(skips=run.skips + 1)
        case Do.REVERSE:
            table.clockwise = not table.clockwise
            if len(table.playing) == 2 and table.rules.reverse_skips:
                return run._replace(skips=run.skips + 1)
        case Do.PENALTY:
            return run._replace(owed=run.owed + step.count, victim=None, misses_turn=True)
        case Do.PENALTY_TO:
            victim = targets(table, run, step)[0]
            return run._replace(owed=run.owed + step.count, victim=victim, misses_turn=False)
        case Do.PENALTY_UNTIL_COLOUR:
            return run._replace(victim=None, misses_turn=True, until_colour=True)
        case Do.REVERSE_PENALTY:
            table.clockwise = not table.clockwise
            run = run._replace(owed=run.owed + step.count, victim=None, misses_turn=True)
            if len(table.playing) == 2 and table.rules.reverse_skips:  # the next player is its own
                return run._replace(victim=run.player, turn_to=run.player)
        case Do.FLIP:
            hands.turn_over(table)
            table.turned_by = run.player
        case Do.PLAY_AGAIN:
            return run._replace(turn_to=run.player)
        case Do.TURN_TO:
            return run._replace(turn_to=targets(table, run, step)[0])
        case Do.DRAW:
            for player in targets(table, run, step):
                hands.penalise(table, player, step.count)
        case Do.PICKS_COLOUR if table.namer:
            table.namer = targets(table, run, step)[0]
        case Do.GIVE:
            _give(table, run.player, targets(table, run, step)[0], step.count)
        case Do.SWAP_HANDS if run.chosen:
            hands.replace_hands(
                table, {run.player: table.hand(run.chosen), run.chosen: table.hand(run.player)}
            )
        case Do.PASS_HANDS:
            hands.replace_hands(table, {table.after(player): table.hand(player) for player in table.playing})
        case Do.SHUFFLE_HANDS:
            _shuffle_hands(table, run.player)
    return run


def _give(table: MutableState, giver: str, receiver: str, count: int) -> None:
    if giver != receiver:
        count = min(count, table.hand(giver))
        hands.resize(table, giver, table.hand(giver) - count)
        hands.resize(table, receiver, table.hand(receiver) + count)


def _shuffle_hands(table: MutableState, player: str) -> None:
    """Deals the pooled cards clockwise from the player's left, whichever way play is going."""
    each, odd = divmod(sum(table.hands), len(table.playing))
    first = table.playing.index(player) + 1
    order = table.playing[first:] + table.playing[:first]
    hands.replace_hands(table, {name: each + (place < odd) for place, name in enumerate(order)})


def _finish(table: MutableState, run: RunningEffect) -> None:
    penalises = run.owed or run.until_colour
    if penalises:
        count_owed(table)  # an interruption can land on a penalty that is still open
    if run.turn_to or run.skips or not run.keeps_turn:
        start = table.due if run.keeps_turn else table.after(run.player)
        table.due, table.drawn = run.turn_to or table.after(start, run.skips), False
        if run.skips and not (penalises or run.turn_to) and table.fresh and _skip_has_answer(table, run):
            table.skipped = Skipped(start, run.player, run.card)
    if penalises:
        _impose(table, run)
    if 0 in table.hands:
        emptied = run.player if table.hand(run.player) == 0 else table.playing[table.hands.index(0)]
        places.go_out(table, emptied)
    else:
        count_unless_avertable(table)


def _skip_has_answer(table: MutableState, run: RunningEffect) -> bool:
    if table.rules.answer_skips and Do.SKIP in table.effect(run.card).does:
        return True
    return table.deck.kind(run.card).face in table.deck.answerable


def _impose(table: MutableState, run: RunningEffect) -> None:
    does = table.effect(run.card).does
    wilds = Do.CHALLENGE_WILDS in does or (table.rules.wilds_bluff and Do.CHALLENGE in does)
    victim = run.victim or table.after(run.player)
    challengeable = (wilds or Do.CHALLENGE in does) and not run.is_first and not table.rules.no_challenge
    table.owed = Owed(
        victim,
        run.owed,
        by=run.player,
        card=run.card,
        misses_turn=run.misses_turn and victim == table.due,
        blockable=not run.is_first,
        challengeable=challengeable,
        colour_before=run.colour_before,
        wilds_are_guilty=wilds,
        until_colour=run.until_colour,
    )
    if challengeable:
        table.suspects = (*table.suspects[-99:], Bluff(run.player, run.card, run.colour_before, wilds))


def resume(table: MutableState, question: PendingEffect) -> None:
    """Carries out the rest of an effect, after the step that asked a question."""
    table.question = None
    carry_out(table, question.run._replace(steps=question.run.steps[1:]))


def choose(table: MutableState, event: Swap | Choose) -> None:
    question = table.question
    if not question or not question.options or question.player != event.player:
        raise Refusal(Reason.NOTHING_TO_CHOOSE, player=event.player)
    if event.other not in question.options:
        raise Refusal(Reason.CANNOT_CHOOSE, player=event.player, other=event.other, options=question.options)
    table.question = None
    carry_out(table, question.run._replace(chosen=event.other))


def discard(table: MutableState, event: Discard) -> None:
    question, player, cards = table.question, event.player, event.cards
    hands.check_all_possible(table, cards)
    if not question or question.what is not Answer.DISCARD or question.player != player:
        raise Refusal(Reason.NOTHING_TO_DISCARD, player=player)
    seen = [card for card in cards if card != UNKNOWN and question.run.steps[0].do is Do.DISCARD_COLOUR]
    if any(is_wild(card) or colour_of(card) != (table.colour or colour_of(seen[0])) for card in seen):
        raise Refusal(Reason.WRONG_DISCARD)
    if len(cards) > table.hand(player):
        raise Refusal(Reason.TOO_MANY_CARDS, player=player)
    table.discards = (*table.discards[:-1], *cards, *table.discards[-1:])
    hands.resize(table, player, table.hand(player) - len(cards))
    for card in cards:
        hands.notice_bluffs(table, player, card)
    resume(table, question)


def answer_by_silence(table: MutableState, question: PendingEffect) -> bool:
    """Gives the answer that a further move implies: the only option, or no discards. False if none is."""
    if len(question.options) == 1:
        choose(table, Choose(question.player, question.options[0]))
    elif question.what is Answer.DISCARD:
        resume(table, question)
    else:
        return False
    return True
