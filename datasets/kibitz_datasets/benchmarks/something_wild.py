"""Teaches invented decks as the app does, follows filmed games with them, and counts the taps needed.

A stand-in for the players answers every question (one tap). Whenever the log is still wrong as the next turn
ends, it puts the log right, at `TAPS_TO_MEND` for each line that it has to change, add or remove.
Where cards are shown one by one, it also taps each score that the next Power card would not explain.
"""

import argparse
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise

import cv2
import numpy as np

from kibitz.follow import Topic
from kibitz.follow.something_wild.questions import card_of
from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.something_wild import apply, ways_to_score
from kibitz.session.corrections import add, remove
from kibitz.session.match import Match
from kibitz.session.something_wild import scoring
from kibitz.teaching.lessons import batches, laid_out, picture_cards, with_lesson
from kibitz_datasets.filmer.something_wild import (
    WildFilm,
    faces_of,
    film_game,
    film_showing,
    lesson_picture,
)
from kibitz_vision.decks.deck import TaughtDeck
from kibitz_vision.observations import Observation
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.tracking import WATCHERS

TAPS_TO_MEND = 3
MOST_PICTURES = 4


def taught(seed: int) -> tuple[TaughtDeck, Counter[str]]:
    """A colour at a time. A picture that lacks a card or misnames one is taken again, on another table."""
    recogniser, faces, deck, tally = (
        Recogniser(),
        faces_of(seed),
        TaughtDeck("something-wild"),
        Counter[str](),
    )
    for number, batch in enumerate(batches(load_edition("something-wild"))):
        for attempt in range(MOST_PICTURES):
            picture = lesson_picture(faces, batch.cards, seed * 100 + number * 10 + attempt)
            start = time.process_time()
            found = laid_out(recogniser, picture, batch.cards)
            pictured = picture_cards(recogniser, picture, found, batch.cards)
            tally.update(pictures=1, milliseconds=round(1000 * (time.process_time() - start)))
            if tuple(one.card for one in pictured) == batch.cards:
                break
        deck = with_lesson(deck, pictured)
    return deck, tally


def visible(events: Iterable[ev.Event]) -> Counter[Hashable]:
    """What a camera can know: not which power earned an extra card, nor the order inside a heap."""
    moves = Counter[Hashable]()
    for event in events:
        if card := card_of(event):
            moves[getattr(event, "player", ""), card] += 1
        elif isinstance(event, ev.Score):
            moves[event.player, frozenset(event.cards)] += 1
        elif isinstance(event, ev.Discard):
            moves.update((event.player, "discards", card) for card in event.cards)
    return moves


class StandIn:
    def __init__(self, game: WildFilm, shown: bool = False) -> None:
        self.match, self.tally = Match.in_memory(game.header), Counter[str]()
        self._moves, self._events = game.moves, [event for _, event in game.moves]
        plays = [(n, event.player) for n, event in enumerate(self._events) if isinstance(event, ev.Play)]
        ends = [*(n for (_, before), (n, player) in pairwise(plays) if player != before), len(self._events)]
        self._turns = len(ends)
        self._checks = [(game.moves[now - 1][0], then, now) for then, now in pairwise(ends)]
        self._checks.append((np.inf, len(self._events), len(self._events)))
        self._scores = [(at, e) for at, e in game.moves if shown and isinstance(e, ev.Score)]

    def follow(self, observations: Iterable[Observation]) -> Counter[str]:
        accused = set()
        for observation in observations:
            self._until(observation.time)
            self.match.observe(observation)
            accused |= {n for n, move in enumerate(self.match.replay.moves) if move.foul}
            self._answer(observation.time)
        self._until(np.inf)
        tally = self.tally
        untouched = not +tally
        tally.update(games=1, turns=self._turns, accused=len(accused), untouched=int(untouched))
        return tally

    def _until(self, now: float) -> None:
        while self._scores and self._scores[0][0] <= now:
            self._score(self._scores.pop(0)[1])
        while self._checks and self._checks[0][0] <= now:
            self._check(*self._checks.pop(0)[1:])

    def _score(self, score: ev.Score) -> None:
        state = self.match.replay.state
        ways = ways_to_score(state)
        if way := next((way for way in ways if set(way.cards) == set(score.cards)), None):
            lines, after = scoring(state, way), state
            for line in lines:
                after = apply(after, line)[0]
            if after.over or len({way.cards for way in ways}) > 1:
                self.tally["scores"] += 1
                self.match.edit([add(line) for line in lines])

    def _check(self, then: int, now: int) -> None:
        mine, true = visible(move.event for move in self.match.replay.moves), visible(self._events[:then])
        early = visible(self._events[then : now + 3])
        if wrong := max((true - mine).total(), (mine - true - early).total()):
            self.tally["mended"] += wrong
            self.match.edit(
                [*(remove(entry.id) for entry in self.match.entries), *map(add, self._events[:now])]
            )

    def _answer(self, now: float) -> None:
        if question := self.match.question:
            # A move's time is when the next one starts, which is up to three seconds after its card is seen.
            times = [0.0, *(at for at, _ in self._moves)]
            recent = [e for began, e in zip(times, self._events, strict=False) if began < now and card_of(e)]
            facts = (
                card_of(event) if question.topic is Topic.CARD else getattr(event, "player", "")
                for event in recent[:-4:-1]
            )
            answer = next((fact for fact in facts if fact in question.answers), question.answers[0])
            self.tally["questions"] += 1
            self.match.answer(question.id, answer or "")


def taps(tally: Counter[str]) -> int:
    return tally["questions"] + tally["scores"] + TAPS_TO_MEND * tally["mended"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--first", type=int, default=2000, help="the first game's seed")
    parser.add_argument(
        "--decks", type=int, nargs="+", default=[102, 103, 104], help="seeds of invented decks"
    )
    parser.add_argument("--shown", action="store_true", help="each card is held up to the camera")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    decks, total = {}, Counter[str]()
    for seed in args.decks:
        decks[seed], tally = taught(seed)
        print(f"deck {seed}: {len(decks[seed].cards)} cards taught; {dict(tally)}", flush=True)
    for number in range(args.games):
        players, deck = 2 + number % 3, args.decks[(number + number // 3) % len(args.decks)]
        game = (film_showing if args.shown else film_game)(args.first + number, players, deck)
        watcher = WATCHERS["shown" if args.shown else "spread"](Recogniser(decks[deck]))
        observations, spent = [], 0.0
        for frame in game.frames():
            start = time.process_time()
            observations += watcher.see(frame)
            spent += time.process_time() - start
        tally = StandIn(game, args.shown).follow(observations)
        total += tally
        load = f"watching took {spent / game.timeline.seconds:.0%} of a core"
        print(f"game {game.seed}, {players} players, deck {deck}: {dict(tally)}; {load}", flush=True)
    if total:
        print(f"{dict(total)}: {taps(total) / total['turns']:.2f} taps a turn")


if __name__ == "__main__":
    main()
