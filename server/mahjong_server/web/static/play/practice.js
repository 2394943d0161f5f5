// The practice page. A player's runs are the server's. A visitor's live in this browser alone.

import { currentPlayer } from "../account/session.js";
import { storageName } from "./live_run.js";
import { ask, open, page, playAddress, showFailure } from "./solo.js";
import { recall, remember } from "./storage.js";

/** @import { Run } from "./live_run.js" */

const asked = new URLSearchParams(location.search);
const seed = asked.get("seed") || null;
const wantsNew = asked.has("again");
/** What this tab was showing, if it has been reloaded or returned to. */
const earlier = history.state;

/** @param {Run} run */
const openAtItsSeed = (run) =>
  open(run, playAddress(`?${new URLSearchParams({ seed: run.seed ?? "" })}`));

async function playAsPlayer() {
  const [retried, known] = [asked.get("retry"), asked.get("run") ?? earlier?.run];
  if (known) return open(await ask(`runs/${encodeURIComponent(known)}`));
  if (retried) {
    const run = await ask(`runs/${encodeURIComponent(retried)}/retries`, {
      move: Number(asked.get("move")),
    });
    return open(run, playAddress(`?run=${run.id}`));
  }
  /** @type {Run[]} */
  const unfinished = wantsNew ? [] : await ask(`me/runs?open=true&game=${page.game}&limit=10`);
  const begun = unfinished.find(
    (run) => run.mode === "practice" && run.seed && run.seed === (seed ?? run.seed),
  );
  return openAtItsSeed(begun ?? (await ask("runs", { game: page.game, mode: "practice", seed })));
}

async function playAsVisitor() {
  const retried = asked.get("retry");
  if (retried) return open(afresh(await retryOf(retried, Number(asked.get("move")))));
  const own = asked.get("own");
  if (own) return open({ ...visitorsRun(ownDeal(own)), own });
  const latest = recall(`practice:${page.game}`);
  const isBegun =
    !seed && !wantsNew && latest?.rules_version === page.deal.rules_version && isUnfinished(latest);
  const run = afresh(isBegun ? latest : visitorsRun(page.deal));
  remember(`practice:${page.game}`, run);
  return openAtItsSeed(run);
}

/**
 * @param {Pick<Run, "game" | "rules_version" | "deal" | "seed">} dealt
 * @returns {Run}
 */
function visitorsRun({ game, rules_version, deal, seed }) {
  const unplayed = { moves: [], times_ms: [], result: null, day: null, ranked: false };
  return {
    id: null,
    game,
    rules_version,
    deal,
    seed,
    mode: "practice",
    hints_allowed: true,
    ...unplayed,
  };
}

/** @param {string} name */
function ownDeal(name) {
  const dealt = recall(`deal:${name}`);
  if (!dealt) throw new Error("That deal is not kept in this browser. Open its file again.");
  remember(`deal:${name}`, { ...dealt, keptAt: Date.now() });
  return dealt;
}

/** @param {string} id @param {number} move From 1. Those before it are kept. */
async function retryOf(id, move) {
  /** @type {Run} */
  const old = await ask(`runs/${encodeURIComponent(id)}`);
  if (!old.result) throw new Error("That run is still being played.");
  if (!(move >= 1 && move <= old.moves.length))
    throw new Error(`That run has moves 1 to ${old.moves.length}.`);
  const kept = { moves: old.moves.slice(0, move - 1), times_ms: old.times_ms.slice(0, move - 1) };
  return { ...visitorsRun(old), ...kept, retry_of: id };
}

/** @param {Run} run */
function isUnfinished(run) {
  const kept = recall(storageName(run));
  return Boolean(kept) && !kept.ended && Date.now() - kept.startsAt < page.open_limit_ms;
}

/**
 * Forgets a finished game on this deal, unless this tab is coming back to it.
 * @param {Run} run
 */
function afresh(run) {
  if (!earlier && (wantsNew || !isUnfinished(run))) remember(storageName(run), null);
  return run;
}

// Someone who takes a name in the middle of a visitor's game finishes it as it was begun.
const wasVisitors = asked.has("own") || (earlier && !earlier.run);
currentPlayer()
  .then((player) => (player && !wasVisitors ? playAsPlayer() : playAsVisitor()))
  .catch(showFailure);
