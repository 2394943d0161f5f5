// What every room's page has: who is there, and what is said when the room is lost or closed.

import { counted } from "./figures.js";
import { announce, byId, playerAddress, setText, showTrouble } from "./page.js";
import { Roster } from "./roster.js";

const members = new Roster(byId("members"), byId("member"));

export function showMembers(room) {
  members.show(room.members, (row, { name, ready, away, wins, points }) => {
    const tally = room.round ? [counted(wins, "win"), counted(points, "point")] : [];
    row.querySelector(".name").href = playerAddress(name);
    setText(row.querySelector("small"), [...(name === room.host ? ["Host"] : []), ...tally].join(" · "));
    setText(row.querySelector(".state"), away ? "Away" : ready ? "Ready" : "");
    row.querySelector(".state").classList.toggle("lit", ready && !away);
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
  showMembers({ members: [] });
}
