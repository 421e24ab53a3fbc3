"""The Something Wild! table: the board and its dock, and the result once the game is won."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kibitz.follow.something_wild.questions import card_of
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State, apply
from kibitz.session.game import Move
from kibitz.storage.records import Mode, Tone
from kibitz.ui import theme
from kibitz.ui.games import Draft, Offer
from kibitz.ui.kit.buttons import Button, primary, tile
from kibitz.ui.kit.confetti import celebrate
from kibitz.ui.kit.layout import column, fill, grid, sized, space
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text, heading
from kibitz.ui.screens import starting
from kibitz.ui.screens.log import LogScreen
from kibitz.ui.screens.scores import standings
from kibitz.ui.screens.table import MenuItem, TablePage, trouble
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.asking import PendingChoice
from kibitz.ui.something_wild.board import Board
from kibitz.ui.something_wild.corrections import EditMove, SeatSheet, power_tile
from kibitz.ui.something_wild.dock import Dock
from kibitz.ui.something_wild.editions import offer_of
from kibitz.ui.something_wild.narration import call_for, describe
from kibitz.ui.teaching.decks import open_taught_cards

SIGHTS = {
    False: ("The whole table", "The camera sees everyone’s cards, the discards and the Power card.", "eye"),
    True: (
        "Show each card",
        "Hold up each card as you play or discard it, and each new Power card.",
        "cards",
    ),
}


class WildTable(TablePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        # What the dock remembers from one snapshot to the next.
        self.keypad = False
        self.waved_off: int | None = None
        self.choice: PendingChoice | None = None
        self.skipped = 0
        """How many of the turn's stages the players have passed over."""
        self.untaught = 0
        self._replay, self._counted = self.snapshot.replay, False

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def title(self) -> str:
        sets = len(self.game.edition.sets)
        return self.game.edition.title if sets == 1 else f"Something Wild! · {sets} sets"

    def body(self) -> Any:
        self._body = column()
        self._board: Board | None = None
        self._shown: object = None
        return self._body

    def update(self, fresh: Sequence[Move[State]]) -> None:
        snapshot = self.snapshot
        if snapshot.replay is not self._replay:
            self._replay, self.choice, self.skipped = snapshot.replay, None, 0
        if snapshot.settings.mode is Mode.CAMERA and not self._counted:
            self.count_untaught()
        showing = snapshot.replay, snapshot.question, snapshot.settings, trouble(snapshot)
        if showing != self._shown:
            self._shown = showing
            self.change_dock()
        if call := call_for(fresh, snapshot.settings):
            chime, words = call
            self.shell.voice.say(words, chime) if words else self.shell.voice.chime(chime)
        if fresh and self.game.won != fresh[0].before.won:
            celebrate(self.shell, 48 if self.game.over else 14)

    def change_dock(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        if self.game.over:
            self._board = None
            fill(self._body, [self._finale()])
            return
        if self._board is None:
            self._board, self._dock = Board(self), backed(column(pad=12), theme.PANEL, 22)
            sized(self._dock, *((320, None) if self.shell.wide else (None, 376)))
            fill(self._body, [self.split(self._board.widget, self._dock, gap=10)])
        dock = Dock(self)
        self._board.show(dock.due)
        fill(self._dock, [dock.build()])

    def count_untaught(self) -> None:
        self._counted = True
        edition, session = self.game.edition, self.shell.session
        wanted = {*edition.cards(), *edition.powers}
        self.shell.when(
            session.taught_deck(), lambda deck: self.change_dock(untaught=len(wanted - set(deck.cards)))
        )

    def teach(self) -> None:
        open_taught_cards(self.shell, self.game.edition, self.snapshot.settings.camera, self.count_untaught)

    def play(self, player: str, card: Card) -> None:
        event = ev.Play(player, card)
        overlooked = self.snapshot.settings.tone is Tone.SILENT and apply(self.game, event)[1]
        self.tell(event, *([ev.Stands()] if overlooked else []))

    def mend(self, move: Move[State]) -> None:
        self.shell.open(EditMove(self, move))

    def mend_card(self, card: Card, owner: str | None = None) -> None:
        """Opens the move that brought this card; or its owner's place, if no move of theirs did."""
        moves = (move for move in reversed(self.snapshot.replay.moves) if card_of(move.event) == card)
        if move := next((move for move in moves if getattr(move.event, "player", None) == owner), None):
            self.mend(move)
        elif owner:
            self.shell.open(SeatSheet(self, owner))

    def menu_items(self) -> list[MenuItem]:
        shell, hints = self.shell, self.snapshot.settings.hints
        items: list[MenuItem] = [
            ("Moves", "list", lambda: shell.open(LogScreen(shell, describe, self.mend))),
            (
                f"Turn hints {'off' if hints else 'on'}",
                "spark",
                partial(shell.change_settings, hints=not hints),
            ),
        ]
        if self.game.discards and not self.game.over:
            items.append(("We reshuffled", "shuffle", partial(self.tell, ev.Reshuffle())))
        return items

    def camera_tiles(self) -> list[Any]:
        settings = self.snapshot.settings
        return [
            tile(
                title,
                detail,
                partial(self.shell.change_settings, shown=shown),
                symbol,
                shown == settings.shown,
            )
            for shown, (title, detail, symbol) in SIGHTS.items()
            if settings.mode is Mode.CAMERA
        ]

    def _finale(self) -> Any:
        state, shell = self.game, self.shell
        won = f"{state.winner} wins!" if state.winner else "It’s a tie!"
        rules = state.rules.differences(state.edition.rules)
        draft = Draft(state.edition.name, list(state.players), rules, {}, self.snapshot.settings)
        buttons = [
            Button("Home", shell.go_home, "home", height=56),
            primary("Play again", partial(starting.begin, shell, self.offer(), draft), "play"),
        ]
        cheer = column(
            bird(most=190),
            sized(Text(won, 44, theme.GOLD, bold=True, align="centre", lines=2), height=76),
            space(4),
            grid(buttons, 2, 56),
            pad=16,
        )
        sheet = standings(self.snapshot.outcome)
        if state.winner:
            prizes = [power_tile(state, power) for power in state.won_by(state.winner)]
            for part in space(4), heading("The winning Power cards", 16, theme.MIST), *prizes:
                sheet.content.add_widget(part)
        return self.split(*(backed(part, theme.PANEL, 22) for part in (cheer, column(sheet, pad=16))), gap=10)
