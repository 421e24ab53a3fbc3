"""Headless Chromium, with a context of its own for each phone or tablet."""

import base64
import shutil

import cv2
from playwright.sync_api import expect
from tests.waiting import QUIET, until

PHONE, IPAD = {"width": 390, "height": 740}, {"width": 1080, "height": 760}
TINY = {"width": 240, "height": 320}
PATIENCE = QUIET * 1000
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"  # the lightest first
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
    "--no-proxy-server",
    "--use-fake-device-for-media-stream=fps=2",
    "--use-fake-ui-for-media-stream",
]

# Headless Chromium has no voice and no screen to keep on, so the requests are recorded. So are the latest
# tap's reply, and the view that the page has drawn, which it names when it asks for the next.
RECORDER = """
window.spoken = [];
window.wakeLocks = [];
speechSynthesis.speak = ({ text }) => text && spoken.push(text);
navigator.wakeLock.request = async () => wakeLocks[wakeLocks.push({ release() {} }) - 1];
const plainFetch = fetch;
let shown, reply;
addEventListener("keydown", () => (reply = null), true);
window.fetch = (route, options) => {
  const response = plainFetch(route, options);
  if (route.startsWith("view?")) shown = route.split("=")[1];
  if (route === "tap") reply = response;
  return response;
};
window.outcomeOfTap = async (patience) => {
  const deadline = Date.now() + patience;
  async function pause(trouble) {
    if (Date.now() > deadline) throw new Error(trouble);
    await new Promise((go) => setTimeout(go, 5));
  }
  const latest = async () => (await plainFetch("view", { signal: AbortSignal.timeout(patience) })).json();
  while (!reply) await pause("the button sent no tap");
  const { status } = await reply;
  while ((await latest()).version !== shown) await pause("the page did not draw the host's latest view");
  return status;
};
"""

# Painting a page with no graphics card is most of Chromium's work, and nobody looks. A page that cannot be
# seen is still laid out, and takes the same clicks and keys.
UNPAINTED = """addEventListener("DOMContentLoaded", () => (document.documentElement.style.opacity = 0))"""

# Uint8Array.from would call a function for each byte.
DECODER = """
window.decoded = (base64) => {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return createImageBitmap(new Blob([bytes]));
};
"""

# A camera that shows the test's pictures, and goes on to the next only when the last has been sent. With the
# page's clock set to each picture's time, a slow machine sees just what a fast one does.
STEPPED_CAMERA = """
const canvas = document.createElement("canvas");
const [realFetch, realTimeout] = [fetch, setTimeout];
let time = 0;
performance.now = () => time * 1000;
window.setTimeout = (then, wait, ...rest) => realTimeout(then, wait < 900 ? 0 : wait, ...rest);
async function step() {
  const [moment, address] = await nextPicture();
  const picture = await decoded(address);
  if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  time = moment;
}
navigator.mediaDevices.getUserMedia = async () => {
  await step();
  return canvas.captureStream();
};
window.fetch = async (route, options) => {
  const response = await realFetch(route, options);
  const video = document.querySelector("video");
  if (options?.body instanceof Blob && video) {
    await step();
    await new Promise((shown) => video.requestVideoFrameCallback(shown));
  }
  return response;
};
"""

# A camera that plays a film by the wall clock, from when `began` is set. A still one would seem frozen.
LIVE_CAMERA = """
navigator.mediaDevices.getUserMedia = async () => {
  const [frames, canvas] = [JSON.parse(await film()), document.createElement("canvas")];
  async function show() {
    const now = window.began ? (performance.now() - began) / 1000 : 0;
    const [, jpeg] = frames.findLast(([time]) => time <= now) ?? frames[0];
    const picture = await decoded(jpeg);
    if (canvas.width !== picture.width) [canvas.width, canvas.height] = [picture.width, picture.height];
    const pen = canvas.getContext("2d");
    pen.drawImage(picture, 0, 0);
    pen.fillStyle = `rgba(0, 0, 0, ${Math.random() / 50})`;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    setTimeout(show, 60);
  }
  await show();
  return canvas.captureStream();
};
"""
expect.set_options(timeout=PATIENCE)


def encoded(picture):
    return base64.b64encode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]).decode()


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


class Device:
    """`pictures` gives a time and a base64 JPEG at each call. With none, the camera is Chromium's fake."""

    def __init__(self, browser, size=PHONE, pictures=None, painted=False):
        self.context = browser.new_context(viewport=size, ignore_https_errors=True)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(RECORDER + DECODER + ("" if painted else UNPAINTED))
        if pictures:
            self.context.expose_function("nextPicture", pictures)
            self.context.add_init_script(STEPPED_CAMERA)
        self.page, self.faults, self.asked = self.context.new_page(), [], []
        if not painted:  # an animation asks for sixty frames a second while it lasts
            self.context.new_cdp_session(self.page).send("Animation.setPlaybackRate", {"playbackRate": 100})
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )
        if not pictures:  # each request would be passed on with its picture
            self.page.on("request", lambda request: self.asked.append(request.url))

    def join(self, host, role, player=None):
        self.page.goto(host if isinstance(host, str) else host.sharing.link)
        for label in filter(None, [role, player]):
            self.page.locator("button", has=self.page.get_by_text(label, exact=True)).click()
        self.page.wait_for_selector("header:visible, .frame")
        return self

    def option(self, name):
        return self.page.locator(f'[data-option="{name}"]:visible:not([inert] *)')

    def press(self, button):
        """By the keyboard, since a click soon after another in the same place is taken for a double tap."""
        button.locator(":scope:not([inert] *)").press("Enter")
        assert self.page.evaluate(f"outcomeOfTap({PATIENCE})") == 200
        assert not self.faults

    def tap(self, *options):
        for name in options:
            self.press(self.option(name))

    def named(self, *labels):
        """Presses buttons by what a screen reader would call them."""
        for label in labels:
            buttons = self.page.get_by_role("button", name=label).and_(self.page.locator(":not([inert] *)"))
            self.press(buttons.first)

    def type(self, text):
        with self.page.expect_response("**/tap"):
            self.option("field").fill(text)

    def play(self, *cards):
        for card in cards:
            if not self.option(card).count():
                self.page.locator(f'[data-tab="{card.partition("-")[0]}"]:not([inert] *)').press("Enter")
            self.tap(card)

    def says(self, words):
        expect(self.page.locator("body")).to_contain_text(words)

    def asks(self, title):
        expect(self.page.locator(".dock h2, .instead h2").first).to_have_text(title)

    def until(self, condition, progress=lambda: None):
        """Waits for the condition, and keeps the browser's calls to the test running meanwhile."""
        until(
            condition,
            lambda: self.page.wait_for_timeout(200),
            progress,
            lambda: f"the page's script failed: {self.faults}" if self.faults else "",
            lambda: f"The page says {self.page.inner_text('body')!r}",
        )
