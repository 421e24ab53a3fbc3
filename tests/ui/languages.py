"""A made-up language whose words are all longer than English, to find the text that would not fit."""

import re
from gettext import NullTranslations

from tests.ui.driver import App

from kibitz import i18n

FILLER, LONGER = "ø", 0.4


def lengthened(message):
    """Each word 40% longer, with the placeholders as they are."""

    def longer(found):
        word = found[0]
        return word if word.startswith("{") else word + FILLER * round(len(word) * LONGER)

    return re.sub(r"\{[^}]*\}|[^\W\d]+", longer, message)


class Lengthened(NullTranslations):
    def gettext(self, message):
        return lengthened(message)

    def ngettext(self, singular, plural, count):
        return lengthened(singular if count == 1 else plural)

    def pgettext(self, _context, message):
        return lengthened(message)


def lengthen_messages(monkeypatch):
    """The driver still finds buttons and words by their English."""
    buttons, words = App.buttons, App.words.fget

    def labelled(app, label=None):
        return [
            tap
            for tap in buttons(app)
            if label in (None, tap.label.replace(FILLER, ""), tap.key.replace(FILLER, ""))
        ]

    monkeypatch.setattr(i18n, "_catalogue", lambda _code: Lengthened())
    monkeypatch.setattr(App, "buttons", labelled)
    monkeypatch.setattr(App, "words", property(lambda app: words(app).replace(FILLER, "")))
