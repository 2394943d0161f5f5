// Plays a run in an element: the shell, the game's board, and the connection between them and the server.

import { element } from "../page.js";
import { RunConnection } from "./connection.js";
import { LiveRun } from "./live_run.js";
import { showFigures } from "./readout.js";
import { button, Shell } from "./shell.js";
import { playSound } from "./sound.js";

/**
 * @import { Game } from "./game.js"
 * @import { Run } from "./live_run.js"
 * @typedef {{live: LiveRun, shell: Shell, game: Game, painted: Promise<unknown>, resign: HTMLElement}} Playing
 *   `shell.close()` ends it all.
 * @typedef {object} Options
 * @property {string} title
 * @property {string} [subtitle]
 * @property {string} exit Where the back button leads.
 * @property {string} [remainingHeading]
 * @property {(playing: Playing) => void} onEnd Called once, at the last move. `live.result` comes later.
 */

const QUIET_OUTAGE_MS = 600; // A socket that is replaced sooner than this is not worth a word.

/**
 * @param {HTMLElement} holder
 * @param {Run} run
 * @param {Game} game From `loadPlayable`.
 * @param {Options} options
 * @returns {Playing}
 */
export function playRun(holder, run, game, options) {
  const live = new (game.LiveRun ?? LiveRun)(run, game);
  const shell = new Shell(holder, game, options, {
    canPlay: () => live.canPlay,
    play: (move) => live.play(move),
  });
  const { surface, signal } = shell;
  const painted = new Promise((settle) => requestAnimationFrame(() => setTimeout(settle)));
  painted.then(() => performance.mark("playable"));
  // Fetched once the board is up: by the time that it is wanted, the network may have gone.
  const confirming = painted.then(() => import("./dialog.js"));
  const resign = button("Resign", async () => {
    if (await (await confirming).confirmResigning(playing)) live.play("resign");
  });
  const playing = { live, shell, game, painted, resign };
  // The connection listens first, so that a move is on its way before anything is drawn.
  if (run.id && !run.result) showConnection(playing, new RunConnection(live, signal));
  if (!run.id)
    for (const type of ["storage", "pageshow"])
      addEventListener(type, () => live.catchUp(), { signal });

  surface.show(live.state);
  live.addEventListener("jump", () => surface.show(live.state));
  live.addEventListener("move", () => {
    const move = live.moves[live.moves.length - 1];
    if (move === "resign") return surface.show(live.state);
    surface.advance(move, live.state);
    if (live.ended) playSound("finish", 300);
  });
  showFigures(shell, live, game, options.remainingHeading ?? "Tiles left");
  shell.side.append(surface.extra);

  shell.buttons.append(resign);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      if (!live.canPlay || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      resign.click();
    },
    { signal },
  );

  game.equip?.(playing);

  let hasEnded = false;
  function noticeEnd() {
    resign.hidden = live.ended !== null;
    if (!live.ended || hasEnded) return;
    hasEnded = true;
    options.onEnd(playing);
  }
  live.addEventListener("change", noticeEnd);
  noticeEnd();
  return playing;
}

/** @param {Playing} playing @param {RunConnection} connection */
function showConnection({ live, shell }, connection) {
  let [shown, timer] = ["", 0];
  live.addEventListener("change", () => {
    if (live.status === shown) return;
    shown = live.status;
    clearTimeout(timer);
    if (shown === "offline") {
      timer = setTimeout(
        () => shell.showLink("Offline. Play on: your moves are kept."),
        QUIET_OUTAGE_MS,
      );
    } else {
      shell.showLink(shown === "catching up" ? "Catching up…" : "");
    }
    if (shown === "replaced") {
      const playHere = button("Play here", () => connection.takeOver(), "primary");
      shell.cover(
        element("p", "", "This game is open in another tab, or on another device."),
        playHere,
      );
    } else if (shown === "refused") {
      const reason = live.refusal || "The server has refused this game.";
      shell.cover(
        element("p", "", reason),
        button("Reload", () => location.reload(), "primary"),
      );
    } else {
      shell.cover();
    }
  });
}
