"""Putting things right: one move, one seat, or the whole table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from kibitz.rules import events as ev
from kibitz.rules.cards import COLOURS, Card, colour_of, is_wild, spoken
from kibitz.rules.notation import format_event
from kibitz.rules.uno import State
from kibitz.session.corrections import remove, rewrite
from kibitz.session.game import Move
from kibitz.ui import theme
from kibitz.ui.format import capital
from kibitz.ui.kit.buttons import Tap, primary, segments, stepper, tile
from kibitz.ui.kit.fields import number_pad
from kibitz.ui.kit.layout import column, grid, row, scroll, sized, stack
from kibitz.ui.kit.pages import Sheet
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.screens.log import TypeLine, confirm
from kibitz.ui.screens.players import PickPlayer
from kibitz.ui.shell import Shell
from kibitz.ui.uno.keypad import Keypad, PickCard, colour_button
from kibitz.ui.uno.narration import describe, direction

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable

MOST_CARDS = 99


class Number(Sheet):
    def __init__(
        self, shell: Shell, title: str, was: int | None, use: Callable[[int], object], digits: int = 4
    ) -> None:
        super().__init__(shell)
        self._title, self._was, self._use, self._digits = title, was, use, digits
        self.typed = ""

    def build(self) -> Any:
        shown = self.typed or ("" if self._was is None else f"was {self._was}")
        display = Text(shown, 34, theme.CREAM if self.typed else theme.MIST, bold=True, align="centre")
        pad = number_pad(self.typed, lambda typed: self.change(typed=typed), self._digits, 58)
        save = primary("Save", self.leaving(lambda: self._use(int(self.typed))) if self.typed else None)
        return self.panel(
            self._title, backed(row(display, height=60), theme.NIGHT), pad, foot=save, width=400
        )


def likely_cards(names: Sequence[Card], choose: Callable[[Card], object]) -> Any:
    """The runners-up, as cards to tap."""
    cards = [sized(Tap(f"It was {name}", partial(choose, name), card(name), pad=6), 76) for name in names[:3]]
    return (
        row(Text("Was it one of these?", 17, theme.MIST, lines=3), *cards, height=104, gap=8)
        if cards
        else None
    )


class EditMove(Sheet):
    def __init__(self, table: "UnoTable", move: Move[State]) -> None:
        super().__init__(table.shell)
        self._table, self._move = table, move

    def build(self) -> Any:
        move, event, shell = self._move, self._move.event, self.shell
        actions: list[tuple[str, str, Callable[[], object]]] = [
            *self._changes(),
            ("It never happened", "bin", partial(confirm, shell, describe, remove(move.entry.id))),
            ("Add a move before", "plus", lambda: shell.open(TypeLine(shell, move, describe, replace=False))),
            ("Type it instead", "pencil", lambda: shell.open(TypeLine(shell, move, describe, replace=True))),
        ]
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in actions]
        if isinstance(event, ev.NameColour | ev.SetColour):
            colours = [
                colour_button(name, self.leaving(partial(self._rewrite, colour=name))) for name in COLOURS
            ]
            tiles.insert(0, row(*colours, height=60))
        if not isinstance(event, ev.Play | ev.Flip | ev.SetTop):
            return self.panel(describe(move), *tiles)
        kinds = move.before.deck.kinds
        likely = likely_cards(
            [name for name in move.entry.runners_up if name != event.card and name in kinds], self._recard
        )
        keypad = Keypad(kinds, self._recard, colour_of(event.card) or move.before.colour)
        return self.panel(
            describe(move), self.split(keypad, column(likely, scroll(*tiles, gap=8))), width=780, tall=True
        )

    def _changes(self) -> list[tuple[str, str, Callable[[], object]]]:
        event, before, shell = self._move.event, self._move.before, self.shell
        changes: list[tuple[str, str, Callable[[], object]]] = []
        if isinstance(event, ev.Left | ev.Points | ev.LeftPoints):
            was = sum(map(before.deck.points, event.cards)) if isinstance(event, ev.Left) else event.points
            changes.append(
                (
                    "Change the points",
                    "keypad",
                    lambda: shell.open(Number(shell, "Points", was, self._rescore)),
                )
            )
        if isinstance(event, ev.Draw | ev.Count | ev.Penalty | ev.StarCards):
            least = int(isinstance(event, ev.Draw | ev.Penalty))
            count = Number(
                shell, "How many cards?", event.count, lambda n: self._rewrite(count=max(least, n)), 2
            )
            changes.append(("Change the number", "keypad", partial(shell.open, count)))
        if isinstance(event, ev.Verdict):
            changes.append(("The other verdict", "reverse", partial(self._rewrite, guilty=not event.guilty)))
        field = "dealer" if isinstance(event, ev.Deal) else "player"
        if (field == "dealer" or getattr(event, field, None)) and not isinstance(event, ev.Join):
            pick = PickPlayer(
                shell,
                "Who was it?",
                before.sheet,
                lambda name: self._rewrite(**{field: name}),
                before.players,
            )
            changes.append(("It was someone else", "person", partial(shell.open, pick)))
        return changes

    def _rewrite(self, **fields: Any) -> None:
        self._becomes(replace(self._move.event, **fields))

    def _becomes(self, event: ev.Event, *also: Any) -> None:
        confirm(self.shell, describe, rewrite(self._move.entry.id, format_event(event)), *also)

    def _rescore(self, points: int) -> None:
        event = self._move.event
        if isinstance(event, ev.Points):
            self._rewrite(points=points)
        elif event.player:
            self._becomes(ev.LeftPoints(event.player, points))
        else:
            self._becomes(ev.Points(self._move.before.round_winner or "", points))

    def _recard(self, name: Card) -> None:
        self.close()
        event, moves = self._move.event, self._table.snapshot.replay.moves
        follows = next((b for a, b in pairwise(moves) if a.entry.id == self._move.entry.id), None)
        # A line that only made sense after the misread card goes with it.
        mended = replace(event, card=name, colour=event.colour if is_wild(name) else None)
        moot = follows is not None and isinstance(follows.event, ev.NameColour) and not is_wild(name)
        if follows and isinstance(follows.event, ev.Stands):
            moot = self._table.snapshot.replay.game.apply(self._move.before, mended)[1] is None
        self._becomes(mended, *([remove(follows.entry.id)] if follows and moot else []))


class PickColour(Sheet):
    def __init__(self, shell: Shell, choose: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._choose = choose

    def build(self) -> Any:
        buttons = [
            colour_button(name, self.leaving(partial(self._choose, name)), named=True) for name in COLOURS
        ]
        return self.panel("The colour is…", grid(buttons, 2, 140), width=440)


class SetTableSheet(Sheet):
    """For when all is lost: says how things stand, and nothing about how they got there."""

    def __init__(self, table: "UnoTable") -> None:
        super().__init__(table.shell)
        self._table = table
        state: State = table.snapshot.state
        self.face, self.colour, self.clockwise = state.top, state.colour, state.clockwise
        self.turn = state.turn or state.due
        self.counts = {name: max(1, state.hand(name)) for name in state.playing}

    def build(self) -> Any:
        shell, state = self.shell, self._table.snapshot.state
        pick_card = PickCard(shell, "The top card", state.deck.kinds, self._top, self.colour)
        pick_turn = PickPlayer(
            shell, "Whose turn?", state.sheet, lambda name: self.change(turn=name), state.playing
        )
        more = partial(icon, "next", 20, theme.MIST)
        colours = [
            colour_button(name, partial(self.change, colour=name), lit=name == self.colour)
            for name in COLOURS
        ]
        top = sized(card(self.face or "back", 34), height=51)
        pile = stack(
            tile(
                "Top card",
                capital(spoken(self.face)) if self.face else "Tap to choose",
                partial(shell.open, pick_card),
                top,
                after=more(),
            ),
            row(*colours, height=52, gap=6) if self.face and is_wild(self.face) else None,
            tile("Whose turn", self.turn, partial(shell.open, pick_turn), "person", after=more()),
            segments(
                {way: direction(way).capitalize() for way in (True, False)},
                self.clockwise,
                lambda way: self.change(clockwise=way),
            ),
            paragraph("Scores stay as they are. Any cards still owed are forgotten.", 15),
            gap=8,
        )
        hands = [
            stepper(name, "", count, 1, MOST_CARDS, partial(self._count, name))
            for name, count in self.counts.items()
        ]
        save = primary("That’s the table", self.leaving(self._save) if self.face else None, "check")
        return self.panel(
            "Set the table as it is now",
            self.split(scroll(pile) if shell.wide else pile, scroll(*hands, gap=6)),
            foot=save,
            width=880,
            tall=True,
        )

    def _top(self, name: Card) -> None:
        self.change(face=name, colour=colour_of(name) or self.colour)

    def _count(self, name: str, count: int) -> None:
        self.change(counts={**self.counts, name: count})

    def _save(self) -> None:
        state: State = self._table.snapshot.state
        assert self.face is not None
        events: list[ev.Event] = [
            ev.Count(name, count) for name, count in self.counts.items() if count != state.hand(name)
        ]
        if (self.face, self.colour) != (state.top, state.colour) or not state.card_stood:
            events.append(ev.SetTop(self.face, self.colour if is_wild(self.face) else None))
        if self.clockwise != state.clockwise:
            events.append(ev.SetDirection(self.clockwise))
        self._table.tell(*events, ev.SetTurn(self.turn))
