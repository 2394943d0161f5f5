// A race's room: the lobby, the countdown, the player's own run, everyone's boards, and the outcome.

import { clockText, signed } from "../figures.js";
import { loadGame } from "../games.js";
import {
  announce,
  byId,
  find,
  isolated,
  messageOf,
  playerAddress,
  setText,
  showTrouble,
  siteAddress,
} from "../page.js";
import { loadPlayable } from "../play/game.js";
import { playSound } from "../play/sound.js";
import { LiveRoom } from "./live_room.js";
import { showBanner, showLobby } from "./lobby.js";
import { showOwnOutcome } from "./own_outcome.js";
import { bannerOf } from "./race_banner.js";
import { fillSmallBoard, inFixedOrder, inRunningOrder } from "./racers.js";
import { Racing } from "./racing.js";
import { Roster } from "./roster.js";

/**
 * @import { Run } from "../play/live_run.js"
 * @import { Glimpse, RoomMessage } from "../wire.js"
 * @import { Racer } from "./racers.js"
 */

const TICK_MS = 200;

const { code = "", game: gameName = "" } = byId("room").dataset;
// Everything is loaded before anyone can be ready, since the clock starts at "go".
const game = await loadGame(gameName);
const playable = await loadPlayable(game.spec);
const smallBoards = new Roster(byId("boards"), byId("small-board", HTMLTemplateElement));
const standings = new Roster(byId("standings"), byId("standing", HTMLTemplateElement));
/** @type {Map<string, Glimpse>} */
const glimpses = new Map();
/** @type {Racing | null} */
let racing = null;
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
  if (message.type === "go") race(message.run);
  if (message.type === "progress" && message.round === live.room?.round?.number) {
    for (const glimpse of message.players) glimpses.set(glimpse.name, glimpse);
    draw();
  }
}

/**
 * A hidden tab leaves the run to the one in use. When it is shown, its new socket is sent it again.
 * @param {Run} run
 */
function race(run) {
  if (racing?.run.id === run.id || !live.wantsSeat || document.hidden) return;
  racing?.close();
  try {
    const started = new Racing(run, game, playable, () => {
      if (racing !== started) return;
      racing = null;
      draw();
      scrollTo(0, 0);
      byId("phase").focus({ preventScroll: true });
    });
    racing = started;
  } catch (error) {
    showTrouble(messageOf(error));
  }
  draw();
}

function draw() {
  const { room } = live;
  drawClock();
  document.title = live.isDueToPlay ? `Your race is on · ${usualTitle}` : usualTitle;
  if (!room) return racing?.close();
  if (racing) return;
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
  if (racing) return racing.show(room, inRunningOrder(room, glimpses, game), now);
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

/**
 * @param {HTMLElement} row
 * @param {Racer} racer
 * @param {number} index
 */
function fillStanding(row, racer, index) {
  const { name, place, result, rating, rating_change: change, remaining, view, figure } = racer;
  const hasMedal = place && place <= 3 && !racer.remark;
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
  setText(find(row, ".place"), place ?? (live.room?.phase === "lobby" ? "–" : index + 1));
  find(row, ".place").className = hasMedal ? `place medal place-${place}` : "place";
  find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
  setText(find(row, "small"), details.join("\n"));
  setText(find(row, "strong"), figure);
  Object.assign(find(row, ".watch"), {
    hidden: !result || live.me?.ready, // Someone who is ready would miss the countdown.
    href: siteAddress(`runs/${racer.run_id}`),
    ariaLabel: `Watch ${name}`,
  });
}
