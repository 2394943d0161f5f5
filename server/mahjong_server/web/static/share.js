// Shares a result: by a phone's share sheet, or else by the clipboard.
// A button with `data-share="RUN"` needs only this script. The text appears after its parent.

import { announce, element, messageOf, setText } from "./page.js";
import { request } from "./requests.js";

const LABEL_MS = 2500;

const styles = new URL("share.css", import.meta.url);
document.head.append(Object.assign(element("link", ""), { rel: "stylesheet", href: styles }));

/** @param {() => string} text Asked at each press. @param {string} [label] */
export function shareButton(text, label = "Share") {
  const button = Object.assign(element("button", "", label), { type: "button" });
  button.addEventListener("click", () => share(text(), button, label));
  return button;
}

/**
 * Plain http has neither a share sheet nor a clipboard, so the text is shown too, and selected.
 * @param {string} text
 * @param {HTMLElement} button
 */
async function share(text, button, label = "Share") {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const failure = await navigator.share({ text }).catch((error) => error);
    if (!failure || failure.name === "AbortError") return;
  }
  getSelection()?.selectAllChildren(showBelow(button, text));
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  setText(button, written || document.execCommand("copy") ? "Copied" : "Selected");
  announce(button.textContent);
  setTimeout(() => setText(button, label), LABEL_MS);
}

/** @param {HTMLElement} button @param {string} text */
function showBelow(button, text) {
  document.querySelector(".share-text")?.remove();
  const shown = element("pre", "share-text", text);
  button.parentElement?.after(shown);
  shown.scrollIntoView({ block: "nearest" });
  return shown;
}

// The text is fetched at each press, since places change all day.
document.addEventListener("click", async ({ target: button }) => {
  if (!(button instanceof HTMLElement && button.dataset.share)) return;
  try {
    const card = await (
      await request(`runs/${button.dataset.share}/scorecard?solve_par=true`)
    ).json();
    await share(card.share, button);
  } catch (error) {
    announce(showBelow(button, messageOf(error)).textContent);
  }
});
