// What following a room or a tournament takes: its socket, the server's clock, and requests to it.

import { currentPlayer, refreshVisitor } from "../account/session.js";
import { messageOf } from "../page.js";
import { ReconnectingSocket } from "../play/socket.js";
import { request } from "../requests.js";

/** @typedef {"connecting" | "online" | "offline" | "closed"} Status */

const NOT_FOUND = 4404;
const QUIET_OUTAGE_MS = 1500; // A socket that is replaced sooner than this is not worth a word.

/**
 * Fires `change` whenever anything here has changed.
 * @template {{type: string, now?: string}} Message
 */
export class FollowedStream extends EventTarget {
  /** @type {string | null} The signed-in player's. */
  name = null;
  /** @type {Status} */
  status = "connecting";
  /** Why the last request failed. */
  refusal = "";
  #serverAheadMs = 0;
  /** @type {Promise<unknown>} */
  #lastRequest = Promise.resolve();
  #outageTimer = 0;
  #socket;

  /**
   * @param {string} path Within the API.
   * @param {boolean} [isAnonymous] Whether to leave out the browser's sign-in.
   */
  constructor(path, isAnonymous = false) {
    super();
    this.path = path;
    /** @type {import("../play/socket.js").Listener<Message>} */
    const listener = {
      hear: (message) => this.receive(message),
      lost: () => this.noteOutage(),
      refused: async (code) => {
        if (code === NOT_FOUND) return this.setStatus("closed");
        if (listener.anonymous) return this.setStatus("offline");
        // The sign-in has been revoked. Anyone may still watch.
        listener.anonymous = true;
        this.#socket.open();
        await refreshVisitor();
      },
      isNeededUnseen: () => this.isTakingPart,
    };
    this.#socket = new ReconnectingSocket(`${path}/stream`, listener, new AbortController().signal);
    const connect = async () => {
      const player = await currentPlayer();
      this.name = player && !isAnonymous ? player.name : null;
      listener.anonymous = !this.name;
      this.reconnect();
    };
    document.addEventListener("playerchange", connect);
    connect();
  }

  /** The time on the server's clock, which the reader's own may not match. */
  get now() {
    return Date.now() + this.#serverAheadMs;
  }

  /** Only then is a hidden page's socket kept open. */
  get isTakingPart() {
    return false;
  }

  /** @returns {string} */
  get trouble() {
    return this.status === "offline" ? "The connection was lost. Trying again…" : "";
  }

  /** A new socket is sent everything again. */
  reconnect() {
    this.#socket.open();
  }

  /**
   * Asks for something, and answers whether it was done. The socket brings the outcome.
   * @param {string} action
   * @param {object} [body] Without one, the request is a deletion.
   */
  async ask(action, body) {
    const send = () =>
      request(`${this.path}/${action}`, { body, method: body ? "POST" : "DELETE" });
    // One at a time, or two quick taps could take effect in the other order.
    this.#lastRequest = this.#lastRequest.then(send, send);
    try {
      await this.#lastRequest;
      this.refusal = "";
    } catch (error) {
      this.refusal = messageOf(error);
    }
    this.tell();
    return !this.refusal;
  }

  /** @protected @param {Message} message */
  receive({ now }) {
    if (now) this.setClock(Date.parse(now));
  }

  /** @protected @param {number} now */
  setClock(now) {
    this.#serverAheadMs = now - Date.now();
  }

  /** @protected */
  noteOutage() {
    this.#lastRequest = Promise.resolve(); // It may hang on the network that was lost.
    this.#outageTimer ||= setTimeout(() => this.setStatus("offline"), QUIET_OUTAGE_MS);
  }

  /** @protected @param {Status} status */
  setStatus(status) {
    clearTimeout(this.#outageTimer);
    this.#outageTimer = 0;
    this.status = status;
    this.tell();
  }

  /** @protected */
  tell() {
    this.dispatchEvent(new Event("change"));
  }
}
