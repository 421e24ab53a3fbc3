"""The one thing worth asking: where the nearest rivals disagree about the latest move."""

from kibitz.follow.questions import NO, YES, Doubt, Topic, likeliest_for_each
from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Hypothesis, Note, differences, lines_for
from kibitz.i18n import _
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, spoken

PLAUSIBLE = 4.0


def doubt_about(clue: int, chosen: Hypothesis, hypotheses: list[Hypothesis]) -> Doubt[Hypothesis] | None:
    hypotheses = [hypothesis for hypothesis in hypotheses if hypothesis.cost - chosen.cost < PLAUSIBLE]
    for rival in hypotheses:
        if rival.cost - chosen.cost > costs.ASK:
            break
        mine, theirs = differences(chosen, rival)
        # An older disagreement has had its question already.
        if {note.clue.id for note in mine + theirs} == {clue} and (
            doubt := _doubt(clue, chosen, rival, mine, theirs, hypotheses)
        ):
            return doubt
    return None


def _doubt(
    clue: int,
    chosen: Hypothesis,
    rival: Hypothesis,
    mine: list[Note],
    theirs: list[Note],
    hypotheses: list[Hypothesis],
) -> Doubt[Hypothesis] | None:
    ours, other = _play(chosen, clue), _play(rival, clue)
    plays = [(play, hypothesis) for hypothesis in (chosen, *hypotheses) if (play := _play(hypothesis, clue))]
    if ours and other and ours.card != other.card:
        cards = likeliest_for_each(
            [(play.card, hypothesis) for play, hypothesis in plays if play.card != UNKNOWN]
        )
        if len(cards) > 1:
            return Doubt(clue, Topic.CARD, _("Which card was that?"), cards)
    if isinstance(ours, ev.Play) and isinstance(other, ev.Play) and ours.player != other.player:
        players = likeliest_for_each(
            [(play.player, hypothesis) for play, hypothesis in plays if isinstance(play, ev.Play)]
        )
        text = _("Who played that card?") if ours.card == UNKNOWN else _("Who played the {card}?")
        return Doubt(clue, Topic.PLAYER, text.format(card=spoken(ours.card)), players)
    for notes, yes, no in ((mine, chosen, rival), (theirs, rival, chosen)):
        for note in reversed(notes):
            if isinstance(note.event, ev.Swap | ev.Choose):
                return Doubt(
                    clue,
                    Topic.PLAYER,
                    _("Whom did {player} choose?").format(player=note.event.player),
                    _chosen(clue, hypotheses),
                )
            if isinstance(note.event, ev.Draw) and not chosen.sees_draws:
                continue  # it could be asked at every turn
            if whether := _whether(note.event):
                if isinstance(note.event, ev.Count):
                    yes, no = no, yes
                return Doubt(
                    clue, Topic.EVENT, whether, {YES: yes, NO: no} if yes is chosen else {NO: no, YES: yes}
                )
    return None


def _play(hypothesis: Hypothesis, clue: int) -> ev.Play | ev.Flip | None:
    last = lines_for(hypothesis, clue)[:1]
    return next((event for event, _ in last if isinstance(event, ev.Play | ev.Flip)), None)


def _chosen(clue: int, hypotheses: list[Hypothesis]) -> dict[str, Hypothesis]:
    events = [(event, hypothesis) for hypothesis in hypotheses for event, _ in lines_for(hypothesis, clue)]
    return likeliest_for_each(
        [(event.other, hypothesis) for event, hypothesis in events if isinstance(event, ev.Swap | ev.Choose)]
    )


def _whether(event: ev.Event) -> str | None:
    match event:
        case ev.Play(card=card) if card == UNKNOWN:
            return _("Did {player} play a card?").format(player=event.player)
        case ev.Play():
            return _("Did {player} play a {card}?").format(player=event.player, card=spoken(event.card))
        case ev.Penalty():
            return _("Did {player} take extra cards?").format(player=event.player)
        case ev.Draw():
            return _("Did {player} draw?").format(player=event.player)
        case ev.Challenge():
            return _("Did {player} challenge?").format(player=event.player)
        case ev.Count(count=count) if count > 1:
            return _("Did {player} pick up the penalty cards?").format(player=event.player)
    return None
