"""Settling an argument about the rules."""

from functools import partial

from kibitz.i18n import _
from kibitz.presenter import table as presenter
from kibitz.presenter.can_i import RulesQuestion
from kibitz.presenter.format import rule_in_words
from kibitz.presenter.pages.kit import card, grid, primary, sheet, tile
from kibitz.presenter.pages.parts import Align, Button, PageView, Style, Text, Tile
from kibitz.presenter.pages.table.page import TableSheet
from kibitz.rules.events import Rule
from kibitz.rules.house_rules import HOUSE_RULES


class CanI(TableSheet):
    """Lists the usual questions, and then shows and speaks the answer to one."""

    asked = ""
    """This is the id of the question. The list shows while no question has it."""

    def _questions(self) -> dict[str, RulesQuestion]:
        return {question.id: question for question in presenter.rules_questions(self.table.snapshot)}

    def describe(self) -> PageView:
        questions = self._questions()
        if self.asked in questions:
            return self._answer(questions[self.asked])
        tiles = [
            tile(one.text, "", partial(self._ask, one.id), one.icon or card(one.faces[-1], 42), id=one.id)
            for one in questions.values()
        ]
        return sheet(_("Can I…?"), grid(tiles, (3, 2, 1), 66), width=920)

    def _answer(self, question: RulesQuestion) -> PageView:
        told, faces = question.reply(), question.faces
        tint = {True: "good", False: "alert", None: "gold"}[told.allowed]
        return sheet(
            question.text,
            grid((card(face, 0) for face in faces), len(faces), 120) if faces else None,
            Text(told.title, Style.TITLE if told.allowed is None else Style.HERO, tint, Align.CENTRE),
            Text(told.detail, Style.HEADING, align=Align.CENTRE) if told.detail else None,
            self._offer(told.rule) if told.rule else None,
            foot=[
                Button(_("Ask another"), partial(self.change, asked=""), "help"),
                primary(_("Play on"), self.close),
            ],
        )

    def _offer(self, rule: Rule) -> Tile:
        description = _(HOUSE_RULES[rule.name].description) if rule.value else ""
        detail = "\n".join(filter(None, [rule_in_words(rule.name, rule.value), description]))
        return tile(_("Allow it in our house"), detail, partial(self._allow, rule), "sliders", id="allow")

    def _ask(self, question_id: str) -> None:
        self.change(asked=question_id)
        self._speak()

    def _speak(self) -> None:
        if question := self._questions().get(self.asked):
            self.table.say(question.reply().speech)

    def _allow(self, rule: Rule) -> None:
        self.nav.edit(*self.table.allowing(rule), then=lambda _saved: self._speak())
