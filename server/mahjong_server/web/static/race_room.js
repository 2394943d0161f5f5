// Watching a race: its banner, its racers' boards, the standings, and who is there.

import { loadGame } from "./games.js";
import { announce, byId, find, playerAddress, setText, showTrouble, siteAddress } from "./page.js";
import { bannerOf } from "./room_banner.js";
import { showClosed, showLost, showMembers } from "./room_members.js";
import { followRoom } from "./room_stream.js";
import { Roster } from "./roster.js";

/** @import { Board } from "./games.js" */
/** @import { Contestant, Glimpse, Room } from "./wire.js" */

const TICK_MS = 200;

const game = await loadGame(byId("room").dataset.game ?? "");
const smallBoards = new Roster(byId("boards"), byId("small-board", HTMLTemplateElement));
const standings = new Roster(byId("standings"), byId("standing", HTMLTemplateElement));
/** @type {WeakMap<Element, Board<unknown>>} */
const boards = new WeakMap();
/** @type {Map<string, Glimpse>} */
const glimpses = new Map();
/** @type {Room | null} */
let room = null;
let serverAheadMs = 0;

/** @param {Contestant} racer */
const remainingOf = (racer) => glimpses.get(racer.name)?.remaining ?? game.spec.remaining_at_start;

/** @param {Contestant} racer */
function figureOf(racer) {
  if (!racer.result) return game.remainingText(remainingOf(racer));
  return racer.remark ?? game.resultText(racer.result);
}

function drawBanner() {
  if (!room) return;
  const { kind, line, timer } = bannerOf(room, Date.now() + serverAheadMs);
  byId("banner").className = `banner ${kind}`;
  if (byId("phase").textContent !== line)
    announce(kind === "countdown" ? "The race is about to start" : line);
  setText(byId("phase"), line);
  setText(byId("timer"), timer);
}

/**
 * @param {HTMLElement} row
 * @param {Contestant} racer
 */
function fillBoard(row, racer) {
  if (!boards.has(row)) boards.set(row, new game.Board(find(row, ".picture"), game.spec));
  boards.get(row)?.show(glimpses.get(racer.name)?.view);
  row.classList.toggle("finished", Boolean(racer.result));
  setText(find(row, "strong"), figureOf(racer));
  find(row, "progress", HTMLProgressElement).value =
    1 - remainingOf(racer) / game.spec.remaining_at_start;
}

/**
 * @param {HTMLElement} row
 * @param {Contestant} racer
 * @param {number} index
 */
function fillStanding(row, racer, index) {
  const { name, place, result, rating, rating_change: change } = racer;
  const [badge, watch] = [find(row, ".place"), find(row, ".watch")];
  setText(badge, place ?? index + 1);
  badge.className = place && place <= 3 && !racer.remark ? `place medal place-${place}` : "place";
  find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
  setText(
    find(row, "small"),
    rating === null || change === null
      ? ""
      : `Rating ${rating.toLocaleString("en")} (${change < 0 ? "−" : "+"}${Math.abs(change)})`,
  );
  setText(find(row, "strong"), figureOf(racer));
  Object.assign(watch, {
    hidden: !result,
    href: siteAddress(`runs/${racer.run_id}`),
    ariaLabel: `Watch ${name}`,
  });
}

function drawRace() {
  if (!room) return;
  const racers = room.phase === "countdown" ? [] : (room.round?.players ?? []);
  // Boards keep their places, so that the eye can follow one. Only the standings move.
  const seen = racers.filter((racer) => glimpses.has(racer.name));
  smallBoards.show(
    seen.sort((a, b) => a.name.localeCompare(b.name)),
    fillBoard,
  );
  const finished = racers.filter((racer) => racer.result && !racer.remark);
  const racing = racers
    .filter((racer) => !racer.result)
    .sort((a, b) => remainingOf(a) - remainingOf(b));
  const stopped = racers.filter((racer) => racer.remark);
  standings.show([...finished, ...racing, ...stopped], fillStanding);
  setText(byId("race-note"), room.round?.note ?? "");
  byId("standings-card").hidden = !racers.length;
  byId("waiting").hidden = seen.length > 0;
}

followRoom(`${byId("room").dataset.code}/stream`, {
  room(news) {
    if (news.room.round?.number !== room?.round?.number) glimpses.clear();
    room = news.room;
    serverAheadMs = Date.parse(news.now) - Date.now();
    showTrouble("");
    drawBanner();
    drawRace();
    showMembers(room);
  },
  progress({ round, players }) {
    if (round !== room?.round?.number) return;
    for (const glimpse of players) glimpses.set(glimpse.name, glimpse);
    drawRace();
  },
  lost: showLost,
  closed() {
    room = null;
    showClosed();
  },
});
setInterval(drawBanner, TICK_MS);
