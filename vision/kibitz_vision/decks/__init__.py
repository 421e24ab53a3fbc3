"""Decks learnt from pictures of their owner's cards."""
