// What happens at a table, in words, for captions and screen readers.

import { counted } from "../../figures.js";
import { tileName } from "../../tiles.js";

/** @import { TableEvent, TableView } from "../../wire.js" */

/** @type {Record<string, (tiles: string[]) => string>} */
const DEEDS = {
  discard: (tiles) => `discarded ${tiles[0]}`,
  chow: ([low, middle, high]) => `claimed a chow: ${low[0]}, ${middle[0]} and ${high}`,
  pung: (tiles) => `claimed a pung of ${tiles[0]}`,
  kong: (tiles) => `made a kong of ${tiles[0]}`,
  "concealed-kong": () => "made a concealed kong",
  bonus: (tiles) => `laid out ${counted(tiles.length, "bonus tile")}`,
  win: (tiles) => `won on ${tiles[0]}`,
};

/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} in the wall`;

/**
 * @param {TableEvent} event
 * @param {TableView} view
 */
export function eventText({ kind, seat, tiles }, view) {
  const names = tiles.map((tile) => tileName(tile, view.options.faces));
  if (kind === "gold") return `The Gold is ${names[0]}`;
  if (seat === null) return "The wall has run out";
  return `${view.seats[seat].wind} ${DEEDS[kind](names)}`;
}

/**
 * @param {string} _
 * @param {TableView} view
 * @param {TableView} before
 */
export function describe(_, view, before) {
  const news = eventsSince(before, view);
  return news.map((event) => eventText(event, view)).join(". ") || drawText(view, before);
}

/**
 * A draw is no event, since a table does not see it. A replay's hands are face up, and in order.
 * @param {TableView} view
 * @param {TableView} before
 */
function drawText(view, before) {
  const [{ wind, hand }, held] = [view.seats[view.turn], before.seats[view.turn].hand];
  return `${wind} drew ${tileName(hand?.find((tile, index) => tile !== held?.[index]) ?? "", view.options.faces)}`;
}

/**
 * @param {TableView} before An earlier view of the same hand.
 * @param {TableView} view
 */
export const eventsSince = (before, view) =>
  view.events.filter((event) => event.number > (before.events.at(-1)?.number ?? 0));
