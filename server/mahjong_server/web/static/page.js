// What every page has: addresses, local times, copy buttons, and a voice for screen readers.

const { root = "/", api = "/", players = "/" } = document.documentElement.dataset;
const LOCAL_TIME = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/**
 * The first element that matches. It must be there, and be of this class.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(within, selector, kind) {
  const found = within.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {Kind} */ (found);
}

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 */
export const byId = (id, kind) => find(document, `#${id}`, kind);

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export const findAll = (within, selector) =>
  [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} path */
export const siteAddress = (path) => root + path;
/** @param {string} path */
export const apiAddress = (path) => api + path;

/**
 * A profile, in this page's game.
 * @param {string} name
 */
export function playerAddress(name) {
  const address = new URL(players, location.href);
  address.searchParams.set("name", name);
  return address.href;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} name */
export const playerLink = (name) =>
  Object.assign(element("a", "name", element("bdi", "", name)), { href: playerAddress(name) });
export const botTag = (text = "Bot") => element("span", "tag bot", text);
/**
 * @param {string} label
 * @param {string | number} value
 */
export const figureLine = (label, value, className = "") =>
  element("div", className, element("dt", "", label), element("dd", "", String(value)));
/** @param {HTMLTemplateElement} template */
export const fromTemplate = (template) => document.importNode(find(template.content, "*"), true);

/**
 * Writing the same text again would undo a selection, and make a screen reader repeat it.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * Keeps a right-to-left name from reordering the words beside it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string} text */
export const announce = (text) => setText(byId("announcer"), text);
/** @param {string} text */
export const showTrouble = (text) => setText(byId("trouble"), text);

/** @param {ParentNode} within */
export function localiseTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
  }
}

/** @param {Element} source */
async function copy(source) {
  getSelection()?.selectAllChildren(source);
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
  if (!(button instanceof Element && button.matches(".copyable button"))) return;
  if (!button.previousElementSibling) return;
  button.textContent = (await copy(button.previousElementSibling)) ? "Copied" : "Selected";
  announce(button.textContent);
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
