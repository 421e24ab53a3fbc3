from concurrent.futures import ThreadPoolExecutor

import pytest

from kibitz import i18n
from kibitz.errors import KibitzError
from kibitz.i18n import _, listed, ngettext

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "red"
msgstr "czerwień"

msgid "card"
msgid_plural "cards"
msgstr[0] "karta"
msgstr[1] "karty"
msgstr[2] "kart"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    i18n.set_language("pl")
    yield
    i18n.set_language(i18n.ENGLISH)
    i18n._catalogue.cache_clear()


def test_english_lists():
    assert listed(["Ann", "Bob", "Cy"]) == "Ann, Bob and Cy"
    assert listed(["Ann", "{0}"], "or") == "Ann or {0}"
    assert listed([]) == ""


def test_a_language_brings_its_words_plurals_and_lists(polish):
    assert (_("red"), _("not translated")) == ("czerwień", "not translated")
    assert [ngettext("card", "cards", count) for count in (1, 2, 5)] == ["karta", "karty", "kart"]
    assert listed(["Ann", "Bob"]) == "Ann i Bob"


def test_every_thread_speaks_the_chosen_language(polish):
    with ThreadPoolExecutor(1) as other:
        assert other.submit(_, "red").result() == "czerwień"


def test_an_unknown_language_is_refused_and_changes_nothing(polish):
    with pytest.raises(KibitzError, match="choose from en_GB, pl"):
        i18n.set_language("../xx")
    assert i18n.language() == "pl"
