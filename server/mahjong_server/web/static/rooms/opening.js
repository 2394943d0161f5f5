// Opening a room. A button says which game, and may ask for bots to play against at once.

import { requirePlayer } from "../account/session.js";
import { byId, findAll, messageOf, setText, siteAddress } from "../page.js";
import { openRoom } from "./open_room.js";

/** @param {DOMStringMap} asked */
async function openAndEnter({ game, level }) {
  if (!(await requirePlayer("A live game is kept, so it needs a name."))) return;
  const isPublic = !level && byId("public", HTMLInputElement).checked;
  const path = await openRoom({ game, public: isPublic }, level);
  location.assign(siteAddress(level ? `${path}#start` : path));
}

for (const button of findAll(byId("opening"), "button")) {
  button.addEventListener("click", async () => {
    if (byId("opening").querySelector("[aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    setText(byId("not-opened"), "");
    await openAndEnter(button.dataset).catch((error) =>
      setText(byId("not-opened"), messageOf(error)),
    );
    button.removeAttribute("aria-busy");
  });
}
