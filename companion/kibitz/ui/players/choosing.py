"""Who is playing: the saved players, and how each is looked after."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import N_, _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import sentence
from kibitz.presenter.offers import Draft, Offer
from kibitz.rules.names import check_players
from kibitz.rules.tokenizer import name_key
from kibitz.storage.records import LONGEST_NAME, Settings, clean_name
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, Tap, badge, player_button, primary, stepper, switch
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import grid, row, scroll, sized
from kibitz.ui.kit.paint import icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.pages import Sheet, nothing
from kibitz.ui.players.profiles import ProfileSheet, change_profiles
from kibitz.ui.shell import Shell

COACHING = N_("Kibitz prompts the call. Turn it off, and a low hand is hidden so that nothing is given away.")


def saved_players() -> list[str]:
    return [profile.name for profile in looks.profiles()]


def welcome(shell: Shell, typed: str, seated: Sequence[str]) -> str | None:
    """The name as it will be used, saved for another night; or None, after saying what is wrong."""
    name = clean_name(typed)
    name = next((known for known in saved_players() if name_key(known) == name_key(name)), name)
    try:
        check_players([*seated, name])
    except KibitzError as error:
        shell.toast(sentence(error))
        return None
    if name not in saved_players():
        change_profiles(shell, lambda profiles: profiles.add(name), nothing)
    return name


def with_coaching(settings: Settings, name: str, coached: bool) -> Settings:
    others = tuple(other for other in settings.uncoached if other != name)
    return replace(settings, uncoached=others if coached else (*others, name))


def saved_button(name: str, action: Callable[[], object] | None) -> Tap:
    text = Text(name, 18, bold=True, lines=2)
    return Tap(name, action, badge(name, 0, 32), text, icon("plus", 20, theme.MIST), pad=(10, 3), gap=8)


class ChoosePlayers(Sheet):
    def __init__(self, shell: Shell, draft: Draft, most: int, changed: Callable[[], object]) -> None:
        super().__init__(shell)
        self._seated, self._most, self._changed = draft.players, most, changed
        self._field: Field | None = None

    def opened(self) -> None:
        if self._field and not saved_players():
            self._field.entry.focus = True

    def closed(self) -> None:
        self._changed()

    def build(self) -> Any:
        typing = self._field is not None and self._field.entry.focus
        field = self._field = Field(
            _("Type a name"), self._field.text if self._field else "", LONGEST_NAME, self._add
        )
        field.entry.focus = typing
        names = dict.fromkeys([*saved_players(), *self._seated])
        return self.panel(
            _("Who’s playing?"),
            row(field.widget, sized(Button(_("Add"), self._add, "plus"), 120), height=52),
            paragraph(_("Add or tap the players in the order they sit, going clockwise."), 16),
            scroll(grid(map(self._button, names), 3 if self.shell.wide else 2, 56)),
            foot=primary(_("Done"), self._done),
            width=760,
            tall=True,
        )

    def _button(self, name: str) -> Tap:
        if name not in self._seated:
            return saved_button(name, partial(self._seat, name))
        seat = self._seated.index(name)
        number = Text(str(seat + 1), 18, theme.ACCENT, bold=True).snug()
        return player_button(name, seat, partial(self._unseat, name), chosen=True, after=number)

    def _seat(self, name: str) -> bool:
        if len(self._seated) >= self._most:
            self.shell.toast(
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
        assert self._field is not None
        if not self._field.text.strip():
            return True
        name = welcome(self.shell, self._field.text, self._seated)
        if name is None:
            return False
        self._field.entry.text = ""
        return self._seat(name)

    def _done(self) -> None:
        if self._add():
            self.close()


class DraftPlayer(Sheet):
    def __init__(
        self, shell: Shell, draft: Draft, offer: Offer, name: str, changed: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._draft, self._offer, self._name, self._changed = draft, offer, name, changed

    def closed(self) -> None:
        self._changed()

    def build(self) -> Any:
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
        return self.panel(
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
                height=52,
            ),
            foot=primary(_("Done"), self.close),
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
            self.shell.open(ProfileSheet(self.shell, profile, self._edited))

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


class PickPlayer(Sheet):
    """One of the players, for whatever the title asks."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        seats: Sequence[str],
        choose: Callable[[str], object],
        among: Sequence[str] | None = None,
    ) -> None:
        super().__init__(shell)
        self._title, self._seats, self._choose, self._among = title, seats, choose, among

    def build(self) -> Any:
        choices = player_grid(
            self._seats, lambda name: self.leaving(partial(self._choose, name))(), self._among
        )
        return self.panel(self._title, choices)


def player_grid(
    seats: Sequence[str],
    choose: Callable[[str], object],
    among: Sequence[str] | None = None,
    columns: int = 2,
    height: float = 60,
) -> Any:
    buttons = [
        player_button(name, seats.index(name), partial(choose, name), size=max(18, height * 0.28))
        for name in (seats if among is None else among)
    ]
    return grid(buttons, columns, height)
