"""The answers that take more than one tap: a power that is being used, or a score without hints."""

from collections import Counter
from dataclasses import replace

from kibitz.i18n import _, pgettext
from kibitz.presenter.context import PromptContext, logging
from kibitz.presenter.something_wild.narration import power_title
from kibitz.presenter.something_wild.options import card_options, character_keypad, power_option
from kibitz.presenter.values import GroupLayout, Mood, Option, OptionAction, OptionGroup, Prompt, PromptKind
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.messages import explain
from kibitz.rules.something_wild import Does, Power, State, Way, apply, ways_to_score
from kibitz.rules.something_wild.state import HAND_SIZE
from kibitz.session.something_wild import scoring

USING, PICKING, PRIZE = "using", "picking", "prize"


def _givers(state: State, power: Power) -> list[tuple[str, list[str]]]:
    """For each card that a power moves: what to ask, and whose cards to offer."""
    mover = state.mover
    ring = [state.after(mover, steps) for steps in range(len(state.players))]
    owners = [name for name in ring if state.table_of(name)]
    theirs = (
        _("Which card does {player} take?").format(player=mover),
        [name for name in owners if name != mover],
    )
    passes = _("Which card does {player} pass to {other}?")
    return {
        Does.STEAL: [theirs],
        Does.SWAP: [(_("Which card does {player} give?").format(player=mover), [mover]), theirs],
        Does.PASS: [(passes.format(player=name, other=state.after(name)), [name]) for name in owners],
    }.get(power.does, [])


def use(context: PromptContext[State], power: Power, cards: tuple[Card, ...] = ()) -> OptionAction:
    """Logs the power, or asks for what it still needs."""
    state = context.state
    if power.does in (Does.FLIP, Does.GUESS) or len(cards) < len(_givers(state, power)):
        return context.select(step=USING, power=power.name, cards=cards)
    return logging(ev.Use(state.mover, power.name, cards))


def score(context: PromptContext[State], way: Way) -> OptionAction:
    """Logs the score, or with combined sets asks which Power card it wins."""
    if sum(map(bool, context.state.centre)) > 1:
        return context.select(step=PRIZE, power=way.power or "", cards=way.cards)
    return logging(*scoring(context.state, way))


def scores_title(state: State) -> str:
    return _("{player} scores").format(player=state.mover)


def step_prompt(context: PromptContext[State]) -> Prompt:
    prompt = {USING: _using, PICKING: _picking, PRIZE: _prize}[context.selection.step](context)
    return replace(prompt, players=(context.state.mover,), foot=(context.cancel(),), mood=Mood.NOTICE)


def _using(context: PromptContext[State]) -> Prompt:
    state, picked = context.state, context.selection.cards
    power = state.edition.powers[context.selection.power]
    title = power_title(power)
    if power.does is Does.FLIP:

        def flip(card: Card) -> ev.Use:
            return ev.Use(state.mover, power.name, (card,))

        keys = character_keypad(
            state.edition,
            None,
            lambda card: logging(flip(card)),
            lambda card: not apply(state, flip(card))[1],
        )
        return Prompt(PromptKind.CHOOSE, title, _("Which card is on top of the deck?"), keypad=keys)
    if power.does is Does.GUESS:
        counts = tuple(
            Option(
                str(count),
                str(count or pgettext("how many", "None")),
                logging(ev.Use(state.mover, power.name, count=count)),
            )
            for count in range(HAND_SIZE + 1)
        )
        text = _("{player}, say a number, then look at {other}’s hand. How many cards have it?")
        text = text.format(player=state.mover, other=state.after(state.mover, -1))
        return Prompt(PromptKind.CHOOSE, title, text, groups=(OptionGroup(GroupLayout.NUMBERS, counts),))
    text, owners = _givers(state, power)[len(picked)]
    cards = [card for owner in owners for card in state.table_of(owner)]
    group = card_options(
        state.edition, "pick", cards, lambda place: use(context, power, (*picked, cards[place]))
    )
    return Prompt(PromptKind.CHOOSE, title, text, groups=(group,))


def _picking(context: PromptContext[State]) -> Prompt:
    state, picked, text = context.state, context.selection.places, _("Tap the three cards.")
    table = state.table_of(state.mover)
    if len(picked) == 3:  # they did not score, so the picking starts again
        foul = apply(state, ev.Score(state.mover, tuple(table[place] for place in picked)))[1]
        picked, text = (), explain(foul) if foul else text

    def pick(place: int) -> OptionAction:
        places = tuple(other for other in picked if other != place) if place in picked else (*picked, place)
        cards = tuple(table[other] for other in places)
        way = next((way for way in ways_to_score(state) if Counter(way.cards) == Counter(cards)), None)
        return score(context, way._replace(cards=cards)) if way else context.select(places=places)

    group = card_options(state.edition, "pick", table, pick, picked=picked)
    return Prompt(PromptKind.CHOOSE, scores_title(state), text, groups=(group,))


def _prize(context: PromptContext[State]) -> Prompt:
    state, way = context.state, Way(context.selection.cards, context.selection.power or None)
    prizes = tuple(
        power_option(state, prize, logging(*scoring(state, way, prize))) for prize in state.centre if prize
    )
    return Prompt(
        PromptKind.CHOOSE,
        scores_title(state),
        _("Which Power card do you take?"),
        groups=(OptionGroup(GroupLayout.TILES, prizes),),
    )
