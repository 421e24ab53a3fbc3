"""Players who drop out of a round: by going out, by a knock-out, or by leaving the table."""

from kibitz.rules.uno import penalties, scoring
from kibitz.rules.uno.state import MutableState, PendingEffect, Phase


def _outlasts(question: PendingEffect, player: str) -> bool:
    """Whether the question can still be answered without this player."""
    run = question.run
    needed = (question.player, run.player, run.chosen, run.victim, run.turn_to)
    return player not in needed and question.options != (player,)


def drop_out(table: MutableState, player: str) -> None:
    """Takes the player out of the round. What they owed, or had still to answer, lapses."""
    question, owed = table.question, table.owed
    if question and _outlasts(question, player):
        options = tuple(option for option in question.options if option != player)
        table.question = question._replace(options=options)
    elif question:  # the rest of the effect is dropped
        table.question = None
        if not question.run.keeps_turn:
            table.due, table.drawn = table.after(question.run.player), False
    if owed and player == owed.victim:
        table.owed = None
    elif owed and player == owed.by:
        table.owed = owed._replace(challengeable=False, challenged=False)
    if table.due == player:
        table.due, table.drawn = table.after(player), False
    if table.skipped and player in (table.skipped.player, table.skipped.by):
        table.skipped = None
    table.called, table.catchable = table.called - {player}, table.catchable - {player}
    table.hands = tuple(table.hand(other) for other in table.playing if other != player)
    table.playing = tuple(other for other in table.playing if other != player)
    penalties.count_unless_avertable(table)


def bring_back(table: MutableState, player: str, count: int) -> None:
    """Puts the player back in the round, with this many cards."""
    counts = {**dict(zip(table.playing, table.hands, strict=True)), player: count}
    if player in table.knocked_out:
        table.set_aside = max(0, table.set_aside - (table.knock_out_at or count))
    table.playing = tuple(other for other in table.dealt_in if other in counts)
    table.hands = tuple(counts[other] for other in table.playing)
    table.finished = tuple(other for other in table.finished if other != player)
    table.knocked_out = tuple(other for other in table.knocked_out if other != player)


def go_out(table: MutableState, player: str) -> None:
    """Sends out a player who has no cards. That ends the round, unless the others play on for places."""
    table.finished = (*table.finished, player)
    if not (table.rules.play_on and len(table.playing) > 2):
        scoring.end_round(table)
        return
    scoring.settle_last_card(table, player)
    drop_out(table, player)
    go_out_if_empty(table)


def go_out_if_empty(table: MutableState) -> None:
    """Sends out a player who has no cards, as after a last card whose question was dropped."""
    if table.turn and 0 in table.hands:
        go_out(table, table.playing[table.hands.index(0)])


def end_if_alone(table: MutableState) -> None:
    """Ends the round if one player is left. They win it, unless somebody has gone out before."""
    if table.turn and len(table.playing) == 1:
        table.finished = table.finished or table.playing
        scoring.end_round(table)


def knock_out(table: MutableState) -> None:
    """Takes everyone who holds too many cards out of the round, and sets their cards aside."""
    limit = table.knock_out_at
    if not limit or max(table.hands, default=0) < limit or table.phase not in (Phase.PLAYING, Phase.SCORING):
        return
    for player in table.playing:
        if table.hand(player) >= limit and len(table.playing) > 1 and player not in table.finished:
            table.knocked_out, table.set_aside = (
                (*table.knocked_out, player),
                table.set_aside + table.hand(player),
            )
            drop_out(table, player)
    end_if_alone(table)
    if not table.question:
        go_out_if_empty(table)
    scoring.score_if_complete(table)
