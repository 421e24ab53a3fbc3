"""Small turns of phrase that several screens share."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_date, format_time

from kibitz.i18n import language
from kibitz.rules.messages import listed


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def few_names(names: Sequence[str], most: int = 3) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return listed(tuple(names), "and")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def day(time: float) -> str:
    when = datetime.fromtimestamp(time)
    return f"{format_date(when, 'medium', language())}, {format_time(when, 'short', locale=language())}"
