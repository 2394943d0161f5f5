// A Mahjong Solitaire table. The same one serves play, replays, the coach and ghosts.

import { counted } from "../figures.js";
import { element } from "../page.js";
import { STILLNESS, tileName } from "../tiles.js";
import { arrange } from "./solitaire/geometry.js";

/**
 * @import { Faces, Place } from "./solitaire/rules.js"
 * @typedef {{layout: string, places: Place[], faces: Faces, free: number[], tiles_left: number}} View
 */

const FACE_DOWN = "back";

/** @param {Record<string, any>} result */
export const resultText = (result) => result.score.toLocaleString("en");
/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} left`;

/**
 * The two places that a match such as `take 3 17` names, or none for any other move.
 * @param {string | null} move
 */
export const placesOf = (move) =>
  move?.startsWith("take ") ? move.split(" ").slice(1).map(Number) : [];

/** @param {Place} place */
export const placeName = ([x, y, z]) => `row ${y / 2 + 1}, column ${x / 2 + 1}, layer ${z + 1}`;

/** @param {string} move @param {unknown} _ @param {{faces: Faces}} before */
export function describe(move, _, before) {
  const [verb, steps] = move.split(" ");
  const names = new Set(placesOf(move).map((place) => tileName(before.faces[place] ?? "")));
  if (verb === "take") return `Matched ${[...names].join(" and ")}`;
  if (verb === "rewind") return `Rewound ${counted(Number(steps), "move")}`;
  return { undo: "Undid a move", hint: "Took a hint", shuffle: "Shuffled" }[verb] ?? move;
}

export class Board {
  table = Object.assign(element("div", "solitaire-board"), { role: "group" });
  /** @type {HTMLElement[]} */
  tiles = [];
  #isPlayable;
  #shape = "";
  /** @type {Place[]} */
  #places = [];
  /** @type {number[]} For each place, the one that lies squarely on it, or -1. */
  #hiddenBy = [];
  /** @type {string[]} How each tile was last drawn, so that only those that change are touched. */
  #drawn = [];

  /**
   * @param {HTMLElement} holder
   * @param {unknown} [_spec]
   * @param {{playable?: boolean}} [options] A playable table's tiles are buttons.
   */
  constructor(holder, _spec, { playable = false } = {}) {
    this.#isPlayable = playable;
    holder.append(this.table);
  }

  /**
   * `move` is what led to this view. With `animated`, it led here from the one now showing.
   * @param {View} view
   * @param {string | null} move
   */
  show(view, move = null, animated = false) {
    if (animated) this.stamp(move);
    this.draw(view);
    this.point(null);
  }

  /** @param {View} view */
  draw(view, isFaceDown = false) {
    if (view.places !== this.#places) this.#lay(view);
    const free = new Set(isFaceDown ? [] : view.free);
    this.table.classList.toggle("cleared", !view.tiles_left);
    this.tiles.forEach((tile, place) => {
      const face = view.faces[place] && (isFaceDown ? FACE_DOWN : view.faces[place]);
      const isUnseen = isFaceDown || Boolean(view.faces[this.#hiddenBy[place]]);
      const look = `${face} ${free.has(place)} ${isUnseen}`;
      if (look === this.#drawn[place]) return;
      this.#drawn[place] = look;
      tile.hidden = !face;
      if (!face) return;
      const isBlocked = !isFaceDown && !free.has(place);
      tile.dataset.tile = face;
      tile.classList.toggle("blocked", isBlocked);
      // A screen reader is told what the eye can see, and no more.
      tile.setAttribute("aria-hidden", String(isUnseen));
      const name = isUnseen ? "" : `${tileName(face)}${isBlocked ? ", blocked" : ""}, `;
      tile.setAttribute("aria-label", name + placeName(view.places[place]));
    });
  }

  /**
   * Marks the tiles of the move that comes next.
   * @param {string | null} move
   */
  point(move) {
    this.#mark("next", move);
  }

  /**
   * Marks the tiles of a match that is advised. Null takes the mark away.
   * @param {string | null} move
   */
  suggest(move) {
    this.#mark("hinted", move);
  }

  /** @param {string} name @param {string | null} move */
  #mark(name, move) {
    for (const tile of this.table.querySelectorAll(`.${name}`)) tile.classList.remove(name);
    for (const place of placesOf(move)) this.tiles[place].classList.add(name);
  }

  /** @param {View} view */
  #lay({ layout, places }) {
    this.#places = places;
    if (String(places) === this.#shape) return;
    this.#shape = String(places);
    const { width, height, tiles } = arrange(places);
    this.table.setAttribute("aria-label", `The table: ${layout}`);
    this.table.style.setProperty("--width", String(width));
    this.table.style.setProperty("--height", String(height));
    this.#drawn = [];
    this.#hiddenBy = places.map(([x, y, z]) =>
      places.findIndex((other) => other[0] === x && other[1] === y && other[2] === z + 1),
    );
    this.tiles = tiles.map(({ left, top, order }, place) => {
      const tile = this.#isPlayable
        ? Object.assign(element("button", "piece"), { type: "button", tabIndex: -1 })
        : Object.assign(element("span", "piece"), { role: "img" });
      tile.dataset.place = String(place);
      const [across, down] = [`${(100 * left) / width}%`, `${(100 * top) / height}%`];
      Object.assign(tile.style, { left: across, top: down, zIndex: order });
      return tile;
    });
    const withShadows = this.tiles.flatMap((tile, place) => {
      const shadow = element("i", "shadow");
      const { left, top } = tile.style;
      Object.assign(shadow.style, { left, top, zIndex: tiles[place].shadowOrder });
      return [tile, shadow];
    });
    this.table.replaceChildren(...withShadows);
  }

  /**
   * The tiles that a move takes leave under an ink seal.
   * @param {string | null} move
   */
  stamp(move) {
    for (const place of STILLNESS.matches ? [] : placesOf(move)) {
      const { dataset, style } = this.tiles[place];
      const copy = element("span", "piece leaving");
      copy.dataset.tile = dataset.tile;
      Object.assign(copy.style, { left: style.left, top: style.top });
      this.table.append(copy);
      const leaving = copy.animate({ opacity: [1, 1, 0] }, { duration: 380, easing: "ease-in" });
      leaving.onfinish = () => copy.remove();
    }
  }
}
