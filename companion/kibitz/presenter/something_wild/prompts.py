"""What the player may do now in Something Wild!, or else the one thing that is being asked."""

from collections.abc import Iterator

from kibitz.follow import Question, Topic
from kibitz.i18n import _, ngettext
from kibitz.presenter.camera import by_camera
from kibitz.presenter.context import PromptContext, logging, playing
from kibitz.presenter.format import sentences
from kibitz.presenter.prompts import (
    can_i_option,
    final_options,
    foul_prompt,
    question_prompt,
    result_title,
    turn_title,
)
from kibitz.presenter.something_wild import steps, turn
from kibitz.presenter.something_wild.narration import figure_title, news, way_title
from kibitz.presenter.something_wild.options import card_options, character_keypad, power_option
from kibitz.presenter.something_wild.turn import Stage
from kibitz.presenter.values import (
    AnswerQuestion,
    GroupLayout,
    KeypadView,
    Mood,
    Option,
    OptionGroup,
    Prompt,
    PromptKind,
)
from kibitz.rules import events as ev
from kibitz.rules.cards import colour_of
from kibitz.rules.something_wild import State, apply, champions, ways_to_score
from kibitz.rules.something_wild.state import TABLE_LIMIT
from kibitz.session.something_wild import still_hidden


def game_prompt(context: PromptContext[State]) -> Prompt:
    """The most pressing prompt for the game as it stands."""
    state = context.state
    if state.over:
        winners = tuple(champions(state))
        foot = final_options(context.snapshot.kept)
        return Prompt(PromptKind.OVER, result_title(winners), "", winners, foot=foot, mood=Mood.NOTICE)
    if foul := context.open_foul():
        return foul_prompt(context, foul)
    if context.snapshot.question:
        return _question(state, context.snapshot.question)
    if context.selection.step:
        return steps.step_prompt(context)
    if state.needs_power:
        return _turn_up(context)
    stages = turn.stages(state, context.settings.hints)
    stage, *later = stages[min(context.selection.page, len(stages) - 1) :]
    return _choices(context, later) if stage is Stage.CHOICES else _play(context, stage)


def _question(state: State, question: Question) -> Prompt:
    answers = question.answers
    if question.topic is not Topic.CARD:
        return question_prompt(question)
    if all(name in state.edition.powers for name in answers):
        powers = tuple(power_option(state, name, AnswerQuestion(question.id, name)) for name in answers)
        return question_prompt(question, OptionGroup(GroupLayout.POWERS, powers))
    return question_prompt(
        question,
        card_options(
            state.edition, "was", answers, lambda place: AnswerQuestion(question.id, answers[place])
        ),
    )


def _turn_up(context: PromptContext[State]) -> Prompt:
    state, hidden = context.state, still_hidden(context.state)
    powers = tuple(power_option(state, name, logging(ev.TurnUp(name))) for name in hidden)
    figure = state.edition.figures[state.edition.set_of[hidden[0]]]
    pile = _("From {figure}’s pile.").format(figure=figure_title(figure)) if len(state.centre) > 1 else ""
    if not by_camera(context.snapshot):
        how = _("Which is it?")
    else:
        how = (
            _("Show it to me, or tap it.")
            if context.settings.shown
            else _("I’ll read it, or you can tap it.")
        )
    return Prompt(
        PromptKind.TURN_UP,
        _("Turn up a Power card"),
        sentences(pile, how),
        (state.mover,),
        (OptionGroup(GroupLayout.POWERS, powers),),
    )


