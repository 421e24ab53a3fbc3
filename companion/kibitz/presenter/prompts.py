"""The prompts and options that both games have."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from kibitz.follow import Question, Topic
from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter.context import PromptContext, letting_stand
from kibitz.presenter.format import card_title, colour_name, few_names
from kibitz.presenter.values import (
    AnswerQuestion,
    GroupLayout,
    KeypadView,
    Mood,
    OpenSheet,
    Option,
    OptionAction,
    OptionGroup,
    Prompt,
    PromptKind,
    SheetName,
)
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, face_of
from kibitz.storage.records import Tone

KEY_ORDER = (
    *"0123456789",
    *(
        "skip",
        "skip-everyone",
        "reverse",
        "flip",
        "draw-one",
        "draw-two",
        "draw-four",
        "draw-five",
        "discard-all",
    ),
    *("wild", "wild-draw-four", "wild-reverse-draw-four", "wild-draw-six", "wild-draw-ten"),
)


def choices(*options: Option | None) -> OptionGroup:
    return OptionGroup(GroupLayout.CHOICES, tuple(filter(None, options)))


def player_options(names: Iterable[str], action: Callable[[str], OptionAction]) -> OptionGroup:
    options = (Option(f"player {name}", name, action(name), player=name) for name in names)
    return OptionGroup(GroupLayout.PLAYERS, tuple(options))


def colour_options(colours: Iterable[str], action: Callable[[str], OptionAction]) -> OptionGroup:
    options = (
        Option(colour, colour_name(colour).capitalize(), action(colour), colour=colour) for colour in colours
    )
    return OptionGroup(GroupLayout.COLOURS, tuple(options))


def card_option(card: Card, action: OptionAction, name: str = "", **looks: Any) -> Option:
    return Option(
        name or card, card_title(card), action, cards=(card,), colour=colour_of(card) or "", **looks
    )


def key_order(card: Card) -> tuple[int, str]:
    face = face_of(card)
    return KEY_ORDER.index(face) if face in KEY_ORDER else len(KEY_ORDER), card


def keypad(colours: Sequence[str], colour: str | None, keys: Iterable[Option]) -> KeypadView:
    ordered = sorted(keys, key=lambda key: key_order(key.id))
    return KeypadView(tuple(colours), colour if colour and colour in colours else colours[0], tuple(ordered))


def can_i_option() -> Option:
    return Option("can i", _("Can I…?"), OpenSheet(SheetName.CAN_I), icon="help")


def foul_prompt(
    context: PromptContext[Any], move: Move[Any], allow: Option | None = None, penalty: Option | None = None
) -> Prompt:
    assert move.foul is not None
    player, played = getattr(move.event, "player", None), isinstance(move.event, ev.Play | ev.PlaySeveral)
    label, icon = (_("Take it back"), "undo") if played else (_("OK"), "check")
    options = choices(
        Option("ok", label, context.dismiss(PromptKind.FOUL), icon=icon, primary=True),
        allow,
        Option("stands", _("Let it stand"), letting_stand(context.snapshot, move), icon="check")
        if played and context.state.turn
        else None,
        penalty,
        Option(
            "edit",
            _("That’s not what happened"),
            OpenSheet(SheetName.EDIT_MOVE, move.entry.id),
            icon="pencil",
        ),
    )
    if context.settings.tone is not Tone.STRICT:
        title = _("Oops!")
    else:
        title = _("Foul by {player}").format(player=player) if player else _("Foul")
    players = (player,) if player and player in context.state.players else ()
    foot = (can_i_option(),)
    return Prompt(PromptKind.FOUL, title, move.foul.message, players, (options,), foot=foot, mood=Mood.ALERT)


def question_prompt(question: Question, answers: OptionGroup | None = None) -> Prompt:
    """The prompt for the follower's question. `answers` replaces the usual options."""

    def action(answer: str) -> AnswerQuestion:
        return AnswerQuestion(question.id, answer)

    if answers is None and question.topic in (Topic.CARD, Topic.LEFTOVER):
        answers = OptionGroup(
            GroupLayout.CARDS, tuple(card_option(card, action(card)) for card in question.answers)
        )
    elif answers is None and question.topic in (Topic.PLAYER, Topic.SEAT):
        answers = player_options(question.answers, action)
    elif answers is None:
        words = {"yes": (_("Yes"), "check"), "no": (_("No"), "close")}
        answers = choices(
            *(Option(one, words[one][0], action(one), icon=words[one][1]) for one in question.answers)
        )
    return Prompt(
        PromptKind.QUESTION, question.text, _("Or just play on."), groups=(answers,), mood=Mood.NOTICE
    )


def turn_title(player: str) -> str:
    return _("{player}’s turn").format(player=player)


def result_title(champions: Sequence[str]) -> str:
    if len(champions) == 1:
        return _("{player} wins!").format(player=champions[0])
    return _("{players} win!").format(players=few_names(champions)) if champions else _("The game is over")


def final_options(kept: bool) -> tuple[Option, ...]:
    home = Option("home", _("Home"), OpenSheet(SheetName.HOME), icon="home")
    again = Option("again", _("Play again"), OpenSheet(SheetName.PLAY_AGAIN), icon="play", primary=True)
    tonight = Option("tonight", _("Tonight"), OpenSheet(SheetName.TONIGHT), icon="star")
    return (home, tonight, again) if kept else (home,)
