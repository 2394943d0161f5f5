// Sends a run's moves, again after a reconnect, and takes the server's where the two differ.

import { ReconnectingSocket } from "./socket.js";

/** @import { LiveRun } from "./live_run.js" */

const REPLACED = 4409;
const TOLERATED_DRIFT_MS = 500; // Any less is the network's delay, and would make the clock stutter.

export class RunConnection {
  #live;
  #socket;
  #sent = 0;

  /** @param {LiveRun} live @param {AbortSignal} signal Closes it. */
  constructor(live, signal) {
    this.#live = live;
    live.setSaved(live.run.moves.length);
    /** @type {import("./socket.js").Listener<object>} */
    const listener = {
      hear: (message) => this.#hear(message),
      lost: () => {
        live.catchUp();
        live.setStatus("offline");
      },
      refused: (code, reason) => {
        live.refusal = reason;
        live.setStatus(code === REPLACED ? "replaced" : "refused");
      },
      isNeededUnseen: () => live.moves.length > live.saved,
    };
    this.#socket = new ReconnectingSocket(`runs/${live.run.id}/stream`, listener, signal);
    live.addEventListener("move", () => this.#send(), { signal });
    // A page that comes back from the browser's cache may have missed anything.
    addEventListener("pagehide", () => live.canPlay && live.setStatus("catching up"), { signal });
    this.#socket.open();
  }

  /** Takes the run back from another tab or device. */
  takeOver() {
    this.#live.setStatus("catching up");
    this.#socket.open();
  }

  /** @param {any} message */
  #hear(message) {
    const live = this.#live;
    switch (message.type) {
      case "welcome":
        live.catchUp();
        live.reconcile(message.moves);
        live.setSaved(message.seq);
        this.#sent = message.seq;
        this.#setClock(message.seq, message, 0);
        live.setStatus("online");
        return this.#send();
      case "heartbeat":
        if (message.heard !== live.moves.length) return;
        return this.#setClock(message.heard, message, TOLERATED_DRIFT_MS);
      case "ack":
        return live.setSaved(Math.max(live.saved, message.seq));
      case "rejected":
        if (message.code === "finished") return; // The result is on its way.
        if (["illegal", "malformed"].includes(message.code) && message.seq)
          live.retract(message.seq);
        return this.#socket.open();
      case "result":
        this.#socket.close();
        live.adopt(live.moves.slice(0, live.saved));
        return live.finish(message);
    }
  }

  #send() {
    const { moves, status } = this.#live;
    while (status === "online" && this.#sent < moves.length) {
      this.#socket.send({ type: "move", move: moves[this.#sent], seq: ++this.#sent });
    }
  }

  /**
   * @param {number} heard How many moves the server had when it read its clock.
   * @param {{elapsed_ms: number, looking_ms: number | null}} reading
   * @param {number} toleratedMs
   */
  #setClock(heard, { elapsed_ms, looking_ms }, toleratedMs) {
    const { clock, moves } = this.#live;
    const isYetToStart = !heard && (looking_ms === null || (looking_ms > 0 && moves.length > 0));
    const shown = elapsed_ms - (looking_ms ?? 0);
    if (!isYetToStart && Math.abs(shown - clock.elapsedMs + clock.lookingMs) >= toleratedMs)
      clock.set(shown);
  }
}
