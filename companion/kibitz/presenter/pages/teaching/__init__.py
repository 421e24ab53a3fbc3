"""Teaching a deck in the app: beforehand, or as its cards are first played."""
