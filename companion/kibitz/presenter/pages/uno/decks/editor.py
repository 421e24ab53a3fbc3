"""The card editors: a name, a look, and an effect that is picked from a list or built from steps."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import capital, one_line
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.kit import (
    card,
    colour_key,
    column,
    grid,
    heading,
    icon_button,
    lit,
    note,
    primary,
    row,
    scroll,
    sheet,
    split,
    stepper,
    switch,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Button, Column, Field, PageView, Part, Row
from kibitz.presenter.pages.uno.decks.common_effects import common_effects
from kibitz.rules import uno
from kibitz.rules.cards import Card, card_named, is_card_name, spoken
from kibitz.rules.events import Write
from kibitz.rules.steps import FORMS, MAX_COUNT, MAX_STEPS, WHO, Do, Form, Step, describe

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


class EffectEditor(Page):
    """A sheet that edits one card's `steps`. `kinds` are the cards that it will be played with."""

    def __init__(self, nav: Navigator, edition: uno.Edition, kinds: Iterable[uno.Kind]) -> None:
        super().__init__(nav)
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

    def effect_column(self) -> Column:
        lines = [self._line(place) for place in range(len(self.steps))]
        pick = partial(self.nav.open, CommonEffects(self))
        add = (
            Button(_("Add a step"), pick, "plus")
            if self.steps
            else Button(_("Pick what it does"), pick, "list", "cream")
        )
        return column(
            heading(_("What it does")),
            scroll(*lines, add if len(self.steps) < MAX_STEPS else None),
            weight=1.3,
        )

    def may_add(self, *steps: Step) -> bool:
        """Returns whether these steps could come next. Any may, while the card is flawed already."""
        longer = (*self.steps, *steps)
        return len(longer) <= MAX_STEPS and bool(self.why_not(self.steps) or not self.why_not(longer))

    def _line(self, place: int) -> Row:
        step = self.steps[place]
        drop = partial(self.change, steps=self.steps[:place] + self.steps[place + 1 :])
        told = tile(
            describe(step),
            "",
            partial(self.adjust, step, place),
            MARKS.get(step.do, "cards"),
            id=f"step {place}",
        )
        remove = icon_button(_("Remove step {number}").format(number=place + 1), "close", drop)
        return row(told, remove)

    def adjust(self, step: Step, place: int) -> None:
        """Puts the step at this place, once its who, how many and words are settled."""

        def put(done: Step) -> None:
            self.change(steps=(*self.steps[:place], done, *self.steps[place + 1 :]))

        form = next(form for form in FORMS if form.do is step.do)
        self.nav.open(StepSheet(self, form, step, put)) if form.fields else put(step)


def name_field(hint: str, typed: str, change: Callable[[str], object]) -> Field:
    return Field(hint, typed, max(LONGEST_TITLE, len(typed)), change)


class CardEditor(EffectEditor):
    """For a card written during a game. `done` gets what was written, and says whether it was accepted.

    A `fixed` card keeps its name. With a `title` too, the steps are extra ones for every card like it.
    """

    def __init__(
        self,
        nav: Navigator,
        state: uno.State,
        done: Callable[[Write], bool],
        fixed: Card = "",
        title: str = "",
    ) -> None:
        super().__init__(nav, state.edition, state.deck.kinds.values())
        self._colours, self._done, self._fixed = state.colours, done, fixed
        self._title = title or (capital(spoken(fixed)) if fixed else _("Make a card"))
        self._needs_steps = bool(title)
        self.look, self.typed = "wild", ""
        self.steps = state.deck.kind(fixed).effect.steps if fixed and not title else ()

    def card(self) -> Card:
        return self._fixed or card_named(self.look, one_line(self.typed) or "customizable")

    def describe(self) -> PageView:
        body = split(card(self._fixed, 0) if self._fixed else self._looks(), self.effect_column())
        foot = [primary(_("That’s our card"), self._finish, "check")]
        return sheet(self._title, body, foot=foot, width=860)

    def _looks(self) -> Column:
        wild = Button(spoken("wild"), partial(self.change, look="wild"), tint=lit(self.look == "wild"))
        colours = (
            colour_key(name, partial(self.change, look=name), name == self.look) for name in self._colours
        )
        field = name_field(_("Name it, such as Storm"), self.typed, lambda typed: self.change(typed=typed))
        return column(
            field, grid([*colours, wild], 5, 52), card(face_key(self.card(), one_line(self.typed)), 0)
        )

    def _finish(self) -> None:
        title = None if self._fixed else one_line(self.typed)
        if title == "" or not is_card_name(self.card()):
            self.nav.toast(_("Give your card a name first."))
        elif self._needs_steps and not self.steps:
            self.nav.toast(_("Add a step first."))
        elif why := self.why_not(self.steps):
            self.nav.toast(why)
        elif self._done(Write(self.card(), self.steps, title)):
            self.close()


