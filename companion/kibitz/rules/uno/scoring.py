"""Winning a round, scoring it, and ending the game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from kibitz.rules.cards import DARK
from kibitz.rules.events import End, Left, LeftPoints, SetScore, StarCards
from kibitz.rules.fouls import Reason, Refusal
from kibitz.rules.uno import hands, penalties
from kibitz.rules.uno.state import MutableState, Phase, RoundResult, Tally, tallied

_ROUND_FIELDS = """discards undersides turned_by card_stood colour clockwise drawn owed question skipped namer
    blocker fresh called catchable counted drew just_drew suspects bluffs finished knocked_out set_aside
    round_winner left_points left_cards"""
_NEW_ROUND = {name: getattr(MutableState, name) for name in _ROUND_FIELDS.split()}


def check_game_on(table: MutableState) -> None:
    if table.phase is Phase.OVER:
        raise Refusal(Reason.GAME_OVER)


def clear_table(table: MutableState) -> None:
    """Gathers the cards for a new round. Dealing again before any card stands is still the same round."""
    if table.side == DARK:
        hands.turn_over(table)
    vars(table).update(_NEW_ROUND)
    table.round_number += table.phase is not Phase.FLIPPING
    table.dealt_in = table.playing = table.players
    table.hands = (0,) * len(table.players)


def settle_last_card(table: MutableState, player: str) -> None:
    """Counts the penalty of a player's last card, which has no answer. One until a colour stays open."""
    owed = table.owed
    if owed and owed.victim == player:
        table.owed = None
    elif owed and owed.until_colour:
        table.owed = owed._replace(blockable=False, challengeable=False, challenged=False)
    else:
        penalties.count_owed(table)


def end_round(table: MutableState) -> None:
    """Ends the round, in favour of the first player who went out."""
    winner = table.finished[0]
    settle_last_card(table, table.finished[-1])
    table.question, table.skipped, table.catchable = None, None, frozenset()
    table.phase, table.round_winner = Phase.SCORING, winner
    table.rounds_won = _added(table.rounds_won, dict.fromkeys(table.winning_team, 1))
    table.last_result = RoundResult(
        table.round_number, winner, (), table.bluffs, table.totals, table.last_result
    )
    score_if_complete(table)


def _added(tally: Tally, gains: Mapping[str, int]) -> Tally:
    """Returns the tally with the gains added. Nobody's number goes below nothing."""
    return tuple(sorted((Counter(dict(tally)) + Counter(gains)).items()))


def _goal_is_reached(table: MutableState) -> bool:
    return any(total >= table.goal for _, total in (table.rounds_won if table.rules.wins else table.totals))


def can_reopen(table: MutableState) -> bool:
    """Whether a win can be taken back: until its cards are counted, or with none to count, the next deal."""
    scored = table.phase is Phase.SCORED or (table.phase is Phase.OVER and _goal_is_reached(table))
    uncounted = not table.keeps_points or (bool(table.knocked_out) and not table.losers)
    return table.phase is Phase.SCORING or (scored and uncounted)


def reopen_round(table: MutableState) -> None:
    result = table.last_result
    assert result, "only a round that was won is reopened"
    table.totals = result.totals_before
    table.rounds_won = _added(table.rounds_won, dict.fromkeys(table.team(result.winner), -1))
    table.last_result, table.phase = result.earlier, Phase.PLAYING
    table.winner = table.round_winner = None
    table.left_points = table.left_cards = ()
    table.finished = tuple(player for player in table.finished if player in _played_on_without(table))


def _played_on_without(table: MutableState) -> set[str]:
    return set(table.dealt_in).difference(table.playing)


def reopen_game(table: MutableState) -> None:
    """Reopens a finished game between rounds, if its goal has been moved past everyone."""
    if table.phase is Phase.OVER and not _goal_is_reached(table):
        scored = table.round_winner and table.last_result and table.last_result.points
        table.phase, table.winner = Phase.SCORED if scored else Phase.WAITING, None
        if not scored:
            vars(table).update(_NEW_ROUND, dealt_in=(), playing=(), hands=())


