"""Every ruling as a sentence that a seven-year-old follows."""

from kibitz.i18n import N_, _, listed, ngettext
from kibitz.rules.cards import spoken, spoken_colour
from kibitz.rules.fouls import Fact, Reason, Remark
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.rules.steps import Step, describe

SENTENCES = {
    Reason.NOT_YOUR_TURN: N_("It's {turn}'s turn, not {player}'s."),
    Reason.NOT_DEALT: N_("The cards haven't been dealt yet."),
    Reason.NO_FIRST_CARD: N_("Wait until the first card is turned up."),
    Reason.VERDICT_AWAITED: N_("First find out who is right."),
    Reason.ROUND_OVER: N_("This round is over."),
    Reason.GAME_OVER: N_("The game is over."),
    Reason.NOT_DEALT_IN: N_("{player} isn't in this round."),
    Reason.OUT_OF_ROUND: N_("{player} is out of this round."),
    Reason.NOT_SEATED: N_("{player} isn't at the table."),
    Reason.NO_JUMPING_IN: N_("No jumping in: it's {turn}'s turn."),
    Reason.NO_ANSWER_TO_SKIP: N_("{top} can't be passed on: {player} misses this turn."),
    Reason.STALE_INTERRUPTION: N_("It's {turn}'s turn. {card} only cuts in right after someone else's card."),
    Reason.NO_PASS_IMPLIED: N_("{turn} keeps drawing until a card fits. It isn't {player}'s turn yet."),
    Reason.QUESTION_OPEN: N_("First {turn} has to finish {card}."),
    Reason.NO_SUCH_CARD: N_("There is no {card} in this deck."),
    Reason.ALL_FACE_UP: N_("That can't be {card}: there are no more of those. They're all face up already."),
    Reason.NO_MATCH: N_("{card} doesn't go on {top}. Play {colour}, a {symbol} or a wild."),
    Reason.OTHER_SIDE: N_("{card} is on the other side. Turn your cards over."),
    Reason.NO_COLOUR_MATCH: N_("{card} doesn't go here: the colour is {colour}. Play {colour} or a wild."),
    Reason.NUMBER_FINISH: N_("Your last card has to be a number, so {card} can't go down yet."),
    Reason.TAKES_ITS_LIKE: N_("One {card} can't take another."),
    Reason.ONE_CARD_A_TURN: N_("One card at a time."),
    Reason.NOT_ONE_NUMBER: N_("Only cards with the same number go down together."),
    Reason.CARD_STANDS: N_("The first card is already turned up."),
    Reason.NO_SUCH_COLOUR: N_("You can't pick {colour} now. Pick {colours}."),
    Reason.NO_COLOUR_TO_NAME: N_("There is no colour to pick now."),
    Reason.NOT_YOUR_COLOUR: N_("{namer} picks the colour, not {player}."),
    Reason.OWES_UNTIL_COLOUR: N_("First {player} has to draw until the colour comes up."),
    Reason.NO_STACKING: N_("No stacking {card} on {top}: {player} takes the cards."),
    Reason.STACK_TOO_LOW: N_(
        "{card} is too small to go on {top}. Play one that draws as many, or take the cards."
    ),
    Reason.DRAW_ONE: N_("Draw just one card a turn."),
    Reason.DRAW_FIRST: N_("Play a card, or draw one before you pass."),
    Reason.DRAW_TO_MATCH: N_("No passing: keep drawing until a card fits."),
    Reason.NOTHING_OWED: N_("{player} has no cards to take."),
    Reason.NOT_YOUR_CHALLENGE: N_("Only {victim} can challenge that card."),
    Reason.NOTHING_TO_CHALLENGE: N_("There is nothing to challenge."),
    Reason.NO_CHALLENGE_OPEN: N_("There is no challenge or dare to decide."),
    Reason.NOT_CHALLENGED: N_("{accused} was challenged, not {player}."),
    Reason.CALLED_UNO: N_("{caught} did call UNO."),
    Reason.CATCH_TOO_LATE: N_("It's too late to catch {caught}."),
    Reason.CATCH_YOURSELF: N_("You can't catch yourself. Just call UNO!"),
    Reason.NOTHING_TO_CHOOSE: N_("{player} has nobody to choose now."),
    Reason.CANNOT_CHOOSE: N_("{player} can't choose {other}. Pick {options}."),
    Reason.NOTHING_TO_DISCARD: N_("{player} can't put down extra cards now."),
    Reason.WRONG_DISCARD: N_("Only cards of the same colour go down now."),
    Reason.TOO_MANY_CARDS: N_("{player} doesn't hold that many cards."),
    Reason.NOTHING_TO_GIVE: N_("{player} can't hand over {card} now."),
    Reason.ROUND_NOT_OVER: N_("Nobody has won this round yet."),
    Reason.ALREADY_SCORED: N_("This round is already scored."),
    Reason.WINNER_HAS_NONE: N_("{player} won, and has no cards left."),
    Reason.SCORE_EACH_LOSER: N_("When the lowest score wins, count each player's cards on their own."),
    Reason.NO_CUT: N_("Nobody needs to cut now."),
    Reason.NOT_YOUR_CUT: N_("{player} doesn't cut again. Still to cut: {options}."),
    Reason.NOTHING_STANDS: N_("There is no wrong card to allow."),
    Reason.TABLE_FULL: N_("This game is for {most} players at most."),
    Reason.TOO_FEW_PLAYERS: N_("This game needs at least {least} players."),
    Reason.NO_PAIRS: N_("Playing with partners needs 4, 6, 8 or 10 players."),
    Reason.ALREADY_SEATED: N_("{player} is already at the table."),
    Reason.RULES_CONFLICT: N_("“{rule}” and “{other_rule}” can't both be on."),
    Reason.RULE_NOT_HERE: N_("The rule “{rule}” isn't part of {edition}."),
    Reason.NOT_THIS_GAME: N_("That isn't part of {edition}."),
    Reason.ROUND_UNDER_WAY: N_("New cards and rules come before a round, not during it."),
    Reason.ONE_A_ROUND: N_("{player} has already added something this round."),
    Reason.NO_REMIX_PILE: N_("The remix pile gives one card a round, from the second round on."),
    Reason.NO_BLANKS_LEFT: N_("There is no card like that left to add."),
    Reason.NAME_TAKEN: N_("There is already a different card called {card}."),
    Reason.CANNOT_WRITE: N_("You can't write that on {card}."),
    Reason.NO_CENTRE_POWER: N_("Turn up the next Power card first."),
    Reason.CENTRE_HAS_POWER: N_("There is already a Power card in the middle."),
    Reason.POWER_FACE_UP: N_("That Power card has already been turned up."),
    Reason.TOO_MANY_ON_TABLE: N_("{turn} has to discard down to five cards first."),
    Reason.NO_EXTRA_PLAY: N_("One card a turn, unless a power gives you more."),
    Reason.PLAY_FIRST: N_("Play a card first."),
    Reason.TURN_DONE: N_("After scoring or discarding, all you can do is discard."),
    Reason.NEEDS_FIGURE: N_("You need the figure to use a power."),
    Reason.NOT_YOUR_POWER: N_("Use the power in the middle, or one that you have won."),
    Reason.ONE_POWER: N_("Only one power a turn."),
    Reason.NEEDS_COLOUR: N_("That power needs a {colour} card in front of you."),
    Reason.POWER_NEEDS: "{needs}",
    Reason.NO_RECOVERY: N_("Only a 9 lets you take a discard: just one, and right away."),
    Reason.NOT_IN_TOP_THREE: N_("{card} isn't one of the top three discards."),
    Reason.NOT_ON_TABLE: N_("{card} isn't in front of {player}."),
    Reason.NOT_ON_OTHER_TABLE: N_("{card} isn't in front of another player."),
    Reason.NO_SET: N_("Those cards don't score. Find three of one number, or three in a row in one colour."),
    Reason.WHICH_POWER: N_("Pick a Power card from the middle: {options}."),
    Reason.FIVE_OR_FEWER: N_("Only discard when you have more than five cards in front of you."),
    Reason.NO_FIGURE_MATCHED: N_("You can only take a figure whose colour you just played."),
    Reason.CARD_UNKNOWN: N_("A card that nobody could name counts for nothing."),
    Reason.SURPLUS_COPY: N_("That is one more {card} than I thought this deck had."),
    Reason.IDLE_STEP: N_("Part of {card} can never happen: {step}"),
}


