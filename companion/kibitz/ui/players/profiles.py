"""The saved players, and each one's name, colour and picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import sentence
from kibitz.presenter.looks import initial
from kibitz.rules.tokenizer import name_key
from kibitz.storage.profiles import Profile, Profiles
from kibitz.storage.records import LONGEST_NAME, clean_name
from kibitz.storage.store import Store
from kibitz.ui import theme
from kibitz.ui.art.avatars import AVATARS, avatar
from kibitz.ui.kit.buttons import Button, Tap, badge, player_button, primary
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import grid, row
from kibitz.ui.kit.paint import Picture, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.pages import Choices, Message, Sheet, nothing
from kibitz.ui.shell import Shell


def change_profiles(shell: Shell, change: Callable[[Profiles], object], then: Callable[[], object]) -> None:
    """Makes a change in the store, and shows it on every screen from then on."""

    def run(store: Store) -> dict[str, Any]:
        change(store.profiles)
        looks.load(store.profiles)
        return store.preferences()

    def changed(preferences: dict[str, Any]) -> None:
        shell.preferences = preferences
        then()

    def failed(error: BaseException) -> None:
        refused = type(error) is KibitzError  # as against a failure of the disk
        (shell.toast(sentence(error)) if refused else shell.complain(error))

    shell.when(shell.hold(shell.session.stored(run)), changed, failed)


class SavedPlayers(Sheet):
    def build(self) -> Any:
        def edit(profile: Profile) -> None:
            self.shell.open(ProfileSheet(self.shell, profile, lambda _name: self.rebuild()))

        buttons = [player_button(profile.name, 0, partial(edit, profile)) for profile in looks.profiles()]
        if not buttons:
            return self.panel(_("Players"), paragraph(_("Players are saved when you add them to a game.")))
        return self.panel(_("Players"), grid(buttons, 3 if self.shell.wide else 2, 56), width=760)


class ProfileSheet(Sheet):
    """Edits one player. `changed` gets the name that they now go by, or None once they are forgotten."""

    def __init__(self, shell: Shell, profile: Profile, changed: Callable[[str | None], object]) -> None:
        super().__init__(shell)
        self._profile, self._changed = profile, changed
        self.colour, self.avatar = profile.colour, profile.avatar
        self._field: Field | None = None

    def build(self) -> Any:
        name = self._field.text if self._field else self._profile.name
        self._field = Field(_("Type a name"), name, LONGEST_NAME, self._save)
        others = len(looks.profiles()) > 1
        return self.panel(
            _("Edit this player"),
            row(badge(name, 0, 52, looks.Look(self.colour, self.avatar)), self._field.widget, height=52),
            grid(map(self._swatch, range(len(theme.SEATS))), 10 if self.shell.wide else 5, 48, 6),
            grid(map(partial(self._picture, name), ["", *AVATARS]), 6, 56, 6),
            row(
                Button(_("Merge with another player"), self._choose_other if others else None, size=16),
                Button(_("Forget this player"), self._ask_to_forget, size=16),
                height=52,
            ),
            foot=primary(_("Save"), self._save),
            width=640,
        )

    def _swatch(self, colour: int) -> Tap:
        mark = icon("check", 24, theme.INK) if colour == self.colour else None
        if mark:
            mark.size_hint_x = 1
        return Tap(
            f"Colour {colour + 1}", partial(self.change, colour=colour), mark, colour=theme.SEATS[colour]
        )

    def _picture(self, name: str, choice: str) -> Tap:
        chosen = choice == self.avatar
        ink = theme.INK if chosen else theme.CREAM
        picture = (
            Picture(avatar, choice, colour=ink, most=36)
            if choice
            else Text(initial(name), 26, ink, bold=True, align="centre")
        )
        colour = theme.seat_colour(self.colour) if chosen else theme.RAISED
        return Tap(choice or "Initial", partial(self.change, avatar=choice), picture, colour=colour)

    def _apply(self, change: Callable[[Profiles], object], name: str | None) -> None:
        def done() -> None:
            self.close()
            self._changed(name)

        change_profiles(self.shell, change, done)

    def _save(self) -> None:
        assert self._field is not None
        name, own = clean_name(self._field.text), self._profile.id
        for other in looks.profiles():
            if other.id != own and name_key(other.name) == name_key(name):
                self._ask_to_merge(other)
                return
        self._apply(lambda profiles: profiles.change(Profile(own, name, self.colour, self.avatar)), name)

    def _choose_other(self) -> None:
        self.shell.open(_OtherPlayer(self.shell, self._profile, self._ask_to_merge))

    def _ask_to_merge(self, other: Profile) -> None:
        own = self._profile
        text = _("{other} gets the games of {player}, who leaves the list. This can’t be undone.")
        merge = partial(self._apply, lambda profiles: profiles.merge(own.id, other.id), other.name)
        choices: Choices = [(_("Merge them"), merge), (_("Cancel"), nothing)]
        title = _("Are they the same person?")
        self.shell.open(Message(self.shell, title, text.format(player=own.name, other=other.name), choices))

    def _ask_to_forget(self) -> None:
        shell, own = self.shell, self._profile

        def forget(with_games: bool) -> None:
            for device, _connected in shell.sharing.devices() if with_games else ():
                if device.player == own.name:  # the list of devices has the name too
                    shell.sharing.remove(device)
            self._apply(lambda profiles: profiles.forget(own.id, with_games), None)

        def ask(games: int) -> None:
            text = _("{player} leaves the list of players and the statistics.").format(player=own.name)
            choices: Choices = [(_("Forget"), partial(forget, False)), (_("Cancel"), nothing)]
            if games:
                text += "\n\n" + ngettext(
                    "The history shows a guest in their {count} game. Its log keeps the name, unless you "
                    "delete it too.",
                    "The history shows a guest in their {count} games. The logs keep the name, unless you "
                    "delete those games too.",
                    games,
                ).format(count=games)
                text += " " + _("Their recordings then go as well, and no backup brings the games back.")
                choices.insert(0, (_("Delete the games too"), partial(forget, True)))
            shell.open(Message(shell, _("Forget {player}?").format(player=own.name), text, choices))

        shell.when(shell.session.stored(lambda store: store.profiles.games_of(own.id)), ask)


class _OtherPlayer(Sheet):
    def __init__(self, shell: Shell, profile: Profile, choose: Callable[[Profile], object]) -> None:
        super().__init__(shell)
        self._profile, self._choose = profile, choose

    def build(self) -> Any:
        buttons = [
            player_button(other.name, 0, self.leaving(partial(self._choose, other)))
            for other in looks.profiles()
            if other.id != self._profile.id
        ]
        return self.panel(
            _("Who is {player} really?").format(player=self._profile.name), grid(buttons, 2, 56)
        )
