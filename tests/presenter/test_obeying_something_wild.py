"""Something Wild! players who do only what the screen offers leave the right log, with no foul."""

import random
from collections import Counter

import pytest

from kibitz.presenter.values import EditLog, PromptKind
from kibitz.rules import events as ev
from kibitz.rules.editions import user_folder
from kibitz.rules.something_wild.state import TABLE_LIMIT

VILLAINS = "tests/rules/samples/editions/villains.toml"


def obey(screen, chance):
    """Taps one of the options that are not dimmed. Gives the events that this logged."""
    prompt, before, known = screen.prompt, screen.state, len(screen.log)
    assert screen.lit == list(prompt.players) and len(prompt.players) == 1
    ids = [option.id for option in prompt.options()]
    assert len(ids) == len(set(ids))
    offered = [option for option in prompt.options() if not option.dimmed and option.id != "can i"]
    scores = [option for option in offered if option.id.startswith("score ")]
    option = chance.choice(scores if scores and chance.random() < 0.5 else offered)
    screen.tap(option.id)
    moves = screen.snapshot.replay.moves[known:]
    assert bool(moves) == isinstance(option.action, EditLog)
    for move in moves:
        assert not move.foul, (prompt.title, option.id, move.foul.message, screen.log[-6:])
        assert getattr(move.event, "player", None) in (None, *prompt.players), (prompt.title, move.entry)
        if isinstance(move.event, ev.Play):
            assert (move.event.card, prompt.title) == (option.id, f"{move.event.player}’s turn")
            assert option.id in move.after.table_of(move.event.player)
            if move.event.player != before.mover:
                assert len(before.table_of(before.mover)) <= TABLE_LIMIT
    return [move.event for move in moves]


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("edition", ["something-wild", "something-wild + villains"])
def test_obeying_every_prompt_leaves_the_right_log(screen, request, edition, hints):
    user_folder().mkdir(parents=True)
    (user_folder() / "villains.toml").write_bytes((request.config.rootpath / VILLAINS).read_bytes())
    chance, kinds = random.Random(len(edition) + hints), Counter()
    for players in ("Ann", "Ben"), ("Ann", "Ben", "Cy", "Dee"):
        table = screen(edition, players, hints=hints)
        for _ in range(250):
            if table.prompt.kind is PromptKind.OVER:
                break
            kinds.update(map(type, obey(table, chance)))
    assert kinds[ev.Play] > 20
    assert kinds.keys() >= {ev.TurnUp, ev.Discard, ev.Score, ev.Use}
