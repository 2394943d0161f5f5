// The account page: linking, sign-ins, follows, export and deletion.

import { announce, byId, localiseTimes, messageOf } from "../page.js";
import { request } from "../requests.js";
import { clearFault, onSubmit, showFault } from "./forms.js";
import { offerLinkCodes } from "./link_offer.js";
import { showUnseenCode } from "./unseen_code.js";

/** The server draws the lists, so they are fetched again after each change. */
async function refreshLists() {
  const response = await fetch(location.pathname).catch(() => null);
  if (!response?.ok) throw new Error("That is done, but the page is out of date. Reload it.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["session-list", "follow-list"]) {
    const fresh = page.getElementById(id);
    if (!fresh) return location.reload(); // Another device has signed this one out.
    localiseTimes(fresh);
    byId(id).replaceChildren(...fresh.childNodes);
  }
}

/** @param {Event} event */
async function removeEntry({ target: button }) {
  if (!(button instanceof HTMLButtonElement) || !button.dataset.delete) return;
  const [card, list] = [button.closest("section"), button.closest("div")];
  if (!card || !list) return;
  clearFault(list);
  try {
    await request(button.dataset.delete, { method: "DELETE" });
    await refreshLists();
    announce(`${button.getAttribute("aria-label") ?? button.textContent}: done.`);
    card.focus({ preventScroll: true });
  } catch (error) {
    showFault(list, messageOf(error), null);
  }
}

/** @param {Record<string, string>} fields */
async function follow(fields) {
  await request(`me/follows?${new URLSearchParams(fields)}`, { method: "PUT" });
  byId("follow", HTMLFormElement).reset();
  await refreshLists();
  announce(`You follow ${fields.name}.`);
}

/** Not a plain link, which would save a refusal as if it were the data. */
async function download() {
  const href = URL.createObjectURL(await (await request("me/export")).blob());
  Object.assign(document.createElement("a"), {
    href,
    download: "mahjong-race-export.json",
  }).click();
}

async function signOut() {
  await request("me/sessions/current", { method: "DELETE" }).catch((error) => {
    if (error.code !== "unauthorized") throw error;
  });
  location.reload();
}

/** @param {Record<string, string>} body */
async function deleteAccount(body) {
  await request("me/deletion", { body });
  location.replace("?deleted=true");
}

/** @param {string} id */
const form = (id) => byId(id, HTMLFormElement);

offerLinkCodes(() => refreshLists().catch((error) => announce(messageOf(error))));
document.addEventListener("click", removeEntry);
onSubmit(form("follow"), follow, { no_such_player: "name", invalid_request: "name" });
onSubmit(form("export"), download, {});
onSubmit(form("sign-out"), signOut, {});
onSubmit(form("delete"), deleteAccount, { wrong_recovery_code: "recovery_code" });
showUnseenCode(); // Signing out and deleting both call for it.
