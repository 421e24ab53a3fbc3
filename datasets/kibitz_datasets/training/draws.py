"""Fits the tracker's `draw_weights` to filmed rounds, and prints them."""

import argparse
from itertools import pairwise

import numpy as np

from kibitz.rules.events import Rule
from kibitz_datasets.filmer import FAMILY, Round, film_round
from kibitz_datasets.filmer.timeline import Timeline
from kibitz_vision.pixels import Floats
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.tracking import Watcher
from kibitz_vision.tracking.draw_evidence import DrawEvidence

Disturbance = tuple[float, DrawEvidence]
Example = tuple[DrawEvidence, bool]
_SAME_MOMENT = 0.6
"""Seconds between a disturbance and a card leaving the pile, within which the one may be the other."""
_RIDGE = 1.0
_SECONDS = 70.0
_NEAT = 0.15
"""The weight of a draw that leaves the top looking the same. The filmer has none, but a neat deck would."""
_UNDETECTED = 0.3
"""The weight of a draw whose card the detector misses, as it does those of unusual design."""


def short_round(seed: int) -> Round:
    """Returns the start of a round with small hands, which has many draws."""
    filmed = film_round(seed, "classic", 2 + seed % 4, [Rule("hand-size", 3)], FAMILY)
    filmed.timeline.seconds = min(filmed.timeline.seconds, _SECONDS)
    return filmed


def examples(seed: int) -> list[Example]:
    filmed, watcher = short_round(seed), Watcher(Recogniser())
    seen: set[Disturbance] = set()
    for frame in filmed.frames():
        watcher.see(frame)
        if watcher.tracker:
            seen.update(pile.judged for pile in watcher.tracker.draw_piles if pile.judged)
    return labelled(sorted(seen), filmed.timeline)


def labelled(seen: list[Disturbance], timeline: Timeline) -> list[Example]:
    """Returns each disturbance with whether it was a draw. Of several at one draw, the nearest was."""
    draws = [time for (_, old), (time, new) in pairwise(timeline.layouts) if old.draws != new.draws]
    nearest = (min(seen, key=lambda one: abs(one[0] - time - 0.15), default=None) for time in draws)
    drawn = {
        one for one, time in zip(nearest, draws, strict=True) if one and abs(one[0] - time) < _SAME_MOMENT
    }
    return [(evidence, (at, evidence) in drawn) for at, evidence in seen]


def fit(rows: list[Example]) -> Floats:
    """Returns a logistic regression's constant and weights, by Newton's method."""
    rng, idle = np.random.default_rng(0), [evidence for evidence, drawn in rows if not drawn]
    weighed = [(evidence, drawn, 1.0) for evidence, drawn in rows]
    for evidence in (evidence for evidence, drawn in rows if drawn):
        same = idle[rng.integers(len(idle))]
        weighed.append(
            (evidence._replace(as_seen=same.as_seen, aligned=same.aligned, turn=same.turn), True, _NEAT)
        )
        weighed.append((evidence._replace(back=0.0), True, _UNDETECTED))
    inputs = np.array([(1, *evidence) for evidence, _, _ in weighed])
    drawn, counts = (np.array([row[part] for row in weighed], float) for part in (1, 2))
    counts[drawn > 0] /= 1 + _NEAT + _UNDETECTED
    middle = np.append(0, inputs[:, 1:].mean(axis=0))  # so that the ridge does not pull on the constant
    inputs, weights = inputs - middle, np.zeros(inputs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (counts * chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (counts * (drawn - chances)) - _RIDGE * weights)
    weights[0] -= weights @ middle
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    rows = [row for seed in range(parser.parse_args().rounds) for row in examples(seed)]
    print(f"{len(rows)} disturbances, {sum(drawn for _, drawn in rows)} draws:", fit(rows).round(2).tolist())


if __name__ == "__main__":
    main()
