"""Settings: language, voice, text size, the players, and the family's data."""

from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

from kibitz import i18n
from kibitz.i18n import _, pgettext
from kibitz.presenter.host import LANGUAGE
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.files import pick_file, save_file, wait_for
from kibitz.presenter.pages.kit import (
    column,
    grid,
    heading,
    icon,
    link,
    lit,
    note,
    scroll,
    sheet,
    split,
    tabs,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import Button, Frame, PageView, Part
from kibitz.presenter.pages.players.profiles import SavedPlayers
from kibitz.storage.store import Store
from kibitz.transfer import archive
from kibitz.transfer.erasing import erase_everything
from kibitz.transfer.importing import import_file
from kibitz.transfer.report import Report

TEXT_SIZE, MUTED, CHIMES_ONLY = "text-size", "muted", "chimes-only"
"""The preferences that the window puts into force."""

# Each in its own words, so that anyone can find theirs.
LANGUAGES = {
    "en_GB": "English (UK)",
    "en_US": "English (US)",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "pt": "Português",
    "it": "Italiano",
}


class SettingsPage(Page):
    def __init__(self, nav: Navigator, window: Window) -> None:
        super().__init__(nav)
        self._window = window

    def back(self) -> bool:
        self.nav.go_home()
        return True

    def describe(self) -> PageView:
        return PageView(
            Frame.PAGE, _("Settings"), scroll(split(column(*self._choices()), column(*self._data())))
        )

    def _choices(self) -> list[Part]:
        nav, stored = self.nav, self.nav.preferences
        sounds = {"voice": _("Spoken"), "chimes": _("Chimes"), "none": pgettext("sound", "Off")}
        sizes = {
            "normal": pgettext("text size", "Normal"),
            "large": pgettext("text size", "Large"),
            "largest": pgettext("text size", "Largest"),
        }
        sound = "none" if stored.get(MUTED) else "chimes" if stored.get(CHIMES_ONLY) else "voice"
        spoken_in, how = (
            LANGUAGES.get(i18n.language(), i18n.language()),
            "" if stored.get(LANGUAGE) else _("Same as the device"),
        )
        return [
            heading(_("Language")),
            link(spoken_in, how, lambda: nav.open(Languages(self)), "globe"),
            heading(_("Voice")),
            tabs(sounds, sound, self._set_sound, "sound"),
            Button(_("Try the voice"), self._try_voice if sound == "voice" else None, "sound", "panel"),
            heading(_("Text size")),
            tabs(sizes, stored.get(TEXT_SIZE, "normal"), partial(self.choose, TEXT_SIZE), "size"),
        ]

    def _data(self) -> list[Part]:
        nav = self.nav
        return [
            heading(_("Your family’s Kibitz")),
            tile(
                _("Players"),
                _("Names, colours and pictures."),
                lambda: nav.open(SavedPlayers(nav)),
                "person",
            ),
            tile(
                _("Back up"),
                _("Games, players, editions, decks and Remix cards, in one file."),
                partial(back_up, nav, self._window),
                "export",
            ),
            tile(
                _("Restore a backup"),
                _("It adds what is missing, and replaces nothing."),
                partial(import_from_file, nav, self._window),
                "counterclockwise",
            ),
            tile(
                _("Import a file"),
                _("An exported game, a typed log, a deck or an edition."),
                partial(import_from_file, nav, self._window),
                "plus",
            ),
            tile(_("Erase everything"), "", self._ask_to_erase, icon("bin", "alert")),
        ]

    def choose(self, key: str, value: object) -> None:
        self.nav.remember(key, value)
        self.nav.apply_preferences()
        self.rebuild()

    def _set_sound(self, sound: str) -> None:
        self.nav.remember(MUTED, sound == "none")
        self.choose(CHIMES_ONLY, sound == "chimes")

    def _try_voice(self) -> None:
        if not self._window.speak(_("Hello! Shall we play?")):
            self.nav.toast(_("This device has no voice for this language, so Kibitz will chime."))

    def _ask_to_erase(self) -> None:
        nav = self.nav
        text = _("Every game, player, edition, taught deck, recording, setting and automatic backup goes.")
        sure: Choices = [(_("Erase it all"), self._erase), (_("Keep it all"), nothing)]
        ask_again = partial(nav.open, Message(nav, _("Are you sure?"), _("This can’t be undone."), sure))
        choices: Choices = [
            (_("Erase"), ask_again),
            (_("Back up first"), partial(back_up, nav, self._window)),
            (_("Cancel"), nothing),
        ]
        nav.open(Message(nav, _("Erase everything?"), text, choices))

    def _erase(self) -> None:
        nav, path = self.nav, self.nav.session.path
        nav.use_store(None)  # Windows deletes no file that is open
        erasing = nav.session.stored(lambda _store: erase_everything())

        def start_again(_done: object) -> None:
            nav.use_store(path)
            nav.go_home()

        erasing.add_done_callback(partial(nav.later, start_again))
        nav.hold(erasing, lambda _done: nav.toast(_("Everything has been erased.")))


class Languages(Page):
    def __init__(self, page: SettingsPage) -> None:
        super().__init__(page.nav)
        self._page = page

    def describe(self) -> PageView:
        chosen = self.nav.preferences.get(LANGUAGE) or ""
        buttons = [
            Button(
                name,
                self.leaving(partial(self._choose, code)),
                tint=lit(code == chosen),
            )
            for code, name in {"": _("Same as the device"), **LANGUAGES}.items()
        ]
        made_by = note(_("The translations were made by a language model, and may have mistakes."))
        return sheet(_("Language"), grid(buttons, 2, 56), made_by)

    def _choose(self, code: str) -> None:
        i18n.pin(None)
        self._page.choose(LANGUAGE, code)


def back_up(nav: Navigator, window: Window) -> None:
    stored = nav.session.path

    def write(file: Path) -> None:
        with closing(Store(stored)) as store:  # the session's own store belongs to its thread
            report = archive.write_backup(store, file)
        if report.warnings:
            nav.later(nav.open, Message(nav, _("Some of it was left out"), "\n".join(report.warnings)))

    save_file(nav, window, f"kibitz-{date.today()}{archive.SUFFIX}", write)


def import_from_file(nav: Navigator, window: Window) -> None:
    """Takes in whatever the user picks: a backup, a game, a deck or an edition."""

    def take(path: Path, store: Store) -> Report:
        report = import_file(store, path)
        nav.host.read(store)
        return report

    def taken(report: Report) -> None:
        nav.apply_preferences()
        if nav.page:
            nav.page.rebuild()
        nav.open(Message(nav, _("Done"), "\n".join(report.lines())))

    pick_file(nav, window, lambda path: wait_for(nav, nav.session.stored(partial(take, path)), taken))
