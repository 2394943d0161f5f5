// A socket that replaces itself when it closes, falls silent or is slow to open, and when the page wakes.

import { apiAddress } from "../page.js";

/**
 * @template Message
 * @typedef {object} Listener
 * @property {boolean} [anonymous] Whether to leave the browser's sign-in out, as a spectator does.
 * @property {(message: Message) => void} hear
 * @property {() => void} lost Another socket will be tried.
 * @property {(code: number, reason: string) => void} refused No other will, until `open` is called.
 * @property {() => boolean} isNeededUnseen Whether to reconnect while the page is hidden.
 */

const HEARTBEAT_MS = 1000;
const UNANSWERED_LIMIT = 2;
const OPENING_MS = 3000;
const LONGEST_OPENING_MS = 10_000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
const FINAL_CODES = [4401, 4403, 4404, 4409];

/** @template Message */
export class ReconnectingSocket {
  #address;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #isWanted = false;
  #isAnswered = false;
  #failures = 0;
  #timer = 0;

  /**
   * The browser's cookie signs it in.
   * @param {string} path Within the API.
   * @param {Listener<Message>} listener
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(path, listener, signal) {
    this.#address = new URL(apiAddress(path), location.href).href.replace(/^http/, "ws");
    this.#listener = listener;
    const wake = () => this.#isWanted && !document.hidden && this.open();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    addEventListener("online", () => this.#isWanted && this.#retry(), { signal });
    addEventListener("offline", () => this.#socket && this.#fail(), { signal });
    addEventListener("pagehide", () => this.#drop(), { signal });
    signal.addEventListener("abort", () => this.close());
  }

  /** Opens a new socket now, in place of any other. */
  open() {
    this.#drop();
    this.#isWanted = true;
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    let unanswered = 0;
    const beat = () => {
      if (!this.#isAnswered || unanswered++ >= UNANSWERED_LIMIT) return this.#fail();
      this.send({ type: "heartbeat" });
      this.#wait(beat, HEARTBEAT_MS);
    };
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", anonymous: this.#listener.anonymous }));
    socket.onmessage = ({ data }) => {
      if (!this.#isAnswered) this.#wait(beat, HEARTBEAT_MS);
      this.#isAnswered = true;
      unanswered = this.#failures = 0;
      this.#listener.hear(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (!FINAL_CODES.includes(code)) return this.#fail();
      this.close();
      this.#listener.refused(code, reason);
    };
    // A slow network is given longer each time, or it could never connect.
    this.#wait(beat, Math.min(OPENING_MS * (1 + this.#failures / 2), LONGEST_OPENING_MS));
  }

  /** @param {object} message It is dropped unless the server has answered the hello. */
  send(message) {
    if (this.#isAnswered && this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#isWanted = false;
    this.#drop();
  }

  #fail() {
    this.#drop();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#wait(() => this.#retry(), pause * (0.5 + Math.random() / 2));
    this.#listener.lost();
  }

  /** A forgotten tab must not take a run back from the one in use. */
  #retry() {
    if (!document.hidden || this.#listener.isNeededUnseen()) this.open();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#isAnswered = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {() => void} act @param {number} ms */
  #wait(act, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
