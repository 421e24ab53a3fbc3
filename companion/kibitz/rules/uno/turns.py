"""Who may act, what a move implies, and the moves that lay no card: draw, pass, take, challenge."""

from kibitz.rules.events import Challenge, Draw, Pass, Show, Take, Verdict
from kibitz.rules.fouls import Code, Reason, Refusal
from kibitz.rules.frozen import copy_as
from kibitz.rules.uno import effects, hands, places
from kibitz.rules.uno.penalties import count_owed
from kibitz.rules.uno.state import Answer, MutableState, Owed, Phase, tallied

_NOBODY_ACTS = {
    Phase.WAITING: Reason.NOT_DEALT,
    Phase.FLIPPING: Reason.NO_FIRST_CARD,
    Phase.SCORING: Reason.ROUND_OVER,
    Phase.SCORED: Reason.ROUND_OVER,
    Phase.OVER: Reason.GAME_OVER,
}


def check_play_is_open(table: MutableState, player: str) -> None:
    if table.phase is not Phase.PLAYING:
        raise Refusal(_NOBODY_ACTS[table.phase], Code.OUT_OF_TURN)
    if table.owed and table.owed.challenged:
        raise Refusal(Reason.VERDICT_AWAITED, Code.OUT_OF_TURN)
    if player not in table.playing:
        raise Refusal(hands.why_not_playing(table, player), Code.OUT_OF_TURN, player=player)


def not_your_turn(table: MutableState, player: str) -> Refusal:
    """The foul of a player who may not move, or whose move has to wait for an answer."""
    if table.question:
        code = Code.NOT_ALLOWED if player == table.turn else Code.OUT_OF_TURN
        return Refusal(Reason.QUESTION_OPEN, code, turn=table.turn, card=table.question.run.card)
    if table.owed and table.owed.until_colour:
        return Refusal(Reason.OWES_UNTIL_COLOUR, Code.OUT_OF_TURN, player=table.owed.victim)
    if table.drawn and table.rules.draw_to_match and player == table.after(table.due):
        return Refusal(
            Reason.NO_PASS_IMPLIED, Code.OUT_OF_TURN, "draw-to-match", turn=table.turn, player=player
        )
    return Refusal(Reason.NOT_YOUR_TURN, Code.OUT_OF_TURN, turn=table.turn, player=player)


def owes_cards(owed: Owed) -> Refusal:
    """The foul of a player who moves when they have cards to take."""
    reason = Reason.OWES_UNTIL_COLOUR if owed.until_colour else Reason.OWES_CARDS
    return Refusal(reason, player=owed.victim, count=owed.count)


def may_pass(table: MutableState) -> bool:
    return table.drawn and not (table.rules.draw_to_match and table.left_to_draw)


def _pass_turn(table: MutableState) -> None:
    table.due, table.drawn = table.after(table.due), False


def _imply_one(table: MutableState) -> bool:
    if table.question:
        return effects.answer_by_silence(table, table.question)
    if table.owed and not table.owed.until_colour:
        count_owed(table)
        places.knock_out(table)
    elif not table.owed and may_pass(table):
        _pass_turn(table)
    else:
        return False
    return True


def reach_turn(table: MutableState, player: str) -> bool:
    """Does the take or pass that this player's move implies. False, and no change, if it is not their go."""
    if player == table.turn and not table.question:
        return True
    ahead = copy_as(MutableState, table)
    while ahead.turn and _imply_one(ahead):
        if player == ahead.turn and not ahead.question:
            vars(table).update(vars(ahead))
            return True
    return False


def settle_before_move(table: MutableState, player: str) -> Owed | None:
    """The penalty that bars its victim from an ordinary move. One that costs no turn is taken instead."""
    owed = table.owed
    if owed and not (owed.misses_turn or owed.until_colour) and table.due == player:
        count_owed(table)
    return table.owed


def shut_windows(table: MutableState) -> None:
    """Ends the chance of a catch, an interruption or an answer to a skip."""
    table.catchable = table.just_drew = frozenset()
    table.fresh = table.skipped = None


def draw(table: MutableState, event: Draw) -> None:
    player, count = event.player, event.count
    question, owed = table.question, table.owed
    if question and question.what is Answer.DRAW_COUNT and question.player == player:
        shut_windows(table)
        hands.draw_cards(table, player, count)
        effects.resume(table, question)
    elif owed and owed.victim == player and owed.until_colour and not owed.challenged:
        count_owed(table, count)
        _pick_up(table, player)
    elif owed and owed.victim == player and count in (owed.count, _there_to_draw(table, player, owed.count)):
        take(table, Take(player))
    elif table.counted and _is_pick_up(table, event) and not _may_draw(table, event):
        _pick_up(table, player)
    elif count in table.deck.extra_draws and _has_just_drawn(table, player) and not _may_draw(table, event):
        hands.draw_cards(table, player, count)
    else:
        _draw_for_turn(table, event)


