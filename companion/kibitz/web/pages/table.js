// An open game, at the table or at a seat. The host decides what each shows, and what may be tapped.

import { middle, pilesPreview, seats } from "./board.js";
import { celebrate } from "./confetti.js";
import { speak } from "./device.js";
import { MOODS, card, colour, el, icon, refill, roundButton, setTint } from "./dom.js";
import { kept } from "./host.js";
import { animateMove, point } from "./motion.js";
import { drawInto } from "./parts.js";
import { promptParts } from "./prompt.js";
import { scanHand } from "./scan.js";

export function gameTable(tap, leave) {
  const boxes = {
    bar: el("header"),
    notes: el("div.notes"),
    seats: el("div.seats"),
    middle: el("div.middle"),
    moves: el("ul.moves"),
    instead: el("div.instead.body"),
    dock: el("section.dock"),
    calls: el("div.calls"),
    callout: el("p.callout"),
  };
  let view, heard, closeScan;
  let open = true;
  const piles = pilesPreview(
    () => view?.game?.piles,
    () => open,
  );
  const aside = el("div.body");
  const arena = el("div.arena", {}, boxes.seats, boxes.middle, boxes.callout);
  const board = el("section.board", {}, boxes.notes, arena);
  const recent = el("div.recent", {}, boxes.moves, piles);
  const element = el("div.game", {}, boxes.bar, board, boxes.instead, boxes.dock, boxes.calls);

  new ResizeObserver(() => view?.game && point(arena, view.game.prompt)).observe(arena);

  const opens = (option) => view.role === "table" && ((event) => tap("board", option, event));

  const press = (option, value, event) => tap(view.page.id, option, event, value);

  const answering = (prompt) => (option, event) => {
    if (option.sheet === "private_scan" && view.role === "seat") closeScan = scanHand(view.words);
    else tap(prompt.id, option.id, event);
  };

  function toggleSound() {
    kept("muted", kept("muted") ? "" : "yes");
    speak("", "");
    show(view);
  }

  function bar({ game, words, role }) {
    const title = el("h1", {}, game.title);
    if (role === "seat") return [title, roundButton(words.leave, "close", leave)];
    const { text, icon: symbol, mood } = game.camera;
    const history = (name) =>
      roundButton(words[name], name, (event) => tap(view.game.revision, name, event), { disabled: !game[name] });
    const muted = Boolean(kept("muted"));
    const chip = { colour: colour(MOODS[mood]), onclick: opens("camera"), "aria-label": text };
    return [
      roundButton(words.menu, "menu", opens("menu")),
      title,
      el("button.chip", chip, icon(symbol), el("span", {}, text)),
      history("undo"),
      history("redo"),
      roundButton(words.sound, muted ? "mute" : "sound", toggleSound, { "aria-pressed": `${!muted}` }),
      roundButton(words.leave, "close", leave),
    ];
  }

  function moveLine(move) {
    const parts = [move.card && card(move.card), el("span", {}, move.text, move.foul && el("small", {}, move.foul))];
    const looks = { "data-foul": Boolean(move.foul), "data-guessed": move.guessed };
    const onclick = opens(`move ${move.entry}`);
    return el("li", looks, onclick ? el("button", { onclick }, parts) : el("p", {}, parts));
  }

  function strip({ notice, written_rules: rules }) {
    const [text, symbol, sheet] = notice ? [notice, "help", "set_table"] : [rules.join("  •  "), "spark", "remix"];
    const onclick = opens(sheet);
    return text && el(onclick ? "button" : "p", { onclick, "data-doubt": Boolean(notice) }, icon(symbol), text);
  }

  function announce({ said, role, language, game }) {
    const news = said && heard !== undefined && said.id !== heard;
    heard = said?.id ?? "";
    if (!said || news) refill(boxes.callout, heard, () => news && said.callout && el("b", {}, said.callout));
    if (news && said.confetti) celebrate(said.confetti, said.winner);
    if (news && role === "table" && said.speech && !kept("muted")) speak(said.speech, language);
    refill(document.getElementById("spoken"), game.prompt.title, () => game.prompt.title);
  }

  function showDock({ prompt, names, revision }) {
    // The keypad stays on the tab that was tapped until the game moves on.
    const tab = boxes.dock.revision === revision && boxes.dock.querySelector(".keypad")?.dataset.colour;
    boxes.dock.revision = revision;
    refill(boxes.dock, prompt, () => promptParts(prompt, names, tab, answering(prompt)));
  }

  function show(latest) {
    const before = view?.game;
    view = latest;
    const { game, words, role, page } = view;
    if (!game?.prompt.groups[0]?.options.some((option) => option.sheet === "private_scan")) closeScan?.();
    if (!game?.seats.length) return;
    const instead = Boolean(page?.body.parts.length);
    element.dataset.role = role;
    element.classList.toggle("round-table", Boolean(game.seats[0].hand));
    element.classList.toggle("flat", game.flat);
    element.style.setProperty("--seats", game.seats.length);
    [board.hidden, boxes.instead.hidden, boxes.dock.hidden] = [instead, !instead, instead && !game.in_round];
    drawInto(boxes.instead, instead ? [page.body] : [], press);
    drawInto(aside, page?.aside ? [page.aside] : [], press);
    const { prompt, calls, moves, revision, camera, title, undo, redo, ...table } = game;
    refill(boxes.bar, [title, camera, undo, redo, words, kept("muted")], () => bar(view));
    refill(boxes.notes, [game.notice, game.written_rules], () => strip(game));
    refill(boxes.seats, [game.seats, view.looks, game.in_round], () => seats(game, opens));
    setTint(boxes.middle, game.colour || "slate");
    refill(boxes.middle, { ...table, seats: 0 }, () => game.in_round && middle(game, words, opens));
    refill(boxes.moves, moves, () => moves.slice(0, 4).map(moveLine));
    boxes.dock.hidden || page?.aside ? refill(boxes.dock, "aside", () => aside) : showDock(game);
    // While the camera gives the answers, what it sees and what it made of that take their place.
    const answers = boxes.dock.querySelector(".answers");
    const home = role === "table" && prompt.watched && !answers?.querySelector(":scope > :not(.recent)") && answers;
    if (recent.parentNode !== (home || board)) (home || board).append(recent);
    refill(boxes.calls, calls, () =>
      calls?.foot.map((option) => {
        const looks = { "data-option": option.id, "aria-pressed": option.primary && "true" };
        const onclick = (event) => answering(calls)(option, event);
        return el("button", { ...looks, onclick }, option.primary && icon("check"), option.label);
      }),
    );
    announce(view);
    point(arena, prompt);
    animateMove(arena, before, game);
    if (role === "seat" && game.seats[0].lit && before?.seats[0]?.lit === false && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(80);
    }
  }

  return {
    element,
    show,
    close() {
      open = false;
      closeScan?.();
    },
  };
}
