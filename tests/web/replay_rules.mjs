// Plays games on the page's rules. Each line in is a game, and each line out is what became of it.

import { createInterface } from "node:readline";
import * as rules from "../../server/mahjong_server/web/static/boards/match/rules.js";

function account(state) {
  if (!state) return null;
  const rounds = state.rounds.map(({ falls, draws, claims }) => [
    falls,
    draws,
    claims.map(({ name, cells }) => [name, cells]),
  ]);
  const board = state.board.map((face) => face ?? "--").join("");
  return [board, state.pile.length, rules.remaining(state), rules.isOver(state), rounds];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { spec, deal, moves } = JSON.parse(line);
  let state = rules.start(deal, spec);
  const accounts = [account(state)];
  for (const move of moves) {
    const after = rules.play(state, move);
    accounts.push(account(after));
    state = after ?? state;
  }
  console.log(JSON.stringify(accounts));
}
