// Sheets that open over the board.

import { element } from "../page.js";
import { button } from "./shell.js";

/** @import { Run } from "./live_run.js" */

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
 * @param {HTMLElement} screen @param {Run} run
 * @returns {Promise<boolean>}
 */
export function confirmResigning(screen, run) {
  const cost = run.ranked
    ? "It is your one ranked try today, and it will rank below every finished run."
    : "Every tile still out is counted.";
  const dialog = sheet(screen, "Resign?");
  const answers = [
    button("Keep playing", () => dialog.close(), "primary"),
    button("Resign", () => dialog.close("yes")),
  ];
  const question = element(
    "div",
    "",
    element("h2", "", "Resign?"),
    element("p", "", `${cost} The clock runs on while you decide.`),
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
