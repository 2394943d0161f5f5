// Drawing Mahjong Solitaire from the server's views. There are no rules here.

import { counted } from "../figures.js";
import { preloadTiles, STILLNESS, tileAddress, tileName } from "../tiles.js";

// In the units of a tile's picture. A tile is as thick as the step from one layer to the next.
const [WIDTH, HEIGHT, FACE_HEIGHT] = [90, 120, 109];
const [STEP_RIGHT, STEP_UP] = [9, HEIGHT - FACE_HEIGHT];
const MARGIN = 14;
const SEAL = new URL("../emblems/seal.svg", import.meta.url).href;

export const preload = () => preloadTiles("mpszf");
export const remainingText = (remaining) => `${remaining} left`;

/** The two places that a match such as `take 3 17` names, or none for any other move. */
const placesOf = (move) => (move?.startsWith("take ") ? move.split(" ").slice(1).map(Number) : []);

export function describe(move, view, before) {
  const [verb, steps] = move.split(" ");
  if (verb === "take") return `Matched ${[...new Set(placesOf(move).map((place) => tileName(before.faces[place])))].join(" and ")}`;
  if (verb === "rewind") return `Rewound ${counted(Number(steps), "move")}`;
  return { undo: "Undid a move", hint: "Took a hint", shuffle: "Shuffled" }[verb];
}

export class Board {
  #table = document.createElement("div");
  #tiles = [];

  constructor(holder) {
    Object.assign(holder.appendChild(this.#table), { className: "solitaire-board", role: "group" });
  }

  /** `move` is what led to this view. With `animated`, it led here from the one now showing. */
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
    if (animated && !STILLNESS.matches) for (const place of placesOf(move)) this.#stamp(this.#tiles[place]);
  }

  /** Marks the tiles of the move that comes next. */
  point(move) {
    for (const place of placesOf(move)) this.#tiles[place].classList.add("next");
  }

  #lay({ layout, places }) {
    const corners = places.map(([x, y, z]) => [(x * WIDTH) / 2 + z * STEP_RIGHT, (y * FACE_HEIGHT) / 2 - z * STEP_UP]);
    const [lefts, tops] = [corners.map(([left]) => left), corners.map(([, top]) => top)];
    const [left, top] = [Math.min(...lefts) - STEP_RIGHT - MARGIN, Math.min(...tops) - MARGIN];
    const [width, height] = [Math.max(...lefts) + WIDTH + MARGIN - left, Math.max(...tops) + HEIGHT + MARGIN - top];
    this.#table.ariaLabel = `${layout}: the free tiles`;
    this.#table.style.setProperty("--width", width);
    this.#table.style.setProperty("--height", height);
    this.#tiles = places.map(([x, y, z], place) => {
      const tile = this.#table.appendChild(new Image());
      tile.style.setProperty("--left", corners[place][0] - left);
      tile.style.setProperty("--top", corners[place][1] - top);
      // A tile's left and lower sides show, so those to its left and below it are drawn over them.
      tile.style.zIndex = 1000 * (z + 1) + y - x;
      return tile;
    });
  }

  /** A taken tile leaves under an ink seal. */
  #stamp(tile) {
    for (const picture of [{}, { src: SEAL, className: "seal" }]) {
      const copy = this.#table.appendChild(Object.assign(tile.cloneNode(), { hidden: false, alt: "" }, picture));
      const leaving = copy.animate({ opacity: [1, 1, 0] }, { duration: 450, easing: "ease-in" });
      leaving.onfinish = () => copy.remove();
    }
  }
}
