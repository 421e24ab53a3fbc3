"""The prompt for an ordinary turn, and for what a card has told someone to do before it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from kibitz.i18n import _, pgettext
from kibitz.presenter.context import PromptContext, logging, playing
from kibitz.presenter.format import capital, sentences
from kibitz.presenter.prompts import can_i_option, card_option, keypad, player_options, turn_title
from kibitz.presenter.uno.effects import draw_order, last_effect, to_draw
from kibitz.presenter.uno.narration import card_name
from kibitz.presenter.values import (
    KeypadView,
    Mood,
    OpenSheet,
    Option,
    OptionAction,
    Prompt,
    PromptKind,
    SheetName,
)
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import Card
from kibitz.rules.steps import Do
from kibitz.rules.uno import Phase, State
from kibitz.session.snapshot import Snapshot

WHO_PLAYED = "who played"


def is_doubtful(snapshot: Snapshot[State], player: str | None) -> bool:
    return snapshot.uncertain or player in snapshot.doubtful


def reminded(snapshot: Snapshot[State], player: str | None) -> bool:
    """Whether this player may be told to call UNO."""
    return player not in snapshot.settings.uncoached and not is_doubtful(snapshot, player)


def to_remind(snapshot: Snapshot[State]) -> str | None:
    """Who is being told to say UNO."""
    state = snapshot.state
    return state.fresh if state.fresh in state.catchable and reminded(snapshot, state.fresh) else None


def uno_reminder(snapshot: Snapshot[State]) -> str:
    player = to_remind(snapshot)
    return _("{player}, say UNO!").format(player=player) if player else ""


def caught_option() -> Option:
    """Returns the button for a forgotten call. It is always there, so that it gives nobody away."""
    return Option("caught", _("No UNO? Caught!"), OpenSheet(SheetName.CAUGHT), icon="speech")


def table_calls() -> tuple[Option, Option]:
    """Returns the buttons that anybody may reach for during a round."""
    return caught_option(), can_i_option()


def deck_option(state: State, card: Card, action: OptionAction, dimmed: bool = False) -> Option:
    """The option for one of the deck's cards. The detail is the title of a card that a player wrote."""
    option = card_option(card, action, detail=state.deck.titles.get(card, ""), dimmed=dimmed)
    return replace(option, label=capital(card_name(state, card)))


def card_keypad(
    state: State,
    action: Callable[[Card], OptionAction],
    fits: Callable[[Card], bool],
) -> KeypadView:
    keys = (deck_option(state, card, action(card), dimmed=not fits(card)) for card in state.deck.kinds)
    return keypad(state.colours, state.colour, keys)


def _may_have_played(state: State, card: Card) -> tuple[str, ...]:
    """Returns those who may play the card, and then those who are likely to try it although they may not."""
    return tuple(dict.fromkeys([*_may_play(state, card), *uno.who_may_cheat(state, card)]))


def _may_play(state: State, card: Card) -> tuple[str, ...]:
    """The player whose turn it is, unless the rules would let another cut in with this card."""
    assert state.turn is not None
    rules = state.rules
    cuts_in = (rules.jump_in and card == state.top) or Do.ANY_TIME in state.effect(card).does
    if not (cuts_in or rules.multiples or state.owed or state.skipped):
        return (state.turn,)
    able = uno.who_may_play(state, card)
    if (state.drawn or (state.owed and not cuts_in)) and set(able) <= {state.turn, state.after(state.turn)}:
        able = able[:1] if state.owed else ()  # the next player only could by ending this turn
    return able or (state.turn,)


def laying(context: PromptContext[State], card: Card) -> OptionAction:
    """What a tap on this card does, when nobody has said whose it is."""
    if context.state.phase is Phase.FLIPPING:
        return logging(ev.Flip(card))
    first, *others = _may_have_played(context.state, card)
    return (
        context.select(step=WHO_PLAYED, cards=(card,)) if others else playing(context.snapshot, first, card)
    )


def play_keypad(context: PromptContext[State]) -> KeypadView:
    state = context.state
    flipping = state.phase is Phase.FLIPPING
    return card_keypad(
        state, lambda card: laying(context, card), lambda card: flipping or uno.fits(state, card)
    )


def who_played(context: PromptContext[State]) -> Prompt:
    (card,) = context.selection.cards
    able = player_options(
        _may_have_played(context.state, card), lambda name: playing(context.snapshot, name, card)
    )
    return Prompt(PromptKind.CHOOSE, _("Who played it?"), groups=(able,), foot=(context.cancel(),))


