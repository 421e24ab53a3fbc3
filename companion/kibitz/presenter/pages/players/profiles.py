"""The saved players, and each one's name, colour and picture."""

from collections.abc import Callable
from functools import partial

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import sentence
from kibitz.presenter.looks import AVATARS, initial
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.kit import figure, grid, icon, note, player_tile, primary, row, sheet
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Art, Badge, Button, Field, Key, PageView, Picture
from kibitz.rules.tokenizer import name_key
from kibitz.storage.profiles import COLOURS, Profile, Profiles
from kibitz.storage.records import LONGEST_NAME, clean_name
from kibitz.storage.store import Store


def change_profiles(nav: Navigator, change: Callable[[Profiles], object], then: Callable[[], object]) -> None:
    """Makes a change in the store, and shows it on every screen from then on."""

    def run(store: Store) -> None:
        change(store.profiles)
        nav.host.read(store)

    def failed(error: BaseException) -> None:
        refused = type(error) is KibitzError  # as against a failure of the disk
        (nav.toast(sentence(error)) if refused else nav.complain(error))

    nav.hold(nav.session.stored(run), lambda _nothing: then(), failed)


class SavedPlayers(Page):
    def describe(self) -> PageView:
        def edit(profile: Profile) -> None:
            self.nav.open(ProfileSheet(self.nav, profile, lambda _name: self.rebuild()))

        buttons = [player_tile(profile.name, 0, partial(edit, profile)) for profile in looks.profiles()]
        if not buttons:
            return sheet(_("Players"), note(_("Players are saved when you add them to a game.")))
        return sheet(_("Players"), grid(buttons, (3, 2, 2), 56), width=760)


class ProfileSheet(Page):
    """Edits one player. `changed` gets the name that they now go by, or None once they are forgotten."""

    def __init__(self, nav: Navigator, profile: Profile, changed: Callable[[str | None], object]) -> None:
        super().__init__(nav)
        self._profile, self._changed = profile, changed
        self.colour, self.avatar = profile.colour, profile.avatar
        self.name = profile.name

    def describe(self) -> PageView:
        tint, others = f"seat-{self.colour}", len(looks.profiles()) > 1
        field = Field(_("Type a name"), self.name, LONGEST_NAME, lambda text: self.change(name=text), "save")
        parting = row(
            Button(_("Merge with another player"), self._choose_other if others else None),
            Button(_("Forget this player"), self._ask_to_forget),
        )
        return sheet(
            _("Edit this player"),
            row(Badge(initial(self.name), tint, self.avatar, 52), field),
            grid(map(self._swatch, range(COLOURS)), (10, 5, 5), 48),
            grid(map(partial(self._picture, tint), ["", *AVATARS]), (6, 6, 4), 56),
            parting if self.nav.window else None,
            foot=[primary(_("Save"), self._save, id="save")],
            width=640,
        )

    def _swatch(self, colour: int) -> Key:
        label = _("Colour {number}").format(number=colour + 1)
        face = (icon("check"),) if colour == self.colour else ()
        return Key(label, partial(self.change, colour=colour), face, f"seat-{colour}")

    def _picture(self, tint: str, choice: str) -> Key:
        face = Picture(Art.AVATAR, choice, 36) if choice else figure(initial(self.name))
        tint = tint if choice == self.avatar else "raised"
        return Key(_("Picture"), partial(self.change, avatar=choice), (face,), tint, id=choice or "initial")

    def _apply(self, change: Callable[[Profiles], object], name: str | None) -> None:
        def done() -> None:
            self.close()
            self._changed(name)

        change_profiles(self.nav, change, done)

    def _save(self) -> None:
        name, own = clean_name(self.name), self._profile.id
        for other in looks.profiles():
            if self.nav.window and other.id != own and name_key(other.name) == name_key(name):
                self._ask_to_merge(other)
                return
        self._apply(lambda profiles: profiles.change(Profile(own, name, self.colour, self.avatar)), name)

    def _choose_other(self) -> None:
        self.nav.open(_OtherPlayer(self.nav, self._profile, self._ask_to_merge))

    def _ask_to_merge(self, other: Profile) -> None:
        own = self._profile
        text = _("{other} gets the games of {player}, who leaves the list. This can’t be undone.")
        merge = partial(self._apply, lambda profiles: profiles.merge(own.id, other.id), other.name)
        choices: Choices = [(_("Merge them"), merge), (_("Cancel"), nothing)]
        title = _("Are they the same person?")
        self.nav.open(Message(self.nav, title, text.format(player=own.name, other=other.name), choices))

    def _ask_to_forget(self) -> None:
        nav, own = self.nav, self._profile

        def forget(with_games: bool) -> None:
            if with_games and nav.window:  # the list of devices has the name too
                nav.window.remove_devices(own.name)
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
            nav.open(Message(nav, _("Forget {player}?").format(player=own.name), text, choices))

        nav.when(nav.session.stored(lambda store: store.profiles.games_of(own.id)), ask)


class _OtherPlayer(Page):
    def __init__(self, nav: Navigator, profile: Profile, choose: Callable[[Profile], object]) -> None:
        super().__init__(nav)
        self._profile, self._choose = profile, choose

    def describe(self) -> PageView:
        buttons = [
            player_tile(other.name, 0, self.leaving(partial(self._choose, other)))
            for other in looks.profiles()
            if other.id != self._profile.id
        ]
        return sheet(_("Who is {player} really?").format(player=self._profile.name), grid(buttons, 2, 56))
