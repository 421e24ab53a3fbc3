"""Scoring a round: scan the leftover cards, tap them in, or type their total."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter.format import card_title, number, sentences
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.asking import Choices, Message, nothing, number_pad
from kibitz.presenter.pages.camera.looking import Looking, size_of
from kibitz.presenter.pages.kit import (
    MOODS,
    card,
    column,
    grid,
    heading,
    keypad,
    lit,
    note,
    paragraph,
    primary,
    scroll,
    sheet,
    split,
    tabs,
)
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Align, Button, CameraView, Key, Outline, PageView, Part, Style, Text
from kibitz.presenter.pages.table.move_editor import likely_cards
from kibitz.presenter.pages.table.moves import confirm
from kibitz.presenter.pages.table.page import GamePage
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
from kibitz_vision.sightings import Point

SCAN, CARDS, TOTAL = N_("Scan"), N_("Tap cards"), N_("Type a total")
COUNTS_BY = "counts-by"
"""The key under which the way last used is kept, until the preferences are read again."""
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
        self, table: GamePage, entry: int | None = None, winner: str = "", lying: Leftovers | None = None
    ) -> None:
        snapshot, settings = table.snapshot, table.snapshot.settings
        self._camera = settings.camera if settings.mode is not Mode.TAPS and snapshot.kept else ""
        super().__init__(table.nav, self._camera)
        self._table, self._count = table, card_count(snapshot, entry, winner)
        self.game, old = self._count.state, self._count.replaces
        self._as_logged, self._knocked_out = self._count, list[str]()
        usual = SCAN if self._camera else TOTAL if settings.mode is Mode.SCORES else CARDS
        last = self.nav.preferences.get(COUNTS_BY, SCAN)
        self.way = usual if last == SCAN else last
        self.cards = list[Counted]()
        if self.way == CARDS and entry is None:
            self.cards = [Counted(name) for name in snapshot.leftovers]
        if old:
            self.way = CARDS if isinstance(old, ev.Left) else TOTAL
            self.cards = [Counted(name) for name in getattr(old, "cards", ())]
        self.typed = ""
        self._was = (
            str(max(0, old.points - self._count.bonus)) if isinstance(old, ev.Points | ev.LeftPoints) else ""
        )
        """The total that is being changed. It stands until a key is pressed."""
        self._lying = lying or Leftovers()
        self._scanned = False
        self._rounds = snapshot.outcome.rounds
        self._sight: Scan | None = None
        self._why_blind = _("Waiting for the camera…")

    def wants_look(self) -> bool:
        return self.way == SCAN

    def show(self, snapshot: Snapshot[State]) -> None:
        awaited = not self._count.opening and self._count.before is None
        if snapshot.outcome.rounds != self._rounds or (awaited and snapshot.state.phase is not Phase.SCORING):
            self.close()

    def describe(self) -> PageView:
        ways = {way: _(way) for way in (SCAN, CARDS, TOTAL) if way != SCAN or self._camera}
        names = [one.card for one in self.cards]
        all_out = bool(self._knocked_out) and len(self.game.playing) == 1
        entry: list[Part]
        if self.way == TOTAL:
            typed = self.typed or self._was
            total, ready = typed_total(typed) + self._count.bonus, bool(typed) or all_out
            entry = [number_pad(self.typed, lambda keyed: self.change(typed=keyed, _was=""), adds=True)]
            so_far = self._sum(total, ready)
        else:
            total, ready = self._count.total(names), (bool(names) or all_out) and UNKNOWN not in names
            entry = [keypad(card_captions(self.game), self._tap_in)] if self.way == CARDS else self._scan()
            so_far = self._listed(names)
        if self._count.bonus:
            bonus = _("With {points} points for knock-outs.").format(points=number(self._count.bonus))
            so_far.append(note(bonus, "gold", Align.CENTRE))
        left = column(tabs(ways, self.way, self._switch), *entry, weight=1.3)
        right = column(*self._about_the_round(), column(*so_far, gap=6, tint="night"))
        score = primary(score_label(total), partial(self._score, total) if ready else None, "check", "score")
        return sheet(self._count.title, split(left, right), foot=[score], width=936)

    def _sum(self, total: int, ready: bool) -> list[Part]:
        worths = _("Numbers count as they are. Add each card with +, or type the whole total.")
        terms = heading(self.typed.replace("+", " + "), align=Align.CENTRE) if "+" in self.typed else None
        shown = Text(str(total), Style.DISPLAY, "gold" if ready else "slate", Align.CENTRE)
        return [scroll(shown, terms, note(worths, align=Align.CENTRE))]

    def _listed(self, names: list[Card]) -> list[Part]:
        wrong = impossible(self.game, names)
        check, mood = self._count.check(names, self._scanned)
        how = _("Show them all at once, or a few at a time.") if self.way == SCAN else _("Tap each card.")
        if self.way == SCAN and not self.game.discards:  # nothing tells it from the losers' cards
            how = sentences(_("Move the discard pile out of view."), how)
        counted = grid((self._counted(place, place in wrong) for place in range(len(names))), (5, 8, 5), 88)
        waiting = paragraph(sentences(how, _("They show up here.")), "mist", Align.CENTRE)
        return [scroll(counted if names else waiting), note(check, MOODS[mood], Align.CENTRE)]

    def _counted(self, place: int, wrong: bool) -> Key:
        name, game = self.cards[place].card, self.game
        face = (
            card(face_key(name, game.deck.titles.get(name, ""), game.side), 0),
            note(self._points(name), "cream", Align.CENTRE),
        )
        # The id names the card too, so that a late tap cannot reach the one that has moved into its place.
        correct = partial(self._ask_which, place)
        return Key(
            card_title(name), correct, face, "danger" if wrong else "night", id=f"counted {place} {name}"
        )

    def _ask_which(self, place: int) -> None:
        self.nav.open(CorrectCard(self, self.cards[place], partial(self._correct, place)))

    def _scan(self) -> list[Part]:
        lying, sight, add = self._lying, self._sight, None
        outlines = [
            Outline(one.outline, "alert" if one.card == UNKNOWN else "good", self._points(one.card))
            for one in lying.fresh
        ]
        outlines += [Outline(one.outline, "mist") for one in lying.counted]
        view = CameraView(picture=lambda: self._sight[0] if self._sight else None, tapped=self._tapped)
        if sight:
            view = replace(view, size=size_of(sight), outlines=tuple(outlines))
        if self._why_blind:
            words = self._why_blind
        elif count := len(lying.fresh):
            words, add = (
                ngettext("Add {count} card", "Add {count} cards", count).format(count=count),
                self._add_batch,
            )
        elif lying.counted:
            words = _("Counted. Any more? Lay them out.")
        else:
            words = (
                _("Lay out or fan the cards, clear of the pile")
                if lying.pile
                else _("Lay out or fan the cards")
            )
        return [view, Button(words, add, tint="cream")]

    def _about_the_round(self) -> Iterator[Part]:
        """Asks what the log may not know: the side in play, and who was knocked out."""
        if self.game.side and self.way != TOTAL and not self.game.left_cards:
            yield tabs({LIGHT: _("Light side"), DARK: _("Dark side")}, self.game.side, self._turn_to, "side")
        if names := self._as_logged.may_be_knocked_out:
            yield heading(_("Anyone knocked out?"), "mist")
            buttons = (
                Button(
                    name,
                    partial(self._knock_out, name),
                    tint=lit(name in self._knocked_out),
                    id=f"out {name}",
                )
                for name in names
            )
            yield grid(buttons, min(3, len(names)), 48)

    def _turn_to(self, side: str | None) -> None:
        self._count = self._as_logged.given(side, self._knocked_out)
        self.change(game=self._count.state)

    def _knock_out(self, name: str) -> None:
        out = self._knocked_out
        out.remove(name) if name in out else out.append(name)
        self._turn_to(self.game.side)

    def _switch(self, way: str) -> None:
        self.nav.preferences[COUNTS_BY] = way
        self.change(way=way)

    def _tap_in(self, name: Card) -> None:
        if len(self.cards) < MOST_LEFT:
            self.cards.append(Counted(name))
            self.rebuild()

    def blind(self, why: str) -> None:
        self.change(_why_blind=why)

    def seen(self, look: Scan) -> None:
        if self.way == SCAN:
            self._lying.look(self.game, look[1], self.nav.session.camera.piles.discard)
            self.change(_sight=look, _why_blind="")

    def _add_batch(self) -> None:
        batch = self._lying.count()
        self.cards += [Counted(one.card, tuple(name for name, _chance in one.runners_up)) for one in batch]
        self._scanned = True
        if (side := self._count.side_of([one.card for one in self.cards])) != self.game.side:
            self._turn_to(side)
        self.rebuild()

    def _tapped(self, place: Point) -> None:
        """A tap on an outlined card counts the batch, and corrects that card."""
        batch = self._lying.fresh
        near = min(batch, key=lambda one: math.dist(one.centre, place), default=None)
        if near and math.dist(near.centre, place) < card_length(near) * 0.6:
            at = len(self.cards) + batch.index(near)
            self._add_batch()
            self._ask_which(at)

    def _points(self, name: Card) -> str:
        return "?" if name == UNKNOWN else str(self.game.deck.points(name))

    def _correct(self, place: int, name: Card | None) -> None:
        self.cards[place : place + 1] = [self.cards[place]._replace(card=name)] if name else []
        self.rebuild()

    def _score(self, total: int) -> None:
        unadded = len(self._lying.fresh) if self.way == SCAN else 0
        checked = self._scanned and self.way != TOTAL
        if checked and (doubt := self._count.doubt([one.card for one in self.cards], unadded)):
            anyway = _("Score {count} anyway").format(count=total)
            choices: Choices = [(anyway, partial(self._save, total)), (_("Look again"), nothing)]
            self.nav.open(Message(self.nav, _("Are those the right cards?"), doubt, choices))
        else:
            self._save(total)

    def _save(self, total: int) -> None:
        nav, table, count = self.nav, self._table, self._count
        if not self.is_open:  # the round has changed under the question
            return
        cards = [one.card for one in self.cards]
        scoring = count.score_total(total) if self.way == TOTAL else count.score_cards(cards)

        def saved(_nothing: None) -> None:
            self.close()
            late = table.move_with_id(count.before)
            if not count.replaces and (late.before if late else table.snapshot.state).phase is Phase.SCORING:
                nav.open(CountSheet(table, count.before, lying=self._lying))

        # That the score changes is no news here, so only what else would be lost is asked about.
        loses_redo = count.replaces and nav.snapshot.can_redo
        confirm(nav, *scoring.edits, then=saved, matters=lambda preview: preview.broken or loses_redo)


class CorrectCard(Page):
    def __init__(self, tally: CountSheet, counted: Counted, correct: Callable[[Card | None], object]) -> None:
        super().__init__(tally.nav)
        self._kinds, self._counted, self._correct = card_captions(tally.game), counted, correct

    def describe(self) -> PageView:
        name, runners_up = self._counted
        likely = likely_cards(
            [other for other in runners_up if other != name and other in self._kinds], self._choose
        )
        keys = keypad(self._kinds, self._choose, colour_of(name), 270)
        remove = Button(_("Take it out"), partial(self._choose, None), "bin")
        return sheet(_("Which card is it?"), likely, keys, foot=[remove], width=480)

    def _choose(self, name: Card | None) -> None:
        self.close()
        self._correct(name)
