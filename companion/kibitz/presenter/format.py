"""Names, numbers and rules as they are shown."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from babel.dates import format_date, format_time
from babel.numbers import format_decimal

from kibitz.i18n import _, language, listed, ngettext
from kibitz.rules.cards import Card, spoken, spoken_colour
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HOUSE_RULES

DAY = 24 * 60
"""A day has this many minutes."""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(error: object) -> str:
    text = str(error)
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, parts))


def one_line(typed: str) -> str:
    """Returns the text with no line breaks or control characters. Joiners stay, since emoji need them."""
    kept = (letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in typed)
    return " ".join("".join(kept).split())


def number(value: int) -> str:
    return format_decimal(value, locale=language())


def cards_counted(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def card_title(card: Card) -> str:
    return capital(spoken(card))


def colour_name(colour: str) -> str:
    return spoken_colour(colour)


def few_names(names: Sequence[str], most: int = 3) -> str:
    if len(names) > most:
        rest = len(names) - most + 1
        names = [*names[: most - 1], ngettext("{count} other", "{count} others", rest).format(count=rest)]
    return listed(names)


def rule_value(value: RuleValue) -> str:
    if isinstance(value, str):
        return spoken(value)
    return _("Off") if value is False else number(value)


def rule_in_words(name: str, value: RuleValue) -> str:
    title = _(HOUSE_RULES[name].title)
    if value is True:
        return title
    if value is False:
        return _("{rule}: off").format(rule=title)
    return _("{rule}: {value}").format(rule=title, value=rule_value(value))


def minutes_past_midnight(time: float) -> int:
    when = datetime.fromtimestamp(time)
    return 60 * when.hour + when.minute


def time_of_day(minutes: int) -> str:
    """Returns the time that is so many minutes past midnight."""
    return format_time((datetime.min + timedelta(minutes=minutes % DAY)).time(), "short", locale=language())


def day(time: float) -> str:
    when = datetime.fromtimestamp(time)
    return f"{format_date(when, 'medium', language())}, {format_time(when, 'short', locale=language())}"
