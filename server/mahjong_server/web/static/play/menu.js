// The list of games' offer of a home-screen icon.

import { byId } from "../page.js";

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => /** @type {any} */ (event).prompt();
});
