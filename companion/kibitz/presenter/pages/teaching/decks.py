"""What has been taught of each deck: teach more, look through the pictures, unlearn, export and import."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.i18n import _, ngettext
from kibitz.presenter.editions import editions_of
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.camera.aiming import Aiming
from kibitz.presenter.pages.files import pick_file, save_file
from kibitz.presenter.pages.kit import (
    card,
    grid,
    icon,
    icon_button,
    link,
    note,
    pager,
    paragraph,
    primary,
    scroll,
    sheet,
    tabs,
    tile,
    waiting_bird,
)
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.open_game import LAST
from kibitz.presenter.pages.parts import Button, PageView, Part, Picture, Tile
from kibitz.presenter.pages.teaching.lesson import Lesson
from kibitz.presenter.pages.teaching.pictures import explained, faults_of, picture_key, title_of, warnings
from kibitz.rules.cards import colour_of
from kibitz.rules.editions import list_editions
from kibitz.rules.games import AnyEdition
from kibitz.teaching.learner import COMBINED, LONGEST_NAME
from kibitz.teaching.lessons import Batch, batches
from kibitz_vision.sightings import BACK

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck
    from kibitz_vision.decks.faults import Fault

PAGE = 24
CAMERA = "teaching-camera"


def open_taught_cards(
    nav: Navigator, edition: AnyEdition, camera: str, done: Callable[[], object] = nothing
) -> None:
    """Opens a game's taught cards. Sets that are played together are taught one by one."""
    sets = [one for one in list_editions() if one.name in edition.name.split(COMBINED)]
    if len(sets) > 1:
        nav.open(Decks(nav, sets, camera, done))
    else:
        nav.open(DeckSheet(nav, edition, camera, done))


def teach_new_cards(nav: Navigator, edition: AnyEdition, camera: str) -> None:
    """Goes straight to the camera, for the cards that the readers do not know."""
    sheet = DeckSheet(nav, edition, camera)
    nav.open(sheet)
    if needed := [batch for batch in batches(edition) if batch.needed]:
        sheet.teach(needed)


class Teaching(Page):
    """A sheet that teaches cards.

    An open game is not watched meanwhile, or the cards laid out would be taken for moves.
    """

    def __init__(self, nav: Navigator, camera: str, done: Callable[[], object]) -> None:
        super().__init__(nav)
        last = nav.preferences.get(LAST, {}).get("settings", {}).get("camera", "")
        self.camera, self._done = camera or nav.preferences.get(CAMERA) or last, done

    def opened(self) -> None:
        self.nav.session.pause(True)

    def closed(self) -> None:
        self.nav.session.pause(any(isinstance(sheet, Teaching) for sheet in self.nav.sheets))
        self._done()


class Decks(Teaching):
    def __init__(
        self,
        nav: Navigator,
        editions: Sequence[AnyEdition] = (),
        camera: str = "",
        done: Callable[[], object] = nothing,
    ) -> None:
        super().__init__(nav, camera, done)
        self._editions, self._given = editions or list_editions(), camera
        self._covers = {offer.name: offer.cover for offer in nav.offers()}

    def describe(self) -> PageView:
        tiles = [
            link(
                _(edition.title),
                editions_of(edition.game).teaching_advice(edition),
                partial(self._open, edition),
                card(self._covers.get(edition.name, "back")),
                id=f"edition {edition.name}",
            )
            for edition in self._editions
        ]
        return sheet(_("Teach a deck"), *tiles, width=680)

    def _open(self, edition: AnyEdition) -> None:
        self.nav.open(DeckSheet(self.nav, edition, self._given))


