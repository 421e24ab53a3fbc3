"""Players who do what the screen tells them leave the right log and counts, even when they try to cheat."""

import random
import re
from collections import Counter

import pytest

from kibitz.presenter.values import PromptKind
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import face_of, is_wild, number_of
from kibitz.rules.editions import list_editions
from kibitz.rules.steps import Do
from kibitz.storage.records import Tone

EDITIONS = [edition.name for edition in list_editions() if isinstance(edition, uno.Edition)]
WRITTEN = {
    "remix": [
        "Ann announce wild-storm others draws 1, penalty 2",
        'Ben announce red-song dare next "Sing" or draw 2',
        "Cy announce every 1 previous draws 1",
    ],
    "remix-legacy": ["Ann add red-draw-two Cy", "Ben add red-shield Ben", "Cy add blue-skip-to Ben"],
}


class Children:
    """They know only how many cards they hold, and change that only when the screen says so."""

    def __init__(self, screen, seed):
        self.screen, self.random, self.kinds = screen, random.Random(seed), Counter()
        self.held, self.cheats = None, []

    def obey(self):
        screen, prompt = self.screen, self.screen.prompt
        self.kinds[prompt.kind] += 1
        assert set(screen.lit) == {*prompt.players, *re.findall(r"(\w+), say UNO", prompt.text)}
        ids = [option.id for option in prompt.options()]
        assert len(ids) == len(set(ids))
        known = len(screen.log)
        if self.random.random() < 0.7 and (cheat := self.temptation(prompt)):
            self.cheat(prompt, *cheat)
            return
        getattr(self, prompt.kind)(prompt)
        for move in screen.snapshot.replay.moves[known:]:
            assert not move.foul, (prompt.title, screen.log[-4:])
            mover = getattr(move.event, "player", None)
            assert not prompt.players or mover in (None, *prompt.players), (prompt.title, move.entry)
            if isinstance(move.event, ev.Play):
                self.held[move.event.player] -= 1

    def temptation(self, prompt):
        """A player, a card that they should not lay now, and the rule against it."""
        state, last = self.screen.state, (None, *self.screen.snapshot.replay.moves)[-1]
        if not (last and isinstance(last.event, ev.Play)) or last.foul or state.turn is None or state.namer:
            return None
        player, top = last.event.player, last.event.card
        alike = [card for card in uno.unseen(state) if face_of(card) == face_of(top)]
        others = [card for card in alike if card != top or is_wild(top)]
        if not others or prompt.kind not in (PromptKind.TURN, PromptKind.ORDER, PromptKind.PENALTY):
            return None
        victim, does = state.after(player), [step.do for step in state.effect(top).actions]
        if does == [Do.PENALTY] and not state.rules.stacks and min(state.hands) > 1:
            return victim, others[0], "No stacking"
        if does == [Do.SKIP] and not last.before.skipped:
            return victim, others[0], "can't be passed on"
        if number_of(top) not in (None, 0, 7) and not does and state.hand(player) > 1:
            if top in alike and self.random.random() < 0.3:
                return state.after(victim), top, "No jumping in"
            return player, others[0], "One card at a time"
        return None

    def cheat(self, prompt, player, card, rule):
        """Lays the card, and is told off. The table then has it taken back, or lets it stand."""
        screen, owed = self.screen, self.screen.state.owed
        screen.tap(*["other"] * (prompt.kind is PromptKind.PENALTY), card)
        assert screen.prompt.title == "Who played it?", screen.log[-3:]
        screen.tap(f"player {player}")
        assert screen.log[-1] == f"{player} play {card}"
        assert (
            screen.prompt.kind is PromptKind.FOUL and rule in screen.prompt.text and rule in screen.said[-1]
        )
        self.cheats.append(screen.log[-1])
        if self.random.random() < 0.5:
            screen.tap("ok")
            return
        stack = owed.count if owed else screen.state.uncollected(player)
        screen.tap("stands")
        self.held[player] -= 1
        if rule == "No stacking":
            victim = screen.state.after(player)
            assert f"{victim}, draw {stack + screen.state.effect(card).penalty}" in screen.said[-1]

    def deal(self, prompt):
        self.screen.tap("deal")
        self.held = self.screen.state.hand_counts()

    def turn(self, prompt):
        state = self.screen.state
        self.held |= dict.fromkeys(state.knocked_out, 0)
        assert self.held == state.hand_counts(), self.screen.log[-4:]
        unseen = uno.unseen(state)
        cards = [key.id for key in prompt.keypad.keys if not key.dimmed and unseen[key.id]]
        move = prompt.option("draw") or prompt.option("pass")
        if move and self.random.random() < 0.15:
            self.held[prompt.players[0]] += move.id == "draw"
            self.screen.tap(move.id)
            return
        self.screen.tap(self.random.choices(cards, [1 if number_of(card) else 5 for card in cards])[0])
        if self.screen.prompt.title == "Who played it?":
            self.screen.tap(f"player {prompt.players[0]}")

    def order(self, prompt):
        assert not prompt.option("draw")
        for names, count in re.findall(r"([\w, ]+), draw (\d+)", prompt.title):
            for name in re.findall(r"Ann|Ben|Cy", names):
                self.held[name] += int(count)
        if "into your hand" in prompt.title:
            self.held[prompt.players[0]] += 1
        if re.search("swap hands|pass your cards|shuffle all", prompt.title):
            counts = self.screen.state.hand_counts()
            self.held |= dict.fromkeys(self.screen.state.knocked_out, 0)
            assert sum(counts.values()) == sum(self.held.values())
            self.held = counts
        self.screen.tap("done")

    def penalty(self, prompt):
        (victim,) = prompt.players
        option = self.random.choice(prompt.groups[0].options)
        if option.id == "take":
            self.held[victim] += int(re.search(r"\d+", prompt.title)[0])
        self.screen.tap(option.id)

    def draw_count(self, prompt):
        option = self.random.choice(prompt.groups[0].options[:4])
        self.held[prompt.players[0]] += int(option.label)
        self.screen.tap(option.id)

    def turn_up(self, prompt):
        unseen = uno.unseen(self.screen.state)
        self.screen.tap(self.random.choice([key.id for key in prompt.keypad.keys if unseen[key.id]]))

    def discard(self, prompt):
        self.screen.tap("done")

    def choose(self, prompt):
        self.screen.tap(self.random.choice(prompt.groups[0].options).id)

    def verdict(self, prompt):
        self.screen.tap(self.random.choice(["guilty", "innocent"]))

    colour = dare = choose


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("players", "rules"),
    [(("Ann", "Ben", "Cy"), []), (("Ann", "Ben", "Cy"), ["rule stacking on", "rule seven-zero on"])],
)
def test_obeying_every_prompt_leaves_the_right_log(screen, edition, players, rules):
    table = screen(edition, players, [*rules, *WRITTEN.get(edition, [])])
    children = Children(table, seed=len(edition) + len(rules))
    for _ in range(90):
        if table.state.round_winner:
            if table.state.phase is uno.Phase.SCORING:
                table.write(f"{table.state.round_winner} points 1")
            if table.prompt.kind is PromptKind.OVER:
                break
        children.obey()
    assert [move.entry.text for move in table.snapshot.replay.moves if move.foul] == children.cheats
    assert children.cheats
    assert children.kinds[PromptKind.TURN] > 20
    assert children.kinds[PromptKind.ORDER] + children.kinds[PromptKind.PENALTY] > 2


