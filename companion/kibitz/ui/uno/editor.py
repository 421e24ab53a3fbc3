"""The Remix card editor: a name, a look, and steps put together on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.rules.cards import COLOURS, Card, hyphenated, is_card_name, spoken, standard_spelling
from kibitz.rules.steps import FORMS, MAX_COUNT, MAX_STEPS, WHO, Do, Form, Step, describe
from kibitz.rules.uno import State
from kibitz.storage.records import clean_name
from kibitz.ui import theme
from kibitz.ui.format import capital
from kibitz.ui.kit.buttons import Button, icon_button, primary, stepper, switch, tile
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import column, grid, hugging, row, scroll, share
from kibitz.ui.kit.pages import Sheet
from kibitz.ui.kit.paint import card
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.shell import Shell
from kibitz.ui.uno.keypad import colour_button

LONGEST_TEXT = 120
EXAMPLE = "Sing a song"
MARKS = {
    **dict.fromkeys([Do.PENALTY, Do.PENALTY_TO, Do.DRAW, Do.DRAW_UNTIL_COLOUR], "draw"),
    **dict.fromkeys([Do.SWAP_HANDS, Do.PASS_HANDS, Do.SHUFFLE_HANDS], "shuffle"),
    **dict.fromkeys([Do.DARE, Do.SAY, Do.PICKS_COLOUR], "speech"),
    **dict.fromkeys([Do.BLOCK, Do.SHIELD, Do.REFLECT], "shield"),
    **dict.fromkeys([Do.CHALLENGE, Do.CHALLENGE_WILDS], "eye"),
    Do.SKIP: "skip",
    Do.REVERSE: "reverse",
    Do.PLAY_AGAIN: "clockwise",
    Do.TURN_TO: "person",
    Do.ANY_TIME: "clock",
}


def card_named(look: str, typed: str) -> Card:
    words = "".join(letter if letter.isalnum() else " " for letter in clean_name(typed).casefold()).split()
    return standard_spelling(hyphenated(" ".join([look, *words[:6]])))


class CardEditor(Sheet):
    """`done` gets the card and its steps, and says whether they were accepted.

    A `fixed` card keeps its name. With a `title` too, the steps are extra ones for every card like it.
    """

    def __init__(
        self,
        shell: Shell,
        state: State,
        done: Callable[[Card, tuple[Step, ...]], bool],
        fixed: Card = "",
        title: str = "",
    ) -> None:
        super().__init__(shell)
        self._state, self._done, self._fixed = state, done, fixed
        self._title = title or (capital(spoken(fixed)) if fixed else "Make a card")
        self._needs_steps = bool(title)
        self.look, self.typed = "wild", ""
        self.steps: tuple[Step, ...] = state.deck.kind(fixed).effect.steps if fixed and not title else ()

    def build(self) -> Any:
        lines = [self._line(place) for place in range(len(self.steps))]
        more = (
            Button("Add a step", lambda: self.shell.open(Steps(self)), "plus")
            if len(self.steps) < MAX_STEPS
            else None
        )
        does = column(heading("What it does", 18), scroll(*lines, more, gap=8))
        if self._fixed:
            looks = card(self._fixed)
        else:
            field = Field("Name it, such as Storm", self.typed, 24)
            self._face = card("")
            field.entry.fbind("text", lambda _, text: self._name(text))
            self._name(self.typed)
            wild = Button(
                "Wild",
                partial(self.change, look="wild"),
                colour=theme.CREAM if self.look == "wild" else theme.RAISED,
                size=16,
            )
            colours = (
                colour_button(name, partial(self.change, look=name), lit=name == self.look)
                for name in COLOURS
            )
            looks = column(field.widget, row(*colours, wild, height=52, gap=6), self._face)
        body = self.split(looks, share(does, 1.3))
        return self.panel(
            self._title, body, foot=primary("That’s our card", self._finish, "check"), width=860, tall=True
        )

    def _name(self, typed: str) -> None:
        self.typed = typed
        self._face.name = card_named(self.look, typed if card_named("", typed) else "customizable")

    def _line(self, place: int) -> Any:
        step = self.steps[place]
        drop = partial(self.change, steps=self.steps[:place] + self.steps[place + 1 :])
        told = tile(describe(step), "", partial(self.adjust, step, place), MARKS.get(step.do, "cards"))
        return hugging(row(told, icon_button(f"Remove step {place + 1}", "close", drop, theme.RAISED), gap=8))

    def penalty_faces(self) -> tuple[str, ...]:
        kinds = self._state.deck.kinds.values()
        return tuple(dict.fromkeys(kind.face for kind in kinds if kind.effect.gives_penalty)) or ("draw-two",)

    def adjust(self, step: Step, place: int) -> None:
        def put(done: Step) -> None:
            self.change(steps=(*self.steps[:place], done, *self.steps[place + 1 :]))

        form = next(form for form in FORMS if form.do is step.do)
        self.shell.open(StepSheet(self, form, step, put)) if form.fields else put(step)

    def _finish(self) -> None:
        name = self._fixed or card_named(self.look, self.typed)
        if not self._fixed and (name == self.look or not is_card_name(name)):
            self.shell.toast("Give your card a name first.")
        elif self._needs_steps and not self.steps:
            self.shell.toast("Add a step first.")
        elif self._done(name, self.steps):
            self.close()


class Steps(Sheet):
    def __init__(self, editor: CardEditor) -> None:
        super().__init__(editor.shell)
        self._editor = editor

    def build(self) -> Any:
        editor, tiles = self._editor, []
        for form in FORMS:
            if form.needs_names:
                continue
            step = Step(form.do, count=2 if "count" in form.fields else 1)
            if "text" in form.fields:
                step = replace(step, text=EXAMPLE)
            if "faces" in form.fields:
                step = replace(step, faces=editor.penalty_faces())
            add = self.leaving(partial(editor.adjust, step, len(editor.steps)))
            tiles.append(tile(describe(step), "", add, MARKS.get(step.do, "cards")))
        return self.panel(
            "Add a step", paragraph("You can change who, how many and the words next.", 16), *tiles, width=680
        )


class StepSheet(Sheet):
    def __init__(self, editor: CardEditor, form: Form, step: Step, done: Callable[[Step], object]) -> None:
        super().__init__(editor.shell)
        self._faces, self._form, self._done, self.step = editor.penalty_faces(), form, done, step

    def build(self) -> Any:
        step, fields, parts = self.step, self._form.fields, []
        if "text" in fields:
            field = Field(EXAMPLE, step.text, LONGEST_TEXT)
            field.entry.fbind(
                "text",
                lambda _, text: setattr(self, "step", replace(self.step, text=one_line(text) or EXAMPLE)),
            )
            parts.append(field.widget)
        if "who" in fields:
            choices = [
                Button(
                    capital(WHO[who]),
                    partial(self._set, who=who),
                    colour=theme.CREAM if who == step.who else theme.RAISED,
                    size=16,
                )
                for who in self._form.who
                if who != "named"
            ]
            parts.append(grid(choices, 2, 52))
        if "count" in fields:
            parts.append(stepper("Cards", "", step.count, 1, MAX_COUNT, lambda count: self._set(count=count)))
        if "faces" in fields:
            parts += [
                switch(spoken(face), "", face in step.faces, partial(self._answers, face))
                for face in self._faces
            ]
        return self.panel(
            describe(step),
            *parts,
            foot=primary("Done", self.leaving(lambda: self._done(self.step))),
            width=620,
        )

    def _set(self, **fields: Any) -> None:
        self.change(step=replace(self.step, **fields))

    def _answers(self, face: str, answers: bool) -> None:
        others = tuple(other for other in self.step.faces if other != face)
        self._set(faces=(*others, face) if answers or not others else others)


def one_line(typed: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in typed).split())


class Words(Sheet):
    def __init__(self, shell: Shell, title: str, hint: str, done: Callable[[str], bool]) -> None:
        super().__init__(shell)
        self._title, self._hint, self._done = title, hint, done

    def build(self) -> Any:
        def finish() -> None:
            if not one_line(field.text):
                self.shell.toast("Type the rule first.")
            elif self._done(one_line(field.text)):
                self.close()

        field = Field(self._hint, "", LONGEST_TEXT, finish)
        return self.panel(self._title, field.widget, foot=primary("That’s our rule", finish, "check"))
