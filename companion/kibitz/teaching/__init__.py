"""Teaches Kibitz a deck, in lessons and during play."""