def _score(table: MutableState, gains: Mapping[str, int]) -> None:
    assert table.last_result, "only a round that was won is scored"
    if table.keeps_points or not table.edition.keeps_points:  # a round won is not a point
        table.totals = _added(table.totals, gains)
    table.last_result = replace(table.last_result, points=tuple(gains.items()), bluffs=table.bluffs)
    table.phase, table.anything_scored = Phase.SCORED, True
    if _goal_is_reached(table):
        leaders = _leaders(table)
        table.winner = _alone(leaders)
        # A tie on points plays another round, unless it is one of partners.
        if set(leaders) <= set(table.team(leaders[0])) or not table.edition.keeps_points:
            table.phase = Phase.OVER


def _best(values: Mapping[str, int], table: MutableState, lowest: bool = False) -> list[str]:
    """The players with the highest value, or the lowest. A leaver is never lowest, having missed rounds."""
    rivals = table.players if lowest else table.sheet
    best = (min if lowest else max)(values[player] for player in rivals)
    return [player for player in rivals if values[player] == best]


def _leaders(table: MutableState) -> list[str]:
    numbered = table.edition.scoring == "numbered-stars"
    lowest = table.rules.lowest_wins and table.keeps_points
    return _most_stars(table) if numbered else _best(table.scores(), table, lowest)


def _alone(leaders: list[str]) -> str | None:
    """Returns the leader, unless several are level."""
    return leaders[0] if len(leaders) == 1 else None


def champions(table: MutableState) -> list[str]:
    """Returns all who have won the game: one player, two partners, or those who were level at its end."""
    if table.winner is not None:
        return [table.winner]
    decided = table.phase is Phase.OVER and (table.anything_scored or any(table.scores().values()))
    # A rule that is changed after the end can leave one leader, who has not won by it.
    return leaders if decided and len(leaders := _leaders(table)) > 1 else []


def _most_stars(table: MutableState) -> list[str]:
    tied = _best(table.stars(), table)
    if table.edition.scoring == "numbered-stars":
        return [result.winner for result in table.results if result.winner in tied][-1:] or tied
    return tied


def titles(table: MutableState) -> tuple[list[str], list[str]]:
    """The champions and the jesters, once a game for stickers has ended."""
    if table.phase is not Phase.OVER or table.edition.keeps_points:
        return [], []
    return _most_stars(table), _best(table.stars(), table, lowest=True)


def losers_to_count(table: MutableState) -> tuple[str, ...]:
    counted = dict(table.left_points)
    return tuple(player for player in table.losers if player not in counted)


def knock_out_bonus(table: MutableState) -> int:
    """What this round's knock-outs add to the losers' cards."""
    return table.rules.knock_out_bonus * len(set(table.knocked_out).difference(table.winning_team))


def _is_uncounted(table: MutableState, player: str | None) -> bool:
    """Returns whether a player's cards count for nothing: they were knocked out, or their partner won."""
    return player in table.knocked_out or (player in table.winning_team and player not in table.finished)


def _score_cards(table: MutableState, points: Mapping[str, int]) -> None:
    """Scores the round from what each loser's cards are worth."""
    points = {**points, **dict.fromkeys(table.knocked_out, table.rules.knock_out_bonus)}
    winners = table.winning_team
    total = sum(worth for player, worth in points.items() if player not in winners)
    _score(table, points if table.rules.lowest_wins else dict.fromkeys(winners, total))


def score_if_complete(table: MutableState) -> None:
    if table.phase is not Phase.SCORING:
        return
    if not table.keeps_points:
        _score(table, dict.fromkeys(table.winning_team, 1))
    elif not losers_to_count(table):
        _score_cards(table, dict(table.left_points))


