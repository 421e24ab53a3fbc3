"""Follows whole rounds at a family's table, to the losers' cards, and marks what is said and the score."""

import argparse
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

from kibitz.rules.editions import load_edition
from kibitz.rules.events import Draw, Play, Rule
from kibitz.teaching.lessons import cards_of
from kibitz_datasets.filmer import FAMILY, Round, film_round, invent_rig
from kibitz_datasets.filmer.marking import (
    SAME_MOMENT,
    Marks,
    Observed,
    Truth,
    as_last_reported,
    follow,
    load_round,
    observe,
    save_round,
)
from kibitz_datasets.filmer.simulated_observations import simulate
from kibitz_vision.observations import DrawSeen, LaidOut, PileChange, PileFound
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet

GAMES: tuple[tuple[str, tuple[Rule, ...]], ...] = (
    ("classic", ()),
    ("ariel", ()),
    ("hannah-montana", ()),
    ("remix", ()),
    ("classic", (Rule("stacking", True), Rule("jump-in", True))),
    ("remix-legacy", ()),
    ("classic", ()),
    ("flip", ()),
    ("no-mercy", ()),
    ("classic", ()),
)
ORDINARY = 20, 80
"""The fewest and the most plays in a round of ordinary length."""
OTHER_ORDER = 0.25
"""The share of tables whose first listed player is not the first from the picture's bottom edge."""
_BANDS = (0.1, 0.3), (0.3, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 0.99), (0.99, 1.01)


@dataclass(frozen=True)
class Result:
    seed: int
    edition: str
    plays: int
    alone: Marks
    answered: Marks
    taps: int
    counted: bool
    """Whether answering meant tapping the losers' cards in."""
    accusations: int
    cause: str
    """Why the winner or the score was wrong with no tap; empty if neither was."""
    beliefs: list[tuple[float, bool]]

    def __str__(self) -> str:
        marks = self.alone
        false = [f"{said.statement.kind} {said.statement.player} at {said.time:.0f}" for said in marks.false]
        return (
            f"{self.seed} {self.edition}, {self.plays} plays: winner {marks.winner}, score {marks.score}, "
            f"answered {self.answered.right}, UNO {marks.prompts}/{marks.prompts_due}, asked {marks.asked}, "
            f"false {false}, accusations {self.accusations} {self.cause}"
        )


def round_for(seed: int, draw_pile_in_view: bool = True) -> Round:
    """Returns the seed's table, with the first deal at it whose round is of ordinary length."""
    edition, rules = GAMES[seed % len(GAMES)]
    rng = np.random.default_rng([seed, 3])
    players = int(rng.integers(3 if edition == "remix-legacy" else 2, 6))
    rig = invent_rig(rng, players, draw_pile_in_view)
    first = int(rng.integers(1, players)) if rng.random() < OTHER_ORDER else 0
    rig = replace(rig, seats=rig.seats[first:] + rig.seats[:first])
    while True:
        filmed = film_round(int(rng.integers(1 << 31)), edition, players, rules, FAMILY, rig)
        if ORDINARY[0] <= filmed.log.count(" play ") <= ORDINARY[1]:
            return filmed


def _observed(seed: int, args: argparse.Namespace) -> tuple[Truth, Observed]:
    saved = args.keep / f"{seed}.jsonl" if args.keep else None
    if saved and saved.exists():
        return load_round(saved)
    filmed = round_for(seed, not args.no_draw_pile)
    if args.simulated:
        observed = simulate(filmed)
    else:
        cards = cards_of(load_edition(GAMES[seed % len(GAMES)][0]))
        observed = observe(filmed.frames(), Recogniser(None, CardSet(cards)))
    if saved:
        save_round(saved, filmed.log, observed)
    return Truth(filmed.log), observed


def was_observed(truth: Truth, observed: Observed) -> bool:
    """Returns whether the tracker reported every play by its name, every draw, and the losers' cards."""
    seen = as_last_reported(observed)
    for move in truth.moves:
        event, near = move.event, [one for one in seen if move.is_at(one.time, 1.5 * SAME_MOMENT)]
        names = {name for one in near if isinstance(one, PileChange | PileFound) for name, _ in one.names}
        if isinstance(event, Play) and not names & {event.card, "unknown"}:
            return False
        if isinstance(event, Draw) and not any(isinstance(one, DrawSeen) for one in near):
            return False
    left = truth.leftovers
    laid = (
        Counter(name for card in one.cards for name, _ in card.names[:1])
        for one in seen
        if isinstance(one, LaidOut)
    )
    return not (left and truth.moves[-1].after.keeps_points) or left in laid


def mark(seed: int, args: argparse.Namespace) -> Result:
    cv2.setNumThreads(1)
    truth, observed = _observed(seed, args)
    followed = follow(observed, truth)
    alone = Marks.of(followed, truth)
    helped = follow(observed, truth, answering=True) if alone.asked else followed
    cause = (
        "never observed"
        if not was_observed(truth, observed)
        else "outscored"
        if followed.truth_kept
        else "pruned"
    )
    result = Result(
        seed,
        GAMES[seed % len(GAMES)][0],
        len(truth.outcome.plays),
        alone,
        Marks.of(helped, truth),
        helped.taps,
        helped.counted,
        followed.false_accusations(truth.outcome),
        "" if alone.right else cause,
        followed.beliefs,
    )
    print(result, flush=True)
    return result


def summary(results: list[Result]) -> list[str]:
    alone = [result.alone for result in results]
    beliefs = [belief for result in results for belief in result.beliefs]
    bands = [[belief for belief in beliefs if low <= belief[0] < high] for low, high in _BANDS]
    answers = sum(result.taps for result in results)
    prompts, due = sum(marks.prompts for marks in alone), sum(marks.prompts_due for marks in alone)
    return [
        f"{len(results)} rounds, {sum(result.plays for result in results)} plays",
        f"right winner: {sum(marks.winner for marks in alone)}",
        f"right winner and score: {sum(marks.right for marks in alone)} with no tap, "
        f"{sum(result.answered.right for result in results)} with {answers} answers "
        f"and {sum(result.counted for result in results)} counts by hand",
        f"UNO prompts: {prompts} of {due}",
        f"fouls called: {sum(marks.fouls for marks in alone)} of {sum(marks.fouls_due for marks in alone)}",
        f"false statements: {dict(Counter(said.statement.kind for marks in alone for said in marks.false))}",
        f"false accusations: {sum(result.accusations for result in results)}",
        f"questions and hedges a round: {fmean(marks.asked for marks in alone):.1f}",
        f"failures: {dict(Counter(result.cause for result in results if result.cause))}",
        *(
            f"counts held at {fmean(chance for chance, _ in band):.3f} "
            f"are right {fmean(true for _, true in band):.3f} of {len(band)} times"
            for band in bands
            if band
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--first-seed", type=int, default=1000)
    add("--rounds", type=int, default=50)
    add("--simulated", action="store_true", help="simulate the observations, and film nothing")
    add("--keep", type=Path, metavar="FOLDER", help="save the observations here, and use any that are there")
    add("--no-draw-pile", action="store_true", help="film with the draw pile out of view")
    add("--jobs", type=int, default=1)
    args = parser.parse_args()
    with Pool(args.jobs) as pool:
        results = pool.map(partial(mark, args=args), range(args.first_seed, args.first_seed + args.rounds), 1)
    print("\n".join(summary(results)))


if __name__ == "__main__":
    main()
