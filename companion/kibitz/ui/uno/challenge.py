"""The two things that the table has to settle: a challenge, and a forgotten UNO call."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.graphics import Color, RoundedRectangle, SmoothLine
from kivy.uix.widget import Widget

from kibitz.i18n import _
from kibitz.presenter.context import logging
from kibitz.presenter.format import sentences
from kibitz.presenter.uno.challenge import (
    catch_edits,
    catch_made,
    catch_question,
    catch_refused,
    scan_advice,
    scan_result,
    scan_title,
    verdict_cost,
    verdict_title,
)
from kibitz.rules.events import Catch, Uno
from kibitz.rules.uno import Owed
from kibitz.scanning.private_scan import PrivateScan, Progress, Zone
from kibitz.session.camera import Scan
from kibitz.session.session import Snapshot
from kibitz.ui import theme
from kibitz.ui.camera.scan_sheet import Looking
from kibitz.ui.kit.buttons import Button, primary
from kibitz.ui.kit.layout import row, sized
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.pages import Message, Sheet
from kibitz.ui.players.choosing import player_grid
from kibitz.ui.table.base import TableScreen
from kibitz.ui.table.log import confirm
from kibitz.ui.theme import u


class ScanGuide(Widget):
    """A plan of the camera's view: where to hold the cards, and an outline for each that is read."""

    def __init__(self) -> None:
        super().__init__(size=(0, 0))
        self.progress: Progress | None = None
        self._picture = 16, 10
        self.fbind("pos", self._draw)
        self.fbind("size", self._draw)

    def show(self, progress: Progress, picture: tuple[int, int]) -> None:
        self.progress, self._picture = progress, picture
        self._draw()

    def _draw(self, *_changed: object) -> None:
        width, height = self._picture
        scale = min(self.width / width, self.height / height)
        left, top = self.center_x - width * scale / 2, self.center_y + height * scale / 2
        self.canvas.clear()

        def box(zone: Zone, colour: theme.Rgba) -> None:
            x, y, across, down = (part * scale for part in zone)
            self.canvas.add(Color(*colour))
            self.canvas.add(
                RoundedRectangle(pos=(left + x, top - y - down), size=(across, down), radius=[u(14)])
            )

        box((0, 0, width, height), theme.PANEL)
        if self.progress is None:
            return
        if self.progress.zone:
            box(self.progress.zone, theme.faded(theme.ACCENT, 0.6))
        for outlines, colour in (self.progress.outlines, theme.GOOD), (self.progress.on_pile, theme.ALERT):
            self.canvas.add(Color(*colour))
            for outline in outlines:
                points = [part for x, y in outline for part in (left + x * scale, top - y * scale)]
                self.canvas.add(SmoothLine(points=points, close=True, width=u(2.5)))


class PrivateLook(Looking):
    """The private scan of a challenged hand.

    No picture is drawn and no card is named. Only the verdict is logged.
    """

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell, table.snapshot.settings.camera)
        self._table, self._scan = table, PrivateScan()
        self._owed: Owed = table.snapshot.state.owed
        self.guilty: bool | None = None
        self._judged = False
        self._whole_hand: int | None = None
        """How many cards had been read when the player said that there are no more."""
        backed(self, theme.NIGHT, 0)

    def build(self) -> Any:
        if self.guilty is not None:
            return self._verdict()
        self._progress, self.guide = (
            Text(_("Looking…"), 24, theme.GOLD, bold=True, align="centre", lines=2),
            ScanGuide(),
        )
        self._whole = Button(_("That’s my whole hand"), None, "check")
        how = _("Fan it out in the purple part, with every corner showing. Everyone else, look away!")
        return self.alone(
            heading(scan_title(self._owed), 26, align="centre"),
            paragraph(sentences(how, _("No picture and no card is kept.")), 17, align="centre"),
            sized(self.guide, height=220),
            sized(self._progress, height=44),
            row(self._whole, Button(_("Let the challenger look instead"), self.close, size=16), height=52),
        )

    def _verdict(self) -> Any:
        """The scan's verdict.

        The camera stays borrowed meanwhile, so that the preview cannot catch the hand on its way down.
        """
        return self.alone(
            sized(bird(), height=150),
            heading(verdict_title(bool(self.guilty)), 44, theme.GOLD, "centre"),
            heading(verdict_cost(self._owed, bool(self.guilty)), 26, align="centre"),
            sized(primary(_("Hand’s down, carry on"), self.close), 340),
        )

    def wants_look(self) -> bool:
        return not self._judged

    def show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.state.owed != self._owed and not self._judged:
            self.close()

    def blind(self, why: str) -> None:
        self._progress.text = why

    def seen(self, look: Scan) -> None:
        (picture, reading), state = look, self._table.snapshot.state
        size, pile = (picture.shape[1], picture.shape[0]), self.shell.session.camera.piles.discard
        progress = self._scan.look(state, reading, pile, size, self._whole_hand is not None)
        # Fewer cards than the player vouched for means that one has slipped out of sight.
        if progress.guilty is not None and progress.wanted >= (self._whole_hand or 0):
            self._judged = True
            saving = self.shell.hold(self.shell.session.edit(logging(*scan_result(state, progress)).edits))
            self.shell.when(saving, lambda _saved: self.change(guilty=progress.guilty), self._unsaved)
            return
        self.guide.show(progress, size)
        self._progress.text = scan_advice(
            replace(progress, wanted=max(progress.wanted, self._whole_hand or 0))
        )
        differs = progress.seen not in (0, progress.wanted) and self._whole_hand is None
        self._whole.set_action(partial(setattr, self, "_whole_hand", progress.seen) if differs else None)

    def _unsaved(self, error: BaseException) -> None:
        self.close()
        self.shell.complain(error)


class Caught(Sheet):
    """Asks who forgot to say UNO, and who noticed.

    Every player is offered, so that the list says nothing about who is on one card.
    """

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell)
        self._table, self._tapped = table, time.time()
        self.caught = ""

    def build(self) -> Any:
        state = self._table.snapshot.state
        if not self.caught:
            choices = player_grid(state.sheet, lambda name: self.change(caught=name), state.playing)
            return self.panel(_("Who didn’t say UNO?"), choices)
        others = [name for name in state.playing if name != self.caught]
        said = Button(_("{player} did say it").format(player=self.caught), self._called, height=56)
        if len(others) == 1:
            body = [primary(_("No, caught!"), partial(self._catch, others[0]))]
        else:
            body = [
                paragraph(_("If not, who noticed first?"), 17),
                player_grid(state.sheet, self._catch, others),
            ]
        return self.panel(catch_question(self.caught), *body, foot=said)

    def _called(self) -> None:
        self.close()
        if self.caught in self._table.snapshot.state.catchable:
            self._table.tell(Uno(self.caught))

    def _catch(self, catcher: str) -> None:
        self.close()
        snapshot = self._table.snapshot
        edits = catch_edits(snapshot, Catch(catcher, self.caught), self._tapped)
        if not edits:
            why = catch_refused(self.caught)
            self.shell.open(Message(self.shell, _("No penalty this time"), why))
        else:
            confirm(self.shell, *edits)
            if not self.shell.sheets:
                self.shell.toast(catch_made(snapshot.state, self.caught))
