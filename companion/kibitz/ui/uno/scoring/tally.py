"""Scoring a round: scan the leftover cards, tap them in, or type their total."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter.format import number, sentences
from kibitz.presenter.looks import face_key
from kibitz.presenter.uno.counting import card_count, score_label, typed_total
from kibitz.presenter.uno.table import card_captions
from kibitz.rules import events as ev
from kibitz.rules.cards import DARK, LIGHT, UNKNOWN, Card, colour_of
from kibitz.rules.uno import Phase, State
from kibitz.scanning.aiming import card_length
from kibitz.scanning.counting import Leftovers, impossible
from kibitz.session.camera import Scan
from kibitz.session.session import Snapshot
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.camera.scan_sheet import Looking
from kibitz.ui.kit.buttons import Button, Tap, primary, segments
from kibitz.ui.kit.layout import column, fill, grid, row, scroll, share, sized, stack
from kibitz.ui.kit.paint import backed, card
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.kit.video import PhotoView
from kibitz.ui.pages import Choices, Message, Sheet, nothing
from kibitz.ui.table.base import TableScreen
from kibitz.ui.table.keypad import Keypad
from kibitz.ui.table.move_editor import likely_cards
from kibitz.ui.table.number import number_pad
from kibitz.ui.table.options import MOODS
from kibitz_vision.sightings import Point

SCAN, CARDS, TOTAL = N_("Scan"), N_("Tap cards"), N_("Type a total")
COUNTS_BY = "counts-by"
"""The key under which the way last used is kept, until the app closes."""
MOST_LEFT = 200


class Counted(NamedTuple):
    card: Card
    runners_up: tuple[Card, ...] = ()


class CountSheet(Looking):
    """All the losers' cards together; or, when the lowest score wins, one loser's after another.

    `entry` and `winner` are as for `card_count`.
    `lying` is what the camera knows of the last loser's cards, which may still be in view.
    """

    def __init__(
        self, table: TableScreen, entry: int | None = None, winner: str = "", lying: Leftovers | None = None
    ) -> None:
        snapshot, settings = table.snapshot, table.snapshot.settings
        self._camera = settings.camera if settings.mode is not Mode.TAPS and snapshot.kept else ""
        super().__init__(table.shell, self._camera)
        self._table, self._count = table, card_count(snapshot, entry, winner)
        self.game, old = self._count.state, self._count.replaces
        self._as_logged, self._knocked_out = self._count, list[str]()
        usual = SCAN if self._camera else TOTAL if settings.mode is Mode.SCORES else CARDS
        last = self.shell.preferences.get(COUNTS_BY, SCAN)
        self.way = usual if last == SCAN else last
        self.cards = list[Counted]()
        if old:
            self.way = CARDS if isinstance(old, ev.Left) else TOTAL
            self.cards = [Counted(name) for name in getattr(old, "cards", ())]
        self.typed = ""
        self._lying = lying or Leftovers()
        self._scanned = False

    def wants_look(self) -> bool:
        return self.way == SCAN

    def show(self, snapshot: Snapshot[State]) -> None:
        if (
            not self._count.opening
            and self._count.before is None
            and snapshot.state.phase is not Phase.SCORING
        ):
            self.close()

    def build(self) -> Any:
        ways = {way: _(way) for way in (SCAN, CARDS, TOTAL) if way != SCAN or self._camera}
        self._listed, self._foot = column(gap=6), row(height=56)
        self._recount()
        if self.way == TOTAL:
            self._pad = column()
            self._type(self.typed)
            entry = self._pad
        elif self.way == CARDS:
            entry = Keypad(card_captions(self.game), self._tap_in)
        else:
            self._photo = PhotoView(self._tapped)
            self._adding = Button(_("Waiting for the camera…"), None, colour=theme.CREAM, height=52)
            entry = column(backed(column(self._photo), theme.NIGHT, 12), self._adding, gap=8)
        left = column(segments(ways, self.way, self._switch), entry, gap=8)
        right = column(*self._about_the_round(), backed(column(self._listed, pad=12), theme.NIGHT, 16), gap=8)
        body = self.split(share(left, 1.35 if self.shell.wide else 1.6), right, gap=12)
        return self.panel(self._count.title, body, foot=self._foot, width=936, tall=True)

    def _about_the_round(self) -> Iterator[Any]:
        """Asks what the log may not know: the side in play, and who was knocked out."""
        if self.game.side and self.way != TOTAL and not self.game.left_cards:
            yield segments({LIGHT: _("Light side"), DARK: _("Dark side")}, self.game.side, self._turn_to)
        if names := self._as_logged.may_be_knocked_out:
            yield heading(_("Anyone knocked out?"), 16, theme.MIST)
            buttons = [
                Button(
                    name,
                    partial(self._knock_out, name),
                    colour=theme.CREAM if name in self._knocked_out else theme.RAISED,
                    height=48,
                    size=16,
                )
                for name in names
            ]
            yield grid(buttons, min(3, len(names)), 48)

    def _turn_to(self, side: str | None) -> None:
        self._count = self._as_logged.given(side, self._knocked_out)
        self.change(game=self._count.state)

    def _knock_out(self, name: str) -> None:
        out = self._knocked_out
        out.remove(name) if name in out else out.append(name)
        self._turn_to(self.game.side)

    def _switch(self, way: str) -> None:
        self.shell.preferences[COUNTS_BY] = way
        self.change(way=way)

    def _type(self, typed: str) -> None:
        self.typed = typed
        fill(self._pad, [number_pad(typed, self._type, adds=True)])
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
            self._adding.relabel(
                ngettext("Add {count} card", "Add {count} cards", len(lying.fresh)).format(
                    count=len(lying.fresh)
                ),
                self._add_batch,
            )
        elif lying.counted:
            self._adding.relabel(_("Counted. Any more? Lay them out."), None)
        else:
            self._adding.relabel(
                _("Lay out or fan the cards, clear of the pile")
                if lying.pile
                else _("Lay out or fan the cards"),
                None,
            )

    def _add_batch(self) -> None:
        batch = self._lying.count()
        self.cards += [Counted(one.card, tuple(name for name, _chance in one.runners_up)) for one in batch]
        self._scanned = True
        if (side := self._count.side_of([one.card for one in self.cards])) != self.game.side:
            self._turn_to(side)
        self._offer()
        self._recount()

    def _tapped(self, place: Point) -> None:
        """A tap on an outlined card counts the batch, and corrects that card."""
        batch = self._lying.fresh
        near = min(batch, key=lambda one: math.dist(one.centre, place), default=None)
        if near and math.dist(near.centre, place) < card_length(near) * 0.6:
            at = len(self.cards) + batch.index(near)
            self._add_batch()
            self.shell.open(CorrectCard(self, self.cards[at], partial(self._correct, at)))

    def _points(self, name: Card) -> str:
        return "?" if name == UNKNOWN else str(self.game.deck.points(name))

    def _recount(self) -> None:
        names = [one.card for one in self.cards]
        all_out = bool(self._knocked_out) and len(self.game.playing) == 1
        if self.way == TOTAL:
            total, ready = typed_total(self.typed) + self._count.bonus, bool(self.typed) or all_out
            worths = _("Numbers count as they are. Add each card with +, or type the whole total.")
            parts = [
                Text(str(total), 84, theme.GOLD if ready else theme.SLATE, bold=True, align="centre"),
                heading(self.typed.replace("+", " + "), 20, align="centre") if "+" in self.typed else None,
                paragraph(worths, 15, align="centre"),
            ]
        else:
            total, ready = self._count.total(names), (bool(names) or all_out) and UNKNOWN not in names
            wrong = impossible(self.game, names)
            minis = [self._mini(place, place in wrong) for place in range(len(names))]
            check, mood = self._count.check(names, self._scanned)
            how = _("Show them all at once, or a few at a time.") if self.way == SCAN else _("Tap each card.")
            if self.way == SCAN and not self.game.discards:  # nothing tells it from the losers' cards
                how = sentences(_("Move the discard pile out of view."), how)
            waiting = Text(sentences(how, _("They show up here.")), 18, theme.MIST, align="centre", lines=4)
            parts = [
                scroll(grid(minis, 5 if self.shell.wide or self.shell.narrow else 8, 88, 4))
                if minis
                else waiting,
                paragraph(check, 16, MOODS[mood], "centre"),
            ]
        if self._count.bonus:
            bonus = _("With {points} points for knock-outs.").format(points=number(self._count.bonus))
            parts.append(paragraph(bonus, 15, theme.GOLD, "centre"))
        fill(self._listed, parts)
        fill(
            self._foot,
            [
                primary(
                    score_label(total),
                    partial(self._score, total) if ready else None,
                    "check",
                )
            ],
        )

    def _mini(self, place: int, wrong: bool) -> Tap:
        name = self.cards[place].card
        points = sized(Text(self._points(name), 15, bold=True, align="centre"), height=18)
        correct = partial(
            self.shell.open, CorrectCard(self, self.cards[place], partial(self._correct, place))
        )
        mini = Tap(
            f"Counted {name}",
            correct,
            card(face_key(name, self.game.deck.titles.get(name, ""), self.game.side)),
            points,
            colour=theme.DANGER if wrong else theme.CLEAR,
            radius=8,
            pad=3,
            gap=0,
        )
        mini.orientation = "vertical"
        return mini

    def _correct(self, place: int, name: Card | None) -> None:
        self.cards[place : place + 1] = [self.cards[place]._replace(card=name)] if name else []
        self._recount()

    def _score(self, total: int) -> None:
        unadded = len(self._lying.fresh) if self.way == SCAN else 0
        checked = self._scanned and self.way != TOTAL
        if checked and (doubt := self._count.doubt([one.card for one in self.cards], unadded)):
            anyway = _("Score {count} anyway").format(count=total)
            choices: Choices = [(anyway, partial(self._save, total)), (_("Look again"), nothing)]
            self.shell.open(Message(self.shell, _("Are those the right cards?"), doubt, choices))
        else:
            self._save(total)

    def _save(self, total: int) -> None:
        shell, table, count = self.shell, self._table, self._count
        if not self.parent:  # the round has changed under the question
            return
        cards = [one.card for one in self.cards]
        scoring = count.score_total(total) if self.way == TOTAL else count.score_cards(cards)

        def saved(_nothing: None) -> None:
            self.close()
            late = table.move_with_id(count.before)
            if not count.replaces and (late.before if late else table.snapshot.state).phase is Phase.SCORING:
                shell.open(CountSheet(table, count.before, lying=self._lying))

        def failed(error: BaseException) -> None:
            self._recount()
            shell.complain(error)

        fill(self._foot, [primary(_("Saving…"), None)])
        shell.when(shell.hold(shell.session.edit(scoring.edits)), saved, failed)


class CorrectCard(Sheet):
    def __init__(self, tally: CountSheet, counted: Counted, correct: Callable[[Card | None], object]) -> None:
        super().__init__(tally.shell)
        self._kinds, self._counted, self._correct = card_captions(tally.game), counted, correct

    def build(self) -> Any:
        name, runners_up = self._counted
        likely = likely_cards(
            [other for other in runners_up if other != name and other in self._kinds], self._choose
        )
        keypad = sized(Keypad(self._kinds, self._choose, colour_of(name)), height=270)
        remove = Button(_("Take it out"), partial(self._choose, None), "bin")
        return self.panel(_("Which card is it?"), stack(likely, keypad), foot=remove, width=480)

    def _choose(self, name: Card | None) -> None:
        self.close()
        self._correct(name)
