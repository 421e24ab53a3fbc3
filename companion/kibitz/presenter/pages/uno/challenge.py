"""The two things that the table has to settle: a challenge, and a forgotten UNO call."""

import time
from functools import partial
from typing import Any

from kibitz.i18n import _, ngettext
from kibitz.presenter.context import logging
from kibitz.presenter.format import sentences
from kibitz.presenter.host import PHONE, CameraChoice, HandClaim
from kibitz.presenter.pages.asking import Message
from kibitz.presenter.pages.camera.looking import Looking, size_of
from kibitz.presenter.pages.kit import (
    bird,
    colour_key,
    column,
    cover,
    grid,
    heading,
    note,
    paragraph,
    player_grid,
    primary,
    row,
    sheet,
    stepper,
)
from kibitz.presenter.pages.parts import Align, Button, CameraView, Outline, PageView, Part, Style, Text
from kibitz.presenter.pages.table.moves import confirm
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.pages.uno.corrections import MOST_CARDS
from kibitz.presenter.uno.challenge import (
    catch_edits,
    catch_made,
    catch_question,
    catch_refused,
    scan_advice,
    scan_title,
    verdict_cost,
)
from kibitz.presenter.uno.narration import verdict_title
from kibitz.rules.events import Catch, Count, Uno, Verdict
from kibitz.rules.uno import Owed, State
from kibitz.rules.uno.examples import challenged_table
from kibitz.scanning.private_scan import PrivateScan
from kibitz.session.camera import Scan
from kibitz.session.corrections import preview
from kibitz.session.session import Snapshot


class PrivateLook(Looking):
    """The private scan of a challenged hand. With no camera chosen, it uses the device's first.

    No picture is drawn and no card is named. Only the verdict is logged, and not even that where only the
    score is kept: the challenge is then at a `made_up` table.
    """

    def __init__(self, table: GamePage, made_up: State | None = None) -> None:
        super().__init__(table.nav, table.snapshot.settings.camera)
        self._table, self._made_up, self._scan = table, made_up, PrivateScan()
        assert self._state.owed is not None
        self._owed: Owed = self._state.owed
        self.guilty: bool | None = None
        self._judged = False
        self.advice, self.plan = _("Looking…"), CameraView()
        self._other_count = 0

    @property
    def _state(self) -> State:
        return self._made_up or self._table.snapshot.state

    def opened(self) -> None:
        if self.source:
            super().opened()
        else:
            self.nav.run_in_background(self.nav.host.device.cameras, self._found)

    def _found(self, cameras: list[CameraChoice]) -> None:
        sources = [PHONE] * self.nav.host.has_phone + [camera.source for camera in cameras]
        if not sources:
            self.blind(_("There is no camera here."))
        elif self.is_open:
            self.use(sources[0])

    def describe(self) -> PageView:
        if self.guilty is not None:
            return self._verdict(self.guilty)
        how = _("Fan it out in the purple part, with every corner showing. Everyone else, look away!")
        claim = HandClaim(self._owed.by, self._other_count)
        vouch = partial(self.nav.host.tell, claim) if claim.count else None
        return cover(
            Text(scan_title(self._owed), Style.TITLE, align=Align.CENTRE),
            paragraph(sentences(how, _("No picture and no card is kept.")), "mist", Align.CENTRE),
            grid([self.plan], 1, 200),
            Text(self.advice, Style.TITLE, "gold", Align.CENTRE),
            row(
                None if self._made_up else Button(_("That’s my whole hand"), vouch, "check"),
                Button(_("Let the challenger look instead"), self.close),
            ),
        )

    def _verdict(self, guilty: bool) -> PageView:
        """Returns the verdict. The camera stays borrowed, so that no preview catches the hand going down."""
        return cover(
            bird(height=150),
            Text(verdict_title(guilty), Style.HERO, "gold", Align.CENTRE),
            Text(verdict_cost(self._owed, guilty), Style.TITLE, align=Align.CENTRE),
            column(primary(_("Hand’s down, carry on"), self.close), width=340),
        )

    def wants_look(self) -> bool:
        return not self._judged

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._state.owed != self._owed and not self._judged:
            self.close()

    def blind(self, why: str) -> None:
        self.change(advice=why)

    def seen(self, look: Scan) -> None:
        size, pile = size_of(look), self.nav.session.camera.piles.discard
        progress = self._scan.look(self._state, look[1], pile, size)
        if progress.guilty is not None:
            self._judge(progress.guilty)
            return
        outlines = [Outline(one, "good") for one in progress.outlines]
        outlines += [Outline(one, "alert") for one in progress.on_pile]
        plan, other = CameraView(size, tuple(outlines), progress.zone), progress.seen != progress.wanted
        self.change(plan=plan, advice=scan_advice(progress), _other_count=progress.seen if other else 0)

    def _judge(self, guilty: bool) -> None:
        self._judged = True
        if self._made_up:
            self.change(guilty=guilty)
            self._table.say(sentences(verdict_title(guilty), verdict_cost(self._owed, guilty)))
        else:
            edits = logging(Verdict(guilty)).edits
            self.nav.edit(*edits, then=lambda _saved: self.change(guilty=guilty), otherwise=self._unsaved)

    def _unsaved(self, error: BaseException) -> None:
        self.close()
        self.nav.complain(error)


