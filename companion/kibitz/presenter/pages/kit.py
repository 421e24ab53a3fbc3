"""Short ways to write the usual parts. `None` among a container's parts is left out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from kibitz.i18n import _
from kibitz.presenter.format import capital, card_title, colour_name, number
from kibitz.presenter.looks import initial, look_of
from kibitz.presenter.pages.parts import (
    Action,
    Align,
    Art,
    Badge,
    Button,
    CardKey,
    Column,
    Frame,
    Grid,
    Key,
    Keypad,
    PageView,
    Part,
    Picture,
    Row,
    Split,
    Style,
    Switch,
    Tabs,
    Text,
    Tile,
)
from kibitz.presenter.prompts import key_order
from kibitz.presenter.values import Mood
from kibitz.rules.cards import Card, colour_of

T = TypeVar("T")

SUITS = "red", "yellow", "green", "blue", "purple", "pink", "teal", "orange"
"""In the order of a keypad's tabs."""
MOODS = {Mood.PLAIN: "cream", Mood.GOOD: "good", Mood.NOTICE: "gold", Mood.ALERT: "alert"}
"""The tint of words in each mood."""


def _present(parts: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(part for part in parts if part is not None)


def column(*parts: Part | None, gap: int = 8, tint: str = "", weight: float = 1, width: int = 0) -> Column:
    return Column(_present(parts), gap, tint, weight=weight, width=width)


def scroll(*parts: Part | None, gap: int = 8, weight: float = 1, id: str = "") -> Column:
    return Column(_present(parts), gap, scrolls=True, weight=weight, id=id)


def row(*parts: Part | None) -> Row:
    return Row(_present(parts))


def split(*parts: Part | None) -> Split:
    return Split(_present(parts))


def grid(parts: Iterable[Part], columns: int | tuple[int, int, int], height: int = 0) -> Grid:
    return Grid(tuple(parts), columns if isinstance(columns, tuple) else (columns, columns, columns), height)


def sheet(title: str, *body: Part | None, foot: Sequence[Button | None] = (), width: int = 560) -> PageView:
    return PageView(Frame.SHEET, title, column(*body, gap=10), _present(foot), width=width)


def cover(*body: Part | None) -> PageView:
    return PageView(Frame.COVER, "", column(*body, gap=16, width=540))


def heading(text: str, tint: str = "", align: Align = Align.LEFT) -> Text:
    return Text(text, Style.HEADING, tint, align)


def paragraph(text: str, tint: str = "", align: Align = Align.LEFT) -> Text:
    return Text(text, Style.BODY, tint, align)


def note(text: str, tint: str = "", align: Align = Align.LEFT) -> Text:
    return Text(text, Style.NOTE, tint, align)


def figure(text: str, tint: str = "") -> Text:
    return Text(text, Style.FIGURE, tint, Align.CENTRE)


def icon(name: str, tint: str = "", height: int = 24) -> Picture:
    return Picture(Art.ICON, name, height, tint)


def card(name: str, height: int = 45) -> Picture:
    return Picture(Art.CARD, name, height)


def bird(mood: str = "awake", height: int = 0) -> Picture:
    return Picture(Art.BIRD, mood, height)


def waiting_bird(words: str, mood: str = "awake") -> Column:
    """Returns the mascot with a few words, for a place that is still empty."""
    return column(bird(mood, 140), heading(words, "mist", Align.CENTRE))


def seat_tint(name: str, seat: int = 0) -> str:
    return f"seat-{look_of(name, seat).colour}"


def badge(name: str, seat: int = 0, size: int = 36) -> Badge:
    """Returns a player's badge. A guest gets their seat's colour."""
    return Badge(initial(name), seat_tint(name, seat), look_of(name, seat).avatar, size)


def steps(texts: Iterable[str]) -> list[Row]:
    """Returns a numbered line for each text."""
    return [row(Badge(str(place), "seat-9", size=30), paragraph(text)) for place, text in enumerate(texts, 1)]


def lit(chosen: bool) -> str:
    """Returns the tint of something that may be the chosen one."""
    return "cream" if chosen else "raised"


def primary(label: str, action: Action | None, symbol: str = "", id: str = "") -> Button:
    return Button(label, action, symbol, "accent", id=id)


def icon_button(label: str, symbol: str, action: Action | None, id: str = "") -> Button:
    return Button(label, action, symbol, round=True, id=id)


def tile(
    title: str,
    detail: str,
    action: Action | None,
    mark: Picture | Badge | str | None = None,
    chosen: bool = False,
    after: Part | None = None,
    id: str = "",
) -> Tile:
    """Returns a line of a list. A `mark` that is a string names an icon."""
    if isinstance(mark, str):
        mark = icon(mark, "accent" if chosen else "mist", 28)
    return Tile(title, action, detail, mark, _present([after]), lit(chosen), id=id)


def link(title: str, detail: str, action: Action, mark: Picture | Badge | str, id: str = "") -> Tile:
    """Returns a line that leads to another sheet."""
    return tile(title, detail, action, mark, after=icon("next", "mist", 20), id=id)


def switch(title: str, detail: str, on: bool, change: Callable[[bool], object]) -> Tile:
    return tile(title, detail, partial(change, not on), after=Switch(on))


def stepper(
    title: str,
    detail: str,
    value: int,
    low: int,
    high: int,
    change: Callable[[int], object],
    step: int = 1,
    shown: Callable[[int], str] = str,
) -> Tile:
    def towards(target: int, label: str, symbol: str, name: str) -> Button:
        target = max(low, min(high, target))
        action = partial(change, target) if target != value else None
        return Button(label, action, symbol, "panel", round=True, id=f"{title}: {name}")

    less, more = (
        towards(value - step, _("Fewer"), "minus", "less"),
        towards(value + step, _("More"), "plus", "more"),
    )
    return Tile(title, None, detail, after=(less, figure(shown(value)), more))


def tabs(options: Mapping[T, str], chosen: T, choose: Callable[[T], object], name: str = "tab") -> Tabs:
    """Returns a tab for each value's label. `name` tells them from a page's other tabs."""
    return Tabs(
        tuple(
            Button(label, partial(choose, value), tint=lit(value == chosen), id=f"{name} {value}")
            for value, label in options.items()
        )
    )


def player_tile(
    name: str, seat: int, action: Action | None, chosen: bool = False, after: Part | None = None
) -> Tile:
    return tile(name, "", action, badge(name, seat, 32), chosen, after, f"player {name}")


def player_grid(
    seats: Sequence[str], choose: Callable[[str], object], among: Sequence[str] | None = None
) -> Grid:
    """Returns a tile for each of `among`, or else of `seats`, whose order gives guests their colours."""
    names = seats if among is None else among
    return grid((player_tile(name, seats.index(name), partial(choose, name)) for name in names), 2, 60)


def colour_key(colour: str, action: Action, chosen: bool = True, named: bool = False) -> Key:
    name = capital(colour_name(colour))
    face = (
        (icon(colour, height=64), heading(name, align=Align.CENTRE))
        if named
        else (icon(colour, "" if chosen else colour, 28),)
    )
    return Key(name, action, face, colour if chosen else "raised", id=colour)


def keypad(
    cards: Mapping[Card, str], choose: Callable[[Card], object], colour: str | None = None, height: int = 0
) -> Keypad:
    """Returns a keypad for the cards, each of which is given with any words that go on its key."""
    keys = (
        CardKey(name, card_title(name), cards[name], colour_of(name) or "")
        for name in sorted(cards, key=key_order)
    )
    suits = set(map(colour_of, cards))
    colours = {one: capital(colour_name(one)) for one in SUITS if one in suits}
    first = colour if colour and colour in colours else next(iter(colours))
    return Keypad(tuple(keys), tuple(colours.items()), first, choose, height)


def pager(first: int, size: int, total: int, turn_to: Callable[[int], object]) -> Row | None:
    """Returns Newer and Older, for a list that is shown newest first; None if it has only one page."""
    if total <= size:
        return None
    newer = partial(turn_to, max(0, first - size)) if first else None
    older = partial(turn_to, first + size) if first + size < total else None
    shown = _("{first} to {last} of {total}").format(
        first=number(first + 1), last=number(min(total, first + size)), total=number(total)
    )
    return row(
        Button(_("Newer"), newer, "back"), note(shown, align=Align.CENTRE), Button(_("Older"), older, "next")
    )
