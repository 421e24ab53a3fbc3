"""Taught pictures on the screen, and what is wrong with them in plain words."""

from typing import TYPE_CHECKING

from kibitz.i18n import _
from kibitz.presenter.editions import editions_of
from kibitz.presenter.pages.kit import note
from kibitz.presenter.pages.parts import Action, Align, Key, Photo
from kibitz.rules.cards import Card
from kibitz.rules.games import AnyEdition
from kibitz_vision.sightings import BACK

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck
    from kibitz_vision.decks.faults import Fault


def title_of(edition: AnyEdition, card: Card) -> str:
    return _("One face down") if card == BACK else editions_of(edition.game).title_of(edition, card)


def picture_key(key_id: str, taught: "Taught", caption: str, action: Action | None, warning: str = "") -> Key:
    words = note(caption, "cream", Align.CENTRE), *([note(warning, "cream", Align.CENTRE)] if warning else [])
    return Key(
        caption, action, (Photo(taught.id, taught.jpeg), *words), "danger" if warning else "raised", id=key_id
    )


def faults_of(deck: "TaughtDeck") -> list["Fault"]:
    """The faults in a deck's pictures. It is slow, so not for the screen's thread."""
    from kibitz_vision.decks.faults import faults

    return faults(deck)


def warnings(faults: list["Fault"]) -> dict[str, str]:
    """The warning for each faulty picture, by its id."""
    from kibitz_vision.decks.faults import Flaw

    words = {
        Flaw.BLURRED: _("Blurred"),
        Flaw.LOOK_ALIKE: _("Look-alike"),
        Flaw.WRONG_COLOUR: _("Wrong colour"),
    }
    return {taught.id: words[fault.flaw] for fault in faults for taught in fault.pictures}


def explained(edition: AnyEdition, fault: "Fault") -> str:
    from kibitz_vision.decks.faults import Flaw

    sentence = {
        Flaw.BLURRED: _("“{card}” is blurred. Hold the camera still, or add light, and take it again."),
        Flaw.LOOK_ALIKE: _("“{card}” and “{other}” look the same. Is each picture the right card?"),
        Flaw.WRONG_COLOUR: _("The picture of “{card}” shows a card of another colour."),
    }[fault.flaw]
    titles = [title_of(edition, taught.card) for taught in fault.pictures]
    return sentence.format(card=titles[0], other=titles[-1])
