// How a table gets a player's attention: by sound, by vibration and in the tab's title.

import { playSound } from "../../play/sound.js";

/** @import { Table, TableEvent } from "../../wire.js" */

const TICKS = 3;
const BUZZ_MS = 60;
const AFTER_A_DISCARD_MS = 150;
/** @type {Record<string, string>} */
const CUES = {
  discard: "swap",
  chow: "chow",
  pung: "pong",
  kong: "kong",
  "concealed-kong": "kong",
  win: "finish",
};

export class Alerts {
  #roomsTitle = document.title;
  #gameTitle;
  #alertedTo = "";
  /** @type {number | null} */
  #tickedAt = null;

  /** @param {string} gameTitle It names the tab, in place of the room's invitation. */
  constructor(gameTitle) {
    this.#gameTitle = gameTitle;
  }

  close() {
    document.title = this.#roomsTitle;
  }

  /** @param {TableEvent[]} events */
  sound(events) {
    for (const { kind } of events) if (kind in CUES) playSound(CUES[kind]);
  }

  /** @param {Table | null} table One that is waiting for this player, or else null. */
  showTurn(table) {
    const title = table ? `Your turn · ${this.#gameTitle}` : this.#gameTitle;
    if (document.title !== title) document.title = title;
    const prompt = table && `${table.hand} ${table.view.prompt}`;
    if (!prompt || prompt === this.#alertedTo) return;
    this.#alertedTo = prompt;
    playSound("go", AFTER_A_DISCARD_MS);
    // A page that has not been touched is refused, with an error.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  /** @param {number | null} seconds What the player has left to move in. */
  countDown(seconds) {
    if (seconds && seconds <= TICKS && seconds !== this.#tickedAt) playSound("tick");
    this.#tickedAt = seconds;
  }
}
