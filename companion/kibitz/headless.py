"""Follows a game through the app's own `Match`, with no window, no file and nobody to ask."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.journal import Change, Origin
from kibitz.rules import games
from kibitz.rules.editions import load_edition
from kibitz.rules.events import Play, SetTurn
from kibitz.rules.log import header, read_log, replay, report
from kibitz.rules.notation import format_name
from kibitz.session.match import Match
from kibitz.storage.records import Settings
from kibitz.teaching.decks import deck_to_read_with
from kibitz.teaching.lessons import cards_of
from kibitz.transcript import Transcript
from kibitz_vision.observations import CameraState, CameraStatus, Observation
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.sources import Fallible, Frame, LiveSource, Source, open_source, read_ahead
from kibitz_vision.tracking import WATCHERS

PATIENCE = 15.0
"""Seconds for which a lost camera is waited for."""
MOST_GUESSES = 0.25
"""The share of plays that may be guesses in a round that was followed."""


@dataclass(frozen=True, slots=True)
class Moment:
    """What came of one frame, or of one change in the camera's health."""

    frame: Frame | None
    statuses: list[CameraStatus]
    edits: list[Change]
    observations: list[Observation]


class Headless:
    """A game that is followed with no window.

    Raises `KibitzError` or `VisionError` at once for a game that cannot be followed.
    """

    def __init__(
        self,
        players: Sequence[str],
        edition: str | Path = "classic",
        rules: Iterable[str] = (),
        deck: str | None = None,
        dealer: str | None = None,
        embed: bool = False,
    ) -> None:
        """A rule is written as `stacking`, `hand-size 5` or `hand-size=5`."""
        chosen = self.edition = load_edition(edition)
        games.start(chosen, players)
        # A log must replay anywhere, so an edition from a file travels inside it.
        lines = header(chosen, players, embed=embed or str(edition).lower().endswith(".toml"))
        extras = [f"rule {' '.join(rule.replace('=', ' ').split())}" for rule in rules]
        for line in extras + ([f"deal {format_name(dealer)}"] if dealer else []):
            _check(lines, line)
            lines.append(line)
        self.match = Match.in_memory(lines)
        self.transcript = Transcript(self.match)
        self.failures: list[KibitzError] = []
        """Each time that the follower failed and was started again."""
        self.match.on_failure = self.failures.append
        sight = self.match.replay.game.watches(Settings())
        if sight != "piles" and not deck:  # only UNO's cards are known untaught
            raise KibitzError(f"{chosen.title} needs a taught deck: teach it, and give the deck's name")
        self.deck = deck_to_read_with(deck) if deck else None
        self.watcher = WATCHERS[sight](Recogniser(self.deck, CardSet(cards_of(chosen))))
        self.time = 0.0
        """How far it has followed, on the frames' clock."""

    def follow(self, source: Source, patience: float = PATIENCE) -> Iterator[Moment]:
        """Yields a moment for each frame, until the source ends or is lost for good. Always closes it."""
        items = source.until_lost(patience) if isinstance(source, LiveSource) else read_ahead(source)
        try:
            for item in items:
                self.time = item.time
                seen: list[Observation] = self.watcher.see(item) if isinstance(item, Frame) else [item]
                self.watcher.pace(source)
                yield Moment(
                    item if isinstance(item, Frame) else None,
                    [observation for observation in seen if isinstance(observation, CameraStatus)],
                    [edit for observation in seen for edit in self.transcript.take(observation, item.time)],
                    seen,
                )
        finally:
            source.close()
        ended = CameraStatus(self.time, CameraState.ENDED)
        yield Moment(None, [], list(self.transcript.take(ended, self.time)), [ended])

    def doubts(self) -> list[str]:
        """Each reason, in one line, why the log may not be the game that was played."""
        plays = [entry for entry in self.match.entries if isinstance(entry.event, Play)]
        if not plays:
            return ["no card was seen to be played: `kibitz doctor` checks the view"]
        doubts, fields = [], report(replay(read_log(self.match.log())))
        if any(isinstance(entry.event, SetTurn) for entry in self.match.entries):
            doubts.append(
                "part of the round was not seen, so the counts and the lines marked guessed may be wrong"
            )
        guessed = sum(entry.origin is Origin.GUESSED for entry in plays)
        if guessed > MOST_GUESSES * len(plays):
            doubts.append(
                f"{guessed} of {len(plays)} plays are guesses: --seats and `kibitz doctor` may help"
            )
        if not (fields.get("round_winner") or fields.get("winner")):
            doubts.append("the round was not followed to its end: nobody was seen to go out")
        return doubts


def follow_source(
    source: str | int | Path,
    players: Sequence[str],
    edition: str | Path = "classic",
    rules: Iterable[str] = (),
    deck: str | None = None,
) -> str:
    """The log of the game in a recording, or in front of a camera until that is unplugged."""
    game = Headless(players, edition, rules, deck)
    opened = open_source(str(source) if isinstance(source, int) else source)
    for _ in game.follow(opened):
        pass
    if isinstance(opened, Fallible) and opened.cut_short:  # not an error, or the game so far would be lost
        warnings.warn(opened.cut_short, RuntimeWarning, stacklevel=3)
    return game.match.log()


def _check(lines: list[str], line: str) -> None:
    try:
        fouls = report(replay(read_log("\n".join([*lines, line]))))["fouls"]
    except KibitzError as error:
        raise KibitzError(f"{line}: {str(error).partition(': ')[2]}") from None
    if fouls:
        raise KibitzError(f"{line}: {fouls[0]['message']}")
