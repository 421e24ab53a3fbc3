"""Counts the tracker's errors in filmed rounds, for the follower's `CameraErrors` and for the simulator."""

import argparse
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from kibitz.follow.uno.seats import Cue, cues_of
from kibitz.rules.events import Draw, Play
from kibitz_datasets.filmer.marking import Observed, Truth, as_last_reported, load_round
from kibitz_vision.observations import DrawSeen, PileChange

_SAME_MOMENT = 0.8
_STRAY = 35.0
"""Degrees from a player's usual direction beyond which a cue points somewhere else."""
_QUARTILE = 0.741
"""The median size of Student's t with four degrees of freedom."""


def count_errors(rounds: Iterable[tuple[Truth, Observed]]) -> dict[str, float]:
    counts = Counter[str]()
    turns: defaultdict[Cue, list[float]] = defaultdict(list)
    for truth, observed in rounds:
        directions: defaultdict[tuple[str, Cue], list[float]] = defaultdict(list)
        seen = as_last_reported(observed)
        changes = [one for one in seen if isinstance(one, PileChange) and one.laid > 0.5]
        draws = [one for one in seen if isinstance(one, DrawSeen)]
        for time, event, *_ in (move for move in truth.moves if move.time < observed[-1][0] - _SAME_MOMENT):
            if isinstance(event, Play):
                near = [one for one in changes if abs(one.time - time) < _SAME_MOMENT]
                named = [one for one in near if one.names and one.names[0][0] == event.card]
                clear = any(one.names and one.names[0][1] > 0.97 for one in near)
                counts.update(plays=1, play_missed=not near, misread=clear and not named)
                for cue, direction in cues_of(named[0].arm) if named else ():
                    directions[event.player, cue].append(direction)
            elif isinstance(event, Draw) and event.count == 1:
                draw = max(
                    (one for one in draws if abs(one.time - time) < _SAME_MOMENT),
                    key=lambda one: one.taken,
                    default=None,
                )
                counts.update(
                    draws=1, draw_missed=draw is None, draw_doubted=draw is not None and draw.taken < 0.5
                )
                if draw and draw.to is not None:
                    directions[event.player, Cue.CARD].append(draw.to)
        for (_, cue), some in directions.items():
            turns[cue] += _turns(some) if len(some) > 3 else []
    rates: dict[str, float] = {"plays": counts["plays"], "draws": counts["draws"]}
    rates |= {name: counts[name] / max(1, counts["plays"]) for name in ("play_missed", "misread")}
    rates |= {name: counts[name] / max(1, counts["draws"]) for name in ("draw_missed", "draw_doubted")}
    for cue, some in turns.items():
        if some:
            rates[f"{cue.name.lower()}_spread"] = statistics.median(some) / _QUARTILE
            rates[f"{cue.name.lower()}_stray"] = statistics.fmean(turn > _STRAY for turn in some)
    return rates


def _turns(directions: list[float]) -> list[float]:
    """Returns how far each direction is from the most central of the others, in degrees."""
    gaps = np.abs((np.subtract.outer(directions, directions) + 180) % 360 - 180)
    return np.delete(gaps[middle := gaps.sum(axis=1).argmin()], middle).tolist()  # type: ignore[no-any-return]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where `benchmarks.rounds --keep` has saved its rounds")
    rounds = map(load_round, sorted(parser.parse_args().folder.glob("*.jsonl")))
    for name, rate in count_errors(rounds).items():
        print(f"{name}: {rate:.3g}")


if __name__ == "__main__":
    main()
