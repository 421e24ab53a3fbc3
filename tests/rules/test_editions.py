"""Edition files, built in and the user's own."""

import re
from pathlib import Path

import pytest
from tests.rules.helpers import EDITIONS

from kibitz.rules.editions import BUILT_IN, list_editions, load_edition, parse_edition, user_folder
from kibitz.rules.errors import EditionError
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.rules.log import read_log, replay
from kibitz.rules.steps import FORMS, Step, describe, format_steps, parse_steps

DOCS = Path(__file__).parents[2] / "docs" / "reference"
BASE = 'extends = "classic"\n'


@pytest.mark.parametrize("name", [*BUILT_IN, "every-step.toml", "something-wild + villains.toml"])
def test_an_edition_survives_its_own_text(name):
    edition = load_edition(name, EDITIONS)
    assert parse_edition(edition.text) == edition


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.do.name)
def test_every_step_has_a_text_form_and_plain_words(form):
    values = {
        "who": form.who[-1],
        "count": 3,
        "text": 'Say "hi", #1',
        "faces": ("draw-two", "wild-draw-four"),
    }
    step = Step(form.do, **{name: values[name] for name in form.fields})
    assert parse_steps(format_steps([step, step])) == (step, step)
    assert re.fullmatch(r"[A-Z][^{}]+\.", describe(step))


def test_one_colour_can_differ_and_a_card_can_be_taken_out():
    edition = parse_edition(
        BASE + "[cards]\nred-skip = { count = 5 }\nskip = { count = 1 }\n0 = { count = 0 }"
    )
    counts = {kind.card: kind.count for kind in edition.kinds}
    assert (counts["red-skip"], counts["blue-skip"], counts["red-0"]) == (5, 1, 0)


def test_a_file_from_a_word_processor_reads_the_same(tmp_path):
    clean = BASE + '[rules]\ndraw-to-match = true\n[cards.wild-storm]\neffect = ["next picks colour"]\n'
    typed = (
        "Extends = “Classic”\r\n[Rules]\r\ndraw_to_match\u00a0= true\r\n"
        "[cards.“Wild Storm”]\r\neffect = “Next picks color”"
    )
    path = tmp_path / "My Deck.toml"
    path.write_bytes(typed.encode("utf-16"))
    assert load_edition(path) == parse_edition(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "20 to 500 cards, not 0 .*extends"),
        ("format = 2\nfuture = 1", "line 1: .*newer Kibitz"),
        ('extends = "clasic"', "line 1: .*did you mean 'classic'"),
        (BASE + "title = Storm", "line 2: this is not valid TOML"),
        (BASE + "titel = 1", "line 2: .*did you mean 'title'"),
        (BASE + "players = [1, 4]", "line 2: players must be"),
        (BASE + "[rules]\n\nstackin = true", "line 4: .*did you mean 'stacking'"),
        (BASE + "[rules]\nhand-size = true", "line 3: .*a whole number"),
        (
            BASE + "[rules]\nnumber-finish = true\nlast-card-takes = true",
            "line 4: .*last-card-takes and number-finish",
        ),
        (
            BASE + "[cards.wild-a]\ncount = 1\n[cards.wild-b]\ncount = 999999",
            "line 5: count must be from 0 to 100",
        ),
        (BASE + '[cards.wild-a]\ncount = "4"', "line 3: count must be a whole number"),
        (BASE + '[cards.wild-a]\neffect = ["revers"]', "line 3: .*did you mean 'reverse'"),
        (BASE + '[cards.wild-a]\neffect = ["others draw 999999"]', "line 3: .*from 1 to 20"),
        (BASE + "[cards.wild-a]\neffect = [\"__import__('os')\"]", "line 3: in the step"),
        (BASE + '[cards.wild-a]\neffect = ["block draw-too"]', "line 2: .*did you mean 'draw-two'"),
        (BASE + "[cards.purple-1]", "line 2: .*no name for a card"),
        (BASE + "[cards]\n1 = { count = 100 }\n2 = { count = 100 }", "20 to 500 cards"),
        (BASE + 'game = "something-wild"', "another game"),
        ('game = "something-wild"\n[sets.a.powers]\nred-a = "steal"', "10 to 30 powers"),
        ("a = " + "[\n" * 5000, "not valid TOML"),
        ("#\n" * 150_000, "at most 200 kB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_edition_is_named_with_its_cause(text, message):
    with pytest.raises(EditionError, match=message):
        parse_edition(text)


def test_only_different_sets_of_something_wild_combine():
    with pytest.raises(EditionError, match="only sets of Something Wild"):
        load_edition("classic + ariel")
    with pytest.raises(EditionError, match="two sets have"):
        load_edition("something-wild + something-wild")


def test_the_users_editions_are_found_by_name():
    user_folder().mkdir(parents=True)
    (user_folder() / "Our Deck.toml").write_text(BASE)
    (user_folder() / "broken.toml").write_text("?")
    assert [edition.name for edition in list_editions()] == [*BUILT_IN, "our-deck"]
    assert read_log("edition our-deck\nplayers A B").edition.name == "our-deck"


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    assert found
    return found


def test_the_editions_in_the_manual_load():
    for text in examples("editions.md", "toml"):
        assert parse_edition(text).title


def test_the_logs_in_the_manual_are_clean():
    for text in examples("log.md", "kibitz"):
        assert not replay(read_log(text)).fouls


def test_the_manual_has_every_step_and_rule():
    steps, rulings = ((DOCS / page).read_text(encoding="utf-8") for page in ("editions.md", "rulings.md"))
    placeholders = {"count": "N", "who": "WHO", "text": '"TEXT"', "faces": "CARDS"}
    for form in FORMS:
        assert "`" + form.do.replace(":one", "").format(**placeholders) + "`" in steps
    for name in HOUSE_RULES:
        assert f"`{name}" in rulings


def test_an_empty_title_is_the_name():
    assert parse_edition(BASE + 'title = ""', "pirate").title == "pirate"
