"""When no cards are in play: before the first deal, after a round, and at the end."""

from functools import partial

from kibitz.i18n import _
from kibitz.presenter.format import number
from kibitz.presenter.pages.history.awards import new_awards
from kibitz.presenter.pages.history.scores import rounds_won, score_chart, standings
from kibitz.presenter.pages.kit import (
    badge,
    bird,
    card,
    column,
    figure,
    grid,
    heading,
    icon,
    lit,
    note,
    paragraph,
    player_grid,
    primary,
    row,
    scroll,
    sheet,
    split,
    steps,
    tile,
)
from kibitz.presenter.pages.parts import (
    Align,
    Art,
    Button,
    Column,
    PageView,
    Part,
    Picture,
    Row,
    Split,
    Style,
    Text,
)
from kibitz.presenter.pages.table.moves import Moves
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.uno.between import awaits_stars, goal, uncounted_title
from kibitz.presenter.uno.recap import Recap, recap
from kibitz.presenter.values import OpenSheet, PromptKind, SheetName
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.uno import Phase, State
from kibitz.session.uno.corrections import uncounted

MOST_STICKERS, MOST_CARDS_SHOWN = 8, 20


def score_sheet(table: GamePage) -> Part:
    state: State = table.snapshot.state
    if not state.edition.keeps_points:
        scores, winner = state.scores(), None if awaits_stars(table.snapshot) else state.winner
        ranked = sorted(state.sheet, key=lambda name: (name != winner, -scores[name]))
        return column(*(_stickers(state, name, name == winner) for name in ranked), gap=6)
    scored = state.phase is Phase.SCORED and state.keeps_points
    return standings(table.snapshot.outcome, dict(state.results[-1].points) if scored else {})


def _stickers(state: State, name: str, winner: bool) -> Column:
    """Returns a player's line, with a place for each sticker that would fill it."""
    won, seat = state.stars()[name], state.sheet.index(name)
    champions, jesters = uno.titles(state)
    head = row(
        badge(name, seat, 28),
        heading(name),
        icon("crown", "accent" if winner else "gold", 28) if name in champions else None,
        icon("jester", height=28) if name in jesters else None,
        figure(number(state.scores()[name])),
    )
    places = min(MOST_STICKERS, max(won, state.goal))
    stickers = (
        Picture(Art.STICKER, str(seat + place) if place < won else "empty") for place in range(places)
    )
    size = 64 if len(state.sheet) <= 3 else 48 if len(state.sheet) <= 5 else 36
    return column(head, grid(stickers, max(5, places), size), gap=2, tint=lit(winner))


def count_late(table: GamePage) -> Button | None:
    """Returns a button for a round that play went on from without counting it, if there is one."""
    late = uncounted(table.snapshot.replay.moves)
    if late is None or not table.snapshot.kept:
        return None
    count = partial(table.open_sheet, OpenSheet(SheetName.COUNT_CARDS, late.entry.id))
    return Button(uncounted_title(late.before), count, "alert", "gold")


class Scores(TableSheet):
    def describe(self) -> PageView:
        table, outcome = self.table, self.table.snapshot.outcome
        scoring = ev.Left | ev.LeftPoints | ev.Points | ev.Wins | ev.StarCards
        correct = Button(_("Correct a score"), lambda: self.nav.open(Moves(table, scoring)), "pencil")
        return sheet(
            _("Scores"),
            count_late(table),
            split(scroll(score_sheet(table), *rounds_won(outcome)), score_chart(outcome, self.state.goal)),
            foot=[correct, primary(_("Done"), self.close)],
            width=920,
        )


def between_rounds(table: Table) -> Split:
    """Returns what has happened and what to do now, beside the scores."""
    state, outcome = table.snapshot.state, table.snapshot.outcome
    scores: list[Part]
    lines = score_sheet(table), *new_awards(table.awards)
    aim = note(goal(state, table.snapshot.settings.until), align=Align.CENTRE)
    if not state.edition.keeps_points:
        scores = [scroll(*lines), aim]
    elif outcome.rounds:
        scores = [split(scroll(*lines, weight=1.4), score_chart(outcome, state.goal))]
    else:
        scores = [split(scroll(*lines, weight=2), bird()), aim]
    return split(_story(table), column(count_late(table), *scores, tint="panel"))


def _story(table: Table) -> Column:
    prompt = table.view.prompt
    cheer = row(bird(height=64), Text(prompt.title, Style.TITLE, "gold"))
    parts: list[Part | None]
    match prompt.kind:
        case PromptKind.OVER:
            return table.finale()
        case PromptKind.DEAL:
            parts = _deal(table, cheer)
        case PromptKind.COUNT | PromptKind.STARS:
            parts = [scroll(cheer, paragraph(prompt.text) if prompt.kind is PromptKind.STARS else None)]
        case _:
            options = {option.player: option.id for option in prompt.groups[0].options}
            seats = player_grid(
                table.snapshot.state.sheet, lambda name: table.choose(options[name]), list(options)
            )
            if len(options) <= 4:
                seats = grid(seats.parts, 1, 76)
            parts = [
                Text(prompt.title, Style.TITLE),
                (paragraph(prompt.text, "gold") if prompt.urgent else note(prompt.text))
                if prompt.text
                else None,
                scroll(seats),
            ]
    # The usual answer has the last row to itself.
    usual = [option for option in prompt.foot if option.id in ("deal", "count", "stars", "end")][-1:]
    others = [option for option in prompt.foot if option not in usual]
    return column(*parts, table.buttons(others), table.buttons(usual), tint="panel", weight=1.4)


def _deal(table: Table, cheer: Row) -> list[Part | None]:
    prompt, state = table.view.prompt, table.snapshot.state
    parts: list[Part | None]
    if state.phase is not Phase.SCORED:
        parts = [Text(prompt.title, Style.TITLE), scroll(*steps(prompt.notes), gap=12)]
    elif prompt.notes:
        parts = [cheer, heading(_("Before the next round"), "mist"), scroll(*steps(prompt.notes), gap=12)]
    else:
        parts = [cheer, _recap(recap(table.snapshot.replay.moves))]
    if prompt.text:
        parts.append(paragraph(prompt.text, "gold" if prompt.urgent else "good", Align.CENTRE))
    if dealer := prompt.option("dealer"):
        mark, choose = (
            badge(dealer.player, state.sheet.index(dealer.player)),
            partial(table.choose, dealer.id),
        )
        parts.append(
            tile(dealer.label, dealer.detail, choose, mark, after=icon("pencil", "mist", 20), id=dealer.id)
        )
    return parts


def _recap(told: Recap) -> Column:
    figures = [
        column(
            Text(count, Style.TITLE, align=Align.CENTRE), note(what, align=Align.CENTRE), gap=0, tint="night"
        )
        for count, what in told.figures
    ]
    cards: list[Part] = [card(name, 0) for name in told.cards]
    if len(cards) > MOST_CARDS_SHOWN:
        more = _("and {count} more").format(count=len(cards) - MOST_CARDS_SHOWN + 1)
        cards[MOST_CARDS_SHOWN - 1 :] = [note(more)]
    across = len(cards) if len(cards) <= 10 else -(-len(cards) // 2)
    return (scroll if cards else column)(
        grid(figures, 3, 76) if figures else None,
        *(row(icon(mark, "mist"), paragraph(text)) for mark, text in told.stories[:2]),
        grid(cards, across, 84 if across == len(cards) else 60) if cards else bird("crowned"),
    )
