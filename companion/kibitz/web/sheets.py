"""The app's sheets that a table or a seat cannot do without, as prompts that a page can draw.

Each keeps what has been entered in a `Selection` of its own.
"""

from dataclasses import dataclass, replace
from typing import Any

from kibitz.i18n import _, pgettext
from kibitz.journal import Move
from kibitz.presenter.context import logging
from kibitz.presenter.format import cards_counted
from kibitz.presenter.prompts import card_option, choices, keypad, player_options
from kibitz.presenter.table import card_captions, describe
from kibitz.presenter.uno.challenge import catch_edits, catch_question, catch_refused
from kibitz.presenter.uno.counting import card_count, score_label, typed_after, typed_total
from kibitz.presenter.uno.table import is_hidden
from kibitz.presenter.uno.turn import card_keypad
from kibitz.presenter.values import (
    ConfirmTable,
    EditLog,
    GroupLayout,
    KeypadView,
    OpenSheet,
    Option,
    OptionGroup,
    Prompt,
    PromptKind,
    Select,
    Selection,
    SheetName,
)
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, colour_of
from kibitz.session.corrections import card_of, preview, remove, rewriting, with_card
from kibitz.session.session import Snapshot
from kibitz.session.uno.corrections import table_corrections

CLOSE = "close"
"""The id of an option that puts its sheet away."""
BY_CARDS, BY_TOTAL = 0, 1
MOST_CARDS, MOST_HELD = 200, 30


@dataclass(frozen=True, slots=True)
class SheetState:
    opened: OpenSheet
    opened_at: float
    """By the wall clock."""
    entered: Selection
    seat: str
    """The only player for whom it may act; empty at the table."""

    def enter(self, **fields: Any) -> Select:
        return Select(replace(self.entered, **fields))

    def close(self, label: str = "") -> Option:
        return Option(CLOSE, label or _("Never mind"), Select(self.entered))


def _count(snapshot: Snapshot[uno.State], sheet: SheetState) -> Prompt:
    count = card_count(snapshot, sheet.opened.entry, sheet.opened.player)
    cards, typed = sheet.entered.cards, sheet.entered.step
    if sheet.entered.page == BY_TOTAL:
        keys = [Option(key, key, sheet.enter(step=typed_after(typed, key))) for key in "123456789+0"]
        keys.append(Option("erase", _("Erase"), sheet.enter(step=typed[:-1]), icon="erase"))
        total = typed_total(typed)
        score = Option("score", score_label(total), count.score_total(total), primary=True)
        other_way = Option("cards", _("Tap cards"), sheet.enter(page=BY_CARDS))
        return Prompt(
            PromptKind.COUNT,
            count.title,
            groups=(OptionGroup(GroupLayout.NUMBERS, tuple(keys), typed or "0"),),
            foot=(sheet.close(), other_way, *([score] if typed else [])),
        )
    # An id names the card too, so that a late tap cannot take out the one that has moved into its place.
    counted = tuple(
        card_option(card, sheet.enter(cards=cards[:place] + cards[place + 1 :]), f"counted {place} {card}")
        for place, card in enumerate(cards)
    )
    foot = [sheet.close(), Option("total", _("Type a total"), sheet.enter(page=BY_TOTAL))]
    if cards and UNKNOWN not in cards:
        foot.append(Option("score", score_label(count.total(cards)), count.score_cards(cards), primary=True))
    return Prompt(
        PromptKind.COUNT,
        count.title,
        groups=(OptionGroup(GroupLayout.CARDS, counted, count.check(cards)[0]),),
        keypad=card_keypad(
            count.state, lambda card: sheet.enter(cards=(*cards, card)[:MOST_CARDS]), lambda _card: True
        ),
        foot=tuple(foot),
    )


def _hand_count(_snapshot: Snapshot[uno.State], sheet: SheetState) -> Prompt:
    player = sheet.opened.player
    counts = tuple(Option(str(count), str(count), logging(ev.Count(player, count))) for count in range(1, 13))
    title = _("How many cards has {player}?").format(player=player)
    return Prompt(
        PromptKind.CHOOSE, title, groups=(OptionGroup(GroupLayout.NUMBERS, counts),), foot=(sheet.close(),)
    )


