"""Players who do only what the screen tells them leave a log with no foul, and the right counts."""

import random
import re
from collections import Counter

import pytest

from kibitz.presenter.values import PromptKind
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import number_of
from kibitz.rules.editions import list_editions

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
        self.held = None

    def obey(self):
        screen, prompt = self.screen, self.screen.prompt
        self.kinds[prompt.kind] += 1
        assert set(screen.lit) == {*prompt.players, *re.findall(r"(\w+), say UNO", prompt.text)}
        ids = [option.id for option in prompt.options()]
        assert len(ids) == len(set(ids))
        known = len(screen.log)
        getattr(self, prompt.kind)(prompt)
        for move in screen.snapshot.replay.moves[known:]:
            assert not move.foul, (prompt.title, screen.log[-4:])
            mover = getattr(move.event, "player", None)
            assert not prompt.players or mover in (None, *prompt.players), (prompt.title, move.entry)
            if isinstance(move.event, ev.Play):
                self.held[move.event.player] -= 1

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

    colour = verdict = dare = choose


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
    assert children.kinds[PromptKind.TURN] > 20
    assert children.kinds[PromptKind.ORDER] + children.kinds[PromptKind.PENALTY] > 2
