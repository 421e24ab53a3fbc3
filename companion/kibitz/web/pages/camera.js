// The camera's page: sends what it sees, and says how to aim it.

import { MOODS, colour, el, icon, main, refill, roundButton } from "./dom.js";
import { Camera, cameraProblem, canKeepAwake } from "./device.js";
import { kept, post, sleep } from "./host.js";

const BUSY_STEP = 0.09; // seconds between frames
const IDLE_STEP = 0.2; // once nothing has moved for STILL seconds; an arm takes longer to reach a pile
const UNWANTED_STEP = 0.8; // while no game is watching
const STILL = 1.5;
const AIMED = 4; // seconds of a good view, after which the host is spared the advice

const now = () => performance.now() / 1000;

/** Returns a function that says whether a canvas's picture has changed since it was last called. */
function motionDetector() {
  const pen = el("canvas", { width: 64, height: 48 }).getContext("2d", { willReadFrequently: true });
  let before = [];
  return (canvas) => {
    pen.drawImage(canvas, 0, 0, 64, 48);
    const { data } = pen.getImageData(0, 0, 64, 48);
    const moved = data.filter((value, place) => Math.abs(value - before[place]) > 20).length;
    before = data;
    return moved > 6;
  };
}

export function cameraPage(leave) {
  const camera = new Camera(kept("facing") || "environment");
  const moved = motionDetector();
  const [bar, panel] = [el("header"), el("section.advice", { role: "status" })];
  let view, advice, problem, goodSince;
  let [aiming, open] = [true, true];
  main.replaceChildren(el("div.camera", {}, bar, camera.video, panel));

  function aim(wanted) {
    [aiming, advice, goodSince] = [wanted, null, null];
    show();
  }

  function retry() {
    problem = null;
    show();
  }

  function turnRound() {
    camera.facing = kept("facing", camera.facing === "user" ? "environment" : "user");
    camera.close();
    aim(true);
  }

  function told() {
    const { words, status } = view;
    if (problem) {
      const again = el("button.primary", { onclick: retry }, words.tryAgain);
      return [words.noPicture, cameraProblem(problem, words), "no-camera", "alert", again];
    }
    if (aiming) {
      const { title = words.startingCamera, detail, good } = advice ?? {};
      const done = el("button", { onclick: () => aim(false) }, words.done);
      return [title, detail, good ? "check" : "camera", good ? "good" : "gold", done];
    }
    const check = el("button", { onclick: () => aim(true) }, words.checkAim);
    return [status.text, canKeepAwake ? words.leaveOpen : words.noWakeLock, status.icon, MOODS[status.mood], check];
  }

  function show(latest = view) {
    view = latest;
    const { words } = view;
    refill(bar, words, () => [
      el("h1", {}, words.camera),
      roundButton(words.otherCamera, "reverse", turnRound),
      roundButton(words.leave, "close", leave),
    ]);
    const [title, detail, symbol, tint, button] = told();
    refill(panel, [title, detail, aiming], () => [
      el("div", { "--tint": colour(tint) }, el("h2", {}, icon(symbol), title), el("p", {}, detail)),
      button,
    ]);
  }

  /** Sends a frame, and returns whether a game is reading them. */
  async function send(time) {
    const jpeg = await camera.capture();
    const { status, body } = jpeg ? await post(`frame?time=${time}${aiming ? "&aim" : ""}`, jpeg) : {};
    if (status !== 200) return false;
    if (aiming && body.advice) {
      advice = body.advice;
      goodSince = advice.good ? (goodSince ?? time) : null;
      goodSince !== null && time - goodSince > AIMED ? aim(false) : show();
    }
    return body.wanted;
  }

  async function run() {
    let movedAt = now();
    while (open) {
      // A refusal waits for a tap, or the browser's question would come up again and again.
      if (!document.hidden && !camera.working && problem?.name !== "NotAllowedError") {
        problem = await camera.open().then(
          () => null,
          (error) => error,
        );
        if (!open) break;
        show();
      }
      if (document.hidden || !camera.working) {
        await sleep(1);
        continue;
      }
      const time = now();
      const wanted = await send(time);
      if (moved(camera.canvas)) movedAt = time;
      const step = !wanted ? UNWANTED_STEP : time - movedAt > STILL ? IDLE_STEP : BUSY_STEP;
      await sleep(time + step - now());
    }
    camera.close();
  }

  queueMicrotask(run); // after the first view is shown
  return {
    show,
    close() {
      open = false;
      camera.close();
    },
  };
}
