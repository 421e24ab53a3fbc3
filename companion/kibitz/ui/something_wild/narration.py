"""Powers and moves in plain words: for the screen, and to be said aloud."""

from collections.abc import Sequence

from kibitz.rules import events as ev
from kibitz.rules.cards import Card, number_of, spoken
from kibitz.rules.messages import listed
from kibitz.rules.something_wild import Does, Power, State, Way, ways_to_score
from kibitz.rules.something_wild.state import TABLE_LIMIT
from kibitz.session.game import Move
from kibitz.storage.records import Settings, Tone
from kibitz.ui.format import capital, counted
from kibitz.ui.screens.house_rules import rule_in_words

TITLES = {
    Does.WILD_COLOUR: "{cards}: any colour",
    Does.WILD_NUMBER: "{cards}: any number",
    Does.SCORE_NUMBERS: "Score with {numbers}",
    Does.SCORE_COLOURS: "Score {which}",
    Does.SCORE_SUM: "Add up to {total}",
    Does.EXTRA: "Extra card",
    Does.EXTRA_WITH: "{which}: extra card",
    Does.FLIP: "Flip the deck",
    Does.GUESS: "Guess a number",
    Does.STEAL: "Steal a card",
    Does.SWAP: "Swap a card",
    Does.PASS: "Pass to the left",
    Does.SAY: "{name}",
}
TOLD: dict[type[ev.Event], str] = {
    ev.Play: "{player} played {card}",
    ev.Recover: "{player} took {card} from the discards",
    ev.Score: "{player} scored {cards}",
    ev.Discard: "{player} discarded {cards}",
    ev.TakeFigure: "{player} chose the {figure} figure",
    ev.Reshuffle: "The discards were reshuffled",
    ev.End: "The game was ended",
    ev.Stands: "That card was allowed to stand",
    ev.SetTurn: "The turn was given to {player}",
    ev.SetTable: "{player}’s cards were set to {cards}",
    ev.SetFigure: "A figure was given to {player}",
}


def power_title(power: Power) -> str:
    cards = ", ".join(f"{word}s" if word.isdecimal() else word for word in power.which)
    name = power.name.partition("-")[2].replace("-", " ")
    which = {"which": ", ".join(power.which), "numbers": "/".join(power.which)}
    return capital(TITLES[power.does].format(cards=cards, total=power.total, name=name, **which))


def figure_title(figure: str) -> str:
    return figure.replace("-", " ").title()


def way_title(state: State, way: Way) -> str:
    if way.power:
        return f"With “{power_title(state.edition.powers[way.power])}”"
    return "A set" if len(set(map(number_of, way.cards))) == 1 else "A run"


def _cards(cards: Sequence[Card]) -> str:
    return listed(tuple(map(spoken, cards)), "and") if cards else "none"


def _kept(move: Move[State]) -> bool:
    """Whether a card flipped from the deck stayed in front of its player."""
    return len(move.after.table_of(move.event.player)) > len(move.before.table_of(move.event.player))


def describe(move: Move[State]) -> str:
    event, powers = move.event, move.before.edition.powers
    match event:
        case ev.Rule(name, value):
            return f"House rule: {rule_in_words(name, value)}"
        case ev.TurnUp(power) if power in powers:
            return f"“{power_title(powers[power])}” was turned up"
        case ev.Use(player, power, (card,)) if power in powers and powers[power].does is Does.FLIP:
            return f"{player} flipped {spoken(card)}" + (", and kept it" if _kept(move) else "")
        case ev.Use(player, _, _, count) if count is not None:
            return f"{player} guessed, and {counted(count, 'card')} matched"
        case ev.Use(player, power, cards) if power in powers:
            return f"{player} used “{power_title(powers[power])}”" + (f" on {_cards(cards)}" if cards else "")
    if type(event) not in TOLD:
        return move.entry.text
    fields = vars(event)
    words = {
        "card": spoken(fields.get("card", "")),
        "cards": _cards(fields.get("cards", ())),
        "figure": figure_title(fields.get("figure") or ""),
    }
    return TOLD[type(event)].format_map(fields | words)


def news(moves: Sequence[Move[State]]) -> str:
    """What the last move means for someone's hands: a figure to take, or a flipped card to place."""
    if not moves or (move := moves[-1]).foul:
        return ""
    event, state, said = move.event, move.after, []
    if isinstance(event, ev.Use) and state.edition.powers[event.power].does is Does.FLIP:
        said.append("Its colour matches: keep it." if _kept(move) else "No match: discard it.")
    if len(state.figure_choices) > 1:
        return " ".join([*said, f"{state.mover}, take a figure."])
    holders = zip(state.edition.figures, move.before.holders, state.holders, strict=True)
    said += [f"{now}, take {figure_title(figure)}." for figure, was, now in holders if now and now != was]
    return " ".join(said)


def call_for(fresh: Sequence[Move[State]], settings: Settings) -> tuple[str, str] | None:
    """The chime and the words for what has just happened. An ordinary card gets only a tick."""
    if not fresh or settings.tone is Tone.SILENT:
        return None
    last, before, state = fresh[-1], fresh[0].before, fresh[-1].after
    if last.foul:
        if settings.tone is Tone.GENTLE:
            return "oops", f"Oops! {last.foul.message}"
        player = getattr(last.event, "player", None)
        return "foul", f"Foul{f' by {player}' if player else ''}. {last.foul.message}"
    if state.over:
        won = f"{state.winner} wins the game!" if state.winner else "The game is a tie!"
        return None if before.over else ("win", won)
    scorers = [name for name, won in state.scores().items() if won > before.scores()[name]]
    said = [f"{name} wins a Power card!" for name in scorers]
    if isinstance(last.event, ev.TurnUp):
        said.append(f"New power. {state.edition.powers[last.event.power].describe(state.rules)}")
    said.append(news(fresh))
    if settings.hints and ways_to_score(state) and not isinstance(last.event, ev.Use | ev.Rule):
        said.append(f"{state.mover}, you can score.")
    elif len(state.table_of(state.mover)) > TABLE_LIMIT >= len(before.table_of(state.mover)):
        said.append(f"{state.mover}, that’s more than five cards.")
    return "uno" if scorers else "card" if not any(said) else "ask", " ".join(filter(None, said))
