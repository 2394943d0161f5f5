// The player's own part in a race: an ordinary run, with the nearest rivals beside it.

import { byId, element } from "../page.js";
import { playRun } from "../play/play_run.js";
import { playSound } from "../play/sound.js";
import { timeToFinish } from "./race_banner.js";
import { fillSmallBoard, inFixedOrder } from "./racers.js";
import { Roster } from "./roster.js";

/**
 * @import { Game } from "../games.js"
 * @import { Game as Playable } from "../play/game.js"
 * @import { Run } from "../play/live_run.js"
 * @import { Room } from "../wire.js"
 * @import { Racer } from "./racers.js"
 */

const RIVALS_SHOWN = 3;
const LAST_CLAIM_MS = 900; // Time for the last move's animation.
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)]}`;

export class Racing {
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

  /**
   * @param {Room} room
   * @param {Racer[]} racers In running order.
   * @param {number} now On the server's clock.
   */
  show(room, racers, now) {
    const { live, shell } = this.#playing;
    const place = racers.findIndex(({ run_id }) => run_id === this.run.id);
    // It may have been finished on another device, or stopped by the last call.
    if (place < 0 || racers[place].result) return this.close();
    const others = racers.toSpliced(place, 1);
    const first = Math.max(0, Math.min(place - RIVALS_SHOWN + 1, others.length - RIVALS_SHOWN));
    const nearest = inFixedOrder(others.slice(first, first + RIVALS_SHOWN));
    this.#rivals.show(nearest, (row, racer) => fillSmallBoard(row, racer, this.#game));

    const closing = timeToFinish(room, now);
    const standing = `${ordinal(place + 1)} of ${racers.length}`;
    shell.setTitle(closing ? standing : `Race ${room.round?.number}`, closing || standing);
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
