"""A new game on one page, starting from the last one's choices."""

from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter.camera import MODES
from kibitz.presenter.format import few_names, rule_in_words
from kibitz.presenter.offers import Draft, Offer
from kibitz.rules.editions import BUILT_IN
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import Rules
from kibitz.storage.records import Mode, Settings
from kibitz.ui import open_game, theme
from kibitz.ui.art.styles import style_of
from kibitz.ui.camera.aiming import Aiming
from kibitz.ui.kit.backdrop import Backdrop
from kibitz.ui.kit.buttons import Action, Button, Tap, player_button, primary, segments, tile
from kibitz.ui.kit.layout import column, grid, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.pages import Page, waiting_bird
from kibitz.ui.players.choosing import ChoosePlayers, DraftPlayer
from kibitz.ui.rules.guide import Guide
from kibitz.ui.rules.house_rules import HouseRules
from kibitz.ui.rules.referee import TONES, Referee
from kibitz.ui.shell import Shell
from kibitz.ui.start.other_decks import OtherDecks

MODES_EXPLAINED = {
    Mode.CAMERA: N_("Kibitz watches the piles and follows the game."),
    Mode.TAPS: N_("Tap each card as it is played."),
    Mode.SCORES: N_("Play on your own, and add up after each round."),
}


class NewGame(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        last = shell.preferences.get("last")
        self.draft = Draft.from_json(last) if last else Draft()
        self.offers = shell.offers()
        self._use(next((offer for offer in self.offers if offer.name == self.draft.edition), self.offers[0]))
        self._backdrop = Backdrop(self, style_of(self.offer.name))

    def back(self) -> bool:
        self.shell.go_home()
        return True

    def build(self) -> Any:
        shell = self.shell
        self._backdrop.show(style_of(self.offer.name))
        guide = Button(
            _("How to play"),
            lambda: shell.open(Guide(shell, [self.offer], self._rules())),
            "book",
            theme.PANEL,
            48,
            16,
        )
        options = column(scroll(*self._options(), gap=8), self._start_button(), gap=8)
        if not shell.wide:
            sized(options, height=300 if shell.narrow else 356)
        return self.framed(
            _("New game"),
            self._editions(),
            self.split(share(self._players(), 1.15), options, gap=12),
            tools=[guide.snug()],
        )

    def _editions(self) -> Any:
        covers = [self._cover(offer) for offer in self.offers if offer.name in BUILT_IN]
        own = self.offer.name not in BUILT_IN
        another = _("Another deck")
        mark = card(self.offer.cover, 32) if own else icon("plus", 32, theme.MIST)
        words = Text(self.offer.title if own else another, 16, bold=True, lines=3)
        covers.append(self._tile(another, words, self._other_decks, mark, own, theme.PANEL))
        if not self.shell.wide:
            return grid(covers, 3, 68, 6)
        half = (len(covers) + 1) // 2
        return stack(*(row(*line, gap=8, height=64) for line in (covers[:half], covers[half:])), gap=8)

    def _cover(self, offer: Offer) -> Tap:
        chosen, colour = offer is self.offer, style_of(offer.name).colour
        words = Text(offer.title, 16, bold=True, lines=2 if offer.which_box else 3)
        if offer.which_box:
            words = column(words, Text(offer.which_box, 13, lines=2), gap=0)
        return self._tile(
            offer.title, words, partial(self.choose, offer), card(offer.cover, 32), chosen, colour
        )

    def _tile(
        self, label: str, words: Any, action: Action, mark: Any, chosen: bool, colour: theme.Rgba
    ) -> Tap:
        for text in words.walk(restrict=True):
            text.colour = theme.INK if chosen else theme.CREAM
        mark = None if self.shell.narrow else mark
        return Tap(label, action, mark, words, colour=theme.CREAM if chosen else colour, pad=(8, 3), gap=8)

    def _other_decks(self) -> None:
        camera = self.draft.settings.camera
        self.shell.open(OtherDecks(self.shell, self.offers, self.offer, camera, self._choose_by_name))

    def _choose_by_name(self, name: str) -> None:
        """Lists the editions afresh, since one may have been made, changed or deleted."""
        self.offers = self.shell.offers()
        named = {offer.name: offer for offer in self.offers}
        self._use(named.get(name) or named.get(self.offer.name) or self.offers[0])
        self.rebuild()

    def _players(self) -> Any:
        shell, draft = self.shell, self.draft

        def open_player(name: str) -> None:
            shell.open(DraftPlayer(shell, draft, self.offer, name, self.rebuild))

        seats = [
            player_button(name, seat, partial(open_player, name)) for seat, name in enumerate(draft.players)
        ]
        title = row(
            Text(_("Players, clockwise"), 19, bold=True),
            Button(_("Add players"), self._choose_players, "plus", height=48, size=16).snug(),
            height=48,
        )
        if seats:
            hint = paragraph(
                _("Tap a player for their seat, a smaller hand or UNO reminders."), 15, align="centre"
            )
            helps = self.offer.deals_hands and len(seats) <= (8 if shell.wide else 4)
            body = scroll(grid(seats, 2, 56 if len(seats) <= 8 else 50), hint if helps else None)
        else:
            asks = _("Who’s playing tonight?")
            body = Tap(asks, self._choose_players, waiting_bird(asks), colour=theme.CLEAR)
        return backed(column(title, body, pad=(14, 12)), theme.PANEL, 20)

    def _options(self) -> list[Any]:
        shell, draft, settings = self.shell, self.draft, self.draft.settings
        rules = [rule_in_words(name, value) for name, value in draft.rules.items()]
        house_rules = HouseRules(shell, self.offer.house_rules, self._rules, self._set_rule)
        more = partial(icon, "next", 20, theme.MIST)
        stance = _("the tablet lies flat") if settings.flat else _("the tablet stands up")
        camera = _("Chosen. Tap to aim it.") if settings.camera else _("Choose one, and aim it.")
        if settings.mode is Mode.SCORES and not settings.camera:
            camera = _("Optional: it can count the leftover cards.")
        return [
            segments({mode: _(MODES[mode]) for mode in self.offer.modes}, settings.mode, self._set_mode),
            paragraph(_(MODES_EXPLAINED[settings.mode]), 15, align="centre"),
            tile(_("Set up the camera"), camera, self._aim, "camera", after=more())
            if settings.mode is not Mode.TAPS
            else None,
            tile(
                _("House rules"),
                few_names(rules, 2) or _("By the book"),
                partial(shell.open, house_rules),
                "sliders",
                after=more(),
            ),
            tile(
                _("Referee"), f"{_(TONES[settings.tone][0])} · {stance}", self._referee, "flag", after=more()
            )
            if settings.mode is not Mode.SCORES
            else space(0),
        ]

    def _start_button(self) -> Any:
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
                height=56,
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
        self.shell.open(ChoosePlayers(self.shell, self.draft, self.offer.max_players, self.rebuild))

    def _rules(self) -> Rules:
        rules = self.offer.usual
        for name, value in self.draft.rules.items():
            rules = rules.changed(name, value, self.offer.usual)
        return rules

    def _set_rule(self, name: str, value: RuleValue) -> None:
        self.draft.rules = self._rules().changed(name, value, self.offer.usual).differences(self.offer.usual)
        self.rebuild()

    def _set_settings(self, settings: Settings) -> None:
        self.draft.settings = settings
        self.rebuild()

    def _set_mode(self, mode: Mode) -> None:
        self._set_settings(replace(self.draft.settings, mode=mode))

    def _referee(self) -> None:
        self.shell.open(Referee(self.shell, self.draft.settings, self._set_settings))

    def _aim(self, then_start: bool = False) -> None:
        def chosen(source: str) -> None:
            self._set_settings(replace(self.draft.settings, camera=source))
            if then_start and source:
                self._start()

        self.shell.open(Aiming(self.shell, self.draft.settings.camera, chosen))

    def _start(self) -> None:
        if self.draft.settings.mode is Mode.CAMERA and not self.draft.settings.camera:
            self._aim(then_start=True)
        else:
            open_game.begin(self.shell, self.offer, self.draft)
