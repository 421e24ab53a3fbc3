"""Decides what happened at the table, from what the camera saw and the game so far."""

from kibitz.follow.edits import Add, Edit, Entry, Line, Origin, Question, Replace, Retract, Topic
from kibitz.follow.uno.follower import UnoFollower

__all__ = ["Add", "Edit", "Entry", "Line", "Origin", "Question", "Replace", "Retract", "Topic", "UnoFollower"]
