"""“Another deck”: makes, changes, shares and deletes the decks that are not built in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.presenter.format import one_line, sentence
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.files import save_file
from kibitz.presenter.pages.kit import (
    card,
    column,
    heading,
    icon,
    icon_button,
    note,
    primary,
    row,
    scroll,
    sheet,
    split,
    stepper,
    tabs,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import Button, Field, PageView, Part, Row
from kibitz.presenter.pages.teaching.decks import teach_new_cards
from kibitz.presenter.pages.uno.decks.editor import EffectEditor, name_field
from kibitz.rules import uno
from kibitz.rules.cards import Card, card_named
from kibitz.rules.editions.own import BASES, OwnDeck, SpecialCard, delete_deck, open_deck, save_deck
from kibitz.rules.steps import describe

LONGEST_NAME, MOST_CARDS, MOST_COPIES = 40, 8, 12


def _first_card(special: SpecialCard) -> Card:
    return card_named("wild" if special.wild else "red", special.title or "customizable")


def open_deck_editor(nav: Navigator, name: str, camera: str, done: Callable[[str], object]) -> None:
    """Edits the deck in the file of this name, or with no name makes one.

    `done` gets the name of the edition that was saved, or an empty one if it was deleted.
    """
    nav.run_in_background(
        lambda: open_deck(name) if name else OwnDeck(),
        lambda deck: nav.open(DeckEditor(nav, deck, camera, done)),
    )


class DeckEditor(Page):
    def __init__(self, nav: Navigator, deck: OwnDeck, camera: str, done: Callable[[str], object]) -> None:
        super().__init__(nav)
        self.deck, self._saved, self._camera, self._done = deck, deck, camera, done

    def back(self) -> bool:
        if self.deck == self._saved:
            return super().back()
        choices: Choices = [(_("Throw away"), self.close), (_("Keep working"), nothing)]
        self.nav.open(Message(self.nav, _("Leave without saving?"), _("Your changes will be lost."), choices))
        return True

    def describe(self) -> PageView:
        deck = self.deck
        name = Field(
            _("Its name, such as Dino UNO"), deck.title, max(LONGEST_NAME, len(deck.title)), self._name
        )
        bases = {"classic": _("Classic"), "flip": _("Flip"), "no-mercy": _("No Mercy")}
        plays_like: list[Part] = [
            heading(_("Its other cards are like")),
            tabs(bases, deck.base, lambda base: self.change(deck=replace(self.deck, base=base))),
        ]
        add = Button(
            _("Add another special card") if deck.cards else _("Add its special card"),
            partial(self._edit, len(deck.cards)),
            "plus",
            "raised" if deck.cards else "cream",
        )
        body = scroll(
            name,
            *(plays_like if deck.base in BASES else []),
            heading(_("Special cards")),
            *map(self._line, range(len(deck.cards))),
            None if deck.cards else note(_("The leaflet in the box says what is special about it.")),
            add if deck.base and len(deck.cards) < MOST_CARDS else None,
        )
        foot = [primary(_("Save"), self._save, "check")]
        if deck.name and (window := self.nav.window):
            foot[:0] = [
                icon_button(_("Delete"), "bin", self._ask_to_delete),
                Button(_("Share as a file"), partial(self._share, window), "export"),
            ]
        title = _("Change this deck") if deck.name else _("Another deck")
        return sheet(title, body, foot=foot, width=680)

    def _name(self, typed: str) -> None:
        self.change(deck=replace(self.deck, title=typed))

    def _line(self, place: int) -> Row:
        special = self.deck.cards[place]
        count = special.count
        copies = (
            ngettext("{count} wild card.", "{count} wild cards.", count)
            if special.wild
            else ngettext("{count} card in each colour.", "{count} cards in each colour.", count)
        )
        detail = " ".join([copies.format(count=count), *map(describe, special.steps)])
        face = card(face_key(_first_card(special), special.title), 51)
        told = tile(
            special.title, detail, partial(self._edit, place), face, after=icon("pencil"), id=f"card {place}"
        )
        label = _("Remove {card}").format(card=special.title)
        return row(told, icon_button(label, "close", partial(self._put, place), f"remove {place}"))

    def _edit(self, place: int) -> None:
        cards = self.deck.cards
        special = cards[place] if place < len(cards) else SpecialCard("")
        try:
            edition = replace(self.deck, cards=cards[:place] + cards[place + 1 :]).edition()
        except KibitzError:  # the other cards need this one, so the base alone has to do
            edition = replace(self.deck, cards=(), settings={}).edition()
        self.nav.open(SpecialCardEditor(self.nav, edition, special, partial(self._put, place)))

    def _put(self, place: int, *special: SpecialCard) -> None:
        cards = self.deck.cards
        self.change(deck=replace(self.deck, cards=(*cards[:place], *special, *cards[place + 1 :])))

    def _checked(self) -> OwnDeck | None:
        """The deck if it can be played. Otherwise says why not."""
        deck = replace(self.deck, title=one_line(self.deck.title))
        if not deck.title:
            self.nav.toast(_("Give the deck a name first."))
            return None
        try:
            deck.edition()
        except KibitzError as error:
            cause = str(error).partition(": ")[2] if str(error).startswith("line ") else error
            self.nav.open(Message(self.nav, _("That deck can’t be played yet"), sentence(cause)))
            return None
        return deck

    def _share(self, window: Window) -> None:
        if deck := self._checked():
            save_file(self.nav, window, f"{deck.name}.toml", deck.text.encode())

    def _save(self) -> None:
        if self.is_open and (deck := self._checked()):
            try:
                saved = save_deck(deck)
            except KibitzError as error:
                self.nav.complain(error)
                return
            edition = saved.edition()
            self.close()
            self._done(edition.name)
            if any(not special.key for special in deck.cards):
                self._offer_camera(edition)

    def _offer_camera(self, edition: uno.Edition) -> None:
        show = partial(teach_new_cards, self.nav, edition, self._camera)
        text = _("Then Kibitz knows it the moment it is played. Otherwise it asks you the first time.")
        choices: Choices = [(_("Later"), nothing), (_("Show it now"), show)]
        self.nav.open(Message(self.nav, _("Show the new card to the camera?"), text, choices))

    def _ask_to_delete(self) -> None:
        def deleted(_nothing: None) -> None:
            self.close()
            self._done("")

        delete = partial(self.nav.run_in_background, partial(delete_deck, self.deck.name), deleted)
        choices: Choices = [(_("Delete"), delete), (_("Keep it"), nothing)]
        title = _("Delete {deck}?").format(deck=self._saved.title)
        self.nav.open(Message(self.nav, title, _("The games that you played with it stay."), choices))


class SpecialCardEditor(EffectEditor):
    def __init__(
        self,
        nav: Navigator,
        edition: uno.Edition,
        special: SpecialCard,
        done: Callable[[SpecialCard], object],
    ) -> None:
        super().__init__(nav, edition, edition.kinds)
        self.special, self.steps, self._done, self._before = special, special.steps, done, special

    def card(self) -> Card:
        return _first_card(self.special)

    def describe(self) -> PageView:
        special = self.special
        looks = column(
            name_field(_("Name it, such as Storm"), special.title, self._name),
            tabs({True: _("Wild"), False: _("In every colour")}, special.wild, self._set_wild),
            *self._numbers(),
            card(face_key(self.card(), one_line(special.title)), 0),
        )
        body = split(looks, self.effect_column())
        foot = [primary(_("That’s our card"), self._finish, "check")]
        return sheet(_("Its special card"), body, foot=foot, width=920)

    def _numbers(self) -> list[Part]:
        special = self.special
        most = max(MOST_COPIES, special.count)
        return [
            stepper(_("Copies"), "", special.count, 1, most, lambda count: self._set(count=count)),
            stepper(_("Points"), "", special.points, 0, 1000, lambda points: self._set(points=points), 5),
        ]

    def _set(self, **fields: Any) -> None:
        self.change(special=replace(self.special, **fields))

    def _set_wild(self, wild: bool) -> None:
        if wild != self.special.wild:
            usual = SpecialCard("") if wild else SpecialCard("", wild=False, count=1, points=20)
            like = self._before if wild == self._before.wild else usual
            self._set(wild=wild, count=like.count, points=like.points, key=like.key)

    def _name(self, typed: str) -> None:
        self._set(title=typed)

    def _finish(self) -> None:
        title = one_line(self.special.title)
        if not title:
            self.nav.toast(_("Give your card a name first."))
        elif why := self.why_not(self.steps):
            self.nav.toast(why)
        else:
            self.leaving(partial(self._done, replace(self.special, title=title, steps=self.steps)))()
