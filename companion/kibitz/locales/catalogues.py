"""Checks a catalogue against the messages in the code, and brings it up to date with them."""

import re
from collections.abc import Iterator, Sequence
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from kibitz.i18n import LOCALES

AMERICAN = "en_US"
"""Its catalogue is made from `SPELLINGS`, and holds only the messages that differ."""
SPELLINGS = {
    "anticlockwise": "counterclockwise",
    "cancelled": "canceled",
    "catalogue": "catalog",
    "centre": "center",
    "colour": "color",
    "customis": "customiz",
    "favourite": "favorite",
    "grey": "gray",
    "honour": "honor",
    "learnt": "learned",
    "licence": "license",
    "misspelt": "misspelled",
    "neighbour": "neighbor",
    "practise": "practice",
    "recognis": "recogniz",
    "rub out": "erase",
    "rubbed out": "erased",
    "turns round": "turns around",
}
_BRITISH = re.compile(r"\{[^}]*\}|\b(" + "|".join(SPELLINGS) + ")", re.IGNORECASE)


def american(text: str) -> str:
    """The text in American spelling, with its placeholders as they are."""

    def respelt(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        word = SPELLINGS[found[1].lower()]
        return word.capitalize() if found[1][0].isupper() else word

    return _BRITISH.sub(respelt, text)


def read(code: str) -> Catalog:
    with (LOCALES / f"{code}.po").open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def write(catalogue: Catalog) -> None:
    with (LOCALES / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """A message's one text, or its singular and plural."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _wanted(template: Catalog, code: str) -> Iterator[Message]:
    for message in template:
        if message.id and (code != AMERICAN or any(american(text) != text for text in forms(message.id))):
            yield message


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """The catalogue with just the template's messages, in its order. New ones are blank."""
    code = str(catalogue.locale)
    fresh = Catalog(locale=code, header_comment=catalogue.header_comment, fuzzy=False)
    fresh.mime_headers = catalogue.mime_headers
    for message in _wanted(template, code):
        known = catalogue.get(message.id, message.context)
        texts = forms(known.string) if known and known.pluralizable == message.pluralizable else ("",)
        if code == AMERICAN:
            texts = tuple(map(american, forms(message.id)))
        added = fresh.add(
            message.id,
            texts if message.pluralizable else texts[0],
            message.locations,
            auto_comments=message.auto_comments,
            context=message.context,
        )
        added.flags = {"fuzzy"} if known and known.fuzzy else set()
    return fresh


def _placeholders(text: str) -> set[tuple[str, str | None]]:
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}


def _fault(message: Message, translation: Message | None, plurals: int) -> str:
    if translation is None or translation.fuzzy or not all(texts := forms(translation.string)):
        return "missing"
    if len(texts) != (plurals if message.pluralizable else 1):
        return "wrong number of plural forms"
    sources = [_placeholders(text) for text in forms(message.id)]
    # A singular may spell its number out, or give one that the English spells out.
    for text, needed in zip(texts, [sources[0], *[sources[-1]] * plurals], strict=False):
        try:
            used = _placeholders(text)
        except ValueError:
            return "unmatched brace"
        if not needed <= used <= sources[0] | sources[-1]:
            return "wrong placeholders"
    return ""


def faults(catalogue: Catalog, template: Catalog) -> Iterator[tuple[str, Message]]:
    """Each message whose translation is missing or malformed, with what is wrong."""
    for message in _wanted(template, str(catalogue.locale)):
        if fault := _fault(message, catalogue.get(message.id, message.context), catalogue.num_plurals):
            yield fault, message
