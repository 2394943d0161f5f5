// Watching a table. A spectator is sent only what all four seats can see.

import { Board, eventText, remainingText } from "./boards/table.js";
import { showScore } from "./hand_score.js";
import { announce, byId, findAll, setText, showTrouble, siteAddress } from "./page.js";
import { showClosed, showLost, showMembers } from "./room_members.js";
import { followRoom } from "./room_stream.js";

/** @import { Room, Table } from "./wire.js" */

const { code } = byId("room").dataset;
const board = new Board(byId("board"), []);
let isClosed = false;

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
  byId("banner").className = table ? "banner" : "banner gathering";
  if (!table) return setText(byId("phase"), "Waiting for four players to be ready");
  const { view, sitters, hand } = table;
  if (view.result) announce(lineOf(table));
  setText(byId("phase"), lineOf(table));
  setText(byId("timer"), remainingText(view.wall));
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

function closed() {
  isClosed = true;
  showClosed();
}

followRoom(`${code}/stream`, {
  room({ room }) {
    showTrouble("");
    showMembers(room);
    showOptions(room.options);
  },
  lost: showLost,
  closed,
});
followRoom(`${code}/table`, {
  table(news) {
    showTrouble("");
    if (!isClosed) showTable(news.table);
  },
  lost: showLost,
  closed,
});
