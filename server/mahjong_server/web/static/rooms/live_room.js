// A room as this page knows it, and the visitor's place in it. It knows no game, and draws nothing.

import { currentPlayer, refreshVisitor, requirePlayer } from "../account/session.js";
import { apiAddress, messageOf } from "../page.js";
import { ReconnectingSocket } from "../play/socket.js";
import { request } from "../requests.js";

/** @import { Room, RoomMessage } from "../wire.js" */

const NO_SUCH_ROOM = 4404;
const QUIET_OUTAGE_MS = 1500; // A socket that is replaced sooner than this is not worth a word.

/** Fires `change` whenever anything here has changed. */
export class LiveRoom extends EventTarget {
  /** @type {Room | null} */
  room = null;
  /** @type {string | null} The signed-in player's. */
  name = null;
  /** @type {"connecting" | "online" | "offline" | "closed"} */
  status = "connecting";
  /** Why the last request failed. */
  refusal = "";
  /** Whether a seat has been asked for, and the room has yet to show it. */
  isJoining = false;
  #isWatching = new URLSearchParams(location.search).has("watch");
  #isNewSocket = true;
  #serverAheadMs = 0;
  #outageTimer = 0;
  #socket;
  #hear;

  /**
   * @param {string} code
   * @param {(message: RoomMessage) => void} [hear] Is told of every message first.
   */
  constructor(code, hear) {
    super();
    this.code = code;
    this.#hear = hear;
    /** @type {import("../play/socket.js").Listener<RoomMessage>} */
    const listener = {
      hear: (message) => this.#receive(message),
      lost: () => this.#noteOutage(),
      refused: async (code) => {
        if (code === NO_SUCH_ROOM) return this.#setStatus("closed");
        if (listener.anonymous) return this.#setStatus("offline");
        // The sign-in has been revoked. Anyone may still watch.
        listener.anonymous = true;
        this.#socket.open();
        await refreshVisitor();
      },
      isNeededUnseen: () => Boolean(this.me),
    };
    this.#socket = new ReconnectingSocket(
      `rooms/${code}/stream`,
      listener,
      new AbortController().signal,
    );
    const connect = async () => {
      this.name = (await currentPlayer())?.name ?? null;
      listener.anonymous = !this.name;
      this.reconnect();
    };
    document.addEventListener("playerchange", connect);
    document.addEventListener("visibilitychange", () => {
      this.#isNewSocket = true;
    });
    connect();
  }

  /** The time on the server's clock, which the reader's own may not match. */
  get now() {
    return Date.now() + this.#serverAheadMs;
  }

  get me() {
    return this.room?.members.find(({ name }) => name === this.name) ?? null;
  }

  get isHost() {
    return this.name !== null && this.room?.host === this.name;
  }

  /** Whether this page is where the player wants to play, and not only to watch. */
  get wantsSeat() {
    return !this.#isWatching;
  }

  /** Whether the player has a part in the round in play, and has not finished it. */
  get isDueToPlay() {
    const players = this.room?.phase === "lobby" ? [] : (this.room?.round?.players ?? []);
    return players.some(({ name, result }) => name === this.name && !result);
  }

  /** A new socket is sent everything again. */
  reconnect() {
    this.#isNewSocket = true;
    this.#socket.open();
  }

  async join() {
    if (!(await requirePlayer("The others in the room will know you by this name."))) return;
    this.#setWatching(false);
    this.reconnect();
    await this.#takeSeat();
  }

  async leave() {
    this.#setWatching(true);
    await this.ask("leave", {});
  }

  /** @param {boolean} ready */
  setReady(ready) {
    this.#setWatching(false);
    return this.ask("ready", { ready });
  }

  /** The server would count the player as ready for some seconds more, and might deal them in. */
  prepareToDepart() {
    if (!this.me?.ready) return;
    const body = new Blob([JSON.stringify({ ready: false })], { type: "application/json" });
    navigator.sendBeacon(apiAddress(`rooms/${this.code}/ready`), body);
  }

  /**
   * Asks something of the room, and answers whether it was done. The socket brings the outcome.
   * @param {string} path
   * @param {object} [body] Without one, the request is a deletion.
   */
  async ask(path, body) {
    try {
      await request(`rooms/${this.code}/${path}`, { body, method: body ? "POST" : "DELETE" });
      this.refusal = "";
    } catch (error) {
      this.refusal = messageOf(error);
    }
    this.#tell();
    return !this.refusal;
  }

  async #takeSeat() {
    if (this.me) return;
    this.isJoining = true;
    if (await this.ask("join", {})) return;
    this.isJoining = false;
    this.#tell();
  }

  /** @param {RoomMessage} message */
  #receive(message) {
    this.#hear?.(message);
    if ("now" in message) this.#serverAheadMs = Date.parse(message.now) - Date.now();
    if (message.type !== "room") return;
    if (message.room.phase !== this.room?.phase) this.refusal = "";
    this.room = message.room;
    if (this.me) this.isJoining = false;
    // Opening the link seats its visitor, and so does coming back after the place has lapsed.
    if (this.#isNewSocket && this.name && this.wantsSeat && !document.hidden) this.#takeSeat();
    this.#isNewSocket = false;
    this.#setStatus("online");
  }

  #noteOutage() {
    this.#isNewSocket = true;
    this.isJoining = false;
    this.#outageTimer ||= setTimeout(() => this.#setStatus("offline"), QUIET_OUTAGE_MS);
  }

  /**
   * The address remembers it, so that a reload seats nobody who has chosen to watch.
   * @param {boolean} isWatching
   */
  #setWatching(isWatching) {
    this.#isWatching = isWatching;
    history.replaceState(null, "", location.pathname + (isWatching ? "?watch=1" : ""));
  }

  /** @param {LiveRoom["status"]} status */
  #setStatus(status) {
    clearTimeout(this.#outageTimer);
    this.#outageTimer = 0;
    this.status = status;
    if (status === "closed") this.room = null;
    this.#tell();
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
