// A run that anyone may watch.

import { showTrouble } from "./page.js";
import { openViewer } from "./viewer.js";

openViewer().catch((error) => showTrouble(error.message));
