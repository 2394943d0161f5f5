// A finished hand of four-player mahjong, with every tile face up.

import * as table from "./boards/table.js";
import { showScore } from "./hand_score.js";
import { byId, showTrouble } from "./page.js";
import { request } from "./requests.js";
import { preloadTiles } from "./tiles.js";
import { Viewer } from "./viewer.js";

/** @import { HandFrames } from "./wire.js" */

async function open() {
  /** @type {HandFrames} */
  const { players, frames } = await (
    await request(`hands/${byId("viewer").dataset.hand}/frames`)
  ).json();
  preloadTiles("mpszf", frames[0].view.options.faces);
  new Viewer(frames, table, new table.Board(byId("board"), players));
  showScore(frames[frames.length - 1].view, players);
  byId("viewer").hidden = false;
}

open().catch((error) => showTrouble(error.message));
