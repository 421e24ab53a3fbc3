"""Tells the app, by taps alone, what simulated players do with their real cards."""

from kibitz.presenter.format import capital
from kibitz.presenter.pages.uno.remix.writing import PRESETS
from kibitz.presenter.uno.narration import written_parts
from kibitz.rules import events as ev
from kibitz.rules.cards import face_of, spoken
from kibitz.rules.notation import format_event
from kibitz.rules.uno import Phase
from kibitz_datasets.simulators.uno import UnoSimulator


def play_match(app, seed):
    """Plays the game that is set up to its end, and gives the simulator that held the cards."""
    state = app.state
    rules = [ev.Rule(*rule) for rule in state.rules.differences(state.edition.rules).items()]
    simulator, left = UnoSimulator(state.edition, state.players, seed, rules), []
    for event in simulator.game():
        if isinstance(event, ev.Left | ev.LeftPoints):
            left.append(getattr(event, "cards", ()))
            if len(left) == len(simulator.playing) - 1:
                count(app, left)
                left = []
        else:
            tap_in(app, event)
        assert not app.shell.sheets, (event, app.words)
        assert not any(move.foul for move in app.shell.snapshot.replay.moves[-2:]), (event, app.words)
        if app.state.phase is Phase.PLAYING and isinstance(event, ev.Play | ev.Draw):
            assert app.state.hand_counts() == {name: len(hand) for name, hand in simulator.hands.items()}
    return simulator


def count(app, hands):
    if app.state.phase is not Phase.SCORING:
        return
    app.tap("Count the cards")
    for hand in hands if app.state.rules.lowest_wins else [sum(hands, ())]:
        app.play(*hand)
        (score,) = [button.label for button in app.buttons() if button.label.startswith("Score ")]
        app.tap(score)


def lay(app, player, card):
    if app.buttons("Not said"):
        app.tap("Not said")
    if app.buttons("Other card"):
        app.tap("Other card")
    elif not app.buttons("No UNO? Caught!") or (app.state.drawn and player != app.state.turn):
        app.tap(player, "Played a card")
    app.play(card)
    if "Who played it?" in app.words:
        app.tap(player, which=-1)


def tap_in(app, event):
    if isinstance(event, ev.Challenge | ev.Swap | ev.Choose | ev.Discard | ev.Verdict | ev.Pass):
        while app.buttons("Done"):
            app.tap("Done")
    match event:
        case ev.Deal(dealer):
            if not app.buttons(f"{dealer} deals"):
                app.tap(f"{app.state.next_dealer} deals", dealer)
            app.tap(f"Dealt? Start round {app.state.round_number + 1}")
        case ev.Flip(card, colour):
            app.play(card)
            app.tap(*[colour] * bool(colour))
        case ev.Play(player, card, colour):
            lay(app, player, card)
            if colour and "pick a colour" in app.words:
                app.tap(colour)
        case ev.Draw(_, cards) if "How many did you draw" in app.words:
            while not app.buttons(str(cards)):
                app.tap("More")
            app.tap(str(cards))
        case ev.Draw():
            while app.buttons("Done"):
                app.tap("Done")
            app.tap("Draw")
        case ev.Pass():
            app.tap("Pass")
        case ev.Take(player) if app.state.owed and app.state.owed.victim == player:
            app.tap(f"Take {app.state.owed.count}")
        case ev.Challenge():
            app.tap("Challenge")
        case ev.Show():
            after, _ = app.shell.snapshot.replay.game.apply(app.state, event)
            app.tap("Yes, a bluff" if after.uncollected(event.player) else "No, fair play")
        case ev.Verdict(guilty) if app.buttons("Done!"):
            app.tap("Not done" if guilty else "Done!")
        case ev.Verdict(guilty):
            app.tap("Yes, a bluff" if guilty else "No, fair play")
        case ev.Catch(player, caught):
            app.tap("No UNO? Caught!", caught, player if len(app.state.playing) > 2 else "No, caught!")
        case ev.Swap(_, other) | ev.Choose(_, other):
            app.tap(other, which=-1)
        case ev.Discard(_, cards):
            app.play(*cards)
            app.tap(
                next(
                    button.label
                    for button in app.buttons()
                    if button.label.startswith(("Put down", "I have"))
                )
            )
        case ev.Give(player, card):
            app.tap(player, f"Hands over {spoken(card)}")
        case ev.Reshuffle():
            app.tap("Menu", "We reshuffled")
        case ev.AddCard() | ev.AddName() | ev.AddMark():
            write_on_the_deck(app, event)
        case ev.AnnounceCard() | ev.AnnounceEvery() | ev.AnnounceRule() | ev.AnnounceText():
            app.shell.preferences[PRESETS] = [format_event(event).removeprefix(f"{event.player} ")]
            app.tap("Remix the deck", event.player, written_parts(event)[0], "Done")
        case _:
            assert isinstance(event, ev.Rule | ev.Cut | ev.Uno | ev.Take), f"there is no tap for {event}"


def write_on_the_deck(app, event):
    kinds = {ev.AddCard: spoken(face_of(event.card)), ev.AddName: "Add a name", ev.AddMark: "Add a mark"}
    app.tap("Remix the deck", event.player, kinds[type(event)])
    if "Which card?" in app.words:
        app.tap(capital(spoken(event.card)))
    app.tap(*([] if isinstance(event, ev.AddMark) else [event.name]), "Done")
