// A race's racers as they stand, and the small picture of each one's board.

import { find, setText } from "../page.js";

/**
 * @import { Board, Game } from "../games.js"
 * @import { Contestant, Glimpse, Room } from "../wire.js"
 * @typedef {Contestant & { remaining: number, view: unknown, figure: string }} Racer
 *   `figure` is what they have left, or how they ended.
 */

/** @type {WeakMap<Element, Board<unknown>>} */
const boards = new WeakMap();

/**
 * Finishers by the rules, then the rest by what they have left, then those who gave up.
 * @param {Room} room
 * @param {Map<string, Glimpse>} glimpses
 * @param {Game} game
 * @returns {Racer[]}
 */
export function inRunningOrder({ phase, round }, glimpses, game) {
  const racers = (phase === "countdown" ? [] : (round?.players ?? [])).map((player) => {
    const { remaining = game.spec.remaining_at_start, view = null } =
      glimpses.get(player.name) ?? {};
    const { result } = player;
    const figure = result
      ? (player.remark ?? game.resultText(result))
      : game.remainingText(remaining);
    return { ...player, remaining, view, figure };
  });
  return [
    ...racers.filter(({ result, remark }) => result && !remark),
    ...racers.filter(({ result }) => !result).sort((a, b) => a.remaining - b.remaining),
    ...racers.filter(({ remark }) => remark),
  ];
}

/**
 * Boards keep their places, so that the eye can follow one.
 * @param {Racer[]} racers
 */
export const inFixedOrder = (racers) => racers.toSorted((a, b) => a.name.localeCompare(b.name));

/**
 * @param {HTMLElement} row Made from the template `small-board`.
 * @param {Racer} racer
 * @param {Game} game
 */
export function fillSmallBoard(row, { view, result, figure, remaining }, game) {
  if (!boards.has(row)) boards.set(row, new game.Board(find(row, ".picture"), game.spec));
  if (view) boards.get(row)?.show(view);
  row.classList.toggle("finished", Boolean(result));
  setText(find(row, "strong"), figure);
  find(row, "progress", HTMLProgressElement).value = 1 - remaining / game.spec.remaining_at_start;
}
