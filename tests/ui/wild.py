"""Plays Something Wild! by touch, and visits each of its screens."""

from collections import Counter

from kibitz.presenter.pages.something_wild.corrections import Powers
from kibitz.presenter.something_wild.narration import figure_title, power_title
from kibitz.rules import events as ev
from kibitz.rules.something_wild import Does
from kibitz.rules.something_wild.powers import SCORING

TITLE = "Something Wild! The Little Mermaid"


def start(app, players=("Ann", "Ben"), edition="something-wild", **settings):
    """As a family who had played it so before would find it."""
    last = {"edition": edition, "players": list(players), "rules": {}, "hand_sizes": {}}
    app.shell.preferences["last"] = {**last, "settings": settings}
    app.tap("New game", "Start")


def _reach(app, *labels):
    """Steps on through the turn until one of these buttons shows."""
    for _ in range(3):
        if any(map(app.buttons, labels)):
            return
        onwards = [b.label for b in app.buttons() if b.label.startswith(("Next: ", "Play on", "No more"))]
        assert onwards, f"no way on to {labels}: {app.words}"
        app.tap(onwards[0])


def tap_in(app, event, power=None):
    """`power` is the scoring power that a score is made with."""
    powers = app.state.edition.powers
    match event:
        case ev.TurnUp(name):
            app.tap(name)
        case ev.Play(player, card):
            _reach(app, "purple")
            assert f"{player}’s turn" in app.words
            app.play(card)
        case ev.Recover(_, card):
            app.tap(f"take {card}")
        case ev.TakeFigure(_, figure):
            app.tap(figure_title(figure))
        case ev.Use(_, name, cards, count):
            app.tap(power_title(powers[name]))
            if powers[name].does is Does.FLIP:
                app.play(*cards)
            elif powers[name].does is Does.GUESS:
                app.tap(str(count or "None"))
            else:
                app.tap(*(f"pick {card}" for card in cards))
        case ev.Score(_, cards, prize):
            label = " ".join(["score", *cards])
            labels = [label, f"{label} {power}"] if power else [label]
            _reach(app, *labels)
            app.tap(next(filter(app.buttons, labels)))
            if prize:
                app.tap(power_title(powers[prize]))
        case ev.Discard(_, (card,)):
            _reach(app, f"discard {card}")
            app.tap(f"discard {card}")
        case ev.Reshuffle():
            if app.state.discards:
                app.tap("Menu", "We reshuffled")


def play_game(app, simulator):
    """Gives how often each kind of move, and of power, came up."""
    kinds, power = Counter(), None
    for event in simulator.game():
        does = app.state.edition.powers[event.power].does if isinstance(event, ev.Use) else None
        kinds[does or type(event)] += 1
        if does in SCORING:
            power = event.power
            continue
        tap_in(app, event, power or app.state.power_used)
        power = None
        assert app.state.tables == simulator.state.tables, (event, app.words)
    return kinds


def tour(app, players):
    """Yields each screen's name while it is showing."""
    ann, ben = players[:2]

    def say(*lines):
        app.write(*(line.format(a=f'"{ann}"', b=f'"{ben}"') for line in lines))

    start(app, players)
    yield "ready"
    app.tap("green-flip")
    yield "first turn"
    app.shell.open(Powers(app.shell.page))  # only combined sets have a button for it
    app.wait(0.3)
    yield "powers"
    app.tap("Done")
    say(
        "set table {a} green-1 green-2 red-7 blue-7",
        "{a} play green-3",
        "{a} score green-1 green-2 green-3",
        "power blue-sixteen",
        "set table {b} purple-2 yellow-8 red-4 blue-6 yellow-5",
        "set turn {a}",
        "set table {a} red-7 blue-7 red-8 purple-1 yellow-6",
    )
    yield "keypad"
    app.play("red-9")
    yield "choices"
    app.tap("Flip the deck")
    yield "flip"
    app.play("purple-8")
    yield "flipped"
    app.tap("Menu", "Turn hints off")
    yield "no hints"
    app.tap(f"{ann} scores", "pick red-7", "pick red-8")
    yield "picking"
    app.tap("pick red-9", "purple-guess")
    say("set turn {b}", "{b} play purple-3")
    app.tap("Guess a number")
    yield "guess"
    app.tap("2")
    yield "extra"
    app.play("red-4")
    yield "foul"
    app.tap("That’s not what happened")
    yield "mend"
    app.tap("Close", ann)
    yield "seat"
    app.tap("Done", "Centre power")
    yield "mend power"
    app.tap("Close", "Menu", "How to play", "Powers")
    yield "guide"
    app.tap("Close", "Menu", "Moves")
    yield "moves"
    app.tap("Close")
    say("set table {a} red-1 blue-1", "set turn {a}", "{a} play yellow-1", "{a} score red-1 blue-1 yellow-1")
    yield "won"
