// Shows a link code and its QR code, until another device uses it or its time is up.

import { byId, setText } from "../page.js";
import { request } from "../requests.js";
import { onSubmit } from "./forms.js";
import { drawSecretQr } from "./secret_qr.js";

/** @typedef {{id: string, device: string | null}} Session */

const POLL_MS = 1000;

/** @returns {Promise<Session[]>} */
const fetchSessions = async () => (await request("me/sessions")).json();

/** @param {() => void} onLinked */
export function offerLinkCodes(onLinked) {
  const form = byId("new-link", HTMLFormElement);
  const offer = byId("link-offer");

  /** @param {string | null} outcome Null while a code is on show. */
  function show(outcome) {
    const hadFocus = byId("linking").contains(document.activeElement);
    offer.hidden = outcome !== null;
    form.hidden = outcome === null;
    setText(byId("link-outcome"), outcome ?? "");
    if (hadFocus) (outcome === null ? offer : form.querySelector("button"))?.focus();
  }

  async function begin() {
    const known = new Set((await fetchSessions()).map((session) => session.id));
    /** @type {{code: string, expires_in_ms: number}} */
    const link = await (await request("me/link-code", { method: "POST" })).json();
    const expiresAt = Date.now() + link.expires_in_ms;
    setText(byId("link-code"), link.code);
    await drawSecretQr(byId("link-qr"), "/link", link.code);
    show(null);
    offer.scrollIntoView({ block: "nearest" });
    newSession(known, expiresAt).then((session) => {
      show(session ? `Linked: ${session.device ?? "your device"}.` : "That code has run out.");
      if (session) onLinked();
    });
  }

  onSubmit(form, begin, {});
}

/**
 * Counts down while it waits.
 * @param {Set<string>} known
 * @param {number} expiresAt
 */
async function newSession(known, expiresAt) {
  const showTime = () => {
    const seconds = Math.max(0, Math.round((expiresAt - Date.now()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(byId("link-time"), text);
  };
  showTime();
  const ticking = setInterval(showTime, 250);
  /** @type {Session | undefined} */
  let found;
  while (!found && Date.now() < expiresAt) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    found = (await fetchSessions().catch(() => [])).find((session) => !known.has(session.id));
  }
  clearInterval(ticking);
  return found;
}
