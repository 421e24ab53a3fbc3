"""A scripted table: observations with no pixels, and a journal that can be tapped."""

from itertools import count

from kibitz.journal import Origin
from kibitz.rules.log import read_log, replay, report
from kibitz.session.match import Match
from kibitz.session.taps import TappedAnswer, TappedLine
from kibitz.transcript import Transcript
from kibitz_vision.observations import (
    Arm,
    DrawSeen,
    FalseAlarm,
    Hover,
    LaidCard,
    LaidOut,
    Pause,
    PileChange,
    PileFound,
    Piles,
    Place,
)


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
        self.transcript, self.laid = Transcript(self.match), ()
        self.time, self.serials, self.ever = 0.0, count(), set()
        place = Place((0, 0), 100)
        self.see(Piles(0, place, place if draw_pile else None, tuple(self.bearings.values()) * marked))
        self.see(PileFound(self.later(), ((first, 1.0),), self.arm(flipped_by), under_way, under_way > 0.5))

    def arm(self, player, doubt=0.0):
        return Arm(self.bearings[player], self.bearings[player], doubt) if player else None

    def wait(self, seconds=10):
        for _ in range(int(2 * seconds)):
            self.see(Pause(self.later(0.5)))
        return self

    def lay_out(self, *rows, seconds=2):
        """Each row is a string of cards."""
        known = {(card.row, place): card.since for place, card in enumerate(self.laid)}
        cards = [(row, card) for row, names in enumerate(rows) for card in names.split()]
        now = self.later()
        self.laid = tuple(
            LaidCard(((card, 0.99),), known.get((row, place), now), row, serial=place)
            for place, (row, card) in enumerate(cards)
        )
        self.see(LaidOut(now, self.laid))
        return self.wait(seconds)

    def said(self, *kinds):
        return [said.statement.text for said in self.transcript.said if said.statement.kind in kinds]

    def later(self, seconds=2.0):
        self.time += seconds
        return self.time

    def see(self, observation):
        edits = self.transcript.take(observation, self.time) if observation else self.match.edit([])
        self.ever.update(self.fouls)
        return edits

    def lay(self, player, card, after=2.0, doubt=0.0, **shape):
        names = ((card, 0.9995),) if isinstance(card, str) else tuple(card.items())
        shape = {"laid": 1.0, "moved": 0.02, "lifted": 0.03} | shape
        change = PileChange(self.later(after), next(self.serials), names, self.arm(player, doubt), **shape)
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

    def draw(self, player, taken=0.98, after=2.0, to=None):
        self.see(DrawSeen(self.later(after), self.arm(player), taken, self.bearings[to or player]))

    def brush(self, player, taken):
        """A draw that nobody made, so it takes no time and no card goes anywhere."""
        self.see(DrawSeen(self.time + 1, self.arm(player), taken))

    def hover(self, player):
        self.see(Hover(self.later(), self.arm(player)))

    def tap(self, text):
        self.transcript.take(TappedLine(self.time, text), self.time)
        return self.see(None)

    def answer(self, answer):
        self.transcript.take(TappedAnswer(self.time, answer), self.time)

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
