// A run's page: its frames in the viewer, its result, and its coach.

import { askCoach } from "./coach.js";
import { loadGame } from "./games.js";
import { byId, figureLine } from "./page.js";
import { request } from "./requests.js";
import { Viewer } from "./viewer.js";

/** @import { RunFrames } from "./wire.js" */

const runPath = byId("viewer").dataset.path;

/** Fetches the run and shows it. */
export async function openRun() {
  /** @type {RunFrames} */
  const run = await (await request(`${runPath}/frames`)).json();
  const game = await loadGame(run.game);
  for (const id of run.result ? ["summary", "ending"] : ["summary"]) {
    byId(id).replaceChildren(...run.summary.map(([label, value]) => figureLine(label, value)));
  }
  const viewer = new Viewer(
    run.frames,
    game,
    new game.Board(byId("board"), game.spec, { coordinates: true }),
  );
  document.getElementById("file")?.toggleAttribute("hidden", !run.result);
  byId("viewer").hidden = false;
  if (run.result && document.getElementById("coach")) askCoach(`${runPath}/coaching`, viewer);
}
