// The first page: what this device is to be.

import { playerBadge, el, main, message, notice, refill, tile } from "./dom.js";
import { model } from "./device.js";
import { currentKey, kept, post, useKey } from "./host.js";

export function joinPage() {
  let view;
  let seating = false;
  let busy = false;
  kept("code", currentKey());

  async function join(role, player = "") {
    if (busy) return;
    busy = true;
    const asked = { role, player, model: model(), former: kept("key") };
    let { status, body } = await post("join", asked);
    if (status === 409 && confirm(body)) ({ status, body } = await post("join", { ...asked, displace: "yes" }));
    if (status === 200) useKey(kept("key", body.key));
    else {
      busy = false;
      if (status !== 409) notice(status === 422 ? body : view.words.lost);
    }
  }

  function step(toSeats) {
    seating = toSeats;
    show(view);
    main.querySelector("button").focus();
  }

  function roles({ words }) {
    return message(
      "awake",
      words.joinTitle,
      tile(words.camera, words.cameraDetail, "camera", () => join("camera")),
      tile(words.table, words.tableDetail, "cards", () => join("table")),
      tile(words.seat, words.seatDetail, "person", () => step(true)),
    );
  }

  function seats({ words, players }) {
    return message(
      players.length ? "awake" : "asleep",
      players.length ? words.whoAreYou : words.noGame,
      !players.length && el("p", {}, words.noGameDetail),
      players.map((name) => tile(name, "", playerBadge(name), () => join("seat", name))),
      el("button.quiet", { onclick: () => step(false) }, words.back),
    );
  }

  function show(latest) {
    view = latest;
    refill(main, [view, seating], () => (seating ? seats(view) : roles(view)));
  }

  return { show, close() {} };
}
