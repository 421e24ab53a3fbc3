"""Reading logs as people type and save them."""

import json

import pytest
from tests.rules.helpers import EDITIONS, SAMPLES, dealt, replayed

from kibitz.rules import events as ev
from kibitz.rules.editions import load_edition
from kibitz.rules.errors import LogError
from kibitz.rules.fouls import Reason
from kibitz.rules.log import MAX_LOG_LINES, header, load_log, read_log, replay, report, write_log
from kibitz.rules.messages import SENTENCES, counted_sentences, explain
from kibitz.rules.names import Names
from kibitz.rules.notation import format_event, parse_event

NAMES = Names(("Ann", "Mary Ann", "Deal", "Kid #1", 'The "Boss"', "Zoë", "O'Neil"))
HEAD = "edition classic\nplayers Ann Ben\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("ANN\tPlay  Red 5 # t=1", "Ann play red-5"),
        ("ann plays red five", "Ann play red-5"),
        ("Ann play red5", "Ann play red-5"),
        ("Ann\u00a0play red\u20135", "Ann play red-5"),
        ("Ann play red +2", "Ann play red-draw-two"),
        ("Ann play Red Draw 2", "Ann play red-draw-two"),
        ("Ann play wild +4 Blue", "Ann play wild-draw-four blue"),
        ("Ann play Wild Draw Four blue", "Ann play wild-draw-four blue"),
        ("Ann play wild+4", "Ann play wild-draw-four"),
        ("Ann play Wild Part of Your World red", "Ann play wild-part-of-your-world red"),
        ("Ann color red#now", "Ann colour red"),
        ("set color red", "set colour red"),
        ("set direction counter-clockwise", "set direction counterclockwise"),
        ("Ann draw 1", "Ann draw"),
        ("Ann left wild red 5, wild wild +4 blue skip", "Ann left wild red-5 wild wild-draw-four blue-skip"),
        ("“mary ann” uno", '"Mary Ann" uno'),
        ("‘Mary Ann’ UNO!", '"Mary Ann" uno'),
        ('"Deal" draw', '"Deal" draw'),
        ("Deal draw", '"Deal" draw'),
        ("deal Deal", 'deal "Deal"'),
        ('"Kid #1" catch "The ""Boss""" # "why', '"Kid #1" catch "The ""Boss"""'),
        ("“The ““Boss””” pass", '"The ""Boss""" pass'),
        ("Zoe\u0308 pass", "Zoë pass"),
        ("O’Neil pass # it's", "O'Neil pass"),
        ("Rule Hand Size 5", "rule hand-size 5"),
        ("rule stacking on", "rule stacking"),
        ("rule extra-cards swap-hands off", "rule extra-cards off"),
        ("rule target 300 on", "rule target 300"),
        ("rule last card takes", "rule last-card-takes"),
        ("Ann takes", "Ann take"),
        ("Ann challenges", "Ann challenge"),
        ("Deal catches Ann", '"Deal" catch Ann'),
        ("Dee joins Ann", "Dee join Ann"),
        ("Ann scores red 1 red 2 red 3", "Ann score red-1 red-2 red-3"),
        ("rule draw_to_match OFF", "rule draw-to-match off"),
    ],
)
def test_the_reader_is_forgiving(typed, written):
    assert format_event(parse_event(typed, NAMES)) == written


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ann play rde-5", "there is no card 'rde-5'; did you mean 'red-5'"),
        ("Ann play red skp", "did you mean 'red-skip'"),
        ("Anne play red-5", "there is no player 'Anne'; did you mean 'Ann'"),
        ("Ann catch Bem", "did you mean 'Ben'"),
        ("Ann paly red-5", "did you mean 'play'"),
        ("reshufle", "did you mean 'reshuffle'"),
        ("set trun Ann", "did you mean 'turn'"),
        ("rule stackign", "did you mean 'stacking'"),
        ("Ann play wild bleu", "did you mean 'blue'"),
        ("Ann play red-5 blue", "only a wild takes a colour"),
        ('Ann play "red-5"', "write the card 'red-5' without quotes"),
        ("rule target lots off", "takes a whole number"),
        ("Ann play", "a card is missing"),
        ("Ann", "does not say what"),
        ("Ann pass twice", "'twice' is one word too many"),
        ("Ann draw 999999", "from 1 to 500"),
        ("Ann draw -1", "from 1 to 500"),
        ("Ann points " + "9" * 3000, "whole number"),
        ("rule hand-size", "takes a whole number from 1 to 100"),
        ("rule hand-size 0", "takes a whole number"),
        ("rule stacking 2", "takes on or off"),
        ('"Ann play red-5', "never closed"),
        ('"reshuffle"', "there is no player 'reshuffle'"),
        ("players Cy Dee", "one 'players' line"),
        ("Ann announce storm skip", "no name for a card"),
        ("Ann announce wild-storm others draw 99", "from 1 to 20"),
        ("Ann left " + "wild " * 1000, "longer than the limit"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, message):
    with pytest.raises(LogError) as raised:
        read_log(f"{HEAD}\n# a comment\n{line}\ndeal")
    assert str(raised.value).startswith("line 5: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'edition' line"),
        ("edition classic", "no 'players' line"),
        ("edition clasic", "line 1: there is no edition 'clasic'; did you mean 'classic'"),
        ("edition classic\ndeal", "line 2: expected a line such as 'players Ann Ben'"),
        ("edition classic\nplayers Ann", "line 2: Classic UNO is for 2 to 10 players, not 1"),
        ("players A B\nedition remix-legacy", "line 1: .* 3 to 6 players"),
        ("edition classic\nplayers Ann ANN", "line 2: two players are called 'ANN'"),
        ('edition classic\nplayers Ann ""', "line 2: .* cannot be empty"),
        ("edition gone.toml", "line 1: gone.toml: cannot be opened"),
        ("edition x\n| format = 2", "line 2: .* newer Kibitz"),
        ('edition classic\nplayers "Mary Ann" Ben\nMary Ann draw', "line 3: a name with spaces needs quotes"),
        ("\n" * (MAX_LOG_LINES + 1), "at most 500,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_header(text, message):
    with pytest.raises(LogError, match=message):
        read_log(text)


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Ann, Ben and Cy", ("Ann", "Ben", "Cy")),
        ("Ann, Mary Jo and Cy", ("Ann", "Mary Jo", "Cy")),
        ("Mary Jo, Ann, and Big Ben", ("Mary Jo", "Ann", "Big Ben")),
        ('Ann, "Mary Jo" Cy', ("Ann", "Mary Jo", "Cy")),
        ("Ann Ben Cy,", ("Ann", "Ben", "Cy")),
        ("Ann and Mary Jo and Cy", ("Ann", "Mary Jo", "Cy")),
        ("Ann Ben and Cy\nBen points 3", ("Ann", "Ben", "Cy")),
        ("Ann & Ben", ("Ann", "Ben")),
        ("Ann And Ben", ("Ann", "And", "Ben")),
        ('Ann "and" Ben', ("Ann", "and", "Ben")),
    ],
)
def test_the_and_of_a_list_is_no_player(typed, players):
    log = read_log(f"edition Something Wild!\nplayers {typed}")
    assert log.players == read_log(write_log(log.edition, log.players, ())).players == players


