// A room's table as this page knows it, and the player's requests. It draws nothing.

import { ReconnectingSocket } from "../../play/socket.js";
import { recall, remember } from "../../play/storage.js";

/** @import { Table, TableMessage, TableRequest } from "../../wire.js" */

const REPLACED = 4409;
const QUIET_OUTAGE_MS = 1500;
/** A hidden page that has been cut off for longer might take the seat from the device in use. */
const HIDDEN_RETRIES_MS = 30_000;

/** Fires `change` whenever anything here has changed, and `connect` when a new socket answers. */
export class LiveTable extends EventTarget {
  /** @type {Table | null} */
  table = null;
  /** @type {"connecting" | "online" | "offline" | "replaced"} */
  status = "connecting";
  /** Why the server last said no. It lasts until the next request or prompt. */
  refusal = "";
  /** @type {TableRequest[]} In the order in which the server will answer them. */
  #unanswered;
  #isConnected = false;
  #heardAt = 0;
  #serverAheadMs = 0;
  #outageTimer = 0;
  #storageName;
  /** @type {import("../../play/socket.js").Listener<TableMessage>} */
  #listener;
  #socket;

  /** @param {string} code */
  constructor(code) {
    super();
    this.#storageName = `table:${code}`;
    this.#unanswered = recall(this.#storageName)?.moves ?? [];
    this.#listener = {
      hear: (message) => this.#receive(message),
      lost: () => {
        this.#isConnected = false;
        this.#outageTimer ||= setTimeout(() => this.#setStatus("offline"), QUIET_OUTAGE_MS);
      },
      // Of any other refusal, the room's own socket hears too, and says why.
      refused: (code) => {
        this.#isConnected = false;
        this.#setStatus(code === REPLACED ? "replaced" : "offline");
      },
      isNeededUnseen: () =>
        !this.#listener.anonymous && Date.now() - this.#heardAt < HIDDEN_RETRIES_MS,
    };
    const { signal } = new AbortController();
    this.#socket = new ReconnectingSocket(`rooms/${code}/table`, this.#listener, signal);
  }

  /** The move for the current prompt that the server has yet to answer. */
  get pending() {
    const { hand, view } = this.table ?? {};
    return this.#unanswered.find((asked) => asked.hand === hand && asked.prompt === view?.prompt)
      ?.move;
  }

  get offers() {
    return this.pending ? [] : (this.table?.offers ?? []);
  }

  /** @param {string} instant On the server's clock. */
  msUntil(instant) {
    return Date.parse(instant) - Date.now() - this.#serverAheadMs;
  }

  /** @param {boolean} asPlayer A watcher must not take a signed-in player's seat from their window. */
  connect(asPlayer) {
    this.#listener.anonymous = !asPlayer;
    this.#socket.open();
  }

  /** @param {string} move */
  play(move) {
    if (this.offers.some((offer) => offer.move === move))
      this.ask("move", { prompt: this.table?.view.prompt, move });
  }

  /**
   * It is sent again on each new socket until it is answered, which does no harm.
   * @param {string} type
   * @param {object} [fields]
   */
  ask(type, fields) {
    if (!this.table) return;
    const request = { type, hand: this.table.hand, ...fields };
    this.#unanswered.push(request);
    this.refusal = "";
    if (this.#isConnected) this.#socket.send(request);
    this.#keepMoves();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} why */
  refuse(why) {
    this.refusal = why;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {TableMessage} message */
  #receive(message) {
    this.#heardAt = Date.now();
    if ("now" in message) this.#serverAheadMs = Date.parse(message.now) - Date.now();
    if (message.type === "table") {
      const [before, after] = [this.table, message.table];
      if (before?.hand !== after?.hand || before?.view.prompt !== after?.view.prompt)
        this.refusal = "";
      this.table = after;
      if (message.number === 1) this.#resume();
    } else if (message.type === "ack" || message.type === "rejected") {
      this.#unanswered.shift();
      this.#keepMoves();
      if (message.type === "rejected") this.refusal = message.message;
    } else return;
    this.#setStatus("online");
  }

  #resume() {
    const { hand, seat } = this.table ?? {};
    // An emote would come late, or twice.
    this.#unanswered = this.#unanswered.filter(
      (asked) => seat !== null && asked.hand === hand && asked.type !== "emote",
    );
    this.#isConnected = true;
    for (const request of this.#unanswered) this.#socket.send(request);
    this.dispatchEvent(new Event("connect"));
  }

  /** So that a move made offline outlives a reload. */
  #keepMoves() {
    const moves = this.#unanswered.filter(({ move }) => move);
    remember(this.#storageName, moves.length ? { moves, keptAt: Date.now() } : null);
  }

  /** @param {LiveTable["status"]} status */
  #setStatus(status) {
    clearTimeout(this.#outageTimer);
    this.#outageTimer = 0;
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}
