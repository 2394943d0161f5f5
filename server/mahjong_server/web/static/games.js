// A game is drawn by `boards/<kind>.js` and styled by `boards/<kind>.css`.
// The page holds each game's spec: its kind of board, and that board's sizes.

import { find } from "./page.js";

/** @import { Result } from "./wire.js" */

/** @typedef {{ kind: string, remaining_at_start: number }} BoardSpec */

/**
 * @template View
 * @typedef {{
 *   show(view: View, move?: string | null, animated?: boolean): void,
 *   point?(move: string): void,
 *   suggest?(move: string | null): void,
 * }} Board
 */

/**
 * @template View
 * @typedef {object} Wording
 * @property {(move: string, view: View, before: View) => string} describe
 * @property {(remaining: number) => string} remainingText
 */

/**
 * @typedef {Wording<unknown> & {
 *   spec: BoardSpec,
 *   Board: new (holder: HTMLElement, spec: BoardSpec, options?: { coordinates: boolean }) => Board<unknown>,
 *   resultText(result: Result): string,
 * }} Game
 */

/**
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  const spec = JSON.parse(find(document, "[data-board-specs]").dataset.boardSpecs ?? "{}")[name];
  const sheet = document.createElement("link");
  Object.assign(sheet, {
    rel: "stylesheet",
    href: new URL(`boards/${spec.kind}.css`, import.meta.url),
  });
  const styled = new Promise((settle) => Object.assign(sheet, { onload: settle, onerror: settle }));
  document.head.append(sheet);
  const [game] = await Promise.all([import(`./boards/${spec.kind}.js`), styled]);
  game.preload?.();
  return { ...game, spec };
}
