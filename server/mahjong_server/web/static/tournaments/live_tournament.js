// A tournament as this page knows it, and the visitor's place in it. It draws nothing.

import { requirePlayer } from "../account/session.js";
import { byId } from "../page.js";
import { request } from "../requests.js";
import { FollowedStream } from "../rooms/followed_stream.js";

/**
 * @import { Run } from "../play/live_run.js"
 * @import { Entrant, TournamentDetails, TournamentMessage, TournamentRace } from "../wire.js"
 */

const REREADING_MS = 3000;

/** @type {TournamentDetails & {now: string}} What the page came with. */
export const FIRST = JSON.parse(byId("tournament").dataset.state ?? "");
const CAME_AT = Date.now();

/** @extends {FollowedStream<TournamentMessage>} */
export class LiveTournament extends FollowedStream {
  tournament = FIRST.tournament;
  you = FIRST.you;
  mayCancel = FIRST.may_cancel;
  /** @type {string | null} */
  advice = null;
  /** @type {TournamentRace | null} The front of the round in play. */
  race = null;
  /** Whether the player is racing: from "go" until the round is over for them. */
  isRacing = false;
  #leaders = FIRST.standings;
  /** @type {Entrant[]} */
  #everyone = [];
  #wantsEveryone = false;
  #isStale = false;
  #isReading = false;
  #onGo;

  /** @param {(run: Run) => void} [onGo] A page without it only watches, and is never dealt in. */
  constructor(onGo) {
    super(`tournaments/${FIRST.tournament.code}`, !onGo);
    this.#onGo = onGo;
    this.setClock(Date.parse(FIRST.now) + Date.now() - CAME_AT);
    if (onGo) document.addEventListener("playerchange", () => this.#reread());
  }

  get isOver() {
    return this.tournament.ended_at !== null;
  }

  get hasRoundsToCome() {
    const { phase, rounds, rounds_played } = this.tournament;
    return !this.isOver && !(phase === "racing" && rounds_played + 1 === rounds);
  }

  get isTakingPart() {
    return this.you !== null && !this.you.has_left && !this.isOver;
  }

  /** Results that are in need no connection. */
  get trouble() {
    if (this.status === "closed") return "This tournament no longer exists.";
    return this.isOver ? "" : super.trouble;
  }

  /** The leaders and the player, or everyone once that has been asked for. */
  get standings() {
    const rows = [...this.#leaders, ...this.#everyone, ...(this.you ? [this.you] : [])];
    const known = new Map(rows.toReversed().map((row) => [row.name, row]));
    return rows.filter((row) => known.get(row.name) === row);
  }

  showEveryone() {
    this.#wantsEveryone = true;
    return this.#reread();
  }

  async join() {
    if (await requirePlayer("The standings will show you by this name."))
      await this.ask("join", {});
  }

  /** @protected @param {TournamentMessage} message */
  receive(message) {
    super.receive(message);
    switch (message.type) {
      case "heartbeat":
        return;
      case "go":
        [this.isRacing, this.race] = [true, null];
        this.#onGo?.(message.run);
        break;
      case "race":
        this.race = message;
        this.isRacing = message.you?.state === "racing";
        break;
      case "tournament":
        if (message.tournament.phase !== "racing") [this.isRacing, this.race] = [false, null];
        if (message.tournament.phase !== this.tournament.phase) this.refusal = "";
        this.tournament = message.tournament;
        break;
      case "standings":
        ({ leaders: this.#leaders, you: this.you, advice: this.advice } = message);
        break;
    }
    if (this.#wantsEveryone && ["tournament", "standings"].includes(message.type)) this.#reread();
    this.setStatus("online");
  }

  /** The socket brings only the leaders. A crowd that joins must not cost a request each. */
  async #reread() {
    this.#isStale = true;
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.#isStale) {
      this.#isStale = false;
      try {
        /** @type {TournamentDetails} */
        const details = await (await request(this.path)).json();
        this.mayCancel = details.may_cancel;
        this.#everyone = this.#wantsEveryone ? details.standings : [];
        this.tell();
      } catch {
        this.#isStale = this.status !== "closed";
      }
      await new Promise((wake) => setTimeout(wake, REREADING_MS));
    }
    this.#isReading = false;
  }
}
