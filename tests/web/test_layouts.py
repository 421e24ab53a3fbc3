"""Every page, in both renderers."""

import os

import numpy as np
import pytest
from tests.ui.camera import Scene
from tests.ui.conftest import open_app, rare_collections  # noqa: F401
from tests.ui.layouts import faults, faults_at, nothing_drawn, speaking
from tests.ui.test_screens import PHONE
from tests.ui.tour import TWO
from tests.web import layouts

from kibitz.i18n import languages
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.something_wild.options import character
from kibitz.rules.editions import load_edition
from kibitz.ui.page_look import page_look


def pages_of(kind):
    """Every class of page that has no subclass."""
    inner = [one for one in kind.__subclasses__() if one.__module__.startswith("kibitz.")]
    return {page for one in inner for page in pages_of(one)} or {kind}


def kivy_sizes(page, language):
    """The sizes at which Kivy lays out the page of that number in the language of that number.

    All of them take minutes, so usually a page gets a small one and a larger one, each in a language of
    its own. Every size still meets every language.
    """
    if os.environ.get("KIBITZ_EVERY_LAYOUT"):
        return layouts.SIZES
    turn = (page + language) % len(languages())
    return layouts.SIZES[page % 3 :: 3][turn : turn + 1]


@pytest.mark.slow
def test_every_page_can_be_answered_in_kivy_and_in_chromium_at_each_size_and_in_each_language(
    open_app,  # noqa: F811
    host,
    device,
):
    scene, views, visited, wrong = Scene(), {}, set(), []
    app = open_app(size=PHONE, **scene.options)
    with nothing_drawn():
        for page, name in enumerate(layouts.whole_tour(app, scene, [*TWO, *layouts.TEN_LETTERS])):
            wrong += (f"{name}: {fault}" for fault in faults(app.front, layouts.TEN_LETTERS))
            visited.add(type(app.top))
            ids = [control.id for control in app.top.shown.controls() if getattr(control, "enabled", True)]
            assert len(ids) == len(set(ids)), f"{name} has two controls with one id"
            views[name] = {}
            for language, code in enumerate(languages()):
                with speaking(app.shell, code):
                    views[name][code] = layouts.as_a_browser_gets(app.shell)
                    for size in kivy_sizes(page, language):
                        found = faults_at(app.shell, size, layouts.TEN_LETTERS)
                        wrong += (f"{name} {code} {size}: {fault}" for fault in found)
    assert not wrong, "\n".join(wrong)
    assert {page.__name__ for page in pages_of(Page) - visited} == {"_Waiting"}  # it has no parts

    views |= dict(layouts.other_views(host, languages()))
    browser = device().join(host, "Table")
    every = 1 if os.environ.get("KIBITZ_EVERY_LAYOUT") else 3  # or else each language gets two of the sizes
    for size, (width, height) in enumerate(layouts.SIZES):
        codes = list(languages())[size % every :: every]
        layouts.prepare(browser, {name: {code: one[code] for code in codes} for name, one in views.items()})
        browser.page.set_viewport_size({"width": width, "height": height})
        wrong += (
            f"{width}x{height} {fault}"
            for fault in browser.page.evaluate(layouts.FAULTS, layouts.TEN_LETTERS)
        )
    assert not wrong, "\n".join(wrong)


def test_no_caption_of_a_browsers_key_overprints_its_numeral_or_is_cut_off():
    def ink(key):
        return np.array(page_look().pictures["key"](key).getchannel("A")) > 64

    edition = load_edition("something-wild")
    cards = [f"red-{number}" for number in range(1, 10)]
    named = layouts.in_each_language(languages(), lambda: {one: character(edition, one) for one in cards})
    assert named["de"]["red-2"] == "Abschaum & Meerschaum"
    for card, caption in {pair for captions in named.values() for pair in captions.items()}:
        key, numeral = ink(face_key(card, caption)), ink(face_key(card, "."))[:64]
        assert (key[:64] == numeral).all() and key[64:].any() and not key[-1].any(), caption
