"""Before a game: the first screen, and setting one up."""
