"""A game that was played without Kibitz, of which only the result is known."""

from collections.abc import Sequence

from kibitz.journal import Journal
from kibitz.rules.events import Event
from kibitz.session import games
from kibitz.session.corrections import add
from kibitz.storage.records import Mode, Settings, Setup
from kibitz.storage.store import Store


def enter_result(store: Store, setup: Setup, events: Sequence[Event], when: float) -> None:
    """Adds the game with these lines to the history, as if it had been played at that time."""
    step = Journal().numbered(map(add, events), when)
    outcome = games.opening(setup).of(Journal().then(step)).outcome()
    store.create(setup, Settings(Mode.SCORES), outcome, when, [step])
