"""A stored game under its players' names of today, while its log keeps the names that it began with."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from kibitz.rules import games, uno
from kibitz.rules.errors import ReadError
from kibitz.rules.log import header, read_log
from kibitz.rules.names import check_players
from kibitz.rules.notation import format_event, parse_event
from kibitz.storage.journal_rows import JournalRow
from kibitz.storage.records import GameOutcome, Settings, Setup

_PLAYER_FIELDS = "player", "other", "caught", "after", "dealer"


class Renaming:
    """Turns a game's lines, results and settings from the logged names to today's, or back."""

    def __init__(self, setup: Setup, today: Mapping[str, str]) -> None:
        """`today` has every name in the game's log. Raises `ReadError`."""
        log = read_log(setup.header)
        check_players(list(today.values()))
        # A latecomer may have a name that was given up, and is then logged under one that the log lacks.
        given_up = [name for name in today if name not in today.values()]
        unlogged = [name for name in today.values() if name not in today]
        self._today = {**today, **dict(zip(unlogged, given_up, strict=True))}
        self._logged = {now: then for then, now in self._today.items()}
        self._known = replace(games.start(log.edition, log.players).names, players=tuple(self._today))
        players = header(log.edition, [today.get(name, name) for name in log.players])[-1]
        self.logged_setup = setup
        self.setup = replace(setup, header=re.sub("(?m)^players .*", lambda _line: players, setup.header))
        # A name on a card cannot change, and the card would no longer be that player's.
        self.has_named_cards = isinstance(log.edition, uno.Edition) and any(
            kind.box or kind.names for kind in log.edition.kinds
        )

    def _names(self, back: bool, also: Iterable[str] = ()) -> dict[str, str]:
        return {name: name for name in also} | (self._logged if back else self._today)

    def rows(self, rows: Iterable[JournalRow], back: bool = False) -> list[JournalRow]:
        """Returns the journal's next rows. Order matters, since a line may bring in a player or a card."""
        names = self._names(back)
        return [(*row[:5], row[5] and self._line(row[5], names), *row[6:]) for row in rows]

    def _line(self, text: str, names: Mapping[str, str]) -> str:
        with suppress(ReadError):  # it counts for nothing under either name
            if event := parse_event(text, self._known):
                self._known = self._known.after(event)
                fields = {field: getattr(event, field, "") for field in _PLAYER_FIELDS}
                return format_event(
                    replace(event, **{key: names[one] for key, one in fields.items() if one in names})
                )
        return text

    def outcome(self, outcome: GameOutcome, back: bool = False) -> GameOutcome:
        return outcome.renamed(self._names(back, (one.name for one in outcome.standings)))

    def settings(self, settings: Settings, back: bool = False) -> Settings:
        return settings.renamed(self._names(back, (*settings.uncoached, *dict(settings.seats))))


def renaming_of(setup: Setup, today: Mapping[str, str]) -> Renaming | None:
    """Returns the game's renaming, or None if it has to go on under its logged names, or can."""
    if any(then != now for then, now in today.items()):
        with suppress(ReadError):  # a name is taken twice, by somebody who has since been forgotten
            renaming = Renaming(setup, today)
            return None if renaming.has_named_cards else renaming
    return None
