"""Follows filmed matches with five decks that training never draws, and learns each as the app does.

The table answers every question about a card, and corrects nothing else. Each round has a log of its own, so
that one which goes astray spoils no other; the taught deck carries over.
"""

import argparse
import os
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from kibitz.errors import KibitzError
from kibitz.follow.questions import Topic
from kibitz.journal import Entry, Origin
from kibitz.rules.events import Flip, Play, Rule
from kibitz.rules.notation import format_event
from kibitz.session.corrections import rewrite
from kibitz.session.match import Match
from kibitz.teaching.glimpses import Glimpse, GlimpseRecorder
from kibitz.teaching.learner import DeckLearner
from kibitz_datasets.benchmarks.unseen_decks import TYPEFACES, unseen_deck
from kibitz_datasets.filmer import Manners, Rig, Round, film_round
from kibitz_datasets.render.art import picture
from kibitz_datasets.render.assets import fonts
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.faces import LENGTH, WIDTH, cut_out
from kibitz_datasets.render.ink import paint, rounded_box
from kibitz_vision.observations import Observation
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sightings import BACK
from kibitz_vision.tracking import Watcher

RIG = Rig((90, 270), size=(800, 560), card_length=150, tilt=30, looseness=0.12, twist=3.0, fps=7)
_NEAR = 1.5
"""Seconds by which a sighting may differ from the true time of its play."""


def pictured_back(rng: Rng) -> Image:
    """All art, with no oval and no logo."""
    back = picture(rng, WIDTH, LENGTH)
    paint(back, cv2.bitwise_not(rounded_box(WIDTH, LENGTH, 9, 8)), (245, 245, 245))
    return cut_out(back, 0.07)


def _fail(error: KibitzError) -> None:
    raise error


class _FollowedRound:
    """`lines` are those of the true log, from the deal on."""

    def __init__(self, opening: list[str], lines: list[str]) -> None:
        self.match = Match.in_memory([*opening, lines[0].partition("#")[0]])
        self.learner, self.asked = DeckLearner("classic", _fail), set[int]()
        laid = (re.search(r"(?:play|flip) (\S+).*t=([\d.]+)", line) for line in lines)
        self.truth = [(float(found[2]), found[1]) for found in laid if found]

    def observe(self, observation: Observation, glimpses: dict[float, Glimpse]) -> None:
        self.learner.notice(glimpses)
        self.learner.wrote(self.match.observe(observation))
        question = self.match.question
        if question and question.topic is Topic.CARD and (laid := self._laid()):
            entry, event = laid[-1]
            card = min(self.truth, key=lambda true: abs(true[0] - entry.seen_at))[1]
            if entry.id not in self.asked:
                self.asked.add(entry.id)
                self.learner.wrote(
                    self.match.answer(question.id, card)
                    if card in question.answers
                    else self.match.edit([rewrite(entry.id, format_event(replace(event, card=card)))])
                )
        self.learner.review(self.match.replay.moves)

    def _laid(self) -> list[tuple[Entry, Play | Flip]]:
        moves = self.match.replay.moves
        return [(move.entry, move.event) for move in moves if isinstance(move.event, Play | Flip)]

    def tally(self) -> Counter[str]:
        """A card is `misread` where the log has another in its place, and `missed` where it has none."""
        tally = Counter(cards=len(self.truth), questions=len(self.asked), misread=0, missed=0)
        for time, card in self.truth:
            near = [(entry, event) for entry, event in self._laid() if abs(entry.seen_at - time) < _NEAR]
            if all(event.card != card for _, event in near):
                neighbours = [other for when, other in self.truth if abs(when - time) < 2 * _NEAR]
                wrong = any(e.origin is not Origin.TAPPED and seen.card not in neighbours for e, seen in near)
                tally["misread" if wrong else "missed"] += 1
        return tally


def follow(filmed: Round, faces: dict[str, Image], report: Callable[[Counter[str]], object]) -> list[str]:
    """Reports each round as it ends, and returns the cards that were learnt."""
    opening, *rounds = (part.splitlines() for part in re.split(r"(?m)^(?=deal )", filmed.log))
    ends = [float(lines[-1].rpartition("t=")[2]) + 3 for lines in rounds[:-1]] + [np.inf]
    recogniser, followed = Recogniser(), _FollowedRound(opening, rounds.pop(0))
    recorder = GlimpseRecorder(lambda: recogniser)
    watcher, deck = Watcher(recorder), followed.learner.deck
    for frame in filmed.frames(faces):
        if frame.time > ends[0]:
            report(followed.tally())
            followed, ends = _FollowedRound(opening, rounds.pop(0)), ends[1:]
            followed.observe(watcher.piles, {})
        for observation in watcher.see(frame):
            followed.observe(observation, recorder.glimpses(observation))
        if followed.learner.deck is not deck:
            recogniser.use(deck := followed.learner.deck)
    report(followed.tally())
    return deck.cards


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=700)
    parser.add_argument("--decks", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--hand-size", type=int, default=4)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    rules = [Rule("hand-size", args.hand_size)]
    for seed, font in enumerate(fonts(TYPEFACES)[: args.decks], args.seed):
        rng = np.random.default_rng(seed)
        faces = unseen_deck(font, rng) | {BACK: pictured_back(rng)}
        filmed = film_round(seed, "classic", 2, rules, Manners(), RIG, args.rounds)
        print(font)
        with tempfile.TemporaryDirectory() as home:
            os.environ["KIBITZ_HOME"] = home
            learnt = follow(
                filmed, faces, lambda tally: print(" ", *(f"{n}={v}" for n, v in tally.items()), flush=True)
            )
        print("  learnt:", " ".join(learnt) or "nothing")


if __name__ == "__main__":
    main()
