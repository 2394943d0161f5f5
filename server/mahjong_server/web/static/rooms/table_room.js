// Watching a table. A spectator is sent only what all four seats can see.

import { Board, eventText, remainingText } from "../boards/table.js";
import { showScore } from "../hand_score.js";
import { announce, byId, findAll, setText, siteAddress } from "../page.js";
import { ReconnectingSocket } from "../play/socket.js";
import { LiveRoom } from "./live_room.js";
import { gatheringText, showBanner, showLobby } from "./lobby.js";

/** @import { Room, Table } from "../wire.js" */

const { code = "" } = byId("room").dataset;
const board = new Board(byId("board"), []);
const live = new LiveRoom(code, { canSeat: false });

/** @param {Table} table */
function lineOf({ view, is_over, is_abandoned }) {
  if (is_over) return is_abandoned ? "The game was abandoned" : "The game is over";
  if (view.result) return `Hand ${view.hand_number} is over`;
  return view.offer ? "Open to claims" : `${view.seats[view.turn].wind} to play`;
}

/** @param {Table | null} table */
function showTable(table) {
  byId("waiting").hidden = Boolean(table);
  byId("board").hidden = !table;
  if (!table) return;
  const { view, sitters, hand } = table;
  if (view.result) announce(lineOf(table));
  showBanner("playing", lineOf(table), remainingText(view.wall));
  const latest = view.events.at(-1);
  setText(byId("caption"), latest ? eventText(latest, view) : "The deal");
  board.players = sitters;
  board.show(view);
  showScore(view, sitters);
  byId("watch-hand", HTMLAnchorElement).href = siteAddress(`hands/${hand}`);
}

/** @param {Room["options"]} options */
function showOptions(options) {
  for (const choice of findAll(document, "[data-option]")) {
    choice.hidden = JSON.stringify(options[choice.dataset.option ?? ""]) !== choice.dataset.value;
  }
}

showLobby(live);
live.addEventListener("change", () => {
  if (!live.room) return;
  showOptions(live.room.options);
  if (!live.room.round) showBanner("gathering", gatheringText(live.room));
});

/** @type {import("../play/socket.js").Listener<{ type: string, table: Table | null }>} */
const listener = {
  anonymous: true, // Watching must not take a signed-in player's seat from their window.
  hear: ({ type, table }) => type === "table" && live.status !== "closed" && showTable(table),
  // The room's own socket meets the same fate, and says so.
  lost() {},
  refused() {},
  isNeededUnseen: () => false,
};
new ReconnectingSocket(`rooms/${code}/table`, listener, new AbortController().signal).open();
