"""The two things that the table has to settle: a challenge, and a forgotten UNO call."""

import time
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.rules.events import Catch, Uno, Verdict
from kibitz.rules.notation import format_event
from kibitz.rules.uno import Owed
from kibitz.scanning.private_scan import PrivateScan
from kibitz.session.camera import Scan
from kibitz.session.corrections import add
from kibitz.session.session import Snapshot
from kibitz.session.uno import date_back
from kibitz.ui import theme
from kibitz.ui.format import counted
from kibitz.ui.kit.buttons import Button, primary
from kibitz.ui.kit.layout import sized
from kibitz.ui.kit.pages import Message, Sheet
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.screens.log import confirm
from kibitz.ui.screens.looking import Looking
from kibitz.ui.screens.players import player_grid
from kibitz.ui.table.base import TableScreen


class PrivateLook(Looking):
    """The screen stays dark. No picture is drawn, and only the verdict is logged."""

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell, table.snapshot.settings.camera)
        self._table, self._scan = table, PrivateScan()
        self._owed: Owed = table.snapshot.state.owed
        self.guilty: bool | None = None
        self._judged = False
        backed(self, theme.NIGHT, 0)

    def build(self) -> Any:
        if self.guilty is not None:
            return self._verdict()
        self._progress = heading("Looking…", 24, theme.GOLD, "centre")
        return self.alone(
            sized(bird(), height=130),
            heading(f"{self._owed.by}, show the camera your whole hand", 28, align="centre"),
            paragraph(
                "Fan it out clear of the pile, with every corner showing. "
                "Everyone else, look away! No picture and no card is kept.",
                18,
                align="centre",
            ),
            self._progress,
            sized(Button("Let the challenger look instead", self.close), 340),
        )

    def _verdict(self) -> Any:
        """The camera stays borrowed meanwhile, so that the preview cannot catch the hand on its way down."""
        owed = self._owed
        draws = f"{owed.by} draws {owed.count}." if self.guilty else f"{owed.victim} draws {owed.count + 2}."
        return self.alone(
            sized(bird(), height=150),
            heading("It was a bluff!" if self.guilty else "Fair play!", 44, theme.GOLD, "centre"),
            heading(draws, 26, align="centre"),
            sized(primary("Hand’s down, carry on", self.close), 340),
        )

    def wants_look(self) -> bool:
        return not self._judged

    def show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.state.owed != self._owed and not self._judged:
            self.close()

    def blind(self, why: str) -> None:
        self._progress.text = why

    def seen(self, look: Scan) -> None:
        progress = self._scan.look(
            self._table.snapshot.state, look[1], self.shell.session.camera.piles.discard
        )
        seen, wanted, guilty = progress.seen, progress.wanted, progress.guilty
        if guilty is not None:
            self._judged = True
            saving = self.shell.hold(self.shell.session.edit([add(format_event(Verdict(guilty)))]))
            self.shell.when(saving, lambda _saved: self.change(guilty=guilty), self._unsaved)
        elif seen == wanted:
            self._progress.text = "Hold them still and close together, away from the pile"
        elif seen < wanted:
            self._progress.text = f"I can read {seen} of {counted(wanted, 'card')}"
        else:
            self._progress.text = f"I see {seen} cards, but counted {wanted}"

    def _unsaved(self, error: BaseException) -> None:
        self.close()
        self.shell.complain(error)


class Caught(Sheet):
    """Every player is offered, so that the list says nothing about who is on one card."""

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
        return self.panel(
            _("Ask the table: did {player} say UNO?").format(player=self.caught), *body, foot=said
        )

    def _called(self) -> None:
        self.close()
        if self.caught in self._table.snapshot.state.catchable:
            self._table.tell(Uno(self.caught))

    def _catch(self, catcher: str) -> None:
        self.close()
        snapshot = self._table.snapshot
        edit = date_back(snapshot.replay.moves, Catch(catcher, self.caught), self._tapped)
        if edit is None:
            why = _("It only counts just after {player} goes down to one card, before the next move.").format(
                player=self.caught
            )
            self.shell.open(Message(self.shell, _("No penalty this time"), why))
        else:
            confirm(self.shell, edit)
            if not self.shell.sheets:
                self.shell.toast(
                    _("Caught! {player} draws {count}.").format(
                        player=self.caught, count=snapshot.state.rules.catch_penalty
                    )
                )
