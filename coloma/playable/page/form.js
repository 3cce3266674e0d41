// A box for each number on each card, tile and chart.
/** @import { Box } from "./types" */
import { el, fill, having, select } from "../../table/page/dom.js";

const [MOST_SHOWN, LARGEST] = [60, 1_000_000_000];

export class NumberForm {
  /** Each group's rows, and each row's boxes by their places. @type {Map<string, Map<string, number[]>>} */
  #groups = new Map();
  #rows = el("div", "rows");
  #search = having(el("input"), { type: "search", placeholder: "Find…", "aria-label": "Find" });
  /** @type {Map<number, HTMLInputElement>} */
  #inputs = new Map();
  /** Null where the variant has reshaped or removed what the box was for. @type {(number | null)[]} */
  #values;
  #group;

  /** @param {Box[]} boxes @param {(box: number, value: number) => void} changed */
  constructor(boxes, changed) {
    this.boxes = boxes;
    this.changed = changed;
    this.#values = boxes.map(({ value }) => value);
    for (const [place, { group, id }] of boxes.entries()) {
      const rows = this.#groups.get(group) ?? new Map();
      this.#groups.set(group, rows.set(`${id}`, [...(rows.get(`${id}`) ?? []), place]));
    }
    const size = (/** @type {string} */ name) => boxes.filter((b) => b.group === name).length;
    const names = [...this.#groups.keys()];
    this.#group = names.toSorted((a, b) => size(b) - size(a))[0] ?? "";
    const groups = select(
      "Kind of component",
      names.map((name) => [name, name]),
      this.#group,
      (name) => {
        [this.#group, this.#search.value] = [name, ""];
        this.#list();
      },
    );
    this.#search.addEventListener("input", () => this.#list());
    const heading = el("h2", "", "Change the numbers");
    this.element = boxes.length
      ? el("section", "numbers", el("header", "", heading, groups, this.#search), this.#rows)
      : el("section", "numbers", heading, el("p", "", "This game has no numbers in its tables."));
    this.#list();
  }

  /** @param {(number | null)[]} values */
  show(values) {
    this.#values = values;
    for (const [place, input] of this.#inputs) this.#showIn(input, place);
  }

  /** @param {HTMLInputElement} input @param {number} place */
  #showIn(input, place) {
    const [value, printed] = [this.#values[place] ?? null, this.boxes[place]?.value];
    if (input !== document.activeElement) input.value = String(value ?? "");
    input.disabled = value === null;
    input.title = value === null ? "The YAML has changed or removed this." : "";
    const note = input.previousElementSibling;
    if (note) fill(note, value !== printed && `was ${printed}`);
  }

  /** A search looks through every group. */
  #list() {
    const wanted = this.#search.value.trim().toLowerCase();
    const groups = [...this.#groups].filter(([name]) => wanted || name === this.#group);
    const rows = groups
      .flatMap(([, rows]) => [...rows.values()])
      .filter(([first]) => this.boxes[first ?? 0]?.row.toLowerCase().includes(wanted));
    const more = rows.length - MOST_SHOWN;
    this.#inputs.clear();
    fill(
      this.#rows,
      ...rows.slice(0, MOST_SHOWN).map((places) => {
        const name = el("legend", "", this.boxes[places[0] ?? 0]?.row);
        return el("fieldset", "", name, ...places.map((place) => this.#box(place)));
      }),
      more > 0 && el("p", "faint", `There are ${more} more. Find one by its name.`),
      !rows.length && el("p", "faint", "Nothing with a number has that name."),
    );
  }

  /** @param {number} place */
  #box(place) {
    const { row, label } = this.boxes[place] ?? { row: "", label: "" };
    const bounds = { min: `${-LARGEST}`, max: `${LARGEST}`, required: "" };
    const input = having(el("input"), {
      type: "number",
      "aria-label": `${row}, ${label}`,
      ...bounds,
    });
    const element = el("label", "", el("span", "", label), el("small"), input);
    input.addEventListener("input", () => {
      if (!input.validity.valid) return;
      this.#values[place] = input.valueAsNumber;
      this.#showIn(input, place);
      this.changed(place, input.valueAsNumber);
    });
    input.addEventListener("blur", () => this.#showIn(input, place));
    this.#inputs.set(place, input);
    this.#showIn(input, place);
    return element;
  }
}
