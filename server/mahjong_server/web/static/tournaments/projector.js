// A tournament for a whole room to see: how to join, the countdown, the leaders' boards, the podium.

import { counted } from "../figures.js";
import { loadGame } from "../games.js";
import { byId, find, setText, showTrouble } from "../page.js";
import { showBanner } from "../rooms/banner.js";
import { fillPlace } from "../rooms/racers.js";
import { Roster } from "../rooms/roster.js";
import { keepAwake } from "../rooms/wake_lock.js";
import { showBoards, showPodium } from "./leaders.js";
import { FIRST, LiveTournament } from "./live_tournament.js";
import { bannerOf } from "./phases.js";

const TICK_MS = 200;
const BUTTON_SHOWN_MS = 4000;
/** As many as can be read from the back of a room. */
const BOARDS_SHOWN = 6;
const ROWS_SHOWN = { upcoming: 12, waiting: 12, racing: 5, break: 10, finished: 7, cancelled: 0 };

const game = await loadGame(FIRST.tournament.game);
const roster = new Roster(byId("standings"), byId("entrant", HTMLTemplateElement));
const live = new LiveTournament();

live.addEventListener("change", draw);
draw();
setInterval(drawClock, TICK_MS);
offerFullScreen();

function draw() {
  const { tournament, race, standings } = live;
  const { phase, entrants, rounds_played: played } = tournament;
  byId("tournament").dataset.phase = phase;
  showTrouble(live.trouble);
  setText(byId("note"), tournament.note ?? "");
  const scanning = live.hasRoundsToCome ? "Scan to join" : "Scan to watch";
  setText(byId("scan"), live.isOver ? "Results and replays" : scanning);
  drawClock();
  showBoards(race?.leaders.slice(0, BOARDS_SHOWN) ?? [], game);
  noteBoardShape();
  const onPodium = showPodium(live);
  const isGathering = phase === "upcoming" || phase === "waiting";
  const listed = played || isGathering ? standings.slice(onPodium) : [];
  roster.list.classList.toggle("unscored", !played);
  roster.show(listed.slice(0, ROWS_SHOWN[phase]), (row, { rank, points, rounds }) => {
    const gained = phase === "break" && rounds.at(-1)?.points;
    fillPlace(row, rank, points > 0);
    setText(find(row, "small"), gained ? `+${gained}` : "");
    setText(find(row, "strong"), points);
  });
  const count = entrants ? counted(entrants, "player") : "Be the first to join";
  setText(byId("head-count"), played ? `Standings · ${count}` : count);
}

/** The style sheet needs it, to fit the boards to the screen's height. */
function noteBoardShape() {
  const { style } = byId("boards");
  if (style.getPropertyValue("--aspect")) return;
  const shape = byId("boards").querySelector(".picture")?.getBoundingClientRect();
  if (shape?.height) style.setProperty("--aspect", String(shape.width / shape.height));
}

function drawClock() {
  keepAwake(!live.isOver);
  showBanner(...bannerOf(live));
}

/** As in a video player, the button shows only while the pointer moves. */
function offerFullScreen() {
  const button = byId("full-screen");
  let timer = 0;
  function reveal() {
    button.classList.add("wanted");
    clearTimeout(timer);
    timer = setTimeout(() => button.classList.remove("wanted"), BUTTON_SHOWN_MS);
  }
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => document.documentElement.requestFullscreen());
  for (const type of ["pointermove", "pointerdown"]) addEventListener(type, reveal);
  reveal();
}
