// Drawing Mahjong Solitaire from the server's views. There are no rules here.

import { counted } from "../figures.js";
import { preloadTiles, STILLNESS, tileAddress, tileName } from "../tiles.js";

/**
 * @typedef {object} View
 * @property {string} layout
 * @property {[x: number, y: number, z: number][]} places
 * @property {(string | null)[]} faces
 * @property {number[]} free
 * @property {number} tiles_left
 */

// In the units of a tile's picture. A tile is as thick as the step from one layer to the next.
const [WIDTH, HEIGHT, FACE_HEIGHT] = [90, 120, 109];
const [STEP_RIGHT, STEP_UP] = [9, HEIGHT - FACE_HEIGHT];
const MARGIN = 14;
const SEAL = new URL("../emblems/seal.svg", import.meta.url).href;

export const preload = () => preloadTiles("mpszf");
/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} left`;

/**
 * The two places that a match such as `take 3 17` names, or none for any other move.
 * @param {string | null} move
 */
const placesOf = (move) => (move?.startsWith("take ") ? move.split(" ").slice(1).map(Number) : []);

/**
 * @param {string} move
 * @param {View} _
 * @param {View} before
 */
export function describe(move, _, before) {
  const [verb, steps] = move.split(" ");
  if (verb === "take")
    return `Matched ${[...new Set(placesOf(move).map((place) => tileName(before.faces[place] ?? "")))].join(" and ")}`;
  if (verb === "rewind") return `Rewound ${counted(Number(steps), "move")}`;
  return { undo: "Undid a move", hint: "Took a hint", shuffle: "Shuffled" }[verb] ?? move;
}

export class Board {
  #table = document.createElement("div");
  /** @type {HTMLImageElement[]} */
  #tiles = [];

  /** @param {HTMLElement} holder */
  constructor(holder) {
    Object.assign(holder.appendChild(this.#table), { className: "solitaire-board", role: "group" });
  }

  /**
   * `move` is what led to this view. With `animated`, it led here from the one now showing.
   * @param {View} view
   * @param {string | null} move
   */
  show(view, move = null, animated = false) {
    if (!this.#tiles.length) this.#lay(view);
    const free = new Set(view.free);
    this.#table.classList.toggle("cleared", !view.tiles_left);
    this.#tiles.forEach((tile, place) => {
      const code = view.faces[place];
      tile.hidden = !code;
      tile.classList.remove("next");
      if (!code) return;
      tile.classList.toggle("blocked", !free.has(place));
      tile.alt = free.has(place) ? tileName(code) : ""; // Only those that can be taken are read out.
      if (tile.src !== tileAddress(code)) tile.src = tileAddress(code);
    });
    if (animated && !STILLNESS.matches)
      for (const place of placesOf(move)) this.#stamp(this.#tiles[place]);
  }

  /**
   * Marks the tiles of the move that comes next.
   * @param {string} move
   */
  point(move) {
    for (const place of placesOf(move)) this.#tiles[place].classList.add("next");
  }

  /**
   * Marks the tiles of a match that is advised. Null takes the mark away.
   * @param {string | null} move
   */
  suggest(move) {
    const places = placesOf(move);
    for (const [place, tile] of this.#tiles.entries())
      tile.classList.toggle("hinted", places.includes(place));
  }

  /** @param {View} view */
  #lay({ layout, places }) {
    const corners = places.map(([x, y, z]) => [
      (x * WIDTH) / 2 + z * STEP_RIGHT,
      (y * FACE_HEIGHT) / 2 - z * STEP_UP,
    ]);
    const [lefts, tops] = [corners.map(([left]) => left), corners.map(([, top]) => top)];
    const [left, top] = [Math.min(...lefts) - STEP_RIGHT - MARGIN, Math.min(...tops) - MARGIN];
    const [width, height] = [
      Math.max(...lefts) + WIDTH + MARGIN - left,
      Math.max(...tops) + HEIGHT + MARGIN - top,
    ];
    this.#table.ariaLabel = `${layout}: the free tiles`;
    this.#table.style.setProperty("--width", String(width));
    this.#table.style.setProperty("--height", String(height));
    this.#tiles = places.map(([x, y, z], place) => {
      const tile = this.#table.appendChild(new Image());
      tile.style.setProperty("--left", String(corners[place][0] - left));
      tile.style.setProperty("--top", String(corners[place][1] - top));
      // A tile's left and lower sides show, so those to its left and below it are drawn over them.
      tile.style.zIndex = String(1000 * (z + 1) + y - x);
      return tile;
    });
  }

  /**
   * A taken tile leaves under an ink seal.
   * @param {HTMLImageElement} tile
   */
  #stamp(tile) {
    for (const picture of [{}, { src: SEAL, className: "seal" }]) {
      const copy = /** @type {HTMLElement} */ (tile.cloneNode());
      this.#table.append(Object.assign(copy, { hidden: false, alt: "" }, picture));
      const leaving = copy.animate({ opacity: [1, 1, 0] }, { duration: 450, easing: "ease-in" });
      leaving.onfinish = () => copy.remove();
    }
  }
}
