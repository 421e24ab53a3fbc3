"""The open game's page, and the sheets of it that every game shares."""
