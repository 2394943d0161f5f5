// The leaders' boards during a round, and the podium after the last.

import { counted } from "../figures.js";
import { byId, find, setText } from "../page.js";
import { fillPlace, fillSmallBoard } from "../rooms/racers.js";
import { Roster } from "../rooms/roster.js";

/**
 * @import { Game } from "../games.js"
 * @import { TournamentRacer } from "../wire.js"
 * @import { LiveTournament } from "./live_tournament.js"
 */

const STEPS = 3;
const REORDERING_MS = 3000;

const boards = new Roster(byId("boards"), byId("leading-board", HTMLTemplateElement));
const podium = new Roster(byId("podium"), byId("step", HTMLTemplateElement));
/** @type {string[]} */
let slots = [];
/** @type {TournamentRacer[]} */
let latest = [];
let isReorderingDue = false;

/** @param {TournamentRacer} racer @param {Game} game */
export function asRival(racer, game) {
  const hasEnded = racer.state !== "racing";
  const figure = hasEnded ? racer.figure : game.remainingText(racer.remaining);
  return { ...racer, hasEnded, figure };
}

/**
 * Boards change slots only every few seconds, so that the eye can follow one.
 * @param {TournamentRacer[]} leaders
 * @param {Game} game
 */
export function showBoards(leaders, game) {
  latest = leaders;
  const byName = new Map(leaders.map((racer) => [racer.name, asRival(racer, game)]));
  const newcomers = [...byName.keys()].filter((name) => !slots.includes(name));
  const kept = slots.flatMap((name) => (byName.has(name) ? name : newcomers.splice(0, 1)));
  slots = [...kept, ...newcomers];
  if (!isReorderingDue && leaders.some(({ name }, index) => name !== slots[index])) {
    isReorderingDue = true;
    setTimeout(() => {
      [slots, isReorderingDue] = [[], false];
      showBoards(latest, game);
    }, REORDERING_MS);
  }
  boards.list.dataset.count = String(slots.length);
  boards.show(
    slots.flatMap((name) => byName.get(name) ?? []),
    (row, racer) => {
      fillSmallBoard(row, racer, game);
      fillPlace(row, racer.place, racer.state !== "out");
    },
  );
}

/**
 * Answers how many stand on it.
 * @param {LiveTournament} live
 */
export function showPodium({ tournament, standings }) {
  const placed = tournament.phase === "finished" ? standings.slice(0, STEPS) : [];
  const scorers = placed.filter(({ points }) => points);
  podium.show(scorers, (row, { rank, points }) => {
    row.dataset.rank = String(rank);
    fillPlace(row, rank, true);
    setText(find(row, "strong"), counted(points, "point"));
  });
  return scorers.length;
}
