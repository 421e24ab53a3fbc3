"""Says once for each edition that the camera finds this printing hard, and offers to be taught it."""

from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.pages.teaching.decks import open_taught_cards
from kibitz.rules.cards import UNKNOWN
from kibitz.teaching.glimpses import is_unfamiliar
from kibitz.ui import theme
from kibitz.ui.kit.buttons import tile
from kibitz.ui.kit.layout import scroll
from kibitz.ui.kit.text import paragraph
from kibitz.ui.table.page import TableScreen

OFFERED = "teaching-offered"
"""The preference that holds, for each edition, the game and the entry at which the offer stood."""


def offer_teaching(table: TableScreen) -> Any:
    """The dock's offer to teach a new deck, shown when nothing else needs saying until the next move."""
    snapshot, shell = table.snapshot, table.shell
    name, last = snapshot.state.edition.name, snapshot.replay.moves[-1]
    now = [snapshot.id, last.entry.id]
    if shell.preferences.get(OFFERED, {}).get(name, now) != now or len(snapshot.taught) > 9:
        return None
    quiet = not (snapshot.question or last.foul) and getattr(last.event, "card", UNKNOWN) != UNKNOWN
    if not (quiet and snapshot.kept and is_unfamiliar(snapshot.glimpses)):
        return None

    def note(when: list[int]) -> None:
        shell.update(OFFERED, lambda stored: (stored or {}) | {name: when})

    def answer(teach: bool) -> None:
        note([])
        table.draw()
        if teach:
            open_taught_cards(shell, snapshot.state.edition, snapshot.settings.camera)

    note(now)
    return scroll(
        paragraph(_("These cards are new to me."), 24, theme.GOLD),
        tile(_("Teach me the cards"), "", partial(answer, True), "camera", True),
        tile(_("Keep playing"), _("I’ll learn as we go."), partial(answer, False), "play"),
        gap=8,
    )
