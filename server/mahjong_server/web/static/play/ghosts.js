// A ghost to race: someone else's run, or your own best, kept level with your clock.

import { counted } from "../figures.js";
import { element, isolated, setText } from "../page.js";
import { request } from "../requests.js";
import { loadSheet } from "./game.js";
import { recall, remember } from "./storage.js";

/**
 * @import { Playing } from "./play_run.js"
 * @typedef {{kind: string, name: string, run_id: string, same_deal: boolean, pace: [number, number][]}} Ghost
 */

const STEP_MS = 200;
const NONE = "none";

/** @param {Ghost} ghost */
const keyOf = ({ kind, name }) => (kind === "friend" ? `friend:${name}` : kind);
/** @param {Ghost} ghost */
const labelOf = ({ kind, name }) =>
  ({ leader: `Leader: ${isolated(name)}`, best: "Your best" })[kind] ?? name;

/** @param {number} tiles */
const leadText = (tiles) =>
  tiles ? `${counted(Math.abs(tiles), "tile")} ${tiles > 0 ? "ahead" : "behind"}` : "Level";

/**
 * In a retry, the run that it was made from comes first. A visitor has no other.
 * @param {import("./live_run.js").Run} run
 */
async function ghostsOf({ id, retry_of }) {
  /** @param {string} path */
  const ask = async (path) => (await request(path)).json();
  /** @type {[Ghost[], {ghost: Ghost | null} | null]} */
  const [others, challenge] = await Promise.all([
    id ? ask(`runs/${id}/ghosts`) : [],
    retry_of ? ask(`runs/${encodeURIComponent(retry_of)}/challenge`).catch(() => null) : null,
  ]);
  const first = challenge?.ghost;
  if (!first) return others;
  return [
    first,
    ...others.filter((one) => one.run_id !== first.run_id && keyOf(one) !== keyOf(first)),
  ];
}

/** @param {Playing} playing */
export async function offerGhosts(playing) {
  const { live, shell, game } = playing;
  const full = game.rules.remaining(game.rules.start(live.run.deal, game.spec));
  const ghosts = await ghostsOf(live.run);
  if (!ghosts.length) return;
  await loadSheet("play/ghosts.css");
  if (shell.signal.aborted) return;

  const options = ghosts.map((ghost) => new Option(labelOf(ghost), keyOf(ghost)));
  const choice = element("select", "", ...options, new Option("No ghost", NONE));
  choice.setAttribute("aria-label", "Ghost to race");
  // Whoever follows a link has come for its ghost, whichever they usually race.
  const usual = live.run.retry_of ? 0 : [...ghosts.map(keyOf), NONE].indexOf(recall("ghost"));
  choice.selectedIndex = Math.max(0, usual);
  const [lead, bar, picture] = [
    element("strong", ""),
    element("i", ""),
    element("div", "play-ghost-board"),
  ];
  const meter = element("div", "play-meter", bar);
  picture.setAttribute("aria-hidden", "true");
  shell.side.prepend(element("div", "play-ghost", choice, lead, meter, picture));

  /** @type {((ms: number) => void) | null} */
  let showBoard = null;
  function show() {
    const ghost = ghosts[choice.selectedIndex];
    lead.hidden = meter.hidden = !ghost;
    if (!ghost) return;
    const ms = live.clock.elapsedMs;
    const [, theirs] = (ms && ghost.pace.findLast(([at]) => at <= ms)) || ghost.pace[0];
    setText(lead, leadText(theirs - live.remaining));
    lead.className = theirs < live.remaining ? "behind" : "";
    bar.style.scale = `${Math.min(1, theirs / full)} 1`;
    showBoard?.(ms);
  }

  async function choose() {
    const ghost = ghosts[choice.selectedIndex];
    showBoard = null;
    picture.replaceChildren();
    show();
    if (!ghost?.same_deal || live.run.ranked) return; // In a ranked run, its moves would be help.
    const run = await request(`runs/${ghost.run_id}`).then(
      (response) => response.json(),
      () => null,
    );
    if (run && ghost === ghosts[choice.selectedIndex]) showBoard = replayIn(picture, run, playing);
  }

  choice.addEventListener("change", () => {
    remember("ghost", choice.value);
    choose();
  });
  const timer = setInterval(show, STEP_MS);
  shell.signal.addEventListener("abort", () => clearInterval(timer));
  await choose();
}

/**
 * Makes a small board, and answers with the function that shows it at a time.
 * @param {HTMLElement} holder @param {import("./live_run.js").Run} run @param {Playing} playing
 */
function replayIn(holder, { deal, moves, times_ms }, { game: { rules, spec, Board } }) {
  const states = [rules.start(deal, spec)];
  for (const move of moves) states.push(rules.play(states.at(-1), move) ?? states.at(-1));
  holder.replaceChildren();
  const board = new Board(holder, spec);
  let shown = -1;
  return (/** @type {number} */ ms) => {
    const made = times_ms.filter((at) => at < ms).length;
    if (made !== shown) board.show(rules.view(states[made]));
    shown = made;
  };
}
