// `<local-date>` shows its instant in the reader's own zone, however it comes onto the page.

import { element } from "../page.js";

/** @type {Intl.DateTimeFormatOptions} */
const HOUR = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  day: { day: "numeric", month: "short", year: "numeric" },
  short: { weekday: "short", day: "numeric", month: "short", year: "numeric", ...HOUR },
  long: { weekday: "long", day: "numeric", month: "long", year: "numeric", ...HOUR },
};

/** @param {Date} date @param {string} style */
export const dateText = (date, style) => date.toLocaleString("en-GB", STYLES[style]);

class LocalDate extends HTMLElement {
  connectedCallback() {
    const { instant = "", style = "" } = this.dataset;
    const date = new Date(instant);
    if (style !== "leaf") return this.replaceChildren(dateText(date, style));
    // A calendar's leaf only repeats the date that is written beside it.
    this.ariaHidden = "true";
    const month = date.toLocaleString("en", { month: "short" });
    this.replaceChildren(element("span", "", month), element("b", "", String(date.getDate())));
  }
}

customElements.define("local-date", LocalDate);
