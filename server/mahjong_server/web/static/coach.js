// The coach beside a replay. It can take seconds to answer, so nothing waits for it.

import { counted, secondsText } from "./figures.js";
import { drawPace } from "./pace_chart.js";
import { announce, byId, find, fromTemplate, messageOf, setText } from "./page.js";
import { request } from "./requests.js";

/** @import { Viewer } from "./viewer.js" */
/** @import { Coaching } from "./wire.js" */

/** @typedef {{ move: number, title: string, ms: number, text: string, better: string | null }} Moment */

/**
 * @param {string} path
 * @param {Viewer<unknown>} viewer
 */
export function askCoach(path, viewer) {
  async function ask() {
    byId("ask-again").hidden = true;
    setText(byId("verdict"), "The coach is studying this run…");
    try {
      show(await (await request(path)).json(), viewer);
    } catch (error) {
      setText(byId("verdict"), messageOf(error));
      byId("ask-again").hidden = false;
    }
  }
  byId("ask-again").addEventListener("click", ask);
  byId("coach").hidden = false;
  ask();
}

/**
 * @param {Coaching} coaching
 * @param {Viewer<unknown>} viewer
 */
function show({ moves, par, paces, pauses, lessons }, viewer) {
  const against = par ? ` Par, with no tile left, is ${par}.` : "";
  const note = lessons.length ? "" : " No one move stands out as costly.";
  setText(byId("verdict"), `${counted(moves, "move")}.${against}${note}`);
  /** @type {Moment[][]} */
  const [costly, slow] = [
    lessons.map((lesson) => ({ ...lesson, title: `Move ${lesson.move}`, ms: lesson.cost_ms })),
    pauses.map(({ move, ms }) => ({
      move,
      ms,
      title: `Before move ${move}`,
      text: "",
      better: null,
    })),
  ];
  const moments = [...costly, ...slow];

  /** @param {Moment} moment */
  function open(moment) {
    const next = moments[(moments.indexOf(moment) + 1) % moments.length];
    Object.assign(byId("next-advice"), { hidden: next === moment, onclick: () => open(next) });
    advise(moment, viewer);
  }

  list("lessons", costly, open);
  list("pauses", slow, open);
  if (location.hash === "#coach" && moments.length) open(moments[0]);
  if (paces[0].elapsed_ms) drawPace(paces, lessons, viewer, (index) => open(costly[index]));
}

/**
 * Shows the position with the advice beside it, since on a phone the coach's list is far below.
 * @param {Moment} moment
 * @param {Viewer<unknown>} viewer
 */
function advise({ move, title, ms, text, better }, viewer) {
  const words = text || `The clock ran for ${secondsText(ms)} before this move.`;
  viewer.showBefore(move, better);
  setText(byId("advice-title"), title);
  setText(byId("advice-cost"), text && `+${secondsText(ms)}`);
  setText(byId("advice-text"), words);
  byId("advice-better").hidden = !better;
  aimRetry(document.getElementById("retry"), move);
  byId("advice").hidden = false;
  announce(`${title}. ${words}`);
  for (const id of ["board", "advice"]) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} id
 * @param {Moment[]} moments
 * @param {(moment: Moment) => void} open
 */
function list(id, moments, open) {
  const rows = moments.map((moment) => {
    const row = fromTemplate(byId("moment", HTMLTemplateElement));
    setText(find(row, ".jump span"), moment.title);
    setText(find(row, ".jump strong"), secondsText(moment.ms));
    setText(find(row, "p"), moment.text);
    row.querySelector("code")?.append(` ${moment.move}`);
    aimRetry(row.querySelector("a.retry"), moment.move);
    find(row, ".jump").addEventListener("click", () => open(moment));
    return row;
  });
  byId(id).hidden = !rows.length;
  find(byId(id), "ol").replaceChildren(...rows);
}

/**
 * @param {Element | null} link Absent for a game that is not played in the browser.
 * @param {number} move
 */
function aimRetry(link, move) {
  if (!(link instanceof HTMLAnchorElement)) return;
  const address = new URL(link.href);
  address.searchParams.set("move", String(move));
  link.href = address.href;
}
