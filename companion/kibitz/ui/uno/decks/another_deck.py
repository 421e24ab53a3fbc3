"""“Another deck”: makes, changes, shares and deletes the decks that are not built in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.presenter.format import sentence
from kibitz.presenter.looks import face_key
from kibitz.rules import uno
from kibitz.rules.cards import Card, card_named
from kibitz.rules.editions.own import BASES, OwnDeck, SpecialCard, delete_deck, open_deck, save_deck
from kibitz.rules.steps import describe
from kibitz.ui import theme
from kibitz.ui.files import save_file
from kibitz.ui.kit.buttons import Button, icon_button, primary, segments, stepper, tile
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import column, hugging, row, scroll, sized
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Choices, Message, Sheet, nothing
from kibitz.ui.shell import Shell
from kibitz.ui.teaching.decks import teach_new_cards
from kibitz.ui.uno.decks.editor import EffectEditor, one_line

LONGEST_NAME, MOST_CARDS, MOST_COPIES = 40, 8, 12


def _first_card(special: SpecialCard) -> Card:
    return card_named("wild" if special.wild else "red", special.title or "customizable")


def open_deck_editor(shell: Shell, name: str, camera: str, done: Callable[[str], object]) -> None:
    """Edits the deck in the file of this name, or with no name makes one.

    `done` gets the name of the edition that was saved, or an empty one if it was deleted.
    """
    shell.run_in_background(
        lambda: open_deck(name) if name else OwnDeck(),
        lambda deck: shell.open(DeckEditor(shell, deck, camera, done)),
    )


class DeckEditor(Sheet):
    def __init__(self, shell: Shell, deck: OwnDeck, camera: str, done: Callable[[str], object]) -> None:
        super().__init__(shell)
        self.deck, self._saved, self._camera, self._done = deck, deck, camera, done

    def back(self) -> bool:
        if self.deck == self._saved:
            return super().back()
        choices: Choices = [(_("Throw away"), self.close), (_("Keep working"), nothing)]
        self.shell.open(
            Message(self.shell, _("Leave without saving?"), _("Your changes will be lost."), choices)
        )
        return True

    def build(self) -> Any:
        deck = self.deck
        name = Field(_("Its name, such as Dino UNO"), deck.title, max(LONGEST_NAME, len(deck.title)))
        name.entry.fbind("text", lambda _entry, text: setattr(self, "deck", replace(self.deck, title=text)))
        bases = {"classic": _("Classic"), "flip": _("Flip"), "no-mercy": _("No Mercy")}
        plays_like = [
            heading(_("Its other cards are like"), 18),
            segments(bases, deck.base, lambda base: self.change(deck=replace(self.deck, base=base))),
        ]
        add = Button(
            _("Add another special card") if deck.cards else _("Add its special card"),
            partial(self._edit, len(deck.cards)),
            "plus",
            theme.RAISED if deck.cards else theme.CREAM,
        )
        body = scroll(
            name.widget,
            *(plays_like if deck.base in BASES else []),
            heading(_("Special cards"), 18),
            *map(self._line, range(len(deck.cards))),
            None if deck.cards else paragraph(_("The leaflet in the box says what is special about it."), 16),
            add if deck.base and len(deck.cards) < MOST_CARDS else None,
        )
        tools = [
            icon_button(_("Delete"), "bin", self._ask_to_delete, theme.RAISED),
            Button(_("Share as a file"), self._share, "export", height=56),
        ]
        foot = row(*(tools if deck.name else []), primary(_("Save"), self._save, "check"), height=56)
        title = _("Change this deck") if deck.name else _("Another deck")
        return self.panel(title, body, foot=foot, width=680, tall=True)

    def _line(self, place: int) -> Any:
        special = self.deck.cards[place]
        count = special.count
        copies = (
            ngettext("{count} wild card.", "{count} wild cards.", count)
            if special.wild
            else ngettext("{count} card in each colour.", "{count} cards in each colour.", count)
        )
        detail = " ".join([copies.format(count=count), *map(describe, special.steps)])
        face = sized(card(face_key(_first_card(special), special.title), 34), height=51)
        told = tile(special.title, detail, partial(self._edit, place), face, after=icon("pencil", 20))
        label = _("Remove {card}").format(card=special.title)
        return hugging(row(told, icon_button(label, "close", partial(self._put, place), theme.RAISED), gap=8))

    def _edit(self, place: int) -> None:
        cards = self.deck.cards
        special = cards[place] if place < len(cards) else SpecialCard("")
        try:
            edition = replace(self.deck, cards=cards[:place] + cards[place + 1 :]).edition()
        except KibitzError:  # the other cards need this one, so the base alone has to do
            edition = replace(self.deck, cards=(), settings={}).edition()
        self.shell.open(SpecialCardEditor(self.shell, edition, special, partial(self._put, place)))

    def _put(self, place: int, *special: SpecialCard) -> None:
        cards = self.deck.cards
        self.change(deck=replace(self.deck, cards=(*cards[:place], *special, *cards[place + 1 :])))

    def _checked(self) -> OwnDeck | None:
        """The deck if it can be played. Otherwise says why not."""
        deck = replace(self.deck, title=one_line(self.deck.title))
        if not deck.title:
            self.shell.toast(_("Give the deck a name first."))
            return None
        try:
            deck.edition()
        except KibitzError as error:
            cause = str(error).partition(": ")[2] if str(error).startswith("line ") else error
            self.shell.open(Message(self.shell, _("That deck can’t be played yet"), sentence(cause)))
            return None
        return deck

    def _share(self) -> None:
        if deck := self._checked():
            save_file(self.shell, f"{deck.name}.toml", deck.text.encode())

    def _save(self) -> None:
        if self.parent and (deck := self._checked()):
            try:
                saved = save_deck(deck)
            except KibitzError as error:
                self.shell.complain(error)
                return
            edition = saved.edition()
            self.close()
            self._done(edition.name)
            if any(not special.key for special in deck.cards):
                self._offer_camera(edition)

    def _offer_camera(self, edition: uno.Edition) -> None:
        show = partial(teach_new_cards, self.shell, edition, self._camera)
        text = _("Then Kibitz knows it the moment it is played. Otherwise it asks you the first time.")
        choices: Choices = [(_("Later"), nothing), (_("Show it now"), show)]
        self.shell.open(Message(self.shell, _("Show the new card to the camera?"), text, choices))

    def _ask_to_delete(self) -> None:
        def deleted(_nothing: None) -> None:
            self.close()
            self._done("")

        delete = partial(self.shell.run_in_background, partial(delete_deck, self.deck.name), deleted)
        choices: Choices = [(_("Delete"), delete), (_("Keep it"), nothing)]
        title = _("Delete {deck}?").format(deck=self._saved.title)
        self.shell.open(Message(self.shell, title, _("The games that you played with it stay."), choices))


class SpecialCardEditor(EffectEditor):
    def __init__(
        self, shell: Shell, edition: uno.Edition, special: SpecialCard, done: Callable[[SpecialCard], object]
    ) -> None:
        super().__init__(shell, edition, edition.kinds)
        self.special, self.steps, self._done, self._before = special, special.steps, done, special

    def card(self) -> Card:
        return _first_card(self.special)

    def build(self) -> Any:
        special = self.special
        self._face = card("")
        looks = column(
            self.name_field(_("Name it, such as Storm"), special.title, self._name),
            segments({True: _("Wild"), False: _("In every colour")}, special.wild, self._set_wild),
            *self._numbers(),
            self._face,
        )
        body = self.split(looks, self.effect_column())
        foot = primary(_("That’s our card"), self._finish, "check")
        return self.panel(_("Its special card"), body, foot=foot, width=920, tall=True)

    def _numbers(self) -> list[Any]:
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
        self.special = replace(self.special, title=typed)
        self._face.name = face_key(self.card(), one_line(typed))

    def _finish(self) -> None:
        title = one_line(self.special.title)
        if not title:
            self.shell.toast(_("Give your card a name first."))
        elif why := self.why_not(self.steps):
            self.shell.toast(why)
        else:
            self.leaving(partial(self._done, replace(self.special, title=title, steps=self.steps)))()
