"""UNO's entry in `ui.games`."""

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.format import sentence, sentences
from kibitz.rules.editions import list_editions, parse_edition
from kibitz.rules.events import HandSize
from kibitz.rules.notation import format_event
from kibitz.rules.uno import Edition
from kibitz.ui.games import Draft, Offer
from kibitz.ui.pages import Page
from kibitz.ui.shell import Shell
from kibitz.ui.uno.editions import deck_key, offer_of
from kibitz.ui.uno.table import UnoTable


def offers(shell: Shell) -> list[Offer]:
    return [offer_of(_as_left(shell, edition)) for edition in list_editions() if isinstance(edition, Edition)]


def _as_left(shell: Shell, edition: Edition) -> Edition:
    """A deck that is written on for good goes on from the last game."""
    if text := shell.preferences.get(deck_key(edition)):
        try:
            kept = parse_edition(text)
        except KibitzError as error:
            shell.toast(sentences(_("The saved deck can’t be read."), sentence(error)))
        else:
            return kept if isinstance(kept, Edition) else edition
    return edition


def opening(offer: Offer, draft: Draft) -> list[str]:
    usual = int(draft.rules.get("hand-size", offer.usual.hand_size))
    smaller = (name for name in draft.players if draft.hand_sizes.get(name, usual) < usual)
    return [format_event(HandSize(name, draft.hand_sizes[name])) for name in smaller]


def table(shell: Shell) -> Page:
    return UnoTable(shell)