def _turn(
    context: PromptContext[State],
    player: str,
    hint: str,
    onwards: Option | None,
    groups: tuple[OptionGroup, ...] = (),
    keys: KeypadView | None = None,
) -> Prompt:
    state, page, urgent = context.state, context.selection.page, news(context.moves)
    foot = [Option("back", _("Back"), context.select(page=page - 1), icon="back")] if page else []
    open_to_score = state.played and not state.discarded and (not state.scored or state.rules.several_scores)
    if not context.settings.hints and open_to_score and len(state.table_of(state.mover)) >= 3:
        foot.append(Option("score", steps.scores_title(state), context.select(step=steps.PICKING)))
    foot.append(can_i_option())
    return Prompt(
        PromptKind.TURN,
        turn_title(player),
        urgent or hint,
        (player,),
        groups,
        keys,
        (*foot, onwards) if onwards and not context.watched else tuple(foot),
        context.toggle(),
        urgent=bool(urgent),
        watched=context.watched,
    )


def _onwards(context: PromptContext[State], label: str, primary: bool) -> Option:
    return Option("next", label, context.select(page=context.selection.page + 1), primary=primary)


def _choices(context: PromptContext[State], later: list[Stage]) -> Prompt:
    state, onwards = context.state, None
    if later:
        label = (
            _("Play on")
            if later[0] is Stage.EXTRA
            else _("Next: {player}").format(player=state.after(state.mover))
        )
        onwards = _onwards(context, label, primary=True)
    if not context.watched:
        hint = _("Tap what you do.")
    else:
        hint = _("Tap a score. Show me any card.") if context.settings.shown else _("Do it, and I’ll follow.")
    return _turn(context, state.mover, hint, onwards, tuple(_groups(context)))


def _groups(context: PromptContext[State]) -> Iterator[OptionGroup]:
    state, mover, edition = context.state, context.state.mover, context.state.edition
    if len(state.figure_choices) > 1:
        figures = (edition.figures[place] for place in state.figure_choices)
        taken = (
            Option(f"figure {one}", figure_title(one), logging(ev.TakeFigure(mover, one)), icon="crown")
            for one in figures
        )
        yield OptionGroup(GroupLayout.TILES, tuple(taken), _("Which figure do you take?"))
    if turn.may_recover(state):
        top = state.discards[:-4:-1]
        yield card_options(
            edition,
            "take",
            top,
            lambda place: logging(ev.Recover(mover, top[place])),
            _("A 9! You may take a discard"),
        )
    ways = ways_to_score(state) if context.settings.hints else []
    if ways:
        sets = (
            Option(
                " ".join(filter(None, ["score", *way.cards, way.power])),
                way_title(state, way),
                steps.score(context, way),
                cards=way.cards,
            )
            for way in ways
        )
        yield OptionGroup(GroupLayout.SETS, tuple(sets), _("You can score"))
    if powers := turn.action_powers(state):
        used = (power_option(state, power.name, steps.use(context, power)) for power in powers)
        yield OptionGroup(GroupLayout.TILES, tuple(used), _("You may use a power"))
    if excess := turn.excess(state):
        cards = state.table_of(mover)
        title = (
            _("Or discard {count}, to keep {limit}")
            if ways or powers
            else _("Discard {count}, to keep {limit}")
        )
        yield card_options(
            edition,
            "discard",
            cards,
            lambda place: logging(ev.Discard(mover, (cards[place],))),
            title.format(count=excess, limit=TABLE_LIMIT),
        )


def _play(context: PromptContext[State], stage: Stage) -> Prompt:
    state, player = context.state, turn.due(context.state, stage)
    onwards = keys = None
    if stage is Stage.EXTRA:
        hint = ngettext(
            "Draw and play {count} more card.", "Draw and play {count} more cards.", state.extra_plays
        )
        hint, onwards = (
            hint.format(count=state.extra_plays),
            _onwards(context, _("No more cards"), primary=False),
        )
    elif context.watched:
        hint = _("Show me the card you play.") if context.settings.shown else _("Draw a card, and play one.")
    else:
        hint = _("Draw, then tap the card you play.")
    if not context.watched:
        keys = character_keypad(
            state.edition,
            colour_of(next(filter(None, state.centre), "")),
            lambda card: playing(context.snapshot, player, card),
            lambda card: not apply(state, ev.Play(player, card))[1],
        )
    return _turn(context, player, hint, onwards, keys=keys)
