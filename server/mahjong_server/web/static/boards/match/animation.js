// Swaps, falls and claims. The board already shows the new state, and tiles are seen to arrive at it.

import { element } from "../../page.js";
import { STILLNESS } from "../../tiles.js";
import { CLAIM_WORDS } from "./rules.js";

/**
 * @import { Grid } from "./grid.js"
 * @import { Claim, Round, Tiles } from "./rules.js"
 * @typedef {{at: number, column: number, row: number, easing?: string}} Stop
 * @typedef {{face: string, stops: Stop[]}} Journey One tile's way through a move.
 */

const SWAP_MS = 90;
const GLOW_MS = 120;
const FALL_MS = 190;
const VANISH_MS = 200;
const LABEL_MS = 750;
const HURRIED_RATE = 4;
const SLIDING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const FALLING = "cubic-bezier(0.5, 0, 0.85, 0.6)";

export class BoardAnimation {
  #grid;
  #pictures;
  #layer;
  #skippedMs = 0;
  /** @type {Map<HTMLElement, Animation>} */
  #moving = new Map();

  /**
   * @param {Grid} grid
   * @param {HTMLElement[]} pictures Each cell's tile.
   * @param {HTMLElement} layer Covers the cells, and holds what is no longer on the board.
   */
  constructor(grid, pictures, layer) {
    this.#grid = grid;
    this.#pictures = pictures;
    this.#layer = layer;
  }

