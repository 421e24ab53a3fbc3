"""Every ruling as a sentence that a seven-year-old follows."""

from kibitz.rules.cards import spoken
from kibitz.rules.fouls import Fact, Reason, Remark

SENTENCES = {
    Reason.NOT_YOUR_TURN: "It's {turn}'s turn, not {player}'s.",
    Reason.NOT_DEALT: "The cards haven't been dealt yet.",
    Reason.NO_FIRST_CARD: "Wait until the first card is turned up.",
    Reason.VERDICT_AWAITED: "Wait for the verdict first.",
    Reason.ROUND_OVER: "This round is over.",
    Reason.GAME_OVER: "The game is over.",
    Reason.NOT_DEALT_IN: "{player} isn't in this round.",
    Reason.NOT_SEATED: "{player} isn't at the table.",
    Reason.STALE_INTERRUPTION: "It's {turn}'s turn. {card} only cuts in right after someone else's card.",
    Reason.NO_PASS_IMPLIED: "{turn} keeps drawing until a card fits. It isn't {player}'s turn yet.",
    Reason.QUESTION_OPEN: "First {turn} has to finish {card}.",
    Reason.NO_SUCH_CARD: "There is no {card} in this deck.",
    Reason.ALL_FACE_UP: "That can't be {card}: there are no more of those. They're all face up already.",
    Reason.NO_MATCH: "{card} doesn't go on {top}. Play {colour}, {symbol} or a wild.",
    Reason.NO_COLOUR_MATCH: "{card} doesn't go here: the colour is {colour}. Play {colour} or a wild.",
    Reason.NUMBER_FINISH: "Your last card has to be a number, so {card} can't go down yet.",
    Reason.TAKES_ITS_LIKE: "One {card} can't take another.",
    Reason.ONE_CARD_A_TURN: "Play one card a turn.",
    Reason.NOT_ONE_NUMBER: "Only cards with the same number go down together.",
    Reason.CARD_STANDS: "The first card is already turned up.",
    Reason.NO_SUCH_COLOUR: "There is no {colour} in this game. Pick red, yellow, green or blue.",
    Reason.NO_COLOUR_TO_NAME: "There is no colour to pick now.",
    Reason.NOT_YOUR_COLOUR: "{namer} picks the colour, not {player}.",
    Reason.OWES_CARDS: "{player} has to take {count} first.",
    Reason.DRAW_ONE: "Draw just one card a turn.",
    Reason.DRAW_FIRST: "Play a card, or draw one before you pass.",
    Reason.DRAW_TO_MATCH: "No passing: keep drawing until a card fits.",
    Reason.NOTHING_OWED: "{player} has no cards to take.",
    Reason.NOT_YOUR_CHALLENGE: "Only {victim} can challenge that card.",
    Reason.NOTHING_TO_CHALLENGE: "There is nothing to challenge.",
    Reason.NO_CHALLENGE_OPEN: "Nobody is waiting for a verdict.",
    Reason.NOT_CHALLENGED: "{accused} was challenged, not {player}.",
    Reason.CALLED_UNO: "{caught} did call UNO.",
    Reason.NOT_ON_ONE_CARD: "{caught} has {count}, so there is no UNO to call.",
    Reason.CATCH_TOO_LATE: "It's too late to catch {caught}.",
    Reason.CATCH_YOURSELF: "You can't catch yourself. Just call UNO!",
    Reason.NOTHING_TO_CHOOSE: "{player} has nobody to choose now.",
    Reason.CANNOT_CHOOSE: "{player} can't choose {other}. Pick {options}.",
    Reason.NOTHING_TO_DISCARD: "{player} can't put down extra cards now.",
    Reason.WRONG_DISCARD: "Only {colour} cards go down now, and only as many as you hold.",
    Reason.NOTHING_TO_GIVE: "{player} can't hand over {card} now.",
    Reason.ROUND_NOT_OVER: "Nobody has won this round yet.",
    Reason.ALREADY_SCORED: "This round is already scored.",
    Reason.WINNER_HAS_NONE: "{player} won, and has no cards left.",
    Reason.SCORE_EACH_LOSER: "When the lowest score wins, count each player's cards on their own.",
    Reason.NO_CUT: "Nobody needs to cut now.",
    Reason.NOT_YOUR_CUT: "{player} doesn't cut again. Still to cut: {options}.",
    Reason.NOTHING_STANDS: "There is no card to let stand.",
    Reason.TABLE_FULL: "This game is for {most} players at most.",
    Reason.TOO_FEW_PLAYERS: "This game needs at least {least} players.",
    Reason.ALREADY_SEATED: "{player} is already at the table.",
    Reason.RULES_CONFLICT: "The rules {rule} and {other} can't both be on.",
    Reason.RULE_NOT_HERE: "The rule {rule} isn't part of {edition}.",
    Reason.NOT_THIS_GAME: "That isn't part of {edition}.",
    Reason.ROUND_UNDER_WAY: "New cards and rules come before a round, not during it.",
    Reason.ONE_A_ROUND: "{player} has already added something this round.",
    Reason.NO_REMIX_PILE: "The remix pile gives one card a round, from the second round on.",
    Reason.NO_BLANKS_LEFT: "There is no card like that left to add.",
    Reason.NAME_TAKEN: "There is already a different card called {card}.",
    Reason.CANNOT_WRITE: "You can't write that on {card}.",
    Reason.NO_CENTRE_POWER: "Turn up the next Power card first.",
    Reason.CENTRE_HAS_POWER: "There is already a Power card in the middle.",
    Reason.POWER_FACE_UP: "That Power card has already been turned up.",
    Reason.TOO_MANY_ON_TABLE: "{turn} has to discard down to five cards first.",
    Reason.NO_EXTRA_PLAY: "One card a turn, unless a power gives you more.",
    Reason.PLAY_FIRST: "Play a card first.",
    Reason.TURN_DONE: "After scoring or discarding, all you can do is discard.",
    Reason.NEEDS_FIGURE: "You need the figure to use a power.",
    Reason.NOT_YOUR_POWER: "Use the power in the middle, or one that you have won.",
    Reason.ONE_POWER: "Only one power a turn.",
    Reason.NEEDS_COLOUR: "That power needs a {colour} card in front of you.",
    Reason.POWER_NEEDS: "That power needs {needs}.",
    Reason.NO_RECOVERY: "Only a 9 lets you take a discard: just one, and right away.",
    Reason.NOT_IN_TOP_THREE: "{card} isn't one of the top three discards.",
    Reason.NOT_ON_TABLE: "{card} isn't in front of {player}.",
    Reason.NO_SET: "Those cards don't score. Find three of one number, or three in a row in one colour.",
    Reason.WHICH_POWER: "Pick a Power card from the middle: {options}.",
    Reason.FIVE_OR_FEWER: "Only discard when you have more than five cards in front of you.",
    Reason.NO_FIGURE_MATCHED: "You can only take a figure whose colour you just played.",
    Reason.COUNT_DIFFERS: "I counted {count} for {player}, but that was {shown}.",
    Reason.CARD_UNKNOWN: "A card that nobody could name counts for nothing.",
    Reason.SMALLER_DEAL: "There aren't enough cards for full hands, so everyone gets {count} at most.",
}


def listed(names: tuple[str, ...], joiner: str = "or") -> str:
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def _said(name: str, fact: Fact) -> str:
    if isinstance(fact, tuple):
        return listed(fact)
    if name in ("card", "top"):
        return spoken(str(fact))
    if name == "symbol":
        symbol = spoken(str(fact))
        return f"an {symbol}" if symbol[0] in "8AEIOU" else f"a {symbol}"
    if name in ("count", "shown"):
        return "1 card" if fact == 1 else f"{fact} cards"
    return str(fact)


def explain(remark: Remark) -> str:
    """The sentence for a foul or a warning."""
    template = SENTENCES[remark.reason]
    sentence = template.format_map({name: _said(name, fact) for name, fact in remark.facts.items()})
    return sentence[0].upper() + sentence[1:] if template.startswith("{card}") else sentence
