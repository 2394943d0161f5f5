// Opening a room. A button says which game, and may ask for bots to play against at once.

import { requirePlayer } from "../account/session.js";
import { byId, findAll, messageOf, setText, siteAddress } from "../page.js";
import { request } from "../requests.js";

const BOTS = 3;

/** @param {DOMStringMap} asked */
async function openRoom({ game, level }) {
  if (!(await requirePlayer("A live game is kept, so it needs a name."))) return;
  const isPublic = !level && byId("public", HTMLInputElement).checked;
  /** @type {import("../wire.js").Room} */
  const { code } = await (await request("rooms", { body: { game, public: isPublic } })).json();
  for (let count = 0; level && count < BOTS; count++)
    await request(`rooms/${code}/bots`, { body: { level } });
  location.assign(siteAddress(`rooms/${code}${level ? "#start" : ""}`));
}

for (const button of findAll(byId("opening"), "button")) {
  button.addEventListener("click", async () => {
    if (byId("opening").querySelector("[aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    setText(byId("not-opened"), "");
    await openRoom(button.dataset).catch((error) => setText(byId("not-opened"), messageOf(error)));
    button.removeAttribute("aria-busy");
  });
}
