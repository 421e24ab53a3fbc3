"""Scoring a round: scan the leftover cards, tap them in, or type their total."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card, colour_of, spoken
from kibitz.rules.log import read_log
from kibitz.rules.notation import format_event
from kibitz.rules.uno import Phase, State
from kibitz.scanning.aiming import card_length
from kibitz.scanning.counting import Leftovers, impossible
from kibitz.session.camera import Scan
from kibitz.session.corrections import add
from kibitz.session.game import Move
from kibitz.session.session import Snapshot
from kibitz.session.uno import uncounted
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.format import capital, counted
from kibitz.ui.kit.buttons import Button, Tap, primary, segments
from kibitz.ui.kit.fields import number_pad
from kibitz.ui.kit.layout import column, fill, grid, row, scroll, share, sized, stack
from kibitz.ui.kit.pages import Choices, Message, Sheet, nothing
from kibitz.ui.kit.paint import backed, card
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.kit.video import PhotoView
from kibitz.ui.screens.looking import Looking
from kibitz.ui.uno.corrections import likely_cards
from kibitz.ui.uno.keypad import Keypad
from kibitz_vision.sightings import Point

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable

SCAN, CARDS, TOTAL = "Scan", "Tap cards", "Type a total"
MOST_LEFT = 200


class Counted(NamedTuple):
    card: Card
    runners_up: tuple[Card, ...] = ()


def _left_in_the_demo() -> list[Counted]:
    """The film ends with the last card, so the losers' cards come from its script."""
    from kibitz.follow import demo

    lines = (event for event in read_log(demo.true_log()).events if isinstance(event, ev.Left))
    return [Counted(name) for line in lines for name in line.cards]


