// The frame round a page or a sheet: its title, its way back, and its foot.

import { el, roundButton } from "./dom.js";
import { drawInto } from "./parts.js";

const BACK = "";

/** Returns the function that shows a page in `box`, or with none empties it. */
export function pageFrame(box, tap) {
  let page, parts;
  const press = (option, value, event) => tap(page.id, option, event, value);

  function build(words) {
    parts = { title: el("h1"), tools: el("div.tools"), body: el("div.body"), foot: el("div.foot") };
    const back = (event) => press(BACK, "", event);
    const bar = {
      page: () => [roundButton(words.back, "back", back), parts.title, parts.tools],
      sheet: () => [parts.title, roundButton(words.close, "close", back)],
    }[page.frame];
    const modal = ["sheet", "cover"].includes(page.frame);
    const looks = {
      role: modal && "dialog",
      "aria-modal": modal && "true",
      tabindex: -1,
    };
    const frame = el(`section.frame.as-${page.frame}`, looks, bar && el("header", {}, bar()), parts.body, parts.foot);
    frame.onkeydown = (event) => void (event.key === "Escape" && modal && back());
    box.replaceChildren(frame);
    frame.focus();
  }

  return (latest, words) => {
    const before = page;
    page = latest;
    box.hidden = !page;
    if (!page) return box.replaceChildren();
    if (page.id !== before?.id) build(words);
    box.firstChild.style.setProperty("--widest", `${page.width}px`);
    box.firstChild.classList.toggle("tall", page.body.fills);
    box.firstChild.setAttribute("aria-label", page.title);
    parts.title.textContent = page.title;
    drawInto(parts.tools, page.tools ? [page.tools] : [], press);
    drawInto(parts.body, [page.body], press);
    drawInto(parts.foot, page.foot, press);
  };
}
