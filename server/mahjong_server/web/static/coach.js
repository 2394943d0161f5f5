// The coach beside a replay. It can take seconds to answer, so nothing waits for it.

import { counted, secondsText } from "./figures.js";
import { drawPace } from "./pace_chart.js";
import { byId, fromTemplate, setText } from "./page.js";
import { request } from "./requests.js";

export function askCoach(path, token, viewer) {
  async function ask() {
    byId("ask-again").hidden = true;
    setText(byId("verdict"), "The coach is studying this run…");
    try {
      show(await (await request(path, { token })).json(), viewer);
    } catch (error) {
      setText(byId("verdict"), error.message);
      byId("ask-again").hidden = false;
    }
  }
  byId("ask-again").addEventListener("click", ask);
  byId("coach").hidden = false;
  ask();
}

function show({ moves, par, paces, pauses, lessons }, viewer) {
  const against = par ? ` Par, for a full clear, is ${par}.` : "";
  const note = lessons.length ? "" : " No one move stands out as costly.";
  setText(byId("verdict"), `${counted(moves, "move")}.${against}${note}`);
  list("lessons", lessons.map(({ move, cost_ms, text }) => moment(viewer, move, `Move ${move}`, cost_ms, text)));
  list("pauses", pauses.map(({ move, ms }) => moment(viewer, move, `Before move ${move}`, ms, "")));
  if (paces[0].elapsed_ms) drawPace(paces, lessons, viewer);
}

function list(id, moments) {
  byId(id).hidden = !moments.length;
  byId(id).querySelector("ol").replaceChildren(...moments);
}

function moment(viewer, move, title, ms, text) {
  const row = fromTemplate(byId("moment"));
  setText(row.querySelector(".jump span"), title);
  setText(row.querySelector(".jump strong"), secondsText(ms));
  setText(row.querySelector("p"), text);
  row.querySelector("code").append(` ${move}`);
  row.querySelector(".jump").addEventListener("click", () => viewer.showBefore(move));
  return row;
}
