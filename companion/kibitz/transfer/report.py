"""What a backup, a restore or an import did."""

from collections import Counter
from dataclasses import dataclass, field

from kibitz.i18n import _, ngettext
from kibitz.transfer.game_merging import Merged


@dataclass
class Report:
    """How many of each thing were written or added, and what was left out and why."""

    games: int = 0
    players: int = 0
    editions: int = 0
    decks: int = 0
    preferences: int = 0
    warnings: list[str] = field(default_factory=list)

    def count_games(self, merged: Counter[Merged]) -> None:
        self.games += merged[Merged.ADDED]
        if count := merged[Merged.ERASED]:
            told = ngettext(
                "{count} game of a forgotten player was left out.",
                "{count} games of a forgotten player were left out.",
                count,
            )
            self.warnings.append(told.format(count=count))

    def counts(self) -> list[str]:
        counted = [
            (ngettext("{count} game", "{count} games", self.games), self.games),
            (ngettext("{count} player", "{count} players", self.players), self.players),
            (ngettext("{count} edition", "{count} editions", self.editions), self.editions),
            (ngettext("{count} taught deck", "{count} taught decks", self.decks), self.decks),
            (ngettext("{count} setting", "{count} settings", self.preferences), self.preferences),
        ]
        return [text.format(count=count) for text, count in counted if count]

    def lines(self) -> list[str]:
        """What was added, and then the warnings."""
        counts = self.counts()
        added = _("Added: {things}.").format(things=", ".join(counts))
        return [added if counts else _("There was nothing new to add."), *self.warnings]
