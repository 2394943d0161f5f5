// The line and the figure at the top of the felt.

import { byId, setText } from "../page.js";

/**
 * @param {string} kind
 * @param {string} line
 * @param {string | number} [figure]
 */
export function showBanner(kind, line, figure = "") {
  byId("banner").className = `banner ${kind}`;
  setText(byId("phase"), line);
  setText(byId("timer"), figure);
}
