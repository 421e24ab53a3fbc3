"""Plays legal games with real cards, for tests, benchmarks and films."""

from kibitz_datasets.simulators.uno.players import UnoSimulator

__all__ = ["UnoSimulator"]
