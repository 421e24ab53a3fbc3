// Talks to the host. Every address is relative, so it carries the key that the page's own address holds.

const PATIENCE = 15_000; // the host answers a poll within 10 s

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

/** The status and the body, as its type says. The status is 0 if the host could not be reached. */
export async function ask(route, options = {}, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), PATIENCE);
  try {
    const response = await fetch(route, { ...options, signal: control.signal });
    const type = response.headers.get("Content-Type") ?? "";
    const read = type.includes("json") ? "json" : type.includes("image") ? "blob" : "text";
    return { status: response.status, body: await response[read]() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export function post(route, body = {}) {
  const picture = body instanceof Blob;
  const headers = { "Content-Type": picture ? "image/jpeg" : "application/json" };
  return ask(route, { method: "POST", headers, body: picture ? body : JSON.stringify(body) });
}

let poll = new AbortController();

/** Asks for the view afresh: after a lock or a lost signal, the waiting request may never be answered. */
export const refresh = () => poll.abort("refresh");
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

/** Calls `show` with each new view, and `lost` while there is no host. Returns when the key is refused. */
export async function follow(show, lost) {
  let seen = "";
  for (;;) {
    poll = new AbortController();
    const address = location.href;
    const { status, body } = await ask(`view?seen=${seen}`, {}, poll);
    if (address !== location.href) seen = "";
    else if (status === 401) return;
    else if (status === 200) {
      seen = body.version;
      show(body);
    } else if (status !== 204) {
      if (poll.signal.reason !== "refresh") {
        lost();
        await sleep(1);
      }
      seen = "";
    }
  }
}

/** Goes on under another key, with no reload: that would lose the tap that allows speech and the camera. */
export function useKey(key) {
  history.replaceState(null, "", `/${key}/`);
  refresh();
}

export const currentKey = () => location.pathname.split("/")[1];

/** What this browser keeps for itself. With storage blocked, it only has to scan the code more often. */
export function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name) ?? "";
  } catch {
    return value ?? "";
  }
}
