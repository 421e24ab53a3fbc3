"""The card editors: a name, a look, and an effect that is picked from a list or built from steps."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import capital
from kibitz.presenter.looks import face_key
from kibitz.rules import uno
from kibitz.rules.cards import Card, card_named, is_card_name, spoken
from kibitz.rules.events import Write
from kibitz.rules.steps import FORMS, MAX_COUNT, MAX_STEPS, WHO, Do, Form, Step, describe
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, icon_button, primary, stepper, switch, tile
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import column, grid, hugging, row, scroll, share
from kibitz.ui.kit.paint import card
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell
from kibitz.ui.table.keypad import colour_button
from kibitz.ui.uno.decks.common_effects import common_effects

LONGEST_TITLE, LONGEST_TEXT = 30, 120
MARKS = {
    **dict.fromkeys([Do.PENALTY, Do.PENALTY_TO, Do.PENALTY_UNTIL_COLOUR, Do.REVERSE_PENALTY], "draw"),
    **dict.fromkeys([Do.DRAW, Do.DRAW_UNTIL_COLOUR, Do.DRAW_UNTIL, Do.DRAW_WHEN_DRAWN], "draw"),
    **dict.fromkeys([Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS], "shuffle"),
    **dict.fromkeys([Do.DARE, Do.SAY, Do.PICKS_COLOUR], "speech"),
    **dict.fromkeys([Do.BLOCK, Do.SHIELD, Do.REFLECT], "shield"),
    **dict.fromkeys([Do.CHALLENGE, Do.CHALLENGE_WILDS], "eye"),
    Do.SKIP: "skip",
    Do.REVERSE: "reverse",
    Do.FLIP: "flip",
    Do.PLAY_AGAIN: "clockwise",
    Do.TURN_TO: "person",
    Do.ANY_TIME: "clock",
}


def one_line(typed: str) -> str:
    """The text with no line breaks or control characters. Joiners stay, since emoji and scripts need them."""
    kept = (letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in typed)
    return " ".join("".join(kept).split())


class EffectEditor(Sheet):
    """A sheet that edits one card's `steps`. `kinds` are the cards that it will be played with."""

    def __init__(self, shell: Shell, edition: uno.Edition, kinds: Iterable[uno.Kind]) -> None:
        super().__init__(shell)
        self.edition, self.kinds = edition, tuple(kinds)
        self.steps: tuple[Step, ...] = ()

    def card(self) -> Card:
        """The card as it stands, or any of its look."""
        raise NotImplementedError

    def why_not(self, steps: tuple[Step, ...]) -> str | None:
        """Why these steps could not work on this card."""
        flaw = uno.flaw(steps, uno.Kind(self.card()), self.edition, self.kinds)
        return flaw.why if flaw else None

    def draw_faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind.face for kind in self.kinds if kind.effect.gives_penalty))

    def effect_column(self) -> Any:
        lines = [self._line(place) for place in range(len(self.steps))]
        pick = Button(
            _("Pick what it does"), lambda: self.shell.open(CommonEffects(self)), "list", theme.CREAM
        )
        more = Button(_("Add a step"), lambda: self.shell.open(Steps(self)), "plus")
        buttons = [None if self.steps else pick, more if len(self.steps) < MAX_STEPS else None]
        return column(heading(_("What it does"), 18), scroll(*lines, *buttons, gap=8))

    def _line(self, place: int) -> Any:
        step = self.steps[place]
        drop = partial(self.change, steps=self.steps[:place] + self.steps[place + 1 :])
        told = tile(describe(step), "", partial(self.adjust, step, place), MARKS.get(step.do, "cards"))
        remove = icon_button(_("Remove step {number}").format(number=place + 1), "close", drop, theme.RAISED)
        return hugging(row(told, remove, gap=8))

    def adjust(self, step: Step, place: int) -> None:
        """Puts the step at this place, once its who, how many and words are settled."""

        def put(done: Step) -> None:
            self.change(steps=(*self.steps[:place], done, *self.steps[place + 1 :]))

        form = next(form for form in FORMS if form.do is step.do)
        self.shell.open(StepSheet(self, form, step, put)) if form.fields else put(step)

    def name_field(self, hint: str, typed: str, change: Callable[[str], object]) -> Any:
        field = Field(hint, typed, max(LONGEST_TITLE, len(typed)))
        field.entry.fbind("text", lambda _entry, text: change(text))
        change(typed)
        return field.widget


class CardEditor(EffectEditor):
    """For a card written during a game. `done` gets what was written, and says whether it was accepted.

    A `fixed` card keeps its name. With a `title` too, the steps are extra ones for every card like it.
    """

    def __init__(
        self, shell: Shell, state: uno.State, done: Callable[[Write], bool], fixed: Card = "", title: str = ""
    ) -> None:
        super().__init__(shell, state.edition, state.deck.kinds.values())
        self._colours, self._done, self._fixed = state.colours, done, fixed
        self._title = title or (capital(spoken(fixed)) if fixed else _("Make a card"))
        self._needs_steps = bool(title)
        self.look, self.typed = "wild", ""
        self.steps = state.deck.kind(fixed).effect.steps if fixed and not title else ()

    def card(self) -> Card:
        return self._fixed or card_named(self.look, one_line(self.typed) or "customizable")

    def build(self) -> Any:
        body = self.split(
            card(self._fixed) if self._fixed else self._looks(), share(self.effect_column(), 1.3)
        )
        foot = primary(_("That’s our card"), self._finish, "check")
        return self.panel(self._title, body, foot=foot, width=860, tall=True)

    def _looks(self) -> Any:
        self._face = card("")
        lit = theme.CREAM if self.look == "wild" else theme.RAISED
        wild = Button(spoken("wild"), partial(self.change, look="wild"), colour=lit, size=16)
        colours = (
            colour_button(name, partial(self.change, look=name), lit=name == self.look)
            for name in self._colours
        )
        field = self.name_field(_("Name it, such as Storm"), self.typed, self._name)
        return column(field, row(*colours, wild, height=52, gap=6), self._face)

    def _name(self, typed: str) -> None:
        self.typed = typed
        self._face.name = face_key(self.card(), one_line(typed))

    def _finish(self) -> None:
        title = None if self._fixed else one_line(self.typed)
        if title == "" or not is_card_name(self.card()):
            self.shell.toast(_("Give your card a name first."))
        elif self._needs_steps and not self.steps:
            self.shell.toast(_("Add a step first."))
        elif why := self.why_not(self.steps):
            self.shell.toast(why)
        elif self._done(Write(self.card(), self.steps, title)):
            self.close()


