"""One event as one line of a log, and back."""

from collections import defaultdict

from kibitz.rules import events as ev
from kibitz.rules.cards import COLOUR_WORDS, SIDES, UNKNOWN, colour_of
from kibitz.rules.errors import LogError, ReadError, not_found, shown
from kibitz.rules.events import Event, RuleValue
from kibitz.rules.house_rules import MAX_POINTS
from kibitz.rules.names import Names, check_players
from kibitz.rules.slots import MAX_CARDS, LineCursor
from kibitz.rules.steps import format_steps
from kibitz.rules.tokenizer import (
    Misfit,
    Slot,
    Word,
    fields_of,
    keyword,
    needs_quotes,
    quote,
    read_first,
    split_words,
    write_pattern,
)

__all__ = ["check_players", "format_event", "format_name", "parse_event"]

_ANNOUNCEMENTS: list[tuple[type[Event], str]] = [
    (ev.AnnounceRule, "announce rule {name:rule} {value}"),
    (ev.AnnounceText, "announce rule {text}"),
    (ev.AnnounceEvery, "announce every {face} {steps}"),
    (ev.AnnounceCard, "announce {card:new-card} [{steps}]"),
    (ev.AnnounceCard, "announce {card:new-card} {title:text} [{steps}]"),
]

# A line is the first pattern that fits. An event is written by the first that holds all its values.
_PATTERNS: list[tuple[type[Event], str]] = [
    (ev.Play, "{player} play {card} [{colour}]"),
    (ev.PlaySeveral, "{player} play {cards}"),
    (ev.Draw, "{player} draw [{count:some}]"),
    (ev.Pass, "{player} pass"),
    (ev.Take, "{player} take"),
    (ev.NameColour, "{player} colour {colour}"),
    (ev.Challenge, "{player} challenge"),
    (ev.Show, "{player} show {cards}"),
    (ev.Verdict, "verdict {guilty:verdict}"),
    (ev.Uno, "{player} uno"),
    (ev.Catch, "{player} catch {caught:player}"),
    (ev.Swap, "{player} swap {other:player}"),
    (ev.Choose, "{player} choose {other:player}"),
    (ev.Discard, "{player} discard [{cards}]"),
    (ev.Cut, "{player} cut {card}"),
    (ev.Deal, "deal [{dealer:player}]"),
    (ev.Flip, "flip {card} [{colour}]"),
    (ev.Reshuffle, "reshuffle"),
    (ev.Wins, "{player} wins"),
    (ev.Left, "left {cards}"),
    (ev.Left, "{player} left {cards}"),
    (ev.LeftPoints, "{player} left {points}"),
    (ev.Points, "{player} points {points}"),
    (ev.End, "end"),
    (ev.Stands, "stands"),
    (ev.Count, "{player} count {count}"),
    (ev.SetTurn, "set turn {player}"),
    (ev.SetTop, "set top {card} [{colour}]"),
    (ev.SetColour, "set colour {colour}"),
    (ev.SetSide, "set side {side}"),
    (ev.SetDirection, "set direction {clockwise:direction}"),
    (ev.SetScore, "set score {player} {points}"),
    (ev.Penalty, "{player} penalty {count:some}"),
    (ev.Join, "{player:newcomer} join {after:player} [{count:some}]"),
    (ev.Leave, "{player} leave"),
    (ev.HandSize, "{player} hand-size {count:hand-size}"),
    (ev.Rule, "rule {name:rule} {value}"),
    *_ANNOUNCEMENTS,
    *((kind, f"{{player}} {pattern}") for kind, pattern in _ANNOUNCEMENTS),
    (ev.Write, "write {card:new-card} [{steps}]"),
    (ev.Write, "write {card:new-card} {title:text} [{steps}]"),
    (ev.StarCards, "{player} star-cards {count}"),
    (ev.AddCard, "{player} add {card:before-name} {name:newcomer}"),
    (ev.AddName, "{player} add-name {card:before-name} {name:newcomer}"),
    (ev.AddMark, "{player} add-mark {card}"),
    (ev.Give, "{player} give {card}"),
    (ev.TurnUp, "power {power}"),
    (ev.Use, "{player} use {power} [{cards}]"),
    (ev.Use, "{player} use {power} {count}"),
    (ev.Recover, "{player} recover {card}"),
    (ev.Score, "{player} score {cards}"),
    (ev.Score, "{player} score {cards:three-cards} for {power}"),
    (ev.TakeFigure, "{player} figure {figure}"),
    (ev.SetTable, "set table {player} [{cards}]"),
    (ev.SetFigure, "set figure {player} [{figure}]"),
]


def _index(place: int) -> dict[str, list[str]]:
    """The patterns whose first keyword is the line's first word (0), or follows a player (1)."""
    index = defaultdict(list)
    for _, pattern in _PATTERNS:
        if pattern.startswith("{") == place:
            index[pattern.split()[place]].append(pattern)
    return dict(index)


