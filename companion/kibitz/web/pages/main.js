// Shows the page for this device's role, for as long as the host knows its key.

import { cameraPage } from "./camera.js";
import { keepAwake } from "./device.js";
import { el, main, message, notice, setLooks } from "./dom.js";
import { ask, follow, kept, post, useKey } from "./host.js";
import { joinPage } from "./join.js";
import { deviceScreen } from "./screen.js";

const PAGES = { join: joinPage, camera: cameraPage, table: deviceScreen, seat: deviceScreen };

let page, role, words;
let cutOff = false;
let leaving = false;

function show(view) {
  if (cutOff) notice("");
  [words, cutOff, main.inert] = [view.words, false, false];
  setLooks(view);
  document.documentElement.lang = view.language;
  if (view.role !== role) {
    page?.close();
    role = view.role;
    main.signature = "";
    page = PAGES[role](leave);
    keepAwake(role !== "join");
  }
  page.show(view);
}

function lost() {
  [cutOff, main.inert] = [true, true];
  if (words) notice(words.lost, true);
}

async function leave() {
  if (!confirm(words.leaveQuestion)) return;
  leaving = true;
  await post("leave");
}

for (;;) {
  await follow(show, lost);
  if (!leaving || (await ask(`/${kept("code")}/view`)).status !== 200) break;
  leaving = false;
  useKey(kept("code"));
}
page?.close();
keepAwake(false);
notice("");
main.inert = false;
document.getElementById("spoken").textContent = "";
if (words) {
  const ended = message("asleep", words.ended, el("p", {}, words.endedDetail));
  ended.querySelector("img").remove(); // pictures need the key too
  main.replaceChildren(ended);
}
