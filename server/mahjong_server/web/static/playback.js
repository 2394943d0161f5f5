// Where a replay has got to, and its clock. It touches nothing on the page.

/** @import { Frame } from "./wire.js" */

const LONGEST_PAUSE_MS = 10_000;

/** @template View */
export class Playback {
  index = 0;
  clockMs = 0;
  speed = 1;
  isPlaying = false;

  /** @param {Frame<View>[]} frames */
  constructor(frames) {
    this.frames = frames;
    this.last = frames.length - 1;
  }

  /** @param {number} index */
  seek(index) {
    this.index = Math.max(0, Math.min(this.last, index));
    this.clockMs = this.frames[this.index].at_ms;
    this.isPlaying = false;
  }

  toggle() {
    if (this.index === this.last) this.seek(0);
    this.isPlaying = !this.isPlaying && this.last > 0;
  }

  /** @param {number} realMs */
  advance(realMs) {
    // A player who walked away is not waited for.
    const soonest = this.frames[this.index + 1].at_ms - LONGEST_PAUSE_MS;
    this.clockMs = Math.max(this.clockMs + realMs * this.speed, soonest);
    while (this.frames[this.index + 1]?.at_ms <= this.clockMs) this.index++;
    if (this.index === this.last) this.seek(this.last);
  }
}
