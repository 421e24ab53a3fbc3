"""The UNO table: the arena and its dock while a round is on, and the score sheet between rounds."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.i18n import _
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.uno.editions import carried, deck_key, offer_of
from kibitz.presenter.uno.narration import this_round
from kibitz.presenter.uno.table import top_move
from kibitz.presenter.values import Announcement, OpenSheet, SheetName
from kibitz.rules import events as ev
from kibitz.rules.uno import State
from kibitz.scanning.preview import around
from kibitz.session.snapshot import Snapshot
from kibitz.ui import theme
from kibitz.ui.camera.aiming import MarkPiles
from kibitz.ui.kit.buttons import Action, Tap, tile
from kibitz.ui.kit.layout import centred, column, fill, row, sized
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.kit.video import Live
from kibitz.ui.shell import Shell
from kibitz.ui.table.base import MenuItem
from kibitz.ui.table.dock import WIDTH, Dock
from kibitz.ui.table.number import NumberSheet
from kibitz.ui.table.page import TablePage
from kibitz.ui.table.seat_marks import MarkSeats
from kibitz.ui.uno.arena import Arena
from kibitz.ui.uno.challenge import Caught, PrivateLook
from kibitz.ui.uno.corrections import PickColour, SetTableSheet
from kibitz.ui.uno.decks.first_sight import first_sight
from kibitz.ui.uno.decks.new_deck import OFFERED
from kibitz.ui.uno.people import Players, StarCardsSheet, UnoSeatSheet
from kibitz.ui.uno.recording import Recorder
from kibitz.ui.uno.remix.writing import Remixing
from kibitz.ui.uno.scoring.between import Between, Scores
from kibitz.ui.uno.scoring.tally import CountSheet

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image


class UnoTable(TablePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.arena: Arena | None = None
        self._recorder = Recorder(self)
        self._sighted: tuple[object, Any] = None, None

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def rematch(self) -> tuple[Offer, Draft]:
        state = self.game
        offer = next((one for one in self.shell.offers() if one.name == state.edition.name), self.offer())
        rules = state.standing_rules.differences(offer.usual)
        return offer, Draft(
            offer.name, list(state.players), rules, dict(state.hand_sizes), self.snapshot.settings
        )

    def banner(self) -> Any:
        return self._recorder.badge()

    def closed(self) -> None:
        super().closed()
        self._recorder.stop()

    def reset(self) -> None:
        self.arena = None
        self._between: object = None

    def draw(self) -> None:
        view = self.view
        if not view.in_round:
            self.arena = None
            if self._between != (showing := (view.prompt, self.snapshot.outcome, self.game)):
                self._between = showing
                fill(self.body, [Between(self).build()])
            return
        if self.arena is None:
            self._lay_out()
        assert self.arena is not None
        self.arena.show(view, self.snapshot.settings.flat)
        self._show_strips()
        snapshot, offered = self.snapshot, self.shell.preferences.get(OFFERED)
        if self._sighted[0] != (
            seen := (snapshot.replay, snapshot.taught, tuple(snapshot.glimpses), offered)
        ):
            self._sighted = seen, first_sight(self)
        self._dock.show(self._sighted[1])

    def _lay_out(self) -> None:
        shell = self.shell
        self.arena = Arena(
            lambda name: shell.open(UnoSeatSheet(self, name)), self._edit_top, self._edit_colour
        )
        self._dock, self._middle = Dock(self, 410 if shell.narrow else 330), column(gap=8)
        self._between = None
        self._strips: object = None
        self._sighted = None, None
        side = self._dock.widget
        if not self.snapshot.kept and shell.wide:
            side = column(sized(self.preview(), height=200), side, width=WIDTH)
        fill(self.body, [self.split(self._middle, side, gap=10)])

    def _show_strips(self) -> None:
        """Above the arena: a doubt about the table, or else the rules that the players have made up."""
        view = self.view
        if self._strips == (view.notice, view.written_rules):
            return
        self._strips, strip = (view.notice, view.written_rules), None
        if view.notice:
            strip = _strip(
                "Notice", "help", view.notice, theme.GOLD, partial(self._open, SheetName.SET_TABLE)
            )
        elif view.written_rules:
            rules = "  •  ".join(view.written_rules)
            strip = _strip("Our rules", "spark", rules, theme.PANEL, partial(self._open, SheetName.REMIX))
        fill(self._middle, [strip, self.arena])

    def moved(self, before: Snapshot[State]) -> None:
        snapshot, edition = self.snapshot, self.game.edition
        self._recorder.review()
        if self.arena and snapshot.replay is not before.replay:
            fresh = snapshot.news_since(before)
            if fresh or snapshot.rewound:
                self.arena.callout.hush()
            self.arena.animate(fresh)
        if edition != before.state.edition and edition.writing == "box" and snapshot.kept:
            self.shell.update(deck_key(edition), partial(carried, before.state.edition, edition))

    def call_out(self, said: Announcement) -> None:
        if self.arena:
            self.arena.call_out(said.callout, said.player)

    def preview(self) -> Any:
        """The two piles alone, so that nobody's hand is ever on the screen; or the demo's whole film."""
        camera = self.shell.session.camera
        if not self.snapshot.kept:
            return Live(lambda: camera.picture)

        def pile(name: str, missing: str) -> Any:
            note = Text("", 14, theme.MIST, align="centre", lines=3)

            def latest() -> "Image | None":
                picture, place = camera.picture, getattr(camera.piles, name)
                shown = picture is not None and place is not None and camera.watching
                note.text = "" if shown else missing
                return around(picture, place) if picture is not None and shown else None

            frame = backed(centred(row(note, pad=10)), theme.NIGHT, 12)
            frame.add_widget(Live(latest))
            return frame

        return row(
            pile("draw", _("No draw pile in view yet")),
            pile("discard", _("No discard pile in view yet")),
            gap=8,
        )

    def _open(self, sheet: SheetName) -> None:
        self.open_sheet(OpenSheet(sheet))

    def open_sheet(self, wanted: OpenSheet) -> None:
        plain = {
            SheetName.CAUGHT: Caught,
            SheetName.PRIVATE_SCAN: PrivateLook,
            SheetName.REMIX: Remixing,
            SheetName.SCORES: Scores,
            SheetName.SET_TABLE: SetTableSheet,
            SheetName.STAR_CARDS: StarCardsSheet,
        }
        if wanted.sheet in plain:
            self.shell.open(plain[wanted.sheet](self))
        elif wanted.sheet is SheetName.COUNT_CARDS:
            self.shell.open(CountSheet(self, wanted.entry, wanted.player))
        elif wanted.sheet is SheetName.HAND_COUNT:
            title = _("How many cards has {player}?").format(player=wanted.player)
            self.shell.open(
                NumberSheet(
                    self.shell, title, None, lambda count: self.tell(ev.Count(wanted.player, count)), 2
                )
            )
        else:
            super().open_sheet(wanted)

    def _edit_top(self) -> None:
        if move := top_move(this_round(self.snapshot.replay.moves)):
            self.edit_move(move)

    def _edit_colour(self) -> None:
        def choose(colour: str) -> None:
            namer = self.game.namer
            self.tell(ev.NameColour(namer, colour) if namer else ev.SetColour(colour))

        if self.game.card_stood:
            self.shell.open(PickColour(self.shell, self.game, choose))

    def menu_items(self) -> list[MenuItem]:
        state = self.game
        items: list[MenuItem] = [
            (_("Scores"), "chart", partial(self._open, SheetName.SCORES)),
            (_("Players"), "person", lambda: self.shell.open(Players(self))),
        ]
        if self.arena and (state.turn or state.card_stood):
            items.append((_("Set the table"), "cards", partial(self._open, SheetName.SET_TABLE)))
            items.append((_("We reshuffled"), "shuffle", partial(self.tell, ev.Reshuffle())))
        if state.edition.writing != "none" or any(kind.blank for kind in state.deck.kinds.values()):
            items.append((_("Written cards"), "pencil", partial(self._open, SheetName.REMIX)))
        return items

    def camera_tiles(self) -> list[Any]:
        shell, why = self.shell, _("If Kibitz is watching the wrong spot.")
        mark = tile(_("Mark the piles"), why, lambda: shell.open(MarkPiles(shell)), "cards")
        why = _("If it mixes up whose hand is whose.")
        seats = tile(_("Mark the seats"), why, lambda: shell.open(MarkSeats(self)), "person")
        return [*([mark, seats] if self.snapshot.watching else []), *self._recorder.tiles()]


def _strip(label: str, symbol: str, text: str, colour: theme.Rgba, action: Action) -> Any:
    ink = theme.ink_on(colour)
    words = Text(text, 17, ink, bold=True, lines=3)
    return sized(Tap(label, action, icon(symbol, 24, ink), words, colour=colour, pad=(12, 2)), height=52)
