// Shows a challenged hand to this phone's own camera. Only the host's verdict comes of it.

import { el, main } from "./dom.js";
import { Camera, cameraProblem } from "./device.js";
import { post, sleep } from "./host.js";

const BETWEEN_LOOKS = 0.3;

/** Opens over the page, and returns the function that closes it. */
export function scanHand(words) {
  const camera = new Camera("environment");
  const progress = el("h3", { role: "status" }, words.startingCamera);
  let isWhole = false;
  const how = el("p", {}, words.showHandDetail);
  const whole = el("button", { disabled: true, onclick: () => (isWhole = true) }, words.wholeHand);
  const dialog = el(
    "dialog.scan",
    { onclose: close, "aria-label": words.showHand },
    el("h2", {}, words.showHand),
    how,
    camera.video,
    progress,
    el("div.foot", {}, el("button", { onclick: close }, words.cancel), whole),
  );
  main.append(dialog);
  dialog.showModal();

  function close() {
    camera.close();
    dialog.remove();
  }

  async function look() {
    while (dialog.isConnected) {
      if (!camera.working && !document.hidden) await camera.open();
      const jpeg = dialog.isConnected && (await camera.capture());
      const saidWhole = isWhole;
      const { status, body } = jpeg ? await post(saidWhole ? "hand?whole" : "hand", jpeg) : {};
      if (status === 200) [progress.textContent, whole.disabled] = [body.advice, !body.differs];
      if (status === 200 && saidWhole) [isWhole, how.textContent] = [false, words.challengerAsked];
      await sleep(BETWEEN_LOOKS);
    }
    camera.close();
  }

  look().catch((error) => (progress.textContent = cameraProblem(error, words)));
  return close;
}
