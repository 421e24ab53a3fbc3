"""A followed round as a report, which may be shown to anybody."""

from kibitz.journal import Entry, Origin
from kibitz.session.anonymising import Anonymiser
from kibitz.session.observation_log import SavedRound
from kibitz.session.recent_rounds import FollowedRound

FILE_NAME = "kibitz-report.txt"
"""GitHub takes this kind of file as an attachment, and any device can show it."""


def report_of(followed: FollowedRound) -> SavedRound:
    """Returns the round with nothing in it that the players typed."""
    names = Anonymiser(followed.header)
    header = [*names.header, *(names.line(entry.text) for entry in followed.before)]
    corrected = [
        f"{line}  # {_source(entry)}" for entry in followed.entries if (line := names.line(entry.text))
    ]
    inputs = [(now, names.input(given)) for now, given in followed.inputs]
    return SavedRound("\n".join(filter(None, header)), inputs, corrected)


def _source(entry: Entry) -> str:
    return "tapped" if entry.origin is Origin.TAPPED else f"t={entry.seen_at:.1f} {entry.origin}"
