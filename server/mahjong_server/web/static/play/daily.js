// A daily's page: its Ready screen, the run in progress, or its result.

import { currentPlayer, requirePlayer } from "../account/session.js";
import { byId, messageOf, showTrouble } from "../page.js";
import {
  ask,
  loading,
  loadTheRest,
  open,
  page,
  playAddress,
  reloadWhenPossible,
  showFailure,
} from "./solo.js";
import { wakeSound } from "./sound.js";
import { recall } from "./storage.js";

/** @import { Run } from "./live_run.js" */

const wantsAnother = new URLSearchParams(location.search).has("again");
const dayAddress = playAddress(page.is_today ? "/daily" : `/daily?day=${page.day}`);

/** The run to return to, if there is one, and whether this player has ever played a ranked one. */
async function look() {
  if (!(await currentPlayer())) return { ranked: null };
  /** @type {[Run | null, Run[], Run[]]} */
  const [shown, unfinished, [ranked]] = await Promise.all([
    history.state?.run ? ask(`runs/${history.state.run}`).catch(() => null) : null,
    ask(`me/runs?open=true&game=${page.game}&limit=10`),
    ask(`me/runs?ranked=true&game=${page.game}&limit=1`),
  ]);
  // A ranked run that was begun before midnight is still the one to finish.
  const begun = unfinished.find(
    ({ day, ranked }) =>
      day === page.day || (ranked && page.is_today && String(day) >= page.ranked_since),
  );
  // One that was left paused until its day was revealed can be finished, but not ranked.
  if (begun && String(begun.day) < page.ranked_since) begun.ranked = false;
  const finished = ranked?.day === page.day && !wantsAnother ? ranked : null;
  const isStillShown = shown && (shown.day === page.day || !shown.result);
  return { ranked, run: begun ?? (isStillShown ? shown : finished) };
}

/** Says so if a deleted account of this name has had today's try, and returns whether one has. */
async function warnIfSpent() {
  const player = page.is_today && (await currentPlayer());
  if (!player) return false;
  const query = new URLSearchParams({ name: player.name, limit: "0" });
  const { notice } = await ask(`profiles/${page.game}?${query}`);
  if (!notice) return false;
  byId("ranked").hidden = true;
  byId("unranked").hidden = false;
  showTrouble(notice);
  return true;
}

async function deal() {
  const hadName = await currentPlayer();
  if (!hadName && page.as_practice)
    return location.assign(playAddress(`?${new URLSearchParams(page.as_practice)}`));
  if (!hadName) {
    const reason = "A ranked try goes on the leaderboard, so it needs a name.";
    if (!(await requirePlayer(reason).catch(reloadWhenPossible))) return;
    // They may have linked a player who has played today.
    const { run } = await look();
    if (run) return open(run, dayAddress);
    if (await warnIfSpent()) return;
  }
  await loading; // The looking time starts with the deal, so nothing is left to load after it.
  // Someone who lingers here past midnight gets the new day's race, if they came for a race.
  const day = page.is_today && !wantsAnother ? "today" : page.day;
  return open(await ask("runs", { game: page.game, mode: "daily", day }), dayAddress);
}

async function begin() {
  const { run, ranked } = await look();
  if (run) return open(run, dayAddress);
  const isRanked = page.is_today && ranked?.day !== page.day;
  byId("ranked").hidden = !isRanked;
  byId("unranked").hidden = isRanked;
  byId("first-time").hidden = Boolean(ranked || recall(`taught:${page.spec.kind}`));
  await warnIfSpent();
  byId("ready").hidden = false;
  loadTheRest();
  const dealing = byId("deal", HTMLButtonElement);
  dealing.addEventListener("click", async () => {
    if (dealing.ariaBusy) return;
    wakeSound();
    dealing.ariaBusy = "true";
    await deal().catch((error) =>
      dealing.isConnected ? showTrouble(messageOf(error)) : showFailure(error),
    );
    dealing.ariaBusy = null;
  });
  addEventListener(
    "pageshow",
    (event) => event.persisted && dealing.isConnected && location.reload(),
  );
}

begin().catch(showFailure);
