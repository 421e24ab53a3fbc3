"""The cards that players write in Remix."""
