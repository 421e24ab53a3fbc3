"""The prompts round a round: counting it, dealing the next, and the end of the game."""

from dataclasses import replace

from kibitz.i18n import N_, _, listed, ngettext
from kibitz.journal import Move, Origin
from kibitz.presenter.camera import by_camera
from kibitz.presenter.context import PromptContext, logging
from kibitz.presenter.format import few_names, number, sentences, time_of_day
from kibitz.presenter.prompts import can_i_option, choices, final_options, player_options, result_title
from kibitz.presenter.uno.effects import draw_order, to_draw
from kibitz.presenter.uno.narration import this_round
from kibitz.presenter.uno.stopping_time import end_option, time_is_up
from kibitz.presenter.values import (
    EditLog,
    Mood,
    OpenSheet,
    Option,
    OptionAction,
    Prompt,
    PromptKind,
    SheetName,
)
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.uno import Phase, State
from kibitz.rules.uno.examples import challengeable
from kibitz.session.corrections import remove
from kibitz.session.snapshot import Snapshot
from kibitz.session.uno.corrections import uncounted
from kibitz.storage.records import Mode

DEALER = "dealer"
DEAL_STEPS = {
    "Shuffle, and deal seven cards each.": N_("Shuffle, and deal {hands}."),
    "Shuffle, and deal seven cards each. Hold them with the light side towards you.": N_(
        "Shuffle, and deal {hands}. Hold them with the light side towards you."
    ),
    "Shuffle the new cards into the deck, and deal seven each.": N_(
        "Shuffle the new cards in, and deal {hands}."
    ),
    "Shuffle the new cards in with the game cards, and deal seven each.": N_(
        "Shuffle the new cards in, and deal {hands}."
    ),
}
"""The built-in setup steps that name the printed hand, and how each reads when another is dealt."""
PRINTED_HAND = 7


def round_title(winner: str | None) -> str:
    return _("{player} wins the round!").format(player=winner)


def uncounted_title(state: State) -> str:
    return _("Round {number} isn’t counted").format(number=state.round_number)


def score_title(state: State) -> str:
    """The result of the round that has just been scored."""
    result = state.results[-1]
    if not state.edition.keeps_points:
        return _("A sticker for {player}!").format(player=result.winner)
    if state.rules.lowest_wins or not state.keeps_points:
        return round_title(result.winner)
    points = dict(result.points).get(result.winner, 0)
    title = ngettext("{count} point for {player}!", "{count} points for {player}!", points)
    return title.format(count=number(points), player=listed(state.team(result.winner)))


def goal(state: State, until: int = 0) -> str:
    """Returns what ends the game. `until` is as in the settings."""
    if until:
        return sentences(_("We stop at {time}.").format(time=time_of_day(until)), goal(state))
    rules = state.rules
    if rules.wins:
        told = ngettext("{count} round decides it.", "First to win {count} rounds.", rules.wins)
        return told.format(count=rules.wins)
    if not state.edition.keeps_points:
        return ngettext("We play to {count} sticker.", "We play to {count} stickers.", rules.sheet).format(
            count=rules.sheet
        )
    told = _("At {target}, the lowest score wins.") if rules.lowest_wins else _("First to {target} wins.")
    return told.format(target=number(rules.target))


def _count_option(entry: int | None = None) -> Option:
    return Option(
        "count", _("Count the cards"), OpenSheet(SheetName.COUNT_CARDS, entry), icon="cards", primary=True
    )


def _own_game() -> Option:
    return Option("home", _("Play your own game"), OpenSheet(SheetName.HOME), icon="home")


def uncounted_prompt(context: PromptContext[State]) -> Prompt | None:
    """The prompt to count the last round, if the next was dealt without that and has not begun.

    The camera deals when the pile is cleared and a card turns up, which may be a loser's laid out.
    """
    moves = this_round(context.moves)
    begun = any(isinstance(move.event, ev.Play) and not move.foul for move in moves)
    if begun or context.dismissed(PromptKind.UNCOUNTED) or uncounted(moves[:1]) is None:
        return None
    deal, take_back = moves[0], EditLog(tuple(remove(move.entry.id) for move in reversed(moves)))
    options = choices(
        _count_option(deal.entry.id),
        Option("not dealt", _("We haven’t dealt yet"), take_back, icon="undo"),
        Option(
            "later", _("Later"), context.dismiss(PromptKind.UNCOUNTED), _("It waits under Scores."), "clock"
        ),
    )
    won = _("{player} won it.").format(player=deal.before.round_winner)
    return Prompt(
        PromptKind.UNCOUNTED, uncounted_title(deal.before), won, groups=(options,), mood=Mood.NOTICE
    )


