"""What the dock can ask the table. Play never has to wait for an answer."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.follow import Question, Topic
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import COLOURS, colour_of, spoken
from kibitz.rules.uno import Answer, Awaited, Phase, State
from kibitz.session.corrections import remove
from kibitz.session.game import Move
from kibitz.session.uno import adopt, rule_to_offer, uncounted
from kibitz.storage.records import Mode, Tone
from kibitz.ui import theme
from kibitz.ui.format import counted
from kibitz.ui.kit.buttons import Action, Button, Tap, choice, primary
from kibitz.ui.kit.layout import centred, column, grid, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import backed, bird, card
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.screens.house_rules import rule_in_words
from kibitz.ui.screens.players import player_grid
from kibitz.ui.teaching.first_sight import first_sight
from kibitz.ui.theme import u
from kibitz.ui.uno.challenge import PrivateLook, caught_button, what_to_look_for
from kibitz.ui.uno.corrections import Number
from kibitz.ui.uno.keypad import Keypad, colour_button
from kibitz.ui.uno.narration import draw_order, this_round, to_draw
from kibitz.ui.uno.tally import Tally

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable


class Prompts:
    """Builds them for one snapshot."""

    def __init__(self, table: "UnoTable") -> None:
        self.table, self.shell, self.snapshot = table, table.shell, table.snapshot
        self.state: State = self.snapshot.state
        self.moves = self.snapshot.replay.moves
        self.wide = self.shell.wide

    def build(self) -> Any:
        """The most pressing one; None when it is simply someone's move."""
        state, last = self.state, self.moves[-1]
        waved_off = self.table.waved_off == last.entry.id
        if stranger := first_sight(self.table):
            return stranger
        if not waved_off and (skipped := self._skipped()):
            return skipped
        if foul := self.table.open_foul():
            return self._foul(foul)
        if self.snapshot.question:
            return self._question(self.snapshot.question)
        if state.phase is Phase.SCORING:
            return self._won()
        wanted = uno.awaited(state)
        if state.namer and not waved_off and wanted.what is not Answer.VERDICT:
            return self._colour(state.namer)
        asks = {
            Answer.PENALTY: self._penalty,
            Answer.VERDICT: self._verdict,
            Answer.SWAP: self._choose,
            Answer.CHOOSE: self._choose,
            Answer.DARE: self._dare,
            Answer.DRAW_COUNT: self._draw_count,
            Answer.DISCARD: self._discard,
        }
        return asks[wanted.what](wanted) if wanted.what in asks else None

    def _asking(self, title: str, text: str, *body: Any, colour: theme.Rgba = theme.CREAM) -> Any:
        words = stack(heading(title, 24, colour), paragraph(text, 18, theme.CREAM) if text else None, gap=4)
        return column(words, *body, gap=10)

    def _options(self, *options: Any) -> Any:
        """They share the room that is left, up to a comfortable size each."""
        offered = [option for option in options if option is not None]
        columns = 1 if self.wide or len(offered) == 3 else 2 if len(offered) < 5 else 3
        cells = grid(offered, columns)
        cells.size_hint_max_y = u(104) * len(cells.children)
        return column(cells, share(space(), 0.001), gap=0)

    def _tell(self, *events: ev.Event) -> Action:
        return partial(self.table.tell, *events)

    def _skipped(self) -> Any:
        """The camera deals when the pile is cleared and a card turns up, which may be a loser's laid out."""
        moves, table = this_round(self.moves), self.table
        if any(isinstance(move.event, ev.Play) and not move.foul for move in moves):
            return None
        deal = moves[0]
        if uncounted([deal]) is None:
            return None
        take_back = partial(self.shell.edit, *(remove(move.entry.id) for move in reversed(moves)))
        options = self._options(
            choice("Count the cards", "", lambda: self.shell.open(Tally(table, late=deal)), "cards", True),
            choice("We haven’t dealt yet", "", take_back, "undo"),
            choice(
                "Later",
                "It waits under Scores.",
                partial(table.change_dock, waved_off=moves[-1].entry.id),
                "clock",
            ),
        )
        title, won = f"Round {deal.before.round_number} isn’t counted", f"{deal.before.round_winner} won it."
        return self._asking(title, won, options, colour=theme.GOLD)

    def _foul(self, move: Move[State]) -> Any:
        assert move.foul is not None
        table, strict = self.table, self.snapshot.settings.tone is Tone.STRICT
        player, played = getattr(move.event, "player", None), isinstance(move.event, ev.Play | ev.PlaySeveral)
        rule = rule_to_offer(self.moves)
        wave_off = partial(table.change_dock, waved_off=move.entry.id)
        allow = rule and choice(
            "Make it a house rule",
            rule_in_words(rule.name, rule.value),
            lambda: self.shell.edit(*adopt(self.snapshot.replay, rule)),
            "sliders",
        )
        may_punish = strict and player in self.state.playing and self.state.turn is not None
        options = self._options(
            choice(
                "Take it back" if played else "OK", "", wave_off, "undo" if played else "check", chosen=True
            ),
            allow,
            choice("Let it stand", "", self._tell(ev.Stands()), "check")
            if played and self.state.turn
            else None,
            choice("Penalty: draw 2", "", self._tell(ev.Penalty(player, 2)), "draw")
            if player and may_punish
            else None,
            choice("That’s not what happened", "", partial(table.mend, move), "pencil"),
        )
        title = (f"Foul by {player}" if player else "Foul") if strict else "Oops!"
        return self._asking(title, move.foul.message, options, colour=theme.ALERT)

    def _question(self, question: Question) -> Any:
        def answer(value: str) -> None:
            self.shell.when(self.shell.session.answer(question.id, value))

        if question.topic is Topic.CARD:
            choices = [Tap(name, partial(answer, name), card(name), pad=8) for name in question.answers]
            cells = grid(choices, 2 if self.wide else max(2, len(choices)))
            cells.size_hint_max_y = u(220) * len(cells.children)
            body = column(cells, share(space(), 0.001), gap=0)
        elif question.topic is Topic.PLAYER:
            body = scroll(player_grid(self.state.sheet, answer, question.answers, 1 if self.wide else 2))
        else:
            body = self._options(
                *(Button(word.capitalize(), partial(answer, word), height=64) for word in question.answers)
            )
        return self._asking(
            "Quick question", question.text, body, paragraph("Or just play on.", 15), colour=theme.GOLD
        )

    def _colour(self, namer: str) -> Any:
        buttons = [
            colour_button(colour, self._tell(ev.NameColour(namer, colour)), named=True) for colour in COLOURS
        ]
        later = Button(
            "Not said", partial(self.table.change_dock, waved_off=self.moves[-1].entry.id), height=48, size=17
        )
        calls = namer in self.state.catchable and namer not in self.snapshot.settings.uncoached
        wanted, others = uno.awaited(self.state), [later, caught_button(self.table)]
        if wanted.player and wanted.may_challenge:  # a table that never taps colours still challenges
            others.append(
                Button("Challenge", self._tell(ev.Challenge(wanted.player)), "eye", height=48, size=17)
            )
        foot = (
            [row(*others[2:], height=48), row(*others[:2], height=48)]
            if self.wide and others[2:]
            else [row(*others, height=48)]
        )
        colours = grid(buttons, 2 if self.wide else 4)
        return self._asking(f"{namer}, pick a colour", "And say UNO!" * calls, colours, *foot)

    def _penalty(self, wanted: Awaited) -> Any:
        state, owed, victim = self.state, self.state.owed, wanted.player or ""
        assert owed is not None
        answers = [
            name
            for name in state.deck.kinds
            if (after := uno.apply(state, ev.Play(victim, name)))[1] is None
            and after[0].hand(victim) <= state.hand(victim)
            and (state.effect(name).answers or state.effect(name).gives_penalty)
        ]
        blocks = any(state.effect(name).answers for name in answers)
        stakes = f"A bluff: {owed.by} draws {owed.count}. If not: you draw {owed.count + 2}."
        play = (
            partial(self.table.pick_card, victim, answers)
            if len(answers) > 1
            else partial(self.table.play, victim, *answers)
        )
        how = f"Play {spoken(answers[0])}." if len(answers) == 1 else "Play a card that answers it."
        options = self._options(
            choice(
                f"Take {owed.count}",
                "And miss your turn." if owed.misses_turn else "",
                self._tell(ev.Take(victim)),
                "draw",
                True,
            ),
            choice("Challenge", stakes, self._tell(ev.Challenge(victim)), "eye")
            if wanted.may_challenge
            else None,
            choice("Block" if blocks else "Pass it on", how, play, "shield" if blocks else "redo")
            if answers
            else None,
        )
        other = Button("Other card", partial(self.table.pick_card, None), height=48, size=17)
        foot = row(other, caught_button(self.table), gap=8, height=48)
        return self._asking(f"{victim} owes {counted(owed.count, 'card')}", "", options, foot)

    def _verdict(self, wanted: Awaited) -> Any:
        owed = self.state.owed
        assert owed is not None
        camera = self.snapshot.settings.camera and self.snapshot.settings.mode is Mode.CAMERA
        options = self._options(
            choice("Yes, a bluff", f"{owed.by} draws {owed.count}.", self._tell(ev.Verdict(True)), "alert"),
            choice(
                "No, fair play",
                f"{owed.victim} draws {owed.count + 2}.",
                self._tell(ev.Verdict(False)),
                "check",
            ),
            choice(
                "Show only the camera",
                "Nobody else sees the cards.",
                lambda: self.shell.open(PrivateLook(self.table)),
                "camera",
                True,
            )
            if camera
            else None,
        )
        return self._asking("Challenge!", what_to_look_for(owed), options, colour=theme.GOLD)

    def _choose(self, wanted: Awaited) -> Any:
        player, swapping = wanted.player or "", wanted.what is Answer.SWAP

        def choose(other: str) -> None:
            self.table.tell((ev.Swap if swapping else ev.Choose)(player, other))

        columns = (
            (1 if len(wanted.options) <= 6 else 2) if self.wide else 1 + min(2, len(wanted.options) // 3)
        )
        choices = scroll(player_grid(self.state.sheet, choose, wanted.options, columns, 56))
        return self._asking(
            f"{player}, choose", "Whose hand do you swap with?" if swapping else "Who is it for?", choices
        )

    def _dare(self, wanted: Awaited) -> Any:
        options = self._options(
            choice("Done!", "", self._tell(ev.Verdict(False)), "check", True),
            choice(
                "Not done", f"{wanted.player} draws {wanted.count}.", self._tell(ev.Verdict(True)), "draw"
            ),
        )
        dare = Text(wanted.text, 32, bold=True, align="centre", lines=6)
        told = backed(row(dare, pad=12), theme.NIGHT, 14)
        return self._asking(f"A dare for {wanted.player}", "", told, options, colour=theme.GOLD)

    def _draw_count(self, wanted: Awaited) -> Any:
        player = wanted.player or ""
        count = Number(
            self.shell,
            "How many cards?",
            None,
            lambda cards: self.table.tell(ev.Draw(player, max(1, cards))),
            2,
        )
        text = f"Draw until you find {self.state.colour or 'the colour'}."
        return self._asking(
            f"{player}, keep drawing", text, primary("Say how many", partial(self.shell.open, count)), space()
        )

    def _discard(self, wanted: Awaited) -> Any:
        table, player, state = self.table, wanted.player or "", self.state
        cards = [
            name for name in state.deck.kinds if colour_of(name) and state.colour in (None, colour_of(name))
        ]
        keypad = Keypad(
            cards,
            lambda name: table.change_dock(picked=(*table.picked, name)),
            state.colour,
            4 if self.wide else 8,
        )
        done = Button(
            f"Put down {counted(len(table.picked), 'card')}",
            self._tell(ev.Discard(player, table.picked)),
            colour=theme.ACCENT,
        )
        return self._asking(f"{player}, tap each one you put down", "", keypad, done)

    def _won(self) -> Any:
        shell, state, winner = self.shell, self.state, self.state.round_winner or ""
        owing = draw_order(to_draw(self.moves))
        more = Number(
            shell, f"How many cards has {winner}?", None, lambda n: self.table.tell(ev.Count(winner, n)), 2
        )
        count = primary("Count the cards", lambda: shell.open(Tally(self.table)), "cards")
        other = Button("Not out yet?", partial(shell.open, more), size=17) if state.card_stood else None
        if not self.snapshot.kept:
            other = Button("Play your own game", shell.go_home, "home", size=17)
        cheer = stack(
            heading(f"{winner} wins the round!", 26, theme.GOLD, "centre"),
            paragraph(owing or "Now for everyone else’s cards.", 17, align="centre"),
            gap=4,
        )
        if self.wide:
            return column(bird(most=150), cheer, space(8), count, other)
        return column(row(sized(bird(), 140), centred(cheer)), count, other)
