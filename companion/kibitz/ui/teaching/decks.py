"""What has been taught of each deck: teach more, look through the pictures, unlearn, export and import."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kibitz.i18n import _, ngettext
from kibitz.presenter.editions import editions_of
from kibitz.rules.cards import colour_of
from kibitz.rules.editions import list_editions
from kibitz.rules.games import AnyEdition
from kibitz.teaching.learner import COMBINED, LONGEST_NAME
from kibitz.teaching.lessons import Batch, batches
from kibitz.ui import theme
from kibitz.ui.camera.aiming import Aiming
from kibitz.ui.files import pick_file, save_file
from kibitz.ui.history.past_games import pager
from kibitz.ui.kit.buttons import Button, icon_button, primary, segments, tile
from kibitz.ui.kit.layout import grid, row, scroll, sized
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import paragraph
from kibitz.ui.pages import Choices, Message, Sheet, nothing, waiting_bird
from kibitz.ui.shell import Shell
from kibitz.ui.teaching.lesson import Lesson
from kibitz.ui.teaching.pictures import explained, faults_of, picture_button, title_of, warnings
from kibitz_vision.sightings import BACK

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck
    from kibitz_vision.decks.faults import Fault

PAGE = 24
CAMERA = "teaching-camera"


def open_taught_cards(
    shell: Shell, edition: AnyEdition, camera: str, done: Callable[[], object] = nothing
) -> None:
    """Opens a game's taught cards. Sets that are played together are taught one by one."""
    sets = [one for one in list_editions() if one.name in edition.name.split(COMBINED)]
    if len(sets) > 1:
        shell.open(Decks(shell, sets, camera, done))
    else:
        shell.open(DeckSheet(shell, edition, camera, done))


def teach_new_cards(shell: Shell, edition: AnyEdition, camera: str) -> None:
    """Goes straight to the camera, for the cards that the readers do not know."""
    sheet = DeckSheet(shell, edition, camera)
    shell.open(sheet)
    if needed := [batch for batch in batches(edition) if batch.needed]:
        sheet.teach(needed)


class Teaching(Sheet):
    """A sheet that teaches cards.

    An open game is not watched meanwhile, or the cards laid out would be taken for moves.
    """

    def __init__(self, shell: Shell, camera: str, done: Callable[[], object]) -> None:
        super().__init__(shell)
        last = shell.preferences.get("last", {}).get("settings", {}).get("camera", "")
        self.camera, self._done = camera or shell.preferences.get(CAMERA) or last, done

    def opened(self) -> None:
        self.shell.session.pause(True)

    def closed(self) -> None:
        self.shell.session.pause(any(isinstance(sheet, Teaching) for sheet in self.shell.sheets))
        self._done()


class Decks(Teaching):
    def __init__(
        self,
        shell: Shell,
        editions: Sequence[AnyEdition] = (),
        camera: str = "",
        done: Callable[[], object] = nothing,
    ) -> None:
        super().__init__(shell, camera, done)
        self._editions, self._given = editions or list_editions(), camera
        self._covers = {offer.name: offer.cover for offer in shell.offers()}

    def build(self) -> Any:
        tiles = [
            tile(
                _(edition.title),
                editions_of(edition.game).teaching_advice(edition),
                partial(self._open, edition),
                sized(card(self._covers.get(edition.name, "back"), 30), height=45),
                after=icon("next", 20, theme.MIST),
            )
            for edition in self._editions
        ]
        return self.panel(_("Teach a deck"), *tiles, width=680)

    def _open(self, edition: AnyEdition) -> None:
        self.shell.open(DeckSheet(self.shell, edition, self._given))


