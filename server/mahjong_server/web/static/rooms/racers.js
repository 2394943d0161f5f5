// A race's racers as they stand, and the small picture of each one's board.

import { clockText } from "../figures.js";
import { find, setText } from "../page.js";

/**
 * @import { Board, Game } from "../games.js"
 * @import { Contestant, Glimpse, Room } from "../wire.js"
 * @import { Person } from "./roster.js"
 * @typedef {Person & { remaining: number, view: unknown, figure: string, hasEnded: boolean }} Rival
 *   `figure` is what they have left, or how they ended.
 * @typedef {Contestant & Rival} Racer
 */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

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
    return { ...player, remaining, view, figure, hasEnded: Boolean(result) };
  });
  return [
    ...racers.filter(({ result, remark }) => result && !remark),
    ...racers.filter(({ result }) => !result).sort((a, b) => a.remaining - b.remaining),
    ...racers.filter(({ remark }) => remark),
  ];
}

/**
 * Boards keep their places, so that the eye can follow one.
 * @param {Rival[]} racers
 */
export const inFixedOrder = (racers) => racers.toSorted((a, b) => a.name.localeCompare(b.name));

/**
 * @param {HTMLElement} row Made from the template `small-board`.
 * @param {Rival} racer
 * @param {Game} game
 */
export function fillSmallBoard(row, { view, hasEnded, figure, remaining }, game) {
  if (!boards.has(row)) boards.set(row, new game.Board(find(row, ".picture"), game.spec));
  if (view) boards.get(row)?.show(view);
  row.classList.toggle("finished", hasEnded);
  setText(find(row, "strong"), figure);
  find(row, "progress", HTMLProgressElement).value = 1 - remaining / game.spec.remaining_at_start;
}

/** @param {number} place */
export const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)]}`;

/**
 * @param {HTMLElement} row
 * @param {string | number} place
 * @param {boolean} isEarned Whether one of the first three is shown as a medal.
 */
export function fillPlace(row, place, isEarned) {
  const badge = find(row, ".place");
  setText(badge, place);
  badge.className = isEarned && Number(place) <= 3 ? `place medal place-${place}` : "place";
}

/** @param {number} leftMs Until those still racing are stopped. */
export const closingText = (leftMs) => `${clockText(leftMs + 999)} to finish`;