def counted_sentences(count: int) -> dict[Reason, str]:
    """The sentences whose wording depends on a number of cards."""
    return {
        Reason.OWES_CARDS: ngettext(
            "{player} has to take {count} card first.", "{player} has to take {count} cards first.", count
        ),
        Reason.NOT_ON_ONE_CARD: ngettext(
            "{caught} has {count} card, so there is no UNO to call.",
            "{caught} has {count} cards, so there is no UNO to call.",
            count,
        ),
        Reason.COUNT_DIFFERS: ngettext(
            "I counted {count} card for {players}, but that was {shown}.",
            "I counted {count} cards for {players}, but that was {shown}.",
            count,
        ),
        Reason.SMALLER_DEAL: ngettext(
            "There aren't enough cards for full hands, so everyone gets {count} card at most.",
            "There aren't enough cards for full hands, so everyone gets {count} cards at most.",
            count,
        ),
    }


def _sentence(remark: Remark) -> str:
    if remark.reason is Reason.NO_MATCH and str(remark.facts["symbol"])[0] in "8aeiou":
        return _("{card} doesn't go on {top}. Play {colour}, an {symbol} or a wild.")
    if remark.reason in SENTENCES:
        return _(SENTENCES[remark.reason])
    return counted_sentences(int(str(remark.facts["count"])))[remark.reason]


def _said(name: str, fact: Fact, remark: Remark) -> str:
    """One fact of a remark in words. Its name says what kind of thing it is."""
    match name, fact:
        case "card" | "top" | "symbol", str(card):
            return spoken(card, remark.titles.get(card))
        case "colour", str(colour):
            return spoken_colour(colour)
        case "colours", tuple(colours):
            return listed(map(spoken_colour, colours), "or")
        case "rule" | "other_rule", str(rule) if rule in HOUSE_RULES:
            return _(HOUSE_RULES[rule].title)
        case "needs" | "edition", str(text):
            return _(text)
        case "step", Step() as step:
            return describe(step)
        case _, tuple(names):
            return listed(names, "and" if name == "players" else "or")
    return str(fact)


def explain(remark: Remark) -> str:
    """The sentence for a foul or a warning, in the app's language."""
    template = _sentence(remark)
    sentence = template.format_map({name: _said(name, fact, remark) for name, fact in remark.facts.items()})
    return sentence[0].upper() + sentence[1:] if template.startswith(("{card}", "{top}")) else sentence
