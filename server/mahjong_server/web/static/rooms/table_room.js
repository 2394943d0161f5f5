// A table's room: the lobby, the player's own seat, or the table as a watcher sees it.

import { currentPlayer } from "../account/session.js";
import { showUnseenCode } from "../account/unseen_code.js";
import { byId, isolated } from "../page.js";
import { showBanner } from "./banner.js";
import { LiveRoom } from "./live_room.js";
import { gatheringText, showLobby } from "./lobby.js";
import { fillSeat, offerOptions } from "./table/arranging.js";
import { LiveTable } from "./table/live_table.js";
import { sendSwitches } from "./table/menu.js";
import { TableScreen } from "./table/screen.js";
import { Watching } from "./table/watching.js";

const { code = "" } = byId("room").dataset;
const live = new LiveRoom(code);
const seat = new LiveTable(code);
const watching = new Watching(seat);
/** @type {TableScreen | null} */
let screen = null;
/** The game whose final scores the player has put away. */
let finishedRound = 0;
/** The game that has been told the player's switches on this socket. */
let switchedRound = 0;
// Guessed before the room has said, so that the two sockets open together.
let isPlayer = Boolean(await currentPlayer()) && live.wantsSeat;

/** @type {import("./table/screen.js").Exits} */
const exits = {
  async leave() {
    await showUnseenCode();
    if (await live.ask("leave", {})) location.assign(byId("play").dataset.exit ?? "");
    else seat.refuse(live.refusal);
  },
  toLobby() {
    finishedRound = seat.table?.round ?? 0;
    draw();
  },
  playAgain() {
    live.setReady(true);
    exits.toLobby();
  },
};

showLobby(live, fillSeat);
offerOptions(live);
live.addEventListener("change", () => {
  const isMember = Boolean(live.me) && live.wantsSeat;
  if (live.room && isMember !== isPlayer) seat.connect(isMember);
  if (live.room) isPlayer = isMember;
  draw();
});
seat.addEventListener("connect", () => {
  switchedRound = 0;
});
seat.addEventListener("change", draw);
seat.connect(isPlayer);

function draw() {
  const table = live.status === "closed" ? null : seat.table;
  const isSeated = table !== null && table.seat !== null && table.round !== finishedRound;
  if (isSeated && switchedRound !== table.round) {
    switchedRound = table.round;
    sendSwitches(seat);
  }
  const isComing = !table && live.room?.phase !== "lobby" && !/offline|closed/.test(live.status);
  if (!isComing) document.querySelector("#seating")?.remove();
  showScreen(isSeated);
  if (isSeated) return screen?.show(table);
  const isWatched = table !== null && !(table.is_over && live.me);
  watching.show(isWatched ? table : null);
  if (isWatched || !live.room) return;
  const inviter = !live.name && live.wantsSeat && live.room.host;
  const invitation = inviter && `${isolated(inviter)} invites you to play`;
  showBanner("gathering", invitation || gatheringText(live.room));
}

/** @param {boolean} isShown */
function showScreen(isShown) {
  if (isShown === Boolean(screen)) return;
  screen?.close();
  screen = isShown ? new TableScreen(byId("play"), seat, exits) : null;
  if (!isShown) byId("phase").focus({ preventScroll: true });
}