_TABLE_LINES, _PLAYER_LINES = _index(0), _index(1)
_KEYWORDS = {"edition", "players", "and", *_TABLE_LINES}
_THIRD_PERSON = {verb + ("es" if verb.endswith("ch") else "s"): verb for verb in _PLAYER_LINES}
_VERDICTS = {"guilty": True, "innocent": False, "failed": True, "done": False}


def format_name(name: str) -> str:
    return quote(name) if needs_quotes(name) or keyword(name) in _KEYWORDS else name


def _format_value(value: RuleValue) -> str:
    return "" if value is True else "off" if value is False else str(value)


_SLOTS = {
    "player": Slot(LineCursor.player, format_name),
    "newcomer": Slot(LineCursor.newcomer, format_name),
    "card": Slot(LineCursor.card),
    "before-name": Slot(LineCursor.card_before_name),
    "new-card": Slot(LineCursor.new_card),
    "cards": Slot(LineCursor.cards, " ".join),
    "three-cards": Slot(LineCursor.three_cards, " ".join),
    "face": Slot(LineCursor.face),
    "power": Slot(LineCursor.power),
    "figure": Slot(LineCursor.figure),
    "colour": Slot(lambda line: line.choice("colour", COLOUR_WORDS)),
    "side": Slot(lambda line: line.choice("side", SIDES)),
    "count": Slot(lambda line: line.number(0, MAX_CARDS)),
    "some": Slot(lambda line: line.number(1, MAX_CARDS)),
    "points": Slot(lambda line: line.number(0, MAX_POINTS)),
    "hand-size": Slot(LineCursor.hand_size, lambda count: str(count or "off")),
    "rule": Slot(LineCursor.rule),
    "value": Slot(LineCursor.rule_value, _format_value),
    "steps": Slot(LineCursor.steps, format_steps),
    "text": Slot(LineCursor.text, quote),
    "verdict": Slot(
        lambda line: _VERDICTS[line.choice("verdict", _VERDICTS)],
        lambda guilty: "guilty" if guilty else "innocent",
    ),
    "direction": Slot(
        lambda line: line.choice("direction", ("clockwise", "counterclockwise")) == "clockwise",
        lambda clockwise: "clockwise" if clockwise else "counterclockwise",
    ),
}


_READ_AS = {pattern: kind for kind, pattern in _PATTERNS}
_WRITTEN_AS = {kind: [pattern for other, pattern in _PATTERNS if other is kind] for kind, _ in _PATTERNS}


def format_event(event: Event) -> str:
    given = {field for field, value in vars(event).items() if value not in (None, (), "")}
    patterns = _WRITTEN_AS[type(event)]
    pattern = next((pattern for pattern in patterns if given.issubset(fields_of(pattern))), patterns[0])
    return write_pattern(pattern, event, _SLOTS).rstrip()


def parse_event(line: str, names: Names) -> Event | None:
    """The line's event; None if it is blank or a comment. Raises LogError."""
    try:
        words = split_words(line)
        return _read_event(words, names) if any(word.key != "," for word in words) else None
    except ReadError as error:
        raise LogError(str(error)) from None


def _read_event(words: list[Word], names: Names) -> Event:
    verb = words[1].key if len(words) > 1 else ""
    if verb in _THIRD_PERSON and (words[0].key not in _TABLE_LINES or names.player(words[0].text)):
        verb = _THIRD_PERSON[verb]
        words = [words[0], Word(words[1].text, verb), *words[2:]]
    patterns = _TABLE_LINES.get(words[0].key, []) + _PLAYER_LINES.get(verb, [])
    cursor = LineCursor(words, names)
    if not patterns:
        raise _no_such_line(cursor)
    pattern, values = read_first(patterns, cursor, _SLOTS)
    kind = _READ_AS[pattern]
    if "player" in kind.__dataclass_fields__:
        values.setdefault("player", None)
    _check_colour(values.get("card"), values.get("colour"))
    return kind(**values)


def _check_colour(card: str | None, colour: str | None) -> None:
    if card and colour and card != UNKNOWN and colour_of(card) not in (None, colour):
        raise ReadError(f"only a wild takes a colour, and {card} is not {colour}")


def _no_such_line(cursor: LineCursor) -> ReadError:
    first, *rest = cursor.words
    if first.key in ("edition", "players"):
        return ReadError(f"a log has one '{first.key}' line, at its top")
    try:
        player = cursor.player()
    except Misfit as misfit:
        if not first.key or any(word.key in _PLAYER_LINES for word in rest):
            return misfit
        return ReadError(not_found("line or player", first.text, [*_TABLE_LINES, *cursor.names.players]))
    if not rest:
        return ReadError(f"the line does not say what {shown(player)} does")
    return ReadError(not_found("move", rest[0].text, _PLAYER_LINES))
