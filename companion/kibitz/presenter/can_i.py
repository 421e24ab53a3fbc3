"""The questions under “Can I…?” and their answers, for any game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kibitz.presenter.format import sentences
from kibitz.rules import games
from kibitz.rules.events import Rule


class Reply(NamedTuple):
    allowed: bool | None
    """It is None where the question does not ask for a yes or a no."""
    title: str
    detail: str = ""
    rule: Rule | None = None
    """This house rule would allow the move."""

    @property
    def speech(self) -> str:
        return sentences(self.title, self.detail)


class RulesQuestion(NamedTuple):
    id: str
    text: str
    faces: tuple[str, ...]
    """These are the face keys of the cards that it is about."""
    reply: Callable[[], Reply]
    icon: str = ""
    """With none, the last of the cards stands for the question."""


def rule_allowing(state: games.AnyState, allows: Callable[[Any], object]) -> Rule | None:
    """Returns the first house rule whose switching leaves a state that `allows` accepts, if there is one."""
    for name in (rule.name for rule in games.house_rules(state.edition) if rule.kind == "switch"):
        rule = Rule(name, not state.rules.value(name))
        changed, foul = games.apply(state, rule)
        if not foul and allows(changed):
            return rule
    return None
