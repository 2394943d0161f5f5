// Plays games on the page's rules. Each line in is a game, and each line out is what became of it.

import { createInterface } from "node:readline";
import { Prices } from "../../server/mahjong_server/web/static/boards/solitaire/prices.js";
import * as rules from "../../server/mahjong_server/web/static/boards/solitaire/rules.js";

function account(state, points, elapsedMs) {
  if (!state) return null;
  const { faces, free, tiles_left } = rules.view(state);
  const prices = new Prices(points, state, elapsedMs);
  const offers = rules.isOver(state) ? [] : [prices.hint, prices.shuffle, prices.of("undo")];
  return [faces, free, tiles_left, rules.openPairs(state), state.isPaused, prices.worth, offers];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { points, deal, moves } = JSON.parse(line);
  let state = rules.start(deal);
  const accounts = moves.map(([move, elapsedMs]) => {
    const after = rules.play(state, move);
    state = after ?? state;
    return account(after, points, elapsedMs);
  });
  console.log(JSON.stringify(accounts));
}
