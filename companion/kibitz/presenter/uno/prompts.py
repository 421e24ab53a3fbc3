"""What the table is asked while an UNO round is on. Play never has to wait for an answer."""

from dataclasses import replace

from kibitz.i18n import _, ngettext
from kibitz.journal import Move, Origin
from kibitz.presenter.context import PromptContext, logging, playing
from kibitz.presenter.format import colour_name, rule_in_words, sentences
from kibitz.presenter.prompts import (
    choices,
    colour_options,
    foul_prompt,
    player_options,
    question_prompt,
)
from kibitz.presenter.uno import turn
from kibitz.presenter.uno.between import count_prompt, uncounted_prompt
from kibitz.presenter.uno.challenge import verdict_cost, what_to_look_for
from kibitz.presenter.uno.effects import last_effect
from kibitz.presenter.uno.narration import card_name
from kibitz.presenter.values import (
    ConfirmTable,
    EditLog,
    GroupLayout,
    Mood,
    OpenSheet,
    Option,
    OptionGroup,
    Prompt,
    PromptKind,
    SheetName,
)
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.uno import Answer, Awaited, Owed, Phase, State
from kibitz.session.uno.corrections import adopt, rule_to_offer
from kibitz.storage.records import Tone

ANSWERING, OTHER_CARD = "answering", "other card"
PENALTY_FOR_A_FOUL = 2
NUMBERS_A_PAGE = 12


def round_prompt(context: PromptContext[State]) -> Prompt:
    """The most pressing prompt during a round."""
    state = context.state
    if late := uncounted_prompt(context):
        return late
    if foul := context.open_foul():
        return _foul(context, foul)
    if context.snapshot.question and context.snapshot.leftovers:
        counting = count_prompt(context)  # the cards that have been read, and the way to count them by hand
        return replace(
            question_prompt(context.snapshot.question), text="", cards=counting.cards, foot=counting.foot
        )
    if context.snapshot.question:
        return question_prompt(context.snapshot.question)
    if state.phase is Phase.SCORING and state.owed and state.owed.until_colour:  # a last card still hits
        return _draw_count(context, Awaited(Answer.DRAW_COUNT, state.owed.victim, colour=state.colour))
    if state.phase is Phase.SCORING:
        return count_prompt(context)
    if (
        context.snapshot.uncertain
        and state.card_stood
        and context.watched
        and not context.selection.unconfirmed
    ):
        return _confirm(context)
    if context.selection.step == turn.WHO_PLAYED:
        return turn.who_played(context)
    if state.turned_by and not context.dismissed(PromptKind.TURN_UP):
        return turn.new_top_prompt(context)
    wanted = uno.awaited(state)
    # Once the camera has seen the next move, the table has heard the colour and gone on.
    unnamed = state.namer and not (context.watched and _gone_on(context))
    if (
        state.namer
        and unnamed
        and not context.dismissed(PromptKind.COLOUR)
        and wanted.what is not Answer.VERDICT
    ):
        return _colour(context, state.namer, wanted)
    if state.phase is Phase.FLIPPING:
        return turn.first_card_prompt(context)
    order = turn.order_prompt(context) if wanted.what is not Answer.VERDICT else None
    if wanted.what not in _ASKS:
        return order or turn.turn_prompt(context)
    if order and not context.watched:
        return order
    # Nobody taps an order away while the camera is following, so it must not hide the question.
    asked = _ASKS[wanted.what](context, wanted)
    return replace(asked, text=sentences(order.title, asked.text)) if order else asked


def _gone_on(context: PromptContext[State]) -> bool:
    return (
        isinstance(context.moves[-1].event, ev.Draw | ev.Pass | ev.Take)
        and context.moves[-1].entry.origin is not Origin.TAPPED
    )


def _confirm(context: PromptContext[State]) -> Prompt:
    state = context.state
    options = choices(
        Option("right", _("Yes, that’s right"), ConfirmTable(), icon="check", primary=True),
        Option("wrong", _("No, put it right"), OpenSheet(SheetName.SET_TABLE), icon="pencil"),
    )
    return Prompt(
        PromptKind.CONFIRM,
        _("Is it {player}’s turn?").format(player=state.turn),
        _("And does everyone hold as many cards as their seat says?"),
        (state.turn or "",),
        (options,),
        foot=(Option("later", _("Not now"), context.select(unconfirmed=True)),),
        mood=Mood.NOTICE,
    )


