"""Scoring a round, and the score sheet between rounds."""
