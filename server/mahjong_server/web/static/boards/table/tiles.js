// A table's tiles, as elements that the tiles' style sheets give faces to.

import { element, findAll } from "../../page.js";
import { tileName } from "../../tiles.js";

/** @import { Group, TableView } from "../../wire.js" */

const KONG = 4;

/**
 * @param {string} code
 * @param {string | null} [gold]
 */
export function tileOf(code, gold) {
  const tile = element("span", code === gold ? "tile gold" : "tile");
  tile.dataset.tile = code;
  return tile;
}

/**
 * @param {string} code
 * @param {TableView} view
 */
export const spokenTile = (code, view) =>
  tileName(code, view.options.faces) + (code === view.gold ? " (Gold)" : "");

/**
 * Tiles side by side, which a screen reader reads as one picture.
 * @param {string[]} codes
 * @param {TableView} view
 */
export function tilesOf(codes, view, className = "", what = "") {
  const run = element("span", `run ${className}`, ...codes.map((code) => tileOf(code, view.gold)));
  const names = codes.map((code) => spokenTile(code, view)).join(", ");
  return Object.assign(run, { role: "img", ariaLabel: what ? `${what}: ${names}` : names });
}

/** @param {number} count */
export function backs(count, className = "") {
  const tiles = Array.from({ length: count }, () => tileOf("back"));
  const run = element("span", `run ${className}`, ...tiles);
  return Object.assign(run, { role: "img", ariaLabel: `${count} tiles, face down` });
}

/**
 * The tile that was claimed carries the wind of the seat that fed it.
 * @param {Group} meld
 * @param {TableView} view
 */
export function meldOf({ kind, tiles, concealed, fed_by, fed_tile }, view) {
  if (!tiles.length) return backs(KONG, "set");
  const feeder = typeof fed_by === "number" ? view.seats[fed_by].wind : "";
  const what = feeder ? `${kind} from ${feeder}` : kind;
  const run = tilesOf(tiles, view, concealed ? "set concealed" : "set", what);
  const fed = findAll(run, `[data-tile="${fed_tile}"]`).at(-1);
  if (fed && feeder) fed.dataset.from = feeder[0];
  return run;
}
