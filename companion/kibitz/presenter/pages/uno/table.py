"""The page of an open game of UNO."""

from collections.abc import Callable
from functools import partial

from kibitz.i18n import _
from kibitz.journal import Change
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.pages.asking import NumberSheet
from kibitz.presenter.pages.camera.marking import MarkPiles, MarkSeats
from kibitz.presenter.pages.kit import tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Button, Column, Part
from kibitz.presenter.pages.table.page import GamePage, MenuItem
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.uno.between import Scores, between_rounds
from kibitz.presenter.pages.uno.challenge import Caught, PrivateLook, UnfollowedChallenge
from kibitz.presenter.pages.uno.corrections import PickColour, SetTableSheet
from kibitz.presenter.pages.uno.count import CountSheet
from kibitz.presenter.pages.uno.decks.first_sight import first_sight
from kibitz.presenter.pages.uno.people import Players, StarCardsSheet, UnoSeatSheet
from kibitz.presenter.pages.uno.recording import Recorder
from kibitz.presenter.pages.uno.remix.writing import Remixing
from kibitz.presenter.uno.editions import offer_of
from kibitz.presenter.uno.narration import this_round, top_move
from kibitz.presenter.values import OpenSheet, SheetName
from kibitz.rules import events as ev
from kibitz.rules.uno import State
from kibitz.session.snapshot import Snapshot
from kibitz.session.uno.corrections import backdated


class UnoTable(Table):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._recorder = Recorder(self)

    def show(self, snapshot: Snapshot[State]) -> None:
        super().show(snapshot)
        self._recorder.review()

    def closed(self) -> None:
        self._recorder.stop()

    def banner(self) -> Button | None:
        return self._recorder.badge()

    def aside(self) -> Column | None:
        return first_sight(self)

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def body(self) -> Part | None:
        return None if self.view.in_round else between_rounds(self)

    def seat_sheet(self, player: str) -> Page:
        return UnoSeatSheet(self, player)

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def rematch(self) -> tuple[Offer, Draft]:
        state = self.game
        offer = next((one for one in self.nav.offers() if one.name == state.edition.name), self.offer())
        rules = state.standing_rules.differences(offer.usual)
        return offer, Draft(
            offer.name, list(state.players), rules, dict(state.hand_sizes), self.snapshot.settings
        )

    def _open(self, sheet: SheetName) -> None:
        self.open_sheet(OpenSheet(sheet))

    def open_sheet(self, wanted: OpenSheet) -> None:
        plain: dict[SheetName, Callable[[GamePage], Page]] = {
            SheetName.CAUGHT: Caught,
            SheetName.CHALLENGE: UnfollowedChallenge,
            SheetName.PRIVATE_SCAN: PrivateLook,
            SheetName.REMIX: Remixing,
            SheetName.SCORES: Scores,
            SheetName.SET_TABLE: SetTableSheet,
            SheetName.STAR_CARDS: StarCardsSheet,
        }
        if wanted.sheet in plain:
            self.nav.open(plain[wanted.sheet](self))
        elif wanted.sheet is SheetName.COUNT_CARDS:
            self.nav.open(CountSheet(self, wanted.entry, wanted.player))
        elif wanted.sheet is SheetName.HAND_COUNT:
            title = _("How many cards has {player}?").format(player=wanted.player)
            self.nav.open(
                NumberSheet(self.nav, title, None, lambda count: self.tell(ev.Count(wanted.player, count)), 2)
            )
        elif wanted.sheet is SheetName.TOP_CARD:
            self._edit_top()
        elif wanted.sheet is SheetName.COLOUR:
            self._edit_colour()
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
            self.nav.open(PickColour(self.nav, self.game, choose))

    def allowing(self, rule: ev.Rule) -> list[Change]:
        return backdated(self.snapshot.replay, rule)

    def menu_items(self) -> list[MenuItem]:
        state = self.game
        items: list[MenuItem] = [
            (_("Scores"), "chart", partial(self._open, SheetName.SCORES)),
            (_("Players"), "person", lambda: self.nav.open(Players(self))),
        ]
        if self.view.in_round and (state.turn or state.card_stood):
            items.append((_("Set the table"), "cards", partial(self._open, SheetName.SET_TABLE)))
            items.append((_("We reshuffled"), "shuffle", partial(self.tell, ev.Reshuffle())))
        if state.edition.writing != "none" or any(kind.blank for kind in state.deck.kinds.values()):
            items.append((_("Written cards"), "pencil", partial(self._open, SheetName.REMIX)))
        return items

    def camera_tiles(self) -> list[Part]:
        nav = self.nav
        if nav.window is None:
            return []
        piles, seats = _("If Kibitz is watching the wrong spot."), _("If it mixes up whose hand is whose.")
        marking = [
            tile(_("Mark the piles"), piles, lambda: nav.open(MarkPiles(nav)), "cards"),
            tile(_("Mark the seats"), seats, lambda: nav.open(MarkSeats(nav, self.view.seats)), "person"),
        ]
        return [*(marking if self.snapshot.watching else []), *self._recorder.tiles(nav.window)]
