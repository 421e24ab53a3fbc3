"""Beside the table: what the player may do now, or else the one thing that is being asked."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.follow import Question, Topic
from kibitz.rules import events as ev
from kibitz.rules.cards import colour_of
from kibitz.rules.something_wild import State, Way, apply, ways_to_score
from kibitz.rules.something_wild.state import TABLE_LIMIT
from kibitz.session.game import Move
from kibitz.session.something_wild import still_hidden
from kibitz.storage.records import Mode, Tone
from kibitz.ui import theme
from kibitz.ui.format import counted
from kibitz.ui.kit.buttons import Button, Tap, icon_button, primary, tile
from kibitz.ui.kit.layout import column, grid, row, scroll, sized, space
from kibitz.ui.kit.paint import bird, card
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.screens.log import move_mark
from kibitz.ui.screens.players import player_grid
from kibitz.ui.screens.table import trouble
from kibitz.ui.something_wild import turn
from kibitz.ui.something_wild.asking import Asking, Picking, prompt, score, use
from kibitz.ui.something_wild.corrections import power_tile
from kibitz.ui.something_wild.narration import describe, figure_title, news, power_title, way_title
from kibitz.ui.something_wild.pieces import Keypad, card_buttons, power_button
from kibitz.ui.something_wild.turn import Stage

if TYPE_CHECKING:
    from kibitz.ui.something_wild.table import WildTable


class Dock:
    """Builds it for one snapshot."""

    def __init__(self, table: "WildTable") -> None:
        self.table, self.shell, self.snapshot, self.state = table, table.shell, table.snapshot, table.game
        self.moves, self.settings = self.snapshot.replay.moves, self.snapshot.settings
        self.by_camera = self.settings.mode is Mode.CAMERA and not trouble(self.snapshot)
        self.watched = self.by_camera and not table.keypad
        self.stages = turn.stages(self.state, self.settings.hints)
        self.stage = self.stages[min(table.skipped, len(self.stages) - 1)]
        self.due = turn.due(self.state, self.stage)
        self.columns = 4 if self.shell.wide else 7

    def build(self) -> Any:
        table, last = self.table, self.moves[-1] if self.moves else None
        if last and last.foul and table.waved_off != last.entry.id and self.settings.tone is not Tone.SILENT:
            return self._foul(last)
        if self.snapshot.question:
            return self._question(self.snapshot.question)
        if table.choice:
            return Asking(table).build(table.choice)
        if self.by_camera and table.untaught:
            return self._untaught()
        if self.state.needs_power:
            return self._turn_up()
        return self._choices() if self.stage is Stage.CHOICES else self._play()

    def _foul(self, move: Move[State]) -> Any:
        assert move.foul is not None
        table, played = self.table, isinstance(move.event, ev.Play)
        player, strict = getattr(move.event, "player", None), self.settings.tone is Tone.STRICT
        wave_off = partial(table.change_dock, waved_off=move.entry.id)
        options = scroll(
            tile("Take it back" if played else "OK", "", wave_off, "undo" if played else "check", True),
            tile("Let it stand", "", partial(table.tell, ev.Stands()), "check") if played else None,
            tile("That’s not what happened", "", partial(table.mend, move), "pencil"),
            gap=8,
        )
        title = (f"Foul by {player}" if player else "Foul") if strict else "Oops!"
        return prompt(title, move.foul.message, options, colour=theme.ALERT)

    def _question(self, question: Question) -> Any:
        def answer(value: str) -> None:
            self.shell.when(self.shell.session.answer(question.id, value))

        answers, powers = question.answers, self.state.edition.powers
        if question.topic is Topic.PLAYER:
            body = player_grid(self.state.players, answer, answers, 1 if self.shell.wide else 2)
        elif question.topic is Topic.EVENT:
            body = grid(
                [Button(word.capitalize(), partial(answer, word), height=64) for word in answers], 2, 64
            )
        elif all(name in powers for name in answers):
            body = grid([power_button(powers[name], partial(answer, name)) for name in answers], 1, 56)
        else:
            choose = lambda place: answer(answers[place])  # noqa: E731
            body = card_buttons(self.state.edition, answers, choose, "It was", 2 if self.shell.wide else 4)
        return prompt(
            "Quick question",
            question.text,
            scroll(body),
            paragraph("Or just play on.", 15),
            colour=theme.GOLD,
        )

    def _untaught(self) -> Any:
        table = self.table
        none = table.untaught == len(set(self.state.edition.cards())) + len(self.state.edition.powers)
        text = (
            "I’ve never seen this deck. Show it to me once, a colour at a time, and I can follow the game."
            if none
            else f"I still don’t know {counted(table.untaught, 'card')} of this deck."
        )
        other = (
            Button("Play without the camera", partial(self.shell.change_settings, mode=Mode.TAPS), size=17)
            if none
            else Button("Play anyway", partial(table.change_dock, untaught=0), size=17)
        )
        teach = primary("Teach the cards", table.teach, "camera")
        return prompt("Teach me your cards", text, bird(most=130), teach, other, colour=theme.GOLD)

    def _turn_up(self) -> Any:
        state, hidden = self.state, still_hidden(self.state)
        buttons = [
            power_button(state.edition.powers[name], partial(self.table.tell, ev.TurnUp(name)))
            for name in hidden
        ]
        figure = state.edition.figures[state.edition.set_of[hidden[0]]]
        pile = f"From {figure_title(figure)}’s pile. " if len(state.centre) > 1 else ""
        how = "Show it to me, or tap it." if self.settings.shown else "I’ll read it, or you can tap it."
        body = scroll(grid(buttons, 2, 72 if self.shell.wide else 50, 6))
        return prompt("Turn up a Power card", pile + (how if self.by_camera else "Which is it?"), body)

    def _header(self, title: str, hint: str) -> Any:
        table, urgent = self.table, news(self.moves)
        words = column(
            sized(Text(title, 25, bold=True), height=32),
            Text(urgent or hint, 17, theme.GOLD if urgent else theme.MIST, bold=bool(urgent)),
            gap=0,
        )
        swap = partial(table.change_dock, keypad=not table.keypad)
        toggle = icon_button("Keypad", "camera" if table.keypad else "keypad", swap, theme.RAISED)
        return row(words, toggle if self.by_camera else None, height=56)

    def _foot(self, onwards: str = "") -> Any:
        table, state, buttons = self.table, self.state, []
        if table.skipped:
            buttons.append(
                icon_button(
                    "Back", "back", partial(table.change_dock, skipped=table.skipped - 1), theme.RAISED
                )
            )
        open_to_score = (
            state.played and not state.discarded and (not state.scored or state.rules.several_scores)
        )
        if not self.settings.hints and open_to_score and len(state.table_of(state.mover)) >= 3:
            pick = partial(table.change_dock, choice=Picking())
            buttons.append(Button(f"{state.mover} scores", pick, height=48, size=17))
        if onwards:
            skip = partial(table.change_dock, skipped=table.skipped + 1)
            colour = theme.ACCENT if self.stage is Stage.CHOICES else theme.RAISED
            buttons.append(Button(onwards, skip, colour=colour, height=48, size=17))
        return (
            row(*buttons, space() if table.skipped and len(buttons) == 1 else None, gap=8, height=48)
            if buttons
            else None
        )

    def _choices(self) -> Any:
        table, state, mover = self.table, self.state, self.state.mover
        parts: list[Any] = []
        if len(state.figure_choices) > 1:
            figures = [state.edition.figures[place] for place in state.figure_choices]
            choices = [
                Button(figure_title(f), partial(table.tell, ev.TakeFigure(mover, f)), "crown")
                for f in figures
            ]
            parts += [_label("Which figure do you take?"), grid(choices, 2, 52)]
        if turn.may_recover(state):
            top = state.discards[:-4:-1]
            take = card_buttons(
                state.edition, top, lambda n: table.tell(ev.Recover(mover, top[n])), "Take", self.columns - 1
            )
            parts += [_label("A 9! You may take a discard"), take]
        if ways := ways_to_score(state) if self.settings.hints else []:
            parts += [_label("You can score"), grid(map(self._way, ways), 1 if self.shell.wide else 2, 60, 6)]
        if powers := turn.action_powers(state):
            parts += [
                _label("You may use a power"),
                *(power_tile(state, p.name, partial(use, table, p)) for p in powers),
            ]
        if excess := turn.excess(state):
            cards = state.table_of(mover)
            drop = card_buttons(
                state.edition,
                cards,
                lambda n: table.tell(ev.Discard(mover, (cards[n],))),
                "Discard",
                self.columns,
            )
            parts += [_label(f"{'Or discard' if parts else 'Discard'} {excess}, to keep {TABLE_LIMIT}"), drop]
        following = self.stages[table.skipped + 1 :]
        onwards = ""
        if following and not self.watched:
            onwards = "Play on" if following[0] is Stage.EXTRA else f"Next: {state.after(mover)}"
        hint = "Tap a score. Show me any card." if self.settings.shown else "Do it, and I’ll follow."
        header = self._header(f"{mover}’s turn", hint if self.watched else "Tap what you do.")
        return column(header, scroll(*parts, gap=6), self._foot(onwards), gap=8)

    def _way(self, way: Way) -> Tap:
        title = way_title(self.state, way)
        words = Text(title, 16, theme.INK, bold=True, lines=2)
        cards = row(*(card(name, 32) for name in way.cards), gap=3)
        label = " ".join(
            ["Score", *way.cards, *([power_title(self.state.edition.powers[way.power])] if way.power else [])]
        )
        return Tap(
            label, partial(score, self.table, way), sized(cards, 102), words, colour=theme.CREAM, pad=(8, 5)
        )

    def _play(self) -> Any:
        table, state, due = self.table, self.state, self.due
        extra = self.stage is Stage.EXTRA
        hint = "Draw, then tap the card you play."
        if extra:
            hint = f"Draw and play {counted(state.extra_plays, 'more card')}."
        elif self.watched:
            hint = "Show me the card you play." if self.settings.shown else "Draw a card, and play one."
        if self.watched:
            body = column(*self._latest(6 if self.shell.wide else 4), space(), gap=0)
        else:
            body = Keypad(
                state.edition,
                partial(table.play, due),
                colour_of(next(filter(None, state.centre), "")),
                lambda name: not apply(state, ev.Play(due, name))[1],
                flat=not self.shell.wide,
            )
        foot = self._foot("No more cards" if extra and not self.watched else "")
        return column(self._header(f"{due}’s turn", hint), body, foot, gap=8)

    def _latest(self, most: int) -> list[Any]:
        """The last few moves, each a tap from being mended."""
        lines: list[Any] = []
        for move in reversed(self.moves[-most:]):
            colour = theme.ALERT if move.foul else theme.MIST if lines else theme.CREAM
            told = describe(move)
            words = Text(f"{told} (foul)" if move.foul else told, 16, colour, lines=2)
            line = Tap(
                told,
                partial(self.table.mend, move),
                move_mark(move, 22),
                words,
                colour=theme.CLEAR,
                pad=(6, 4),
            )
            lines.append(sized(line, height=48))
        return lines


def _label(text: str) -> Any:
    return heading(text, 16, theme.MIST)
