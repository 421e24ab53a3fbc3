"""When no cards are in play: before the first deal, after a round, and at the end."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.uno import Phase, State
from kibitz.session.uno import uncounted
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.format import counted, few_names
from kibitz.ui.games import Draft, all_offers
from kibitz.ui.kit.buttons import Button, badge, primary, tile
from kibitz.ui.kit.layout import column, grid, row, scroll, share, sized, space, stack
from kibitz.ui.kit.pages import waiting_bird
from kibitz.ui.kit.paint import backed, bird, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.screens import starting
from kibitz.ui.screens.log import LogScreen
from kibitz.ui.screens.players import PickPlayer, player_grid
from kibitz.ui.screens.scores import Chart, standings, with_rounds
from kibitz.ui.uno.narration import describe
from kibitz.ui.uno.people import StarCardsSheet, TableSheet
from kibitz.ui.uno.recap import fact, recap
from kibitz.ui.uno.remix import Remixing
from kibitz.ui.uno.tally import Tally

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable


def score_sheet(table: "UnoTable") -> Any:
    state: State = table.snapshot.state
    champions, jesters = uno.titles(state)
    just_scored = state.phase is Phase.SCORED and state.edition.keeps_points
    gains = dict(state.results[-1].points) if just_scored else {}

    def stickers(name: str) -> list[Any]:
        most = 5 if len(name) < 13 else 1  # a long name needs the room
        ink, count = theme.INK if name == state.winner else theme.GOLD, state.stars()[name]
        stars = [icon("star", 18, ink) for _ in range(count if count <= most else 1)]
        many = Text(f"×{count}", 16, ink, bold=True).snug() if count > most else None
        titles = [
            icon(mark, 24, ink)
            for mark, holders in (("crown", champions), ("jester", jesters))
            if name in holders
        ]
        gain = Text(f"+{gains[name]:,}", 16, theme.GOOD, bold=True).snug() if gains.get(name) else None
        marks = row(*stars, many, *titles, gain, gap=2)
        marks.size_hint_x = None
        marks.fbind("minimum_width", marks.setter("width"))
        return [marks]

    return standings(table.snapshot.outcome, state.rules.lowest_wins, stickers)


def chart(table: "UnoTable") -> Any:
    state: State = table.snapshot.state
    return Chart(
        table.snapshot.outcome, state.rules.target if state.edition.keeps_points else state.rules.sheet
    )


def correct_a_score(table: "UnoTable") -> None:
    shell, scoring = table.shell, ev.Left | ev.LeftPoints | ev.Points | ev.Wins | ev.StarCards
    shell.open(LogScreen(shell, describe, table.mend, scoring))


def count_late(table: "UnoTable") -> Any:
    """A button for a round that play went on from without counting it; None if there is none."""
    late = uncounted(table.snapshot.replay.moves)
    if late is None or not table.snapshot.kept:
        return None
    title = f"Round {late.before.round_number} isn’t counted"
    return Button(title, lambda: table.shell.open(Tally(table, late=late)), "alert", theme.GOLD)


class Scores(TableSheet):
    def showing(self) -> object:
        return self.table.snapshot.outcome

    def build(self) -> Any:
        correct = Button("Correct a score", partial(correct_a_score, self.table), "pencil", height=56)
        body = self.split(
            with_rounds(score_sheet(self.table), self.table.snapshot.outcome), chart(self.table)
        )
        return self.panel(
            "Scores",
            count_late(self.table),
            body,
            foot=row(correct, primary("Done", self.close), height=56),
            width=920,
            tall=True,
        )


class Between:
    """Builds the page for one snapshot."""

    def __init__(self, table: "UnoTable") -> None:
        self.table, self.shell, self.snapshot = table, table.shell, table.snapshot
        self.state: State = self.snapshot.state

    def build(self) -> Any:
        state, wide = self.state, self.shell.wide
        if state.phase is Phase.OVER:
            story = self._finale()
        elif self.snapshot.settings.mode is Mode.SCORES:
            story = self._who_won()
        else:
            story = self._recap() if state.phase is Phase.SCORED else self._setup()
        sheet = score_sheet(self.table)
        if self.snapshot.outcome.rounds:
            rows = len(state.sheet) * (58 if len(state.sheet) <= 6 else 40)
            if rows <= (360 if wide else 240):
                sheet = column(sized(sheet, height=rows), chart(self.table), gap=4)
            elif not wide:
                sheet = row(share(sheet, 1.6), chart(self.table))
            else:
                sheet = column(sheet, Button("Chart", lambda: self.shell.open(Scores(self.table)), "chart"))
        elif len(state.sheet) <= (6 if wide else 3):
            sheet = column(sized(sheet, height=58 * len(state.sheet)), self._goal())
        first = backed(column(story, pad=16), theme.PANEL, 22)
        second = backed(column(count_late(self.table), sheet, pad=16), theme.PANEL, 22)
        short = len(state.sheet) <= 3 and not self.snapshot.outcome.rounds
        return self.table.split(share(first, 1.1 if wide else 1.4 if short else 1.05), second, gap=10)

    def _goal(self) -> Any:
        rules = self.state.rules
        if not self.state.edition.keeps_points:
            goal = f"We play to {counted(rules.sheet, 'sticker')}."
        else:
            goal = (
                f"At {rules.target}, the lowest score wins."
                if rules.lowest_wins
                else f"First to {rules.target} wins."
            )
        return waiting_bird(goal)

    def _setup(self) -> Any:
        # The edition's words give the printed hand, which a house rule or a small deck may change.
        most = max(self._dealt().values())
        told = (step.replace("deal seven", f"deal {most}") for step in self.state.edition.setup)
        steps = [fact(badge(str(number), 9, 30), step) for number, step in enumerate(told, 1)]
        return column(heading("Get ready", 30), scroll(*steps, gap=12), *self._next_round())

    def _recap(self) -> Any:
        state, result = self.state, self.state.results[-1]
        gains = dict(result.points)
        if not state.edition.keeps_points:
            title = f"A sticker for {result.winner}!"
        elif state.rules.lowest_wins:
            title = f"{result.winner} wins the round!"
        else:
            title = f"{counted(gains.get(result.winner, 0), 'point')} for {result.winner}!"
        story = scroll(*recap(self.snapshot.replay.moves), gap=14)
        return column(self._cheer(title, 72), story, *self._next_round())

    def _cheer(self, title: str, height: float) -> Any:
        return row(
            sized(bird(), height), Text(title, 32, theme.GOLD, bold=True, lines=2), height=height, gap=12
        )

    def _remix(self) -> Any:
        if self.state.edition.writing == "none":
            return None
        return Button(
            "Remix the deck", lambda: self.shell.open(Remixing(self.table)), "pencil", height=56, size=17
        )

    def _next_round(self) -> list[Any]:
        state, table = self.state, self.table
        if not self.snapshot.kept:
            return [primary("Play your own game", self.shell.go_home, "home")]
        dealer = table.dealer if table.dealer in state.players else state.next_dealer
        pick = PickPlayer(
            self.shell, "Who deals?", state.sheet, lambda name: table.change_dock(dealer=name), state.players
        )
        mark = badge(dealer, state.sheet.index(dealer))
        deals = tile(
            f"{dealer} deals",
            self._hands(),
            partial(self.shell.open, pick),
            mark,
            after=icon("pencil", 20, theme.MIST),
        )
        start = primary(
            f"Dealt? Start round {state.round_number + 1}", partial(table.tell, ev.Deal(dealer)), "play"
        )
        return [deals, self._remix(), start]

    def _dealt(self) -> dict[str, int]:
        return uno.apply(self.state, ev.Deal())[0].hand_counts()

    def _hands(self) -> str:
        hands = self._dealt()
        most = max(hands.values())
        fewer = [f"{count} for {name}" for name, count in hands.items() if count < most]
        return ", ".join([f"{counted(most, 'card')} each", *fewer])

    def _who_won(self) -> Any:
        state, shell = self.state, self.shell
        if state.phase is Phase.SCORING:
            count = primary("Count the cards", lambda: shell.open(Tally(self.table)), "cards")
            return column(self._cheer(f"{state.round_winner} wins the round!", 96), space(), count)
        deal = [] if state.turn else [ev.Deal(state.next_dealer)]

        def won(name: str) -> None:
            if state.edition.keeps_points:
                shell.open(Tally(self.table, [*deal, ev.Wins(name)]))
            else:
                self.table.tell(*deal, ev.Wins(name))

        few = len(state.players) <= 4
        among = state.playing if state.turn else state.players
        columns = 1 if len(among) <= (4 if shell.wide else 3) else 2
        seats = player_grid(state.sheet, won, among, columns, 84 if few else 60)
        dealer = state.dealer if state.turn else state.next_dealer
        title = stack(
            heading(f"Who won round {state.round_number + len(deal)}?", 28),
            paragraph(f"{dealer} deals.", 17),
            gap=2,
        )
        return column(title, scroll(seats), self._remix())

    def _finale(self) -> Any:
        state, shell = self.state, self.shell
        champions, jesters = uno.titles(state)
        titles = [
            paragraph(f"{title}: {few_names(names)}", 18, theme.CREAM, "centre")
            for title, names in (("Champion", champions), ("Jester", jesters))
            if names
        ]
        rounds = paragraph(f"After {counted(len(state.results), 'round')}", 18, align="centre")
        won = Text(
            f"{state.winner} wins!" if state.winner else "It’s a tie!",
            44,
            theme.GOLD,
            bold=True,
            align="centre",
            lines=2,
        )
        stars = Button("Count star cards", lambda: shell.open(StarCardsSheet(self.table)), "star")
        buttons = [
            Button("Home", shell.go_home, "home", height=56),
            primary("Play again", self._again, "play"),
        ]
        return column(
            bird("crowned", 190),
            sized(won, height=76),
            *(titles or [rounds]),
            space(4),
            stars if state.edition.scoring == "stickers" else None,
            grid(buttons, 2, 56) if self.snapshot.kept else buttons[0],
            gap=6,
        )

    def _again(self) -> None:
        state = self.state
        offer = next(
            (one for one in all_offers(self.shell) if one.name == state.edition.name), self.table.offer()
        )
        rules = state.standing_rules.differences(offer.usual)
        draft = Draft(offer.name, list(state.players), rules, dict(state.hand_sizes), self.snapshot.settings)
        starting.begin(self.shell, offer, draft)
