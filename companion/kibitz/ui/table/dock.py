"""Beside the table: the prompt."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.pages.table.moves import move_mark
from kibitz.presenter.values import KeypadView, MoveView, OpenSheet, Prompt, PromptKind, SheetName
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Tap, icon_button
from kibitz.ui.kit.keypad import Keypad
from kibitz.ui.kit.layout import column, fill, grid, row, scroll, share, sized, space, squeezed, stack
from kibitz.ui.kit.paint import backed, bird, card, icon
from kibitz.ui.kit.text import MOOD_COLOURS, Text, heading, paragraph
from kibitz.ui.parts.leaves import picture
from kibitz.ui.parts.tree import Slot
from kibitz.ui.table.options import OptionGroups, foot_buttons
from kibitz.ui.table.page import TableScreen

WIDTH, LOW_WIDTH = 320, 336
"""A low panel holds six keys across."""
ABOVE_THE_PANEL = 184
"""The height that an upright phone keeps for the bar and the table."""
MOVING = PromptKind.TURN, PromptKind.ORDER
"""These follow one another all game, so their words have a fixed height and the keys stay where they are."""


class Dock:
    """The panel that shows the prompt: its words, its options and its foot.

    Each of its three parts is rebuilt only when it has changed, or a new card would swallow a tap.
    """

    def __init__(self, screen: TableScreen, table: Any, height: float, above: Any = None) -> None:
        """`height` is the panel's when it lies below the table. Beside the table it may have a film above."""
        self._screen, self._table, self._wide = screen, table, screen.shell.wide
        self._narrow = self._wide or screen.shell.narrow
        self._panel = backed(column(pad=8 if theme.cramped else 12, gap=8), theme.PANEL, 22)
        self._left = column(table, gap=6)
        if self._wide:
            self.widget = row(
                self._left, column(above, self._panel, width=LOW_WIDTH if theme.cramped else WIDTH)
            )
        else:
            height = min(height, theme.units(screen.shell.height) - ABOVE_THE_PANEL)
            self.widget = column(self._left, sized(self._panel, height=height))
        self._aside = Slot(column(), screen.place)
        self._aside_box = squeezed(self._aside.box)
        self._parts: dict[str, tuple[object, Any]] = {}
        self._feet: dict[object, Any] = {}
        """Each foot of this round so far, since the same few take turns."""

    def show(self) -> None:
        """Shows the current prompt, or what stands in for it."""
        prompt, aside = self._screen.view.prompt, self._screen.table.shown.aside
        self._aside.show(aside)
        left, panel = [self._table], [self._aside_box]
        if not aside:
            header, body, foot = panel = [self._header(prompt), self._body(prompt), self._foot(prompt)]
            if self._wide and theme.cramped:  # a phone held sideways has just the height for the answers
                left, panel = [header, self._table, foot], [body]
        for box, parts in (self._left, left), (self._panel, panel):
            if [part for part in parts if part] != box.children[::-1]:
                fill(box, parts)
        if "watching" in self._parts and not self._parts["watching"][1].parent:
            del self._parts["watching"], self._parts["moves"]  # a preview stops once it is off the screen

    def _part(self, name: str, showing: object, build: Callable[[], Any]) -> Any:
        if name not in self._parts or self._parts[name][0] != showing:
            self._parts[name] = showing, build()
        return self._parts[name][1]

    def _header(self, prompt: Prompt) -> Any:
        if prompt.kind not in MOVING:
            title, text = prompt.title, prompt.text
            return self._part("words", (title, text, prompt.mood), lambda: self._words(prompt))
        header = self._part(
            "header", prompt.toggle and prompt.toggle.icon, partial(self._moving_header, prompt)
        )
        self._title.text, self._title.colour = prompt.title, MOOD_COLOURS[prompt.mood]
        self._hint.text, self._hint.bold = prompt.text, prompt.urgent
        self._hint.colour = theme.GOLD if prompt.urgent else theme.MIST
        return header

    def _words(self, prompt: Prompt) -> Any:
        large, small = (19, 15) if theme.cramped else (24, 18)
        text = paragraph(prompt.text, small, theme.CREAM) if prompt.text else None
        return stack(heading(prompt.title, large, MOOD_COLOURS[prompt.mood]), text, gap=4)

    def _moving_header(self, prompt: Prompt) -> Any:
        self._title, self._hint = Text("", 25, bold=True, lines=3), Text("", 17, lines=3)
        self._hint.lift, toggle = 1, prompt.toggle
        switch = toggle and icon_button(
            toggle.label, toggle.icon, partial(self._screen.choose, toggle.id), theme.RAISED
        )
        height, weight = (72, 0.65) if theme.cramped else (88 if self._narrow else 64, 1.2)
        return row(column(share(self._title, weight), self._hint, gap=0), switch, height=height)

    def _foot(self, prompt: Prompt) -> Any:
        showing = (
            tuple((option.id, option.label, option.icon, option.primary) for option in prompt.foot),
            prompt.kind is PromptKind.COUNT,
        )
        most = 3 if theme.cramped or not self._wide else 1 if prompt.kind is PromptKind.COUNT else 2
        options = prompt.foot[::-1] if most == 1 else prompt.foot
        if showing not in self._feet:
            self._feet[showing] = foot_buttons(self._screen, options, most)
        return self._feet[showing]

    def _body(self, prompt: Prompt) -> Any:
        if prompt.keypad:
            return self._keypad(prompt.keypad, prompt.kind)
        if prompt.groups:
            return self._part(
                "options", (prompt.groups, prompt.notes, prompt.cards), partial(self._options, prompt)
            )
        if prompt.kind in MOVING:
            return self._watching()
        return self._part("cards", prompt.cards, partial(self._cards, prompt))

    def _keypad(self, view: KeypadView, kind: PromptKind) -> Any:
        captions = {key.id: key.detail for key in view.keys}
        keypad = self._part("keypad", captions, lambda: Keypad(captions, self._screen.choose))
        dimmed = {key.id for key in view.keys if key.dimmed}
        # It stays on the tab that was tapped until the game moves on.
        self._part(
            "keys", (keypad, self._screen.view.selection.at, kind), lambda: keypad.turn_to(view.colour)
        )
        keypad.dim(dimmed)
        return keypad

    def _options(self, prompt: Prompt) -> Any:
        notes = [Text(note, 32, bold=True, align="centre", lines=6) for note in prompt.notes]
        panels = (backed(row(note, pad=12), theme.NIGHT, 14) for note in notes)
        cards = [self._cards(prompt)] if prompt.cards else []
        return squeezed(
            column(*panels, *cards, OptionGroups(self._screen, self._narrow).build(prompt.groups))
        )

    def _cards(self, prompt: Prompt) -> Any:
        if not prompt.cards:
            return bird(most=170)
        return scroll(grid(map(card, prompt.cards), 5 if self._narrow else 9, 76, 4))

    def _watching(self) -> Any:
        """What the camera sees, and what it has made of that."""
        body = self._part("watching", None, self._build_watching)
        moves = self._screen.view.moves[: self._most_moves]
        self._part("moves", moves, lambda: fill(self._latest, [*map(self._move, moves), space()]))
        return body

    def _build_watching(self) -> Any:
        screen, self._latest = self._screen, column(gap=0)
        tall = self._wide and not theme.cramped
        preview = screen.preview() if screen.snapshot.kept or not tall else None  # the demo's is above
        if preview is None:
            self._most_moves = 6 if tall and screen.snapshot.kept else 3
            return self._latest
        self._most_moves = 2 if theme.cramped else 4 if tall else 3
        if self._narrow:
            return column(preview, sized(self._latest, height=48 * self._most_moves), gap=4)
        return row(sized(preview, 300), self._latest)

    def _move(self, move: MoveView) -> Tap:
        """One line of the latest moves. A tap corrects it."""
        newest = move is self._screen.view.moves[0]
        text, colour = move.text, theme.CREAM if newest else theme.MIST
        if move.foul:
            text, colour = _("{move} (foul)").format(move=text), theme.ALERT
        elif move.guessed:
            text, colour = _("{move} (my guess)").format(move=text), theme.GOLD
        logged = self._screen.table.move_with_id(move.entry)
        line = Tap(
            move.text,
            partial(self._screen.table.open_sheet, OpenSheet(SheetName.EDIT_MOVE, move.entry)),
            logged and sized(picture(move_mark(logged, 33)), 22),
            Text(text, 16, colour, lines=2),
            icon("help", 20, theme.GOLD) if move.guessed else None,
            colour=theme.CLEAR,
            pad=(6, 4),
        )
        sized(line, height=48)
        return line
