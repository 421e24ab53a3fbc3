"""Films simulated rounds, for tests, benchmarks and the demo."""

from kibitz_datasets.filmer.rig import Rig, invent_rig
from kibitz_datasets.filmer.rounds import Round, film_round
from kibitz_datasets.filmer.script import CALM, FAMILY, LIVELY, Manners

__all__ = ["CALM", "FAMILY", "LIVELY", "Manners", "Rig", "Round", "film_round", "invent_rig"]