class CommonEffects(Page):
    def __init__(self, editor: EffectEditor) -> None:
        super().__init__(editor.nav)
        self._editor = editor

    def describe(self) -> PageView:
        tiles = [
            tile(
                effect.title,
                " ".join(map(describe, effect.steps)),
                self.leaving(partial(self._pick, effect.steps)),
                MARKS.get(effect.steps[0].do, "cards"),
            )
            for effect in common_effects(self._editor.draw_faces())
            if all(step.faces or "{faces}" not in step.do for step in effect.steps)
            and self._editor.may_add(*effect.steps)
        ]
        more = Button(_("More…"), self.leaving(lambda: self.nav.open(Steps(self._editor))), "plus")
        return sheet(_("What does it do?"), *tiles, foot=[more], width=680)

    def _pick(self, steps: tuple[Step, ...]) -> None:
        editor = self._editor
        editor.change(steps=(*editor.steps, *steps[:-1]))
        editor.adjust(steps[-1], len(editor.steps))


class Steps(Page):
    """Every step that could come next."""

    def __init__(self, editor: EffectEditor) -> None:
        super().__init__(editor.nav)
        self._editor = editor

    def describe(self) -> PageView:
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
            if editor.may_add(step):
                add = self.leaving(partial(editor.adjust, step, len(editor.steps)))
                tiles.append(tile(describe(step), "", add, MARKS.get(step.do, "cards")))
        hint = note(_("You can change who, how many and the words next."))
        return sheet(_("Add a step"), hint, *tiles, width=680)


class StepSheet(Page):
    def __init__(self, editor: EffectEditor, form: Form, step: Step, done: Callable[[Step], object]) -> None:
        super().__init__(editor.nav)
        self._faces, self._form, self._done = uno.answerable_faces(editor.kinds), form, done
        self.step, self._example = step, step.text

    def describe(self) -> PageView:
        step, fields, parts = self.step, self._form.fields, list[Part]()
        if "text" in fields:
            parts.append(Field(self._example, step.text, max(LONGEST_TEXT, len(step.text)), self._type))
        if "who" in fields:
            choices = [
                Button(
                    capital(_(WHO[who])),
                    partial(self._set, who=who),
                    tint=lit(who == step.who),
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
        foot = [primary(_("Done"), self.leaving(lambda: self._done(self.step)))]
        return sheet(describe(step), *parts, foot=foot, width=620)

    def _type(self, text: str) -> None:
        self._set(text=one_line(text) or self._example)

    def _set(self, **fields: Any) -> None:
        self.change(step=replace(self.step, **fields))

    def _answers(self, face: str, answers: bool) -> None:
        others = tuple(other for other in self.step.faces if other != face)
        self._set(faces=(*others, face) if answers or not others else others)


class Words(Page):
    """Asks for a rule in the players' own words. `done` says whether it was accepted."""

    def __init__(self, nav: Navigator, title: str, hint: str, done: Callable[[str], bool]) -> None:
        super().__init__(nav)
        self._title, self._hint, self._done = title, hint, done
        self.typed = ""

    def describe(self) -> PageView:
        field = Field(self._hint, self.typed, LONGEST_TEXT, lambda typed: self.change(typed=typed), "done")
        return sheet(self._title, field, foot=[primary(_("That’s our rule"), self._finish, "check", "done")])

    def _finish(self) -> None:
        if not one_line(self.typed):
            self.nav.toast(_("Type the rule first."))
        elif self._done(one_line(self.typed)):
            self.close()
