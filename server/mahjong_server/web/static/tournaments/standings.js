// The standings on a tournament's page: each round's points lead to its replay.

import { counted } from "../figures.js";
import { byId, element, find, playerAddress, setText, siteAddress } from "../page.js";
import { fillPlace, ordinal } from "../rooms/racers.js";
import { Roster } from "../rooms/roster.js";

/**
 * @import { Entrant, RoundScore } from "../wire.js"
 * @import { LiveTournament } from "./live_tournament.js"
 */

const MOST_IN_FULL = 4;

const roster = new Roster(byId("standings"), byId("entrant", HTMLTemplateElement));
/** @type {WeakMap<HTMLElement, string>} What each row was last drawn from. */
const drawn = new WeakMap();

/** @param {LiveTournament} live */
export function showStandings(live) {
  const { standings, tournament } = live;
  const { entrants, rounds_played: played } = tournament;
  roster.list.classList.toggle("unscored", !played);
  roster.list.classList.toggle("long", played > MOST_IN_FULL);
  roster.show(standings, (row, entrant) => {
    const source = JSON.stringify([entrant, live.you?.name, live.isTakingPart, live.isOver]);
    if (drawn.get(row) !== source) fillEntrant(row, entrant, live);
    drawn.set(row, source);
  });
  const heading = `${played ? "Standings" : "Players"} · ${entrants}`;
  setText(byId("head-count"), entrants ? heading : live.isOver ? "" : "Nobody has joined yet");
  byId("show-all").hidden = standings.length >= entrants;
  setText(byId("show-all"), `Show all ${entrants}`);
}

/**
 * @param {HTMLElement} row
 * @param {Entrant} entrant
 * @param {LiveTournament} live
 */
function fillEntrant(row, { rank, name, points, here, has_left, rounds }, live) {
  const isOwn = name === live.you?.name;
  const absence = live.isOver || here ? "" : has_left ? "Left" : "Away";
  row.classList.toggle("own", isOwn);
  fillPlace(row, rank, points > 0);
  find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
  setText(find(row, "small"), [isOwn && "You", absence].filter(Boolean).join(" · "));
  setText(find(row, ".points span"), points);
  const scores = find(row, ".rounds");
  const focused = [...scores.children].indexOf(document.activeElement ?? row);
  const cells = rounds.map(scoreCell);
  scores.replaceChildren(...cells);
  cells[focused]?.focus({ preventScroll: true });
  // A player who left this page would not be dealt into the next round.
  for (const link of row.querySelectorAll("a")) link.target = live.isTakingPart ? "_blank" : "";
}

/** @param {RoundScore} score @param {number} index */
function scoreCell({ place, points, dropped, run_id, figure }, index) {
  const facts = [place && ordinal(place), figure, counted(points, "point"), dropped && "dropped"];
  const summary = `Round ${index + 1}: ${facts.filter(Boolean).join(", ")}`;
  const shown = [
    element("i", "", `R${index + 1}`),
    element(dropped ? "s" : "b", "", String(points)),
    element("span", "figure", figure),
  ];
  for (const part of shown) part.ariaHidden = "true";
  const spoken = element("span", "unseen", run_id ? `${summary}. Watch the replay` : summary);
  const cell = element(run_id ? "a" : "span", place === 1 ? "won" : "", ...shown, spoken);
  if (run_id) cell.setAttribute("href", siteAddress(`runs/${run_id}`));
  return Object.assign(cell, { title: spoken.textContent });
}
