"""Follows a saved round again, and compares the result with the log that its players corrected."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.journal import Move
from kibitz.rules import events as ev
from kibitz.rules import games
from kibitz.rules.files import read_text, split_lines
from kibitz.rules.log import read_log
from kibitz.rules.notation import format_event
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.session.observation_log import MAX_BYTES, Input, SavedRound, read_observations
from kibitz.session.taps import LineChange, TappedEdit, TappedLine, TappedRedo, TappedUndo
from kibitz.storage.records import Settings
from kibitz.transcript import Transcript

_SEEN = (
    *(ev.Play, ev.PlaySeveral, ev.Flip, ev.Draw, ev.Wins, ev.Points, ev.TurnUp),
    *(ev.Count, ev.SetTop, ev.SetTurn, ev.SetDirection, ev.SetSide, ev.SetTable, ev.SetFigure),
)
"""The lines that are tapped only because the camera missed something, unless the referee asks for them."""
_COMPARED = "round_winner", "scores", "hands", "turn", "top", "tables", "centre", "figures"


def load_round(path: Path) -> SavedRound:
    """Returns the round in a file, whose logs are sound. Raises `KibitzError`."""
    try:
        saved = read_observations(split_lines(read_text(path, MAX_BYTES)))
        try:
            read_log(saved.header)
        except KibitzError as error:
            raise KibitzError(f"in its header, {error}") from None
        for move in _corrected_moves(saved) if saved.corrected else ():
            if move.event is None and move.foul:
                raise KibitzError(f"in its corrected log, {move.entry.text!r}: {move.foul.message}")
    except KibitzError as error:
        raise KibitzError(f"{path}: {error}") from None
    return saved


def replayed(saved: SavedRound, on_failure: Callable[[KibitzError], object] | None = None) -> Transcript:
    """Returns the round followed again with every tap. A follower's failure is raised unless it is taken."""
    transcript = Transcript(_new_match(saved, on_failure))
    for now, given in saved.inputs:
        transcript.take(given, now)
    return transcript


def differences(saved: SavedRound, on_failure: Callable[[KibitzError], object] | None = None) -> list[str]:
    """Returns each way in which a report, followed without its corrections, differs from its corrected log.

    What no camera can know is still tapped in: colours, calls, challenges, answers, the losers' points.
    """
    wanted = _corrected_moves(saved)
    stood = {move.event for move in wanted}
    match = _new_match(saved, on_failure)
    for _, given in saved.inputs:
        if told := _without_corrections(given, match, stood):
            match.take(told)
    start = match.replay.start
    return list(_compared(list(_facts(wanted, start)), list(_facts(match.replay.moves, start))))


def _new_match(saved: SavedRound, on_failure: Callable[[KibitzError], object] | None = None) -> Match:
    match = Match.in_memory([saved.header])
    match.on_failure = on_failure or match.on_failure
    return match


def _corrected_moves(saved: SavedRound) -> Sequence[Move[Any]]:
    match = _new_match(saved)
    match.change_settings(Settings())  # so that no follower adds to it
    match.edit([add(line) for line in saved.corrected or ()])
    return match.replay.moves


def _without_corrections(given: Input, match: Match, stood: set[ev.Event]) -> Input | None:
    if isinstance(given, TappedLine):
        given = TappedEdit(given.time, (LineChange(new=given.text),))
    if not isinstance(given, TappedEdit):
        return None if isinstance(given, TappedUndo | TappedRedo) else given
    game, state, told = match.replay.game, match.replay.state, []
    for change in given.changes:
        try:
            event = game.parse(state, change.new)
        except KibitzError:  # it only removes a line, or names a card that this replay has not met
            continue
        after, foul = game.apply(state, event)
        if (
            not change.old
            and event in stood
            and not _is_correction(event, state)
            and (change.back or not foul)
        ):
            told.append(change)
            state = after
    return replace(given, changes=tuple(told), confirms=False) if told else None


def _is_correction(event: ev.Event, state: Any) -> bool:
    if isinstance(event, ev.Points):  # before the round is won, it also says who won it
        return not getattr(state, "round_winner", None)
    return isinstance(event, _SEEN) and not (isinstance(event, ev.Draw) and getattr(state, "question", None))


def _facts(moves: Sequence[Move[Any]], start: Any) -> Iterator[tuple[str, float]]:
    """Yields what a camera can know, each with its time if any: the cards played, and how rounds ended."""
    for number, move in enumerate(moves):
        if isinstance(move.event, ev.Play):
            play = format_event(replace(move.event, colour=None))
            yield f"{play} (a foul)" if move.foul else play, move.entry.seen_at
        elif isinstance(move.event, ev.Deal) and number:
            yield from _standing(move.before)
    yield from _standing(moves[-1].after if moves else start)


def _standing(state: Any) -> Iterator[tuple[str, float]]:
    summary = games.summary(state)
    for key in _COMPARED:
        if value := summary.get(key):
            words = (
                ", ".join(f"{name} {one}" for name, one in value.items())
                if isinstance(value, dict)
                else value
            )
            yield f"{key.replace('_', ' ')}: {words}", 0.0


def _compared(wanted: Sequence[tuple[str, float]], found: Sequence[tuple[str, float]]) -> Iterator[str]:
    matcher = SequenceMatcher(None, [one for one, _ in wanted], [one for one, _ in found], autojunk=False)
    for tag, start, end, found_start, found_end in matcher.get_opcodes():
        sides = ("the corrected log", wanted[start:end]), ("the replay", found[found_start:found_end])
        for side, facts in sides if tag != "equal" else ():
            for fact, time in facts:
                yield f"only {side} has {fact}" + (f" at t={time:.1f}" if time else "")
