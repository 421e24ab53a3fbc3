// The phone's own screen, camera and voice.

import { el } from "./dom.js";

const LONGEST_SIDE = 1280;

let wakeLock = null;
let wantAwake = false;

/** A browser lets the lock go whenever the page is hidden, and Safari grants one only after a tap. */
async function holdScreen() {
  if (!wantAwake || document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}
document.addEventListener("visibilitychange", holdScreen);
addEventListener("click", holdScreen);

export function keepAwake(wanted) {
  if (wanted === wantAwake) return;
  wantAwake = wanted;
  wanted ? holdScreen() : wakeLock?.release();
}

export const canKeepAwake = "wakeLock" in navigator;

export function model() {
  if (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1) return "iPad";
  return /iPhone|iPad|Android/.exec(navigator.userAgent)?.[0] ?? "";
}

export function speak(words, language) {
  if (!window.speechSynthesis) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: language }));
}
// Safari stays silent until a page has spoken once from a tap.
addEventListener("click", () => speak("", ""), { once: true, capture: true });

export class Camera {
  constructor(facing) {
    this.facing = facing;
    this.video = el("video", { playsinline: true, "aria-hidden": "true" });
    this.video.muted = true;
    this.canvas = el("canvas");
  }

  /** False once a lock or a call has taken the camera away. */
  get working() {
    const track = this.video.srcObject?.getVideoTracks()[0];
    return track?.readyState === "live" && !track.muted && !this.video.paused;
  }

  /** Rejects as `getUserMedia` does. */
  async open() {
    this.close();
    const video = { facingMode: this.facing, width: LONGEST_SIDE, height: 960, frameRate: 15 };
    this.video.srcObject = await navigator.mediaDevices.getUserMedia({ video });
    await this.video.play();
  }

  close() {
    this.video.srcObject?.getTracks().forEach((track) => track.stop());
    this.video.srcObject = null;
  }

  /** The picture now, as a JPEG; null if there is none yet. */
  async capture() {
    const { video, canvas } = this;
    if (!video.videoWidth) return null;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    pen.drawImage(video, 0, 0, width, height);
    return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
  }
}

/** Why the camera would not open, in the host's words. */
export const cameraProblem = (error, words) =>
  error.name === "NotAllowedError" ? words.cameraRefused : words.cameraMissing;
