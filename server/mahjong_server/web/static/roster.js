// A list with a row for each name. Rows are kept and not rebuilt, so focus and clicks survive.

import { fromTemplate } from "./page.js";

export class Roster {
  #rows = new Map();

  constructor(list, template) {
    Object.assign(this, { list, template });
  }

  /** `fill` is called with each row, its person and its index. */
  show(people, fill) {
    const focused = document.activeElement;
    const names = new Set(people.map((person) => person.name));
    for (const [name, row] of this.#rows) {
      if (names.has(name)) continue;
      row.remove();
      this.#rows.delete(name);
    }
    people.forEach((person, index) => {
      const row = this.#rows.get(person.name) ?? this.#add(person);
      if (this.list.children[index] !== row) this.list.insertBefore(row, this.list.children[index] ?? null);
      fill(row, person, index);
    });
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  #add({ name, bot }) {
    const row = fromTemplate(this.template);
    row.querySelector(".bot").hidden = !bot;
    row.querySelector("bdi").textContent = name;
    this.#rows.set(name, row);
    return row;
  }
}
