"""Settling an argument about the rules."""

from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import rule_in_words
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.kit import card, grid, primary, sheet, tile
from kibitz.presenter.pages.parts import Align, Button, PageView, Part, Style, Text
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.uno.can_i import question, reply, what_fits
from kibitz.rules import events as ev
from kibitz.rules.cards import face_of
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.rules.uno.examples import Example, examples
from kibitz.session.snapshot import Snapshot
from kibitz.session.uno.corrections import backdated

FITS = "fits"


class CanI(TableSheet):
    """Lists the usual questions, and then shows and speaks the answer to one."""

    def __init__(self, table: GamePage) -> None:
        super().__init__(table)
        self.asked: Example | str = ""
        """The example that was asked about, `FITS`, or empty while the list shows."""

    def show(self, snapshot: Snapshot[Any]) -> None:
        self.change(asked="" if self.asked == FITS and not what_fits(self.state) else self.asked)

    def describe(self) -> PageView:
        if isinstance(self.asked, Example):
            return self._reply(self.asked)
        if self.asked:
            fits = Text(what_fits(self.state), Style.TITLE, "gold", Align.CENTRE)
            return self._answer(_("What fits now?"), self._cards(self.state.top), fits)
        state = self.state
        tiles = [
            tile(
                question(state, example),
                "",
                partial(self._ask, example),
                card(self._face(example.cards[-1]), 42) if example.cards else "draw",
                id=" ".join([example.dispute, *map(face_of, example.cards)]),
            )
            for example in examples(state)
        ]
        if what_fits(state):
            tiles.insert(0, tile(_("What fits now?"), "", partial(self._ask, FITS), "help", True, id=FITS))
        return sheet(_("Can I…?"), grid(tiles, (3, 2, 1), 66), width=920)

    def _face(self, name: str) -> str:
        return face_key(name, self.state.deck.titles.get(name, ""), self.state.side)

    def _cards(self, *names: str) -> Part | None:
        return grid((card(self._face(name), 0) for name in names), len(names), 120) if names else None

    def _reply(self, example: Example) -> PageView:
        told, allow = reply(self.state, example), None
        if rule := told.rule:
            description = _(HOUSE_RULES[rule.name].description) if rule.value else ""
            detail = "\n".join(filter(None, [rule_in_words(rule.name, rule.value), description]))
            allow = tile(
                _("Allow it in our house"), detail, partial(self._allow, rule), "sliders", id="allow"
            )
        return self._answer(
            question(self.state, example),
            self._cards(*example.cards),
            Text(told.title, Style.HERO, "good" if told.allowed else "alert", Align.CENTRE),
            Text(told.detail, Style.HEADING, align=Align.CENTRE) if told.detail else None,
            allow,
        )

    def _answer(self, title: str, *body: Part | None) -> PageView:
        another = Button(_("Ask another"), partial(self.change, asked=""), "help")
        return sheet(title, *body, foot=[another, primary(_("Play on"), self.close)])

    def _ask(self, asked: Example | str) -> None:
        self.change(asked=asked)
        self._speak()

    def _speak(self) -> None:
        if asked := self.asked:
            state = self.state
            self.table.say(reply(state, asked).speech if isinstance(asked, Example) else what_fits(state))

    def _allow(self, rule: ev.Rule) -> None:
        self.nav.edit(*backdated(self.table.snapshot.replay, rule), then=lambda _saved: self._speak())
