"""What the players write: who has announced what, and the saved presets."""

from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import N_, _, pgettext
from kibitz.presenter.format import capital
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.asking import Choices, Message, PickCard, nothing
from kibitz.presenter.pages.kit import (
    badge,
    card,
    icon,
    icon_button,
    paragraph,
    primary,
    row,
    scroll,
    sheet,
    tabs,
    tile,
)
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Button, PageView, Part, Picture, Tile
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.pages.uno.decks.editor import CardEditor, Words
from kibitz.presenter.pages.uno.remix.box import FromTheBox
from kibitz.presenter.uno.editions import deck_key
from kibitz.presenter.uno.narration import ANNOUNCED, describe, written, written_parts
from kibitz.presenter.uno.table import card_captions
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import Card, face_of, spoken
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.uno import Phase

PRESETS = "remix-presets"
"""They are kept as lines of the log, so that every later release reads them."""
MOST_PRESETS = 40
WRITTEN = ANNOUNCED | ev.AddCard | ev.AddName | ev.AddMark


def _without(line: str, presets: list[str] | None) -> list[str]:
    return [other for other in (_starters() if presets is None else presets) if other != line]


def _starters() -> list[str]:
    """The presets that a family begins with, worded in its language."""
    storm, again = pgettext("card", "Storm"), pgettext("card", "Again")
    trade, animal, dare = pgettext("card", "Trade"), pgettext("card", "Animal"), _("Make an animal noise")
    return [
        "announce wild-draw-four",
        f'announce wild-storm "{storm}" others draws 1',
        f'announce green-again "{again}" play again',
        f'announce blue-trade "{trade}" swap hands',
        f'announce yellow-animal "{animal}" dare next "{dare}" or draw 2',
        "announce every 1 reverse",
    ]


def _mark(event: Any) -> Picture:
    if not hasattr(event, "card"):
        return icon("spark", "gold")
    title = event.own_title if isinstance(event, uno.Kind) else getattr(event, "title", None)
    return card(face_key(event.card, title or ""))


class Remixing(TableSheet):
    def describe(self) -> PageView:
        state, nav = self.state, self.nav
        parts: list[Part] = []
        if state.edition.writing != "none" and state.phase not in (Phase.PLAYING, Phase.OVER):
            pile = [None] * (state.edition.writing == "announced" and self._coming() > 1)
            parts += [self._writer(name) for name in (*state.players, *pile)]
        else:
            parts += [tile(*written_parts(event), None, _mark(event)) for event in state.announced]
            named = [kind for kind in state.deck.kinds.values() if kind.names]
            parts += [tile(capital(kind.title), kind.description, None, _mark(kind)) for kind in named]
            if state.edition.writing == "announced":
                editor = CardEditor(nav, state, self.table.attempt)
                parts.append(
                    tile(
                        _("A card we didn’t announce"),
                        _("Say what it does."),
                        partial(nav.open, editor),
                        "plus",
                    )
                )
        for kind in (kind for kind in state.deck.kinds.values() if kind.blank):
            editor = CardEditor(nav, state, self.table.attempt, kind.card)
            parts.append(
                tile(
                    kind.title,
                    kind.description,
                    partial(nav.open, editor),
                    _mark(kind),
                    after=icon("pencil"),
                    id=kind.card,
                )
            )
        if state.edition.writing == "box" and nav.window and nav.preferences.get(deck_key(state.edition)):
            parts.append(Button(_("Start the next game with a new box"), self._ask_for_new_box))
        return sheet(
            _("Written cards"),
            *(parts or [paragraph(_("Nothing is written yet."))]),
            foot=[primary(_("Done"), self.close)],
            width=640,
        )

    def _coming(self) -> int:
        return int(self.state.round_number + (self.state.phase is not Phase.FLIPPING))

    def _writer(self, name: str | None) -> Tile:
        state = self.state
        mark = badge(name, state.sheet.index(name)) if name else icon("cards", "mist")
        if state.announced_for == self._coming() and name in state.announcers:
            moves = reversed(self.table.snapshot.replay.moves)
            move = next(
                m for m in moves if isinstance(m.event, WRITTEN) and m.event.player == name and not m.foul
            )
            return tile(
                name or _("The remix pile"),
                written(move.event) or describe(move),
                None,
                mark,
                True,
                icon("check", "accent"),
            )
        writing = (
            FromTheBox(self.table, name)
            if name and state.edition.writing == "box"
            else Announce(self.table, name)
        )
        return tile(
            name or _("The remix pile"),
            _("Tap to add something."),
            partial(self.nav.open, writing),
            mark,
            after=icon("plus"),
            id=f"writer {name}",
        )

    def _ask_for_new_box(self) -> None:
        forget = partial(self.nav.remember, deck_key(self.state.edition), None)
        text = _("The next game starts with nothing written on its cards. This game keeps its deck.")
        choices: Choices = [(_("New box"), forget), (_("Keep our deck"), nothing)]
        self.nav.open(Message(self.nav, _("Forget the saved deck?"), text, choices))


