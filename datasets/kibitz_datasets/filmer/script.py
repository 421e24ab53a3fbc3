"""Acts a simulated round out at the table, with everything that real players add to it."""

from dataclasses import dataclass, replace

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.notation import format_event
from kibitz.rules.steps import Do
from kibitz_datasets.filmer.gestures import Gestures
from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Timeline
from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.simulators.uno import UnoSimulator


@dataclass(frozen=True)
class Manners:
    """Chances for each play, unless it says otherwise."""

    pause: tuple[float, float] = (0.6, 1.4)
    """Seconds between one move and the start of the next."""
    quick: float = 0.0
    hover: float = 0.0
    squaring: float = 0.0
    foul: float = 0.0
    dropped: float = 0.0
    fidget: float = 0.0
    lamp: float = 0.0
    bump: float = 0.0
    mug: float = 0.0
    stuck: float = 0.0
    """For each draw: two cards come up, and one is put back."""
    early_reshuffle: float = 0.0
    hidden: float = 0.0
    """The camera is covered for the whole play, so that its card is never seen to land."""
    sip: float = 0.0
    thinking: float = 0.0
    """A long pause."""
    resting: float = 0.0
    """The hand stays on its card for some seconds."""
    helping: float = 0.0
    """For each draw or penalty: the player before deals it."""
    third_pile: float = 0.0
    """For the round."""
    laying_out: bool = False
    """The losers lay their cards out to be counted."""
    dealing: float = 0.0
    """For the round: the deal is in the film."""
    box: float = 0.0
    """For the round: the deck's box lies beside the draw pile."""
    crossing: float = 0.0
    """The card is carried low over the draw pile."""
    lingering: float = 0.0
    """Somebody's hand stays by the draw pile, and takes nothing."""
    chatting: float = 0.0
    """Play stops for up to half a minute."""
    slowly: float = 0.0
    """For each penalty: its cards are picked up with seconds between them."""


CALM = Manners()
LIVELY = Manners(
    quick=0.18,
    hover=0.05,
    squaring=0.03,
    foul=0.02,
    dropped=0.01,
    fidget=0.5,
    lamp=0.02,
    bump=0.02,
    mug=0.01,
    stuck=0.03,
    early_reshuffle=0.006,
    hidden=0.004,
    sip=0.06,
    thinking=0.03,
    resting=0.008,
    helping=0.15,
    third_pile=0.15,
    dealing=0.5,
)
FAMILY = replace(LIVELY, laying_out=True, box=0.3, crossing=0.08, lingering=0.4, chatting=0.008, slowly=0.25)
"""Lively play, with the habits that mislead a count, and with the round's ending."""
LIES_OUT = 12.0
"""Seconds for which the losers' cards lie there to be counted."""
SITS_BACK = 3.0
"""Seconds after the last of them at which hands, which may hide some, are taken out of the way."""


