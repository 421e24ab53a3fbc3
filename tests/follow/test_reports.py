"""Rounds saved by "Report this round". Any file in tests/fixtures/reports is a test."""

import json
from pathlib import Path

import pytest
from tests.follow.table import Table
from tests.follow.test_something_wild import Table as WildTable

from kibitz.cli.main import main
from kibitz.replaying import differences, load_round, replayed
from kibitz.rules.editions import BUILT_IN, built_in, parse_edition
from kibitz.rules.log import header, read_log, replay
from kibitz.session import recent_rounds
from kibitz.session.corrections import add, remove, rewrite
from kibitz.session.match import Match
from kibitz.session.observation_log import read_observations
from kibitz.session.report import report_of
from kibitz_vision.observations import (
    CameraState,
    CameraStatus,
    Pause,
    PileChange,
    PileFound,
    PileGone,
    Shown,
)

REPORTS = sorted((Path(__file__).parents[1] / "fixtures" / "reports").glob("[!.]*"))


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.name)
def test_a_reported_round_is_followed_to_its_corrected_log_without_the_corrections(path):
    saved = load_round(path)
    assert saved.corrected, "this is no report, or it has no log to compare with"
    assert differences(saved) == []


def text_of(match, place=0):
    return report_of(match.recent_rounds()[place]).text()


def saved(match, place=0):
    return read_observations(text_of(match, place).splitlines())


def lines(report):
    return [line.partition("  #")[0] for line in report.corrected]


def is_replayed_exactly(report):
    return [entry.text for entry in replayed(report).match.entries] == lines(report)


def next_round(table, first):
    table.see(PileGone(table.later()))
    table.wait(20)
    table.see(PileFound(table.later(), ((first, 1.0),)))
    return table


