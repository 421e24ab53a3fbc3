"""UNO's moves in plain words, for the list of moves."""

from collections.abc import Sequence

from kibitz.i18n import _, ngettext
from kibitz.journal import Move
from kibitz.presenter.format import (
    capital,
    cards_counted,
    colour_name,
    number,
    rule_in_words,
    sentences,
)
from kibitz.presenter.narration import cards_listed, describe_common
from kibitz.rules import events as ev
from kibitz.rules.cards import DARK, Card, face_of, spoken
from kibitz.rules.steps import describe as describe_step
from kibitz.rules.uno import State

ANNOUNCED = ev.AnnounceCard | ev.AnnounceEvery | ev.AnnounceRule | ev.AnnounceText


def this_round(moves: Sequence[Move[State]]) -> Sequence[Move[State]]:
    dealt = (place for place in range(len(moves) - 1, -1, -1) if isinstance(moves[place].event, ev.Deal))
    return moves[next(dealt, 0) :]


def top_move(moves: Sequence[Move[State]]) -> Move[State] | None:
    """The move, among these, that laid the top card."""
    laid = (move for move in reversed(moves) if isinstance(move.event, ev.Play | ev.Flip | ev.SetTop))
    return next((move for move in laid if move.event.card == moves[-1].after.top), None)


def card_name(state: State, card: Card) -> str:
    """The card's spoken name, or the title that a player wrote on it."""
    return spoken(card, state.deck.titles.get(card))


def face_name(state: State, card: Card) -> str:
    """Returns what the card is called, whatever its colour."""
    return state.deck.titles.get(card) or spoken(face_of(card))


def verdict_title(guilty: bool) -> str:
    return _("It was a bluff!") if guilty else _("Fair play!")


def written_parts(event: ev.Event) -> tuple[str, str]:
    """What a Remix card or rule is called, and what it does."""
    match event:
        case ev.AnnounceCard(card=card, steps=steps) | ev.Write(card, steps):
            return capital(spoken(card, event.title)), sentences(*map(describe_step, steps))
        case ev.AnnounceEvery(face=face, steps=steps):
            return _("After every {face}").format(face=spoken(face)), sentences(*map(describe_step, steps))
        case ev.AnnounceRule(name=name, value=value):
            return rule_in_words(name, value), ""
        case ev.AnnounceText(text=text):
            return text, ""
    return "", ""


def written(event: ev.Event) -> str:
    """A Remix card or rule in full; empty for any other event."""
    name, effect = written_parts(event)
    return _("{name}: {effect}").format(name=name, effect=effect) if effect else name


def describe(move: Move[State]) -> str:
    told = _play(move) or _score(move) or _correction(move.event) or _writing(move.event)
    return told or describe_common(move)


def _play(move: Move[State]) -> str:
    match move.event:
        case ev.Deal():
            told = _("{player} dealt round {number}")
            return told.format(player=move.after.dealer, number=move.after.round_number)
        case ev.Play(player, card):
            return _("{player} played {card}").format(player=player, card=card_name(move.before, card))
        case ev.Flip(card):
            return capital(_("{card} was turned up").format(card=card_name(move.after, card)))
        case ev.PlaySeveral(player, cards):
            return _("{player} played {cards}").format(player=player, cards=cards_listed(cards))
        case ev.Draw(player, count):
            told = ngettext("{player} drew {count} card", "{player} drew {count} cards", count)
            return told.format(player=player, count=count)
        case ev.Pass(player):
            return _("{player} passed").format(player=player)
        case ev.Take(player):
            return _("{player} took the cards owed").format(player=player)
        case ev.NameColour(player, colour):
            return _("{player} picked {colour}").format(player=player, colour=colour_name(colour))
        case ev.Challenge(player):
            return _("{player} challenged").format(player=player)
        case ev.Verdict(guilty) if move.before.question:
            return _("The dare was not done") if guilty else _("The dare was done")
        case ev.Verdict(guilty):
            return _("It was a bluff") if guilty else _("It was no bluff")
        case ev.Show(player):
            return _("{player} showed their hand").format(player=player)
        case ev.Cut(player, card):
            return _("{player} cut {card}").format(player=player, card=card_name(move.before, card))
        case ev.Uno(player):
            return _("{player} called UNO").format(player=player)
        case ev.Catch(player, caught):
            return _("{player} caught {other} not calling UNO").format(player=player, other=caught)
        case ev.Swap(player, other):
            return _("{player} swapped hands with {other}").format(player=player, other=other)
        case ev.Choose(player, other):
            return _("{player} chose {other}").format(player=player, other=other)
        case ev.Discard(player, cards):
            told = _("{player} put down {cards}") if cards else _("{player} put down nothing more")
            return told.format(player=player, cards=cards_listed(cards))
        case ev.Give(player, card):
            return _("{player} handed over {card}").format(player=player, card=spoken(card))
    return ""


