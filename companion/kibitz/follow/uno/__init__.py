"""Decides what happened in a game of UNO, from the piles and the hands that reach for them."""
