"""The ways in which a latecomer can join a game."""

from typing import NamedTuple

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import number
from kibitz.rules import events as ev
from kibitz.rules.uno import State


class WayToJoin(NamedTuple):
    label: str
    events: tuple[ev.Event, ...]


def starting_score(state: State) -> int:
    """Returns a latecomer's total. Where the lowest wins it is the worst, or arriving late would win."""
    scores = state.scores()
    return (
        max(map(scores.__getitem__, state.players)) if state.rules.lowest_wins and state.keeps_points else 0
    )


def joining_note(state: State) -> str:
    if score := starting_score(state):
        return _("They start level with the highest score, {points}.").format(points=number(score))
    return _("They start with no points.")


def ways_to_join(state: State, player: str, after: str) -> list[WayToJoin]:
    """Returns the choices for a player who sits down after another. In mid-round there are two."""
    score = (ev.SetScore(player, points),) if (points := starting_score(state)) else ()
    ways = [WayToJoin(_("Wait for the next round"), (ev.Join(player, after), *score))]
    if state.turn:
        count = state.rules.hand_size
        label = ngettext("Deal {count} card now", "Deal {count} cards now", count).format(count=count)
        ways.append(WayToJoin(label, (ev.Join(player, after, count), *score)))
    return ways
