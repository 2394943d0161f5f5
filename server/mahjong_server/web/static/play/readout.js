// The clock and what is left, beside the board.

import { clockText, counted } from "../figures.js";
import { find, setText } from "../page.js";
import { playSound } from "./sound.js";

/**
 * @import { Game } from "./game.js"
 * @import { LiveRun } from "./live_run.js"
 * @import { Shell } from "./shell.js"
 */

const STEP_MS = 100;
const COUNTED_SECONDS = 3;
const MARKUP = `
<div class="play-time"><span></span><strong role="timer"></strong><small></small></div>
<div class="play-left"><span></span><strong></strong><small></small></div>
<div class="play-meter"><i></i></div>`;

/** @param {Shell} shell @param {LiveRun} live @param {Game} game @param {string} remainingHeading */
export function showFigures({ figures, signal }, live, game, remainingHeading) {
  figures.innerHTML = MARKUP;
  const [timeLabel, time, moves] = find(figures, ".play-time").children;
  const [leftLabel, left, detail] = find(figures, ".play-left").children;
  const meter = find(figures, "i");
  const atTheStart =
    game.spec.remaining_at_start ??
    game.rules.remaining(game.rules.start(live.run.deal, game.spec));
  let [secondsToLook, timer] = [0, 0];

  function showTime() {
    const { elapsedMs, lookingMs } = live.clock;
    const seconds = Math.ceil(lookingMs / 1000);
    if (seconds === secondsToLook - 1 && seconds <= COUNTED_SECONDS && !live.moves.length) {
      playSound(seconds ? "tick" : "go");
    }
    secondsToLook = seconds;
    figures.classList.toggle("looking", seconds > 0);
    setText(timeLabel, seconds ? "Clock starts in" : "Time");
    setText(time, seconds || clockText(elapsedMs, game.clockDecimals ?? 1));
    clearTimeout(timer);
    if (!live.ended && !live.clock.pausedAt && !signal.aborted)
      timer = setTimeout(showTime, STEP_MS - (elapsedMs % STEP_MS));
  }

  function show() {
    const unmoved = live.clock.startsAt === null ? "Starts when you move" : "No moves yet";
    const made = live.moves.length - Number(/^(resign|expire)$/.test(live.moves.at(-1) ?? ""));
    setText(moves, game.underClock?.(live.state) ?? (made ? counted(made, "move") : unmoved));
    setText(left, live.remaining);
    setText(detail, game.detail(live.state));
    meter.style.scale = `${live.remaining / atTheStart} 1`;
    showTime();
  }

  setText(leftLabel, remainingHeading);
  live.addEventListener("change", show, { signal });
  show();
}
