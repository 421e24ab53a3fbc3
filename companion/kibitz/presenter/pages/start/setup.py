"""A new game on one page, starting from the last one's choices."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter.camera import MODES
from kibitz.presenter.format import few_names, rule_in_words
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.camera.aiming import Aiming
from kibitz.presenter.pages.kit import (
    card,
    column,
    heading,
    icon,
    link,
    note,
    player_grid,
    primary,
    row,
    scroll,
    sheet,
    split,
    tabs,
    tile,
    waiting_bird,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Align, Button, Column, Frame, Grid, Key, PageView, Part, Tile
from kibitz.presenter.pages.players.choosing import ChoosePlayers, DraftPlayer
from kibitz.presenter.pages.rules.guide import Guide
from kibitz.presenter.pages.rules.house_rules import HouseRules
from kibitz.presenter.pages.rules.length import length_choice, length_rule
from kibitz.presenter.pages.rules.referee import TONES, Referee
from kibitz.presenter.pages.start.other_decks import OtherDecks
from kibitz.rules.editions import BUILT_IN
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import Rules
from kibitz.storage.records import Mode

MODES_EXPLAINED = {
    Mode.CAMERA: N_("Kibitz watches the piles and follows the game."),
    Mode.TAPS: N_("Tap each card as it is played."),
    Mode.SCORES: N_("Play on your own, and add up after each round."),
}


class NewGame(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self.draft = open_game.last_draft(nav)
        self.offers = nav.offers()
        self._use(next((offer for offer in self.offers if offer.name == self.draft.edition), self.offers[0]))

    def back(self) -> bool:
        self.nav.go_home()
        return True

    def describe(self) -> PageView:
        nav = self.nav
        guide = Button(
            _("How to play"), lambda: nav.open(Guide(nav, [self.offer], self._rules())), "book", "panel"
        )
        options = column(scroll(*self._options()), self._start_button(), weight=1.3)
        length = length_choice(self.offer, self._rules(), self.draft.settings.until, self._set_length)
        body = column(self._editions(), split(column(self._players(), *length, weight=1.2), options), gap=12)
        return PageView(Frame.PAGE, _("New game"), body, tools=guide, backdrop=self.offer.name)

    def _editions(self) -> Grid:
        built_in = [offer for offer in self.offers if offer.name in BUILT_IN]
        namesakes = [offer for offer in built_in if offer.leaflet]
        covers = [self._cover(offer, namesakes) for offer in built_in if offer not in namesakes[1:]]
        title, mark, tint = _("Another deck"), icon("plus", "mist", 32), "panel"
        if self.offer.name not in BUILT_IN:
            title, mark, tint = self.offer.title, card(self.offer.cover), "cream"
        another = Tile(title, self._other_decks, mark=mark, tint=tint, id="another deck")
        return Grid((*covers, another), (len(covers) // 2 + 1, 3, 3), 66, justified=True)

    def _cover(self, offer: Offer, namesakes: list[Offer]) -> Tile:
        """Returns an edition's tile. The games that are sold under one name share the first one's."""
        shown, choose, detail = offer, partial(self.choose, offer), ""
        if offer in namesakes:
            shown = self.offer if self.offer in namesakes else offer
            choose = partial(self.nav.open, WhichLeaflet(self, namesakes))
            detail = self.offer.leaflet[0] if self.offer.leaflet else ""
        tint = "cream" if shown is self.offer else f"edition {offer.name}"
        return Tile(offer.title, choose, detail, card(shown.cover), tint=tint, id=f"edition {offer.name}")

    def _other_decks(self) -> None:
        camera = self.draft.settings.camera
        self.nav.open(OtherDecks(self.nav, self.offers, self.offer, camera, self._choose_by_name))

    def _choose_by_name(self, name: str) -> None:
        """Lists the editions afresh, since one may have been made, changed or deleted."""
        self.offers = self.nav.offers()
        named = {offer.name: offer for offer in self.offers}
        self._use(named.get(name) or named.get(self.offer.name) or self.offers[0])
        self.rebuild()

    def _players(self) -> Column:
        nav, draft = self.nav, self.draft

        def open_player(name: str) -> None:
            nav.open(DraftPlayer(nav, draft, self.offer, name, self.rebuild))

        title = row(heading(_("Players, clockwise")), Button(_("Add players"), self._choose_players, "plus"))
        hint = note(_("Tap a player for their seat, a smaller hand or UNO reminders."), align=Align.CENTRE)
        seats = scroll(player_grid(draft.players, open_player), hint if self.offer.deals_hands else None)
        asks = _("Who’s playing tonight?")
        nobody = Key(asks, self._choose_players, waiting_bird(asks).parts, "panel")
        return column(title, seats if draft.players else nobody, tint="panel")

    def _options(self) -> Iterator[Part]:
        nav, draft, settings = self.nav, self.draft, self.draft.settings
        yield tabs({mode: _(MODES[mode]) for mode in self.offer.modes}, settings.mode, self._set_mode)
        yield note(_(MODES_EXPLAINED[settings.mode]), align=Align.CENTRE)
        if settings.mode is not Mode.TAPS:
            camera = _("Chosen. Tap to aim it.") if settings.camera else _("Choose one, and aim it.")
            if settings.mode is Mode.SCORES and not settings.camera:
                camera = _("Optional: it can count the leftover cards.")
            yield link(_("Set up the camera"), camera, self._aim, "camera")
        own = (rule for rule in draft.rules.items() if rule[0] != length_rule(self.offer).name)
        rules = few_names([rule_in_words(*rule) for rule in own], 2)
        house_rules = HouseRules(nav, self.offer.house_rules, self._rules, self._set_rules)
        yield link(_("House rules"), rules or _("By the book"), partial(nav.open, house_rules), "sliders")
        if settings.mode is not Mode.SCORES:
            stance = _("the tablet lies flat") if settings.flat else _("the tablet stands up")
            yield link(_("Referee"), f"{_(TONES[settings.tone][0])} · {stance}", self._referee, "flag")

    def _start_button(self) -> Button:
        offer, count = self.offer, len(self.draft.players)
        if count < offer.min_players:
            return primary(
                ngettext(
                    "Add at least {count} player", "Add at least {count} players", offer.min_players
                ).format(count=offer.min_players),
                self._choose_players,
                "plus",
            )
        if count > offer.max_players:
            return Button(
                ngettext("{count} player at most", "{count} players at most", offer.max_players).format(
                    count=offer.max_players
                ),
                self._choose_players,
            )
        return primary(_("Start"), self._start, "play")

    def choose(self, offer: Offer) -> None:
        if offer is not self.offer:
            self._use(offer)
            self.rebuild()

    def _use(self, offer: Offer) -> None:
        draft, self.offer = self.draft, offer
        known = {rule.name for rule in offer.house_rules}
        draft.edition = offer.name
        draft.rules = {
            n: value for n, value in draft.rules.items() if n in known and value != offer.usual.value(n)
        }
        if draft.settings.mode not in offer.modes:
            draft.settings = replace(draft.settings, mode=Mode.TAPS)

    def _choose_players(self) -> None:
        self.nav.open(ChoosePlayers(self.nav, self.draft, self.offer.max_players, self.rebuild))

    def _rules(self, changes: Mapping[str, RuleValue] | None = None) -> Rules:
        rules = self.offer.usual
        for name, value in (*self.draft.rules.items(), *(changes or {}).items()):
            rules = rules.changed(name, value, self.offer.usual)
        return rules

    def _set_rules(self, changes: Mapping[str, RuleValue]) -> None:
        self.draft.rules = self._rules(changes).differences(self.offer.usual)
        self.rebuild()

    def _set_length(self, changes: Mapping[str, RuleValue], until: int) -> None:
        self.draft.settings = replace(self.draft.settings, until=until)
        self._set_rules(changes)

    def _change_settings(self, **fields: Any) -> None:
        self.draft.settings = replace(self.draft.settings, **fields)
        self.rebuild()

    def _set_mode(self, mode: Mode) -> None:
        self._change_settings(mode=mode)

    def _referee(self) -> None:
        self.nav.open(Referee(self.nav, lambda: self.draft.settings, self._change_settings))

    def _aim(self, then_start: bool = False) -> None:
        def chosen(source: str) -> None:
            self._change_settings(camera=source)
            if then_start and source:
                self._start()

        self.nav.open(Aiming(self.nav, self.draft.settings.camera, chosen))

    def _start(self) -> None:
        if self.draft.settings.mode is Mode.CAMERA and not self.draft.settings.camera:
            self._aim(then_start=True)
        else:
            open_game.begin(self.nav, self.offer, self.draft)


class WhichLeaflet(Page):
    """Tells apart the games that are sold under one name."""

    def __init__(self, setup: NewGame, offers: list[Offer]) -> None:
        super().__init__(setup.nav)
        self._setup, self._offers = setup, offers

    def describe(self) -> PageView:
        tiles = [
            tile(
                *offer.leaflet,
                self.leaving(partial(self._setup.choose, offer)),
                card(offer.cover, 69),
                offer is self._setup.offer,
                id=offer.name,
            )
            for offer in self._offers
            if offer.leaflet
        ]
        return sheet(_("What does your leaflet tell you to do?"), *tiles, width=640)