def _move_prompt(
    context: PromptContext[State],
    kind: PromptKind,
    title: str,
    text: str,
    players: Iterable[str],
    foot: Iterable[Option],
    urgent: bool = False,
) -> Prompt:
    return Prompt(
        kind,
        title,
        text,
        tuple(dict.fromkeys(players)),
        keypad=None if context.watched else play_keypad(context),
        foot=tuple(foot),
        toggle=context.toggle(),
        mood=Mood.NOTICE if kind is PromptKind.ORDER else Mood.PLAIN,
        urgent=urgent,
        watched=context.watched,
    )


def first_card_prompt(context: PromptContext[State]) -> Prompt:
    state = context.state
    text = _("We can’t start on that one. Turn up another.") if state.discards else _guidance(context)
    dealer = [state.dealer] if state.dealer else []
    return _move_prompt(
        context, PromptKind.TURN, _("Turn up the first card"), text, dealer, (), bool(state.discards)
    )


def new_top_prompt(context: PromptContext[State]) -> Prompt:
    """Asks which card is on top after a Flip. The next card played makes it moot."""
    state, player = context.state, context.state.turned_by or ""
    title, text = _("Flip! Turn everything over"), _("Which card is on top of the pile now?")
    if context.watched:
        text = _("Then it’s {player}’s turn.").format(player=state.turn)
        return _move_prompt(context, PromptKind.ORDER, title, text, [player], [*table_calls()])
    keys = card_keypad(state, lambda card: logging(ev.Flip(card)), lambda _card: True)
    later = Option("later", _("Not now"), context.dismiss(PromptKind.TURN_UP))
    return Prompt(
        PromptKind.TURN_UP,
        title,
        text,
        (player,),
        keypad=keys,
        foot=(later, *table_calls()),
        mood=Mood.NOTICE,
    )


def order_prompt(context: PromptContext[State]) -> Prompt | None:
    """The prompt that tells players to draw, swap or take cards; None if nobody has to.

    There is no Draw button under it, since that would be the next player's draw.
    """
    owing = to_draw(context.moves)
    orders = [told for told in last_effect(context.moves) if told.players]
    if not (owing or orders) or context.dismissed(PromptKind.ORDER):
        return None
    # A `take` by a player with a penalty still open would accept that too, so they are told last.
    victim = context.state.owed.victim if context.state.owed else None
    owing = {name: count for name, count in owing.items() if name != victim} or owing
    title = sentences(*(told.text for told in orders), draw_order(owing))
    reminder = uno_reminder(context.snapshot)
    text = sentences(reminder, _("Then it’s {player}’s turn.").format(player=context.state.turn))
    action = (
        logging(*map(ev.Take, owing)) if owing and victim not in owing else context.dismiss(PromptKind.ORDER)
    )
    done = Option("done", _("Done"), action, icon="check", primary=True)
    players = [*(name for told in orders for name in told.players), *owing]
    foot = [*table_calls()] if context.watched else [done, *table_calls()]
    return _move_prompt(context, PromptKind.ORDER, title, text, players, foot, bool(reminder))


def turn_prompt(context: PromptContext[State]) -> Prompt:
    state, snapshot = context.state, context.snapshot
    news = (told.text for told in last_effect(context.moves) if not told.players)
    urgent = sentences(uno_reminder(snapshot), *news)
    if personal := not urgent and state.hand(state.due) == 2 and reminded(snapshot, state.due):
        urgent = _("Two cards left: get ready to say UNO!")
    if uno.awaited(state).may_pass:
        move = Option("pass", pgettext("button", "Pass"), logging(ev.Pass(state.due)), primary=True)
    else:
        move = Option("draw", pgettext("button", "Draw"), logging(ev.Draw(state.due)), primary=True)
    foot = [*table_calls()] if context.watched else [move, *table_calls()]
    text = urgent or _guidance(context)
    prompt = _move_prompt(
        context, PromptKind.TURN, turn_title(state.due), text, [state.due], foot, bool(urgent)
    )
    return replace(prompt, personal=personal)


def _guidance(context: PromptContext[State]) -> str:
    state = context.state
    if state.drawn and not uno.awaited(state).may_pass:
        return _("Keep drawing until a card fits.")
    if state.drawn and state.rules.forced_play:
        return _("If it fits, you must play it.")
    if state.drawn:
        return _("Play the card you drew, or pass.")
    return _("I’m watching the piles.") if context.watched else _("Tap the card as it goes down.")
