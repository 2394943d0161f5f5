// Keeps a page current: asks for it again, and swaps in those `data-live` parts that have changed.

import { announce, byId, findAll, localiseTimes, setText } from "./page.js";

const POLL_MS = 3000;
const PATIENCE_MS = 15_000;

const liveSwitch = byId("live-switch");
/** @type {Map<string, string>} */
const lastSent = new Map();
/** @param {Document} page */
const stamp = (page) => findAll(page, "[data-edition]").at(0)?.dataset ?? {};
let { edition = "", headline } = stamp(document);
let isPaused = false;

async function refresh() {
  const response = await fetch(location.href, {
    cache: "no-store",
    headers: { "Known-Edition": edition },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 204) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (isPaused) return;
  const latest = stamp(page);
  // Only a new leader is spoken. A busy board would otherwise never stop talking.
  if (latest.headline && latest.headline !== headline) announce(latest.headline);
  ({ edition = "", headline } = latest);
  document.title = page.title;
  for (const fresh of findAll(page, "[data-live]")) {
    if (lastSent.get(fresh.id) === fresh.innerHTML) continue;
    lastSent.set(fresh.id, fresh.innerHTML);
    localiseTimes(fresh);
    swap(byId(fresh.id), fresh);
  }
}

/**
 * Carries over what the reader had: the focus, and any table that they had unfolded.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function swap(part, fresh) {
  if (part.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
  if (part.innerHTML === fresh.innerHTML) return;
  const known = new Set(findAll(part, "[data-key]").map((row) => row.dataset.key));
  for (const row of findAll(fresh, "[data-key]")) {
    if (!known.has(row.dataset.key)) row.classList.add("arrived");
  }
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  part.replaceChildren(...fresh.childNodes);
  part.hidden = fresh.hidden;
  if (focused && focused !== part) {
    const mark = focused.id ? "id" : "href";
    const twin = findAll(part, "a, summary").find(
      (other) => other.getAttribute(mark) === focused.getAttribute(mark),
    );
    if (!twin) part.tabIndex = -1;
    (twin ?? part).focus({ preventScroll: true });
  }
}

function showState(isStalled = false) {
  const state = isPaused ? "Paused" : isStalled ? "Reconnecting" : "Live";
  setText(liveSwitch, state);
  liveSwitch.title = isPaused ? "Resume updates" : "Pause updates";
  liveSwitch.classList.toggle("idle", state !== "Live");
}

showState();
liveSwitch.hidden = false;
liveSwitch.addEventListener("click", () => {
  isPaused = !isPaused;
  showState();
});

async function poll() {
  if (!isPaused && !document.hidden) {
    await refresh().then(
      () => showState(),
      () => showState(true),
    );
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