class CommonEffects(Sheet):
    def __init__(self, editor: EffectEditor) -> None:
        super().__init__(editor.shell)
        self._editor = editor

    def build(self) -> Any:
        tiles = [
            tile(
                effect.title,
                " ".join(map(describe, effect.steps)),
                self.leaving(partial(self._pick, effect.steps)),
                MARKS.get(effect.steps[0].do, "cards"),
            )
            for effect in common_effects(self._editor.draw_faces())
            if all(step.faces or "{faces}" not in step.do for step in effect.steps)
        ]
        return self.panel(_("What does it do?"), *tiles, width=680)

    def _pick(self, steps: tuple[Step, ...]) -> None:
        self._editor.change(steps=steps[:-1])
        self._editor.adjust(steps[-1], len(steps) - 1)


class Steps(Sheet):
    """Every step that could come next."""

    def __init__(self, editor: EffectEditor) -> None:
        super().__init__(editor.shell)
        self._editor = editor

    def build(self) -> Any:
        editor, tiles = self._editor, []
        for form in FORMS:
            step = Step(form.do, count=2 if "count" in form.fields else 1)
            if form.do is Do.TURN_TO:  # to the next player, it would change nothing
                step = replace(step, who="chosen")
            if "text" in form.fields:
                example = _("a card with a lion") if form.do is Do.DRAW_UNTIL else _("Sing a song")
                step = replace(step, text=example)
            if "faces" in form.fields:
                step = replace(step, faces=editor.draw_faces() or uno.answerable_faces(editor.kinds))
            if form.needs_names or ("faces" in form.fields and not step.faces):
                continue
            if editor.why_not(editor.steps) or not editor.why_not((*editor.steps, step)):
                add = self.leaving(partial(editor.adjust, step, len(editor.steps)))
                tiles.append(tile(describe(step), "", add, MARKS.get(step.do, "cards")))
        hint = paragraph(_("You can change who, how many and the words next."), 16)
        return self.panel(_("Add a step"), hint, *tiles, width=680)


class StepSheet(Sheet):
    def __init__(self, editor: EffectEditor, form: Form, step: Step, done: Callable[[Step], object]) -> None:
        super().__init__(editor.shell)
        self._faces, self._form, self._done = uno.answerable_faces(editor.kinds), form, done
        self.step, self._example = step, step.text

    def build(self) -> Any:
        step, fields, parts = self.step, self._form.fields, []
        if "text" in fields:
            field = Field(self._example, step.text, max(LONGEST_TEXT, len(step.text)))
            field.entry.fbind("text", lambda _entry, text: self._type(text))
            parts.append(field.widget)
        if "who" in fields:
            choices = [
                Button(
                    capital(_(WHO[who])),
                    partial(self._set, who=who),
                    colour=theme.CREAM if who == step.who else theme.RAISED,
                    size=16,
                )
                for who in self._form.who
                if who != "named" and (who, step.do) != ("player", Do.GIVE)
            ]
            parts.append(grid(choices, 2, 52))
        if "count" in fields:
            parts.append(
                stepper(_("Cards"), "", step.count, 1, MAX_COUNT, lambda count: self._set(count=count))
            )
        if "faces" in fields:
            parts += [
                switch(spoken(face), "", face in step.faces, partial(self._answers, face))
                for face in self._faces
            ]
        foot = primary(_("Done"), self.leaving(lambda: self._done(self.step)))
        return self.panel(describe(step), *parts, foot=foot, width=620)

    def _type(self, text: str) -> None:
        self.step = replace(self.step, text=one_line(text) or self._example)

    def _set(self, **fields: Any) -> None:
        self.change(step=replace(self.step, **fields))

    def _answers(self, face: str, answers: bool) -> None:
        others = tuple(other for other in self.step.faces if other != face)
        self._set(faces=(*others, face) if answers or not others else others)


class Words(Sheet):
    """Asks for a rule in the players' own words. `done` says whether it was accepted."""

    def __init__(self, shell: Shell, title: str, hint: str, done: Callable[[str], bool]) -> None:
        super().__init__(shell)
        self._title, self._hint, self._done = title, hint, done

    def build(self) -> Any:
        def finish() -> None:
            if not one_line(field.text):
                self.shell.toast(_("Type the rule first."))
            elif self._done(one_line(field.text)):
                self.close()

        field = Field(self._hint, "", LONGEST_TEXT, finish)
        return self.panel(self._title, field.widget, foot=primary(_("That’s our rule"), finish, "check"))