class Tally(Looking):
    """All the losers' cards as one heap; or, when the lowest score wins, one loser's after another.

    `opening` are the lines that say who won, where the game was not followed to its end.
    `late` is the move that went on from a round without counting it.
    `lying` is what the camera knows of the last loser's cards, which may still be in view.
    """

    def __init__(
        self,
        table: "UnoTable",
        opening: Sequence[ev.Event] = (),
        late: Move[State] | None = None,
        lying: Leftovers | None = None,
    ) -> None:
        settings = table.snapshot.settings
        self._camera = settings.camera if settings.mode is not Mode.TAPS and table.snapshot.kept else ""
        self.way = (
            table.counts_by
            if self._camera or table.counts_by != SCAN
            else TOTAL
            if settings.mode is Mode.SCORES
            else CARDS
        )
        super().__init__(table.shell, self._camera)
        self._table, self._opening, self._late = table, opening, late
        self.game: State = late.before if late else table.snapshot.state
        for event in opening:
            self.game = uno.apply(self.game, event)[0]
        waiting = uno.awaited(self.game).options
        # Once one loser has a line of their own, a heap would count their cards twice.
        self._loser = waiting[0] if self.game.rules.lowest_wins or self.game.left_points else None
        self._losers = [self._loser] if self._loser else waiting
        self.cards = [] if table.snapshot.kept else _left_in_the_demo()
        self.typed = ""
        self._lying = lying or Leftovers()
        self._scanned = False

    def wants_look(self) -> bool:
        return self.way == SCAN

    def show(self, snapshot: Snapshot[State]) -> None:
        if not self._opening and not self._late and snapshot.state.phase is not Phase.SCORING:
            self.close()

    def build(self) -> Any:
        ways = {way: way for way in (SCAN, CARDS, TOTAL) if way != SCAN or self._camera}
        self._heap, self._foot = column(gap=6), row(height=56)
        self._recount()
        if self.way == TOTAL:
            self._pad = column()
            self._type(self.typed)
            entry = self._pad
        elif self.way == CARDS:
            entry = Keypad(self.game.deck.kinds, self._tap_in)
        else:
            self._photo = PhotoView(self._tapped)
            self._adding = Button("Waiting for the camera…", None, colour=theme.CREAM, height=52)
            entry = column(backed(column(self._photo), theme.NIGHT, 12), self._adding, gap=8)
        left = column(segments(ways, self.way, self._switch), entry, gap=8)
        title = (
            f"{self._loser}’s cards"
            if self._loser
            else f"{self.game.round_winner} scores everyone else’s cards"
        )
        body = self.split(
            share(left, 1.35 if self.shell.wide else 1.6),
            backed(column(self._heap, pad=12), theme.NIGHT, 16),
            gap=12,
        )
        return self.panel(title, body, foot=self._foot, width=936, tall=True)

    def _switch(self, way: str) -> None:
        self._table.counts_by = way
        self.change(way=way)

    def _type(self, typed: str) -> None:
        self.typed = typed
        fill(self._pad, [number_pad(typed, self._type)])
        self._recount()

    def _tap_in(self, name: Card) -> None:
        if len(self.cards) < MOST_LEFT:
            self.cards.append(Counted(name))
            self._recount()

    def blind(self, why: str) -> None:
        if self.way == SCAN:
            self._adding.relabel(why, None)

    def seen(self, look: Scan) -> None:
        if self.way != SCAN:
            return
        picture, reading = look
        lying = self._lying
        lying.look(self.game, reading, self.shell.session.camera.piles.discard)
        self._photo.show(picture)
        self._photo.outline(
            [(one.outline, theme.ALERT if one.card == UNKNOWN else theme.GOOD) for one in lying.fresh]
            + [(one.outline, theme.MIST) for one in lying.counted],
            [self._points(one.card) for one in lying.fresh],
        )
        self._offer()

    def _offer(self) -> None:
        lying = self._lying
        if lying.fresh:
            self._adding.relabel(f"Add {counted(len(lying.fresh), 'card')}", self._add_batch)
        elif lying.counted:
            self._adding.relabel("Counted. Any more? Lay them out.", None)
        else:
            self._adding.relabel("Lay out or fan the cards" + ", clear of the pile" * bool(lying.pile), None)

    def _add_batch(self) -> None:
        batch = self._lying.count()
        self.cards += [Counted(one.card, tuple(name for name, _ in one.runners_up)) for one in batch]
        self._scanned = True
        self._offer()
        self._recount()

    def _tapped(self, place: Point) -> None:
        """A tap on an outlined card counts the batch, and mends that card."""
        batch = self._lying.fresh
        near = min(batch, key=lambda one: math.dist(one.centre, place), default=None)
        if near and math.dist(near.centre, place) < card_length(near) * 0.6:
            number = len(self.cards) + batch.index(near)
            self._add_batch()
            self.shell.open(MendCard(self, self.cards[number], partial(self._mend, number)))

    def _points(self, name: Card) -> str:
        return "?" if name == UNKNOWN else str(self.game.deck.points(name))

    def _recount(self) -> None:
        names = [one.card for one in self.cards]
        if self.way == TOTAL:
            total, ready = int(self.typed or 0), bool(self.typed)
            worths = "Numbers count as they are. Action cards are 20, and most wilds are 50."
            parts = [
                Text(self.typed or "0", 84, theme.GOLD if ready else theme.SLATE, bold=True, align="centre"),
                paragraph(worths, 15, align="centre"),
            ]
        else:
            total, ready = sum(map(self.game.deck.points, names)), bool(names) and UNKNOWN not in names
            wrong = impossible(self.game, names)
            minis = [self._mini(place, place in wrong) for place in range(len(names))]
            check, colour = self._check(names, wrong)
            how = "Show them all at once, or a few at a time." if self.way == SCAN else "Tap each card."
            if self.way == SCAN and not self.game.discards:  # nothing tells it from the losers' cards
                how = f"Move the discard pile out of view. {how}"
            waiting = Text(f"{how}\nThey show up here.", 18, theme.MIST, align="centre", lines=4)
            parts = [
                scroll(grid(minis, 5 if self.shell.wide else 8, 88, 4)) if minis else waiting,
                paragraph(check, 16, colour, "centre"),
            ]
        fill(self._heap, parts)
        fill(
            self._foot,
            [
                primary(
                    f"Score {counted(total, 'point')}",
                    partial(self._score, total) if ready else None,
                    "check",
                )
            ],
        )

    @property
    def _expected(self) -> int:
        """0 for a round that was not followed."""
        return sum(map(self.game.hand, self._losers)) if self.game.card_stood else 0

    def _check(self, names: list[Card], wrong: set[int]) -> tuple[str, theme.Rgba]:
        expected = self._expected
        if UNKNOWN in names:
            return "Tap the card marked ? to name it.", theme.ALERT
        if wrong:
            name = names[min(wrong)]
            why = (
                "is one too many: the others are face up"
                if self.game.deck.copies(name)
                else "isn’t in this deck"
            )
            return f"{capital(spoken(name))} {why}. Tap it to mend it.", theme.ALERT
        if not expected and self._scanned:  # a card that cannot be read is often not seen at all
            return f"{counted(len(names), 'card')}. Is that every one? Tap in any I missed.", theme.GOLD
        if not expected:
            return (
                f"{counted(len(names), 'card')}. Tap one to change it." if names else "No cards yet.",
                theme.MIST,
            )
        if len(names) == expected:
            return (
                f"All {counted(expected, 'card')} are here." if expected > 1 else "That’s the one card.",
                theme.GOOD,
            )
        if len(names) < expected:
            return f"{len(names)} of {counted(expected, 'card')} so far.", theme.GOLD
        return f"That’s {len(names)} cards, but I counted {expected}.", theme.GOLD

    def _mini(self, place: int, wrong: bool) -> Tap:
        name = self.cards[place].card
        points = sized(Text(self._points(name), 15, bold=True, align="centre"), height=18)
        mend = partial(self.shell.open, MendCard(self, self.cards[place], partial(self._mend, place)))
        mini = Tap(
            f"Counted {name}",
            mend,
            card(name),
            points,
            colour=theme.DANGER if wrong else theme.CLEAR,
            radius=8,
            pad=3,
            gap=0,
        )
        mini.orientation = "vertical"
        return mini

    def _mend(self, place: int, name: Card | None) -> None:
        self.cards[place : place + 1] = [self.cards[place]._replace(card=name)] if name else []
        self._recount()

    def _doubt(self) -> str:
        """Why scanned cards may not be the right ones; empty if nothing speaks against them."""
        if self.way == TOTAL or not self._scanned:
            return ""
        names = [one.card for one in self.cards]
        if wrong := impossible(self.game, names):
            return self._check(names, wrong)[0]
        if self._expected and len(names) != self._expected:
            return f"That’s {counted(len(names), 'card')}, but there should be {self._expected}."
        if self.way == SCAN and self._lying.fresh and not self._expected:
            return f"I can see {counted(len(self._lying.fresh), 'more card')} that you haven’t added."
        return ""

    def _score(self, total: int) -> None:
        if doubt := self._doubt():
            choices: Choices = [
                (f"Score {total} anyway", partial(self._save, total)),
                ("Look again", nothing),
            ]
            self.shell.open(Message(self.shell, "Are those the right cards?", doubt, choices))
        else:
            self._save(total)

    def _save(self, total: int) -> None:
        shell, table, late = self.shell, self._table, self._late
        if not self.parent:  # the round has changed under the question
            return
        event: ev.Event = ev.Left(self._loser, tuple(one.card for one in self.cards))
        # The table is always right: cards that the referee would refuse still score, as a total.
        if self.way == TOTAL or uno.apply(self.game, event)[1]:
            event = (
                ev.LeftPoints(self._loser, total)
                if self._loser
                else ev.Points(self.game.round_winner or "", total)
            )
        # `points` says who won by itself, which lets the winner be corrected in that one line.
        opening = [
            line for line in self._opening if not (isinstance(line, ev.Wins) and isinstance(event, ev.Points))
        ]

        def saved(_: None) -> None:
            self.close()
            still = uncounted(table.snapshot.replay.moves) if late else None
            if late and still and still.entry.id == late.entry.id:
                shell.open(Tally(table, late=still, lying=self._lying))
            elif not late and table.snapshot.state.phase is Phase.SCORING:
                shell.open(Tally(table, lying=self._lying))

        def failed(error: BaseException) -> None:
            self._recount()
            shell.complain(error)

        fill(self._foot, [primary("Saving…", None)])
        lines = [add(format_event(line), late.entry.id if late else None) for line in (*opening, event)]
        shell.when(shell.hold(shell.session.edit(lines)), saved, failed)


class MendCard(Sheet):
    def __init__(self, tally: Tally, counted: Counted, mend: Callable[[Card | None], object]) -> None:
        super().__init__(tally.shell)
        self._kinds, self._counted, self._mend = tally.game.deck.kinds, counted, mend

    def build(self) -> Any:
        name, runners_up = self._counted
        likely = likely_cards(
            [other for other in runners_up if other != name and other in self._kinds], self._choose
        )
        keypad = sized(Keypad(self._kinds, self._choose, colour_of(name)), height=270)
        remove = Button("Take it out", partial(self._choose, None), "bin")
        return self.panel("Which card is it?", stack(likely, keypad), foot=remove, width=480)

    def _choose(self, name: Card | None) -> None:
        self.close()
        self._mend(name)
