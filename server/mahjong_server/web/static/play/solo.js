// What the practice page and the daily's have in common: a run played alone, and what follows it.

import { byId, element, messageOf, siteAddress } from "../page.js";
import { request } from "../requests.js";
import { loadPlayable } from "./game.js";
import { playRun } from "./play_run.js";
import { button, linkButton } from "./shell.js";
import { forgetOldGames, recall } from "./storage.js";

/** @import { Run } from "./live_run.js" */

export const holder = byId("play");
/** @type {{game: string, title: string, spec: import("./game.js").Spec, remaining_heading: string, [more: string]: any}} */
export const page = JSON.parse(holder.dataset.page ?? "{}");
export const loading = loadPlayable(page.spec);

/** @param {string} [rest] */
export const playAddress = (rest = "") => siteAddress(`play/${page.game}${rest}`);

/** @param {string} path @param {object} [body] */
export const ask = async (path, body) => (await request(path, { body })).json();

/** @param {unknown} error */
export function showFailure(error) {
  const problem = element("p", "", messageOf(error));
  problem.setAttribute("role", "alert");
  const again = button("Try again", () => location.reload(), "primary");
  const choices = element(
    "div",
    "play-choices",
    again,
    linkButton("All games", siteAddress("play")),
  );
  holder.replaceChildren(
    element("section", "play-card", element("h1", "", "That cannot be played"), problem, choices),
  );
}

/**
 * Plays a run, and notes it in the tab's history so that a reload or the back button returns to it.
 * @param {Run} run
 * @param {string} [address] The run's own, to share or to open in another tab.
 */
export async function open(run, address) {
  if (run.game !== page.game) throw new Error(`That run is not of ${page.title}.`);
  const game = await loading;
  history.replaceState({ run: run.id, seed: run.seed }, "", address);
  holder.replaceChildren();
  const playing = playRun(holder, run, game, {
    ...(run.day || !game.practice ? titleOf(run) : game.practice.title(run)),
    exit: siteAddress("play"),
    remainingHeading: page.remaining_heading,
    onEnd: async (ended) => (await import("./result.js")).showResult(ended, onwardsFrom(run, game)),
  });
  if (!run.ranked && !run.result && !recall(`taught:${page.spec.kind}`)) {
    playing.shell.buttons.prepend(linkButton("Tutorial", playAddress("/tutorial")));
  }
  await playing.painted;
  forgetOldGames();

  const [{ offerHints }, { offerGhosts }] = await loadTheRest();
  if (run.hints_allowed && !game.hasOwnHints) offerHints(playing);
  // A run is no worse for having no ghosts.
  if (!run.result) await offerGhosts(playing).catch(() => {});
}

/** Call it early, so that neither a lost network nor a new release can withhold them. */
export const loadTheRest = () =>
  Promise.all([import("./hints.js"), import("./ghosts.js"), import("./result.js")]).catch(
    reloadWhenPossible,
  );

/**
 * A script could not be fetched: the network has gone, or the server has moved to a new release.
 * A browser never tries a failed import again, but the game is kept, so a reload loses nothing.
 * @returns {Promise<never>}
 */
export function reloadWhenPossible() {
  const script = new URL("result.js", import.meta.url);
  setInterval(async () => {
    const response = await fetch(script, { method: "HEAD" }).catch(() => null);
    if (response && response.status < 500) location.reload();
  }, 3000);
  return new Promise(() => {});
}

/** @param {Run} run */
function titleOf({ day, seed, ranked, mode }) {
  if (mode === "race") return { title: "Live race" };
  if (!day) return { title: "Practice", subtitle: seed ? `Seed ${seed}` : page.title };
  const date = new Date(day).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  return { title: "Daily", subtitle: `${date} · ${ranked ? "Ranked" : "Unranked"}` };
}

/** @param {Run} run @param {import("./game.js").Game} game */
function onwardsFrom(run, game) {
  if (run.day) {
    const query = new URLSearchParams({
      game: run.game,
      ...(run.ranked && { around: run.player }),
    });
    const board = linkButton("Leaderboard", siteAddress(`days/${run.day}?${query}`), "primary");
    return [board, linkButton("Play again", playAddress(`/daily?day=${run.day}&again=1`))];
  }
  if (game.practice) return game.practice.onwards(run);
  const again = playAddress(`?${new URLSearchParams({ seed: run.seed ?? "", again: "1" })}`);
  return [
    linkButton("New deal", playAddress("?again=1"), "primary"),
    ...(run.seed ? [linkButton("Same deal", again)] : []),
    linkButton("Today’s daily", playAddress("/daily")),
  ];
}
