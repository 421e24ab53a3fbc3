"""A whole filmed round from a seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kibitz.errors import KibitzError
from kibitz.rules import uno
from kibitz.rules.editions import load_edition
from kibitz.rules.events import Event, Rule
from kibitz.rules.log import header
from kibitz_datasets.filmer.projector import Projector
from kibitz_datasets.filmer.rig import Rig, invent_rig
from kibitz_datasets.filmer.script import LIVELY, Manners, Script
from kibitz_datasets.filmer.timeline import Timeline
from kibitz_datasets.simulators.uno import UnoSimulator
from kibitz_vision.pixels import Image
from kibitz_vision.sources import Frame

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy", "Jo")


class PlainPlayers(UnoSimulator):
    """Invent no Remix cards and call no UNO: those are spoken, and a camera cannot know them."""

    def _write(self) -> Iterator[Event]:
        yield from ()

    def _call_or_catch(self) -> Iterator[Event]:
        yield from ()


@dataclass(frozen=True)
class Round:
    seed: int
    rig: Rig
    timeline: Timeline
    log: str
    """What truly happened, with the times."""

    def frames(self, faces: dict[str, Image] | None = None) -> Iterator[Frame]:
        return Projector(self.rig, np.random.default_rng([self.seed, 2]), faces).frames(self.timeline)


def film_round(
    seed: int,
    edition: str = "classic",
    players: int = 4,
    rules: Sequence[Rule] = (),
    manners: Manners = LIVELY,
    rig: Rig | None = None,
    rounds: int = 1,
) -> Round:
    """Scripting is quick; the frames are drawn only as they are asked for."""
    chosen = load_edition(edition)
    if not isinstance(chosen, uno.Edition):
        raise KibitzError(f"{chosen.title} has no discard pile to film")
    rig = rig or invent_rig(np.random.default_rng([seed, 0]), players)
    simulator = PlainPlayers(chosen, NAMES[:players], seed, rules, quiet=True)
    script = Script(simulator, rig, manners, np.random.default_rng([seed, 1]))
    timeline = script.act(rounds)
    lines = header(chosen, NAMES[:players], embed=edition.endswith(".toml"))
    return Round(seed, rig, timeline, "\n".join([*lines, *script.lines, ""]))
