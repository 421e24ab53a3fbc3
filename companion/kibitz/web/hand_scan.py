"""A challenged hand, shown to its player's own phone. No picture and no card's name goes further."""

from dataclasses import replace
from typing import Any

from kibitz.presenter.context import logging
from kibitz.presenter.uno.challenge import scan_advice, scan_result
from kibitz.presenter.values import EditLog
from kibitz.rules.uno import State
from kibitz.scanning.private_scan import PrivateScan
from kibitz_vision.sightings import Reading


class HandScan:
    def __init__(self) -> None:
        self._scan = PrivateScan()

    def look(self, state: State, reading: Reading, vouched: int) -> tuple[dict[str, Any], EditLog | None]:
        """Reads one picture, and returns what to tell the phone, and the verdict once there is one.

        `vouched` is how many cards the player says that they hold, or 0 to go by our count.
        """
        progress = self._scan.look(state, reading, None, whole_hand=vouched > 0)
        # Fewer cards than the player vouched for means that one has slipped out of sight.
        judged = progress.guilty is not None and progress.wanted >= vouched
        told = {
            "advice": scan_advice(replace(progress, wanted=max(progress.wanted, vouched))),
            "other_count": progress.seen if not vouched and progress.seen != progress.wanted else 0,
        }
        return told, logging(*scan_result(state, progress)) if judged else None