def count_prompt(context: PromptContext[State]) -> Prompt:
    state, snapshot, winner = context.state, context.snapshot, context.state.round_winner or ""
    owing, watched = to_draw(context.moves), by_camera(snapshot)
    foot = [replace(_count_option(), primary=not watched or snapshot.unreadable)]
    if not snapshot.kept:
        foot.append(_own_game())
    elif state.card_stood:
        foot.append(Option("not out", _("Not out yet?"), OpenSheet(SheetName.HAND_COUNT, player=winner)))
    if not watched:
        how = _("Now for everyone else’s cards.")
    elif snapshot.unreadable:
        how = cannot_read()
    elif snapshot.leftovers:
        count = len(snapshot.leftovers)
        how = ngettext("I can see {count} card so far.", "I can see {count} cards so far.", count).format(
            count=count
        )
    else:
        how = lay_out(state)
    return Prompt(
        PromptKind.COUNT,
        round_title(winner),
        sentences(draw_order(owing), how),
        tuple(owing) or (winner,),
        foot=tuple(foot),
        cards=snapshot.leftovers,
        mood=Mood.NOTICE,
        watched=watched,
    )


def cannot_read() -> str:
    return _("I can’t read all the cards. Move them closer and spread them out, or tap Count the cards.")


def lay_out(state: State) -> str:
    """What the losers do so that the camera can count their cards."""
    if state.rules.lowest_wins and (waiting := uno.awaited(state).options):
        return _("{player}, lay your cards face up beside the pile.").format(player=waiting[0])
    if state.rules.partners:
        return _("{players}, lay your cards face up beside the pile.").format(players=listed(state.losers))
    return _("Everyone else, lay your cards face up beside the pile.")


def between_prompt(context: PromptContext[State]) -> Prompt:
    state = context.state
    if state.phase is Phase.OVER:
        return _stars(context) if awaits_stars(context.snapshot) else _finale(context)
    if state.phase is Phase.SCORING:
        return count_prompt(context)
    if context.settings.mode is Mode.SCORES:
        return _who_won(context)
    if context.selection.step == DEALER:
        dealers = player_options(state.players, lambda name: context.select(step="", dealer=name))
        return Prompt(PromptKind.CHOOSE, _("Who deals?"), groups=(dealers,), foot=(context.cancel(),))
    return _deal(context)


def _remix(state: State) -> tuple[Option, ...]:
    remix = Option("remix", _("Remix the deck"), OpenSheet(SheetName.REMIX), icon="pencil")
    return () if state.edition.writing == "none" else (remix,)


def _remix_steps(state: State) -> tuple[str, ...]:
    """What the rules have the table do to the deck between two rounds."""
    if state.edition.writing == "box":
        return (_("Everyone takes a card from the box, or writes on one in the deck."),)
    if state.edition.writing != "announced":
        return ()
    erase = _("Rub out what you wrote on the cards.")
    return (
        *(() if state.rules.keep_remix else (erase,)),
        _("Everyone may write a new card or rule."),
        _("After the deal, turn up a remix card and read it out."),
    )


def _hands(dealt: dict[str, int]) -> str:
    most = max(dealt.values())
    each = ngettext("{count} card each", "{count} cards each", most).format(count=most)
    fewer = (
        _("{count} for {player}").format(count=count, player=name)
        for name, count in dealt.items()
        if count < most
    )
    return listed([each, *fewer])


def _setup_steps(edition: uno.Edition, dealt: dict[str, int]) -> tuple[str, ...]:
    """The edition's setup, saying the hands that are really dealt."""
    sizes, hands = set(dealt.values()), _hands(dealt)
    steps = tuple(
        _(DEAL_STEPS[step]).format(hands=hands) if step in DEAL_STEPS and sizes != {PRINTED_HAND} else _(step)
        for step in edition.setup
    )
    if sizes == {edition.rules.hand_size} or DEAL_STEPS.keys() & edition.setup:
        return steps
    return (*steps, _("This time deal {hands}.").format(hands=hands))


def _scoring_moves(context: PromptContext[State]) -> list[Move[State]]:
    lines = ev.Left | ev.LeftPoints | ev.Points
    return [move for move in this_round(context.moves) if isinstance(move.event, lines) and not move.foul]


def _change_score(context: PromptContext[State]) -> tuple[Option, ...]:
    scored = _scoring_moves(context)
    if not scored or not context.snapshot.kept:
        return ()
    one = len(scored) == 1
    sheet = OpenSheet(SheetName.COUNT_CARDS, scored[0].entry.id) if one else OpenSheet(SheetName.SCORES)
    return (Option("change", _("Change the score"), sheet, icon="pencil"),)