class DeckSheet(Teaching):
    def __init__(
        self, nav: Navigator, edition: AnyEdition, camera: str, done: Callable[[], object] = nothing
    ) -> None:
        super().__init__(nav, camera, done)
        self.edition, self._batches = edition, batches(edition)
        self.deck: TaughtDeck | None = None
        self.faults: list[Fault] = []
        self.tab, self.first = "Teach", 0
        self._laid_out = False

    def opened(self) -> None:
        super().opened()
        self._change(lambda deck: deck)

    def _change(self, change: Callable[["TaughtDeck"], "TaughtDeck"]) -> None:
        def check(deck: "TaughtDeck") -> None:
            self.nav.run_in_background(
                partial(faults_of, deck), lambda faults: self.change(deck=deck, faults=faults)
            )

        self.nav.when(self.nav.session.change_deck(self.edition.name, change), check, self._failed)

    def _failed(self, error: BaseException) -> None:
        from kibitz_vision.decks.deck import DamagedDeckError

        if isinstance(error, DamagedDeckError) and self.nav.window:
            text = _("You can teach the cards again, or import a copy. The damaged file is kept.")
            choices: Choices = [(_("Leave it"), self.close), (_("Start afresh"), self._start_afresh)]
            self.nav.open(Message(self.nav, _("This deck is damaged"), text, choices))
            return
        if self.deck is None:
            self.close()
        self.nav.complain(error)

    def _start_afresh(self) -> None:
        from kibitz.teaching.decks import keep_deck
        from kibitz_vision.decks.deck import TaughtDeck

        empty = TaughtDeck(self.edition.name[:LONGEST_NAME])
        self.nav.run_in_background(partial(keep_deck, empty), lambda _done: self._change(lambda deck: deck))

    def describe(self) -> PageView:
        if self.deck is None:
            return sheet(_(self.edition.title), waiting_bird(_("One moment…")), width=800)
        sections = {
            "Teach": _("Teach"),
            "Pictures": _("Pictures ({count})").format(count=len(self.deck.pictures)),
        }
        chooser = tabs(sections, self.tab, lambda tab: self.change(tab=tab, first=0))
        body, foot = self._to_teach(self.deck) if self.tab == "Teach" else self._pictures(self.deck)
        return sheet(_(self.edition.title), chooser, *body, foot=foot, width=800)

    def _to_teach(self, deck: "TaughtDeck") -> tuple[list[Part | None], list[Button]]:
        known = set(deck.cards)
        to_do = [
            Batch(batch.title, left, True)
            for batch in self._batches
            if batch.needed and (left := tuple(name for name in batch.cards if name not in known))
        ]
        if self._laid_out and not to_do:
            intro = paragraph(_("All taught. Gather the cards up before you play."), "good")
        else:
            intro = paragraph(editions_of(self.edition.game).teaching_advice(self.edition))
        troubles = [
            tile(
                explained(self.edition, fault),
                "",
                partial(self.change, tab="Pictures"),
                icon("alert", "alert"),
                id=f"fault {place}",
            )
            for place, fault in enumerate(self.faults[:3])
        ]
        camera = Button(_("Camera"), partial(self._aim, ()), "camera")
        if to_do:
            count = sum(len(batch.cards) for batch in to_do)
            words = ngettext("Teach {count} card", "Teach {count} cards", count).format(count=count)
            start = primary(words, partial(self.teach, to_do), "play")
        else:
            start = primary(_("Done"), self.close, "check")
        return [
            scroll(intro, *troubles, grid([self._batch(b, known) for b in self._batches], (2, 2, 1), 68))
        ], [
            camera,
            start,
        ]

    def _batch(self, batch: Batch, known: set[str]) -> Tile:
        taught, colour = len(known & set(batch.cards)), colour_of(batch.cards[0])
        progress = _("{taught} of {total} taught").format(taught=taught, total=len(batch.cards))
        told = progress if taught or batch.needed else _("Known already")
        plain = len({colour_of(name) for name in batch.cards if name != BACK}) == 1
        mark: Picture | str = icon(colour, colour, 28) if colour and plain else "spark"
        done = icon("check", "good") if taught == len(batch.cards) else icon("next", "mist")
        return tile(batch.title, told, partial(self.teach, [batch]), mark, after=done)

    def teach(self, to_do: Sequence[Batch]) -> None:
        if not self.camera:
            self._aim(to_do)
            return
        self._laid_out = True
        self.nav.open(
            Lesson(self.nav, self.camera, self.edition, to_do, partial(self._change, lambda deck: deck))
        )

    def _aim(self, then: Sequence[Batch]) -> None:
        def chosen(source: str) -> None:
            self.camera = source
            self.nav.remember(CAMERA, source)
            if then:
                self.nav.later(self.teach, then)  # once aiming has given the camera back

        self.nav.open(Aiming(self.nav, self.camera, chosen))

    def _pictures(self, deck: "TaughtDeck") -> tuple[list[Part | None], list[Button]]:
        marks = {taught.id: _("From play") for taught in deck.pictures if taught.unasked} | warnings(
            self.faults
        )
        newest_first = deck.pictures[::-1]
        ordered = sorted(newest_first, key=lambda taught: taught.id not in marks)
        first = self.first if self.first < len(ordered) else 0
        window = self.nav.window
        keys = [
            picture_key(
                f"picture {taught.id}",
                taught,
                title_of(self.edition, taught.card),
                partial(self._ask_to_unlearn, [taught]) if window else None,
                marks.get(taught.id, ""),
            )
            for taught in ordered[first : first + PAGE]
        ]
        hint = _("Tap one to unlearn it.") if keys else _("None yet. Corrections show up here too.")
        body: list[Part | None] = [
            scroll(
                note(hint) if window or not keys else None, grid(keys, (6, 4, 3), 160), id=f"pictures {first}"
            ),
            pager(first, PAGE, len(ordered), lambda first: self.change(first=first)),
        ]
        if window is None:
            return body, []
        unlearn_all = partial(self._ask_to_unlearn, deck.pictures) if keys else None
        return body, [
            icon_button(_("Unlearn everything"), "bin", unlearn_all),
            Button(_("Import"), partial(pick_file, self.nav, window, self._learn_from), "plus"),
            Button(_("Export"), partial(self._export, window, deck) if keys else None, "export"),
        ]

    def _ask_to_unlearn(self, pictures: Sequence["Taught"]) -> None:
        unlearn = partial(self._change, lambda deck: deck.unlearn(*(taught.id for taught in pictures)))
        one = _("Kibitz forgets this picture of “{card}”. No game changes.")
        text = one.format(card=title_of(self.edition, pictures[0].card))
        text = text if len(pictures) == 1 else _("Kibitz forgets all these pictures. No game changes.")
        choices: Choices = [(_("Keep it"), nothing), (_("Unlearn"), unlearn)]
        self.nav.open(Message(self.nav, _("Unlearn it?"), text, choices))

    def _export(self, window: Window, deck: "TaughtDeck") -> None:
        from kibitz.teaching.decks import SUFFIX, deck_path  # loaded by now, with the deck
        from kibitz_vision.decks.deck import save_deck

        save_file(
            self.nav, window, deck_path(deck.name).stem.rpartition("-")[0] + SUFFIX, partial(save_deck, deck)
        )

    def _learn_from(self, path: Path) -> None:
        from kibitz_vision.decks.deck import load_deck

        self._change(lambda deck: deck.learn(*load_deck(path).pictures))
