// Mahjong Solitaire as the shell plays it.

import { clockText } from "../../figures.js";
import { PausableRun } from "../../play/pausable_run.js";
import { Board, resultText } from "../solitaire.js";
import { equip } from "./controls.js";
import * as rules from "./rules.js";
import { advise, pairsText, Surface } from "./surface.js";
import * as practice from "./tables.js";

export {
  advise,
  Board,
  equip,
  PausableRun as LiveRun,
  pairsText as detail,
  practice,
  resultText,
  rules,
  Surface,
};

export const hasOwnHints = true;
export const clockDecimals = 0;

export const tips = {
  touch: "Tap two free tiles that match. Blocked tiles are darker.",
  keys: "Click two free tiles that match. Arrows and Space pick. U undo, H hint, S shuffle, P pause.",
};

/** @param {import("./rules.js").State} state */
export const underClock = ({ deal }) => `Par ${clockText(deal.par_ms)}`;
