// A run from a day not yet revealed. The server shows it only to a token that has earned it.

import { byId, find, messageOf, playerLink, showTrouble, siteAddress } from "./page.js";
import { Problem, request } from "./requests.js";
import { openRun, runPath } from "./run.js";

// Servers under two paths of one host share a storage, but not their players.
const STORAGE_KEY = `mahjong-race:${siteAddress("")}`;

/** @typedef {{ name: string, token: string }} Session */

let session = recall();

/** @returns {Session | null} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Session | null} latest */
function keep(latest) {
  session = latest;
  try {
    if (session) localStorage.setItem(STORAGE_KEY, JSON.stringify(session));
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    // Storage is switched off, so the sign-in lasts as long as the page.
  }
}

function showSession() {
  byId("sign-in").hidden = Boolean(session);
  byId("signed-in").hidden = !session;
  byId("own-name").textContent = session?.name ?? "";
}

async function watch() {
  try {
    byId("whose").replaceChildren(playerLink(await openRun(session?.token)));
    byId("gate").hidden = true;
  } catch (error) {
    if (error instanceof Problem && error.code === "unauthorized") keep(null);
    showSession();
    showTrouble(messageOf(error));
  }
}

/** @param {Event} event */
async function signIn(event) {
  event.preventDefault();
  const form = byId("sign-in", HTMLFormElement);
  const button = find(form, "button", HTMLButtonElement);
  showTrouble("");
  button.disabled = true;
  try {
    keep(
      await (await request("sessions", { body: Object.fromEntries(new FormData(form)) })).json(),
    );
  } catch (error) {
    find(form, "[name=recovery_code]").focus();
    return showTrouble(messageOf(error));
  } finally {
    button.disabled = false;
  }
  form.reset();
  showSession();
  await watch();
  byId("whose").focus();
}

async function signOut() {
  const token = session?.token;
  keep(null); // First, so that this browser forgets it even if the server cannot be told.
  await Promise.allSettled([request("me/sessions/current", { token, method: "DELETE" })]);
  location.reload();
}

/**
 * A plain link cannot carry the token.
 * @param {Event} event
 */
async function download(event) {
  event.preventDefault();
  const response = await request(`${runPath}/replay`, { token: session?.token });
  const named = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), {
    href,
    download: named?.[1] ?? "replay.json",
  }).click();
}

byId("sign-in").addEventListener("submit", signIn);
byId("download").addEventListener("click", (event) =>
  download(event).catch((error) => showTrouble(error.message)),
);
byId("sign-out").addEventListener("click", signOut);

showSession();
if (session) watch();