def test_the_header_may_come_in_any_order():
    log = read_log("Players: Ann, Ben\nrule hand-size 3\nEdition Hannah Montana\ndeal")
    assert (log.edition.name, replay(log).state.hands) == ("hannah-montana", (3, 3))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "edition classic\nplayers Zoë “Big Ben”\n\ndeal\nzoë draw\n"
    path = tmp_path / "game.txt"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert load_log(path) == read_log(text)
    assert load_log(path).lines == (4, 5)


def test_words_between_commas_are_separate_players_if_the_log_names_them_so():
    assert read_log("edition classic\nplayers Ann Ben, Cy\nBen points 5").players == ("Ann", "Ben", "Cy")
    with pytest.raises(LogError, match=r"line 3: .*'Bne'"):
        read_log("edition classic\nplayers Ann, Mary Jo\nBne points 5")


def test_a_log_pasted_from_a_web_page_reads_the_same():
    log = read_log('```text\nedition classic\nplayers "Big\u00a0Ben" Zoe\u0308\n```')
    assert log.players == ("Big Ben", "Zoë")


def test_an_embedded_edition_needs_no_file():
    edition = load_edition(EDITIONS / "every-step.toml")
    log = read_log(write_log(edition, ["Ann", "Ben"], [ev.Deal()], embed=True))
    assert log.edition == edition
    assert log.lines == (len(header(edition, ["Ann", "Ben"], embed=True)) + 1,)


def test_an_embedded_edition_overrides_the_built_in_one():
    text = (
        'edition classic\n| extends = "classic"\n| [cards.wild]\n| points = 1\nplayers A B\nA wins\nleft wild'
    )
    assert replay(read_log(text)).state.scores()["A"] == 1


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.txt")), ids=lambda path: path.name)
def test_logs_of_the_first_release_still_replay_the_same(path):
    expected = path.with_suffix(".json").read_text(encoding="utf-8")
    fields = report(replay(load_log(path)))
    fields["fouls"] = [[foul["line"], foul["code"]] for foul in fields["fouls"]]
    assert json.loads(expected).items() <= fields.items()


def test_every_reason_has_a_sentence():
    assert set(SENTENCES) | set(counted_sentences(2)) == set(Reason)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (
            "Ann play red-7; Ben play green-5 !no-match",
            "Green 5 doesn't go on red 7. Play red, a 7 or a wild.",
        ),
        (
            "Ann play red-8; Ben play blue-skip !no-match",
            "Blue Skip doesn't go on red 8. Play red, an 8 or a wild.",
        ),
        (
            "Ann play wild red; Ben play blue-1 !no-match",
            "Blue 1 doesn't go here: the colour is red. Play red or a wild.",
        ),
        ("Ben draw !out-of-turn", "It's Ann's turn, not Ben's."),
        ("Ann play wild-draw-four; Ben draw !not-allowed", "Ben has to take 4 cards first."),
    ],
)
def test_wording(lines, sentence):
    assert explain(replayed(dealt() + lines).fouls[0][1]) == sentence