@pytest.mark.parametrize(
    ("top", "player", "card", "words"),
    [
        (
            "red-draw-two",
            "Ben",
            "blue-draw-two",
            "No stacking blue Draw Two on red Draw Two: Ben takes the cards.",
        ),
        (
            "red-draw-two",
            "Ben",
            "wild-draw-four",
            "No stacking Wild Draw Four on red Draw Two: Ben takes the cards.",
        ),
        ("red-4", "Ann", "blue-4", "One card at a time."),
        ("red-4", "Cy", "red-4", "No jumping in: it's Ben's turn."),
        ("red-skip", "Ben", "blue-skip", "Red Skip can't be passed on: Ben misses this turn."),
    ],
)
def test_a_usual_cheat_is_laid_at_the_right_door_and_its_rule_is_named(screen, top, player, card, words):
    table = screen(lines=["deal Cy", "flip red-5", f"Ann play {top}"])
    counts = table.state.hand_counts()
    table.tap(card, f"player {player}")
    assert (table.prompt.text, table.prompt.players, table.state.hand_counts()) == (words, (player,), counts)


def test_nobody_is_asked_who_played_it_once_the_victim_has_drawn(screen):
    table = screen(lines=["deal Cy", "flip red-5", "Ann play red-draw-two"])
    table.tap("done", "blue-draw-two")
    assert table.log[-1] == "Cy play blue-draw-two"


@pytest.mark.parametrize("tone", [Tone.GENTLE, Tone.SILENT])
def test_stacks_that_the_table_lets_stand_pass_the_whole_penalty_on(screen, tone):
    table = screen(lines=["deal Cy", "flip red-5", "Ann play red-draw-two"], tone=tone)
    stands = ["stands"] * (tone is Tone.GENTLE)
    table.tap("blue-draw-two", "player Ben", *stands, "green-draw-two", "player Cy", *stands)
    assert (table.prompt.title, table.state.hand_counts()) == ("Ann, draw 6.", {"Ann": 12, "Ben": 6, "Cy": 6})
