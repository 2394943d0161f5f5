// A result in the server's words.

import { request } from "../requests.js";

/**
 * @typedef {{tickets: number, purse: string, streak: number, achievements: {name: string, tier: string}[]}} Reward
 * @typedef {object} Scorecard
 * @property {string} heading
 * @property {[string, string][]} lines
 * @property {number} score
 * @property {string} note
 * @property {string | null} standing
 * @property {{text: string, is_good: boolean}[]} remarks
 * @property {boolean} can_solve_par
 * @property {string | null} share
 * @property {string | null} challenge
 * @property {Reward | null} reward
 */

/**
 * Null if the server gives none.
 * @param {string | object} of A run's id, or the position and time of a game that is not stored.
 * @param {boolean} [solvePar] Waits for the solver's par, which takes a second.
 * @returns {Promise<Scorecard | null>}
 */
export function fetchScorecard(of, solvePar = false) {
  const query = solvePar ? "?solve_par=true" : "";
  const asking =
    typeof of === "string"
      ? request(`runs/${of}/scorecard${query}`)
      : request(`scorecards${query}`, { body: of });
  return asking.then((response) => response.json()).catch(() => null);
}
