// One try after another, at a game that keeps records. A visitor's are practice, kept in this browser.

import { currentPlayer, requirePlayer } from "../account/session.js";
import { messageOf, siteAddress } from "../page.js";
import { playRun } from "./play_run.js";
import { button, linkButton } from "./shell.js";
import { ask, holder, loading, loadTheRest, page, playAddress, showFailure } from "./solo.js";
import { forgetOldGames, recall } from "./storage.js";

/**
 * @import { LiveRun, Run } from "./live_run.js"
 * @import { Playing } from "./play_run.js"
 */

const SAVING_TIMEOUT_MS = 5000;

/** @type {Playing | undefined} */
let playing;
/** @type {Promise<void> | null} */
let restarting = null;
let summary = "";

/** @param {Pick<Run, "game" | "rules_version" | "deal" | "seed">} dealt @returns {Run} */
const visitorsRun = (dealt) => ({
  ...dealt,
  ...{ id: null, mode: "practice", day: null, ranked: false, hints_allowed: true },
  ...{ moves: [], times_ms: [], result: null },
});

/** @param {Run} [dealt] A visitor's deal, if one is at hand. @returns {Promise<Run>} */
async function nextRun(dealt) {
  if (await currentPlayer()) return ask("runs", { game: page.game, mode: "try" });
  return visitorsRun(dealt ?? (await ask(`deals/${page.game}`)));
}

/** A tab that is reloaded or returned to goes on with what it was showing. */
async function firstRun() {
  const { run, seed } = history.state ?? {};
  if (run) return ask(`runs/${run}`);
  return seed ? visitorsRun(await ask(`deals/${page.game}?seed=${seed}`)) : nextRun(page.deal);
}

/** @param {Run} run */
async function play(run) {
  const [game, isFirst] = [await loading, !playing];
  game.spec.resigning = run.id && { unranked: page.cost_of_abandoning };
  history.replaceState({ run: run.id, seed: run.seed }, "", playAddress());
  const hadKeyboard = playing?.shell.root.querySelector(":focus-visible");
  playing?.shell.close();
  holder.replaceChildren();
  const begun = playRun(holder, run, game, {
    title: page.title,
    subtitle: run.id ? summary : "Practice, until you take a name",
    exit: siteAddress("play"),
    remainingHeading: page.remaining_heading,
    onEnd: showResult,
  });
  playing = begun;
  const { live, shell } = begun;
  if (!live.moves.length) {
    live.clock.set(-page.looking_ms);
    live.dispatchEvent(new Event("change"));
  }
  begun.resign.replaceWith(restartButton("Restart"));
  if (isFirst && !recall(`taught:${page.spec.kind}`))
    shell.buttons.prepend(linkButton("Tutorial", playAddress("/tutorial")));
  if (hadKeyboard) shell.surface.focus?.();
  begun.painted.then(() => equip(begun));
}

/** What can wait until the board is up. A try is no worse without it. @param {Playing} begun */
async function equip(begun) {
  const { run } = begun.live;
  const [{ offerHints }, { offerGhosts }] = await loadTheRest();
  if (!run.id) offerHints(begun);
  else await Promise.allSettled([showRecords(begun), run.result || offerGhosts(begun)]);
}

/** @param {Playing} begun */
async function showRecords({ live: { run }, shell }) {
  const query = new URLSearchParams({ name: run.player ?? "" });
  ({ summary } = await ask(`records/${run.game}?${query}`));
  shell.setTitle(page.title, summary);
}

/** @param {Playing} ended */
async function showResult(ended) {
  const [result] = await Promise.all([import("./result.js"), restarting]);
  if (ended.shell.signal.aborted) return; // It ended only to make way for the next.
  const records = siteAddress(`records/single/today?game=${page.game}#you`);
  result.showResult(ended, [
    restartButton("Go again", "primary"),
    ended.live.run.id ? linkButton("Records", records) : button("Keep my times", takeName),
    linkButton("Today’s daily", playAddress("/daily")),
  ]);
}

async function takeName() {
  if (await requirePlayer("With a name, your next tries count for the records.")) restart();
}

/** @param {string} label @param {string} [className] */
function restartButton(label, className) {
  const made = button(label, restart, className);
  made.setAttribute("aria-keyshortcuts", "R");
  made.title = `${label} (R)`;
  return made;
}

function restart() {
  if (!playing || restarting) return;
  const { live, shell } = playing;
  restarting = untilSaved(live)
    .then(() => nextRun())
    .then(play)
    .catch((error) => {
      document.querySelector("dialog")?.close();
      shell.showTip(`No new deck yet. ${messageOf(error)}`);
    })
    .finally(() => {
      restarting = null;
    });
}

/** Or the server would abandon a finished try short of its last moves. @param {LiveRun} live */
async function untilSaved(live) {
  if (!live.run.id || live.ended !== "played" || live.result) return;
  await new Promise((resolve, reject) => {
    live.addEventListener("change", () => live.result && resolve(null));
    setTimeout(reject, SAVING_TIMEOUT_MS, new Error("This try is still being saved."));
  });
}

addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (event.key.toLowerCase() !== "r" || !isPlain || event.target instanceof HTMLInputElement)
    return;
  event.preventDefault();
  restart();
});

firstRun().then(play).then(forgetOldGames).catch(showFailure);
