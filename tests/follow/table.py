"""A scripted table: observations with no pixels, and a journal that can be tapped."""

from itertools import count

from kibitz.journal import Origin
from kibitz.rules.log import read_log, replay, report
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz_vision.observations import DrawSeen, FalseAlarm, Hover, PileChange, PileFound, Piles, Place


class Table:
    def __init__(
        self,
        first="red-5",
        players="Ann Ben Cy",
        edition="classic",
        rules=(),
        draw_pile=True,
        bearings=None,
        under_way=0.0,
        marked=False,
        flipped_by=None,
    ):
        names = players.split()
        self.bearings = dict(
            zip(names, bearings or [360 * n / len(names) for n in range(len(names))], strict=True)
        )
        self.match = Match.in_memory(
            [f"edition {edition}", f"players {players}", *(f"rule {r}" for r in rules)]
        )
        self.time, self.serials, self.ever = 0.0, count(), set()
        place = Place((0, 0), 100)
        self.see(Piles(0, place, place if draw_pile else None, tuple(self.bearings.values()) * marked))
        self.see(PileFound(self.later(), ((first, 1.0),), self.bearings.get(flipped_by), under_way))

    def later(self, seconds=2.0):
        self.time += seconds
        return self.time

    def see(self, observation):
        edits = self.match.observe(observation) if observation else self.match.edit([])
        self.ever.update(self.fouls)
        return edits

    def lay(self, player, card, after=2.0, **shape):
        names = ((card, 0.9995),) if isinstance(card, str) else tuple(card.items())
        shape = {"laid": 1.0, "moved": 0.02, "lifted": 0.03} | shape
        change = PileChange(self.later(after), next(self.serials), names, self.bearings.get(player), **shape)
        self.see(change)
        return change

    def play(self, moves):
        """`Ann red-5, Ben draw`"""
        for player, move in map(str.split, moves.split(",")):
            self.draw(player) if move == "draw" else self.lay(player, move)
        return self

    def lift(self, player, showing):
        self.lay(player, showing, laid=0.01, moved=1.0, lifted=1.0)

    def square_up(self, player, showing):
        self.lay(player, showing, laid=0.03, moved=1.0)

    def withdraw(self, change):
        self.see(FalseAlarm(change.time, change.serial))

    def draw(self, player, taken=0.98, after=2.0):
        self.see(DrawSeen(self.later(after), self.bearings[player], taken))

    def hover(self, player):
        self.see(Hover(self.later(), self.bearings[player]))

    def tap(self, text):
        self.match.edit([add(text)])
        return self.see(None)

    def answer(self, answer):
        self.match.answer(self.question.id, answer)

    @property
    def question(self):
        return self.match.question

    @property
    def lines(self):
        """Those after the first card."""
        return [entry.text for entry in self.match.entries[2:]]

    @property
    def guessed(self):
        return [entry.text for entry in self.match.entries if entry.origin == Origin.GUESSED]

    @property
    def state(self):
        return report(replay(read_log(self.match.log())))

    @property
    def fouls(self):
        return [foul["code"] for foul in self.state["fouls"]]

    @property
    def hands(self):
        return list(self.state["hands"].values())
