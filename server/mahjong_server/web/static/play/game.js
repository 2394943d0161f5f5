// What the shell needs of a game. `boards/<kind>/play.js` supplies it, styled by `boards/<kind>.css`.

/**
 * @import { LiveRun, Run } from "./live_run.js"
 * @import { Playing } from "./play_run.js"
 * @typedef {{kind: string, [size: string]: any}} Spec The kind of board, and that kind's sizes.
 *
 * @typedef {object} Rules They touch no DOM, and a state never changes.
 * @property {number} version
 * @property {(deal: any, spec: any) => any} start
 * @property {(state: any, move: string) => any} play Answers null to a move that is not allowed.
 * @property {(state: any) => boolean} isOver
 * @property {(state: any) => number} remaining
 * @property {(state: any) => any} view
 *
 * @typedef {object} Host What a surface may ask of whoever shows it.
 * @property {() => boolean} canPlay
 * @property {(move: string) => boolean} play If the move is made, `advance` is called before it returns.
 * @property {(cue: string, afterMs?: number) => void} sound
 * @property {(text: string) => void} say For screen readers.
 * @property {AbortSignal} signal Aborts when the surface is taken away.
 *
 * @typedef {object} Surface A board that takes moves.
 * @property {number} aspect Its width over its height.
 * @property {HTMLElement} extra Shown beside it, where there is room.
 * @property {(state: any) => void} show
 * @property {(move: string, state: any) => void} advance
 * @property {(move: string | null) => void} suggest
 * @property {() => void} [focus] Gives it the keyboard.
 *
 * @typedef {object} Game
 * @property {Spec} spec
 * @property {Rules} rules
 * @property {new (holder: HTMLElement, spec: any, host: Host) => Surface} Surface
 * @property {new (holder: HTMLElement, spec: any) => {show(view: any, move?: string | null, animated?: boolean): void}} Board
 * @property {(result: any) => string} resultText The figure by which a result ranks.
 * @property {{touch: string, keys: string}} tips
 * @property {(state: any) => string} detail A few words under the count of what is left.
 * @property {(move: string, state: any) => string} advise A hinted move, in words.
 * @property {typeof LiveRun} [LiveRun] Its own kind of run.
 * @property {(playing: Playing) => void} [equip] Adds its own controls to the shell.
 * @property {boolean} [hasOwnHints]
 * @property {number} [clockDecimals]
 * @property {(state: any) => string} [underClock] In place of the count of moves.
 * @property {{title(run: Run): {title: string}, onwards(run: Run): HTMLElement[]}} [practice]
 */

/**
 * @param {Spec} spec
 * @returns {Promise<Game>}
 */
export async function loadPlayable(spec) {
  const sheets = ["play/shell.css", "play/sheets.css", `boards/${spec.kind}.css`].map(loadSheet);
  const [game] = await Promise.all([import(`../boards/${spec.kind}/play.js`), ...sheets]);
  return { ...game, spec };
}

/** @param {string} name */
export async function loadSheet(name) {
  const { href } = new URL(`../${name}`, import.meta.url);
  if ([...document.querySelectorAll("link")].some((link) => link.href === href)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  await new Promise((settle) => {
    link.onload = link.onerror = settle;
    document.head.append(link);
  });
}
