// Telling what has just happened at a table: calls and emotes at their seats, and the clock.

import { eventsSince } from "../../boards/table/narration.js";
import { recall } from "../../play/storage.js";

/**
 * @import { Board } from "../../boards/table.js"
 * @import { Table, TableEvent } from "../../wire.js"
 * @import { LiveTable } from "./live_table.js"
 */

export const MUTES_EMOTES = "mutes-emotes";
export const CALL_MS = 1200;
const EMOTE_MS = 4000;
const URGENT_SECONDS = 5;
/** @type {Record<string, string>} */
const CALLS = { chow: "Chow", pung: "Pung", kong: "Kong", "concealed-kong": "Kong", win: "Win" };

/** Keeps a board up to date, for a player or a watcher. */
export class TableNews {
  /** @type {Table | null} */
  #shown = null;
  #board;
  #live;

  /**
   * @param {Board} board
   * @param {LiveTable} live
   */
  constructor(board, live) {
    this.#board = board;
    this.#live = live;
  }

  /**
   * Draws it, and answers what is new since the last.
   * @param {Table} table
   * @returns {{events: TableEvent[], emotes: Table["emotes"]}}
   */
  show(table) {
    if (table === this.#shown) return { events: [], emotes: [] };
    const before = this.#shown?.hand === table.hand ? this.#shown : null;
    this.#shown = table;
    this.#board.players = table.sitters;
    this.showTimer();
    this.#board.show(table.view);

    const events = before ? eventsSince(before.view, table.view) : [];
    for (const { kind, seat } of events)
      if (seat !== null && kind in CALLS) this.#board.say(seat, CALLS[kind], CALL_MS, "call");
    /** @param {{at: string}} emote */
    const msLeft = ({ at }) => EMOTE_MS + this.#live.msUntil(at);
    const emotes = table.emotes.filter(
      (emote) =>
        msLeft(emote) > 0 &&
        !before?.emotes.some(({ number }) => number === emote.number) &&
        (emote.seat === table.seat || !recall(MUTES_EMOTES)),
    );
    for (const emote of emotes) this.#board.say(emote.seat, emote.text, msLeft(emote));
    return { events, emotes };
  }

  /** Answers the seconds that are left, if there is a timer. */
  showTimer() {
    const expiry = this.#shown?.expires_at;
    const seconds = expiry ? Math.max(0, Math.ceil(this.#live.msUntil(expiry) / 1000)) : null;
    this.#board.showTimer(seconds, seconds !== null && seconds <= URGENT_SECONDS);
    return seconds;
  }
}
