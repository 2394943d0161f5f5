// A finished hand of four-player mahjong, with every tile face up.

import * as narration from "./boards/table/narration.js";
import { Board } from "./boards/table.js";
import { handScore } from "./hand_score.js";
import { byId, showTrouble } from "./page.js";
import { request } from "./requests.js";
import { Viewer } from "./viewer.js";

/** @import { HandFrames } from "./wire.js" */

async function open() {
  /** @type {HandFrames} */
  const { players, frames, ending } = await (
    await request(`hands/${byId("viewer").dataset.hand}/frames`)
  ).json();
  new Viewer(frames, narration, new Board(byId("board"), players));
  byId("score").append(handScore(frames[frames.length - 1].view, players, ending));
  byId("viewer").hidden = false;
}

open().catch((error) => showTrouble(error.message));
