// The list of games: where the player stands in each daily, and the offer of a home-screen icon.

import { currentPlayer } from "../account/session.js";
import { byId, find, findAll, setText } from "../page.js";
import { request } from "../requests.js";

/** @param {HTMLElement} offer */
async function showStanding(offer) {
  const { game, day } = offer.dataset;
  /** @type {import("./live_run.js").Run[]} */
  const [run] = await (await request(`me/runs?ranked=true&game=${game}&limit=1`)).json();
  if (!run || (run.result && run.day !== day)) return;
  setText(find(offer, ".primary"), run.result ? "See your result" : "Resume your run");
  if (!run.result)
    return setText(find(offer, ".state"), "Your run is open, and its clock is running.");
  const { lines, standing } = await (await request(`runs/${run.id}/scorecard`)).json();
  setText(find(offer, ".state"), [lines.at(-1).join(" "), standing].filter(Boolean).join(" · "));
}

async function refresh() {
  if (!(await currentPlayer())) return;
  // The page is whole without it, so a failure passes in silence.
  for (const offer of findAll(document, "[data-day]")) showStanding(offer).catch(() => {});
}

addEventListener("pageshow", refresh);
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => /** @type {any} */ (event).prompt();
});
