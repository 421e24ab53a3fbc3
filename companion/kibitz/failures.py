"""Logs failures to a file in the data folder, for whoever is asked to look into one."""

import logging
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from kibitz.home import data_folder, make_folder

LOG_FILE = "kibitz.log"
MOST_BYTES = 500_000


class _FileHandler(RotatingFileHandler):
    """Makes neither the folder nor the file until there is a failure to log."""

    def _open(self) -> TextIOWrapper:
        make_folder(Path(self.baseFilename).parent)
        return super()._open()

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        self.close()  # Windows cannot move or restore a data folder that has an open file in it


def log_failures() -> None:
    """From now on, logs the warnings and errors of Kibitz's own packages."""
    handler = _FileHandler(data_folder() / LOG_FILE, "a", MOST_BYTES, 1, "utf-8", True, "backslashreplace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(threadName)s %(name)s: %(message)s"))
    for package in ("kibitz", "kibitz_vision"):
        logging.getLogger(package).handlers = [handler]