def _score(move: Move[State]) -> str:
    match move.event:
        case ev.Wins(player):
            return _("{player} won the round").format(player=player)
        case ev.Left(player, cards):
            points = sum(map(move.before.deck.points, cards))
            if player:
                told = ngettext(
                    "{player} had {cards} left, worth {count} point",
                    "{player} had {cards} left, worth {count} points",
                    points,
                )
            else:
                told = ngettext(
                    "The others had {cards} left, worth {count} point",
                    "The others had {cards} left, worth {count} points",
                    points,
                )
            return told.format(player=player, cards=cards_counted(len(cards)), count=number(points))
        case ev.LeftPoints(player, points):
            told = ngettext(
                "{player} was left with {count} point", "{player} was left with {count} points", points
            )
            return told.format(player=player, count=number(points))
        case ev.Points(player, points):
            told = ngettext("{player} won {count} point", "{player} won {count} points", points)
            return told.format(player=player, count=number(points))
        case ev.StarCards(player, count):
            told = ngettext("{player} holds {count} star card", "{player} holds {count} star cards", count)
            return told.format(player=player, count=count)
    return ""


def _correction(event: ev.Event) -> str:
    match event:
        case ev.Count(player, count):
            told = ngettext(
                "{player} was counted at {count} card", "{player} was counted at {count} cards", count
            )
            return told.format(player=player, count=count)
        case ev.Penalty(player, count):
            told = ngettext(
                "{player} took {count} card as a penalty", "{player} took {count} cards as a penalty", count
            )
            return told.format(player=player, count=count)
        case ev.SetTop(card):
            return _("The top card was set to {card}").format(card=spoken(card))
        case ev.SetColour(colour):
            return _("The colour was set to {colour}").format(colour=colour_name(colour))
        case ev.SetDirection(clockwise):
            return (
                _("Play was set to go clockwise") if clockwise else _("Play was set to go counterclockwise")
            )
        case ev.SetSide(side):
            return _("The dark side was put in play") if side == DARK else _("The light side was put in play")
        case ev.Join(player, after, int(count)):
            told = ngettext(
                "{player} sat down after {other}, and was dealt {count} card",
                "{player} sat down after {other}, and was dealt {count} cards",
                count,
            )
            return told.format(player=player, other=after, count=count)
        case ev.Join(player, after):
            return _("{player} sat down after {other}").format(player=player, other=after)
        case ev.Leave(player):
            return _("{player} left the table").format(player=player)
        case ev.HandSize(player, count):
            if count is None:
                return _("{player} is dealt a full hand").format(player=player)
            told = ngettext("{player} is dealt {count} card", "{player} is dealt {count} cards", count)
            return told.format(player=player, count=count)
    return ""


def _writing(event: ev.Event) -> str:
    match event:
        case ev.AddCard(player, card, name):
            return _("{player} added {card} for {name}").format(player=player, card=spoken(card), name=name)
        case ev.AddName(player, card, name):
            return _("{player} wrote {name} on {card}").format(player=player, card=spoken(card), name=name)
        case ev.AddMark(player, card):
            return _("{player} added a mark to {card}").format(player=player, card=spoken(card))
    if text := written(event):
        writer = getattr(event, "player", None)
        return (_("{player} wrote: {text}") if writer else _("The table wrote: {text}")).format(
            player=writer, text=text
        )
    return ""
