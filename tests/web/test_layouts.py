"""Every page, in both renderers."""

import pytest
from tests.ui.camera import Scene
from tests.ui.conftest import open_app, rare_collections  # noqa: F401
from tests.ui.test_screens import PHONE, faults
from tests.ui.tour import TWO
from tests.web import layouts

from kibitz.i18n import languages
from kibitz.presenter.pages.navigator import Page


def pages_of(kind):
    """Every class of page that has no subclass."""
    inner = [one for one in kind.__subclasses__() if one.__module__.startswith("kibitz.")]
    return {page for one in inner for page in pages_of(one)} or {kind}


@pytest.mark.slow
def test_every_page_can_be_answered_in_kivy_and_in_chromium_at_each_size_and_in_each_language(
    open_app,  # noqa: F811
    host,
    device,
):
    scene, views, visited, wrong = Scene(), {}, set(), []
    app = open_app(size=PHONE, **scene.options)
    for name in layouts.whole_tour(app, scene, [*TWO, *layouts.TEN_LETTERS]):
        wrong += (f"{name}: {fault}" for fault in faults(app))
        visited.add(type(app.top))
        ids = [control.id for control in app.top.shown.controls() if getattr(control, "enabled", True)]
        assert len(ids) == len(set(ids)), f"{name} has two controls with one id"
        views[name] = layouts.in_each_language(languages(), lambda: layouts.as_a_browser_gets(app.shell))
    assert not wrong, "\n".join(wrong)
    assert {page.__name__ for page in pages_of(Page) - visited} == {"_Waiting"}  # it has no parts

    views |= dict(layouts.other_views(host, languages()))
    browser = device().join(host, "Table")
    layouts.prepare(browser, views)
    for width, height in layouts.SIZES:
        browser.page.set_viewport_size({"width": width, "height": height})
        wrong += (
            f"{width}x{height} {fault}"
            for fault in browser.page.evaluate(layouts.FAULTS, layouts.TEN_LETTERS)
        )
    assert not wrong, "\n".join(wrong)
