"""An edition as setup offers it, and a game being set up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HouseRule, Rules
from kibitz.storage.records import Mode, Settings

Warn = Callable[[str], object]


@dataclass(frozen=True)
class GuideTopic:
    """A passage of an edition's guide."""

    section: str
    title: str
    text: str
    card: str = ""


@dataclass(frozen=True)
class Offer:
    """An edition, as setup shows it."""

    game: str
    name: str
    title: str
    about: str
    cover: str
    """The card that stands for it."""
    min_players: int
    max_players: int
    house_rules: Sequence[HouseRule]
    usual: Rules
    header: Callable[[Sequence[str]], list[str]]
    """The log's first lines for these players, with the edition embedded."""
    guide: Callable[[], Sequence[GuideTopic]]
    modes: Sequence[Mode] = tuple(Mode)
    deals_hands: bool = True
    """Whether a player may be dealt a smaller hand, and be coached to call."""
    leaflet: tuple[str, str] | None = None
    """Where several games are sold under one name, this says what its leaflet asks for, briefly and fully."""


@dataclass
class Draft:
    """A game being set up. The last one that started is kept, for "same as last time"."""

    edition: str = "classic"
    players: list[str] = field(default_factory=list)
    rules: dict[str, RuleValue] = field(default_factory=dict)
    hand_sizes: dict[str, int] = field(default_factory=dict)
    settings: Settings = field(default_factory=lambda: Settings(Mode.CAMERA))

    def renamed(self, names: Mapping[str, str]) -> "Draft":
        """The same, with each player under their new name, and without those who have none."""
        return replace(
            self,
            players=[names[name] for name in self.players if name in names],
            hand_sizes={names[name]: size for name, size in self.hand_sizes.items() if name in names},
            settings=self.settings.renamed(names),
        )

    def to_json(self) -> dict[str, Any]:
        # Another day, the camera will stand elsewhere.
        return {**vars(self), "settings": replace(self.settings, seats=()).to_json()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Draft":
        return cls(
            stored["edition"],
            list(stored["players"]),
            dict(stored["rules"]),
            dict(stored["hand_sizes"]),
            Settings.from_json(stored["settings"]),
        )
