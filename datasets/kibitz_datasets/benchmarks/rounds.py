"""Follows lively rounds from our filmer with no taps, and counts those that are wholly right."""

import argparse
from dataclasses import dataclass
from multiprocessing import Pool

import cv2
import numpy as np

from kibitz.rules.editions import load_edition
from kibitz.rules.events import Rule
from kibitz.teaching.lessons import cards_of
from kibitz_datasets.filmer import Round, film_round, invent_rig
from kibitz_datasets.filmer.marking import Outcome, follow, observe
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
)


@dataclass(frozen=True)
class Mark:
    seed: int
    edition: str
    plays: int
    right: bool
    right_when_answered: bool
    winner: bool
    questions: int
    accusations: int


def round_for(seed: int, hand_size: int, draw_pile_in_view: bool = True) -> Round:
    edition, rules = GAMES[seed % len(GAMES)]
    rng = np.random.default_rng([seed, 3])
    players = int(rng.integers(3 if edition == "remix-legacy" else 2, 6))
    rig = invent_rig(rng, players, draw_pile_in_view)
    return film_round(seed, edition, players, [*rules, Rule("hand-size", hand_size)], rig=rig)


def mark(seed: int, hand_size: int, draw_pile_in_view: bool) -> Mark:
    cv2.setNumThreads(1)
    filmed, edition = round_for(seed, hand_size, draw_pile_in_view), GAMES[seed % len(GAMES)][0]
    seen = observe(filmed.frames(), Recogniser(None, CardSet(cards_of(load_edition(edition)))))
    alone, helped = (follow(seen, filmed.log, answering) for answering in (False, True))
    truth = Outcome.of(filmed.log)

    def is_right(log: str) -> bool:
        # A card that is drawn out of sight and then played leaves no trace, so those counts cannot be known.
        got = Outcome.of(log)
        return got == truth if draw_pile_in_view else (got.plays, got.fouls) == (truth.plays, truth.fouls)

    result = Mark(
        seed,
        edition,
        len(truth.plays),
        is_right(alone.log),
        is_right(helped.log),
        Outcome.of(alone.log).winners == truth.winners,
        helped.questions,
        alone.false_accusations(truth),
    )
    print(result, flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--hand-size", type=int, default=7)
    parser.add_argument("--no-draw-pile", action="store_true", help="out of view; marks plays and fouls only")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.rounds)
    with Pool(args.jobs) as pool:
        marks = pool.starmap(
            mark, [(seed, args.hand_size, not args.no_draw_pile) for seed in seeds], chunksize=1
        )
    print(
        f"{len(marks)} rounds, {sum(m.plays for m in marks)} plays: "
        f"{sum(m.right for m in marks)} wholly right, "
        f"{sum(m.right_when_answered for m in marks)} once questions are answered, "
        f"{sum(m.winner for m in marks)} with the right winner, "
        f"{sum(m.questions for m in marks) / len(marks):.2f} questions a round, "
        f"{sum(m.accusations for m in marks)} false accusations"
    )


if __name__ == "__main__":
    main()
