// Sheets that open over the board.

import { element } from "../page.js";
import { button } from "./shell.js";

/**
 * A dialog that is not yet open. It is put beside the screen, so that it has the page's colours.
 * @param {HTMLElement} screen @param {string} label
 */
export function sheet(screen, label) {
  const dialog = element("dialog", "play-sheet");
  dialog.setAttribute("aria-label", label);
  screen.after(dialog);
  return dialog;
}

/**
 * @param {import("./play_run.js").Playing} playing
 * @returns {Promise<boolean>}
 */
export function confirmResigning({ shell, live: { run }, game }) {
  const cost = run.ranked
    ? "It is your one ranked try today, and it will rank below every finished run."
    : "Every tile still out is counted.";
  const own = game.spec.resigning?.[run.ranked ? "ranked" : "unranked"];
  const dialog = sheet(shell.root, "Resign?");
  const answers = [
    button("Keep playing", () => dialog.close(), "primary"),
    button("Resign", () => dialog.close("yes")),
  ];
  const question = element(
    "div",
    "",
    element("h2", "", "Resign?"),
    element("p", "", own ?? `${cost} The clock runs on while you decide.`),
    element("div", "play-choices", ...answers),
  );
  dialog.append(question);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    });
  });
}
