// The coach beside a replay. It can take seconds to answer, so nothing waits for it.

import { counted, secondsText } from "./figures.js";
import { drawPace } from "./pace_chart.js";
import { byId, find, fromTemplate, messageOf, setText } from "./page.js";
import { request } from "./requests.js";

/** @import { Viewer } from "./viewer.js" */
/** @import { Coaching } from "./wire.js" */

/**
 * @param {string} path
 * @param {string | undefined} token
 * @param {Viewer<unknown>} viewer
 */
export function askCoach(path, token, viewer) {
  async function ask() {
    byId("ask-again").hidden = true;
    setText(byId("verdict"), "The coach is studying this run…");
    try {
      show(await (await request(path, { token })).json(), viewer);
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
  const against = par ? ` Par, for a full clear, is ${par}.` : "";
  const note = lessons.length ? "" : " No one move stands out as costly.";
  setText(byId("verdict"), `${counted(moves, "move")}.${against}${note}`);
  list(
    "lessons",
    lessons.map(({ move, cost_ms, text }) => moment(viewer, move, `Move ${move}`, cost_ms, text)),
  );
  list(
    "pauses",
    pauses.map(({ move, ms }) => moment(viewer, move, `Before move ${move}`, ms, "")),
  );
  if (paces[0].elapsed_ms) drawPace(paces, lessons, viewer);
}

/**
 * @param {string} id
 * @param {Element[]} moments
 */
function list(id, moments) {
  byId(id).hidden = !moments.length;
  find(byId(id), "ol").replaceChildren(...moments);
}

/**
 * @param {Viewer<unknown>} viewer
 * @param {number} move
 * @param {string} title
 * @param {number} ms
 * @param {string} text
 */
function moment(viewer, move, title, ms, text) {
  const row = fromTemplate(byId("moment", HTMLTemplateElement));
  setText(find(row, ".jump span"), title);
  setText(find(row, ".jump strong"), secondsText(ms));
  setText(find(row, "p"), text);
  find(row, "code").append(` ${move}`);
  find(row, ".jump").addEventListener("click", () => viewer.showBefore(move));
  return row;
}
