"""Shares the game with browsers on the same network, as a camera, the table or one player's seat."""