class UnfollowedChallenge(TableSheet):
    """Asks what a private scan needs to know, in a game of which only the score is kept."""

    player = challenger = ""
    count = 5

    def describe(self) -> PageView:
        state: State = self.state
        if not self.player:
            choices = player_grid(state.sheet, lambda name: self.change(player=name), state.players)
            return sheet(_("Who may be bluffing?"), choices)
        if not self.challenger:
            others = [name for name in state.players if name != self.player]
            choices = player_grid(state.sheet, lambda name: self.change(challenger=name), others)
            return sheet(_("Who challenges?"), choices)
        colours = (colour for side in state.edition.sides.values() for colour in side)
        keys = [colour_key(colour, partial(self._scan, colour)) for colour in colours]
        held = _("How many cards has {player}?").format(player=self.player)
        return sheet(
            _("Challenge!"),
            stepper(held, "", self.count, 1, MOST_CARDS, lambda count: self.change(count=count)),
            heading(_("What was the colour before that card?")),
            grid(keys, 4, 64),
        )

    def _scan(self, colour: str) -> None:
        if made_up := challenged_table(self.state, self.player, self.challenger, colour, self.count):
            self.close()
            self.nav.open(PrivateLook(self.table, made_up))
        else:
            self.nav.toast(_("There is nothing to challenge."))


def ask_challenger(table: GamePage, claim: HandClaim) -> None:
    """Asks the challenger to agree to the count, if this screen is theirs or the whole table's."""
    owed, nav = table.snapshot.state.owed, table.nav
    if owed and owed.by == claim.player and nav.player in ("", owed.victim):
        for earlier in [one for one in nav.sheets if isinstance(one, ClaimedCount)]:
            earlier.close()
        nav.open(ClaimedCount(table, claim))


class ClaimedCount(TableSheet):
    """A hand with a card held back would be cleared, so only the challenger can change its count."""

    def __init__(self, table: GamePage, claim: HandClaim) -> None:
        super().__init__(table)
        self._claim, self._asked_at = claim, self.state

    def show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.state != self._asked_at:
            self.close()

    def describe(self) -> PageView:
        player, count = self._claim.player, self._claim.count
        title = ngettext(
            "{challenger}, does {player} hold {count} card?",
            "{challenger}, does {player} hold {count} cards?",
            count,
        ).format(challenger=self.state.owed.victim, player=player, count=count)
        text = _("I counted {count}. Count the backs yourself.").format(count=self.state.hand(player))
        agree = Button(_("Yes"), self.leaving(partial(self.table.tell, Count(player, count))), "check")
        return sheet(title, paragraph(text), foot=[Button(_("No"), self.close, "close"), agree])


class Caught(TableSheet):
    """Asks who forgot to say UNO, and who noticed. On a player's own phone, that is its player.

    Every player is offered, so that the list says nothing about who is on one card.
    """

    def __init__(self, table: GamePage) -> None:
        super().__init__(table)
        self._tapped, self.caught = time.time(), ""
        self._over = table.view.prompt.id
        """The prompt that it was opened over. On a player's phone it gives way to any later one of theirs."""

    def show(self, snapshot: Snapshot[Any]) -> None:
        prompt = self.table.view.prompt
        is_asked = self.nav.player and prompt.groups and prompt.id != self._over
        self.close() if is_asked or not self.table.view.in_round else self.rebuild()

    def describe(self) -> PageView:
        state, own = self.state, self.nav.player
        if not self.caught:
            others = [name for name in state.playing if name != own]
            choices = player_grid(state.sheet, lambda name: self.change(caught=name), others)
            return sheet(_("Who didn’t say UNO?"), choices)
        catchers = [own] if own else [name for name in state.playing if name != self.caught]
        said = Button(_("{player} did say it").format(player=self.caught), self._called)
        body: list[Part]
        if len(catchers) == 1:
            body = [primary(_("No, caught!"), partial(self._catch, catchers[0]))]
        else:
            body = [note(_("If not, who noticed first?")), player_grid(state.sheet, self._catch, catchers)]
        return sheet(catch_question(self.caught), *body, foot=[said])

    def _called(self) -> None:
        self.close()
        if self.caught in self.state.catchable and not self.nav.player:
            self.table.tell(Uno(self.caught))

    def _catch(self, catcher: str) -> None:
        self.close()
        nav, snapshot = self.nav, self.table.snapshot
        edits = catch_edits(snapshot, Catch(catcher, self.caught), self._tapped)
        # A player's phone has no say over other players' moves.
        if not edits or (nav.player and not preview(snapshot.replay, edits).harmless):
            nav.open(Message(nav, _("No penalty this time"), catch_refused(self.caught)))
        else:
            confirm(nav, *edits)
            if not nav.sheets:
                nav.toast(catch_made(snapshot.state, self.caught))
