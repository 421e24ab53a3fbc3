"""The house rules in plain words, before a game or in the middle of one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import rule_value
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HOUSE_RULES, HouseRule, Rules
from kibitz.session.session import Snapshot
from kibitz.ui import theme
from kibitz.ui.kit.buttons import primary, segments, stepper, switch
from kibitz.ui.kit.layout import stack
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell

STEPS = {"target": 50, "knock-out": 5, "knock-out-bonus": 50}


class HouseRules(Sheet):
    def __init__(
        self,
        shell: Shell,
        catalogue: Sequence[HouseRule],
        current: Callable[[], Rules],
        change: Callable[[str, RuleValue], object],
    ) -> None:
        super().__init__(shell)
        self._catalogue, self._current, self._change = catalogue, current, change
        self._shown = current()

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._current() != self._shown:
            self.rebuild()

    def build(self) -> Any:
        self._shown = self._current()
        controls = [self._control(rule) for rule in self._catalogue]
        return self.panel(_("House rules"), *controls, foot=primary(_("Done"), self.close), width=640)

    def _control(self, rule: HouseRule) -> Any:
        value, change = self._shown.value(rule.name), partial(self._set, rule)
        if rule.kind == "switch":
            return switch(_(rule.title), _(rule.description), bool(value), change)
        if rule.kind == "number":
            step = STEPS.get(rule.name, 1)
            low = max(rule.low, step) if step > 1 and rule.low else rule.low
            return stepper(_(rule.title), _(rule.description), int(value), low, rule.high, change, step)
        values: tuple[RuleValue, ...] = False, *rule.choices
        options = {one: rule_value(one) for one in values}
        choice = backed(segments(options, value, change), theme.PANEL, 14)
        parts = stack(
            heading(_(rule.title), 18), paragraph(_(rule.description), 14.5), choice, pad=(14, 10), gap=5
        )
        return backed(parts, theme.RAISED, 14)

    def _set(self, rule: HouseRule, value: RuleValue) -> None:
        if other := self._current().conflict(rule.name, value):
            self.shell.toast(
                _("Turn off “{rule}” first: the two can’t both be on.").format(
                    rule=_(HOUSE_RULES[other].title)
                )
            )
            return
        self._change(rule.name, value)
        self.rebuild()
