"""What the presenter needs of each card game."""

from typing import Any, Protocol

from kibitz.journal import Move
from kibitz.presenter.can_i import RulesQuestion
from kibitz.presenter.context import PromptContext
from kibitz.presenter.values import Announcement, GameView
from kibitz.rules.cards import Card
from kibitz.rules.events import Event
from kibitz.session.snapshot import Snapshot


class GamePresenter(Protocol):
    """The functions that each game's `table` module offers."""

    def present(self, context: PromptContext[Any]) -> GameView: ...

    def announce(self, snapshot: Snapshot[Any], before: Snapshot[Any]) -> Announcement | None: ...

    def nudge(self, context: PromptContext[Any]) -> Announcement | None: ...

    def describe(self, move: Move[Any]) -> str: ...

    def card_captions(self, state: Any) -> dict[Card, str]: ...

    def plain_moves(self, state: Any, player: str) -> list[tuple[str, Event]]: ...

    def rules_questions(self, state: Any) -> list[RulesQuestion]: ...
