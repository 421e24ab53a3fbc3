"""Making and changing decks, and meeting new cards in play."""