def _foul(context: PromptContext[State], move: Move[State]) -> Prompt:
    state, player = context.state, getattr(move.event, "player", None)
    allow = penalty = None
    if rule := rule_to_offer(context.moves):
        edits = EditLog(tuple(adopt(context.snapshot.replay, rule)))
        allow = Option(
            "allow", _("Make it a house rule"), edits, rule_in_words(rule.name, rule.value), "sliders"
        )
    if context.settings.tone is Tone.STRICT and player and player in state.playing and state.turn:
        label = _("Penalty: draw {count}").format(count=PENALTY_FOR_A_FOUL)
        penalty = Option("penalty", label, logging(ev.Penalty(player, PENALTY_FOR_A_FOUL)), icon="draw")
    return foul_prompt(context, move, allow, penalty)


def _challenge(player: str) -> Option:
    return Option("challenge", _("Challenge"), logging(ev.Challenge(player)), icon="eye")


def _colour(context: PromptContext[State], namer: str, wanted: Awaited) -> Prompt:
    colours = colour_options(context.state.colours, lambda colour: logging(ev.NameColour(namer, colour)))
    foot = [Option("later", _("Not said"), context.dismiss(PromptKind.COLOUR)), *turn.table_calls()]
    if wanted.player and wanted.may_challenge:  # a table that never taps colours still challenges
        foot.append(_challenge(wanted.player))
    text = sentences(*(told.text for told in last_effect(context.moves)), turn.uno_reminder(context.snapshot))
    title = _("{player}, pick a colour").format(player=namer)
    return Prompt(PromptKind.COLOUR, title, text, (namer,), (colours,), foot=tuple(foot), urgent=True)


def answering_cards(state: State, victim: str) -> list[Card]:
    """The cards that would stop the penalty or pass it on."""
    return [
        card
        for card in state.deck.kinds
        if (state.effect(card).answers or state.effect(card).gives_penalty)
        and (after := uno.apply(state, ev.Play(victim, card)))[1] is None
        and after[0].hand(victim) <= state.hand(victim)
    ]


def _stakes(owed: Owed) -> str:
    told = _("A bluff: {player} draws {count}. If not: you draw {more}.")
    return told.format(player=owed.by, count=owed.count, more=owed.count + 2)


def _penalty(context: PromptContext[State], wanted: Awaited) -> Prompt:
    state, owed, snapshot = context.state, context.state.owed, context.snapshot
    assert owed is not None
    victim, answers = owed.victim, answering_cards(state, owed.victim)
    if context.selection.step == OTHER_CARD:
        keys = turn.play_keypad(context)
        return Prompt(PromptKind.CHOOSE, _("Which card?"), keypad=keys, foot=(context.cancel(),))
    if context.selection.step == ANSWERING:
        cards = OptionGroup(
            GroupLayout.CARDS,
            tuple(turn.deck_option(state, card, playing(snapshot, victim, card)) for card in answers),
        )
        title = _("{player}, which card?").format(player=victim)
        return Prompt(PromptKind.CHOOSE, title, "", (victim,), (cards,), foot=(context.cancel(),))
    take = Option(
        "take",
        _("Take {count}").format(count=owed.count),
        logging(ev.Take(victim)),
        _("And miss your turn.") if owed.misses_turn else "",
        "draw",
        primary=True,
    )
    challenge = Option("challenge", _("Challenge"), logging(ev.Challenge(victim)), _stakes(owed), "eye")
    options = choices(take, challenge if wanted.may_challenge else None, _answer(context, victim, answers))
    title = ngettext("{player}, draw {count} card", "{player}, draw {count} cards", owed.count)
    other = Option("other", _("Other card"), context.select(step=OTHER_CARD))
    return Prompt(
        PromptKind.PENALTY,
        title.format(player=victim, count=owed.count),
        turn.uno_reminder(snapshot),
        (victim,),
        (options,),
        foot=(other, *turn.table_calls()),
        urgent=True,
    )


def _answer(context: PromptContext[State], victim: str, cards: list[Card]) -> Option | None:
    if not cards:
        return None
    blocks = any(context.state.effect(card).answers for card in cards)
    label, icon = (_("Block"), "shield") if blocks else (_("Pass it on"), "redo")
    if len(cards) > 1:
        return Option("answer", label, context.select(step=ANSWERING), _("If you have a card for it."), icon)
    how = _("Play {card}.").format(card=card_name(context.state, cards[0]))
    return Option("answer", label, playing(context.snapshot, victim, cards[0]), how, icon)


def _verdict(context: PromptContext[State], wanted: Awaited) -> Prompt:
    owed, settings = context.state.owed, context.settings
    assert owed is not None
    scan = Option(
        "scan",
        _("Show only the camera"),
        OpenSheet(SheetName.PRIVATE_SCAN),
        _("Nobody else sees the cards."),
        "camera",
        primary=bool(settings.camera),
    )
    options = choices(
        Option("guilty", _("Yes, a bluff"), logging(ev.Verdict(True)), verdict_cost(owed, True), "alert"),
        Option(
            "innocent", _("No, fair play"), logging(ev.Verdict(False)), verdict_cost(owed, False), "check"
        ),
        scan,
    )
    return Prompt(
        PromptKind.VERDICT,
        _("Challenge!"),
        what_to_look_for(owed),
        (owed.victim,),
        (options,),
        mood=Mood.NOTICE,
    )


