// A run that this visitor may watch.

import { showTrouble } from "./page.js";
import { openRun } from "./run.js";

openRun().catch((error) => showTrouble(error.message));
