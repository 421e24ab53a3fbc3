"""Entering the result of a game that was played without Kibitz."""

from datetime import date, datetime, timedelta
from functools import partial

from babel.dates import format_date

from kibitz.errors import KibitzError
from kibitz.i18n import _, language
from kibitz.presenter.format import number
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.pages.asking import NumberSheet, PickOption
from kibitz.presenter.pages.kit import (
    card,
    figure,
    icon,
    link,
    player_tile,
    primary,
    scroll,
    sheet,
    split,
    stepper,
    switch,
    tabs,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.open_game import last_draft, setup_of
from kibitz.presenter.pages.parts import Action, Button, PageView, Tile
from kibitz.presenter.pages.players.choosing import ChoosePlayers
from kibitz.presenter.pages.rules.length import length_rule
from kibitz.rules import events as ev
from kibitz.session.entered_results import enter_result

MOST_DAYS_AGO = 365


class EnterResult(Page):
    """Takes only the winner, or everyone's score. It starts from the last game's edition and players."""

    def __init__(self, nav: Navigator, saved: Action) -> None:
        super().__init__(nav)
        last = last_draft(nav)
        self._offers = {offer.name: offer for offer in nav.offers()}
        self._draft, self._saved = Draft(players=last.players), saved
        self.offer: Offer = self._offers.get(last.edition) or self._offers[self._draft.edition]
        self.by_scores, self.lowest_wins, self.day = False, False, 0
        self.winner, self.scores = "", dict[str, int]()

    def describe(self) -> PageView:
        nav, offer = self.nav, self.offer
        titles = {name: one.title for name, one in self._offers.items()}
        editions = PickOption(
            nav, _("Which edition?"), titles, offer.name, lambda name: self.change(offer=self._offers[name])
        )
        players = ChoosePlayers(nav, self._draft, offer.max_players, self.rebuild)
        lowest = switch(_("Lowest score wins"), "", self.lowest_wins, lambda on: self.change(lowest_wins=on))
        game = scroll(
            link(offer.title, "", partial(nav.open, editions), card(offer.cover), "edition"),
            stepper(_("Day"), "", self.day, -MOST_DAYS_AGO, 0, lambda day: self.change(day=day), shown=_day),
            tabs(
                {False: _("Who won"), True: _("Scores")}, self.by_scores, lambda on: self.change(by_scores=on)
            ),
            lowest if self.by_scores and self._may_be_lowest else None,
        )
        seats = scroll(
            *map(self._player, self._draft.players),
            Button(_("Add players"), partial(nav.open, players), "plus"),
        )
        save = primary(_("Save"), self._save if self._lines() else None, "check")
        return sheet(_("Enter a result"), split(game, seats), foot=[save], width=880)

    @property
    def _may_be_lowest(self) -> bool:
        return any(rule.name == "lowest-wins" for rule in self.offer.house_rules)

    def _player(self, name: str) -> Tile:
        if not self.by_scores:
            won = name == self.winner
            return player_tile(
                name, 0, partial(self.change, winner=name), won, icon("trophy") if won else None
            )
        title = _("{player}’s total").format(player=name)
        ask = NumberSheet(
            self.nav,
            title,
            self.scores.get(name),
            lambda score: self.change(scores=self.scores | {name: score}),
        )
        return player_tile(
            name, 0, partial(self.nav.open, ask), after=figure(number(self.scores.get(name, 0)))
        )

    def _lines(self) -> list[ev.Event]:
        """Returns the game's log, or nothing while the result is not yet given."""
        players = self._draft.players
        if not self.by_scores:
            won = [ev.Rule(length_rule(self.offer).name, 1), ev.SetScore(self.winner, 1), ev.End()]
            return won if self.winner in players else []
        scores = [ev.SetScore(name, self.scores[name]) for name in players if self.scores.get(name)]
        rules = [ev.Rule("lowest-wins", self.lowest_wins)] if self._may_be_lowest else []
        return [*rules, *scores, ev.End()] if scores else []

    def _save(self) -> None:
        try:
            setup = setup_of(self.offer, self._draft)
        except KibitzError as error:
            self.nav.complain(error)
            return
        when = (datetime.now() + timedelta(days=self.day)).timestamp()
        enter = partial(enter_result, setup=setup, events=self._lines(), when=when)
        self.nav.hold(self.nav.session.stored(enter), lambda _nothing: self.leaving(self._saved)())


def _day(days_from_now: int) -> str:
    return format_date(date.today() + timedelta(days=days_from_now), "d MMM", language())