def _choose(context: PromptContext[State], wanted: Awaited) -> Prompt:
    player, swapping = wanted.player or "", wanted.what is Answer.SWAP
    others = player_options(
        wanted.options, lambda other: logging((ev.Swap if swapping else ev.Choose)(player, other))
    )
    text = _("Whose hand do you swap with?") if swapping else _("Who is it for?")
    return Prompt(PromptKind.CHOOSE, _("{player}, choose").format(player=player), text, (player,), (others,))


def _dare(context: PromptContext[State], wanted: Awaited) -> Prompt:
    player = wanted.player or ""
    forfeit = _("{player} draws {count}.").format(player=player, count=wanted.count)
    options = choices(
        Option("done", _("Done!"), logging(ev.Verdict(False)), icon="check", primary=True),
        Option("not done", _("Not done"), logging(ev.Verdict(True)), forfeit, "draw"),
    )
    title = _("A dare for {player}").format(player=player)
    return Prompt(PromptKind.DARE, title, "", (player,), (options,), notes=(wanted.text,), mood=Mood.NOTICE)


def draw_until(wanted: Awaited) -> str:
    if wanted.text:
        told = _("{player}, draw until you get this: {text}")
    elif wanted.colour:
        told = _("{player}, draw until you get {colour}.")
    else:
        told = _("{player}, draw until you get the colour.")
    extra = (
        ngettext("Then draw {count} more.", "Then draw {count} more.", wanted.count) if wanted.count else ""
    )
    return sentences(told, extra).format(
        player=wanted.player, text=wanted.text, colour=colour_name(wanted.colour or ""), count=wanted.count
    )


def _draw_count(context: PromptContext[State], wanted: Awaited) -> Prompt:
    player, page = wanted.player or "", context.selection.page
    first = wanted.count + page * NUMBERS_A_PAGE + 1
    counts = range(first, first + NUMBERS_A_PAGE)
    numbers = tuple(Option(str(count), str(count), logging(ev.Draw(player, count))) for count in counts)
    foot = [_challenge(player)] if wanted.may_challenge else []
    foot += [Option("fewer", _("Fewer"), context.select(page=page - 1))] if page else []
    if counts[-1] < context.state.deck.size:
        foot.append(Option("more", _("More"), context.select(page=page + 1)))
    return Prompt(
        PromptKind.DRAW_COUNT,
        draw_until(wanted),
        _("How many did you draw in all?"),
        (player,),
        (OptionGroup(GroupLayout.NUMBERS, numbers),),
        foot=tuple(foot),
    )


def _discard(context: PromptContext[State], wanted: Awaited) -> Prompt:
    state, player, picked = context.state, wanted.player or "", context.selection.cards
    if context.watched:
        return _discard_count(context, player)

    def allowed(card: Card) -> bool:
        return uno.apply(state, ev.Discard(player, (*picked, card)))[1] is None

    keys = turn.card_keypad(
        state, lambda card: context.select(cards=(*picked, card) if allowed(card) else picked), allowed
    )
    label = ngettext("Put down {count} card", "Put down {count} cards", len(picked)).format(count=len(picked))
    done = Option(
        "done", label if picked else _("I have none"), logging(ev.Discard(player, picked)), primary=True
    )
    foot = (done, context.cancel()) if picked else (done,)
    title = _("{player}, tap each one you put down").format(player=player)
    return Prompt(PromptKind.DISCARD, title, "", (player,), keypad=keys, foot=foot)


def _discard_count(context: PromptContext[State], player: str) -> Prompt:
    """Asks how many more cards went down, since the camera cannot see under the top one."""
    counts = range(min(context.state.hand(player) + 1, NUMBERS_A_PAGE))
    numbers = tuple(Option(str(n), str(n), logging(ev.Discard(player, (UNKNOWN,) * n))) for n in counts)
    title = _("{player}, how many more cards did you put down?").format(player=player)
    groups = (OptionGroup(GroupLayout.NUMBERS, numbers),)
    return Prompt(PromptKind.DISCARD, title, "", (player,), groups, foot=turn.table_calls())


_ASKS = {
    Answer.PENALTY: _penalty,
    Answer.VERDICT: _verdict,
    Answer.SWAP: _choose,
    Answer.CHOOSE: _choose,
    Answer.DARE: _dare,
    Answer.DRAW_COUNT: _draw_count,
    Answer.DISCARD: _discard,
}
