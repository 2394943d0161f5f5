// A run whose clock goes only while its board is in view. Its rules take `pause` and `resume`.

import { beginsWith, LiveRun, storageName } from "./live_run.js";
import { recall } from "./storage.js";

/**
 * The server pauses a run whose socket it has lost. That must not cost the player a move.
 * @param {string[]} stored @param {string[]} own
 */
export function mergeMoves(stored, own) {
  if (beginsWith(own, stored)) return own;
  const before = stored.slice(0, -1);
  if (stored.at(-1) !== "pause" || !beginsWith(own, before)) return stored;
  return [...stored, "resume", ...own.slice(before.length)];
}

// `LiveRun`'s constructor calls `catchUp`, so this class can have no fields of its own.
export class PausableRun extends LiveRun {
  /** @param {import("./live_run.js").Run} run @param {import("./game.js").Game} game */
  constructor(run, game) {
    super(run, game);
    const followPauses = () => {
      const { clock } = this;
      const { elapsedMs } = clock;
      clock.pausedAt = this.isPaused ? Date.now() : null;
      clock.set(elapsedMs);
    };
    for (const type of ["move", "jump"]) this.addEventListener(type, followPauses);
    followPauses(); // It also starts the clock, which runs from the deal.
  }

  /** @returns {boolean} */
  get isPaused() {
    return this.state.isPaused && !this.ended;
  }

  /** With no socket the server's clock is stopped, so the board must stay covered. */
  get canResume() {
    return this.status === "online" || this.status === "local";
  }

  /** @param {import("./live_run.js").Status} status */
  setStatus(status) {
    if (status === "offline" || status === "catching up") this.play("pause");
    super.setStatus(status);
  }

  /** @param {string[]} stored */
  reconcile(stored) {
    this.adopt(mergeMoves(stored, this.moves));
    if (this.moves.length > stored.length) this.keep();
  }

  catchUp() {
    const kept = recall(storageName(this.run));
    if (!(kept?.moves?.length >= this.moves.length)) return;
    const merged = mergeMoves(this.moves, kept.moves);
    if (merged.length === this.moves.length) return;
    this.adopt(merged);
    this.clock.set(kept.elapsedMs);
    if (this.ended) this.clock.stopOn(kept.elapsedMs);
    this.dispatchEvent(new Event("change"));
  }

  /** Settles once the server holds every move made so far. */
  async whenSaved() {
    const count = this.moves.length;
    while (this.saved < Math.min(count, this.moves.length))
      await new Promise((wake) => this.addEventListener("saved", wake, { once: true }));
  }
}
