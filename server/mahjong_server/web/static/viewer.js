// The replay viewer: the server's frames, a board, and the controls between them.

import { clockText } from "./figures.js";
import { announce, byId, setText } from "./page.js";
import { Playback } from "./playback.js";

/** @import { Board, Wording } from "./games.js" */
/** @import { Frame } from "./wire.js" */

const LONGEST_TICK_MS = 250; // A hidden tab gets no ticks, and should resume where it was.
const ENDINGS = ["resign", "expire"];
/** @type {Record<string, string>} */
const OFF_THE_BOARD = {
  pause: "Paused",
  resume: "Resumed",
  resign: "Resigned",
  expire: "Ran out of time",
};

/** @template View */
export class Viewer {
  /** @type {number | null} */
  #shownIndex = null;
  #nextTick = 0;
  /** How many moves there are. Resigning, or running out of time, has a frame but is not one. */
  #total;
  /** @type {((ms: number) => void) | null} */
  #follower = null;

  /**
   * @param {Frame<View>[]} frames
   * @param {Wording<View>} game
   * @param {Board<View>} board
   */
  constructor(frames, game, board) {
    const playback = new Playback(frames);
    this.playback = playback;
    this.board = board;
    this.game = game;
    this.#total = frames.filter(({ move }) => move && !ENDINGS.includes(move)).length;
    const back = () => this.#step(playback.index - 1);
    const forward = () => this.#step(playback.index + 1);
    const play = () => this.#toggle();
    const buttons = {
      first: () => this.#step(0),
      back,
      play,
      forward,
      last: () => this.#step(playback.last),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);

    const [scrubber, speed] = [
      byId("scrubber", HTMLInputElement),
      byId("speed", HTMLSelectElement),
    ];
    scrubber.max = String(playback.last);
    scrubber.addEventListener("input", () => this.#seek(scrubber.valueAsNumber));
    speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
    playback.speed = Number(speed.value);

    // A clicked button would keep the focus, and Space would press it again in place of playing.
    byId("viewer").addEventListener("click", ({ detail: clicks, target }) => {
      if (
        clicks &&
        target instanceof Element &&
        target.closest(".transport button, .jump, #next-advice")
      ) {
        byId("screen").focus({ preventScroll: true });
      }
    });
    document.addEventListener("keydown", (event) => {
      const act = { " ": play, ArrowLeft: back, ArrowRight: forward }[event.key];
      const hasOwnUse =
        event.target instanceof Element &&
        event.target.matches(event.key === " " ? "button, summary, dialog *" : "input, select");
      if (!act || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    });
    this.#draw();
  }

  /**
   * The position in which this move, from 1, was made, with the move marked.
   * @param {number} move
   * @param {string | null} better Another move to mark.
   */
  showBefore(move, better) {
    this.#shownIndex = null;
    this.#step(move - 1);
    this.board.point?.(this.playback.frames[move].move ?? "");
    this.board.suggest?.(better);
    setText(byId("caption"), `Next: move ${move}`);
    this.#shownIndex = null; // So that whatever is shown next is drawn afresh, without the mark.
  }

  /** @param {number} ms */
  showTime(ms) {
    this.#step(this.playback.frames.findLastIndex((frame) => frame.at_ms <= ms));
    byId("board").scrollIntoView({ block: "nearest" });
  }

  /**
   * `follower` is told the clock's reading whenever it changes.
   * @param {(ms: number) => void} follower
   */
  follow(follower) {
    this.#follower = follower;
    follower(this.playback.clockMs);
  }

  /** @param {number} index */
  #seek(index) {
    this.playback.seek(index);
    this.#draw();
  }

  /** @param {number} index */
  #step(index) {
    this.#seek(index);
    announce(this.#position());
  }

  #toggle() {
    this.playback.toggle();
    cancelAnimationFrame(this.#nextTick);
    /** @type {number | undefined} */
    let before;
    /** @param {number} now */
    const tick = (now) => {
      if (!this.playback.isPlaying) return;
      this.playback.advance(Math.min(now - (before ?? now), LONGEST_TICK_MS));
      before = now;
      this.#draw();
      this.#nextTick = requestAnimationFrame(tick);
    };
    this.#nextTick = requestAnimationFrame(tick);
    this.#draw();
  }

  #caption() {
    const { index, frames } = this.playback;
    const { move, view } = frames[index];
    if (!index) return "The deal";
    return (
      OFF_THE_BOARD[move ?? ""] ?? this.game.describe(move ?? "", view, frames[index - 1].view)
    );
  }

  #position() {
    const { index, frames } = this.playback;
    const { at_ms, remaining } = frames[index];
    const number = index > this.#total ? "" : `Move ${index} of ${this.#total}, `;
    const moment = index ? `${number}${this.#caption()}, at ${clockText(at_ms, 1)}` : "The deal";
    return `${moment}, ${this.game.remainingText(remaining)}`;
  }

  #draw() {
    const { index, last, frames, clockMs, isPlaying } = this.playback;
    setText(byId("clock"), clockText(clockMs, 1));
    byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.#follower?.(clockMs);
    if (index === this.#shownIndex) return;
    const frame = frames[index];
    this.board.show(frame.view, frame.move, index - 1 === this.#shownIndex);
    this.board.suggest?.(null);
    this.#shownIndex = index;
    byId("advice").hidden = true;
    byId("ending").hidden = index < last || !byId("ending").children.length;
    setText(byId("move"), `${Math.min(index, this.#total)} / ${this.#total}`);
    setText(byId("caption"), this.#caption());
    setText(byId("remaining"), frame.remaining);
    byId("scrubber", HTMLInputElement).valueAsNumber = index;
    byId("scrubber").setAttribute("aria-valuetext", this.#position());
  }
}
