// Who is signed in. The token is in a cookie that no script can read, and goes with every request
// and socket by itself. `document` hears a "playerchange" event when the answer changes.

/** @typedef {{name: string}} Player */
/** @typedef {{name: string | null, invite_needed: boolean}} Visitor */

const page = document.documentElement.dataset;

/** @type {Promise<unknown> | null} */
let refreshing = null;
/** @type {Promise<Player | null> | null} */
let asking = null;

/**
 * Costs no request: the page came with the answer.
 * @returns {Promise<Player | null>}
 */
export async function currentPlayer() {
  await refreshing;
  return page.player ? { name: page.player } : null;
}

/**
 * Asks for a name unless there is one. Answers null if the visitor declines.
 * @param {string} reason A sentence that says why a name is needed.
 * @returns {Promise<Player | null>}
 */
export function requirePlayer(reason) {
  asking ??= ask(reason).finally(() => {
    asking = null;
  });
  return asking;
}

/** @param {string} reason */
async function ask(reason) {
  const visitor = await refreshVisitor();
  if (!page.player) {
    const { askWhoIsPlaying } = await import("./dialog.js");
    await askWhoIsPlaying(reason, visitor?.invite_needed ?? false);
  }
  return currentPlayer();
}

/**
 * Asks the server, since another tab or device may have signed this browser in or out.
 * @returns {Promise<Visitor | null>} Null, with nothing changed, if the server cannot say.
 */
export async function refreshVisitor() {
  /** @type {Visitor | null} */
  const visitor = await fetch(`${page.api}visitor`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (visitor && (visitor.name ?? "") !== (page.player ?? "")) {
    page.player = visitor.name ?? "";
    const shown = document.querySelector("#viewer-name");
    if (shown) shown.textContent = visitor.name ?? "Sign in";
    document.dispatchEvent(new Event("playerchange"));
  }
  return visitor;
}

addEventListener("pageshow", (event) => {
  if (event.persisted) refreshing = refreshVisitor();
});
