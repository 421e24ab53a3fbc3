"""Draws saved views in Chromium at each size. `python -m tests.web.layouts FOLDER [CODE]` saves pictures."""

import json
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.ui import tour, wild
from tests.ui.camera import Scene
from tests.ui.driver import App
from tests.ui.layouts import speaking
from tests.web.browser import FLAGS, Device, find_chromium
from tests.web.host import CHALLENGED, DEALT, Host

from kibitz import i18n
from kibitz.presenter.pages.table.table import Table
from kibitz.ui.page_look import page_look
from kibitz.web.game import game_json
from kibitz.web.look import player_looks
from kibitz.web.words import page_words

SIZES = (375, 553), (360, 560), (667, 331), (390, 664), (768, 954), (1024, 694)
TEN_LETTERS = ["Maximilian", "Wilhelmina", "Montgomery"]

PREPARE = """async (views) => {
    const { deviceScreen } = await import("./pages/screen.js");
    const { setLooks } = await import("./pages/dom.js");
    const screen = deviceScreen(() => {});
    window.views = new Map(JSON.parse(views));
    window.draw = (name) => (setLooks(window.views.get(name)), screen.show(window.views.get(name)));
}"""
FAULTS = """(names) => [...views.keys()].flatMap((view) => {
    draw(view);
    document.querySelector("main").inert = false; // the page misses the host while it is kept this busy
    const faults = [];
    const front = document.querySelector(".over:not([hidden])") ?? document.querySelector("main");
    const shown = (selector) => [...front.querySelectorAll(selector)].filter((one) => one.offsetParent);
    const say = (target, fault) => faults.push(`${view}: ${target.ariaLabel ?? target.textContent} ${fault}`);
    const isHit = (target, down = 0.5) => {
        const { x, y, width, height } = target.getBoundingClientRect();
        return target.contains(document.elementFromPoint(x + width / 2, y + height * down));
    };
    for (const target of shown(".dock .keypad button, .foot button, .calls button, header button")) {
        if (!isHit(target, 0.95)) say(target, "is out of view");
    }
    const lowest = new Map(); // of each list that scrolls
    for (const target of shown("button, input")) {
        const { left, right, bottom, width, height } = target.getBoundingClientRect();
        if (Math.min(width, height) < 47.9) say(target, `is only ${width} by ${height}`);
        if (left < 0 || right > innerWidth + 0.5) say(target, "is off the side");
        const spills = target.scrollWidth > target.clientWidth + 1;
        if (spills && target.matches("button:not(.pile)")) say(target, "spills");
        const list = target.closest("[data-more]");
        if (list && bottom > list.getBoundingClientRect().bottom) lowest.set(list, target);
        else if (!isHit(target)) say(target, "is covered, or out of view with no sign of more");
    }
    for (const [list, target] of lowest) {
        target.scrollIntoView({ block: "center" });
        if (!isHit(target)) say(target, "is covered");
        list.scrollTop = 0;
    }
    const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        for (const name of names.filter((name) => text.data.includes(name) && text.parentNode.offsetParent)) {
            const range = new Range();
            range.setStart(text, text.data.indexOf(name));
            range.setEnd(text, text.data.indexOf(name) + name.length);
            const [box, ...broken] = range.getClientRects();
            const room = text.parentNode.closest("button, .tile, .seat, .text, .asking, .body, li, h1, p");
            const whole = !broken.length && box.right <= room.getBoundingClientRect().right + 1;
            if (!whole) say(text, `cuts ${name}`);
        }
    }
    return faults;
})"""


def in_each_language(codes, make):
    """Returns what `make` gives in each language."""
    try:
        return {code: (i18n.set_language(code), make())[1] for code in codes}
    finally:
        i18n.set_language(i18n.ENGLISH)


def as_a_browser_gets(nav):
    """The view that a table's browser would get of what is in front on this screen."""
    page, look = nav.page, page_look()

    def drawn(layer):
        return look.to_json(layer.shown) | {"id": str(id(layer))}

    table = isinstance(page, Table) and not nav.sheets
    return {
        "role": "table",
        "words": page_words(),
        "looks": player_looks([one.name for one in page.snapshot.outcome.standings] if table else []),
        "game": game_json(page, "") if table else None,
        "page": None if nav.sheets else drawn(page),
        "sheet": drawn(nav.front) if nav.sheets else None,
    }


def whole_tour(app, scene, players):
    yield from tour.tour(app, scene, players)
    app.shell.go_home()
    app.wait(0.3)
    yield from (f"wild {name}" for name in wild.tour(app, players[-2:]))


def other_views(host, codes):
    """Yields the name and the views of a seat at each of its prompts, and of the largest keypad."""
    first, second, third = TEN_LETTERS
    scenes = {
        "turn": DEALT,
        "colour": (*DEALT, "Ann play wild"),
        "penalty": CHALLENGED[:-1],
        "challenge": CHALLENGED,
    }
    host.begin(players=TEN_LETTERS)
    devices = {name: host.join("seat", name) for name in (first, second)} | {"table": host.join("table")}
    for scene, lines in scenes.items():
        lines = [line.replace("Ann", first).replace("Ben", second).replace("Cy", third) for line in lines]
        host.begin(*lines, players=TEN_LETTERS, edition="no-mercy" if scene == "turn" else "classic")
        for name, device in devices.items():
            yield f"{name} {scene}", in_each_language(codes, lambda device=device: device.get("view")[1])


def prepare(device, views):
    named = [
        (f"{name} {code}", view) for name, languages in views.items() for code, view in languages.items()
    ]
    named = list({json.dumps(view): (name, view) for name, view in reversed(named)}.values())[::-1]
    device.page.evaluate(PREPARE, json.dumps(named))
    return [name for name, _view in named]


def main(folder, code=i18n.ENGLISH):
    scene = Scene()
    app = App(**scene.options)
    try:
        views = {}
        for name in whole_tour(app, scene, ["Charlotte", *TEN_LETTERS]):
            with speaking(app.shell, code):
                views[name] = {code: as_a_browser_gets(app.shell)}
    finally:
        app.close()
    host = Host()
    with sync_playwright() as playwright:
        views |= dict(other_views(host, [code]))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        device = Device(browser, painted=True).join(host, "Table")
        names = prepare(device, views)
        for width, height in SIZES:
            device.page.set_viewport_size({"width": width, "height": height})
            for name in names:
                device.page.evaluate("(name) => draw(name)", name)
                device.page.wait_for_timeout(150 if width == SIZES[0][0] else 0)  # for the pictures
                device.page.screenshot(path=Path(folder, f"{width}x{height}", f"{name}.png"))
    host.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["KIBITZ_HOME"]:
        main(*sys.argv[1:])
