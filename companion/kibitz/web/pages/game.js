// The table's page and a seat's. The host decides what each shows, and what may be tapped.

import { middle, pilesPreview, seatPanel } from "./board.js";
import { speak } from "./device.js";
import { MOODS, bird, card, colour, el, icon, main, message, notice, refill, roundButton } from "./dom.js";
import { kept, post, sleep } from "./host.js";
import { promptParts } from "./prompt.js";
import { scanHand } from "./scan.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
const TRIES = 4;

export function gamePage(leave) {
  const boxes = {
    bar: el("header"),
    seats: el("ul.seats"),
    middle: el("div.middle"),
    moves: el("ul.moves"),
    dock: el("section.dock"),
    calls: el("div.calls"),
    callout: el("p.callout"),
  };
  let view, heard, lastTap, closeScan;
  let sending = Promise.resolve();
  let open = true;
  const piles = pilesPreview(
    () => view?.game?.piles,
    () => open,
  );
  const recent = el("div.recent", {}, boxes.moves, piles);
  const board = el("section.board", {}, boxes.seats, boxes.middle, boxes.callout, recent);
  const page = el("div.game", {}, boxes.bar, board, boxes.dock, boxes.calls);

  /** The second half of a double tap must not answer the prompt that the first half brought up. */
  function isDoubleTap({ detail, timeStamp, clientX, clientY }, prompt) {
    const before = lastTap;
    const { title, id } = view.game.prompt;
    lastTap = detail ? { timeStamp, clientX, clientY, showing: `${prompt} ${id} ${title}` } : null;
    if (!before || !lastTap || before.showing === lastTap.showing) return false;
    const near = Math.hypot(clientX - before.clientX, clientY - before.clientY) < DOUBLE_TAP.pixels;
    return near && timeStamp - before.timeStamp < DOUBLE_TAP.milliseconds;
  }

  /** Taps go in order. One that gets no reply goes again, and the host knows it by its token. */
  function tap(prompt, option, event) {
    if (isDoubleTap(event, prompt)) return;
    const sent = { prompt, option, token: crypto.getRandomValues(new Uint32Array(3)).join() };
    sending = sending.then(async () => {
      let reply = await post("tap", sent);
      for (let tries = 1; [0, 429].includes(reply.status) && tries < TRIES; tries++) {
        await sleep(tries / 2);
        reply = await post("tap", sent);
      }
      const { status, body } = reply;
      const told = { 200: body?.notice, 409: view.words.stale, 422: body }[status] ?? view.words.tapLost;
      if (told && open) notice(told);
    });
  }

  const answering = (prompt) => (option, event) => {
    if (option.sheet === "private_scan") closeScan = scanHand(view.words);
    else tap(prompt.id, option.id, event);
  };

  function toggleSound() {
    kept("muted", kept("muted") ? "" : "yes");
    speak("", "");
    show(view);
  }

  function bar({ game, words, role }) {
    const { text, icon: symbol, mood } = game.camera;
    const history = (name) =>
      roundButton(words[name], name, (event) => tap(view.game.revision, name, event), { disabled: !game[name] });
    const muted = Boolean(kept("muted"));
    return [
      el("h1", {}, game.title),
      role === "table" && [
        el("p.chip", { "--tint": colour(MOODS[mood]) }, icon(symbol), el("span", {}, text)),
        history("undo"),
        history("redo"),
        roundButton(words.sound, muted ? "mute" : "sound", toggleSound, { "aria-pressed": `${!muted}` }),
      ],
      roundButton(words.leave, "close", leave),
    ].flat();
  }

  function moveLine(move) {
    const parts = [move.card && card(move.card), el("span", {}, move.text, move.foul && el("small", {}, move.foul))];
    const looks = { "data-foul": Boolean(move.foul), "data-guessed": move.guessed };
    const onclick = (event) => tap("board", `move ${move.entry}`, event);
    return el("li", looks, view.role === "table" ? el("button", { onclick }, parts) : el("p", {}, parts));
  }

  function announce({ said, role, language, game }) {
    const news = said && heard !== undefined && said.id !== heard;
    heard = said?.id ?? "";
    if (!said || news) refill(boxes.callout, heard, () => news && said.callout && el("b", {}, said.callout));
    if (news && role === "table" && said.speech && !kept("muted")) speak(said.speech, language);
    refill(document.getElementById("spoken"), game.prompt.title, () => game.prompt.title);
  }

  function show(latest) {
    const wasLit = view?.game?.seats[0]?.lit;
    view = latest;
    const { game, words, role } = view;
    if (!game?.prompt.groups[0]?.options.some((option) => option.sheet === "private_scan")) closeScan?.();
    if (!game?.seats.length) {
      const [title, detail] = game ? [words.notPlaying] : [words.noGame, words.noGameDetail];
      const out = el("button.quiet", { onclick: leave }, words.leave);
      return refill(main, title, () => message("asleep", title, el("p", {}, detail), out));
    }
    refill(main, "game", () => page);
    page.dataset.role = role;
    const { prompt, calls, seats, moves, revision, camera, title, undo, redo, ...table } = game;
    refill(boxes.bar, [title, camera, undo, redo, words, kept("muted")], () => bar(view));
    refill(boxes.seats, [seats, view.looks, game.settable, game.in_round], () => {
      const onclick = (event) => tap("board", "set table", event);
      const cover = () => game.settable && el("button.cover", { onclick, "aria-label": words.setTable });
      return seats.map((seat) => seatPanel(seat, game, cover()));
    });
    const mascot = () => bird(prompt.kind === "over" ? "crowned" : "awake");
    refill(boxes.middle, [table, prompt.kind], () => (game.in_round ? middle(game, words) : mascot()));
    const notes = [game.notice, ...game.written_rules].filter(Boolean);
    refill(boxes.moves, [moves, notes], () => [
      ...notes.map((note) => el("li.note", {}, note)),
      ...moves.map(moveLine),
    ]);
    refill(boxes.dock, prompt, () => promptParts(prompt, game.names, answering(prompt)));
    refill(boxes.calls, calls, () =>
      calls?.foot.map((option) => {
        const looks = { "data-option": option.id, "aria-pressed": option.primary && "true" };
        const onclick = (event) => answering(calls)(option, event);
        return el("button", { ...looks, onclick }, option.primary && icon("check"), option.label);
      }),
    );
    announce(view);
    if (role === "seat" && seats[0].lit && wasLit === false && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(80);
    }
  }

  return {
    show,
    close() {
      open = false;
      closeScan?.();
    },
  };
}
