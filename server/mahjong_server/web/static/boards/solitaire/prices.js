// What help costs, from the points that the server sent with the page. A test holds it to the engine.

import { play, remaining } from "./rules.js";

/**
 * @import { State } from "./rules.js"
 * @typedef {Record<"base" | "time" | "efficiency" | "clean" | "extra_match" | "hint" | "shuffle" | "least", number>} Points
 */

/** The prices in one position, at one time on the clock. */
export class Prices {
  #points;
  #state;
  #timePoints;

  /** @param {Points} points @param {State} state @param {number} elapsedMs */
  constructor(points, state, elapsedMs) {
    const parMs = state.deal.par_ms;
    const spareMs = Math.min(2 * parMs, Math.max(0, 3 * parMs - elapsedMs));
    this.#points = points;
    this.#state = { ...state, isPaused: false };
    this.#timePoints = Math.round((points.time * spareMs) / (2 * parMs));
    /** The score, if the rest were taken at once. */
    this.worth = this.#worthOf(state);
  }

  /**
   * Null if the move cannot be made.
   * @param {string} move
   */
  of(move) {
    const after = play(this.#state, move);
    return after && this.worth - this.#worthOf(after);
  }

  get hint() {
    return this.#state.isRewindPaid ? 0 : this.of("hint");
  }

  get shuffle() {
    return this.worth - this.#worthOf({ ...this.#state, shuffles: this.#state.shuffles + 1 });
  }

  /** @param {State} state */
  #worthOf(state) {
    const { base, efficiency, clean, extra_match, hint, shuffle, least } = this.#points;
    const extra = state.matches - (state.faces.length - remaining(state)) / 2;
    const forPlay = Math.max(0, efficiency - extra_match * extra);
    const forClean = extra || state.hints || state.shuffles ? 0 : clean;
    const forHelp = hint * state.hints + shuffle * state.shuffles;
    return Math.max(least, base + this.#timePoints + forPlay + forClean - forHelp);
  }
}
