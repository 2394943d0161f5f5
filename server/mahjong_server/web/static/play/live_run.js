// A run as the player has it: its moves, the position that they lead to, and its clock.
// Every move is kept in the browser too, so that a reload loses none.

import { RunClock } from "./clock.js";
import { recall, remember } from "./storage.js";

/**
 * @import { Game } from "./game.js"
 * @import { Result } from "../wire.js"
 * @typedef {object} Run The API's Run. A visitor's has no id, and the server knows nothing of it.
 * @property {string | null} id
 * @property {string} game
 * @property {number} rules_version
 * @property {string} mode
 * @property {any} deal
 * @property {string[]} moves
 * @property {number[]} times_ms
 * @property {string | null} seed
 * @property {string | null} day
 * @property {boolean} ranked
 * @property {boolean} [hints_allowed]
 * @property {Result | null} result
 * @property {string} [player]
 * @property {string} [retry_of] For a visitor's run: the run whose deal it has.
 * @property {string} [own] For a visitor's run with no seed: the name under which its deal is kept.
 * @typedef {"local" | "connecting" | "online" | "offline" | "catching up" | "replaced" | "refused"} Status
 */

/** @type {Record<string, string>} */
const ENDINGS = { resign: "resigned", expire: "expired" };

/** @param {string[]} moves @param {string[]} opening */
export const beginsWith = (moves, opening) => opening.every((move, index) => moves[index] === move);

/** @param {Run} run */
export const storageName = (run) =>
  `run:${run.id ?? (run.retry_of ? `${run.retry_of}:${run.moves.length}` : `${run.game}:${run.seed ?? run.own}`)}`;

/**
 * The API's name for where a run stands, whether or not the server holds the run.
 * @param {LiveRun} live
 */
export function positionOf({ run, moves }) {
  const id = run.id ?? run.retry_of;
  const source = id ? { run_id: id } : run.seed ? { seed: run.seed } : { deal: run.deal };
  return { game: run.game, moves, ...source };
}

/** Fires `move` for a move made here, `jump` when the moves are replaced, and `change` for anything. */
export class LiveRun extends EventTarget {
  #rules;
  #start;
  clock = new RunClock();
  /** @type {string[]} */
  moves = [];
  /** @type {string | null} How it ended, as far as this page knows. */
  ended = null;
  /** @type {Result | null} Only ever the server's word. */
  result = null;
  /** @type {Status} */
  status;
  /** Why the server refused the run. */
  refusal = "";
  /** How many of the moves the server holds. It fires `saved` when it hears. */
  saved = 0;

  /** @param {Run} run @param {Game} game */
  constructor(run, { rules, spec }) {
    super();
    if (run.rules_version !== rules.version)
      throw new Error("This page cannot play that version of the rules.");
    this.run = run;
    this.status = run.id ? "connecting" : "local";
    this.#rules = rules;
    this.#start = rules.start(run.deal, spec);
    this.state = this.#start;
    if (run.times_ms.length) this.clock.set(run.times_ms[run.times_ms.length - 1]);
    this.adopt(run.moves);
    if (run.result) this.finish(run.result);
    else this.catchUp();
  }

  get remaining() {
    return this.#rules.remaining(this.state);
  }

  get canPlay() {
    return !this.ended && !["catching up", "replaced", "refused"].includes(this.status);
  }

  /**
   * Makes a move at once, if it is allowed.
   * @param {string} move
   */
  play(move) {
    if (!this.canPlay || !this.#apply(move)) return false;
    this.clock.start();
    if (this.ended) this.clock.stopOn(this.clock.elapsedMs);
    this.#tell("move");
    this.keep();
    return true;
  }

  keep() {
    const { moves, clock } = this;
    const kept = {
      moves,
      ended: this.ended,
      startsAt: clock.startsAt,
      elapsedMs: clock.elapsedMs,
      keptAt: Date.now(),
    };
    remember(storageName(this.run), kept);
  }

  /** @param {string[]} stored The server's moves, which stand unless its own go on from them. */
  reconcile(stored) {
    if (!beginsWith(this.moves, stored)) this.adopt(stored);
  }

  /** @param {number} count */
  setSaved(count) {
    this.saved = count;
    this.dispatchEvent(new Event("saved"));
  }

  /**
   * Takes these moves in place of its own, as far as they are legal.
   * @param {string[]} moves
   */
  adopt(moves) {
    if (moves.length === this.moves.length && beginsWith(moves, this.moves)) return;
    [this.state, this.moves, this.ended] = [this.#start, [], null];
    moves.every((move) => this.#apply(move));
    this.clock.stopOn(this.ended ? this.clock.elapsedMs : null);
    this.#tell("jump");
  }

  /**
   * Takes back the move of this number, from 1, and all since.
   * @param {number} seq
   */
  retract(seq) {
    remember(storageName(this.run), null);
    this.adopt(this.moves.slice(0, seq - 1));
  }

  /** Takes any further moves that this browser has kept, from before a reload or from another tab. */
  catchUp() {
    const kept = recall(storageName(this.run));
    if (!(kept?.moves?.length > this.moves.length) || !beginsWith(kept.moves, this.moves)) return;
    this.clock.startsAt = kept.startsAt;
    this.adopt(kept.moves);
    if (this.ended) this.clock.stopOn(kept.elapsedMs);
  }

  /** @param {Result} result */
  finish(result) {
    this.result = result;
    this.ended = result.ended;
    this.clock.stopOn(result.elapsed_ms);
    remember(storageName(this.run), null);
    this.#tell();
  }

  /** @param {Status} status */
  setStatus(status) {
    this.status = status;
    this.#tell();
  }

  /** @param {string} move */
  #apply(move) {
    const state = move in ENDINGS ? this.state : this.#rules.play(this.state, move);
    if (!state || this.ended) return false;
    this.state = state;
    this.moves.push(move);
    this.ended = ENDINGS[move] ?? (this.#rules.isOver(state) ? "played" : null);
    return true;
  }

  /** @param {string[]} types */
  #tell(...types) {
    for (const type of [...types, "change"]) this.dispatchEvent(new Event(type));
  }
}
