import json

import pytest
from babel.messages.catalog import Catalog

from kibitz import i18n
from kibitz.cli.main import main
from kibitz.locales import catalogues
from kibitz.locales.extraction import template
from kibitz.presenter.something_wild.narration import figure_title
from kibitz.presenter.something_wild.options import character
from kibitz.rules.editions import load_edition

CODES = ["de", "en_US", "es", "fr", "it", "pt"]


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    i18n.pin(None)
    i18n.set_language(i18n.ENGLISH)


def test_every_message_is_translated_and_well_formed():
    messages = template()
    assert i18n.languages()[1:] == CODES
    assert len(messages) > 1000
    faults = [
        (code, fault, message.id)
        for code in CODES
        for fault, message in catalogues.faults(catalogues.read(code), messages)
    ]
    assert faults == [], "run `python -m kibitz.locales --update`, and translate what it lists"


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (("{count} carta de {player}", ""), "missing"),
        (("{count} carta de {player}",), "wrong number of plural forms"),
        (("{count} carta de {player}", "cartas de {player}"), "wrong placeholders"),
        (("{count} carta de {jugador}", "{count} cartas de {player}"), "wrong placeholders"),
        (("{count} carta de {player", "{count} cartas de {player}"), "unmatched brace"),
    ],
)
def test_a_malformed_translation_is_found(translation, fault):
    messages, catalogue = Catalog(), Catalog()
    english = "{player}'s {count} card", "{player}'s {count} cards"
    messages.add(english)
    catalogue.add(english, translation)
    assert [found for found, _message in catalogues.faults(catalogue, messages)] == [fault]


def test_american_spelling_leaves_placeholders_alone():
    assert catalogues.american("Colours: {colour} is recognised") == "Colors: {colour} is recognized"


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("pt-PT", "pt"),
        ("de_AT.UTF-8", "de"),
        ("en-US", "en_US"),
        ("en_AU", "en_GB"),
        ("ja", "en_GB"),
        ("", "en_GB"),
    ],
)
def test_a_systems_language_finds_the_nearest(tag, code):
    assert i18n.nearest(tag) == code


def test_commands_speak_english_unless_asked_and_json_keeps_its_keys_and_codes(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "fr")
    log = tmp_path / "game.txt"
    log.write_text("edition classic\nplayers Ann Ben\ndeal\nflip red-4\nBen play red-5\n")

    def report(*before, after=()):
        assert main([*before, "referee", str(log), "--json", *after]) == 1
        fields = json.loads(capsys.readouterr().out)
        return fields["fouls"][0].pop("message"), fields

    english, fields = report()
    assert english == "It's Ann's turn, not Ben's."
    assert report("--language", "it") == ("Tocca a Ann, non a Ben.", fields)
    assert report(after=["--language", "pt-BR"]) == ("É a vez de Ann, não de Ben.", fields)
    with pytest.raises(SystemExit, match="2"):
        main(["history", "--language", "klingon"])
    assert "choose from en_GB, de" in capsys.readouterr().err


def test_something_wilds_characters_have_their_names_in_the_language(monkeypatch):
    monkeypatch.setattr(i18n, "_chosen", "de")
    assert (character(load_edition("something-wild"), "red-4"), figure_title("ariel")) == (
        "Fabius",
        "Arielle",
    )
