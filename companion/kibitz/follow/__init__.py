"""Decides what happened at the table, from what the camera saw and the game so far."""

from kibitz.follow.follower import Follower, Outlook, Reminder
from kibitz.follow.questions import Question, Topic

__all__ = ["Follower", "Outlook", "Question", "Reminder", "Topic"]
