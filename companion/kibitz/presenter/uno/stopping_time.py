"""The end of a game that is played until a time of day."""

from kibitz.i18n import _
from kibitz.presenter.context import logging
from kibitz.presenter.format import DAY, minutes_past_midnight, time_of_day
from kibitz.presenter.values import Option
from kibitz.rules.events import End
from kibitz.rules.uno import Phase, State
from kibitz.session.snapshot import Snapshot

STILL_LATE = 6 * 60
"""The time counts as past for this many minutes. A game that goes on the next day has its time again."""


def time_is_up(snapshot: Snapshot[State]) -> str:
    """Returns the words for a round that was scored after the time to stop; empty if it was not."""
    until, moves = snapshot.settings.until, snapshot.replay.moves
    if not (until and moves and snapshot.state.phase is Phase.SCORED):
        return ""
    if (minutes_past_midnight(moves[-1].entry.time) - until) % DAY >= STILL_LATE:
        return ""
    return _("It’s past {time}, so that was the last round.").format(time=time_of_day(until))


def end_option() -> Option:
    return Option("end", _("End the game"), logging(End()), icon="trophy", primary=True)
