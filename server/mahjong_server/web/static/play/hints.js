// The Hint button. The server's solver gives a line, and it is marked for as long as it is followed.

import { messageOf } from "../page.js";
import { request } from "../requests.js";
import { onKeys } from "./keys.js";
import { positionOf } from "./live_run.js";
import { button } from "./shell.js";

/** @param {import("./play_run.js").Playing} playing */
export function offerHints({ live, shell, game }) {
  /** @type {{moves: string[], text: string, plan: object} | null} */
  let hint = null;
  /** @type {Map<string, string>} For each position on the way, the move to make there. */
  const ahead = new Map();
  /** @param {unknown} state */
  const keyOf = (state) => JSON.stringify(game.rules.view(state));

  function show() {
    const move = (!live.ended && ahead.size && ahead.get(keyOf(live.state))) || null;
    if (!move) ahead.clear();
    asking.hidden = live.ended !== null;
    shell.surface.suggest(move);
    shell.showTip(move && hint ? hint.text : null, move ? game.advise(move, live.state) : "");
  }

  async function ask() {
    if (asking.ariaBusy || !live.canPlay) return;
    asking.ariaBusy = "true";
    shell.showTip("Thinking…");
    let { state } = live;
    try {
      hint = await (
        await request("hints", { body: { ...positionOf(live), earlier: hint?.plan } })
      ).json();
      for (const move of hint?.moves ?? []) {
        ahead.set(keyOf(state), move);
        state = game.rules.play(state, move);
      }
      show();
    } catch (error) {
      shell.showTip(messageOf(error));
    }
    asking.ariaBusy = null;
  }

  const asking = button("Hint", ask);
  asking.hidden = live.ended !== null;
  shell.buttons.prepend(asking);
  live.addEventListener("change", show);
  onKeys({ h: ask }, shell.signal);
}
