"""How soon a tap shows on ten devices, and what they cost the host. All on loopback.

python -m kibitz_datasets.benchmarks.sharing

A table and nine seats follow a game with a tap a second. The table and one seat are pages in headless
Chromium. The other eight ask what a page asks and draw nothing, since ten browsers on the host's own cores
would only measure their queueing for them. Then one more page joins as the camera.
"""

import json
import os
import shutil
import ssl
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from kibitz.rules.editions import load_edition
from kibitz.rules.log import header
from kibitz.session.session import Session
from kibitz.storage.records import Settings, Setup
from kibitz.ui.page_look import page_look
from kibitz.ui.platform import Platform
from kibitz.web.address import ListenAddress
from kibitz.web.files import sharing_folder
from kibitz.web.host import SharingHost

PLAYERS = "Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida"
TAPS, CAMERA_SECONDS = 40, 15
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--use-fake-device-for-media-stream=fps=15",
    "--use-fake-ui-for-media-stream",
]
WATCH = """() => {
    window.changes = [];
    const observer = new MutationObserver(() => changes.push(Date.now()));
    observer.observe(document.querySelector(".moves"), { childList: true });
}"""
TAP = """() => {
    const tapped = Date.now();
    document.querySelector("[data-option=draw], [data-option=pass]").click();
    return tapped;
}"""
SHOWN = "async tap => { while (changes.length <= tap) await new Promise(go => setTimeout(go, 20)) }"


def join(browser: Browser, link: str, *labels: str) -> Page:
    page = browser.new_context(viewport={"width": 390, "height": 740}, ignore_https_errors=True).new_page()
    page.goto(link)
    for label in labels:
        page.locator("button", has=page.get_by_text(label, exact=True)).click()
    page.wait_for_selector("header:visible")
    return page


def follow_as_seat(link: str, player: str) -> list[float]:
    """When the view of each tap arrived, in milliseconds by the wall clock."""
    address, tls = urlsplit(link), ssl.create_default_context(cafile=sharing_folder() / "certificate.pem")
    with closing(HTTPSConnection(address.netloc, context=tls)) as host:
        joining = json.dumps({"role": "seat", "player": player})
        host.request("POST", f"{address.path}join", joining, {"Content-Type": "application/json"})
        key, version = json.load(host.getresponse())["key"], ""
        arrivals: dict[str, float] = {}
        while len(arrivals) <= TAPS:
            host.request("GET", f"/{key}/view?seen={version}")
            if body := host.getresponse().read():
                view = json.loads(body)
                version = view["version"]
                arrivals.setdefault(view["game"]["revision"], time.time() * 1000)
    return list(arrivals.values())[1:]


def report(what: str, taps: list[int], screens: list[list[float]]) -> None:
    delays = sorted(max(shown) - tapped for tapped, *shown in zip(taps, *screens, strict=True))
    median, most = statistics.median(delays), delays[round(0.95 * len(delays)) - 1]
    print(f"from a tap until {what}: median {median:.0f} ms, 95% {most:.0f} ms, worst {delays[-1]:.0f} ms")


def host_load(work: Callable[[], object]) -> float:
    """The share of a core that the other threads use meanwhile: the host's, and the eight plain seats'."""
    began, used = time.monotonic(), time.process_time() - time.thread_time()
    work()
    return (time.process_time() - time.thread_time() - used) / (time.monotonic() - began)


def measure(browser: Browser, session: Session, link: str) -> None:
    threads = ThreadPoolExecutor(len(PLAYERS))
    seats = [threads.submit(follow_as_seat, link, name) for name in PLAYERS[1:]]
    pages = [join(browser, link, "Table"), join(browser, link, "Seat", PLAYERS[0])]
    time.sleep(5)  # for the cards' pictures
    for page in pages:
        page.evaluate(WATCH)
    taps: list[int] = []

    def play() -> None:
        for number in range(TAPS):
            taps.append(pages[0].evaluate(TAP))
            time.sleep(1)
            pages[0].evaluate(SHOWN, number)

    load = host_load(play)
    arrivals = [seat.result() for seat in seats]
    report("the eight plain seats have it", taps, arrivals)
    report("both pages have drawn it too", taps, [*arrivals, *(page.evaluate("changes") for page in pages)])
    print(f"the host, saving and sharing a tap a second: {load:.1%} of a core")

    for page in pages[1:]:
        page.close()
    session.pause(True)  # following costs the same with any camera
    camera = join(browser, link, "Camera")
    camera.get_by_role("button", name="Done").click()
    time.sleep(10)  # the models load
    camera.evaluate("performance.clearResourceTimings()")
    load = host_load(lambda: time.sleep(CAMERA_SECONDS))
    rate = camera.evaluate("performance.getEntriesByType('resource').length") / CAMERA_SECONDS
    print(f"the host, receiving {rate:.1f} frames a second of 1280x960: {load:.1%} of a core")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["KIBITZ_HOME"] = folder
        host = SharingHost(Platform(), Path(folder, "games.sqlite"), page_look())
        session, sharing = host.session, host.sharing
        setup = Setup("uno", "Classic", "\n".join(header(load_edition("classic"), PLAYERS)))
        session.begin(setup, Settings(), ["deal", "flip red-5"]).result()
        sharing.start(ListenAddress("127.0.0.1", 0))
        chromium = next(
            filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "google-chrome"])), None
        )
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        try:
            measure(browser, session, sharing.link)
        finally:
            browser.close()
            host.close()


if __name__ == "__main__":
    main()
