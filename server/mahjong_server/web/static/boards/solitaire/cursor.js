// The keyboard's place on the table: the one tile that Tab stops at. Arrows move it among the free.

/**
 * @import { Board } from "../solitaire.js"
 * @import { Place } from "./rules.js"
 */

/** @type {Record<string, [across: number, down: number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {number[]} places @param {(place: number) => number} cost @returns {number | undefined} */
const cheapest = (places, cost) => [...places].sort((a, b) => cost(a) - cost(b))[0];

export class Cursor {
  #board;
  #place = 0;
  /** @type {{places: Place[], free: number[]}} */
  #view = { places: [], free: [] };

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  get tile() {
    return this.#board.tiles[this.#place];
  }

  /**
   * Moves to the nearest free tile, if its own has gone or is blocked.
   * @param {{places: Place[], free: number[]}} view
   */
  follow(view) {
    this.#view = view;
    if (this.#place >= view.places.length) this.#place = 0;
    this.moveTo(cheapest(view.free, (place) => Math.hypot(...this.#wayTo(place))));
  }

  /**
   * Straying sideways counts double.
   * @param {[across: number, down: number]} direction
   */
  step([across, down]) {
    /** @param {number} place */
    const turned = (place) => {
      const [x, y] = this.#wayTo(place);
      return { ahead: x * across + y * down, aside: Math.abs(x * down + y * across) };
    };
    const ahead = this.#view.free.filter((place) => turned(place).ahead > 0);
    this.moveTo(cheapest(ahead, (place) => turned(place).ahead + 2 * turned(place).aside));
  }

  /** @param {number | undefined} place */
  moveTo(place) {
    if (place === undefined) return;
    this.tile.tabIndex = -1;
    this.#place = place;
    this.tile.tabIndex = 0;
  }

  /** @param {number} place */
  #wayTo(place) {
    const [from, to] = [this.#view.places[this.#place], this.#view.places[place]];
    return [to[0] - from[0], to[1] - from[1]];
  }
}
