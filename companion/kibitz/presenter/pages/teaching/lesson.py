"""One batch after another: lay the cards out, check the guesses, keep them."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import sentences
from kibitz.presenter.pages.camera.looking import Looking, size_of
from kibitz.presenter.pages.kit import (
    card,
    column,
    grid,
    heading,
    note,
    paragraph,
    primary,
    scroll,
    sheet,
    split,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import (
    Action,
    Align,
    Button,
    CameraView,
    Key,
    Outline,
    PageView,
    Part,
    Photo,
)
from kibitz.presenter.pages.teaching.pictures import explained, faults_of, picture_key, title_of, warnings
from kibitz.rules.cards import Card
from kibitz.rules.games import AnyEdition
from kibitz.scanning.aiming import SHORTEST_CARD, card_length
from kibitz.session.camera import Scan
from kibitz.teaching.learner import edition_deck
from kibitz.teaching.lessons import Batch, Pictured, laid_out, picture_cards, renamed, with_lesson
from kibitz_vision.sightings import Reading

if TYPE_CHECKING:
    from kibitz_vision.decks.faults import Fault
    from kibitz_vision.recogniser import Recogniser


def _unmoved(before: Reading, now: Reading) -> bool:
    return len(before.cards) == len(now.cards) and all(
        any(math.dist(seen.centre, old.centre) < 0.1 * card_length(seen) for old in before.cards)
        for seen in now.cards
    )


def _labelled(edition: AnyEdition, name: Card) -> tuple[Part, ...]:
    return card(name, 0), note(title_of(edition, name), "cream", Align.CENTRE)


class Lesson(Looking):
    """Photographs a batch of cards to learn them.

    The picture takes itself once all the cards lie still. Fewer will do: the rest are asked for next.
    """

    def __init__(
        self,
        nav: Navigator,
        source: str,
        edition: AnyEdition,
        batches: Sequence[Batch],
        done: Callable[[], object],
    ) -> None:
        super().__init__(nav, source)
        self.edition, self._batches, self._done = edition, list(batches), done
        self._total = len(batches)
        self.pictured: list[Pictured] | None = None
        self.faults: list[Fault] = []
        self.status, self._ready = "", False
        self._busy = False
        self._latest: Scan | None = None
        self._taken: Reading | None = None
        """The last picture's cards, for as long as they may still be lying there."""

    def closed(self) -> None:
        super().closed()
        self._done()

    def describe(self) -> PageView:
        title = self._batches[0].title
        if self._total > 1:
            place = self._total - len(self._batches) + 1
            title = _("{title} · {place} of {total}").format(title=title, place=place, total=self._total)
        body, foot = self._laying_out() if self.pictured is None else self._checking(self.pictured)
        return sheet(title, *body, foot=foot, width=930)

    def _laying_out(self) -> tuple[list[Part], list[Button]]:
        camera, cards = self.nav.session.camera, self._batches[0].cards
        latest, tint = self._latest, "good" if self._ready else "gold"
        seen = latest[1].cards if latest else ()
        view = CameraView(
            picture=lambda: camera.picture, outlines=tuple(Outline(one.outline, tint) for one in seen)
        )
        how = (
            _("Lay them out in this order, in rows, not touching.")
            if len(cards) > 1
            else _("Lay it face up, by itself.")
        )
        model = grid(
            (Key(name, None, _labelled(self.edition, name), "panel") for name in cards), (3, 6, 4), 124
        )
        body = split(
            column(paragraph(how), scroll(model)),
            column(
                replace(view, size=size_of(latest)) if latest else view,
                grid([heading(self.status, tint)], 1, 48),
                weight=1.6,
            ),
        )
        take = primary(_("Take the picture"), self._picture if seen else None, "camera")
        return [body], [Button(_("Skip these"), partial(self._go_on, ())), take]

    def _checking(self, pictured: list[Pictured]) -> tuple[list[Part], list[Button]]:
        marks = warnings(self.faults)
        buttons = [
            picture_key(
                f"Picture {place + 1}",
                one.taught,
                title_of(self.edition, one.card) if one.card else _("Left out"),
                partial(self.nav.open, Rename(self, place, self._batches[0].cards)),
                marks.get(one.taught.id, ""),
            )
            for place, one in enumerate(pictured)
        ]
        named = sum(one.card is not None for one in pictured)
        if self.faults:
            advice = paragraph(explained(self.edition, self.faults[0]), "alert")
        else:
            advice = paragraph(_("Is each one named right? Tap any that isn’t."))
        again = Button(_("Take it again"), partial(self.change, pictured=None), "camera")
        words = ngettext("Keep {count} card", "Keep {count} cards", named).format(count=named)
        keep = primary(words, self._keep if named else None, "check")
        columns = 7 if len(buttons) > 12 else 6, 4, 3
        return [advice, scroll(grid(buttons, columns, 190))], [again, keep]

    def wants_look(self) -> bool:
        return self.pictured is None and not self._busy

    def look(self) -> "Future[Scan | None]":
        camera, cards = self.nav.session.camera, self._batches[0].cards

        def outline(recogniser: "Recogniser") -> Scan | None:
            picture = camera.picture
            return (
                None if picture is None else (picture, Reading(tuple(laid_out(recogniser, picture, cards))))
            )

        return camera.study(outline)

    def blind(self, why: str) -> None:
        if self.wants_look():
            self.change(_latest=None, status=why, _ready=False)

    def seen(self, look: Scan) -> None:
        if not self.wants_look():
            return
        before, self._latest, reading = self._latest, look, look[1]
        found, wanted = len(reading.cards), len(self._batches[0].cards)
        if self._taken and not _unmoved(self._taken, reading):
            self._taken = None
        small = any(card_length(seen) < 0.8 * SHORTEST_CARD for seen in reading.cards)
        ready = found == wanted and not small and not self._taken
        if self._taken:
            self.status = _("Those were in the last picture. Change them, or take it anyway.")
        elif small:
            self.status = _("The cards look small. Move closer, and do a few at a time.")
        elif found < wanted:
            counted = _("I see {found} of {wanted}.").format(found=found, wanted=wanted)
            self.status = sentences(counted, _("If no more fit, take the picture.") if found else "")
        else:
            self.status = (
                _("Hold still…")
                if ready
                else _("I see {found}, and want only {wanted}.").format(found=found, wanted=wanted)
            )
        self.change(_ready=ready)
        if ready and before and _unmoved(before[1], reading):
            self._picture()

    def _picture(self) -> None:
        if self._latest is None or self._busy:
            return
        (picture, reading), cards = self._latest, self._batches[0].cards
        self._busy, self._taken, self._latest = True, reading, None
        cutting = self.nav.session.camera.study(
            lambda eyes: picture_cards(eyes, picture, reading.cards, cards)
        )
        self.nav.when(cutting, self._check, self._went_wrong)

    def _check(self, pictured: list[Pictured]) -> None:
        name, new = (
            self.edition.name,
            {one.taught.id for one in pictured},
        )

        def find(_recogniser: object) -> list["Fault"]:
            faults = faults_of(with_lesson(edition_deck(name), pictured))
            return [fault for fault in faults if any(taught.id in new for taught in fault.pictures)]

        def show(faults: list["Fault"]) -> None:
            if self.pictured is pictured or self._busy:
                self.change(pictured=pictured, faults=faults, _busy=False)

        self.nav.when(self.nav.session.camera.study(find), show, self._went_wrong)

    def rename(self, place: int, name: Card | None) -> None:
        if self.pictured:
            self.change(pictured=renamed(self.pictured, place, name), faults=[])
            self._check(self.pictured)

    def _keep(self) -> None:
        pictured, session = self.pictured, self.nav.session
        if pictured is None or self._busy:
            return
        self._busy = True
        left = tuple(name for name in self._batches[0].cards if all(one.card != name for one in pictured))
        saving = session.change_deck(self.edition.name, lambda deck: with_lesson(deck, pictured))
        self.nav.when(saving, lambda _deck: self._go_on(left), self._went_wrong)

    def _went_wrong(self, error: BaseException) -> None:
        self._busy = False
        self.nav.complain(error)

    def _go_on(self, left: tuple[Card, ...]) -> None:
        if not left and len(self._batches) == 1:
            self.close()
            return
        self._batches[:1] = [replace(self._batches[0], cards=left)] if left else []
        self.change(pictured=None, faults=[], _busy=False, _latest=None)


class Rename(Page):
    def __init__(self, lesson: Lesson, place: int, cards: Sequence[Card]) -> None:
        super().__init__(lesson.nav)
        self._lesson, self._place, self._cards = lesson, place, cards

    def describe(self) -> PageView:
        lesson = self._lesson
        assert lesson.pictured is not None

        def choose(name: Card | None) -> Action:
            return self.leaving(partial(lesson.rename, self._place, name))

        names = (
            Key(title_of(lesson.edition, name), choose(name), _labelled(lesson.edition, name), id=name)
            for name in self._cards
        )
        taught = lesson.pictured[self._place].taught
        body = split(Photo(taught.id, taught.jpeg), scroll(grid(names, (5, 4, 3), 132), weight=2.4))
        return sheet(
            _("Which card is this?"), body, foot=[Button(_("Leave it out"), choose(None), "bin")], width=800
        )
