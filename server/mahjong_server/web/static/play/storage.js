// What the browser remembers. Where storage is refused or full, the page carries on without it.

const PREFIX = `mahjong:1:${document.documentElement.dataset.root}:`; // 1 is the format's version.
const GAMES_KEPT_MS = 7 * 86_400_000;

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value Null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {}
}

export function namesKept() {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** Forgets what has a `keptAt` of long ago. */
export function forgetOldGames() {
  for (const name of namesKept())
    if (Date.now() - recall(name)?.keptAt > GAMES_KEPT_MS) remember(name, null);
}
