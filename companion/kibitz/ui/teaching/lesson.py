"""One batch after another: lay the cards out, check the guesses, keep them."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import sentences
from kibitz.rules.cards import Card
from kibitz.rules.games import AnyEdition
from kibitz.scanning.aiming import SHORTEST_CARD, card_length
from kibitz.session.camera import Scan
from kibitz.teaching.learner import edition_deck
from kibitz.teaching.lessons import Batch, Pictured, laid_out, picture_cards, renamed, with_lesson
from kibitz.ui import theme
from kibitz.ui.camera.scan_sheet import Looking
from kibitz.ui.kit.buttons import Button, Tap, primary
from kibitz.ui.kit.layout import column, grid, row, scroll, share, sized
from kibitz.ui.kit.paint import backed, card
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.kit.video import Live
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell
from kibitz.ui.teaching.pictures import explained, faults_of, photo, picture_button, title_of, warnings
from kibitz_vision.sightings import Reading

if TYPE_CHECKING:
    from kibitz_vision.decks.faults import Fault
    from kibitz_vision.recogniser import Recogniser


def _unmoved(before: Reading, now: Reading) -> bool:
    return len(before.cards) == len(now.cards) and all(
        any(math.dist(seen.centre, old.centre) < 0.1 * card_length(seen) for old in before.cards)
        for seen in now.cards
    )


def _labelled(edition: AnyEdition, name: Card) -> Any:
    caption = Text(title_of(edition, name), 12.5, align="centre", lines=2)
    caption.lift = 1
    return column(card(name), sized(caption, height=32), gap=2)


class Lesson(Looking):
    """Photographs a batch of cards to learn them.

    The picture takes itself once all the cards lie still. Fewer will do: the rest are asked for next.
    """

    def __init__(
        self,
        shell: Shell,
        source: str,
        edition: AnyEdition,
        batches: Sequence[Batch],
        done: Callable[[], object],
    ) -> None:
        super().__init__(shell, source)
        self.edition, self._batches, self._done = edition, list(batches), done
        self._total = len(batches)
        self.pictured: list[Pictured] | None = None
        self.faults: list[Fault] = []
        self._busy = False
        self._latest: Scan | None = None
        self._taken: Reading | None = None
        """The last picture's cards, for as long as they may still be lying there."""

    def closed(self) -> None:
        super().closed()
        self._done()

    def build(self) -> Any:
        title = self._batches[0].title
        if self._total > 1:
            place = self._total - len(self._batches) + 1
            title = _("{title} · {place} of {total}").format(title=title, place=place, total=self._total)
        body, foot = self._laying_out() if self.pictured is None else self._checking(self.pictured)
        return self.panel(title, *body, foot=row(*foot, height=56), width=930, tall=True)

    def _laying_out(self) -> tuple[list[Any], list[Any]]:
        camera, cards = self.shell.session.camera, self._batches[0].cards
        self._live, self._status = Live(lambda: camera.picture), Text("", 17, theme.GOLD, bold=True, lines=2)
        self._take = primary(_("Take the picture"), None, "camera")
        how = _("Lay them out in this order, in rows, not touching.")
        model = grid([_labelled(self.edition, name) for name in cards], 4 if self.shell.wide else 7, 100, 4)
        view = column(backed(column(self._live), theme.NIGHT, 12), sized(self._status, height=44), gap=4)
        guide = column(
            paragraph(how if len(cards) > 1 else _("Lay it face up, by itself."), 17, theme.CREAM),
            scroll(model),
        )
        body = self.split(guide, share(view, 1.6))
        return [body], [Button(_("Skip these"), partial(self._go_on, ()), height=56), self._take]

    def _checking(self, pictured: list[Pictured]) -> tuple[list[Any], list[Any]]:
        marks = warnings(self.faults)
        buttons = [
            picture_button(
                f"Picture {place + 1}",
                one.taught,
                title_of(self.edition, one.card) if one.card else _("Left out"),
                partial(self.shell.open, Rename(self, place, self._batches[0].cards)),
                marks.get(one.taught.id, ""),
            )
            for place, one in enumerate(pictured)
        ]
        named = sum(one.card is not None for one in pictured)
        if self.faults:
            advice = paragraph(explained(self.edition, self.faults[0]), 17, theme.ALERT)
        else:
            advice = paragraph(_("Is each one named right? Tap any that isn’t."), 17, theme.CREAM)
        again = Button(_("Take it again"), partial(self.change, pictured=None), "camera", height=56)
        words = ngettext("Keep {count} card", "Keep {count} cards", named).format(count=named)
        keep = primary(words, self._keep if named else None, "check")
        columns = (7 if len(buttons) > 12 else 6) if self.shell.wide else 4
        return [advice, scroll(grid(buttons, columns, 190, 6))], [again, keep]

    def wants_look(self) -> bool:
        return self.pictured is None and not self._busy

    def look(self) -> "Future[Scan | None]":
        camera, cards = self.shell.session.camera, self._batches[0].cards

        def outline(recogniser: "Recogniser") -> Scan | None:
            picture = camera.picture
            return (
                None if picture is None else (picture, Reading(tuple(laid_out(recogniser, picture, cards))))
            )

        return camera.study(outline)

    def blind(self, why: str) -> None:
        if self.wants_look():
            self._latest, self._status.text = None, why
            self._take.set_action(None)
            self._live.outline([])

    def seen(self, look: Scan) -> None:
        if not self.wants_look():
            return
        before, self._latest, reading = self._latest, look, look[1]
        found, wanted = len(reading.cards), len(self._batches[0].cards)
        if self._taken and not _unmoved(self._taken, reading):
            self._taken = None
        small = any(card_length(seen) < 0.8 * SHORTEST_CARD for seen in reading.cards)
        ready = found == wanted and not small and not self._taken
        self._live.outline([(seen.outline, theme.GOOD if ready else theme.GOLD) for seen in reading.cards])
        self._take.set_action(self._picture if found else None)
        self._status.colour = theme.GOOD if ready else theme.GOLD
        if self._taken:
            self._status.text = _("Those were in the last picture. Change them, or take it anyway.")
        elif small:
            self._status.text = _("The cards look small. Move closer, and do a few at a time.")
        elif found < wanted:
            counted = _("I see {found} of {wanted}.").format(found=found, wanted=wanted)
            self._status.text = sentences(counted, _("If no more fit, take the picture.") if found else "")
        else:
            self._status.text = (
                _("Hold still…")
                if ready
                else _("I see {found}, and want only {wanted}.").format(found=found, wanted=wanted)
            )
        if ready and before and _unmoved(before[1], reading):
            self._picture()

    def _picture(self) -> None:
        if self._latest is None or self._busy:
            return
        (picture, reading), cards = self._latest, self._batches[0].cards
        self._busy, self._taken, self._latest = True, reading, None
        cutting = self.shell.session.camera.study(
            lambda eyes: picture_cards(eyes, picture, reading.cards, cards)
        )
        self.shell.when(cutting, self._check, self._went_wrong)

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

        self.shell.when(self.shell.session.camera.study(find), show, self._went_wrong)

    def rename(self, place: int, name: Card | None) -> None:
        if self.pictured:
            self.change(pictured=renamed(self.pictured, place, name), faults=[])
            self._check(self.pictured)

    def _keep(self) -> None:
        pictured, session = self.pictured, self.shell.session
        if pictured is None or self._busy:
            return
        self._busy = True
        left = tuple(name for name in self._batches[0].cards if all(one.card != name for one in pictured))
        saving = session.change_deck(self.edition.name, lambda deck: with_lesson(deck, pictured))
        self.shell.when(saving, lambda _deck: self._go_on(left), self._went_wrong)

    def _went_wrong(self, error: BaseException) -> None:
        self._busy = False
        self.shell.complain(error)

    def _go_on(self, left: tuple[Card, ...]) -> None:
        if not left and len(self._batches) == 1:
            self.close()
            return
        self._batches[:1] = [replace(self._batches[0], cards=left)] if left else []
        self.change(pictured=None, faults=[], _busy=False, _latest=None)


class Rename(Sheet):
    def __init__(self, lesson: Lesson, place: int, cards: Sequence[Card]) -> None:
        super().__init__(lesson.shell)
        self._lesson, self._place, self._cards = lesson, place, cards

    def build(self) -> Any:
        lesson = self._lesson
        assert lesson.pictured is not None

        def choose(name: Card | None) -> Any:
            return self.leaving(partial(lesson.rename, self._place, name))

        names = [Tap(name, choose(name), _labelled(lesson.edition, name), pad=5) for name in self._cards]
        body = self.split(
            photo(lesson.pictured[self._place].taught),
            share(scroll(grid(names, 6 if self.shell.wide else 4, 124, 6)), 2.4),
        )
        leave_out = Button(_("Leave it out"), choose(None), "bin", height=56)
        return self.panel(_("Which card is this?"), body, foot=leave_out, width=800, tall=True)
