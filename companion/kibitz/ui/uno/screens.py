"""UNO's entry in `ui.games`."""

from collections.abc import Sequence

from kibitz.errors import KibitzError
from kibitz.i18n import _, ngettext
from kibitz.presenter.format import capital, few_names, sentence, sentences
from kibitz.rules.cards import Card, spoken
from kibitz.rules.editions.own import parse_deck
from kibitz.rules.events import HandSize
from kibitz.rules.notation import format_event
from kibitz.rules.uno import Edition
from kibitz.teaching.lessons import batches
from kibitz.ui.offers import Draft, Offer
from kibitz.ui.pages import Page
from kibitz.ui.shell import Shell
from kibitz.ui.uno.editions import deck_key, offer_of
from kibitz.ui.uno.table import UnoTable


def offers(shell: Shell, editions: Sequence[Edition]) -> list[Offer]:
    return [offer_of(_as_left(shell, edition)) for edition in editions]


def _as_left(shell: Shell, edition: Edition) -> Edition:
    """The edition with whatever earlier games wrote on its cards for good."""
    if text := shell.preferences.get(deck_key(edition)):
        try:
            return parse_deck(text)
        except KibitzError as error:
            shell.toast(sentences(_("The saved deck can’t be read."), sentence(error)))
    return edition


def title_of(edition: Edition, card: Card) -> str:
    return capital(spoken(card, next((kind.own_title for kind in edition.kinds if kind.card == card), "")))


def teaching_advice(edition: Edition) -> str:
    own = [name for batch in batches(edition) if batch.needed for name in batch.cards]
    if own:
        names = few_names([title_of(edition, name) for name in own], 2)
        return ngettext(
            "Only {names} is new, and that can wait until you play.",
            "Only {names} are new, and that can wait until you play.",
            len(own),
        ).format(names=names)
    if edition.writing != "none":
        return _("Nothing to teach first. A handwritten card is learnt when it lands.")
    return _("Already known. Teach it only if your printing is often misread.")


def opening(offer: Offer, draft: Draft) -> list[str]:
    usual = int(draft.rules.get("hand-size", offer.usual.hand_size))
    smaller = (name for name in draft.players if draft.hand_sizes.get(name, usual) < usual)
    return [format_event(HandSize(name, draft.hand_sizes[name])) for name in smaller]


def table(shell: Shell) -> Page:
    return UnoTable(shell)
