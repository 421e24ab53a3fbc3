"""A round's observations and taps as JSON lines, which a `Match` can follow again without the film."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from kibitz import __version__
from kibitz.errors import KibitzError
from kibitz.session import taps
from kibitz_vision import observations as seen

FORMAT = 2
"""Format 1 is the same, less the corrected log and all taps but added lines and answers."""
MAX_BYTES = 50_000_000

Input = seen.Observation | taps.Tap
_PARTS = seen.Arm, seen.Place, seen.LaidCard, seen.Lying, taps.LineChange
_TYPES = {kind.__name__: kind for kind in (*get_args(Input), *_PARTS)}
_hints = cache(get_type_hints)


@dataclass(frozen=True, slots=True)
class SavedRound:
    header: str
    """The lines of the log that come before the first input."""
    inputs: Sequence[tuple[float, Input]]
    """Each input, with the time at which it came."""
    corrected: Sequence[str] | None = None
    """In a report, the lines that follow the header in the log as the players left it."""

    def text(self) -> str:
        """Returns the whole file."""
        opening = opening_line(self.header, report=self.corrected is not None)
        inputs = (input_line(one, now) for now, one in self.inputs)
        return "\n".join([opening, *map(json.dumps, self.corrected or ()), *inputs, ""])


def opening_line(header: str, report: bool = False) -> str:
    """Returns the file's first line, which holds the lines of the log that come before the first card."""
    return json.dumps({"format": FORMAT, "kibitz": __version__, "report": report, "header": header})


def input_line(value: Input, now: float) -> str:
    """Returns the line for an input that came at the time `now`, which may be later than its own."""
    return json.dumps([round(now, 3), value], default=_plain)


def _plain(value: Any) -> Any:
    if not is_dataclass(value):
        return value.item()  # one of NumPy's numbers
    return {
        "type": type(value).__name__,
        **{field.name: getattr(value, field.name) for field in fields(value)},
    }


def read_observations(lines: Sequence[str]) -> SavedRound:
    """Returns the round in a file's lines. Raises `KibitzError` if it cannot."""
    values = _parsed(lines)
    _, opening = next(values, (0, None))
    if not (isinstance(opening, dict) and isinstance(opening.get("header"), str)):
        raise KibitzError(
            "these are no saved observations: “Report this round” in the app saves some, "
            "and so does `kibitz watch --observations FILE`"
        )
    if opening.get("format") not in range(1, FORMAT + 1):
        raise KibitzError(
            f"these observations are in format {opening.get('format')}: update Kibitz to read them"
        )
    inputs: list[tuple[float, Input]] = []
    corrected: list[str] | None = [] if opening.get("report") else None
    for number, value in values:
        match value:
            case [now, given] if _fits(now, float) and isinstance(given, Input):
                inputs.append((float(now), given))
            case str() if corrected is not None:
                corrected.append(value)
            case _:
                raise KibitzError(f"line {number}: this is no time with an observation or a tap")
    return SavedRound(opening["header"], inputs, corrected)


def _parsed(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line, object_hook=_typed)
        except json.JSONDecodeError as error:
            cause = f"this is no whole line of JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
            raise KibitzError(f"line {number}: {cause}") from None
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
    hints = _hints(kind)
    for name, value in values.items():
        if name not in hints:
            raise ValueError(f"a {kind.__name__} has no {name!r}")
        if not _fits(value, hints[name]):
            raise ValueError(f"the {name!r} of a {kind.__name__} cannot be {value!r:.40}")
        if hints[name] in (int, bool):  # format 1 wrote each of NumPy's values as a float
            values[name] = hints[name](value)
    return kind(**values)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _fits(value: Any, hint: Any) -> bool:
    """Returns whether a value is of the type that a field is declared with."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if origin is tuple:
        if not isinstance(value, tuple):
            return False
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        return len(value) == len(parts) and all(map(_fits, value, parts))
    if hint in (int, float, bool):
        return isinstance(value, int | float) and -math.inf < value < math.inf
    return isinstance(value, hint)
