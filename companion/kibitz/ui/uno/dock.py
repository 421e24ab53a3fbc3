"""Beside the table: whose move it is, or else the one thing that is being asked now."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.steps import Do
from kibitz.rules.uno import Phase, State
from kibitz.session.session import Snapshot
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, Tap, icon_button
from kibitz.ui.kit.layout import column, fill, row, sized, space
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import Text
from kibitz.ui.screens.log import move_mark
from kibitz.ui.screens.table import trouble
from kibitz.ui.uno.challenge import caught_button
from kibitz.ui.uno.keypad import Keypad
from kibitz.ui.uno.narration import describe, draw_order, this_round, to_draw
from kibitz.ui.uno.prompts import Prompts

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable


def reminder(snapshot: Snapshot[State]) -> str:
    """What someone has to do besides moving, if anything."""
    state, uncoached = snapshot.state, snapshot.settings.uncoached
    if state.phase is Phase.FLIPPING:
        return "That one is passed over. Turn up another." if state.discards else ""
    if state.fresh in state.catchable and state.fresh not in uncoached:
        return f"{state.fresh}, say UNO!"
    if owing := to_draw(snapshot.replay.moves):
        return draw_order(owing)
    steps = state.effect(state.top).steps if state.top and state.fresh else ()
    if said := [step.text for step in steps if step.do is Do.SAY]:
        return said[0]
    if state.hand(state.due) == 2 and state.due not in uncoached:
        return "Two cards left: get ready to say UNO!"
    return ""


def guidance(state: State, watched: bool) -> str:
    if state.drawn and not uno.awaited(state).may_pass:
        return "Keep drawing until a card fits."
    if state.drawn:
        return (
            "If it fits, you must play it." if state.rules.forced_play else "Play the card you drew, or pass."
        )
    return "I’m watching the piles." if watched else "Tap the card as it goes down."


class Dock:
    """A turn's panel is kept from move to move and only repainted, which makes a tap answer at once."""

    def __init__(self, table: "UnoTable") -> None:
        self._table = table
        self.widget = backed(column(pad=12), theme.PANEL, 22)
        sized(self.widget, *((320, None) if table.shell.wide else (None, 330)))
        self._made_for: object = None

    def show(self) -> None:
        table = self._table
        if prompt := Prompts(table).build():
            self._made_for = None
            fill(self.widget, [prompt])
            return
        snapshot, state = table.snapshot, table.game
        by_camera = snapshot.settings.mode is Mode.CAMERA and not trouble(snapshot)
        watched, flipping = by_camera and not table.keypad, state.phase is Phase.FLIPPING
        if self._made_for != (made_for := (by_camera, watched, flipping, state.deck)):
            self._made_for = made_for
            body = self._watching() if watched else self._tapping(flipping)
            fill(self.widget, [column(self._header(by_camera), *body, gap=8)])
        self._title.text = "Turn up the first card" if flipping else f"{state.turn}’s turn"
        urgent = reminder(snapshot)
        self._hint.text, self._hint.bold = urgent or guidance(state, watched), bool(urgent)
        self._hint.colour = theme.GOLD if urgent else theme.MIST
        if watched:
            fill(self._latest, [*self._moves(4 if table.shell.wide and snapshot.kept else 3), space()])
        else:
            self._keypad.show(state.colour, lambda name: flipping or uno.fits(state, name))
            move = ev.Pass(state.due) if uno.awaited(state).may_pass else ev.Draw(state.due)
            self._move.relabel(type(move).__name__, partial(table.tell, move))

    def _header(self, by_camera: bool) -> Any:
        table = self._table
        self._title, self._hint = Text("", 25, bold=True), Text("", 17)
        swap = partial(table.change_dock, keypad=not table.keypad)
        toggle = icon_button("Keypad", "camera" if table.keypad else "keypad", swap, theme.RAISED)
        return row(column(self._title, self._hint, gap=0), toggle if by_camera else None, height=56)

    def _watching(self) -> list[Any]:
        table = self._table
        self._latest = column(gap=0)
        if table.shell.wide and not table.snapshot.kept:  # the demo's film is above the dock
            return [self._latest, caught_button(table)]
        preview = table.piles_preview() if table.snapshot.kept else table.film()
        if table.shell.wide:
            return [sized(preview, height=144), self._latest, caught_button(table)]
        return [row(sized(preview, 300), self._latest), caught_button(table)]

    def _tapping(self, flipping: bool) -> list[Any]:
        table = self._table
        self._keypad = Keypad(
            table.game.deck.kinds, table.lay, table.game.colour, 4 if table.shell.wide else 8
        )
        self._move = Button("", None, colour=theme.ACCENT, size=20)
        return [
            self._keypad,
            None if flipping else row(self._move, caught_button(table, 52), gap=8, height=52),
        ]

    def _moves(self, most: int) -> list[Any]:
        """The round's last few moves, each a tap from being mended."""
        table = self._table
        lines: list[Any] = []
        for move in reversed(this_round(table.snapshot.replay.moves)[-most:]):
            colour = theme.ALERT if move.foul else theme.MIST if lines else theme.CREAM
            told, mark = describe(move), move_mark(move, 22)
            words = Text(f"{told} (foul)" if move.foul else told, 16, colour, lines=2)
            line = Tap(told, partial(table.mend, move), mark, words, colour=theme.CLEAR, pad=(6, 4))
            lines.append(sized(line, height=48))
        return lines
