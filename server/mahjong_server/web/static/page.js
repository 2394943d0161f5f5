// What every page has: addresses, local times, copy buttons, and a voice for screen readers.

const { root, api, players } = document.documentElement.dataset;
const LOCAL_TIME = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

export const byId = (id) => document.getElementById(id);
export const siteAddress = (path) => root + path;
export const apiAddress = (path) => api + path;

/** A profile, in this page's game. */
export function playerAddress(name) {
  const address = new URL(players, location.href);
  address.searchParams.set("name", name);
  return address.href;
}

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

export const playerLink = (name) => Object.assign(element("a", "name", element("bdi", "", name)), { href: playerAddress(name) });
export const botTag = (text = "Bot") => element("span", "tag bot", text);
export const figureLine = (label, value, className = "") => element("div", className, element("dt", "", label), element("dd", "", value));
export const fromTemplate = (template) => document.importNode(template.content.firstElementChild, true);

/** Writing the same text again would undo a selection, and make a screen reader repeat it. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** Keeps a right-to-left name from reordering the words beside it. */
export const isolated = (name) => `\u2068${name}\u2069`;

export const announce = (text) => setText(byId("announcer"), text);
export const showTrouble = (text) => setText(byId("trouble"), text);

export function localiseTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
  }
}

async function copy(source) {
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    return document.execCommand("copy"); // Plain HTTP, as on a home network, has no clipboard API.
  }
}

localiseTimes(document);
document.documentElement.classList.add("scripted");
document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".copyable button")) return;
  button.textContent = (await copy(button.previousElementSibling)) ? "Copied" : "Selected";
  announce(button.textContent);
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
