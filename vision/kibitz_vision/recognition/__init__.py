"""Finds and names the cards in one picture, with the trained networks."""
