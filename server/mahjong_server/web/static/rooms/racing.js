// The player's own part in a race: an ordinary run, with the nearest rivals beside it.

import { byId, element, messageOf, showTrouble } from "../page.js";
import { playRun } from "../play/play_run.js";
import { playSound } from "../play/sound.js";
import { fillSmallBoard, inFixedOrder, ordinal } from "./racers.js";
import { Roster } from "./roster.js";

/**
 * @import { Game } from "../games.js"
 * @import { Game as Playable } from "../play/game.js"
 * @import { Run } from "../play/live_run.js"
 * @import { Rival } from "./racers.js"
 * @typedef {object} Field The race as it stands.
 * @property {string} title
 * @property {Rival[]} racers In running order. Of a crowd, only some.
 * @property {number} index The player's own among them, or -1.
 * @property {number} place
 * @property {number} count
 * @property {string} closing The time left, once the race is about to close.
 */

const RIVALS_SHOWN = 3;
const LAST_CLAIM_MS = 900; // Time for the last move's animation.

/** Covers the page with each run that it is given, and uncovers it afterwards. */
export class Racing {
  /** @type {OwnRun | null} */
  #own = null;
  #game;
  #playable;
  #onReturn;

  /**
   * @param {Game} game
   * @param {Playable} playable
   * @param {() => void} onReturn
   */
  constructor(game, playable, onReturn) {
    this.#game = game;
    this.#playable = playable;
    this.#onReturn = onReturn;
  }

  get run() {
    return this.#own?.run ?? null;
  }

  /**
   * A hidden tab leaves the run to the one in use. When it is shown, its new socket is sent it again.
   * @param {Run} run
   */
  start(run) {
    if (this.run?.id === run.id || document.hidden) return;
    this.close();
    try {
      const started = new OwnRun(run, this.#game, this.#playable, () => {
        if (this.#own !== started) return;
        this.#own = null;
        this.#onReturn();
        scrollTo(0, 0);
        byId("phase").focus({ preventScroll: true });
      });
      this.#own = started;
    } catch (error) {
      showTrouble(messageOf(error));
    }
  }

  /** @param {Field} field */
  show(field) {
    this.#own?.show(field);
  }

  close() {
    this.#own?.close();
  }
}

class OwnRun {
  #playing;
  #rivals;
  #game;
  #onClosed;
  #isClosing = false;
  #hasWarned = false;

  /**
   * @param {Run} run
   * @param {Game} game
   * @param {Playable} playable
   * @param {() => void} onClosed
   */
  constructor(run, game, playable, onClosed) {
    this.run = run;
    this.#game = game;
    this.#onClosed = onClosed;
    const { exit = "", remainingHeading } = byId("play").dataset;
    this.#playing = playRun(byId("play"), run, playable, {
      title: "Live race",
      exit,
      remainingHeading,
      onEnd: ({ shell }) => shell.showTip("Saving your result…"),
    });
    const { live, shell } = this.#playing;
    live.addEventListener("change", () => live.result && this.close());
    const list = element("ul", "rivals");
    list.ariaLabel = "Rivals";
    shell.side.prepend(list);
    this.#rivals = new Roster(list, byId("small-board", HTMLTemplateElement));
    if (!live.moves.length) playSound("go");
  }

  /** @param {Field} field */
  show({ title, racers, index, place, count, closing }) {
    const { live, shell } = this.#playing;
    // It may have been finished on another device, or stopped by the last call.
    if (index < 0 || racers[index].hasEnded) return this.close();
    const others = racers.toSpliced(index, 1);
    const first = Math.max(0, Math.min(index - RIVALS_SHOWN + 1, others.length - RIVALS_SHOWN));
    const nearest = inFixedOrder(others.slice(first, first + RIVALS_SHOWN));
    this.#rivals.show(nearest, (row, racer) => fillSmallBoard(row, racer, this.#game));

    const standing = `${ordinal(place)} of ${count}`;
    shell.setTitle(closing ? standing : title, closing || standing);
    shell.root.classList.toggle("last-call", Boolean(closing));
    if (closing && !this.#hasWarned && !live.ended) {
      shell.showTip("Last call. The lowest final time wins, not the first to finish.");
    }
    this.#hasWarned = Boolean(closing);
  }

  close() {
    if (this.#isClosing) return;
    this.#isClosing = true;
    const { live, shell } = this.#playing;
    setTimeout(
      () => {
        for (const question of byId("play").querySelectorAll("dialog")) question.close();
        shell.close();
        this.#onClosed();
      },
      live.ended === "played" ? LAST_CLAIM_MS : 0,
    );
  }
}