class Announce(Page):
    def __init__(self, table: GamePage, player: str | None) -> None:
        super().__init__(table.nav)
        self._table, self._player, self.tab = table, player, "Saved"

    def describe(self) -> PageView:
        ways = {N_("Saved"): self._saved, N_("Make one"): self._new, N_("House rule"): self._house_rules}
        chooser = tabs({tab: _(tab) for tab in ways}, self.tab, lambda tab: self.change(tab=tab))
        title = (
            _("{player} announces").format(player=self._player) if self._player else _("The remix pile says")
        )
        return sheet(title, chooser, scroll(*ways[self.tab](), id=self.tab), width=680)

    def _presets(self) -> list[str]:
        return list(self.nav.preferences.get(PRESETS, _starters()))

    def _saved(self) -> list[Part]:
        lines: list[Part] = []
        for line in self._presets():
            try:
                event = parse_event(line, self._table.snapshot.state.names)
            except KibitzError:  # about a symbol that this deck lacks
                continue
            if event:
                title, detail = written_parts(event)
                use = tile(title, detail, partial(self._announce, event, keep=False), _mark(event), id=line)
                label = _("Forget {card}").format(card=title)
                forget = icon_button(label, "bin", partial(self._forget, line), f"forget {line}")
                lines.append(row(use, forget if self.nav.window else None))
        return lines or [paragraph(_("The cards and rules that you make are kept here."))]

    def _forget(self, line: str) -> None:
        self.nav.update(PRESETS, partial(_without, line))
        self.rebuild()

    def _new(self) -> list[Part]:
        nav, state = self.nav, self._table.snapshot.state

        def every(name: Card) -> None:
            face = face_of(name)
            nav.open(
                CardEditor(
                    nav,
                    state,
                    lambda made: self._announce(ev.AnnounceEvery(None, face, made.steps)),
                    name,
                    _("After every {face}").format(face=spoken(face)),
                )
            )

        editor = CardEditor(
            nav,
            state,
            lambda made: self._announce(ev.AnnounceCard(None, made.card, made.steps, made.title)),
        )
        face = PickCard(nav, _("Which number or symbol?"), card_captions(state), every)
        words = Words(
            nav,
            _("A rule in your own words"),
            _("No pointing"),
            lambda text: self._announce(ev.AnnounceText(None, text)),
        )
        return [
            tile(
                _("A new card"),
                _("Name it, colour it, and choose what it does."),
                partial(nav.open, editor),
                "spark",
            ),
            tile(
                _("A power for a number or symbol"),
                _("Such as: after every 1, play turns round."),
                partial(nav.open, face),
                "cards",
            ),
            tile(
                _("A rule in your own words"), _("The table judges it."), partial(nav.open, words), "speech"
            ),
        ]

    def _house_rules(self) -> list[Part]:
        state = self._table.snapshot.state
        off = (
            rule
            for rule in uno.house_rules(state.edition)
            if rule.kind == "switch" and not state.standing_rules.value(rule.name)
        )
        return [
            tile(
                _(rule.title),
                _(rule.description),
                partial(self._announce, ev.AnnounceRule(None, rule.name), keep=False),
            )
            for rule in off
        ]

    def _announce(self, event: Any, keep: bool = True) -> bool:
        if not self._table.attempt(replace(event, player=self._player)):
            return False
        if keep:
            line = format_event(event)
            self.nav.update(PRESETS, lambda stored: [line, *_without(line, stored)][:MOST_PRESETS])
        self.close()
        return True
