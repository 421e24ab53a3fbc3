"""The boxed Remix deck that is kept from game to game."""

from dataclasses import replace

from kibitz.rules.steps import MAX_COUNT
from kibitz.rules.uno.deck import Effect, Kind
from kibitz.rules.uno.edition import Edition


def with_changes(saved: Edition, before: Edition, after: Edition) -> Edition:
    """The saved deck, changed as one game's deck has just changed from `before` to `after`.

    What other games have written on the saved deck since that game began stays on it.
    """
    kinds, old, new = ({kind.card: kind for kind in deck.kinds} for deck in (saved, before, after))
    for card in old.keys() | new.keys():
        any_of_it = old.get(card) or new[card]
        absent = replace(any_of_it, count=0, box=0)
        was, now = old.get(card, absent), new.get(card, absent)
        if was != now or (card in old) != (card in new):
            kinds[card] = _changed(kinds.get(card, absent), was, now)
            if card not in new and not kinds[card].count:  # its adding was undone
                del kinds[card]
    return replace(saved, kinds=tuple(kinds[card] for card in sorted(kinds)))


def _changed(kind: Kind, was: Kind, now: Kind) -> Kind:
    effect = kind.effect if was.effect == now.effect else now.effect
    if kind.marks:  # each mark adds one to the penalty
        steps = zip(kind.effect.steps, was.effect.steps, now.effect.steps, strict=False)
        effect = Effect(
            tuple(
                replace(own, count=min(MAX_COUNT, max(min(1, own.count), own.count + new.count - old.count)))
                for own, old, new in steps
            )
        )
    count, box = kind.count + now.count - was.count, kind.box + now.box - was.box
    return replace(kind, count=max(0, count), box=max(0, box), effect=effect)
