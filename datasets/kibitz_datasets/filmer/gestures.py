"""What hands do at a card table. Each gesture starts at a time, and returns the time at which it is done."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from kibitz_datasets.filmer.bodies import UP, Grip, invent_bodies, unit
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.rows import LONGEST_ROW, hidden_by, is_in_the_way, row_of
from kibitz_datasets.filmer.tabletop import BOX, DECK_STEP
from kibitz_datasets.filmer.timeline import Arm, Carried, Laid, Prop, Reach, Timeline, Track
from kibitz_datasets.render.chance import Rng, pick, weighted
from kibitz_vision.pixels import Floats

WAYS_TO_PLAY = {"laid": 0.45, "tossed": 0.42, "slid": 0.13}
BACK_HOME = 0.45
"""Seconds that a hand takes from the piles to its rest."""
_OUTWARDS = sorted(range(-30, 31), key=abs)
_DECK_LAYERS = 5
_DECK_TOP = _DECK_LAYERS * DECK_STEP


class Gestures:
    def __init__(self, rig: Rig, rng: Rng, next_back: Callable[[], str] = lambda: "back") -> None:
        """`next_back` gives what the draw pile shows each time it changes: a face, if cards have two."""
        self._next_back = next_back
        self.timeline = Timeline(invent_bodies(rng, rig))
        self._rig, self._rng, self._bodies = rig, rng, self.timeline.bodies
        self._pile = np.array(rig.discard)
        self._pile_turn, self._draw_turn = rng.uniform(0, math.pi), rng.normal(0, 0.4)
        for _ in range(rig.props):
            self.put_down(0, pick(rng, ["mug", "mug", "bowl", "phone"]))

    def play(
        self, time: float, player: int, card: str, taking: bool = False, crossing: bool = False
    ) -> float:
        """Lays, tosses or slides a card, and returns when it lands.

        `taking` carries the old top away, and `crossing` carries the card low over the draw pile.
        """
        rng = self._rng
        if taking:
            time = self.take_back(time, player) + 0.35
        laid, way = self._landing(card), weighted(rng, WAYS_TO_PLAY)
        towards = self._towards(player, laid.place)
        short, height, flight = {
            "laid": (0.0, 0.03, 0.01),
            "tossed": (rng.uniform(0.5, 1.5), rng.uniform(0.3, 0.9), rng.uniform(0.15, 0.28)),
            "slid": (rng.uniform(0.4, 0.8), 0.03, 0.3),
        }[way]
        arrive, release = time + rng.uniform(0.4, 0.65), in_space(laid.place + towards * short, height)
        grip = in_space(towards * rng.uniform(0.18, 0.45), 0.05)
        over = [(arrive, in_space(self._draw_top().place, 0.45))] * crossing
        arrive += 0.3 * crossing
        landed, end = arrive + flight, in_space(laid.place)
        self._carry(
            card,
            (time, self._in_fan(player, face_up=True)),
            *((when, level(place, laid.turn)) for when, place in over),
            (arrive, level(release, laid.turn + rng.normal(0, 0.5) * (way == "tossed"))),
            (landed, level(end, laid.turn)),
        )
        stays = (landed, end + grip) if way == "slid" else (arrive + rng.uniform(0.05, 0.3), release + grip)
        steps = [(when, place + grip) for when, place in (*over, (arrive, release))]
        self._reach(player, time, *steps, stays, start=self._bodies[player].fan + 0.4 * UP)
        under = self.timeline.layout.discards
        if under and rng.random() < 0.25:  # cards slide a little when another lands
            under = (*under[:-1], under[-1].moved(rng.normal(0, 0.015, 2), rng.normal(0, 0.02)))
        self.timeline.lay_out(landed, discards=(*under, laid))
        self._pile = self._pile + rng.normal(0, 0.015, 2)
        self._note(*(Reach(when, "pass", player) for when, _ in over), Reach(landed, "lay", player, card))
        return landed

    def flip(self, time: float, player: int, card: str) -> float:
        laid, top = self._landing(card), self._draw_top()
        start, end = in_space(top.place, _DECK_TOP), in_space(laid.place)
        grip, half = in_space(self._towards(player, laid.place) * 0.3), (start + end) / 2 + 0.6 * UP
        axis = np.cross(UP, unit(start - end))[:2]
        self._carry(
            card,
            (time + 0.7, np.array([*start, top.turn, *axis * math.pi])),
            (time + 1.0, np.array([*half, laid.turn, *axis * math.pi / 2])),
            (time + 1.3, level(end, laid.turn)),
        )
        steps = (0.5, start), (0.7, start), (1.0, half), (1.3, end), (1.45, end)
        self._reach(player, time, *((time + after, place + grip) for after, place in steps))
        self._uncover_next_back(time + 0.7)
        self.timeline.lay_out(time + 1.3, discards=(*self.timeline.layout.discards, laid))
        self._note(Reach(time + 0.7, "handle", player), Reach(time + 1.3, "flip", player, card))
        return time + 1.3

    def draw(self, time: float, player: int, putting_back: bool = False, to: int | None = None) -> float:
        """Takes the top card of the draw pile. With `to`, it is tossed to that player."""
        top = self._draw_top()
        deck = in_space(top.place, _DECK_TOP)
        pinch = deck + in_space(self._towards(player, top.place) * self._rng.uniform(0, 0.45))
        arrive = time + self._rng.uniform(0.35, 0.55)
        leave = arrive + self._rng.uniform(0.15, 0.35)
        steps, end = [(arrive, pinch), (leave, pinch)], None
        lying, held = level(deck, top.turn), self._in_fan(player, face_up=False)
        if putting_back:
            self._carry(top.face, (time, held), (arrive, lying))
        elif to is None:
            self._carry(top.face, (leave, lying), (leave + BACK_HOME, held))
            end = self._bodies[player].fan + 0.3 * UP
        else:
            goal = self._bodies[to].at(2.0, 0, 0)
            thrown = unit(goal - deck) * 0.9 + 0.4 * UP
            flight = (leave + 0.2, level(deck + thrown, top.turn)), (leave + 0.55, level(goal, top.turn + 1))
            self._carry(top.face, (leave, lying), *flight)
            steps.append((leave + 0.2, pinch + thrown))
        self._reach(player, time, *steps, end=end)
        self._uncover_next_back(leave)
        self._note(
            Reach(leave, "handle" if putting_back else "draw", player, to=player if to is None else to)
        )
        return steps[-1][0]

    def take_back(self, time: float, player: int) -> float:
        *rest, top = self.timeline.layout.discards
        self.timeline.lay_out(leave := self._pick_up(time, player, top), discards=tuple(rest))
        self._note(*(Reach(leave, "lift", player, under.face) for under in rest[-1:]))
        return leave

    def hover(self, time: float, player: int, card: str | None, seconds: float = 0.7) -> float:
        """Reaches for the pile, with a card or without, and thinks better of it."""
        rng, towards = self._rng, self._towards(player, self._pile)
        spot = in_space(self._pile + towards * rng.uniform(0.1, 0.9), rng.uniform(0.3, 0.9))
        times = np.linspace(time + 0.5, time + 0.5 + seconds, 3).tolist()
        steps = [(when, spot + rng.normal(0, 0.1, 3)) for when in times]
        if card:
            turn, home = rng.uniform(0, math.pi), self._in_fan(player, face_up=True)
            held = [(when, level(at - in_space(towards * 0.35), turn)) for when, at in steps]
            self._carry(card, (time, home), *held, (times[-1] + BACK_HOME, home))
        fan = self._bodies[player].fan + 0.4 * UP
        self._reach(player, time, *steps, start=fan, end=fan)
        self._note(Reach(times[-1], "hover", player))
        return time + seconds + 0.8

    def rest_on_pile(self, time: float, player: int, card: str, seconds: float) -> float:
        """A hand lies on the discards, and leaves a card there."""
        laid = self._landing(card)
        pinch = in_space(laid.place - self._towards(player, laid.place) * 0.8, 0.05)
        self._reach(player, time, (time + 0.5, pinch), (time + 0.5 + seconds, pinch), grip=Grip(0.05, 0.05))
        self.timeline.lay_out(time + 0.5, discards=(*self.timeline.layout.discards, laid))
        self._note(Reach(time + 0.5 + seconds, "lay", player, card))
        return time + 0.5 + seconds

    def square_up(self, time: float, player: int, keep: int | None = None) -> float:
        """Pushes the discards together, with one hand or both. With `keep`, only that many stay."""
        rng, pile, body = self._rng, self.timeline.layout.discards, self._bodies[player]
        middle = in_space(self._pile, 0.1)
        for hand in (1, -1) if rng.random() < 0.6 else (body.playing_hand,):
            steps = (
                (time + 0.5, middle + body.right * hand * 0.8),
                (time + 1.1, middle + body.right * hand * 0.3),
            )
            self._reach(player, time, *steps, hand=hand)
        turn = pile[-1].turn + rng.normal(0, 0.3)
        shifts = [
            (self._pile + rng.normal(0, 0.02, 2) - card.place, _lean(turn - card.turn)) for card in pile
        ]
        for part in (0.25, 0.5, 0.75, 1.0):
            moved = tuple(
                card.moved(by * part, spin * part) for card, (by, spin) in zip(pile, shifts, strict=True)
            )
            self.timeline.lay_out(
                time + 0.5 + 0.55 * part, discards=moved[-(keep or 14) :] if part == 1 else moved
            )
        self._note(Reach(time + 1.1, "tidy", player, pile[-1].face))
        return time + 1.4

    def reshuffle(self, time: float, player: int) -> float:
        time = self.square_up(time, player, keep=1)
        self.timeline.lay_out(self._pick_up(time + 0.3, player, self._draw_top()), draws=())
        return self.set_down_deck(time + 4, player)

    def turn_over(self, time: float, player: int, top: str) -> float:
        """Lifts each pile and puts it back the other way up, with `top` showing on the discards."""
        time = self.square_up(time, player)
        leave = self._pick_up(time, player, self.timeline.layout.discards[-1])
        self.timeline.lay_out(leave, discards=())
        time = self.play(leave + self._rng.uniform(1.0, 2.0), player, top)
        self.timeline.lay_out(leave := self._pick_up(time + 0.9, player, self._draw_top()), draws=())
        return self.set_down_deck(leave + self._rng.uniform(0.9, 1.5), player)

    def lay_out_hand(self, time: float, player: int, cards: Sequence[str]) -> float:
        """A loser spreads their cards face up, in one row or more."""
        for first in range(0, len(cards), LONGEST_ROW):
            layout, seat = self.timeline.layout, self._rig.seat(player)
            taken = [(card.place, 1.25) for card in layout.discards + layout.draws + layout.leftovers]
            taken += [(card.place, 1.6) for card in layout.others]
            hidden = [place for prop in self.timeline.props for place in hidden_by(prop, self._rig)]
            row = row_of(cards[first : first + LONGEST_ROW], self._rig, seat, taken, hidden, self._rng)
            for number, prop in enumerate(self.timeline.props):
                if is_in_the_way(prop, row, self._rig):
                    time = self._put_away(time, player, number)
            steps, pace = [], self._rng.uniform(0.08, 0.4)
            for number, laid in enumerate(row):
                down = time + 0.5 + pace * number
                steps.append((down, in_space(laid.place + 0.3 * unit(seat - laid.place), 0.05)))
                self.timeline.lay_out(down, leftovers=(*self.timeline.layout.leftovers, laid))
            self._reach(player, time, *steps)
            time = steps[-1][0] + 0.8
        return time

    def sit_back(self, time: float, seconds: float) -> None:
        """Everybody takes their hands back to the table's edge, and keeps them there."""
        for player, body in enumerate(self._bodies):
            for hand in (1, -1):
                rest, edge = body.rest(hand), body.at(0.3, 1.6 * hand, 0.1)
                keys = (time, rest), (time + 0.6, edge), (time + seconds, edge), (time + seconds + 0.6, rest)
                self.timeline.movers.append(Arm(player, hand, Grip(0.05, 0.05), Track.through(*keys)))

    def clear_table(self, time: float, player: int) -> float:
        """Gathers both piles up, for the next deal."""
        time = self.square_up(time, player)
        leave = self._pick_up(time, player, self.timeline.layout.discards[-1])
        self.timeline.lay_out(leave, discards=(), fans=(), leftovers=())
        self.timeline.lay_out(leave := self._pick_up(leave + 0.5, player, self._draw_top()), draws=())
        return leave + self._rng.uniform(4, 8)

    def set_down_deck(self, time: float, player: int) -> float:
        rng = self._rng
        base = Laid(self._next_back(), *self._rig.draw, self._draw_turn).moved(rng.normal(0, 0.05, 2))
        deck = tuple(base.moved(rng.normal(0, 0.008, 2), rng.normal(0, 0.015)) for _ in range(_DECK_LAYERS))
        top = in_space(base.place, _DECK_TOP)
        self._carry(
            base.face, (time, self._in_fan(player, face_up=False)), (time + 0.6, level(top, base.turn))
        )
        self._reach(player, time, (time + 0.6, top), (time + 0.8, top))
        self.timeline.lay_out(time + 0.6, draws=deck)
        self._note(Reach(time + 0.6, "handle", player))
        return time + 1.2

    def deal(self, time: float, dealer: int, laps: int) -> float:
        """Flicks cards into a heap before every seat, from where the players pick them up."""
        rng, seats, others = self._rng, len(self._bodies), self.timeline.layout.others
        hand, steps = self._bodies[dealer].at(3, 0, 0.8), []
        for n in range(laps * seats):
            start = time + 0.5 + 0.25 * n
            forward, right = rng.normal((2.4, 0), 0.15)
            to = self._bodies[(dealer + 1 + n) % seats].at(forward, right, 0)
            card = Laid("back", to[0], to[1], rng.uniform(0, 3))
            self._carry("back", (start, level(hand, 0)), (start + 0.35, level(to, card.turn)))
            self.timeline.lay_out(start + 0.35, others=(*self.timeline.layout.others, card))
            steps.append((start, hand + unit(to - hand) * 0.3))
        self._reach(dealer, time, *steps)
        self.timeline.lay_out(steps[-1][0] + rng.uniform(1.5, 3), others=others)
        return steps[-1][0] + 0.8

    def drop(self, time: float, player: int, card: str) -> float:
        """A card falls face up beside the piles, and is snatched back."""
        spot = self._clear_spot(self._rig.seat(player))
        fallen, others = Laid(card, spot[0], spot[1], self._rng.uniform(0, 3)), self.timeline.layout.others
        fall = level(in_space(spot), fallen.turn)
        self._carry(card, (time, self._in_fan(player, face_up=True)), (time + 0.4, fall))
        self.timeline.lay_out(time + 0.4, others=(*others, fallen))
        self.timeline.lay_out(leave := self._pick_up(time + 1.6, player, fallen), others=others)
        return leave

    def leave_about(self, time: float, face: str) -> None:
        """A few spare cards."""
        spot = self._clear_spot(self._rng.normal(0, 1, 2))
        heap = [Laid(face, 0, 0, 0.3 + 0.1 * n).moved(spot + self._rng.normal(0, 0.03, 2)) for n in range(3)]
        self.timeline.lay_out(time, others=(*self.timeline.layout.others, *heap))

    def put_box_down(self, time: float) -> None:
        """The deck's box lies beside the draw pile."""
        spot = self._clear_spot(np.array(self._rig.draw) + self._rng.normal(0, 0.6, 2), 1.6)
        box = Laid(BOX, spot[0], spot[1], self._rng.uniform(-0.6, 0.6))
        self.timeline.lay_out(time, others=(*self.timeline.layout.others, box))

    def linger(self, time: float, player: int, seconds: float) -> None:
        """The free hand rests beside the draw pile, or strays over it, and takes nothing."""
        rng, deck = self._rng, self._draw_top().place
        spot = in_space(deck + self._towards(player, deck) * rng.uniform(0.3, 1.4), rng.uniform(0.1, 0.6))
        times = np.arange(time + 0.5, time + 0.6 + seconds, 0.5).tolist()
        self._reach(player, time, *((when, spot + rng.normal(0, 0.06, 3)) for when in times))
        self._note(Reach(times[-1], "pass", player))

    def put_down(self, time: float, kind: str) -> None:
        """A mug, bowl or phone, anywhere but between the piles and the camera."""
        angle = self._rng.uniform(1.3, 2 * math.pi - 1.3)
        spot = in_space(self._clear_spot(np.array([math.sin(angle), math.cos(angle)]), 2.3))
        self.timeline.props.append(Prop(kind, Track.through((time, spot), (time + 1, spot))))

    def sip(self, time: float, player: int) -> None:
        """Picks up the nearest mug, bowl or phone, and puts it back."""
        body, props = self._bodies[player], self.timeline.props
        near = [n for n, p in enumerate(props) if math.dist(p.track.values[-1][:2], body.seat) < 4.5]
        if near and props[near[0]].track.times[-1] < time:
            track, mouth = props[near[0]].track, body.at(1.2, 0, 3)
            spot = track.values[-1]
            steps = [(time + 0.6, spot), (time + 1.3, mouth), (time + 2.3, mouth), (time + 3, spot)]
            keys = (*zip(track.times, track.values, strict=True), *steps)
            props[near[0]] = Prop(props[near[0]].kind, Track.through(*keys))
            aside = 0.5 * UP + body.right * body.playing_hand * 0.3
            self._reach(player, time, *((when, place + aside) for when, place in steps))

    def _put_away(self, time: float, player: int, number: int) -> float:
        """Takes a mug, bowl or phone off the table, and returns when that is done."""
        kind, track = self.timeline.props[number].kind, self.timeline.props[number].track
        time, lap = max(time, track.times[-1]), self._bodies[player].at(0.5, 0, 1)
        steps = (time + 0.6, track.values[-1]), (time + 1.4, lap)
        keys = *zip(track.times, track.values, strict=True), *steps, (time + 1.6, lap * (5, 5, 0))
        self.timeline.props[number] = Prop(kind, Track.through(*keys))
        self._reach(player, time, *((when, place + 0.5 * UP) for when, place in steps))
        return time + 2

    def fidget(self, time: float, player: int, seconds: float) -> None:
        """A hand wanders between the fan and the table, or rests part of the way in."""
        rng, body = self._rng, self._bodies[player]
        spots = [body.fan + 0.5 * UP, body.at(rng.uniform(2, 3), rng.normal(0, 1), 0.1), body.at(1, 0, 3)]
        spot = pick(rng, [*spots, in_space(self._clear_spot(body.seat), 0.1)])
        times = np.arange(time + 0.6, time + max(0.7, seconds), 0.8).tolist()
        self._reach(player, time, *((when, spot + rng.normal(0, 0.05, 3)) for when in times))

    def sort_fan(self, time: float, player: int, seconds: float) -> None:
        """The free hand goes to the fan, and moves about there."""
        fan, times = self._bodies[player].fan + 0.5 * UP, np.arange(time + 0.4, time + 0.5 + seconds, 0.3)
        self._reach(player, time, *((when, fan + self._rng.normal(0, 0.15, 3)) for when in times.tolist()))

    def _note(self, *reaches: Reach) -> None:
        self.timeline.reaches += reaches

    def _pick_up(self, time: float, player: int, card: Laid) -> float:
        place, leave = in_space(card.place, 0.03), time + 0.75
        pinch = place + in_space(self._towards(player, card.place) * 0.2)
        held = self._in_fan(player, face_up=card.face != "back")
        self._carry(card.face, (leave, level(place, card.turn)), (leave + BACK_HOME, held))
        self._reach(
            player, time, (time + 0.5, pinch), (leave, pinch), end=self._bodies[player].fan + 0.4 * UP
        )
        return leave

    def _reach(
        self,
        player: int,
        time: float,
        *steps: tuple[float, Floats],
        start: Floats | None = None,
        end: Floats | None = None,
        hand: int | None = None,
        grip: Grip | None = None,
    ) -> None:
        """From rest and back, by way of `start` and `end`, which is where a card is taken from or put."""
        body = self._bodies[player]
        hand = hand or body.playing_hand
        rest, home = body.rest(hand), steps[-1][0] + BACK_HOME
        out = [(time, rest)] if start is None else [(time - 0.3, rest), (time, start)]
        back = [(home, rest)] if end is None else [(home, end), (home + 0.35, rest)]
        grip = grip or Grip.invent(self._rng)
        raised = ((when, place + self._rig.hand_height * UP) for when, place in steps)
        self.timeline.movers.append(Arm(player, hand, grip, Track.through(*out, *raised, *back)))

    def _carry(self, face: str, *poses: tuple[float, Floats]) -> None:
        self.timeline.movers.append(Carried(face, Track.through(*poses)))

    def _in_fan(self, player: int, face_up: bool) -> Floats:
        """The pose of a card that stands facing its player, and is face up or down when it is level."""
        body = self._bodies[player]
        tip = np.cross(body.forward, UP)[:2] * (1.1 if face_up else -1.1)
        turn = math.atan2(body.forward[0], -body.forward[1])
        return np.array([*(body.fan + 0.5 * UP + 0.25 * body.forward), turn, *tip])

    def _towards(self, player: int, place: Floats) -> Floats:
        """The direction from a place on the table to the arm that reaches for it."""
        body = self._bodies[player]
        return unit(body.at(0, 2 * body.playing_hand, 0)[:2] - place)

    def _landing(self, card: str) -> Laid:
        x, y = self._pile + self._rng.normal(0, self._rig.looseness, 2).clip(-0.5, 0.5)
        return Laid(card, x, y, self._rng.normal(self._pile_turn, self._rig.twist))

    def _draw_top(self) -> Laid:
        return (self.timeline.layout.draws or (Laid("back", *self._rig.draw, 0),))[-1]

    def _uncover_next_back(self, time: float) -> None:
        *rest, _ = self.timeline.layout.draws
        following = rest[-1].moved(self._rng.normal(0, 0.012, 2), self._rng.normal(0, 0.025))
        self.timeline.lay_out(time, draws=(*rest, following._replace(face=self._next_back())))

    def _clear_spot(self, towards: Floats, room: float = 1.7) -> Floats:
        spots = (unit(towards) * distance for distance in np.arange(1, 30, 0.1))
        return np.asarray(next(spot for spot in spots if self._is_clear(spot, room)))

    def _is_clear(self, spot: Floats, room: float) -> bool:
        layout = self.timeline.layout
        taken = [
            self._pile,
            np.array(self._rig.draw),
            *(card.place for card in layout.others + layout.leftovers),
        ]
        taken += [prop.track.values[-1][:2] for prop in self.timeline.props]
        return all(math.dist(spot, at) > room for at in taken)


def in_space(place: Floats, height: float = 0.0) -> Floats:
    return np.array([place[0], place[1], height])


def level(place: Floats, turn: float) -> Floats:
    """The pose of a level card."""
    return np.array([*place, turn, 0, 0])


def _lean(turn: float) -> float:
    """The shortest turn that lines two cards up, either way round."""
    return (turn + math.pi / 2) % math.pi - math.pi / 2
