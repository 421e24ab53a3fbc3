"""Times as they are shown."""

from datetime import datetime

from babel.dates import format_date, format_time

from kibitz.i18n import language


def day(time: float) -> str:
    when = datetime.fromtimestamp(time)
    return f"{format_date(when, 'medium', language())}, {format_time(when, 'short', locale=language())}"
