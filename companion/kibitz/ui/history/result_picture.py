"""A game's result as a picture to send to someone."""

from datetime import date
from io import BytesIO
from typing import Any

from babel.dates import format_date
from PIL import Image

from kibitz.i18n import _, language
from kibitz.presenter.pages import kit
from kibitz.presenter.pages.history.scores import result_of, score_chart, standings
from kibitz.storage.records import GameOutcome
from kibitz.ui import theme
from kibitz.ui.files import save_file
from kibitz.ui.kit.buttons import primary
from kibitz.ui.kit.layout import column, row, sized
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text
from kibitz.ui.pages import Sheet
from kibitz.ui.parts.drawn import shape_of
from kibitz.ui.parts.leaves import Place
from kibitz.ui.parts.tree import Node
from kibitz.ui.shell import Shell


class ResultPicture(Sheet):
    """Shows the picture, and saves just what it shows."""

    def __init__(self, shell: Shell, title: str, outcome: GameOutcome, played: date) -> None:
        super().__init__(shell)
        self._title, self._outcome, self._played = title, outcome, played
        self._picture: Any = None

    def build(self) -> Any:
        outcome = self._outcome
        headline = column(
            Text(result_of(outcome.champions, outcome.finished), 30, theme.GOLD, bold=True),
            Text(f"{_(self._title)} · {format_date(self._played, 'long', language())}", 15, theme.MIST),
            gap=0,
        )
        top = row(sized(bird("crowned"), 64), headline, Text("Kibitz", 18, bold=True).snug(), height=64)
        place = Place(lambda _id, _value: None, shape_of(*self.shell.size))
        body = Node(kit.split(kit.scroll(standings(outcome)), score_chart(outcome)), place).widget
        self._picture = backed(column(top, body, pad=14, gap=8), theme.PANEL, 0)
        save = primary(_("Save the picture"), self._save, "export", 48)
        return self.panel(_("Picture"), self._picture, foot=save, width=920, tall=True)

    def _save(self) -> None:
        texture = self._picture.export_as_image().texture
        picture = Image.frombytes("RGBA", texture.size, texture.pixels).convert("RGB")
        png = BytesIO()
        picture.save(png, "PNG")
        save_file(self.shell, f"kibitz-{self._played}.png", png.getvalue())
