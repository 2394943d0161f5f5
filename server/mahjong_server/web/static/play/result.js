// A run's result. Its words are the server's, and it says "Saved" only once the server has.

import { clockText, counted } from "../figures.js";
import { element, figureLine, playerLink, setText, siteAddress } from "../page.js";
import { request } from "../requests.js";
import { shareButton } from "../share.js";
import { sheet } from "./dialog.js";
import { positionOf } from "./live_run.js";
import { fetchScorecard } from "./scorecard.js";
import { button, linkButton } from "./shell.js";

/**
 * @import { Playing } from "./play_run.js"
 * @import { Reward, Scorecard } from "./scorecard.js"
 */

const LAST_CLAIM_MS = 750;
const IGNORE_INPUT_MS = 400; // A fast player is still swiping when the game ends.
const RETRY_MS = 3000;
const NEIGHBOURS = 3;

/**
 * @param {Playing} playing
 * @param {HTMLElement[]} onwards What to do next, the likeliest first.
 */
export function showResult(playing, onwards) {
  const { live, shell } = playing;
  const { run } = live;
  const dialog = sheet(shell.root, "Result");
  const heading = Object.assign(element("h2", "", "Game over"), { tabIndex: -1, autofocus: true });
  const figure = element("p", "play-figure", clockText(live.clock.elapsedMs, 2));
  const [lines, note, standing] = [
    element("dl", "play-lines"),
    element("p", "play-note"),
    element("div", "play-standing"),
  ];
  const [extras, remarks] = [element("div", "play-choices"), element("ul", "play-remarks")];
  const close = button("×", () => dialog.close(), "square play-close");
  close.setAttribute("aria-label", "See the board");
  note.setAttribute("role", "status");
  const top = element("div", "play-outcome", heading, figure, remarks, lines, note);
  const next = element("div", "play-next", element("div", "play-choices", ...onwards), extras);
  const challenges = next.appendChild(element("div", "play-choices"));
  if (run.retry_of) {
    const again = new URLSearchParams({ retry: run.retry_of, move: "1", again: "1" });
    challenges.append(linkButton("Rematch", siteAddress(`play/${run.game}?${again}`)));
  }
  dialog.append(close, element("div", "", top, standing, next));
  dialog.classList.add("play-result");

  let shared = "";

  /** What the solver's par changes. @param {Scorecard | null} card */
  function showRemarks(card) {
    if (!card) return;
    shared = card.share ?? "";
    remarks.replaceChildren(
      ...card.remarks.map((each) => element("li", each.is_good ? "good" : "", each.text)),
    );
  }

  async function showScorecard() {
    const ended = run.id ?? { ...positionOf(live), elapsed_ms: live.clock.elapsedMs };
    const card = await fetchScorecard(ended);
    if (!card && !run.id) setText(note, "The score will follow when the server can be reached.");
    if (!card) return shell.signal.aborted || setTimeout(showScorecard, RETRY_MS);
    const [label, total] = card.lines[card.lines.length - 1];
    setText(heading, card.heading);
    figure.replaceChildren(element("small", "", label), total);
    const score = card.score.toLocaleString("en");
    const hasScore = live.ended === "played" && score !== total;
    const parts = [...card.lines.slice(0, -1), ...(hasScore ? [["Score", score]] : [])];
    lines.replaceChildren(...parts.map(([name, value]) => figureLine(name, value)));
    setText(note, card.note);
    showRemarks(card);
    if (card.can_solve_par && !shell.signal.aborted) fetchScorecard(ended, true).then(showRemarks);
    if (card.share) extras.append(shareButton(() => shared));
    if (card.challenge) {
      const link = new URL(siteAddress(`beat/${run.id}`), location.href);
      challenges.append(shareButton(() => link.href, card.challenge));
    }
    if (card.standing) standing.append(element("h3", "", card.standing));
    if (card.reward) standing.append(rewardLine(card.reward));
    if (card.standing && run.day) standing.firstChild?.after(await neighbours(playing));
  }

  function showSaving() {
    if (!live.ended) return location.reload(); // The server has another account of the last moves.
    if (live.result) {
      live.removeEventListener("change", showSaving);
      setText(note, "Saved");
      note.classList.add("saved");
      const replay = siteAddress(`runs/${run.id}`);
      extras.append(linkButton("Replay", replay), linkButton("Coach", `${replay}#coach`));
      return showScorecard();
    }
    const isAway = ["offline", "replaced", "refused"].includes(live.status);
    setText(
      note,
      isAway ? "Not saved yet. Your moves are kept, and timed when they arrive." : "Saving…",
    );
  }

  if (run.id) {
    live.addEventListener("change", showSaving);
    showSaving();
  } else {
    showScorecard();
  }

  const open = () => dialog.isConnected && !dialog.open && dialog.showModal();
  shell.buttons.append(button("Result", open, "primary"));
  shell.signal.addEventListener("abort", () => dialog.remove());
  if (run.result || live.ended !== "played") return open();
  dialog.classList.add("untouchable");
  setTimeout(open, LAST_CLAIM_MS);
  setTimeout(() => dialog.classList.remove("untouchable"), LAST_CLAIM_MS + IGNORE_INPUT_MS);
}

/** @param {Playing} playing */
async function neighbours({ live: { run }, game }) {
  const query = new URLSearchParams({ around: run.player ?? "", limit: String(NEIGHBOURS) });
  /** @type {{entries: {rank: number, name: string, ended: string}[]}} */
  const { entries } = await request(`leaderboards/${run.game}/daily/${run.day}?${query}`)
    .then((response) => response.json())
    .catch(() => ({ entries: [] }));
  const rows = entries.map((entry) => {
    const rank = element(
      "span",
      entry.rank <= 3 && entry.ended === "played" ? `medal place-${entry.rank}` : "",
      entry.rank.toLocaleString("en"),
    );
    const row = element(
      "li",
      "",
      rank,
      playerLink(entry.name),
      element("b", "", game.resultText(entry)),
    );
    if (entry.name === run.player) row.setAttribute("aria-current", "true");
    return row;
  });
  return element("ol", "", ...rows);
}

/** @param {Reward} reward */
function rewardLine({ tickets, purse, streak, achievements }) {
  /** @param {string} emblem @param {string} text */
  function prize(emblem, text) {
    const src = new URL(`../emblems/${emblem}.svg`, import.meta.url).href;
    return element("li", "", Object.assign(new Image(24, 24), { src, alt: "" }), text);
  }
  const medals = achievements.map(({ tier, name }) => prize(tier, name));
  return element(
    "ul",
    "play-prizes",
    prize("ticket", `+${counted(tickets, "ticket")} · ${purse} · ${streak}-day streak`),
    ...medals,
  );
}
