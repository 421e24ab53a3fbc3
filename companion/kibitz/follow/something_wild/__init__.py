"""Decides what happened in Something Wild!, from where its cards lie or from cards shown one by one."""

from kibitz.follow.something_wild.follower import SomethingWildFollower

__all__ = ["SomethingWildFollower"]
