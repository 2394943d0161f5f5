// What a tournament is doing, in a line and a figure. Every `now` is on the server's clock.

import { clockText, counted } from "../figures.js";
import { closingText } from "../rooms/racers.js";

/** @import { LiveTournament } from "./live_tournament.js" */

const MINUTE_MS = 60_000;
const LAST_SECONDS_MS = 5000;
const USUAL_DELAY_MS = 1500; // "Go" follows the countdown's end by a moment.

/** @param {number} ms */
export function waitText(ms) {
  const minutes = Math.floor(ms / MINUTE_MS);
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  if (days) return `${counted(days, "day")}${hours ? ` ${hours} h` : ""}`;
  return [hours && `${hours} h`, minutes % 60 && `${minutes % 60} min`].filter(Boolean).join(" ");
}

/**
 * Empty until the last call.
 * @param {LiveTournament} live
 */
export const timeToFinish = ({ tournament: { closes_at }, now }) =>
  closes_at ? closingText(Date.parse(closes_at) - now) : "";

/**
 * @param {LiveTournament} live
 * @returns {[kind: string, line: string, figure: string | number]}
 */
export function bannerOf(live) {
  const { tournament, race, now } = live;
  const { phase, status, rounds, rounds_played, next_round_at, gives_up_at } = tournament;
  if (phase === "waiting" && gives_up_at)
    return ["waiting", status, `${clockText(Date.parse(gives_up_at) - now + 999)} left to join`];
  if (phase === "racing") {
    const closing = timeToFinish(live);
    if (closing) return ["last-call", status, closing];
    return ["racing", status, race ? `${race.finished} of ${race.racers} finished` : ""];
  }
  if (!next_round_at) return ["over", status, ""];
  const round = rounds === 1 ? "The race" : `Round ${rounds_played + 1} of ${rounds}`;
  const leftMs = Date.parse(next_round_at) - now;
  if (leftMs < -USUAL_DELAY_MS) return ["due in-words", round, "Starting…"];
  if (leftMs <= LAST_SECONDS_MS)
    return ["countdown", `${round} starts in`, Math.max(1, Math.ceil(leftMs / 1000))];
  if (leftMs > 60 * MINUTE_MS) return ["due in-words", `${round} starts in`, waitText(leftMs)];
  return ["due", `${round} starts in`, clockText(leftMs + 999)];
}