class DeckSheet(Teaching):
    def __init__(
        self, shell: Shell, edition: AnyEdition, camera: str, done: Callable[[], object] = nothing
    ) -> None:
        super().__init__(shell, camera, done)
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
            self.shell.run_in_background(
                partial(faults_of, deck), lambda faults: self.change(deck=deck, faults=faults)
            )

        self.shell.when(self.shell.session.change_deck(self.edition.name, change), check, self._failed)

    def _failed(self, error: BaseException) -> None:
        from kibitz_vision.decks.deck import DamagedDeckError

        if isinstance(error, DamagedDeckError):
            text = _("You can teach the cards again, or import a copy. The damaged file is kept.")
            choices: Choices = [(_("Leave it"), self.close), (_("Start afresh"), self._start_afresh)]
            self.shell.open(Message(self.shell, _("This deck is damaged"), text, choices))
            return
        if self.deck is None:
            self.close()
        self.shell.complain(error)

    def _start_afresh(self) -> None:
        from kibitz.teaching.decks import keep_deck
        from kibitz_vision.decks.deck import TaughtDeck

        empty = TaughtDeck(self.edition.name[:LONGEST_NAME])
        self.shell.run_in_background(partial(keep_deck, empty), lambda _done: self._change(lambda deck: deck))

    def build(self) -> Any:
        if self.deck is None:
            return self.panel(_(self.edition.title), waiting_bird(_("One moment…")), width=800, tall=True)
        tabs = {
            "Teach": _("Teach"),
            "Pictures": _("Pictures ({count})").format(count=len(self.deck.pictures)),
        }
        chooser = segments(tabs, self.tab, lambda tab: self.change(tab=tab, first=0))
        body, foot = self._to_teach(self.deck) if self.tab == "Teach" else self._pictures(self.deck)
        return self.panel(
            _(self.edition.title), chooser, *body, foot=row(*foot, height=56), width=800, tall=True
        )

    def _to_teach(self, deck: "TaughtDeck") -> tuple[list[Any], list[Any]]:
        known = set(deck.cards)
        to_do = [
            Batch(batch.title, left, True)
            for batch in self._batches
            if batch.needed and (left := tuple(name for name in batch.cards if name not in known))
        ]
        if self._laid_out and not to_do:
            intro = paragraph(_("All taught. Gather the cards up before you play."), 18, theme.GOOD)
        else:
            intro = paragraph(editions_of(self.edition.game).teaching_advice(self.edition), 17, theme.CREAM)
        troubles = [
            tile(
                explained(self.edition, fault),
                "",
                partial(self.change, tab="Pictures"),
                icon("alert", 24, theme.ALERT),
            )
            for fault in self.faults[:3]
        ]
        camera = Button(_("Camera"), partial(self._aim, ()), "camera", height=56)
        if to_do:
            count = sum(len(batch.cards) for batch in to_do)
            words = ngettext("Teach {count} card", "Teach {count} cards", count).format(count=count)
            start = primary(words, partial(self.teach, to_do), "play")
        else:
            start = primary(_("Done"), self.close, "check")
        return [scroll(intro, *troubles, grid([self._batch(b, known) for b in self._batches], 2, 68))], [
            camera,
            start,
        ]

    def _batch(self, batch: Batch, known: set[str]) -> Any:
        taught, colour = len(known & set(batch.cards)), colour_of(batch.cards[0])
        progress = _("{taught} of {total} taught").format(taught=taught, total=len(batch.cards))
        told = progress if taught or batch.needed else _("Known already")
        plain = len({colour_of(name) for name in batch.cards if name != BACK}) == 1
        mark = icon(colour, 28, theme.SUITS[colour]) if colour and plain else "spark"
        done = icon("check", 22, theme.GOOD) if taught == len(batch.cards) else icon("next", 20, theme.MIST)
        return tile(batch.title, told, partial(self.teach, [batch]), mark, after=done)

    def teach(self, to_do: Sequence[Batch]) -> None:
        if not self.camera:
            self._aim(to_do)
            return
        self._laid_out = True
        self.shell.open(
            Lesson(self.shell, self.camera, self.edition, to_do, partial(self._change, lambda deck: deck))
        )

    def _aim(self, then: Sequence[Batch]) -> None:
        def chosen(source: str) -> None:
            self.camera = source
            self.shell.remember(CAMERA, source)
            if then:
                self.shell.later(self.teach, then)  # once aiming has given the camera back

        self.shell.open(Aiming(self.shell, self.camera, chosen))

    def _pictures(self, deck: "TaughtDeck") -> tuple[list[Any], list[Any]]:
        marks = {taught.id: _("From play") for taught in deck.pictures if taught.unasked} | warnings(
            self.faults
        )
        newest_first = deck.pictures[::-1]
        ordered = sorted(newest_first, key=lambda taught: taught.id not in marks)
        first = self.first if self.first < len(ordered) else 0
        buttons = [
            picture_button(
                f"Picture of {taught.card}",
                taught,
                title_of(self.edition, taught.card),
                partial(self._ask_to_unlearn, [taught]),
                marks.get(taught.id, ""),
            )
            for taught in ordered[first : first + PAGE]
        ]
        hint = _("Tap one to unlearn it.") if buttons else _("None yet. Corrections show up here too.")
        body = [
            scroll(paragraph(hint, 16), grid(buttons, 6 if self.shell.wide else 4, 160, 6)),
            pager(first, PAGE, len(ordered), self._turn_to) if len(ordered) > PAGE else None,
        ]
        unlearn_all = partial(self._ask_to_unlearn, deck.pictures) if buttons else None
        return body, [
            icon_button(_("Unlearn everything"), "bin", unlearn_all, theme.RAISED),
            Button(_("Import"), partial(pick_file, self.shell, self._learn_from), "plus", height=56),
            Button(_("Export"), partial(self._export, deck) if buttons else None, "export", height=56),
        ]

    def _turn_to(self, first: int) -> None:
        self.first = first
        self.rebuild(keep_place=False)

    def _ask_to_unlearn(self, pictures: Sequence["Taught"]) -> None:
        unlearn = partial(self._change, lambda deck: deck.unlearn(*(taught.id for taught in pictures)))
        one = _("Kibitz forgets this picture of “{card}”. No game changes.")
        text = one.format(card=title_of(self.edition, pictures[0].card))
        text = text if len(pictures) == 1 else _("Kibitz forgets all these pictures. No game changes.")
        choices: Choices = [(_("Keep it"), nothing), (_("Unlearn"), unlearn)]
        self.shell.open(Message(self.shell, _("Unlearn it?"), text, choices))

    def _export(self, deck: "TaughtDeck") -> None:
        from kibitz.teaching.decks import SUFFIX, deck_path  # loaded by now, with the deck
        from kibitz_vision.decks.deck import save_deck

        save_file(self.shell, deck_path(deck.name).stem.rpartition("-")[0] + SUFFIX, partial(save_deck, deck))

    def _learn_from(self, path: Path) -> None:
        from kibitz_vision.decks.deck import load_deck

        self._change(lambda deck: deck.learn(*load_deck(path).pictures))