def test_a_misread_card_differs_until_it_is_read_right(tmp_path, capsys):
    table = Table().play("Ann red-6, Ben red-1")
    table.match.edit([rewrite(table.match.entries[2].id, "Ann play red-9")])
    table.play("Cy red-2")
    (file := tmp_path / "report.txt").write_text(text_of(table.match))
    assert is_replayed_exactly(load_round(file))
    assert main(["replay", str(file)]) == 1
    printed = capsys.readouterr().out
    assert "says: Player1 starts." in printed
    assert printed.splitlines()[-2:] == [
        "  only the corrected log has Player1 play red-9",
        "  only the replay has Player1 play red-6 at t=4.0",
    ]
    file.write_text(file.read_text().replace('[["red-6"', '[["red-9"'))
    assert main(["replay", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["differences"] == []


@pytest.mark.parametrize(
    "correct",
    [
        lambda match: match.undo(),
        lambda match: (match.undo(), match.undo(), match.redo()),
        lambda match: match.edit([remove(match.entries[-1].id)]),
        lambda match: match.edit([add("Cy play red-3")]),
        lambda match: match.edit([add("Ben draw", match.entries[-1].id)]),
        lambda match: match.edit([add("Ann points 30")]),
        lambda match: (match.note_gap(), match.confirm_table([add("Ann count 3"), add("set turn Ben")])),
    ],
)
def test_each_kind_of_correction_is_replayed_and_makes_the_report_differ(correct):
    table = Table().play("Ann red-6, Ben red-1")
    correct(table.match)
    assert is_replayed_exactly(saved(table.match))
    assert differences(saved(table.match))


def test_taps_and_answers_for_what_no_camera_can_know_are_no_corrections():
    table = Table(rules=["hand-size 2"], marked=True).play("Ann wild")
    table.tap("Ann colour blue")
    table.tap("Ben catch Ann")
    table.lay("Ben", {"blue-6": 0.51, "blue-9": 0.49})
    table.answer("blue-9")
    table.play("Cy blue-1, Ann blue-2, Ben blue-3").wait(40)
    if table.question:
        table.answer("yes")
    table.tap("Ben points 31")
    report = saved(table.match)
    assert {"Player2 play blue-9", "Player2 points 31"} <= set(lines(report))
    assert (is_replayed_exactly(report), differences(report)) == (True, [])


def test_a_later_round_keeps_the_scores_rules_and_seats_and_the_round_before_can_still_be_reported():
    table = Table(rules=["stacking"], bearings=[240, 0, 120])
    table.play("Ann red-1, Ben red-2, Cy red-3, Ann red-4, Ben red-6, Cy red-7")
    table.tap("Ann points 30")
    table.match.edit([rewrite(table.match.entries[-1].id, "Ann points 35")])
    assert len(table.match.recent_rounds()) == 1
    assert lines(saved(table.match))[-1] == "Player1 points 35"

    next_round(table, "blue-5").play("Ben blue-draw-two, Cy red-draw-two")
    now, before = saved(table.match), saved(table.match, 1)
    assert lines(now)[-2:] == ["Player2 play blue-draw-two", "Player3 play red-draw-two"]
    assert "red-7" not in "".join(text_of(table.match).splitlines()[1:])
    assert (is_replayed_exactly(now), differences(now)) == (True, [])
    assert replayed(now).match.replay.state.scores()["Player1"] == 35
    assert [round(bearing) for bearing in now.inputs[0][1].seats] == pytest.approx([240, 0, 120], abs=10)
    assert "Player1 points 35" in lines(before) and "Player3 play red-draw-two" not in lines(before)
    assert is_replayed_exactly(before)


def test_a_score_that_is_taken_back_leaves_the_round_whole():
    table = Table().play("Ann red-1")
    table.tap("Ann points 30")
    table.wait(2).match.undo()
    table.play("Ben red-2")
    assert lines(saved(table.match))[1:] == ["flip red-5", "Player1 play red-1", "Player2 play red-2"]
    assert is_replayed_exactly(saved(table.match))


def test_old_rounds_are_forgotten_and_an_endless_one_starts_afresh(monkeypatch):
    monkeypatch.setattr(recent_rounds, "MOST_KEPT", 50)
    table = Table()
    for _ in range(4):
        table.wait(1).match.edit([add("Ann points 1")])
        table.match.edit([add("deal"), add("flip red-5")])
    table.wait(1)
    assert [len(one.inputs) < 10 for one in table.match.recent_rounds()] == [True, True]
    table.wait(60).play("Ann red-1")
    (only,) = table.match.recent_rounds()
    assert len(only.inputs) <= 52
    assert is_replayed_exactly(saved(table.match))


def test_something_wild_is_reported_too():
    table = WildTable()
    table.play("Ann red-1, Ben blue-2")
    assert (is_replayed_exactly(saved(table.match)), differences(saved(table.match))) == (True, [])
    table.match.edit([rewrite(table.match.entries[-1].id, "Ben play blue-3")])
    assert "only the corrected log has Player2 play blue-3" in differences(saved(table.match))


OWN_DECK = """
name = "secret-deck"
title = "Secret family"
about = "Secret street"
setup = ["Secret"]
extends = "classic"
[cards.wild-secret]
title = "Secret!"
count = 2
effect = ['dare next "Secret song" or draw 2', "block secret-face"]
[cards.secret-face]
effect = ["penalty 3"]
"""
OWN_SET = built_in("something-wild").text.replace("ariel", "secret").replace("Ariel", "Secret")


@pytest.mark.parametrize(
    ("edition", "tapped", "card"),
    [
        (
            parse_edition(OWN_DECK),
            ["deal", "flip red-5", '"Secret Ann" play wild-secret red'],
            "red-secret-face",
        ),
        (
            built_in("remix"),
            [
                'Secrète announce red-secret "Secret" say "Secret"',
                '"Secret Ann" announce rule "Secret"',
                "Secret3 join Secrète",
                "deal",
                "flip red-5",
                '"Secret Ann" play red-secret',
            ],
            "red-secret",
        ),
        (
            built_in("remix-legacy"),
            ["Secrète add red-shield Secret9", "deal", "flip red-5", '"Secret Ann" play red-shield-secret9'],
            "red-shield-secret9",
        ),
        (parse_edition(OWN_SET), ["set figure Secrète secret"], "red-secret"),
    ],
    ids=["own deck", "remix", "names on cards", "own set"],
)
def test_nothing_that_the_family_typed_is_in_a_report_and_its_log_is_ruled_alike(edition, tapped, card):
    match = Match.in_memory([*header(edition, ["Secret Ann", "Secrète", "Cy"], embed=True), "# secret"])
    match.observe(Pause(1))
    for line in tapped:
        match.edit([add(f"{line} # secret")])
    assert not any(move.foul for move in match.replay.moves)
    match.edit([add("a secret that is no move")])
    match.observe(CameraStatus(2, CameraState.LOST, "cannot open rtsp://me:secret@camera"))
    match.observe(Shown(3, ((card, 0.01), ("secret", 0.01))))
    assert "secr" not in text_of(match).lower()
    report = saved(match)
    again = replay(read_log("\n".join([report.header, *report.corrected])))
    state = match.replay.state
    assert (again.fouls, again.state.draw_pile) == ([], state.draw_pile)
    assert again.state.players.index(again.state.turn) == state.players.index(state.turn)
    assert is_replayed_exactly(report)


def test_a_name_on_a_kept_card_becomes_its_players():
    first = Match.in_memory(["edition remix-legacy", "players Ann Secret Cy"])
    first.edit([add("Ann add red-shield Secret")])
    match = Match.in_memory(header(first.replay.state.edition, ["Secret", "Ann", "Cy"], embed=True))
    match.observe(PileChange(1, 1, (("red-shield-secret", 0.9),)))
    assert "secret" not in text_of(match).lower()
    assert saved(match).inputs[0][1].names == (("red-shield-player1", 0.9),)
    assert read_log(saved(match).header).edition.size() == first.replay.state.edition.size()


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_edition_is_only_named(name):
    match = Match.in_memory(header(built_in(name), ["Ann", "Ben", "Cy"], embed=True))
    match.observe(Pause(1))
    assert saved(match).header.splitlines() == header(built_in(name), ["Player1", "Player2", "Player3"])


def test_a_file_of_format_1_still_replays(tmp_path, capsys):
    (file := tmp_path / "seen.jsonl").write_text(
        '{"format": 1, "header": "edition classic\\nplayers Ann Ben\\ndeal"}\n'
        '[1, {"type": "PileFound", "time": 1, "names": [["red-5", 1.0]], "inherited": 0.0}]\n'
        '[2, {"type": "TappedLine", "time": 2, "text": "Ann draw"}]\n'
        '[3, {"type": "TappedAnswer", "time": 3, "answer": "yes"}]\n'
    )
    assert main(["replay", str(file)]) == 0
    printed = capsys.readouterr().out
    assert "flip red-5" in printed and "Ann draw" in printed and "corrected" not in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"Zed draw"', "in its corrected log, 'Zed draw'"),
        ('[1, {"type": "Pau', "line 2: this is no whole line"),
        ('[1, {"type": "TappedEdit", "time": 1, "changes": [3]}]', "the 'changes' of a TappedEdit"),
        ('[1, {"type": "Shown", "time": 1, "names": [["red-5"]]}]', "the 'names' of a Shown"),
        ('[1, {"type": "Pause", "time": NaN}]', "the 'time' of a Pause"),
        ('[1, {"type": "Pause", "when": 1}]', "has no 'when'"),
    ],
)
def test_a_damaged_report_is_refused_with_its_cause(tmp_path, capsys, line, cause):
    opening = '{"format": 2, "report": true, "header": "edition classic\\nplayers Ann Ben"}'
    (file := tmp_path / "report.txt").write_text(f"{opening}\n{line}\n")
    assert main(["replay", str(file)]) == 2
    assert cause in capsys.readouterr().err