def _deal(context: PromptContext[State]) -> Prompt:
    state, chosen = context.state, context.selection.dealer
    dealer = chosen if chosen in state.players else state.next_dealer
    dealt = uno.apply(state, ev.Deal())[0].hand_counts()
    if state.phase is Phase.SCORED:
        title, notes = score_title(state), _remix_steps(state)
    else:
        title, notes = _("Get ready"), _setup_steps(state.edition, dealt)
    if not context.snapshot.kept:
        return Prompt(PromptKind.DEAL, title, notes=notes, foot=(_own_game(),))
    watched, late = by_camera(context.snapshot), time_is_up(context.snapshot)
    deals = Option(
        "dealer",
        _("{player} deals").format(player=dealer),
        context.select(step=DEALER),
        _hands(dealt),
        player=dealer,
    )
    label = _("Dealt? Start round {number}").format(number=state.round_number + 1)
    start = Option("deal", label, logging(ev.Deal(dealer)), icon="play", primary=not (watched or late))
    unsure = any(move.entry.origin is Origin.GUESSED for move in _scoring_moves(context))
    text = sentences(
        *places(state),
        _("I’m not sure I saw every card: check the score.") if unsure else "",
        late or (_("Deal, and turn up the first card. I’ll start by myself.") if watched else ""),
    )
    return Prompt(
        PromptKind.DEAL,
        title,
        text,
        (dealer,),
        (choices(deals),),
        foot=(*_change_score(context), *_remix(state), start, *([end_option()] if late else [])),
        notes=notes,
        urgent=unsure or bool(late),
        watched=watched,
    )


def opening_of_round(state: State, winner: str) -> list[ev.Event]:
    """The lines that say who won a round that was not followed."""
    return [ev.Wins(winner)] if state.turn else [ev.Deal(state.next_dealer), ev.Wins(winner)]


def _challenge(state: State) -> tuple[Option, ...]:
    challenge = Option("challenge", _("Challenge"), OpenSheet(SheetName.CHALLENGE), icon="eye")
    return (challenge,) if challengeable(state) and not state.rules.no_challenge else ()


def _who_won(context: PromptContext[State]) -> Prompt:
    state, late = context.state, time_is_up(context.snapshot)

    def won(name: str) -> OptionAction:
        return (
            OpenSheet(SheetName.COUNT_CARDS, player=name)
            if state.keeps_points
            else logging(*opening_of_round(state, name))
        )

    return Prompt(
        PromptKind.WINNER,
        _("Who won round {number}?").format(number=state.round_number + (state.turn is None)),
        late or _("{player} deals.").format(player=state.dealer if state.turn else state.next_dealer),
        groups=(player_options(state.playing if state.turn else state.players, won),),
        foot=(*_remix(state), *_challenge(state), can_i_option(), *([end_option()] if late else [])),
        urgent=bool(late),
    )


def _play_on(state: State) -> tuple[Option, ...]:
    """A higher goal, if that would reopen the game. One that was ended short of its goal has none."""
    best = max(state.scores().values())
    if best < state.goal:
        return ()
    if state.rules.wins:
        rule = ev.Rule("wins", best + 1)
        label = ngettext("Play on to {count} win", "Play on to {count} wins", best + 1).format(count=best + 1)
    else:
        step = 250 if state.goal >= 500 else 50
        rule = ev.Rule("target", (best // step + 1) * step)
        label = _("Play on to {target}").format(target=number(int(rule.value)))
    reopens = uno.apply(state, rule)[0].phase is not Phase.OVER
    return (Option("play on", label, logging(rule), icon="plus"),) if reopens else ()


def places(state: State) -> tuple[str, ...]:
    """The order in which the players went out, if they played on for it."""
    if not state.rules.play_on or len(state.places) < 2:
        return ()
    return (_("In order: {players}.").format(players=listed(state.places)),)


def awaits_stars(snapshot: Snapshot[State]) -> bool:
    """Whether the game has ended, and nobody has yet said who holds the star cards that count towards it."""
    state = snapshot.state
    if not (state.phase is Phase.OVER and state.edition.scoring == "stickers" and state.results):
        return False
    return not any(
        isinstance(move.event, ev.StarCards) and move.before.phase is Phase.OVER
        for move in snapshot.replay.moves
    )


def stars_title() -> str:
    return _("That was the last round. Who has star cards?")


def _stars(context: PromptContext[State]) -> Prompt:
    none = Option(
        "no stars", _("Nobody has any"), logging(*(ev.StarCards(name, 0) for name in context.state.players))
    )
    count = Option("stars", _("Count star cards"), OpenSheet(SheetName.STAR_CARDS), icon="star", primary=True)
    return Prompt(
        PromptKind.STARS, stars_title(), _("Each is worth a point."), foot=(none, count), mood=Mood.NOTICE
    )


def _finale(context: PromptContext[State]) -> Prompt:
    state = context.state
    winners, (champions, jesters) = tuple(uno.champions(state)), uno.titles(state)
    titles = (_("Champion: {players}"), champions), (_("Jester: {players}"), jesters)
    notes = tuple(title.format(players=few_names(names)) for title, names in titles if names)
    notes += places(state)
    rounds = len(state.results)
    stars = Option("stars", _("Count star cards"), OpenSheet(SheetName.STAR_CARDS), icon="star")
    extras = [
        *_play_on(state),
        *_change_score(context),
        *([stars] if state.edition.scoring == "stickers" else []),
    ]
    return Prompt(
        PromptKind.OVER,
        result_title(winners),
        ""
        if notes or not rounds
        else ngettext("After {count} round", "After {count} rounds", rounds).format(count=rounds),
        winners,
        (choices(*extras),) if extras else (),
        foot=final_options(context.snapshot.kept),
        notes=notes,
        mood=Mood.NOTICE,
    )
