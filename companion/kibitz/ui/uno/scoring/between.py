"""When no cards are in play: before the first deal, after a round, and at the end."""

from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import number
from kibitz.presenter.uno.between import goal, uncounted_title
from kibitz.presenter.values import OpenSheet, Option, PromptKind, SheetName
from kibitz.rules import events as ev
from kibitz.rules.uno import Phase, State
from kibitz.session.uno.corrections import uncounted
from kibitz.ui import theme
from kibitz.ui.history.scores import Chart, standings, with_rounds
from kibitz.ui.kit.buttons import Button, badge, primary, tile
from kibitz.ui.kit.layout import column, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import backed, bird, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.pages import waiting_bird
from kibitz.ui.players.choosing import player_grid
from kibitz.ui.table.base import TableScreen, TableSheet
from kibitz.ui.table.log import LogScreen
from kibitz.ui.table.options import foot_buttons
from kibitz.ui.uno.scoring.recap import fact, recap
from kibitz.ui.uno.scoring.stickers import sticker_sheet


def score_sheet(table: TableScreen) -> Any:
    state: State = table.snapshot.state
    if not state.edition.keeps_points:
        return sticker_sheet(state, table.shell.wide)
    gains = dict(state.results[-1].points) if state.phase is Phase.SCORED and state.keeps_points else {}

    def gain(name: str) -> list[Any]:
        return [Text(f"+{number(gains[name])}", 16, theme.GOOD, bold=True).snug()] if gains.get(name) else []

    return standings(table.snapshot.outcome, state.rules.lowest_wins and state.keeps_points, gain)


def chart(table: TableScreen) -> Any:
    state: State = table.snapshot.state
    return Chart(table.snapshot.outcome, state.goal)


def count_late(table: TableScreen) -> Any:
    """A button for a round that play went on from without counting it; None if there is none."""
    late = uncounted(table.snapshot.replay.moves)
    if late is None or not table.snapshot.kept:
        return None
    count = partial(table.open_sheet, OpenSheet(SheetName.COUNT_CARDS, late.entry.id))
    return Button(uncounted_title(late.before), count, "alert", theme.GOLD)


class Scores(TableSheet):
    def showing(self) -> object:
        return self.table.snapshot.outcome

    def build(self) -> Any:
        table, scoring = self.table, ev.Left | ev.LeftPoints | ev.Points | ev.Wins | ev.StarCards
        correct = Button(
            _("Correct a score"),
            lambda: self.shell.open(LogScreen(self.shell, table.edit_move, scoring)),
            "pencil",
            height=56,
        )
        return self.panel(
            _("Scores"),
            count_late(table),
            self.split(with_rounds(score_sheet(table), table.snapshot.outcome), chart(table)),
            foot=row(correct, primary(_("Done"), self.close), height=56),
            width=920,
            tall=True,
        )


class Between:
    """Builds the page for one view."""

    def __init__(self, table: TableScreen) -> None:
        self.table, self.shell, self.snapshot = table, table.shell, table.snapshot
        self.state: State = self.snapshot.state
        self.prompt = table.view.prompt

    def build(self) -> Any:
        stories = {PromptKind.OVER: self._finale, PromptKind.DEAL: self._deal, PromptKind.COUNT: self._count}
        story = stories.get(self.prompt.kind, self._pick_player)()
        first = backed(column(story, pad=16), theme.PANEL, 22)
        second = backed(column(count_late(self.table), self._scores(), pad=16), theme.PANEL, 22)
        weight = 1.15 if self.shell.wide else 2 if len(self.state.sheet) <= 3 or self.shell.narrow else 1.5
        return self.table.split(share(first, weight), second, gap=10)

    def _scores(self) -> Any:
        sheet, players, wide = score_sheet(self.table), len(self.state.sheet), self.shell.wide
        rows = players * (58 if players <= 6 else 40)
        if not self.state.edition.keeps_points:
            return column(sheet, paragraph(goal(self.state), 17, align="centre"))
        if not self.snapshot.outcome.rounds:
            if wide and players <= 5:
                return column(sized(sheet, height=rows), waiting_bird(goal(self.state)))
            return column(sheet, paragraph(goal(self.state), 17, align="centre"))
        if wide and rows <= 360:
            return column(sized(sheet, height=rows), chart(self.table), gap=4)
        if wide:
            return column(sheet, Button(_("Chart"), lambda: self.shell.open(Scores(self.table)), "chart"))
        return sheet if self.shell.narrow else row(share(sheet, 1.4), chart(self.table))

    def _foot(self, *options: Option) -> Any:
        """The prompt's small buttons. The last has a row to itself."""
        return stack(*(foot_buttons(self.table, part, 2) for part in (options[:-1], options[-1:])), gap=8)

    def _cheer(self, height: float) -> Any:
        title = Text(self.prompt.title, 32, theme.GOLD, bold=True, lines=2)
        return row(sized(bird(), height), title, height=height, gap=12)

    def _deal(self) -> Any:
        prompt, state = self.prompt, self.state
        steps = [fact(badge(str(place), 9, 30), note) for place, note in enumerate(prompt.notes, 1)]
        if state.phase is not Phase.SCORED:
            top = [heading(prompt.title, 30), scroll(*steps, gap=12)]
        elif steps:
            top = [
                self._cheer(64),
                heading(_("Before the next round"), 18, theme.MIST),
                scroll(*steps, gap=12),
            ]
        else:
            top = [self._cheer(64), recap(self.snapshot.replay.moves)]
        dealer = prompt.option("dealer")
        deals = dealer and tile(
            dealer.label,
            dealer.detail,
            partial(self.table.choose, dealer.id),
            badge(dealer.player, state.sheet.index(dealer.player)),
            after=icon("pencil", 20, theme.MIST),
        )
        hint = (
            heading(prompt.text, 16, theme.GOLD if prompt.urgent else theme.GOOD, "centre")
            if prompt.text
            else None
        )
        return column(*top, hint, deals, self._foot(*prompt.foot), gap=8)

    def _count(self) -> Any:
        return column(self._cheer(96), space(), self._foot(*self.prompt.foot[::-1]))

    def _pick_player(self) -> Any:
        prompt = self.prompt
        options = {option.player: option.id for option in prompt.groups[0].options}
        columns = 1 if len(options) <= (4 if self.shell.wide else 3) else 2
        seats = player_grid(
            self.state.sheet,
            lambda name: self.table.choose(options[name]),
            list(options),
            columns,
            84 if len(options) <= 4 else 60,
        )
        title = stack(heading(prompt.title, 28), paragraph(prompt.text, 17) if prompt.text else None, gap=2)
        return column(title, scroll(seats), self._foot(*prompt.foot))

    def _finale(self) -> Any:
        prompt = self.prompt
        won = Text(prompt.title, 44, theme.GOLD, bold=True, align="centre", lines=2)
        extras = [option for group in prompt.groups for option in group.options]
        return column(
            bird("crowned", 230),
            sized(won, height=76),
            *(paragraph(note, 18, theme.CREAM, "centre") for note in prompt.notes or [prompt.text]),
            space(4),
            foot_buttons(self.table, extras, 2),
            foot_buttons(self.table, prompt.foot, 2),
            gap=8,
        )
