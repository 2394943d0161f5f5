// Which tiles are free and which match. There is no solver here. A test holds it to the engine.

/**
 * @typedef {[x: number, y: number, z: number]} Place In half tiles, and layers.
 * @typedef {(string | null)[]} Faces One for each place, with null where the tile has gone.
 * @typedef {{layout: string, places: Place[], faces: string[], par_ms: number}} Deal
 * @typedef {{above: number[], left: number[], right: number[]}} Blockers
 * @typedef {object} State
 * @property {Deal} deal
 * @property {Blockers[]} blockers
 * @property {Faces} faces
 * @property {Faces[]} history The table before each match and shuffle that still stands.
 * @property {number} matches Undone ones included.
 * @property {number} hints
 * @property {number} shuffles
 * @property {boolean} isRewindPaid Whether the last move on the table was a hint.
 * @property {boolean} isPaused
 */

export const version = 1;

const MOVE = /^(?:take( (0|[1-9]\d*)){2}|rewind [1-9]\d*|shuffle( \d[a-z])+|undo|hint)$/;

/** @param {Deal} deal @returns {State} */
export function start(deal) {
  const counts = { matches: 0, hints: 0, shuffles: 0, isRewindPaid: false, isPaused: false };
  return { deal, blockers: blockersOf(deal.places), faces: deal.faces, history: [], ...counts };
}

/** @param {State} state @param {string} move @returns {State | null} */
export function play(state, move) {
  if (isOver(state) || state.isPaused !== (move === "resume")) return null;
  if (move === "pause" || move === "resume") return { ...state, isPaused: !state.isPaused };
  if (!MOVE.test(move)) return null;
  const [verb, ...words] = move.split(" ");
  if (verb === "take") return take(state, Number(words[0]), Number(words[1]));
  if (verb === "shuffle") return shuffle(state, words);
  if (verb === "undo") return back(state, 1, 0);
  if (verb === "rewind") return back(state, Number(words[0]), state.isRewindPaid ? 0 : 1);
  return { ...state, hints: state.hints + 1, isRewindPaid: true };
}

/** @param {State} state */
export const remaining = ({ faces }) => faces.filter(Boolean).length;
/** @param {State} state */
export const isOver = ({ faces }) => !faces.some(Boolean);

/** @param {State} state */
export const view = (state) => ({
  layout: state.deal.layout,
  places: state.deal.places,
  faces: state.faces,
  free: freePlaces(state),
  tiles_left: remaining(state),
});

/** @param {State} state @param {number} place */
export function isFree({ faces, blockers }, place) {
  if (!faces[place]) return false;
  const { above, left, right } = blockers[place];
  /** @param {number[]} others */
  const holds = (others) => others.some((other) => faces[other]);
  return !holds(above) && !(holds(left) && holds(right));
}

/** @param {State} state */
export const freePlaces = (state) => [...state.faces.keys()].filter((at) => isFree(state, at));

/** @param {State} state */
export function openPairs(state) {
  const groups = freePlaces(state).map((place) => groupOf(state.faces[place]));
  const later = groups.map((group, index) => groups.slice(index + 1).filter((it) => it === group));
  return later.flat().length;
}

/**
 * Faces of one group match: a face's own copies, the flowers, or the seasons.
 * @param {string | null} face
 */
function groupOf(face) {
  if (face?.[1] !== "f") return face;
  return Number(face[0]) <= 4 ? "flowers" : "seasons";
}

/** @param {State} state @param {number} first @param {number} second */
function take(state, first, second) {
  if (first === second || !isFree(state, first) || !isFree(state, second)) return null;
  if (groupOf(state.faces[first]) !== groupOf(state.faces[second])) return null;
  const faces = state.faces.map((face, place) => ([first, second].includes(place) ? null : face));
  return { ...onward(state, faces), matches: state.matches + 1 };
}

/** @param {State} state @param {string[]} dealt */
function shuffle(state, dealt) {
  if (String([...dealt].sort()) !== String(state.faces.filter(Boolean).sort())) return null;
  let next = 0;
  const faces = state.faces.map((face) => face && dealt[next++]);
  return { ...onward(state, faces), shuffles: state.shuffles + 1 };
}

/** @param {State} state @param {Faces} faces */
function onward(state, faces) {
  return { ...state, faces, history: [...state.history, state.faces], isRewindPaid: false };
}

/** @param {State} state @param {number} steps @param {number} hints */
function back(state, steps, hints) {
  const kept = state.history.length - steps;
  if (kept < 0) return null;
  const [faces, history] = [state.history[kept], state.history.slice(0, kept)];
  return { ...state, faces, history, hints: state.hints + hints, isRewindPaid: false };
}

/** @param {Place[]} places */
function blockersOf(places) {
  return places.map(([x, y, z]) => {
    /** @type {Blockers} */
    const found = { above: [], left: [], right: [] };
    places.forEach((other, index) => {
      const [across, down, up] = [other[0] - x, other[1] - y, other[2] - z];
      if (Math.abs(down) > 1) return;
      if (up > 0 && Math.abs(across) <= 1) found.above.push(index);
      if (up === 0 && Math.abs(across) === 2) found[across < 0 ? "left" : "right"].push(index);
    });
    return found;
  });
}
