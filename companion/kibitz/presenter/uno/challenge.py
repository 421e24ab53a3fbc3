"""The words for what the table has to settle: a challenge, and a forgotten UNO call."""

from kibitz.i18n import _, ngettext
from kibitz.journal import Change
from kibitz.presenter.format import colour_name, sentences
from kibitz.presenter.uno.narration import this_round
from kibitz.presenter.uno.turn import is_doubtful
from kibitz.rules import events as ev
from kibitz.rules.uno import Owed, State
from kibitz.scanning.private_scan import Progress
from kibitz.session.corrections import add
from kibitz.session.snapshot import Snapshot
from kibitz.session.uno.corrections import date_back


def what_to_look_for(owed: Owed) -> str:
    if owed.colour_before and owed.wilds_are_guilty:
        sought = _("Is there a {colour} card, or any wild? Numbers don’t matter.")
    elif owed.colour_before:
        sought = _("Is there a {colour} card? Numbers don’t matter.")
    elif owed.wilds_are_guilty:
        sought = _("Is there any wild?")
    else:
        return _("There was no colour to match, so it can’t have been a bluff.")
    look = _("{player}, look at {other}’s hand.").format(player=owed.victim, other=owed.by)
    return sentences(look, sought.format(colour=colour_name(owed.colour_before or "")))


def verdict_cost(owed: Owed, guilty: bool) -> str:
    if owed.until_colour:
        told = (
            _("{other} draws until the colour comes.")
            if guilty
            else _("{player} draws until the colour comes, then 2 more.")
        )
        return told.format(player=owed.victim, other=owed.by)
    player, count = (owed.by, owed.count) if guilty else (owed.victim, owed.count + 2)
    return _("{player} draws {count}.").format(player=player, count=count)


def scan_title(owed: Owed) -> str:
    return _("{player}, show the camera your whole hand").format(player=owed.by)


def scan_advice(progress: Progress) -> str:
    """What the player should do next in a private scan. It never names a card."""
    seen, wanted = progress.seen, progress.wanted
    if progress.starting:
        return _("Looking…")
    if progress.on_pile:
        return _("Move your cards away from the pile")
    if seen == wanted:
        return _("Hold them still and close together")
    if seen + progress.unmoved == wanted:
        return _("If those are your cards, move them a little")
    if seen < wanted:
        told = ngettext("I can read {count} of {wanted} card", "I can read {count} of {wanted} cards", wanted)
    else:
        told = ngettext(
            "I see {count} card, but counted {wanted}", "I see {count} cards, but counted {wanted}", seen
        )
    return told.format(count=seen, wanted=wanted)


def catch_question(caught: str) -> str:
    return _("Ask the table: did {player} say UNO?").format(player=caught)


def has_called(snapshot: Snapshot[State], player: str) -> bool:
    """Whether the player's last call still stands, whatever our count of their hand may be.

    It lapses when they gain a card, or lay a second one.
    """
    laid = 0
    for move in reversed(this_round(snapshot.replay.moves)):
        if move.event == ev.Uno(player):
            return True
        change = move.after.hand(player) - move.before.hand(player)
        laid -= change
        if change > 0 or laid > 1:
            break
    return False


def catch_edits(snapshot: Snapshot[State], catch: ev.Catch, tapped: float) -> tuple[Change, ...]:
    """The lines for a catch that was tapped at that time; none if it has no grounds.

    Where our count is in doubt, the table's word that the player held one card is taken.
    """
    if edit := date_back(snapshot.replay.moves, catch, tapped):
        return (edit,)
    penalty, caught = snapshot.state.rules.catch_penalty, catch.caught
    if penalty and snapshot.state.turn and is_doubtful(snapshot, caught) and not has_called(snapshot, caught):
        return add(ev.Count(catch.caught, 1)), add(ev.Penalty(catch.caught, penalty))
    return ()


def catch_refused(caught: str) -> str:
    return _("It only counts just after {player} goes down to one card, before the next move.").format(
        player=caught
    )


def catch_made(state: State, caught: str) -> str:
    return _("Caught! {player} draws {count}.").format(player=caught, count=state.rules.catch_penalty)
