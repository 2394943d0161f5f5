// The front page's board, which plays a few moves by itself and then rests.

import { byId } from "../page.js";
import { STILLNESS } from "../tiles.js";

const BEAT_MS = 420;

const holder = byId("demonstration");
const response = await fetch(new URL("../demonstration.json", import.meta.url));
const { spec, deal, moves } = await response.json();
/** @type {import("./game.js").Game} */
const { Board, rules } = await import(`../boards/${spec.kind}/play.js`);

const board = new Board(holder, spec);
let state = rules.start(deal, spec);
board.show(rules.view(state));
let pauseMs = 2 * BEAT_MS;
for (const move of STILLNESS.matches ? [] : moves) {
  await new Promise((wake) => setTimeout(wake, pauseMs));
  const before = rules.remaining(state);
  state = rules.play(state, move);
  board.show(rules.view(state), move, true);
  pauseMs = rules.remaining(state) < before ? 2 * BEAT_MS : BEAT_MS;
}
setTimeout(() => board.show(rules.view(state)), 3 * BEAT_MS);
