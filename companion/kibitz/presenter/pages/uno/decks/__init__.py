"""Making decks and cards of one's own."""
