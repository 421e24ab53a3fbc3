"""What every game's table does: the bar along the top, speaking, and the sheets that both have."""

from functools import partial
from typing import Any

from kivy.clock import Clock

from kibitz.i18n import _
from kibitz.presenter import table as presenter
from kibitz.presenter.camera import camera_badge, trouble
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages import kit
from kibitz.presenter.pages.table.menu import Pause
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.teaching.pictures import title_of
from kibitz.presenter.table import STALL
from kibitz.presenter.values import Announcement, Mood, OpenSheet, SheetName
from kibitz.rules.cards import Card
from kibitz.session.snapshot import Snapshot
from kibitz.ui import theme
from kibitz.ui.art.styles import style_of
from kibitz.ui.kit.backdrop import Backdrop
from kibitz.ui.kit.buttons import Action, Tap, badge, icon_button
from kibitz.ui.kit.confetti import celebrate, cheer
from kibitz.ui.kit.layout import centred, column, row, show_alone, sized, space, squeezed, stack
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import MOOD_COLOURS, Text
from kibitz.ui.parts.drawn import PageWidget, place_in
from kibitz.ui.parts.tree import Slot
from kibitz.ui.shell import Shell


class TableScreen(PageWidget):
    """Draws an open game: the bar, and a body that each game fills in `draw`.

    Only what has changed should be rebuilt, or a card seen at the wrong moment would swallow a tap.
    """

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        self.shell, self.table = shell, table
        self.snapshot, self.view = table.snapshot, table.view
        self._backdrop = Backdrop(self, style_of(table.shown.backdrop))
        self._stall = Clock.create_trigger(self._nudge, STALL)

    def draw(self) -> None:
        """Shows the table of `self.view`, while there are cards in play."""
        raise NotImplementedError

    def preview(self) -> Any:
        """What the camera sees, as far as it may be shown; None if nothing may."""
        return None

    def reset(self) -> None:
        """Called when the body is new and empty."""

    def moved(self, before: Snapshot[Any]) -> None:
        """Called after a new snapshot has been drawn."""

    def call_out(self, said: Announcement) -> None:
        """Shows what is being said."""

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        return card(face_key(name, dict(self.view.titles).get(name, ""), self.view.side))

    def choose(self, option: str) -> None:
        if self.shell.is_meant("answer", (option, self.view.prompt.title)):
            self.table.choose(option)

    def opener(self, sheet: SheetName, entry: int | None = None, player: str = "") -> Action:
        return partial(self.table.open_sheet, OpenSheet(sheet, entry, player))

    def opened(self) -> None:
        self._stall()

    def closed(self) -> None:
        self._stall.cancel()

    def rebuild(self) -> None:
        shell = self.shell
        self._title = Text("", 19, bold=True, lines=2)
        self._eye, self._status = icon("camera", 20), Text("", 15, bold=True, lines=2)
        chip = Tap(
            "Camera",
            self.opener(SheetName.CAMERA),
            self._eye,
            None if shell.narrow else self._status,
            colour=theme.PANEL,
            radius=24,
            pad=(14, 3),
            gap=8,
        )
        self._undo, self._redo = icon_button("Undo", "undo", None), icon_button("Redo", "redo", None)
        self._sound = icon_button("Sound", "mute" if shell.voice.muted else "sound", self._toggle_sound)
        bar = row(
            icon_button("Menu", "menu", self.table.back),
            space() if shell.narrow and theme.cramped else self._title,
            sized(chip, 150 if shell.wide else 48 if shell.narrow else 134, 48),
            self._undo,
            self._redo,
            self._sound,
            icon_button("Pause", "pause", lambda: shell.open(Pause(shell))),
            height=48,
            gap=4 if shell.narrow else 8,
        )
        self.body = column()
        self.place = place_in(shell, self.table)
        self._banner = Slot(stack(), self.place)
        self._instead = Slot(column(), self.place)
        self.instead = squeezed(self._instead.box)
        """What the page shows in place of the table."""
        self.reset()
        self._draw()
        self.clear_widgets()
        self.add_widget(column(bar, self._banner.box, self.body, pad=6 if theme.cramped else (12, 10), gap=5))

    def _draw(self) -> None:
        body = self.table.shown.body
        self._banner.show(self.table.shown.tools)
        self._instead.show(body if body.parts else None)
        if self.view.in_round:
            self.draw()
        elif self.instead.parent is not self.body:
            self.reset()
            show_alone(self.body, self.instead)
        self._show_bar()

    def _toggle_sound(self) -> None:
        self.shell.toggle_sound()
        self._sound.children[0].name = "mute" if self.shell.voice.muted else "sound"

    def refresh(self) -> None:
        before, asked = self.snapshot, self.view.prompt.id
        snapshot, self.view = self.table.snapshot, self.table.view
        self.snapshot = snapshot
        if snapshot is before:
            self._draw()
            return
        if trouble(snapshot) and not trouble(before) and snapshot.kept:
            self.shell.toast(
                _("{trouble}. Tap the cards in until it’s back.").format(trouble=trouble(snapshot))
            )
            self.shell.voice.chime("oops")
        if snapshot.learnt:
            learnt = title_of(snapshot.state.edition, snapshot.learnt)
            self.shell.toast(_("Learnt: {card}. Undo unlearns it.").format(card=learnt))
        self._draw()
        self.moved(before)
        if self.view.prompt.id != asked:
            self._stall.cancel()
            self._stall()
        self._say(presenter.announce(snapshot, before))

    def _nudge(self, _elapsed: float) -> None:
        if not self.shell.sheets:
            self._say(presenter.nudge(self.snapshot, self.view.selection))

    def _say(self, said: Announcement | None) -> None:
        if said is None:
            return
        if said.speech:
            self.shell.voice.say(said.speech, said.chime)
        elif said.chime:
            self.shell.voice.chime(said.chime)
        if said.callout:
            self.call_out(said)
        if said.winner:
            seat = next((one.number for one in self.view.seats if one.name == said.winner), 0)
            crown = centred(sized(icon("crown", 72, theme.GOLD), 72, 72))
            portrait = centred(badge(kit.badge(said.winner, seat, 140)))
            name = Text(said.winner, 48, theme.GOLD, bold=True, align="centre", lines=2)
            cheer(
                self.shell, column(sized(crown, height=72), sized(portrait, height=140), name, pad=16, gap=0)
            )
        if said.confetti:
            celebrate(self.shell, said.confetti)

    def _show_bar(self) -> None:
        shell, snapshot, title = self.shell, self.snapshot, self.view.title
        self._backdrop.show(style_of(self.table.shown.backdrop))
        self._title.text = (
            title
            if shell.wide
            else title.rpartition(" · ")[2]
            if shell.narrow
            else title.replace(" · ", "\n")
        )
        self._status.text, self._eye.name, mood = camera_badge(snapshot)
        self._status.colour = self._eye.colour = theme.MIST if mood is Mood.PLAIN else MOOD_COLOURS[mood]
        self._undo.set_action(self.table.undo if snapshot.can_undo else None)
        self._redo.set_action(self.table.redo if snapshot.can_redo else None)
