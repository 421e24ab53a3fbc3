"""The UNO table: the arena and its dock while a round is on."""

from typing import TYPE_CHECKING, Any

from kibitz.i18n import _
from kibitz.presenter.values import Announcement, SheetName
from kibitz.rules.uno import State
from kibitz.scanning.preview import around
from kibitz.session.snapshot import Snapshot
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Action, Tap
from kibitz.ui.kit.layout import centred, column, fill, row, sized, squeezed
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.kit.video import Live
from kibitz.ui.table.dock import Dock
from kibitz.ui.table.page import TableScreen
from kibitz.ui.uno.arena import Arena
from kibitz.ui.uno.small_arena import SmallArena

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image


class UnoScreen(TableScreen):
    def reset(self) -> None:
        self.arena: Arena | SmallArena | None = None

    def draw(self) -> None:
        view = self.view
        if self.arena is None:
            self._lay_out()
        assert self.arena is not None
        self.arena.show(view, self.snapshot.settings.flat)
        self._show_strips()
        self._dock.show()

    def _lay_out(self) -> None:
        shell = self.shell
        self.arena = (SmallArena if theme.cramped else Arena)(
            lambda name: self.opener(SheetName.SEAT, player=name)(),
            self.opener(SheetName.TOP_CARD),
            self.opener(SheetName.COLOUR),
        )
        self._middle = column(gap=8)
        self._strips: object = None
        has_film = not self.snapshot.kept and shell.wide and not theme.cramped
        film = sized(self.preview(), height=200) if has_film else None
        self._dock = Dock(self, squeezed(self._middle), 410 if shell.narrow else 330, film)
        fill(self.body, [self._dock.widget])

    def _show_strips(self) -> None:
        """Above the arena: a doubt about the table, or else the rules that the players have made up."""
        view = self.view
        if self._strips == (view.notice, view.written_rules):
            return
        self._strips, strip = (view.notice, view.written_rules), None
        if view.notice:
            strip = _strip("Notice", "help", view.notice, theme.GOLD, self.opener(SheetName.SET_TABLE))
        elif view.written_rules:
            rules = "  •  ".join(view.written_rules)
            strip = _strip("Our rules", "spark", rules, theme.PANEL, self.opener(SheetName.REMIX))
        fill(self._middle, [strip, self.arena])

    def moved(self, before: Snapshot[State]) -> None:
        snapshot = self.snapshot
        if isinstance(self.arena, Arena) and snapshot.replay is not before.replay:
            fresh = snapshot.news_since(before)
            if fresh or snapshot.rewound:
                self.arena.callout.hush()
            self.arena.animate(fresh)

    def call_out(self, said: Announcement) -> None:
        if isinstance(self.arena, Arena):
            self.arena.call_out(said.callout, said.player)
        elif self.arena:
            self.shell.toast(said.callout)

    def preview(self) -> Any:
        """The two piles alone, so that nobody's hand is ever on the screen; or the demo's whole film."""
        camera = self.shell.session.camera
        if not self.snapshot.kept:
            return Live(lambda: camera.picture)

        def pile(name: str, missing: str) -> Any:
            note = Text("", 14, theme.MIST, align="centre", lines=3)

            def latest() -> "Image | None":
                picture, place = camera.picture, getattr(camera.piles, name)
                shown = picture is not None and place is not None and camera.watching
                note.text = "" if shown else missing
                return around(picture, place) if picture is not None and shown else None

            frame = backed(centred(row(note, pad=10)), theme.NIGHT, 12)
            frame.add_widget(Live(latest))
            return frame

        return row(
            pile("draw", _("No draw pile in view yet")),
            pile("discard", _("No discard pile in view yet")),
            gap=8,
        )


def _strip(label: str, symbol: str, text: str, colour: theme.Rgba, action: Action) -> Any:
    ink = theme.ink_on(colour)
    words = Text(text, 17, ink, bold=True, lines=3)
    return sized(Tap(label, action, icon(symbol, 24, ink), words, colour=colour, pad=(12, 2)), height=52)
