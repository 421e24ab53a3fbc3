"""Kibitz referees a real card game through a camera. Only `kibitz.api` is public."""

__version__ = "0.2.0"
