"""The UNO table: the arena and its dock while a round is on, and the score sheet between rounds."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from kivy.clock import Clock

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import Card
from kibitz.rules.messages import explain
from kibitz.rules.uno import Phase, State
from kibitz.session.game import Move
from kibitz.storage.records import Mode, Tone
from kibitz.ui.games import Offer
from kibitz.ui.kit.confetti import celebrate
from kibitz.ui.kit.layout import column, fill, sized
from kibitz.ui.screens.log import LogScreen
from kibitz.ui.screens.players import PickPlayer
from kibitz.ui.screens.table import MenuItem, TablePage, trouble
from kibitz.ui.shell import Shell
from kibitz.ui.uno.arena import Arena
from kibitz.ui.uno.between import Between, Scores
from kibitz.ui.uno.corrections import EditMove, PickColour, SetTableSheet
from kibitz.ui.uno.dock import Dock
from kibitz.ui.uno.editions import carried, deck_key, offer_of
from kibitz.ui.uno.keypad import PickCard
from kibitz.ui.uno.narration import call_for, callout_for, describe, this_round
from kibitz.ui.uno.people import Players, SeatSheet
from kibitz.ui.uno.remix import Remixing
from kibitz.ui.uno.tally import SCAN

STALL = 15.0
"""Seconds without a move before the referee says whose turn it is."""


class UnoTable(TablePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        # What the dock remembers from one snapshot to the next.
        self.keypad = False
        self.waved_off: int | None = None
        self.picked: tuple[Card, ...] = ()
        self.dealer: str | None = None
        self.counts_by = SCAN
        self.arena: Arena | None = None
        self._edition = self.game.edition
        self._stall = Clock.create_trigger(self._nudge, STALL)

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def title(self) -> str:
        name = self.game.edition.title if self.snapshot.kept else "Demo"
        numbered = self.game.round_number and self.snapshot.settings.mode is not Mode.SCORES
        return f"{name} · Round {self.game.round_number}" if numbered else name

    def closed(self) -> None:
        super().closed()
        self._stall.cancel()

    def body(self) -> Any:
        self._body, self.arena = column(), None
        self._shown: object = None
        return self._body

    def update(self, fresh: Sequence[Move[State]]) -> None:
        snapshot, state = self.snapshot, self.game
        if fresh:
            self.picked = ()
            self.dealer = None if state.turn else self.dealer
        on = state.phase in (Phase.FLIPPING, Phase.PLAYING, Phase.SCORING)
        if not on or snapshot.settings.mode is Mode.SCORES:
            self.arena = None
        else:
            if self.arena is None:
                self._lay_out()
            assert self.arena is not None
            self.arena.show(snapshot, fresh)
        showing = snapshot.replay, snapshot.question, snapshot.settings, trouble(snapshot)
        if showing != self._shown:
            if self.arena and snapshot.rewound:
                self.arena.callout.hush()
            self._shown = showing
            self.change_dock()
            self._stall.cancel()
            self._stall()
        self._announce(fresh)
        if state.edition != self._edition:
            before, self._edition = self._edition, state.edition
            if state.edition.writing == "box" and snapshot.kept:
                self.shell.update(deck_key(state.edition), partial(carried, before, state.edition))

    def _lay_out(self) -> None:
        shell = self.shell
        self.arena = Arena(lambda name: shell.open(SeatSheet(self, name)), self._mend_top, self._mend_colour)
        self._dock = Dock(self)
        side = self._dock.widget
        if not self.snapshot.kept and shell.wide:
            side = column(sized(self.film(), height=200), side, width=320)
        fill(self._body, [self.split(self.arena, side, gap=10)])

    def change_dock(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        if self.arena:
            self._dock.show()
            foul = self.open_foul()
            self.arena.refused.name = foul.event.card if foul and isinstance(foul.event, ev.Play) else ""
        else:
            fill(self._body, [Between(self).build()])

    def open_foul(self) -> Move[State] | None:
        """The last move, if it is a foul that the table has yet to deal with."""
        last = self.snapshot.replay.moves[-1]
        called = last.foul and self.snapshot.settings.tone is not Tone.SILENT
        return last if called and self.waved_off != last.entry.id else None

    def _announce(self, fresh: Sequence[Move[State]]) -> None:
        if fresh and self.arena:
            words = callout_for(fresh, self.snapshot.settings)
            self.arena.call_out(words) if words else self.arena.callout.hush()
        if call := call_for(fresh, self.snapshot.settings):
            voice = self.shell.voice
            voice.say(call.words, call.chime) if call.words else voice.chime(call.chime)
        if fresh and self.game.phase is Phase.OVER and fresh[0].before.phase is not Phase.OVER:
            celebrate(self.shell, 48)
        elif fresh and self.game.round_winner and not fresh[0].before.round_winner:
            celebrate(self.shell, 20)

    def _nudge(self, _elapsed: float) -> None:
        state, settings = self.game, self.snapshot.settings
        if self.arena is None or self.shell.sheets or settings.tone is Tone.SILENT:
            return
        if state.phase is Phase.PLAYING and uno.awaited(state).what is not uno.Answer.VERDICT:
            words = f"{state.turn}, it’s your turn."
            self.shell.voice.say(words, "nudge")
            self.arena.call_out(words)

    def attempt(self, event: ev.Event) -> bool:
        """Logs something that is no move, such as a player joining, or says why it cannot be."""
        _, foul = uno.apply(self.game, event)
        if foul:
            self.shell.toast(explain(foul))
        else:
            self.tell(event)
        return foul is None

    def lay(self, card: Card) -> None:
        """A card from the keypad. It is the turn's, unless the rules would let another player cut in."""
        state = self.game
        if state.phase is Phase.FLIPPING:
            self.tell(ev.Flip(card))
            return
        if state.turn is None:
            return
        able = uno.who_may_play(state, card)
        if (state.drawn or state.owed) and set(able) <= {state.turn, state.after(state.turn)}:
            able = able[:1] if state.owed else ()  # the next player only could by ending this turn
        if len(able) > 1:
            self.shell.open(
                PickPlayer(self.shell, "Who played it?", state.sheet, partial(self.play, card=card), able)
            )
        else:
            self.play(able[0] if able else state.turn, card)

    def play(self, player: str, card: Card) -> None:
        event = ev.Play(player, card)
        overlooked = self.snapshot.settings.tone is Tone.SILENT and uno.apply(self.game, event)[1]
        self.tell(event, *([ev.Stands()] if overlooked else []))

    def pick_card(self, player: str | None, among: Iterable[Card] | None = None) -> None:
        state = self.game
        title, choose = (
            (f"{player} played…", partial(self.play, player)) if player else ("Which card?", self.lay)
        )
        self.shell.open(PickCard(self.shell, title, among or state.deck.kinds, choose, state.colour))

    def mend(self, move: Move[State]) -> None:
        self.shell.open(EditMove(self, move))

    def _mend_top(self) -> None:
        laid = (
            move
            for move in reversed(this_round(self.snapshot.replay.moves))
            if isinstance(move.event, ev.Play | ev.Flip | ev.SetTop)
        )
        if move := next((move for move in laid if move.event.card == self.game.top), None):
            self.mend(move)

    def _mend_colour(self) -> None:
        def choose(colour: str) -> None:
            namer = self.game.namer
            self.tell(ev.NameColour(namer, colour) if namer else ev.SetColour(colour))

        if self.game.card_stood:
            self.shell.open(PickColour(self.shell, choose))

    def menu_items(self) -> list[MenuItem]:
        shell, state = self.shell, self.game
        items: list[MenuItem] = [
            ("Scores", "chart", lambda: shell.open(Scores(self))),
            (
                "Moves",
                "list",
                lambda: shell.open(LogScreen(shell, describe, self.mend)),
            ),
            ("Players", "person", lambda: shell.open(Players(self))),
        ]
        if self.arena and (state.turn or state.card_stood):
            items.append(("Set the table", "cards", lambda: shell.open(SetTableSheet(self))))
            items.append(("We reshuffled", "shuffle", partial(self.tell, ev.Reshuffle())))
        if state.edition.writing != "none" or any(kind.blank for kind in state.deck.kinds.values()):
            items.append(("Written cards", "pencil", lambda: shell.open(Remixing(self))))
        return items
