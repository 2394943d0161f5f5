// What a room is doing, in a line and a timer.

import { clockText } from "./figures.js";
import { isolated } from "./page.js";

/** @import { Room } from "./wire.js" */

/**
 * `now` is on the server's clock, which the reader's own may not match.
 * @param {Room} room
 * @param {number} now
 */
export function bannerOf({ phase, round }, now) {
  if (!round) return { kind: "gathering", line: "Waiting for everyone to be ready", timer: "" };
  const race = `Race ${round.number}`;
  const sinceGo = now - Date.parse(round.starts_at);
  if (phase === "countdown") {
    return {
      kind: "countdown",
      line: `${race} starts in`,
      timer: Math.max(1, Math.ceil(-sinceGo / 1000)),
    };
  }
  if (phase === "lobby") {
    const winner = round.players.find((racer) => racer.place === 1 && !racer.remark);
    return {
      kind: "over",
      line: winner
        ? `${isolated(winner.name)}${winner.bot ? " (bot)" : ""} won race ${round.number}`
        : `${race} is over`,
      timer: "",
    };
  }
  if (round.last_call) {
    return {
      kind: "last-call",
      line: `${race}: last call`,
      timer: `${clockText(Date.parse(round.last_call) - now + 999)} to finish`,
    };
  }
  return { kind: "racing", line: `${race} is on`, timer: clockText(sinceGo) };
}
