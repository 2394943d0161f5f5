// A room as this page knows it, and the visitor's place in it. It knows no game, and draws nothing.

import { requirePlayer } from "../account/session.js";
import { apiAddress } from "../page.js";
import { FollowedStream } from "./followed_stream.js";

/** @import { Room, RoomMessage } from "../wire.js" */

/** @extends {FollowedStream<RoomMessage>} */
export class LiveRoom extends FollowedStream {
  /** @type {Room | null} */
  room = null;
  /** Whether a seat has been asked for, and the room has yet to show it. */
  isJoining = false;
  #isWatching = new URLSearchParams(location.search).has("watch");
  #isNewSocket = true;
  #hear;

  /**
   * @param {string} code
   * @param {(message: RoomMessage) => void} [hear] Is told of every message first.
   */
  constructor(code, hear) {
    super(`rooms/${code}`);
    this.code = code;
    this.#hear = hear;
    document.addEventListener("visibilitychange", () => {
      this.#isNewSocket = true;
    });
  }

  get me() {
    return this.room?.members.find(({ name }) => name === this.name) ?? null;
  }

  get isTakingPart() {
    return Boolean(this.me);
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

  reconnect() {
    this.#isNewSocket = true;
    super.reconnect();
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

  async #takeSeat() {
    if (this.me) return;
    this.isJoining = true;
    if (await this.ask("join", {})) return;
    this.isJoining = false;
    this.tell();
  }

  /** @protected @param {RoomMessage} message */
  receive(message) {
    this.#hear?.(message);
    super.receive(message);
    if (message.type !== "room") return;
    if (message.room.phase !== this.room?.phase) this.refusal = "";
    this.room = message.room;
    if (this.me) this.isJoining = false;
    // Opening the link seats its visitor, and so does coming back after the place has lapsed.
    if (this.#isNewSocket && this.name && this.wantsSeat && !document.hidden) this.#takeSeat();
    this.#isNewSocket = false;
    this.setStatus("online");
  }

  /** @protected */
  noteOutage() {
    this.#isNewSocket = true;
    this.isJoining = false;
    super.noteOutage();
  }

  /**
   * The address remembers it, so that a reload seats nobody who has chosen to watch.
   * @param {boolean} isWatching
   */
  #setWatching(isWatching) {
    this.#isWatching = isWatching;
    history.replaceState(null, "", location.pathname + (isWatching ? "?watch=1" : ""));
  }

  /** @protected @param {LiveRoom["status"]} status */
  setStatus(status) {
    if (status === "closed") this.room = null;
    super.setStatus(status);
  }
}
