"""The prompts that take more than one tap to answer: a power that is being used, or a score without hints."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.messages import explain
from kibitz.rules.something_wild import Does, Power, State, Way, apply, ways_to_score
from kibitz.rules.something_wild.state import HAND_SIZE
from kibitz.session.something_wild import scoring
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button
from kibitz.ui.kit.layout import column, grid, scroll, stack
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.something_wild.corrections import power_tile
from kibitz.ui.something_wild.narration import power_title
from kibitz.ui.something_wild.pieces import Keypad, card_buttons

if TYPE_CHECKING:
    from kibitz.ui.something_wild.table import WildTable


@dataclass(frozen=True)
class Using:
    power: Power
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Picking:
    """The places of the cards picked so far to score with."""

    places: tuple[int, ...] = ()


@dataclass(frozen=True)
class Winning:
    """With combined sets: a score that has yet to choose its Power card."""

    way: Way


PendingChoice = Using | Picking | Winning


def prompt(title: str, text: str, *body: Any, colour: theme.Rgba = theme.CREAM) -> Any:
    words = stack(heading(title, 23, colour), paragraph(text, 17, theme.CREAM) if text else None, gap=3)
    return column(words, *body, gap=8)


def givers(state: State, power: Power) -> list[tuple[str, list[str]]]:
    """For each card that a power moves: what to ask, and whose cards to offer."""
    mover = state.mover
    ring = [state.after(mover, steps) for steps in range(len(state.players))]
    owners = [name for name in ring if state.table_of(name)]
    theirs = f"Which card does {mover} take?", [name for name in owners if name != mover]
    return {
        Does.STEAL: [theirs],
        Does.SWAP: [(f"Which card does {mover} give?", [mover]), theirs],
        Does.PASS: [(f"Which card does {name} pass to {state.after(name)}?", [name]) for name in owners],
    }.get(power.does, [])


def use(table: "WildTable", power: Power, cards: tuple[Card, ...] = ()) -> None:
    """Logs the power, or asks for what it still needs."""
    state = table.game
    if power.does in (Does.FLIP, Does.GUESS) or len(cards) < len(givers(state, power)):
        table.change_dock(choice=Using(power, cards))
    else:
        table.tell(ev.Use(state.mover, power.name, cards))


def score(table: "WildTable", way: Way) -> None:
    if sum(map(bool, table.game.centre)) > 1:
        table.change_dock(choice=Winning(way))
    else:
        table.tell(*scoring(table.game, way))


class Asking:
    """Builds the prompt for one snapshot."""

    def __init__(self, table: "WildTable") -> None:
        self._table, self._state = table, table.game
        self._columns = 4 if table.shell.wide else 7

    def build(self, choice: PendingChoice) -> Any:
        if isinstance(choice, Using):
            title, (text, body) = power_title(choice.power), self._using(choice)
        elif isinstance(choice, Picking):
            cards = self._state.table_of(self._state.mover)
            title, text = f"{self._state.mover} scores", "Tap the three cards."
            body = self._cards(cards, partial(self._pick, choice), choice.places)
        else:
            title, text = f"{self._state.mover} scores", "Which Power card do you take?"
            tiles = [
                power_tile(
                    self._state, prize, partial(self._table.tell, *scoring(self._state, choice.way, prize))
                )
                for prize in filter(None, self._state.centre)
            ]
            body = scroll(*tiles, gap=6)
        cancel = Button("Never mind", partial(self._table.change_dock, choice=None), height=48, size=17)
        return prompt(title, text, body, cancel, colour=theme.GOLD)

    def _cards(self, cards: Sequence[Card], choose: Any, chosen: Sequence[int] = ()) -> Any:
        return scroll(card_buttons(self._state.edition, cards, choose, "Pick", self._columns, chosen))

    def _using(self, choice: Using) -> tuple[str, Any]:
        table, state, power = self._table, self._state, choice.power
        used = ev.Use(state.mover, power.name)
        if power.does is Does.FLIP:
            keypad = Keypad(
                state.edition,
                lambda name: table.tell(replace(used, cards=(name,))),
                None,
                lambda name: not apply(state, replace(used, cards=(name,)))[1],
                flat=not table.shell.wide,
            )
            return "Which card is on top of the deck?", keypad
        if power.does is Does.GUESS:
            counts = [
                Button(
                    str(count or "None"),
                    partial(table.tell, replace(used, count=count)),
                    height=None,
                    size=26,
                )
                for count in range(HAND_SIZE + 1)
            ]
            neighbour = state.after(state.mover, -1)
            text = f"{state.mover}, say a number, then look at {neighbour}’s hand. How many cards have it?"
            return text, scroll(grid(counts, 2 if table.shell.wide else 4, 96))
        text, owners = givers(state, power)[len(choice.cards)]
        cards = [name for owner in owners for name in state.table_of(owner)]
        return text, self._cards(cards, lambda place: use(table, power, (*choice.cards, cards[place])))

    def _pick(self, choice: Picking, place: int) -> None:
        table, state = self._table, self._state
        places = (
            tuple(p for p in choice.places if p != place)
            if place in choice.places
            else (*choice.places, place)
        )
        if len(places) < 3:
            table.change_dock(choice=Picking(places))
            return
        cards = tuple(state.table_of(state.mover)[p] for p in places)
        way = next((way for way in ways_to_score(state) if Counter(way.cards) == Counter(cards)), None)
        if way:
            score(table, way._replace(cards=cards))
        elif foul := apply(state, ev.Score(state.mover, cards))[1]:
            table.shell.toast(explain(foul))
            table.change_dock(choice=Picking())
