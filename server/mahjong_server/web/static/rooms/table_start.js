// Starting a game at a table. Each button names its options, and a newcomer's name is ready filled in.

import { NewName } from "../account/new_name.js";
import { showUnseenCode } from "../account/unseen_code.js";
import { byId, find, findAll, messageOf, setText, siteAddress } from "../page.js";
import { openRoom } from "./open_room.js";

const newName = new NewName(byId("new-name"));

/** @param {DOMStringMap} asked */
async function start({ game, options = "{}", friends }) {
  if (!(await newName.take())) return;
  const level = friends
    ? undefined
    : find(document, "[name=level]:checked", HTMLInputElement).value;
  const room = { game, public: friends === "public", options: JSON.parse(options) };
  const path = await openRoom(room, level, !friends);
  if (friends) await showUnseenCode(); // No game is waiting, so a newcomer has time to read it.
  location.assign(siteAddress(path));
}

for (const button of findAll(byId("starting"), "button[data-game]")) {
  button.addEventListener("click", async () => {
    if (byId("starting").querySelector("button[aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    setText(byId("not-opened"), "");
    await start(button.dataset).catch((error) => setText(byId("not-opened"), messageOf(error)));
    button.removeAttribute("aria-busy");
  });
}
