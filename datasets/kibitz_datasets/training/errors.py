"""Counts the tracker's errors in filmed rounds, for the follower's `CameraErrors` and for the simulator."""

import argparse
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from kibitz.follow.uno.directions import Kind, cues_of
from kibitz.follow.uno.model import CameraErrors
from kibitz.rules.events import Draw, Play, Take
from kibitz_datasets.filmer.marking import Observed, Truth, as_last_reported, load_round
from kibitz_vision.observations import DrawSeen, PileChange

_SAME_MOMENT = 0.8
_STRAY = 35.0
"""Degrees from a player's usual direction beyond which a cue points somewhere else."""
_QUARTILE = 0.741
"""The median size of Student's t with four degrees of freedom."""


def count_errors(rounds: Iterable[tuple[Truth, Observed]]) -> dict[str, float]:
    counts = Counter[str]()
    turns: defaultdict[Kind, list[float]] = defaultdict(list)
    odds: dict[str, list[float]] = {"draw": [], "idle": []}
    for truth, observed in rounds:
        directions: defaultdict[tuple[str, Kind], list[float]] = defaultdict(list)
        seen = as_last_reported(observed)
        changes = [one for one in seen if isinstance(one, PileChange) and one.laid > 0.5]
        draws = [one for one in seen if isinstance(one, DrawSeen)]
        moves = [move for move in truth.moves if isinstance(move.event, Play | Draw | Take)]
        last = math.inf
        for move in (move for move in moves if move.time < observed[-1][0] - _SAME_MOMENT):
            time, event = move.time, move.event
            if isinstance(event, Play):
                near = [one for one in changes if move.is_at(one.time, _SAME_MOMENT)]
                named = [one for one in near if one.names and one.names[0][0] == event.card]
                clear = any(one.names and one.names[0][1] > 0.97 for one in near)
                counts.update(plays=1, play_missed=not near, misread=clear and not named)
                for cue in cues_of(named[0].arm, CameraErrors()) if named else ():
                    directions[event.player, cue.kind].append(cue.direction)
                odds["idle"] += [_odds(one) for one in draws if last + _SAME_MOMENT / 2 < one.time < time]
            elif isinstance(event, Draw) and event.count == 1:
                there = (one for one in draws if abs(one.time - time) < _SAME_MOMENT)
                draw = max(there, key=_odds, default=None)
                counts.update(draws=1, draw_missed=draw is None)
                odds["draw"] += [_odds(draw)] if draw else []
                if draw and draw.to is not None:
                    directions[event.player, Kind.CARD].append(draw.to)
            last = time
        for (_, kind), some in directions.items():
            turns[kind] += _turns(some) if len(some) > 3 else []
    plays, drawn = max(1, counts["plays"]), max(1, counts["draws"])
    rates: dict[str, float] = {"plays": counts["plays"], "draws": counts["draws"]}
    rates |= {name: counts[name] / plays for name in ("play_missed", "misread")}
    rates |= {"draw_missed": counts["draw_missed"] / drawn, "idle_reaches": len(odds["idle"]) / plays}
    for name, some in odds.items():
        if some:
            middle = rates[f"{name}_odds"] = statistics.median(some)
            rates[f"{name}_odds_spread"] = statistics.median(abs(one - middle) for one in some) / _QUARTILE
    for kind, some in turns.items():
        if some:
            rates[f"{kind.name.lower()}_spread"] = statistics.median(some) / _QUARTILE
            rates[f"{kind.name.lower()}_stray"] = statistics.fmean(turn > _STRAY for turn in some)
    return rates


def _odds(draw: DrawSeen) -> float:
    return math.log(draw.taken / (1 - draw.taken))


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
