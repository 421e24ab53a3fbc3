"""Fits the tracker's `draw_weights` to filmed rounds, and prints them."""

import argparse
from itertools import pairwise

import numpy as np

from kibitz_datasets.filmer import film_round
from kibitz_datasets.filmer.timeline import Timeline
from kibitz_vision.pixels import Floats
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.tracking import Watcher
from kibitz_vision.tracking.draws import DrawEvidence

Visit = tuple[float, DrawEvidence]
_SAME_MOMENT = 0.6
"""Seconds between a visit and a card leaving the pile, within which the one may be the other."""
_RIDGE = 0.3


def visits(seed: int) -> list[tuple[DrawEvidence, bool]]:
    """Each visit to a pile of backs in one round, and whether it was a draw."""
    filmed, watcher = film_round(seed, players=2 + seed % 4), Watcher(Recogniser())
    seen: set[Visit] = set()
    for frame in filmed.frames():
        watcher.see(frame)
        if watcher.tracker:
            seen.update(pile.judged for pile in watcher.tracker.draw_piles if pile.judged)
    return labelled(sorted(seen), filmed.timeline)


def labelled(seen: list[Visit], timeline: Timeline) -> list[tuple[DrawEvidence, bool]]:
    """Of several visits at the time of one draw, only the one nearest to the pile is kept."""
    draws = [time for (_, old), (time, new) in pairwise(timeline.layouts) if old.draws != new.draws]
    rows = [
        (evidence, False) for at, evidence in seen if all(abs(at - time) > _SAME_MOMENT for time in draws)
    ]
    for time in draws:
        if near := [evidence for at, evidence in seen if abs(at - time) <= _SAME_MOMENT]:
            rows.append((min(near, key=lambda evidence: evidence.gap), True))
    return rows


def fit(rows: list[tuple[DrawEvidence, bool]]) -> Floats:
    """A logistic regression's constant and weights, by Newton's method."""
    inputs, drawn = np.array([(1, *evidence) for evidence, _ in rows]), np.array([drawn for _, drawn in rows])
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (drawn - chances) - _RIDGE * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    rows = [row for seed in range(parser.parse_args().rounds) for row in visits(seed)]
    print(f"{len(rows)} visits, {sum(drawn for _, drawn in rows)} draws:", fit(rows).round(1).tolist())


if __name__ == "__main__":
    main()
