// Undo, hints, rewinds and shuffles: what is on offer in a position, and asking the server's solver.

import { messageOf } from "../../page.js";
import { positionOf } from "../../play/live_run.js";
import { request } from "../../requests.js";

/**
 * @import { PausableRun } from "../../play/pausable_run.js"
 * @typedef {[heading: string, detail: string]} Notice
 * @typedef {{kind: string, move: string | null, notice: Notice | null}} Advice
 */

/** Made anew for each position, so that a hint is never shown for a later one. */
export class Help {
  /** @type {Advice | null} */
  advice = null;
  /** @type {"hints" | "shuffles" | null} */
  askingFor = null;
  isShuffleArmed = false;
  hasNoShuffle = false;
  isNoticeClosed = false;
  /** Why the server could not be asked. */
  trouble = "";
  #live;
  #changed;
  #faces;

  /** @param {PausableRun} live @param {() => void} changed */
  constructor(live, changed) {
    this.#live = live;
    this.#changed = changed;
    this.#faces = live.state.faces;
  }

  get isCurrent() {
    return this.#live.state.faces === this.#faces;
  }

  /** The move that the hint offers on a lost table. */
  get rewind() {
    return this.advice?.kind === "lost" ? this.advice.move : null;
  }

  async hint() {
    this.isNoticeClosed = this.isShuffleArmed = false;
    if (!this.advice && !this.askingFor) {
      const live = this.#live;
      const pay = () => live.state.isRewindPaid || live.play("hint");
      // Until a daily is revealed, the server answers only a hint that it holds as a move.
      const advice = await this.#ask("hints", async () => {
        if (!live.run.hints_allowed && pay()) await live.whenSaved();
      });
      if (advice && pay()) this.advice = advice;
    }
    this.#changed();
  }

  /** It takes two calls, as it costs points. */
  async shuffle() {
    this.isNoticeClosed = false;
    if (!this.hasNoShuffle && !this.askingFor) {
      this.isShuffleArmed = !this.isShuffleArmed;
      const answer = this.isShuffleArmed ? null : await this.#ask("shuffles");
      if (answer?.move) this.#live.play(answer.move);
      else if (answer) this.hasNoShuffle = true;
    }
    this.#changed();
  }

  closeNotice() {
    if (this.isShuffleArmed) this.isShuffleArmed = false;
    else this.isNoticeClosed = true;
    this.#changed();
  }

  /**
   * Answers null if it fails, or if the player has moved on.
   * @param {"hints" | "shuffles"} path @param {() => Promise<void>} [prepare]
   */
  async #ask(path, prepare) {
    [this.askingFor, this.trouble] = [path, ""];
    this.#changed();
    try {
      await prepare?.();
      if (!this.isCurrent) return null;
      const response = await request(`solitaire/${path}`, { body: positionOf(this.#live) });
      const answer = await response.json();
      return this.isCurrent ? answer : null;
    } catch (error) {
      this.trouble = messageOf(error);
      return null;
    } finally {
      this.askingFor = null;
    }
  }
}
