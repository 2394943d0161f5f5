// The small tables of the rules page.

import { findAll } from "../../page.js";
import { Board } from "../solitaire.js";
import { start, view } from "./rules.js";

for (const holder of findAll(document, "[data-deal]"))
  new Board(holder).show(view(start(JSON.parse(holder.dataset.deal ?? "{}"))));
