// The boards, cards and panels. A zone is rebuilt only when it has changed.
/** @import { Zone } from "./types" */
import { cardFace } from "./cards.js";
import { button, el, fill, having } from "./dom.js";

/** @param {Zone} zone */
function contentOf(zone) {
  if (zone.svg) {
    const picture = new DOMParser().parseFromString(zone.svg, "image/svg+xml").documentElement;
    having(picture, { "aria-label": zone.title });
    const frame = el("div", "picture", picture);
    frame.style.setProperty("--width", `${picture.getAttribute("width")}px`);
    return frame;
  }
  if (zone.cards) return el("div", "cards", ...zone.cards.map(cardFace));
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    el("tr", "", ...texts.map((text) => el(tag, "", text)));
  const rows = (zone.rows ?? []).map((texts) => row("td", texts));
  const table = rows.length > 0 && el("table", "", row("th", zone.headings ?? []), ...rows);
  return el("div", "panel", table, ...(zone.lines ?? []).map((line) => el("p", "", line)));
}

export class Zones {
  tabs = having(el("nav", "tabs"), { "aria-label": "Boards" });
  stage = el("div", "stage");
  centre = el("section", "centre", this.tabs, this.stage);
  side = el("section", "side");
  /** @type {Map<string, {json: string, element: HTMLElement}>} */
  #built = new Map();
  /** @type {Zone[]} */
  #zones = [];
  /** @type {Set<string>} */
  #lit = new Set();
  #tab = "";
  #question = "";

  /**
   * @param {Zone[]} zones
   * @param {Set<string>} lit The zones in which something can be picked.
   * @param {string} question When it changes, the board that answers it comes to the front.
   */
  show(zones, lit, question) {
    [this.#zones, this.#lit] = [zones, lit];
    for (const zone of zones) {
      const json = JSON.stringify(zone);
      if (this.#built.get(zone.id)?.json === json) continue;
      const element = el(
        "section",
        `zone at-${zone.place}`,
        el("h2", "", zone.title),
        contentOf(zone),
      );
      if (zone.svg) element.append(...(zone.lines ?? []).map((line) => el("p", "faint", line)));
      element.dataset.zone = zone.id;
      this.#built.set(zone.id, { json, element });
    }
    for (const id of this.#built.keys()) {
      if (!zones.some((zone) => zone.id === id)) this.#built.delete(id);
    }
    const tabs = this.#tabs();
    const wanted = tabs.filter((tab) => tab.zones.some((zone) => lit.has(zone.id)));
    const open = tabs.find((tab) => tab.id === this.#tab);
    if (!open || (question !== this.#question && !wanted.includes(open))) {
      const isBoard = (/** @type {{zones: Zone[]}} */ tab) => tab.zones[0]?.place !== "more";
      const kept = open && (isBoard(open) || !question) ? open : undefined;
      this.#tab = (wanted[0] ?? kept ?? tabs[0])?.id ?? "";
    }
    this.#question = question;
    this.#arrange();
  }

  /** Every zone's element, whether or not it is in sight. */
  elements() {
    return [...this.#built.values()].map((built) => built.element);
  }

  /** Without a board, what would lie beside it takes the middle. */
  #tabs() {
    const at = (/** @type {string} */ place) => this.#zones.filter((zone) => zone.place === place);
    const alone = (/** @type {Zone} */ zone) => ({ id: zone.id, title: zone.title, zones: [zone] });
    const middle = { id: "", title: "In play", zones: [...at("side"), ...at("hand")] };
    return [...(at("board").length ? at("board").map(alone) : [middle]), ...at("more").map(alone)];
  }

  #arrange() {
    const tabs = this.#tabs();
    const elementOf = (/** @type {Zone} */ zone) => this.#built.get(zone.id)?.element;
    const buttons = tabs.map((tab) => {
      const lit = tab.zones.some((zone) => this.#lit.has(zone.id));
      const choose = () => {
        this.#tab = tab.id;
        this.#arrange();
        [...this.tabs.querySelectorAll("button")].find((b) => b.dataset.tab === tab.id)?.focus();
      };
      const attributes = { "aria-current": String(tab.id === this.#tab), "data-tab": tab.id };
      return having(button(lit ? "tab has-lit" : "tab", choose, tab.title), attributes);
    });
    const hasBoard = this.#zones.some((zone) => zone.place === "board");
    const zoom = button("tab zoom", () => this.stage.classList.toggle("zoomed"), "Zoom");
    fill(
      this.tabs,
      ...(tabs.length > 1 ? buttons : []),
      tabs.some((tab) => tab.id === this.#tab && tab.zones[0]?.svg) && zoom,
    );
    const open = tabs.find((tab) => tab.id === this.#tab)?.zones ?? [];
    this.stage.classList.toggle("single", this.#tab !== "");
    place(this.stage, open.map(elementOf));
    const rank = (/** @type {Zone} */ zone) =>
      (this.#lit.has(zone.id) ? 0 : 2) + (zone.place === "hand" ? 0 : 1);
    const beside = this.#zones.filter((zone) => hasBoard && ["hand", "side"].includes(zone.place));
    place(this.side, beside.sort((a, b) => rank(a) - rank(b)).map(elementOf));
    this.centre.parentElement?.classList.toggle("has-side", beside.length > 0);
  }
}

/** Elements that are in place already are left alone, so that they keep their scrolling.
 * @param {Element} parent @param {(Element | undefined)[]} children */
function place(parent, children) {
  const same = children.every((child, at) => parent.children[at] === child);
  if (!same || parent.children.length !== children.length) fill(parent, ...children);
}

/** @param {Element} thing */
export function spotOf(thing) {
  const zone = thing.closest("[data-zone]")?.getAttribute("data-zone");
  return `${zone}/${thing.getAttribute("data-thing")}`;
}
