// What a race's room is doing, in a line and a figure. Every `now` is on the server's clock.

import { clockText } from "../figures.js";
import { isolated } from "../page.js";
import { gatheringText } from "./lobby.js";
import { closingText } from "./racers.js";

/** @import { Room } from "../wire.js" */

const WARNING_MS = 120_000;

/**
 * @param {Room} room
 * @param {number} now
 * @returns {[kind: string, line: string, figure: string | number]}
 */
export function bannerOf(room, now) {
  const { phase, round } = room;
  if (!round) return ["gathering", gatheringText(room), ""];
  const race = `Race ${round.number}`;
  const sinceGo = now - Date.parse(round.starts_at);
  if (phase === "countdown")
    return ["countdown", `${race} starts in`, Math.max(1, Math.ceil(-sinceGo / 1000))];
  if (phase === "lobby") {
    const winner = round.players.find(({ place, remark }) => place === 1 && !remark);
    return [
      "over",
      winner
        ? `${isolated(winner.name)} won race ${round.number}`
        : `${race} ${round.interruption ? "was interrupted" : "had no winner"}`,
      "",
    ];
  }
  const closing = timeToFinish(room, now);
  return closing
    ? ["last-call", `${race}: last call`, closing]
    : ["racing", `${race} is on`, clockText(sinceGo)];
}

/**
 * Empty unless the race is about to close.
 * @param {Room} room
 * @param {number} now
 */
export function timeToFinish({ round }, now) {
  if (!round?.ends_by) return "";
  const leftMs = Date.parse(round.ends_by) - now;
  return round.last_call || leftMs <= WARNING_MS ? closingText(leftMs) : "";
}
