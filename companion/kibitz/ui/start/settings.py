"""Settings: language, voice, text size, the players, and the family's data."""

from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from kibitz import i18n
from kibitz.i18n import _, pgettext
from kibitz.presenter.host import LANGUAGE
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.players.profiles import SavedPlayers
from kibitz.storage.store import Store
from kibitz.transfer import archive
from kibitz.transfer.erasing import erase_everything
from kibitz.transfer.importing import import_file
from kibitz.transfer.report import Report
from kibitz.ui import theme
from kibitz.ui.files import pick_file, save_file, wait_for
from kibitz.ui.kit.buttons import Button, segments, tile
from kibitz.ui.kit.layout import grid, scroll
from kibitz.ui.kit.paint import icon
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Page, Sheet
from kibitz.ui.shell import CHIMES_ONLY, MUTED, TEXT_SIZE, Shell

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


class SettingsScreen(Page):
    def back(self) -> bool:
        self.shell.go_home()
        return True

    def build(self) -> Any:
        parts = [self._choices(), self._data()]
        if self.shell.wide:
            return self.framed(_("Settings"), self.split(*(scroll(*part, gap=8) for part in parts)))
        return self.framed(_("Settings"), scroll(*parts[0], *parts[1], gap=8))

    def _choices(self) -> list[Any]:
        shell, voice = self.shell, self.shell.voice
        sounds = {"voice": _("Spoken"), "chimes": _("Chimes"), "none": pgettext("sound", "Off")}
        sizes = {
            "normal": pgettext("text size", "Normal"),
            "large": pgettext("text size", "Large"),
            "largest": pgettext("text size", "Largest"),
        }
        sound = "none" if voice.muted else "chimes" if voice.chimes_only else "voice"
        return [
            heading(_("Language")),
            tile(
                LANGUAGES.get(i18n.language(), i18n.language()),
                "" if shell.preferences.get(LANGUAGE) else _("Same as the device"),
                lambda: shell.open(Languages(self)),
                "globe",
                after=icon("next", 20, theme.MIST),
            ),
            heading(_("Voice")),
            segments(sounds, sound, self._set_sound),
            Button(_("Try the voice"), self._try_voice if sound == "voice" else None, "sound", theme.PANEL),
            heading(_("Text size")),
            segments(sizes, shell.preferences.get(TEXT_SIZE, "normal"), partial(self.choose, TEXT_SIZE)),
        ]

    def _data(self) -> list[Any]:
        shell = self.shell
        return [
            heading(_("Your family’s Kibitz")),
            tile(
                _("Players"),
                _("Names, colours and pictures."),
                lambda: shell.open(SavedPlayers(shell)),
                "person",
            ),
            tile(
                _("Back up"),
                _("Games, players, editions, decks and Remix cards, in one file."),
                partial(back_up, shell),
                "export",
            ),
            tile(
                _("Restore a backup"),
                _("It adds what is missing, and replaces nothing."),
                partial(import_from_file, shell),
                "counterclockwise",
            ),
            tile(
                _("Import a file"),
                _("An exported game, a typed log, a deck or an edition."),
                partial(import_from_file, shell),
                "plus",
            ),
            tile(_("Erase everything"), "", self._ask_to_erase, icon("bin", 28, theme.ALERT)),
        ]

    def choose(self, key: str, value: object) -> None:
        self.shell.remember(key, value)
        self.shell.apply_preferences()
        self.rebuild()

    def _set_sound(self, sound: str) -> None:
        self.shell.platform.hush()
        self.shell.remember(MUTED, sound == "none")
        self.choose(CHIMES_ONLY, sound == "chimes")

    def _try_voice(self) -> None:
        if not self.shell.platform.speak(_("Hello! Shall we play?")):
            self.shell.toast(_("This device has no voice for this language, so Kibitz will chime."))

    def _ask_to_erase(self) -> None:
        shell = self.shell
        text = _("Every game, player, edition, taught deck, recording, setting and automatic backup goes.")
        sure: Choices = [(_("Erase it all"), self._erase), (_("Keep it all"), nothing)]
        ask_again = partial(shell.open, Message(shell, _("Are you sure?"), _("This can’t be undone."), sure))
        choices: Choices = [
            (_("Erase"), ask_again),
            (_("Back up first"), partial(back_up, shell)),
            (_("Cancel"), nothing),
        ]
        shell.open(Message(shell, _("Erase everything?"), text, choices))

    def _erase(self) -> None:
        shell, path = self.shell, self.shell.session.path
        shell.use_store(None)  # Windows deletes no file that is open
        erasing = shell.session.stored(lambda _store: erase_everything())

        def start_again(_done: object) -> None:
            shell.use_store(path)
            shell.go_home()

        erasing.add_done_callback(partial(shell.later, start_again))
        shell.hold(erasing, lambda _done: shell.toast(_("Everything has been erased.")))


class Languages(Sheet):
    def __init__(self, page: SettingsScreen) -> None:
        super().__init__(page.shell)
        self._page = page

    def build(self) -> Any:
        chosen = self.shell.preferences.get(LANGUAGE) or ""
        buttons = [
            Button(
                name,
                self.leaving(partial(self._choose, code)),
                colour=theme.CREAM if code == chosen else theme.RAISED,
                height=None,
            )
            for code, name in {"": _("Same as the device"), **LANGUAGES}.items()
        ]
        note = paragraph(_("The translations were made by a language model, and may have mistakes."), 15)
        return self.panel(_("Language"), grid(buttons, 2, 56), note)

    def _choose(self, code: str) -> None:
        i18n.pin(None)
        self._page.choose(LANGUAGE, code)


def back_up(shell: Shell) -> None:
    stored = shell.session.path

    def write(file: Path) -> None:
        with closing(Store(stored)) as store:  # the session's own store belongs to its thread
            report = archive.write_backup(store, file)
        if report.warnings:
            shell.later(shell.open, Message(shell, _("Some of it was left out"), "\n".join(report.warnings)))

    save_file(shell, f"kibitz-{date.today()}{archive.SUFFIX}", write)


def import_from_file(shell: Shell) -> None:
    """Takes in whatever the user picks: a backup, a game, a deck or an edition."""

    def take(path: Path, store: Store) -> Report:
        report = import_file(store, path)
        shell.host.read(store)
        return report

    def taken(report: Report) -> None:
        shell.apply_preferences()
        if shell.page:
            shell.page.rebuild()
            shell.page.opened()
        shell.open(Message(shell, _("Done"), "\n".join(report.lines())))

    pick_file(shell, lambda path: wait_for(shell, shell.session.stored(partial(take, path)), taken))
