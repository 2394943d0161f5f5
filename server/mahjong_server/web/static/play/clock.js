// A run's clock, for show. It holds instants and counts nothing, so it is right after a locked screen.
// The wall clock is used because `performance.now()` stands still while a phone sleeps.

export class RunClock {
  /** @type {number | null} When it started, or will start by itself once the looking is over. */
  startsAt = null;
  /** @type {number | null} */
  pausedAt = null;
  /** @type {number | null} */
  #stoppedOn = null;

  get elapsedMs() {
    const now = this.pausedAt ?? Date.now();
    return this.#stoppedOn ?? Math.max(0, now - (this.startsAt ?? now));
  }

  /** The looking that is left, or 0. */
  get lookingMs() {
    return this.startsAt === null || this.#stoppedOn !== null
      ? 0
      : Math.max(0, this.startsAt - Date.now());
  }

  /** A move starts it, unless it is running already. */
  start() {
    this.startsAt = Math.min(this.startsAt ?? Infinity, Date.now());
  }

  /** @param {number} elapsedMs What the server's clock shows. Below zero, looking is left. */
  set(elapsedMs) {
    this.startsAt = (this.pausedAt ?? Date.now()) - elapsedMs;
  }

  /** @param {number | null} elapsedMs Null lets it run again. */
  stopOn(elapsedMs) {
    this.#stoppedOn = elapsedMs;
  }
}
