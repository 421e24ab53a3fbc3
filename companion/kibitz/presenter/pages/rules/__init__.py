"""How to play, the house rules and the referee's manner."""
