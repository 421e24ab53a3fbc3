"""Choosing and aiming a camera, and reading from it."""