def _there_to_draw(table: MutableState, player: str, count: int) -> int:
    return min(hands.drawable(table, player, count), table.left_to_draw)


def _has_just_drawn(table: MutableState, player: str) -> bool:
    return (
        player in table.just_drew
        and player in table.playing
        and table.phase in (Phase.PLAYING, Phase.SCORING)
    )


def _is_pick_up(table: MutableState, event: Draw) -> bool:
    """Whether this many cards are a penalty already counted, or as much of it as there was to draw."""
    uncollected = table.uncollected(event.player)
    cut_short = not table.left_to_draw or event.player in table.knocked_out
    return event.count == uncollected or (event.count < uncollected and cut_short)


def _may_draw(table: MutableState, event: Draw) -> bool:
    try:
        _draw_for_turn(copy_as(MutableState, table), event)
    except Refusal:
        return False
    return True


def _draw_for_turn(table: MutableState, event: Draw) -> None:
    player = event.player
    check_play_is_open(table, player)
    if not reach_turn(table, player):
        raise not_your_turn(table, player)
    if owed := settle_before_move(table, player):
        raise owes_cards(owed)
    if (table.drawn or event.count > 1) and not table.rules.draw_to_match:
        raise Refusal(Reason.DRAW_ONE, allowed_by="draw-to-match")
    shut_windows(table)
    hands.draw_cards(table, player, event.count)
    hands.lapse_early_calls(table)
    table.drawn, table.counted = True, tallied(table.counted, player, None)


def pass_(table: MutableState, event: Pass) -> None:
    check_play_is_open(table, event.player)
    if event.player != table.turn or table.question:
        raise not_your_turn(table, event.player)
    if table.owed:
        raise owes_cards(table.owed)
    if not table.drawn:
        raise Refusal(Reason.DRAW_FIRST)
    if not may_pass(table):
        raise Refusal(Reason.DRAW_TO_MATCH, allowed_by="draw-to-match")
    _pass_turn(table)


def _pick_up(table: MutableState, player: str) -> None:
    just_drew = table.just_drew
    shut_windows(table)
    table.counted = tallied(table.counted, player, 0)
    if table.deck.extra_draws:
        table.just_drew = just_drew | {player}


def take(table: MutableState, event: Take) -> None:
    player, owed = event.player, table.owed
    if owed and owed.victim == player and owed.until_colour and not owed.challenged:
        table.owed = owed._replace(challengeable=False, blockable=False)  # a draw line says how many
        return
    if owed and owed.victim == player:
        check_play_is_open(table, player)
        count_owed(table)
    elif player not in dict(table.counted):
        check_play_is_open(table, player)
        raise (
            Refusal(Reason.NOTHING_OWED, player=player)
            if player == table.turn
            else not_your_turn(table, player)
        )
    _pick_up(table, player)


def challenge(table: MutableState, event: Challenge) -> None:
    owed = table.owed
    if not owed or not owed.challengeable or owed.challenged or table.rules.no_challenge or table.question:
        raise Refusal(Reason.NOTHING_TO_CHALLENGE, Code.NO_GROUNDS)
    if event.player != owed.victim:
        raise Refusal(Reason.NOT_YOUR_CHALLENGE, Code.OUT_OF_TURN, victim=owed.victim)
    shut_windows(table)
    table.owed = owed._replace(challenged=True)


def show(table: MutableState, event: Show) -> None:
    owed = table.owed
    hands.check_all_possible(table, event.cards)
    if not owed or not owed.challenged:
        raise Refusal(Reason.NO_CHALLENGE_OPEN)
    if event.player != owed.by:
        raise Refusal(Reason.NOT_CHALLENGED, accused=owed.by, player=event.player)
    hands.warn_of_doubts(table, [event.player], event.cards)
    guilty = any(
        hands.is_guilty_card(card, owed.colour_before, owed.wilds_are_guilty) for card in event.cards
    )
    verdict(table, Verdict(guilty))


def verdict(table: MutableState, event: Verdict) -> None:
    question, owed = table.question, table.owed
    if question and question.what is Answer.DARE:
        if event.guilty:
            hands.penalise(table, question.player, question.run.steps[0].count)
        effects.resume(table, question)
    elif not owed or not owed.challenged:
        raise Refusal(Reason.NO_CHALLENGE_OPEN)
    elif owed.until_colour:
        settled = owed._replace(challenged=False, challengeable=False, blockable=False)
        bluffer_draws = settled._replace(victim=owed.by, misses_turn=False)
        table.owed = bluffer_draws if event.guilty else settled._replace(count=owed.count + 2)
    elif event.guilty:
        table.owed = None
        hands.penalise(table, owed.by, owed.count)
    else:
        table.owed = owed._replace(count=owed.count + 2)
        count_owed(table)
