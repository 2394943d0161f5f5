// A race's room: the lobby, the countdown, the player's own run, everyone's boards, and the outcome.

import { clockText, signed } from "../figures.js";
import { loadGame } from "../games.js";
import { announce, byId, find, isolated, playerAddress, setText, siteAddress } from "../page.js";
import { loadPlayable } from "../play/game.js";
import { playSound } from "../play/sound.js";
import { showBanner } from "./banner.js";
import { LiveRoom } from "./live_room.js";
import { showLobby } from "./lobby.js";
import { showOwnOutcome } from "./own_outcome.js";
import { bannerOf, timeToFinish } from "./race_banner.js";
import { fillPlace, fillSmallBoard, inFixedOrder, inRunningOrder } from "./racers.js";
import { Racing } from "./racing.js";
import { Roster } from "./roster.js";

/**
 * @import { Glimpse, Room, RoomMessage } from "../wire.js"
 * @import { Racer } from "./racers.js"
 */

const TICK_MS = 200;

const { code = "", game: gameName = "" } = byId("room").dataset;
// Everything is loaded before anyone can be ready, since the clock starts at "go".
const game = await loadGame(gameName);
const racing = new Racing(game, await loadPlayable(game.spec), draw);
const smallBoards = new Roster(byId("boards"), byId("small-board", HTMLTemplateElement));
const standings = new Roster(byId("standings"), byId("standing", HTMLTemplateElement));
/** @type {Map<string, Glimpse>} */
const glimpses = new Map();
const usualTitle = document.title;
let startsAtOnce = location.hash === "#start";

const live = new LiveRoom(code, hear);
showLobby(live);
live.addEventListener("change", draw);
setInterval(drawClock, TICK_MS);

/** @param {RoomMessage} message */
function hear(message) {
  if (message.type === "room" && message.room.round?.number !== live.room?.round?.number)
    glimpses.clear();
  if (message.type === "go" && live.wantsSeat) {
    racing.start(message.run);
    draw();
  }
  if (message.type === "progress" && message.round === live.room?.round?.number) {
    for (const glimpse of message.players) glimpses.set(glimpse.name, glimpse);
    draw();
  }
}

function draw() {
  const { room } = live;
  drawClock();
  document.title = live.isDueToPlay ? `Your race is on · ${usualTitle}` : usualTitle;
  if (!room) return racing.close();
  if (racing.run) return;
  const racers = inRunningOrder(room, glimpses, game);
  const watched = room.phase === "playing" ? inFixedOrder(racers.filter(({ view }) => view)) : [];
  smallBoards.show(watched, (row, racer) => fillSmallBoard(row, racer, game));
  standings.show(racers, fillStanding);
  byId("standings-part").hidden = !racers.length;
  setText(byId("race-note"), room.round?.note ?? "");
  byId("waiting").hidden = Boolean(room.round);
  showOwnOutcome(room, live.name);
  // "Race bots now" leads here. A link must not be able to ready anyone for a race against people.
  if (
    startsAtOnce &&
    live.isHost &&
    room.members.every(({ name, level }) => level || name === live.name)
  )
    live.setReady(true);
  startsAtOnce = false;
}

function drawClock() {
  const { room, now } = live;
  if (!room) return;
  if (racing.run) return showOwnRace(room);
  const inviter = !room.round && !live.name && live.wantsSeat && room.host;
  const [kind, line, figure] = inviter
    ? ["gathering", `${isolated(inviter)} invites you to race`, ""]
    : bannerOf(room, now);
  const isAboutToRace = kind === "countdown" && live.isDueToPlay && live.wantsSeat;
  if (byId("phase").textContent !== line)
    announce(kind === "countdown" ? "The race is about to start" : line);
  if (isAboutToRace && byId("timer").textContent !== String(figure)) playSound("tick");
  showBanner(isAboutToRace ? "countdown own" : kind, line, figure);
}

/** @param {Room} room */
function showOwnRace(room) {
  const racers = inRunningOrder(room, glimpses, game);
  const index = racers.findIndex(({ run_id }) => run_id === racing.run?.id);
  const title = `Race ${room.round?.number}`;
  const closing = timeToFinish(room, live.now);
  racing.show({ title, racers, index, place: index + 1, count: racers.length, closing });
}

/**
 * @param {HTMLElement} row
 * @param {Racer} racer
 * @param {number} index
 */
function fillStanding(row, racer, index) {
  const { name, place, result, rating, rating_change: change, remaining, view, figure } = racer;
  const details = [
    ...(result?.ended === "played" && view
      ? [`${clockText(result.elapsed_ms, 2)} · ${game.remainingText(remaining)}`]
      : []),
    ...(rating === null || change === null
      ? []
      : [`Rating ${rating.toLocaleString("en")} (${signed(change)})`]),
  ];
  row.classList.toggle("own", name === live.name);
  // A race that ended without places shows none, not the order in which its results came.
  const shown = place ?? (live.room?.phase === "lobby" ? "–" : index + 1);
  fillPlace(row, shown, Boolean(place) && !racer.remark);
  find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
  setText(find(row, "small"), details.join("\n"));
  setText(find(row, "strong"), figure);
  Object.assign(find(row, ".watch"), {
    hidden: !result || live.me?.ready, // Someone who is ready would miss the countdown.
    href: siteAddress(`runs/${racer.run_id}`),
    ariaLabel: `Watch ${name}`,
  });
}