class Script:
    def __init__(self, simulator: UnoSimulator, rig: Rig, manners: Manners, rng: Rng) -> None:
        self.lines: list[str] = []
        """The true log, without its header."""
        self._simulator, self._manners, self._rng = simulator, manners, rng
        self._hands = Gestures(rig, rng, self._next_back)
        self._state = simulator.state
        self._time = 0.5
        self._lain = 0.0
        """Seconds for which the card just played lay under its player's hand."""
        self._last_player: str | None = None

    def act(self, rounds: int = 1) -> Timeline:
        for number in range(rounds):
            if number:
                self._time = self._hands.clear_table(
                    self._time + LIES_OUT, self._seat(self._state.next_dealer)
                )
            self._act_round()
            if self._hands.timeline.layout.leftovers:
                self._hands.sit_back(self._time + SITS_BACK, LIES_OUT - SITS_BACK)
        if self._manners.laying_out and not self._state.keeps_points:  # there is nothing to count
            self._time = self._hands.clear_table(self._time + 4, self._seat(self._state.next_dealer)) - 4
        self._hands.timeline.seconds = self._time + (LIES_OUT if self._manners.laying_out else 2.5)
        return self._hands.timeline

    def _act_round(self) -> None:
        for event in self._simulator.round():
            after = self._simulator.state
            thinned = len(after.discards) < len(self._state.discards) and not isinstance(event, ev.Deal)
            if thinned or isinstance(event, ev.Reshuffle):
                self._reshuffle()
            self._lain = 0.0
            self._perform(event)
            self._state = after
            lain = f" lain={self._lain:.1f}" if self._lain else ""
            self.lines.append(f"{format_event(event)}  # t={self._time:.1f}{lain}")
            down = dict(after.left_cards) if self._manners.laying_out else {}
            fans = tuple(
                len(self._simulator.hands.get(name, ())) * (name not in down) for name in after.players
            )
            self._hands.timeline.lay_out(self._time + 0.4 * (not isinstance(event, ev.Play)), fans=fans)

    def _perform(self, event: ev.Event) -> None:
        hands, seat = self._hands, self._seat
        match event:
            case ev.Deal():
                self._state = self._simulator.state
                self._deal(seat(self._state.dealer))
            case ev.Flip() if self._state.turned_by:
                self._time = hands.turn_over(self._after_pause(), seat(self._state.turned_by), event.card)
                self._last_player = None
            case ev.Flip():
                self._time = hands.flip(self._after_pause(), seat(self._state.dealer), event.card)
                if self._simulator.state.top is None:  # it goes back into the deck
                    self._time = hands.take_back(self._time + 1.5, seat(self._state.dealer))
            case ev.Discard():
                for card in event.cards:
                    self._time = hands.play(self._time + 1, seat(event.player), card)
            case ev.Play():
                self._play(event.player, event.card)
            case ev.PlaySeveral():
                for card in event.cards:
                    self._play(event.player, card)
            case ev.Draw():
                self._draw(event.player, event.count)
                if not self._state.rules.draw_to_match and self._by_chance(
                    "stuck", "two cards stick together"
                ):
                    self._time = hands.draw(self._time + 1, seat(event.player), putting_back=True)
            case ev.Left() if self._manners.laying_out:
                self._time = hands.lay_out_hand(self._after_pause(), seat(event.player), event.cards)
            case ev.Challenge():
                self._time += self._rng.uniform(3, 6)
            case ev.Take() if self._simulator.taken:
                self._draw(event.player, pick(self._rng, [1, self._simulator.taken]))

    def _deal(self, dealer: int) -> None:
        hands = self._hands
        if self._by_chance("third_pile", "spare cards lie face up"):
            hands.leave_about(0, pick(self._rng, ["back", "red-3", "wild"]))
        if self._manners.box and self._by_chance("box", "the box is on the table"):
            hands.put_box_down(0)
        if self._by_chance("dealing", "the deal"):
            self._time = hands.deal(self._time, dealer, laps=3)
        self._time = hands.set_down_deck(self._time, dealer)

    def _draw(self, player: str, reaches: int) -> None:
        self._time = self._after_pause()
        helper, seat = self._last_player, self._seat(player)
        helped = helper not in (None, player) and self._by_chance("helping", f"{helper} deals to {player}")
        slowly = reaches > 1 and self._manners.slowly and self._by_chance("slowly", f"{player} is slow")
        for reach in range(reaches):
            start = self._time + (self._rng.uniform(1, 3) if slowly else 0.45) * bool(reach)
            self._time = self._hands.draw(
                start, self._seat(helper) if helped else seat, to=seat if helped else None
            )
        self._last_player = None

    def _play(self, player: str, card: str) -> None:
        hands, state = self._hands, self._state
        self._interlude(player)
        quick = self._last_player not in (None, player) and self._by_chance("quick", "a quick play")
        start = self._time + self._rng.uniform(0.15, 0.4) if quick else self._after_pause()
        takes = Do.TAKE_TOP in state.effect(card).does and len(self._simulator.state.discards) == len(
            state.discards
        )
        if not takes and not quick and self._by_chance("resting", "a hand rests on the pile"):
            self._time = hands.rest_on_pile(start, self._seat(player), card, self._rng.uniform(3, 17)) + 0.5
            self._lain = self._time - start - 0.5
        else:
            crossing = self._manners.crossing and self._by_chance("crossing", "a card crosses the draw pile")
            self._time = hands.play(start + 0.5 * takes, self._seat(player), card, takes, bool(crossing))
        self._last_player = player
        if not quick and self._by_chance("hidden", "the camera is covered"):
            hands.timeline.blackouts.append((start, self._time + 0.8))
            self._time, self._last_player = self._time + 0.8, None

    def _interlude(self, player: str) -> None:
        """What happens while the table waits for this player."""
        hands, rng, seat, started = self._hands, self._rng, self._seat(player), self._time
        anyone = int(rng.integers(len(self._state.players)))
        held = self._simulator.hands[player]
        if self._by_chance("lamp", "the light changes"):
            hands.timeline.lamps.append(self._time + rng.uniform(0, 1.5))
        if self._by_chance("bump", "the camera is bumped"):
            hands.timeline.bumps.append(self._time + rng.uniform(0, 1.5))
        if self._by_chance("mug", "a mug is put down"):
            hands.put_down(self._time, "mug")
        if anyone != seat and rng.random() < self._manners.fidget:
            hands.fidget(self._time + 0.5, anyone, rng.uniform(0.5, 1.5))
        elif anyone != seat and self._by_chance("sip", "somebody picks up a mug"):
            hands.sip(self._time + 0.5, anyone)
            self._time += 2
        elif anyone != seat and self._manners.lingering and self._by_chance("lingering", "a hand lingers"):
            hands.linger(self._time + 0.5, anyone, rng.uniform(0.3, 2.5))
        if self._manners.chatting and self._by_chance("chatting", "the table chats"):
            self._time += rng.uniform(10, 30)
        if self._by_chance("thinking", f"{player} thinks"):
            hands.fidget(self._time + 0.5, anyone, wait := rng.uniform(3, 10))
            self._time += wait
        if self._by_chance("hover", f"{player}'s hand hovers"):
            self._time = hands.hover(self._after_pause(), seat, pick(rng, [None, *held[:1]]))
        if self._by_chance("squaring", "the pile is squared up"):
            self._time = hands.square_up(self._after_pause(), anyone)
        if self._by_chance("early_reshuffle", "the discards are put away early"):
            self._time = hands.square_up(self._after_pause(), anyone, keep=1)
        if held and self._by_chance("dropped", f"{player} drops a card"):
            self._time = hands.drop(self._after_pause(), seat, pick(rng, held))
        if rng.random() < self._manners.foul:
            self._foul(player)
        if self._time != started:
            self._last_player = None

    def _foul(self, player: str) -> None:
        """A card that does not match, or one played out of turn. The table objects, and it is taken back."""
        state = self._state
        offender = player if self._rng.random() < 0.6 else pick(self._rng, state.playing)
        for card in self._simulator.hands[offender]:
            play = ev.Play(offender, card)
            # Only a foul that is plain to a camera: a wild's colour is spoken, and a foul needs no excuse.
            plain = state.top and not state.top.startswith("wild") and not state.drawn and not state.owed
            if plain and uno.apply(state, play)[1] and (offender == player or uno.fits(state, card)):
                self._time = self._hands.play(self._after_pause(), self._seat(offender), card)
                self.lines.append(f"{format_event(play)}  # t={self._time:.1f} foul")
                self._time = self._hands.take_back(self._after_pause() + 1, self._seat(offender))
                self.lines.append(f"# at {self._time:.1f} s: {offender} takes it back")
                return

    def _reshuffle(self) -> None:
        if len(self._hands.timeline.layout.discards) > 1:
            self._time = self._hands.reshuffle(self._after_pause(), self._seat(self._state.dealer))
            self._last_player = None

    def _next_back(self) -> str:
        hidden = self._state.hidden_deck
        return pick(self._rng, list(hidden.kinds)) if hidden else "back"

    def _by_chance(self, what: str, remark: str) -> bool:
        happens = bool(self._rng.random() < getattr(self._manners, what))
        if happens:
            self.lines.append(f"# at {self._time:.1f} s: {remark}")
        return happens

    def _after_pause(self) -> float:
        return self._time + self._rng.uniform(*self._manners.pause)

    def _seat(self, player: str | None) -> int:
        return self._state.players.index(player)
