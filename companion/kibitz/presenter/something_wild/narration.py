"""Powers and moves in plain words: for the screen, and to be said aloud."""

from collections.abc import Sequence

from kibitz.i18n import N_, _, ngettext
from kibitz.journal import Move
from kibitz.presenter.format import capital, colour_name, sentences
from kibitz.presenter.narration import cards_listed, describe_common, final_announcement, foul_announcement
from kibitz.presenter.values import Announcement
from kibitz.rules import events as ev
from kibitz.rules.cards import number_of, spoken
from kibitz.rules.something_wild import Does, Power, State, Way, champions, ways_to_score
from kibitz.rules.something_wild.state import TABLE_LIMIT
from kibitz.session.snapshot import Snapshot

TITLES = {
    Does.WILD_COLOUR: N_("{cards}: any colour"),
    Does.WILD_NUMBER: N_("{cards}: any number"),
    Does.SCORE_NUMBERS: N_("Score with {numbers}"),
    Does.SCORE_COLOURS: N_("Score {cards}"),
    Does.SCORE_SUM: N_("Add up to {total}"),
    Does.EXTRA: N_("Extra card"),
    Does.EXTRA_WITH: N_("{cards}: extra card"),
    Does.FLIP: N_("Flip the deck"),
    Does.GUESS: N_("Guess a number"),
    Does.STEAL: N_("Steal a card"),
    Does.SWAP: N_("Swap a card"),
    Does.PASS: N_("Pass to the left"),
}


def power_title(power: Power) -> str:
    if power.does not in TITLES:  # its maker's own words
        return capital(power.name.partition("-")[2].replace("-", " "))
    kinds = (
        _("{number}s").format(number=word) if word.isdecimal() else colour_name(word) for word in power.which
    )
    return capital(
        _(TITLES[power.does]).format(cards=", ".join(kinds), total=power.total, numbers="/".join(power.which))
    )


def figure_title(figure: str) -> str:
    return _(figure.replace("-", " ").title())


def way_title(state: State, way: Way) -> str:
    if way.power:
        return _("With “{power}”").format(power=power_title(state.edition.powers[way.power]))
    return _("A set") if len(set(map(number_of, way.cards))) == 1 else _("A run")


def _kept(move: Move[State]) -> bool:
    """Whether a card flipped from the deck stayed in front of its player."""
    return len(move.after.table_of(move.event.player)) > len(move.before.table_of(move.event.player))


def describe(move: Move[State]) -> str:
    powers = move.before.edition.powers
    match move.event:
        case ev.TurnUp(power) if power in powers:
            return _("“{power}” was turned up").format(power=power_title(powers[power]))
        case ev.Use(player, power, (card,)) if power in powers and powers[power].does is Does.FLIP:
            told = _("{player} flipped {card}, and kept it") if _kept(move) else _("{player} flipped {card}")
            return told.format(player=player, card=spoken(card))
        case ev.Use(player, count=int(count)):
            told = ngettext(
                "{player} guessed, and {count} card matched",
                "{player} guessed, and {count} cards matched",
                count,
            )
            return told.format(player=player, count=count)
        case ev.Use(player, power, cards) if power in powers:
            told = _("{player} used “{power}” on {cards}") if cards else _("{player} used “{power}”")
            return told.format(player=player, power=power_title(powers[power]), cards=cards_listed(cards))
        case ev.Recover(player, card):
            return _("{player} took {card} from the discards").format(player=player, card=spoken(card))
        case ev.Score(player, cards):
            return _("{player} scored {cards}").format(player=player, cards=cards_listed(cards))
        case ev.Discard(player, cards):
            return _("{player} discarded {cards}").format(player=player, cards=cards_listed(cards))
        case ev.TakeFigure(player, figure):
            return _("{player} chose the {figure} figure").format(player=player, figure=figure_title(figure))
        case ev.SetTable(player, cards):
            told = _("{player}’s cards were set to {cards}") if cards else _("{player}’s cards were cleared")
            return told.format(player=player, cards=cards_listed(cards))
        case ev.SetFigure(player):
            return _("A figure was given to {player}").format(player=player)
    return describe_common(move)


def news(moves: Sequence[Move[State]]) -> str:
    """What the last move means for someone's hands: a figure to take, or a flipped card to place."""
    if not moves or (move := moves[-1]).foul:
        return ""
    event, state, flipped = move.event, move.after, ""
    if isinstance(event, ev.Use) and state.edition.powers[event.power].does is Does.FLIP:
        flipped = _("Its colour matches: keep it.") if _kept(move) else _("No match: discard it.")
    if len(state.figure_choices) > 1:
        return sentences(flipped, _("{player}, take a figure.").format(player=state.mover))
    holders = zip(state.edition.figures, move.before.holders, state.holders, strict=True)
    taken = (
        _("{player}, take {figure}.").format(player=now, figure=figure_title(figure))
        for figure, was, now in holders
        if now and now != was
    )
    return sentences(flipped, *taken)


def announce(snapshot: Snapshot[State], earlier: Snapshot[State]) -> Announcement | None:
    """What to say about the latest moves. An ordinary card gets only a tick."""
    if not (fresh := snapshot.news_since(earlier)):
        return None
    last, before, state = fresh[-1], fresh[0].before, fresh[-1].after
    if last.foul:
        return foul_announcement(last, snapshot.settings.tone)
    if state.over:
        return None if before.over else final_announcement(champions(state))
    scorers = [name for name, won in state.scores().items() if won > before.scores()[name]]
    said = [_("{player} wins a Power card!").format(player=name) for name in scorers]
    if isinstance(last.event, ev.TurnUp):
        said += [_("New power."), state.edition.powers[last.event.power].describe(state.rules)]
    said.append(news(fresh))
    if snapshot.settings.hints and ways_to_score(state) and not isinstance(last.event, ev.Use | ev.Rule):
        said.append(_("{player}, you can score.").format(player=state.mover))
    elif len(state.table_of(state.mover)) > TABLE_LIMIT >= len(before.table_of(state.mover)):
        said.append(_("{player}, that’s more than five cards.").format(player=state.mover))
    chime = "uno" if scorers else "ask" if any(said) else "card"
    return Announcement(chime, sentences(*said), confetti=14 if scorers else 0)
