"""Says once for each edition that the camera finds this printing hard, and offers to be taught it."""

from functools import partial

from kibitz.i18n import _
from kibitz.presenter.pages.kit import scroll, tile
from kibitz.presenter.pages.parts import Column, Style, Text
from kibitz.presenter.pages.table.page import GamePage
from kibitz.presenter.pages.teaching.decks import open_taught_cards
from kibitz.rules.cards import UNKNOWN
from kibitz.teaching.glimpses import is_unfamiliar

OFFERED = "teaching-offered"
"""The preference that holds, for each edition, the game and the entry at which the offer stood."""


def offer_teaching(table: GamePage) -> Column | None:
    """Returns the offer to teach a new deck, made when nothing else needs saying until the next move."""
    snapshot, nav = table.snapshot, table.nav
    name, last = snapshot.state.edition.name, snapshot.replay.moves[-1]
    now = [snapshot.id, last.entry.id]
    if nav.preferences.get(OFFERED, {}).get(name, now) != now or len(snapshot.taught) > 9:
        return None
    quiet = not (snapshot.question or last.foul) and getattr(last.event, "card", UNKNOWN) != UNKNOWN
    if not (quiet and snapshot.kept and is_unfamiliar(snapshot.glimpses)):
        return None

    def note(when: list[int]) -> None:
        nav.update(OFFERED, lambda stored: (stored or {}) | {name: when})

    def answer(teach: bool) -> None:
        note([])
        table.rebuild()
        if teach:
            open_taught_cards(nav, snapshot.state.edition, snapshot.settings.camera)

    if name not in nav.preferences.get(OFFERED, {}):
        note(now)
    return scroll(
        Text(_("These cards are new to me."), Style.TITLE, "gold"),
        tile(_("Teach me the cards"), "", partial(answer, True), "camera", True),
        tile(_("Keep playing"), _("I’ll learn as we go."), partial(answer, False), "play"),
    )
