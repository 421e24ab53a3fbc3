"""Who is playing: the saved players, and how each is looked after."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kibitz.errors import KibitzError
from kibitz.i18n import N_, _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import sentence
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.pages.asking import nothing
from kibitz.presenter.pages.kit import (
    figure,
    grid,
    icon,
    note,
    player_tile,
    primary,
    row,
    scroll,
    sheet,
    stepper,
    switch,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Button, Field, PageView, Row, Tile
from kibitz.presenter.pages.players.profiles import ProfileSheet, change_profiles
from kibitz.rules.names import check_players
from kibitz.rules.tokenizer import name_key
from kibitz.storage.records import LONGEST_NAME, Settings, clean_name

COACHING = N_("Kibitz prompts the call. Turn it off, and a low hand is hidden so that nothing is given away.")


def saved_players() -> list[str]:
    return [profile.name for profile in looks.profiles()]


def welcome(nav: Navigator, typed: str, seated: Sequence[str], saved: Action = nothing) -> str | None:
    """The name as it will be used, saved for another night; or None, after saying what is wrong."""
    name = clean_name(typed)
    name = next((known for known in saved_players() if name_key(known) == name_key(name)), name)
    try:
        check_players([*seated, name])
    except KibitzError as error:
        nav.toast(sentence(error))
        return None
    if name not in saved_players():
        change_profiles(nav, lambda profiles: profiles.add(name), saved)
    return name


def with_coaching(settings: Settings, name: str, coached: bool) -> Settings:
    others = tuple(other for other in settings.uncoached if other != name)
    return replace(settings, uncoached=others if coached else (*others, name))


def saved_tile(name: str, action: Action) -> Tile:
    return player_tile(name, 0, action, after=icon("plus", "mist", 20))


class NameEntry(Page):
    """A sheet on which a player's name can be typed."""

    typed, _cleared = "", 0

    def name_row(self, add: Action, focused: bool = False) -> Row:
        field = Field(
            _("Type a name"),
            self.typed,
            LONGEST_NAME,
            lambda text: self.change(typed=text),
            "add",
            focused,
            self._cleared,
        )
        return row(field, Button(_("Add"), add, "plus", id="add"))

    def clear(self) -> None:
        self.change(typed="", _cleared=self._cleared + 1)


class ChoosePlayers(NameEntry):
    def __init__(self, nav: Navigator, draft: Draft, most: int, changed: Action) -> None:
        super().__init__(nav)
        self._seated, self._most, self._changed = draft.players, most, changed

    def closed(self) -> None:
        self._changed()

    def describe(self) -> PageView:
        names = dict.fromkeys([*saved_players(), *self._seated])
        return sheet(
            _("Who’s playing?"),
            self.name_row(self._add, focused=not names),
            note(_("Add or tap the players in the order they sit, going clockwise.")),
            scroll(grid(map(self._tile, names), (3, 2, 2), 56)),
            foot=[primary(_("Done"), self._done)],
            width=760,
        )

    def _tile(self, name: str) -> Tile:
        if name not in self._seated:
            return saved_tile(name, partial(self._seat, name))
        seat = self._seated.index(name)
        return player_tile(name, seat, partial(self._unseat, name), True, figure(str(seat + 1), "accent"))

    def _seat(self, name: str) -> bool:
        if len(self._seated) >= self._most:
            self.nav.toast(
                ngettext(
                    "This edition is for {count} player at most.",
                    "This edition is for {count} players at most.",
                    self._most,
                ).format(count=self._most)
            )
            return False
        self._seated.append(name)
        self.rebuild()
        return True

    def _unseat(self, name: str) -> None:
        self._seated.remove(name)
        self.rebuild()

    def _add(self) -> bool:
        """Seats the typed name, and returns whether the field is now empty."""
        if not self.typed.strip():
            return True
        name = welcome(self.nav, self.typed, self._seated, self.rebuild)
        if name is None:
            return False
        self.clear()
        return self._seat(name)

    def _done(self) -> None:
        if self._add():
            self.close()


class DraftPlayer(Page):
    def __init__(
        self, nav: Navigator, draft: Draft, offer: Offer, name: str, changed: Callable[[], object]
    ) -> None:
        super().__init__(nav)
        self._draft, self._offer, self._name, self._changed = draft, offer, name, changed

    def closed(self) -> None:
        self._changed()

    def describe(self) -> PageView:
        draft, name = self._draft, self._name
        usual = int(draft.rules.get("hand-size", self._offer.usual.hand_size))
        hand = min(usual, draft.hand_sizes.get(name, usual))
        care = [
            switch(_("Remind to call UNO"), _(COACHING), name not in draft.settings.uncoached, self._coach),
            stepper(
                _("Cards dealt"),
                _("A smaller hand helps a young player."),
                hand,
                1,
                usual,
                partial(self._deal, usual),
            ),
        ]
        return sheet(
            name,
            stepper(
                _("Seat"),
                _("Counting clockwise."),
                draft.players.index(name) + 1,
                1,
                len(draft.players),
                self._move,
            ),
            *(care if self._offer.deals_hands else []),
            row(
                Button(_("Sit this one out"), self._sit_out),
                Button(_("Edit this player"), self._edit, "pencil"),
            ),
            foot=[primary(_("Done"), self.close)],
        )

    def _coach(self, coached: bool) -> None:
        self._draft.settings = with_coaching(self._draft.settings, self._name, coached)
        self.rebuild()

    def _deal(self, usual: int, cards: int) -> None:
        self._draft.hand_sizes[self._name] = cards
        if cards == usual:
            del self._draft.hand_sizes[self._name]
        self.rebuild()

    def _move(self, seat: int) -> None:
        self._draft.players.remove(self._name)
        self._draft.players.insert(seat - 1, self._name)
        self.rebuild()

    def _sit_out(self) -> None:
        self._draft.players.remove(self._name)
        self.close()

    def _edit(self) -> None:
        if profile := looks.profile_of(self._name):
            self.nav.open(ProfileSheet(self.nav, profile, self._edited))

    def _edited(self, name: str | None) -> None:
        """Gives their seat to the name that they now go by, unless they are forgotten or seated twice."""
        draft, old = self._draft, self._name
        if name is None or (name != old and name in draft.players):
            self._sit_out()
            return
        draft.players[draft.players.index(old)] = self._name = name
        if old in draft.hand_sizes:
            draft.hand_sizes[name] = draft.hand_sizes.pop(old)
        draft.settings = with_coaching(draft.settings, name, old not in draft.settings.uncoached)
        self.rebuild()