  stop() {
    for (const animation of this.#moving.values()) animation.cancel();
    this.#moving.clear();
    this.#layer.replaceChildren();
  }

  /**
   * Shows a move, and hurries whatever still moves. Returns each claim and when it is seen.
   * @param {Tiles} before
   * @param {number[]} swapped
   * @param {Round[]} rounds
   * @param {boolean} [isCarried] The first tile is under a finger, so it has made its way already.
   * @param {number} [shownMs] How long the swap has been showing by itself.
   */
  play(before, swapped, rounds, isCarried = false, shownMs = 0) {
    this.#skippedMs = Math.min(shownMs, SWAP_MS);
    const { resting, leaving, claims } = plan(this.#grid, before, swapped, rounds, isCarried);
    if (STILLNESS.matches) return claims;
    for (const animation of this.#moving.values()) animation.playbackRate = HURRIED_RATE;
    for (const cell of swapped) this.#moving.get(this.#pictures[cell])?.cancel();
    resting.forEach((journey, cell) => {
      if (journey) this.#travel(this.#pictures[cell], journey.stops);
    });
    for (const { journey, at } of leaving) this.#vanish(journey, at - this.#skippedMs);
    for (const { claim, at } of claims) this.#label(claim, at - this.#skippedMs);
    return claims;
  }

  /** @param {HTMLElement} picture @param {Stop[]} stops */
  #travel(picture, stops) {
    const end = stops[stops.length - 1];
    if (!end.at) return;
    const keyframes = stops.map(({ at, column, row, easing }) => ({
      offset: at / end.at,
      translate: `${(column - end.column) * 100}% ${(end.row - row) * 100}%`,
      easing: easing ?? "linear",
    }));
    this.#moving.get(picture)?.cancel();
    const animation = picture.animate(keyframes, { delay: -this.#skippedMs, duration: end.at });
    animation.onfinish = () =>
      this.#moving.get(picture) === animation && this.#moving.delete(picture);
    this.#moving.set(picture, animation);
  }

  /** @param {Journey} journey @param {number} at */
  #vanish({ face, stops }, at) {
    const glow = element("span", "glow");
    const picture = this.#place(element("span", "tile", glow), stops[stops.length - 1]);
    picture.dataset.tile = face;
    this.#travel(picture, stops);
    glow.animate({ opacity: [0, 1] }, { delay: at, duration: GLOW_MS / 2, fill: "both" });
    const duration = GLOW_MS + VANISH_MS;
    const burst = [
      { scale: 1, opacity: 1, easing: "ease-out" },
      { scale: 1.1, opacity: 1, offset: GLOW_MS / duration, easing: "ease-out" },
      { scale: 0.5, opacity: 0 },
    ];
    picture.animate(burst, { delay: at, duration, fill: "both" }).onfinish = () => picture.remove();
  }

  /** @param {Claim} claim @param {number} at */
  #label({ name, cells }, at) {
    const [first, last] = [cells[0], cells[cells.length - 1]];
    const column = (this.#grid.columnOf(first) + this.#grid.columnOf(last)) / 2;
    const row = (this.#grid.rowOf(first) + this.#grid.rowOf(last)) / 2;
    const word = element("b", "", CLAIM_WORDS[name]);
    const label = this.#place(element("span", `claim ${name}`, word), { column, row });
    const rise = [
      { opacity: 0, scale: 0.7, translate: "0 0" },
      { opacity: 1, scale: 1, offset: 0.15 },
      { opacity: 1, offset: 0.6 },
      { opacity: 0, scale: 1, translate: "0 -30%" },
    ];
    label.animate(rise, { delay: at, duration: LABEL_MS, fill: "both" }).onfinish = () =>
      label.remove();
  }

  /** @param {HTMLElement} thing @param {{column: number, row: number}} place */
  #place(thing, { column, row }) {
    thing.style.left = `${(100 * column) / this.#grid.columns}%`;
    thing.style.bottom = `${(100 * row) / this.#grid.rows}%`;
    return this.#layer.appendChild(thing);
  }
}

/**
 * Follows every tile through a move, to the cell where it rests or the moment when it is claimed.
 * @param {Grid} grid @param {Tiles} before @param {number[]} swapped @param {Round[]} rounds
 * @param {boolean} isCarried
 */
function plan(grid, before, swapped, rounds, isCarried) {
  /** @param {number} cell */
  const placeOf = (cell) => ({ column: grid.columnOf(cell), row: grid.rowOf(cell) });
  /** @type {(Journey | null)[]} */
  const resting = before.map((face, cell) =>
    face ? { face, stops: [{ at: 0, ...placeOf(cell) }] } : null,
  );
  /** @type {{journey: Journey, at: number}[]} */
  const leaving = [];
  /** @type {{claim: Claim, at: number}[]} */
  const claims = [];
  let now = 0;

  /** @param {Journey | null} journey @param {number} cell @param {number} ms @param {string} easing */
  function send(journey, cell, ms, easing) {
    const from = journey?.stops.at(-1);
    if (from) journey?.stops.push({ ...from, at: now, easing }, { at: now + ms, ...placeOf(cell) });
    resting[cell] = journey;
  }

  if (swapped.length) {
    const [first, second] = swapped.map((cell) => resting[cell]);
    send(first, swapped[1], SWAP_MS, SLIDING);
    send(second, swapped[0], SWAP_MS, SLIDING);
    if (isCarried && first) first.stops = [{ at: 0, ...placeOf(swapped[1]) }];
    now = SWAP_MS;
  }
  for (const round of rounds) {
    for (const [from, to] of round.falls) {
      send(resting[from], to, FALL_MS, FALLING);
      resting[from] = null;
    }
    const queued = new Array(grid.columns).fill(0);
    for (const [cell, face] of round.draws) {
      const column = grid.columnOf(cell);
      send(
        { face, stops: [{ at: 0, column, row: grid.rows + 0.3 + queued[column]++ }] },
        cell,
        FALL_MS,
        FALLING,
      );
    }
    if (round.falls.length || round.draws.length) now += FALL_MS;
    for (const claim of round.claims) {
      claims.push({ claim, at: now });
      for (const cell of claim.cells) {
        const journey = resting[cell];
        if (journey) leaving.push({ journey, at: now });
        resting[cell] = null;
      }
    }
    now += GLOW_MS;
  }
  return { resting, leaving, claims };
}
