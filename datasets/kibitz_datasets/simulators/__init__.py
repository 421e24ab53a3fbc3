"""Plays legal games with real cards, for tests, benchmarks and films."""
