"""Turns frames into observations."""

from kibitz_vision.tracking.showing import ShowingWatcher
from kibitz_vision.tracking.spread import SpreadWatcher
from kibitz_vision.tracking.watcher import Watcher
from kibitz_vision.tracking.watcher_thread import WatcherThread

WATCHERS: dict[str, type[Watcher]] = {"piles": Watcher, "spread": SpreadWatcher, "shown": ShowingWatcher}

__all__ = ["WATCHERS", "Watcher", "WatcherThread"]
