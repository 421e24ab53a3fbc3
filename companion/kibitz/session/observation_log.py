"""A round's observations and taps as JSON lines, which a `Match` can follow again without the film."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, get_args

from kibitz.errors import KibitzError
from kibitz_vision import observations as seen

FORMAT = 1
MAX_BYTES = 50_000_000


@dataclass(frozen=True, slots=True)
class TappedLine:
    """A line that the players added to the log."""

    time: float
    text: str


@dataclass(frozen=True, slots=True)
class TappedAnswer:
    """An answer to whichever question was open."""

    time: float
    answer: str


Input = seen.Observation | TappedLine | TappedAnswer
_TYPES = {kind.__name__: kind for kind in (*get_args(Input), seen.Arm, seen.Place, seen.LaidCard, seen.Lying)}


def opening_line(header: str) -> str:
    """Returns the file's first line, which holds the lines of the log that come before the first card."""
    return json.dumps({"format": FORMAT, "header": header})


def input_line(value: Input, now: float) -> str:
    """Returns the line for an input that came at the time `now`, which may be later than its own."""
    return json.dumps([round(now, 3), value], default=_plain)


def _plain(value: Any) -> Any:
    if not is_dataclass(value):
        return float(value)  # one of NumPy's numbers
    return {
        "type": type(value).__name__,
        **{field.name: getattr(value, field.name) for field in fields(value)},
    }


def read_observations(lines: Sequence[str]) -> tuple[str, list[tuple[float, Input]]]:
    """Returns the log's opening lines, and each input with its time. Raises `KibitzError` if it cannot."""
    values = list(_parsed(lines))
    opening = values[0][1] if values else None
    if not (isinstance(opening, dict) and isinstance(opening.get("header"), str)):
        raise KibitzError("these are no saved observations: `kibitz watch --observations FILE` saves some")
    if opening.get("format") != FORMAT:
        raise KibitzError(
            f"these observations are in format {opening.get('format')}: update Kibitz to read them"
        )
    inputs = []
    for number, value in values[1:]:
        match value:
            case [int() | float() as now, given] if isinstance(given, Input) and isinstance(
                given.time, int | float
            ):
                inputs.append((float(now), given))
            case _:
                raise KibitzError(f"line {number}: this is no time with an observation or a tap")
    return opening["header"], inputs


def _parsed(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line, object_hook=_typed)
        except (ValueError, TypeError, RecursionError) as error:
            raise KibitzError(f"line {number}: {error}") from None


def _typed(data: dict[str, Any]) -> Any:
    if "type" not in data:
        return data
    if (kind := _TYPES.get(data["type"])) is None:
        raise ValueError(f"{data['type']!r} is no kind of observation")
    values = {name: _frozen(value) for name, value in data.items() if name != "type"}
    if kind is seen.CameraStatus:
        values["state"] = seen.CameraState(values.get("state", ""))
    return kind(**values)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
