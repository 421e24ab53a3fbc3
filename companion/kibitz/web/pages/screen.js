// A table's screen or a seat's: the open game or another page, any sheet over it, and the taps on them.

import { speak } from "./device.js";
import { el, main, message, notice, playerBadge, refill, setBackdrop, tile } from "./dom.js";
import { ask, kept, post, sleep } from "./host.js";
import { pageFrame } from "./page.js";
import { gameTable } from "./table.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
const TRIES = 4;

/** Fades the foot of each list that has more below, since a touch screen shows no scroll bar. */
function markLongLists() {
  for (const list of main.querySelectorAll(".scrolls, .body, .answers, .board")) {
    list.toggleAttribute("data-more", list.scrollHeight - list.scrollTop - list.clientHeight > 4);
  }
}
addEventListener("scroll", markLongLists, true);
addEventListener("resize", markLongLists);

export function deviceScreen(leave) {
  let view, lastTap, toasted, spoken, downloaded;
  let sending = Promise.resolve();
  let open = true;
  const boxes = { page: el("div.layer"), waiting: el("div.layer"), sheet: el("div.layer.over") };
  const [showPage, showSheet] = [pageFrame(boxes.page, tap), pageFrame(boxes.sheet, tap)];
  const table = gameTable(tap, leave);
  const out = el("button.out", { onclick: leave });
  main.replaceChildren(table.element, boxes.page, boxes.waiting, out, boxes.sheet);

  /** Quick taps in one place must not answer whatever the first of them has brought up there. */
  function isDoubleTap({ detail, timeStamp, clientX, clientY } = {}, option) {
    const before = lastTap;
    const meaning = JSON.stringify([option, view.sheet?.id ?? view.game?.prompt.title]);
    lastTap = detail ? { timeStamp, clientX, clientY, meaning } : null;
    if (!before || !lastTap || before.meaning === meaning) return false;
    const near = Math.hypot(clientX - before.clientX, clientY - before.clientY) < DOUBLE_TAP.pixels;
    if (!near || timeStamp - before.timeStamp >= DOUBLE_TAP.milliseconds) return false;
    lastTap.meaning = before.meaning; // so that a third tap is passed over too
    return true;
  }

  /** Taps go in order. One that gets no reply goes again, and the host knows it by its token. */
  function tap(prompt, option, event, value = "") {
    if (isDoubleTap(event, option)) return;
    const sent = { prompt, option, value, token: crypto.getRandomValues(new Uint32Array(3)).join() };
    sending = sending.then(async () => {
      let reply = await post("tap", sent);
      for (let tries = 1; [0, 429].includes(reply.status) && tries < TRIES; tries++) {
        await sleep(tries / 2);
        reply = await post("tap", sent);
      }
      const told = { 200: "", 409: view.words.stale, 422: reply.body }[reply.status] ?? view.words.tapLost;
      if (told && open) notice(told);
    });
  }

  async function sit(player) {
    const { status, body } = await post("sit", { player });
    if (status !== 204) notice(status === 422 ? body : view.words.lost);
  }

  /** The page fetches the file itself, since a browser's downloader may not trust the host's certificate. */
  async function save({ id, name }) {
    const { status, body } = await ask(`download?id=${id}`);
    if (status !== 200) return notice(view.words.tapLost);
    const href = URL.createObjectURL(new Blob([body], { type: "text/plain" }));
    el("a", { href, download: name }).click();
  }

  function waiting({ game, words, free }) {
    const [title, detail] = game
      ? [words.notPlaying, free.length && words.whoAreYou]
      : [words.noGame, words.noGameDetail];
    const seats = free.map((name) => tile(name, "", playerBadge(name), () => sit(name)));
    return message("asleep", title, el("p", {}, detail), seats, el("button.quiet", { onclick: leave }, words.leave));
  }

  function show(latest) {
    view = latest;
    const { game, page, sheet, toast, speech, download, words } = view;
    table.element.hidden = !game?.seats.length;
    table.show(view);
    showPage(game ? null : page, words);
    boxes.waiting.hidden = Boolean(page || sheet || game?.seats.length);
    refill(
      boxes.waiting,
      [boxes.waiting.hidden, Boolean(game), view.free, words],
      () => !boxes.waiting.hidden && waiting(view),
    );
    [out.hidden, out.textContent] = [Boolean(game) || page?.frame !== "plain", words.leave];
    table.element.inert = boxes.page.inert = out.inert = Boolean(sheet);
    showSheet(sheet, words);
    setBackdrop(page?.backdrop);
    if (toast && toasted !== undefined && toast.id !== toasted) notice(toast.text);
    toasted = toast?.id ?? "";
    if (speech && spoken !== undefined && speech.id !== spoken && !kept("muted")) speak(speech.text, view.language);
    spoken = speech?.id ?? "";
    if (download && downloaded !== undefined && download.id !== downloaded) save(download);
    downloaded = download?.id ?? "";
    markLongLists();
  }

  return {
    show,
    close() {
      open = false;
      table.close();
      setBackdrop("");
    },
  };
}
