// A tournament's page: joining, the countdown, the player's own rounds, the standings and the podium.

import { counted } from "../figures.js";
import { loadGame } from "../games.js";
import { announce, byId, find, findAll, setText, showTrouble, siteAddress } from "../page.js";
import { loadPlayable } from "../play/game.js";
import { playSound, wakeSound } from "../play/sound.js";
import { showBanner } from "../rooms/banner.js";
import { offerSharing } from "../rooms/invitation.js";
import { ordinal } from "../rooms/racers.js";
import { Racing } from "../rooms/racing.js";
import { keepAwake } from "../rooms/wake_lock.js";
import "./dates.js";
import { asRival, showBoards, showPodium } from "./leaders.js";
import { FIRST, LiveTournament } from "./live_tournament.js";
import { bannerOf, timeToFinish } from "./phases.js";
import { showStandings } from "./standings.js";

const TICK_MS = 200;
const BOARDS_SHOWN = 4;
const AWAKE_AHEAD_MS = 20 * 60_000;

// Everything is loaded before the socket opens, since that is what gets a player dealt in.
const game = await loadGame(FIRST.tournament.game);
const racing = new Racing(game, await loadPlayable(game.spec), draw);
const cancelling = byId("cancelling", HTMLDialogElement);
const usualTitle = document.title;
const live = new LiveTournament((run) => {
  cancelling.close();
  racing.start(run);
});

live.addEventListener("change", () => {
  if (!live.isRacing) racing.close();
  draw();
});
connectControls();
offerSharing();
draw();
setInterval(drawClock, TICK_MS);

function draw() {
  drawClock();
  document.title = live.isRacing ? `Your round is on · ${usualTitle}` : usualTitle;
  if (racing.run) return;
  const { tournament, race, isOver } = live;
  showTrouble(live.trouble);
  setText(byId("note"), tournament.note ?? "");
  showBoards(race?.leaders.slice(0, BOARDS_SHOWN) ?? [], game);
  showPodium(live);
  showStandings(live);
  const [heading, detail] = ownOutcome();
  setText(find(byId("own-outcome"), "strong"), heading);
  setText(find(byId("own-outcome"), "small"), detail);
  byId("waiting").hidden = !["upcoming", "waiting"].includes(tournament.phase);
  byId("to-calendar").hidden = tournament.phase !== "upcoming";
  byId("results").hidden = !tournament.rounds_played;
  byId("next-week").hidden = !(isOver && tournament.next_code);
  find(byId("next-week"), "a", HTMLAnchorElement).href = siteAddress(
    `tournaments/${tournament.next_code ?? ""}`,
  );
  for (const part of findAll(document, "[data-until-over]")) part.hidden = isOver;
  drawControls();
}

function drawControls() {
  const { tournament, you, isTakingPart, hasRoundsToCome } = live;
  const isFull = !you && tournament.entrants >= tournament.capacity;
  const usual = tournament.rounds_played ? "You can still join." : "Join to play, or just watch.";
  const focused = byId("controls").querySelector(":focus");
  byId("controls").hidden = live.isOver;
  byId("main-action").hidden = isTakingPart || isFull || !hasRoundsToCome;
  byId("leave").hidden = !isTakingPart || !hasRoundsToCome;
  byId("cancel").hidden = !live.mayCancel || live.isOver;
  setText(byId("main-action"), you ? "Join again" : "Join");
  setText(byId("prompt"), live.advice ?? (you ? "" : usual));
  setText(byId("refusal"), live.refusal);
  // The keyboard passes to whichever button takes the place of the one that was pressed.
  if (focused?.hasAttribute("hidden"))
    findAll(byId("controls"), "button:not([hidden])")[0]?.focus({ preventScroll: true });
}

function drawClock() {
  const { next_round_at } = live.tournament;
  const isSoon = !next_round_at || Date.parse(next_round_at) - live.now < AWAKE_AHEAD_MS;
  keepAwake(live.isTakingPart && isSoon);
  if (racing.run) return showOwnRace();
  const [kind, line, figure] = bannerOf(live);
  const isAboutToRace = kind === "countdown" && live.isTakingPart && live.status === "online";
  if (kind === "countdown") announce("The round is about to start");
  else if (byId("phase").textContent !== line) announce(`${line} ${figure}`);
  if (isAboutToRace && byId("timer").textContent !== String(figure)) playSound("tick");
  showBanner(isAboutToRace ? "countdown own" : kind, line, figure);
}

function showOwnRace() {
  const { race, tournament } = live;
  if (!race?.you) return;
  const { you, leaders } = race;
  const known = you.place > leaders.length ? [...leaders, you] : leaders;
  racing.show({
    title: `Round ${race.round} of ${tournament.rounds}`,
    racers: known.map((racer) => asRival(racer, game)),
    index: known.findIndex(({ name }) => name === you.name),
    place: you.place,
    count: race.racers,
    closing: timeToFinish(live),
  });
}

/** @returns {[heading: string, detail: string]} */
function ownOutcome() {
  const { you, race, tournament } = live;
  if (race?.you?.state === "finished")
    return [`You finished in ${race.you.figure}`, `${ordinal(race.you.place)} so far`];
  const last = you?.rounds.at(-1);
  if (race || !you || !last || tournament.phase === "cancelled") return ["", ""];
  const standing = `${ordinal(you.rank)} of ${tournament.entrants}`;
  const heading = !live.isOver
    ? `You are ${standing}`
    : you.rank === 1 && you.points
      ? "You won"
      : `You came ${standing}`;
  const facts = [last.place && ordinal(last.place), last.figure, counted(last.points, "point")];
  return [heading, `Round ${you.rounds.length}: ${facts.filter(Boolean).join(" · ")}`];
}

function connectControls() {
  // The countdown's ticks come with no gesture of their own.
  for (const type of ["pointerup", "keydown"]) addEventListener(type, wakeSound);
  byId("main-action").addEventListener("click", () => live.join());
  byId("leave").addEventListener("click", () => live.ask("leave", {}));
  byId("show-all").addEventListener("click", async () => {
    byId("standings").focus({ preventScroll: true });
    history.replaceState({ showsEveryone: true }, "");
    await live.showEveryone();
  });
  if (history.state?.showsEveryone) live.showEveryone();
  byId("cancel").addEventListener("click", () => cancelling.showModal());
  byId("confirm-cancel").addEventListener("click", async () => {
    await live.ask("cancel", {});
    byId("phase").focus();
  });
}
