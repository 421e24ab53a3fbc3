"""Putting things right: one move, or one player's place. And the Power cards, in full."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from kibitz.follow.something_wild.questions import card_of
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of
from kibitz.rules.notation import format_event
from kibitz.rules.something_wild import State, apply
from kibitz.session.corrections import remove, rewrite
from kibitz.session.game import Move
from kibitz.session.session import Snapshot
from kibitz.session.something_wild import still_hidden
from kibitz.ui.kit.buttons import Action, Button, primary, tile
from kibitz.ui.kit.layout import grid, hugging, sized, stack
from kibitz.ui.kit.pages import Sheet, nothing
from kibitz.ui.kit.paint import card
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.screens.log import TypeLine, confirm
from kibitz.ui.screens.players import PickPlayer
from kibitz.ui.something_wild.narration import describe, figure_title, power_title
from kibitz.ui.something_wild.pieces import Keypad, card_buttons, power_button

if TYPE_CHECKING:
    from kibitz.ui.something_wild.table import WildTable


def power_tile(state: State, name: str, action: Action = nothing) -> Any:
    power = state.edition.powers[name]
    return tile(power_title(power), power.describe(state.rules), action, sized(card(name, 30), height=45))


class EditMove(Sheet):
    def __init__(self, table: "WildTable", move: Move[State]) -> None:
        super().__init__(table.shell)
        self._table, self._move = table, move

    def build(self) -> Any:
        move, shell, before = self._move, self.shell, self._move.before
        actions: list[tuple[str, str, Action]] = [
            ("It never happened", "bin", partial(confirm, shell, describe, remove(move.entry.id))),
            ("Add a move before", "plus", lambda: shell.open(TypeLine(shell, move, describe, replace=False))),
            ("Type it instead", "pencil", lambda: shell.open(TypeLine(shell, move, describe, replace=True))),
        ]
        if isinstance(move.event, ev.Play):
            pick = PickPlayer(shell, "Who was it?", before.players, self._reseat)
            actions.insert(0, ("It was someone else", "person", partial(shell.open, pick)))
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in actions]
        name = card_of(move.event)
        if name is None:
            return self.panel(describe(move), *tiles)
        if isinstance(move.event, ev.TurnUp):
            powers = [before.edition.powers[other] for other in self._same_pile(name)]
            others = grid([power_button(p, partial(self._recard, p.name)) for p in powers], 2, 60, 6)
        else:
            others = sized(Keypad(before.edition, self._recard, colour_of(name)), height=310)
        parts = stack(paragraph("Was it another card?", 16), others, gap=6), stack(*tiles, gap=8)
        return self.panel(describe(move), hugging(self.split(*parts)), width=780)

    def _same_pile(self, power: str) -> list[str]:
        before = self._move.before
        if power not in before.edition.powers:
            return still_hidden(before)
        pile = before.edition.sets[before.edition.set_of[power]].powers
        return [other.name for other in pile if not any(other.name in won for won in before.won)]

    def _reseat(self, player: str) -> None:
        self._becomes(replace(self._move.event, player=player))

    def _recard(self, name: Card) -> None:
        self.close()
        event = self._move.event
        if isinstance(event, ev.TurnUp):
            self._becomes(ev.TurnUp(name))
        else:
            self._becomes(
                replace(event, cards=(name,)) if isinstance(event, ev.Use) else replace(event, card=name)
            )

    def _becomes(self, event: ev.Event) -> None:
        place, moves = self._move.entry.id, self._table.snapshot.replay.moves
        edits = [rewrite(place, format_event(event))]
        follows = next((b for a, b in pairwise(moves) if a.entry.id == place), None)
        if follows and isinstance(follows.event, ev.Stands) and not apply(self._move.before, event)[1]:
            edits.append(remove(follows.entry.id))  # there is no foul left to let stand
        confirm(self.shell, describe, *edits)


class PickCard(Sheet):
    def __init__(self, table: "WildTable", title: str, choose: Callable[[Card], object]) -> None:
        super().__init__(table.shell)
        self._state, self._title, self._choose = table.game, title, choose

    def build(self) -> Any:
        keypad = Keypad(self._state.edition, lambda name: self.leaving(partial(self._choose, name))(), None)
        return self.panel(self._title, sized(keypad, height=320), width=460)


class _Current(Sheet):
    """Keeps up with the game under it."""

    def __init__(self, table: "WildTable") -> None:
        super().__init__(table.shell)
        self.table, self._shown = table, table.game

    def show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.state != self._shown:
            self.change(_shown=snapshot.state)


class Powers(_Current):
    def build(self) -> Any:
        state, parts = self.table.game, []
        for name, figure, holder in zip(state.centre, state.edition.figures, state.holders, strict=True):
            parts.append(
                heading(f"{figure_title(figure)}: {f'with {holder}' if holder else 'in the middle'}", 17)
            )
            if name:
                parts.append(power_tile(state, name, self.leaving(partial(self.table.mend_card, name))))
        return self.panel("In the middle", *parts, foot=primary("Done", self.close), width=640)


class SeatSheet(_Current):
    def __init__(self, table: "WildTable", name: str) -> None:
        super().__init__(table)
        self._name = name

    def build(self) -> Any:
        table, name, state = self.table, self._name, self.table.game
        cards = state.table_of(name)

        def take_away(place: int) -> None:
            table.tell(ev.SetTable(name, cards[:place] + cards[place + 1 :]))

        pick = PickCard(
            table, "Which card is missing?", lambda new: table.tell(ev.SetTable(name, (*cards, new)))
        )
        fixes = [
            Button("Add a card", partial(self.shell.open, pick), "plus", size=16),
            Button("It’s their turn", self.leaving(partial(table.tell, ev.SetTurn(name))), "play", size=16),
        ]
        fixes += [
            Button(
                f"They have {figure_title(figure)}",
                partial(table.tell, ev.SetFigure(name, figure if len(state.holders) > 1 else None)),
                "crown",
                size=16,
            )
            for figure, holder in zip(state.edition.figures, state.holders, strict=True)
            if holder != name
        ]
        return self.panel(
            name,
            *(power_tile(state, power) for power in state.won_by(name)),
            paragraph("Tap a card that isn’t really there." if cards else "No cards in front of them.", 16),
            card_buttons(state.edition, cards, take_away, "Remove", 6) if cards else None,
            grid(fixes, 3, 52),
            foot=primary("Done", self.close),
            width=640,
        )