def _caught(snapshot: Snapshot[uno.State], sheet: SheetState) -> Prompt:
    state, caught = snapshot.state, sheet.entered.step
    if not caught:
        others = [name for name in state.playing if name != sheet.seat]
        players = player_options(others, lambda name: sheet.enter(step=name))
        return Prompt(PromptKind.CHOOSE, _("Who didn’t say UNO?"), groups=(players,), foot=(sheet.close(),))
    catches = {
        name: EditLog(edits)
        for name in ([sheet.seat] if sheet.seat else state.playing)
        if name != caught
        and (edits := catch_edits(snapshot, ev.Catch(name, caught), sheet.opened_at))
        and preview(snapshot.replay, edits).harmless
    }
    if not catches:
        refusal = _("No penalty this time"), catch_refused(caught)
        return Prompt(PromptKind.CHOOSE, *refusal, foot=(sheet.close(_("OK")),))
    title = catch_question(caught)
    said = sheet.close(_("{player} did say it").format(player=caught))
    if caught in state.catchable and not sheet.seat:
        said = Option("said", said.label, logging(ev.Uno(caught)))
    if len(catches) > 1:
        players = player_options(catches, catches.__getitem__)
        # The players of the step before are in the same places, so these need other ids.
        players = replace(
            players, options=tuple(replace(one, id=f"by {one.player}") for one in players.options)
        )
        return Prompt(
            PromptKind.CHOOSE, title, _("If not, who noticed first?"), groups=(players,), foot=(said,)
        )
    (catch,) = catches.values()
    answer = Option("catch", _("No, caught!"), catch, icon="speech", primary=True)
    return Prompt(PromptKind.CHOOSE, title, groups=(choices(answer),), foot=(said,))


def _keypad_instead(snapshot: Snapshot[Any], move: Move[Any]) -> KeypadView | None:
    """The cards that the move's card may really have been; None if it has no card that a key names."""
    name, captions = card_of(move.event), card_captions(snapshot, move.before)
    if name is None or (name not in captions and name != UNKNOWN):
        return None
    keys = (
        card_option(card, EditLog(rewriting(snapshot.replay, move, with_card(move.event, card))), detail=text)
        for card, text in captions.items()
    )
    return keypad(list(dict.fromkeys(filter(None, map(colour_of, captions)))), colour_of(name), keys)


def _edit_move(snapshot: Snapshot[Any], sheet: SheetState) -> Prompt:
    move = next(move for move in snapshot.replay.moves if move.entry.id == sheet.opened.entry)
    entry, keys = move.entry.id, _keypad_instead(snapshot, move)
    gone = Option("remove", _("It didn’t happen"), EditLog((remove(entry),)), icon="bin")
    text = _("Which card was it?") if keys else ""
    return Prompt(PromptKind.CHOOSE, describe(snapshot, move), text, keypad=keys, foot=(sheet.close(), gone))


def _set_table(snapshot: Snapshot[uno.State], sheet: SheetState) -> Prompt:
    """The sheet that sets the turn, the direction and the counts.

    `dealer` is whose turn it is, `places` the counts, `page` 1 to turn round, and `step` who is asked.
    """
    state, entered = snapshot.state, sheet.entered
    turn, clockwise = entered.dealer or state.due, state.clockwise != bool(entered.page)
    changed = entered.places or (0,) * len(state.sheet)
    counts = {name: count for name, count in zip(state.sheet, changed, strict=False) if count}
    if player := entered.step:
        numbers = (
            Option(
                str(count),
                str(count),
                sheet.enter(
                    step="", places=tuple((counts | {player: count}).get(one, 0) for one in state.sheet)
                ),
            )
            for count in range(1, MOST_HELD + 1)
        )
        title = _("How many cards has {player}?").format(player=player)
        back = Option("back", _("Back"), sheet.enter(step=""))
        return Prompt(
            PromptKind.CHOOSE, title, groups=(OptionGroup(GroupLayout.NUMBERS, tuple(numbers)),), foot=(back,)
        )

    def told(name: str) -> str:
        if name not in counts and is_hidden(snapshot, name):
            return pgettext("seat", "few")
        return cards_counted(counts.get(name, state.hand(name)))

    turns = (
        Option(f"turn {name}", name, sheet.enter(dealer=name), player=name, primary=name == turn)
        for name in state.playing
    )
    hands = (Option(f"hand {name}", name, sheet.enter(step=name), told(name)) for name in state.playing)
    way = (_("Clockwise"), "clockwise") if clockwise else (_("Counterclockwise"), "counterclockwise")
    corrections = table_corrections(state, turn=turn, counts=counts, clockwise=clockwise)
    return Prompt(
        PromptKind.CONFIRM,
        _("How does the table stand?"),
        groups=(
            OptionGroup(GroupLayout.PLAYERS, tuple(turns), _("Whose turn?")),
            OptionGroup(GroupLayout.PLAYERS, tuple(hands), _("Tap a hand to change its count.")),
        ),
        foot=(
            sheet.close(),
            Option("direction", way[0], sheet.enter(page=1 - entered.page), icon=way[1]),
            Option("save", _("That’s the table"), ConfirmTable(tuple(corrections)), primary=True),
        ),
    )


SHEETS = {
    SheetName.CAUGHT: _caught,
    SheetName.COUNT_CARDS: _count,
    SheetName.EDIT_MOVE: _edit_move,
    SheetName.HAND_COUNT: _hand_count,
    SheetName.SET_TABLE: _set_table,
}
