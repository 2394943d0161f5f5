// What every room's page has: who is there, and what is said when the room is lost or closed.

import { counted } from "./figures.js";
import { announce, byId, find, playerAddress, setText, showTrouble } from "./page.js";
import { Roster } from "./roster.js";

/** @import { Room } from "./wire.js" */

const members = new Roster(byId("members"), byId("member", HTMLTemplateElement));

/** @param {Pick<Room, "members" | "round" | "host">} room */
export function showMembers(room) {
  members.show(room.members, (row, { name, ready, away, wins, points }) => {
    const tally = room.round ? [counted(wins, "win"), counted(points, "point")] : [];
    find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
    setText(find(row, "small"), [...(name === room.host ? ["Host"] : []), ...tally].join(" · "));
    setText(find(row, ".state"), away ? "Away" : ready ? "Ready" : "");
    find(row, ".state").classList.toggle("lit", ready && !away);
  });
  setText(byId("nobody"), room.members.length ? "" : "Nobody is here just now.");
}

export const showLost = () => showTrouble("The connection was lost. Trying again…");

export function showClosed() {
  showTrouble("");
  setText(byId("phase"), "This room has closed");
  setText(byId("timer"), "");
  announce("This room has closed");
  byId("invitation").hidden = true;
  showMembers({ members: [], round: null, host: null });
}
