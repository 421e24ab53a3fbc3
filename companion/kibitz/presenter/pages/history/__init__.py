"""Past games, score sheets and statistics."""