def _check_may_count(table: MutableState, player: str | None) -> None:
    if table.round_winner is None:
        raise Refusal(Reason.GAME_OVER if table.phase is Phase.OVER else Reason.ROUND_NOT_OVER)
    if _is_uncounted(table, player):
        return
    if table.phase is not Phase.SCORING and table.keeps_points:
        raise Refusal(Reason.GAME_OVER if table.phase is Phase.OVER else Reason.ALREADY_SCORED)
    if player in table.finished:
        raise Refusal(Reason.WINNER_HAS_NONE, player=player)
    if player:
        hands.check_dealt_in(table, player)


def score_heap(table: MutableState, points: int, with_bonus: bool = True) -> None:
    """Scores the round from the losers' total. Under `lowest-wins` that takes a single loser."""
    losers, lowest = table.losers, table.rules.lowest_wins
    if table.phase is not Phase.SCORING:
        return
    if lowest and len(losers) != 1:
        raise Refusal(Reason.SCORE_EACH_LOSER)
    if with_bonus or lowest:
        _score_cards(table, {losers[0]: points})
    else:
        _score(table, dict.fromkeys(table.winning_team, points))


def left(table: MutableState, event: Left) -> None:
    player = event.player
    side_unknown = table.round_winner and not (table.card_stood or table.left_cards)  # only the score is kept
    if side_unknown and any(hands.is_other_side(table, card) for card in event.cards):
        hands.turn_over(table)
    others = tuple(shown for shown in table.left_cards if player and shown[0] not in (player, None))
    hands.check_all_possible(table, event.cards, (card for _, cards in others for card in cards))
    _check_may_count(table, player)
    if _is_uncounted(table, player):
        return
    losers = (player,) if player else table.losers
    hands.warn_of_doubts(table, losers, event.cards)
    table.left_cards = (*others, (player, event.cards))
    if len(losers) == 1:
        for card in event.cards:
            hands.notice_bluffs(table, losers[0], card)
    points = sum(map(table.deck.points, event.cards))
    if player:
        left_points(table, LeftPoints(player, points))
    else:
        score_heap(table, points)


def left_points(table: MutableState, event: LeftPoints) -> None:
    _check_may_count(table, event.player)
    if not _is_uncounted(table, event.player):
        table.left_points = tallied(table.left_points, event.player, event.points)
        score_if_complete(table)


def star_cards(table: MutableState, event: StarCards) -> None:
    if table.edition.scoring != "stickers":
        raise Refusal(Reason.NOT_THIS_GAME, edition=table.edition.title)
    hands.check_seated(table, event.player)
    table.star_cards = tallied(table.star_cards, event.player, event.count)
    if table.phase is Phase.OVER:  # a full sheet ends the game before anyone can count their star cards
        table.winner = _alone(_leaders(table))


def set_score(table: MutableState, event: SetScore) -> None:
    """Sets a player's total, and their partner's. The goal is judged when the next round is scored."""
    check_game_on(table)
    if event.player not in table.sheet:
        hands.check_seated(table, event.player)
    now = dict(table.rounds_won if table.rules.wins else table.totals)
    changes = {player: event.points - now.get(player, 0) for player in table.team(event.player)}
    table.anything_scored = True
    if table.rules.wins:
        table.rounds_won = _added(table.rounds_won, changes)
        return
    table.totals = _added(table.totals, changes)
    if result := table.last_result:  # so that it holds if the round is reopened
        table.last_result = replace(result, totals_before=_added(result.totals_before, changes))


def end(table: MutableState, _: End) -> None:
    if table.phase is Phase.OVER:
        return
    table.phase, table.owed, table.question, table.catchable = Phase.OVER, None, None, frozenset()
    if table.anything_scored or not table.keeps_points:
        table.winner = _alone(_leaders(table))
    elif table.last_result:
        table.winner = table.last_result.winner
