// One table: it shows each view, and turns clicks into requests.
/** @import { Move, Reason, Send, View } from "./types" */
/** @import { Dialogs } from "./dialogs.js" */
import { cardFace, cardOf, counterOf } from "./cards.js";
import { button, el, fill, having } from "./dom.js";
import { Log } from "./log.js";
import { openMenu } from "./menu.js";
import { gathered, narrowed } from "./picking.js";
import { matsOf } from "./players.js";
import { promptOf } from "./prompt.js";
import { spotOf, Zones } from "./zones.js";

/** @typedef {{view: View, looks: Map<string, string>}} Sight */

export class TablePage {
  #title = el("h1");
  #counters = having(el("div", "counters"), { "data-zone": "counters" });
  #banners = having(el("div", "banners"), { role: "alert" });
  #mats = el("div", "mats");
  #prompt = having(el("section", "prompt"), { "aria-label": "Your move" });
  #announcer = having(el("p", "spoken"), { "aria-live": "polite" });
  #zones = new Zones();
  /** @type {Set<string>} */
  #unfolded = new Set();
  /** The spots that have been clicked towards a move. @type {string[]} */
  #chosen = [];
  /** @type {Sight | undefined} */
  #now;
  /** What changes are marked against. @type {Sight | undefined} */
  #before;
  #viewsSinceAsked = 0;
  #bannersShown = "";
  #clickedDuring = "";
  /** @type {Element | undefined} */
  #wonderedAt;

  /** @param {View} view @param {Send} send @param {Dialogs} dialogs */
  constructor(view, send, dialogs) {
    this.view = view;
    this.send = send;
    this.dialogs = dialogs;
    this.log = new Log(send);
    this.undo = button("", () => send({ type: "undo", ask: this.view.undo.key }), "Undo");
    const tools = el(
      "div",
      "tools",
      this.undo,
      view.host && dialogs.transport.shared && button("", () => send({ type: "invite" }), "Invite"),
      button("", () => openMenu(this.view, send, dialogs), "Menu"),
    );
    this.element = el(
      "main",
      "table",
      el("header", "bar", this.#title, this.#counters, tools),
      this.#banners,
      el("div", "right", this.#prompt, this.#zones.side),
      this.#zones.centre,
      el("div", "left", this.#mats, this.log.element),
      this.#announcer,
    );
    // The second half of a double click would land on the next question.
    const once = (/** @type {MouseEvent} */ event) => {
      const asked = `${this.view.ask?.key} ${this.view.undo.key}`;
      if (event.detail < 2) this.#clickedDuring = asked;
      else if (asked !== this.#clickedDuring || this.#chosen.length) event.stopPropagation();
    };
    this.element.addEventListener("click", once, { capture: true });
    this.element.addEventListener("click", (event) => this.#clicked(event));
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#cancel());
  }

  /** @param {View} view */
  show(view) {
    const last = this.#now;
    const sameQuestion = view.ask && view.ask.key === last?.view.ask?.key;
    if (!sameQuestion) this.#chosen = [];
    if (view.you !== last?.view.you) this.dialogs.closeAll();
    if (view.ask?.key !== last?.view.ask?.key) this.dialogs.bubble.hidden = true;
    // Marks stay on all that others have done since one's own last move.
    const browsing = view.you === null || view.replay.at < view.replay.last;
    if ((this.#viewsSinceAsked < 2 && !sameQuestion) || browsing) this.#before = last;
    this.#viewsSinceAsked = view.ask ? 0 : this.#viewsSinceAsked + 1;
    this.view = view;
    const before = this.#before?.view;
    fill(this.#title, view.title);
    document.title = view.ask ? `● Your move · ${view.title}` : view.title;
    fill(this.#counters, ...view.counters.map((counter) => counterOf(counter, before?.counters)));
    fill(this.#mats, ...matsOf(view, before, this.send));
    having(this.undo, {
      "aria-disabled": String(Boolean(view.undo.why_not)),
      title: view.undo.why_not,
    });
    this.#showBanners();
    this.wake();
    const looks = new Map(
      this.#things().map((thing) => [
        spotOf(thing),
        thing.innerHTML.replace(/<title>.*?<\/title>/, ""),
      ]),
    );
    for (const thing of this.#things()) {
      const spot = spotOf(thing);
      const known = this.#before?.view.you === view.you || thing instanceof SVGElement;
      const changed = this.#before && known && this.#before.looks.get(spot) !== looks.get(spot);
      thing.classList.toggle("changed", Boolean(changed));
    }
    this.#now = { view, looks };
    if (view.ask && !sameQuestion) this.#bringIntoSight();
    this.log.show(view, before?.you === view.you ? before.replay.heard : view.replay.heard);
  }

  /** Offer the moves again, after one has been answered or refused. */
  wake() {
    const { view } = this;
    const single = narrowed(view.ask?.moves ?? [], this.#chosen);
    const many = view.ask?.several && gathered(view.ask.several, this.#chosen);
    const [fit, lit] = [(many && this.#chosen.length ? many : single).fit, (many ?? single).lit];
    const hadFocus = this.#prompt.contains(document.activeElement);
    const hands = {
      send: this.send,
      moveButton: (/** @type {Move} */ move) => this.#moveButton(move),
      cancel: () => this.#cancel(),
      unfolded: this.#unfolded,
    };
    fill(this.#prompt, ...promptOf(view, fit, this.#chosen.length > 0, hands));
    const heading = this.#prompt.querySelector("h2");
    if (hadFocus) heading?.focus({ preventScroll: true });
    const said = heading?.lastChild?.textContent ?? "";
    if (said !== this.#announcer.textContent) fill(this.#announcer, said);
    const turn = view.players[view.ask ? (view.you ?? 0) : (view.curtain ?? -1)];
    having(this.#prompt, { "data-colour": turn?.colour ?? "" });
    having(this.element, { "data-ask": view.ask?.key ?? "", "aria-busy": "false" });
    this.element.classList.toggle("over", Boolean(view.result));
    const zones = new Set([...lit].map((spot) => spot.slice(0, spot.indexOf("/"))));
    this.#zones.show(view.zones, zones, view.ask ? `${view.ask.key} ${this.#chosen}` : "");
    for (const thing of this.#things()) {
      thing.classList.toggle("lit", lit.has(spotOf(thing)));
      thing.classList.toggle("chosen", this.#chosen.includes(spotOf(thing)));
      thing.classList.remove("hinted");
    }
  }

  /** @param {string[]} spots @param {Reason[]} reasons */
  explain(spots, reasons) {
    const told = this.dialogs.reasons(reasons);
    const thing = this.#wonderedAt;
    if (!spots.length) {
      this.dialogs.open(
        "Not allowed now",
        ...told,
        !told.length && el("p", "", "Nothing is barred."),
      );
    } else if (thing?.isConnected) {
      const card = cardOf.get(thing);
      const about = card ? cardFace(card) : thing.querySelector("title")?.textContent;
      const idle = this.view.ask && !told.length && el("p", "faint", "No move uses this just now.");
      if (about || told.length) this.dialogs.beside(thing, about, ...told.slice(0, 3), idle);
    }
  }

  /** If nothing that is lit can be seen, scroll to the first of it. */
  #bringIntoSight() {
    const lit = this.#things().filter((it) => it.isConnected && it.classList.contains("lit"));
    const inSight = lit.some((thing) => {
      const { x, y, width, height } = thing.getBoundingClientRect();
      return document.elementsFromPoint(x + width / 2, y + height / 2)[0]?.closest(".lit");
    });
    if (!inSight) lit[0]?.scrollIntoView({ block: "center" });
  }

  #things() {
    const holders = [this.#counters, this.#mats, ...this.#zones.elements()];
    return holders.flatMap((holder) => [...holder.querySelectorAll("[data-thing]")]);
  }

  #showBanners() {
    const { rules, trouble } = this.view;
    const answer = (/** @type {boolean} */ accept, /** @type {string} */ text) =>
      button(accept ? "primary" : "", () => this.send({ type: "rules", accept }), text);
    const json = JSON.stringify([rules, trouble]);
    if (json === this.#bannersShown) return;
    this.#bannersShown = json;
    fill(
      this.#banners,
      trouble && el("div", "banner", el("p", "", trouble)),
      rules &&
        el(
          "div",
          "banner",
          el("p", "", rules.text),
          rules.usable && answer(true, "Use the new rules"),
          answer(false, rules.usable ? "Keep the old" : "Dismiss"),
        ),
    );
  }

  /** @param {Move} move */
  #moveButton(move) {
    const element = button("move", () => this.#play(move), move.text);
    const hint = (/** @type {boolean} */ on) => () => {
      const spots = new Set(on ? move.picks.flat() : []);
      for (const thing of this.#things())
        thing.classList.toggle("hinted", spots.has(spotOf(thing)));
    };
    for (const event of ["pointerenter", "focus"]) element.addEventListener(event, hint(true));
    for (const event of ["pointerleave", "blur"]) element.addEventListener(event, hint(false));
    return element;
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.view.ask) return;
    this.#chosen = [];
    this.dialogs.bubble.hidden = true;
    having(this.element, { "aria-busy": "true" });
    this.send({ type: "move", ask: this.view.ask.key, path: move.path });
  }

  #cancel() {
    this.#chosen = [];
    this.dialogs.bubble.hidden = true;
    this.wake();
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const thing = event.target instanceof Element && event.target.closest("[data-thing]");
    this.dialogs.bubble.hidden = true;
    if (!thing) return;
    const [spot, moves] = [spotOf(thing), this.view.ask?.moves ?? []];
    const several = this.view.ask?.several;
    if (several && (thing.classList.contains("lit") || this.#chosen.includes(spot))) {
      if (gathered(several, this.#chosen).lit.has(spot)) this.#chosen.push(spot);
      else this.#chosen = this.#chosen.filter((other) => other !== spot);
      this.wake();
      return;
    }
    const fitting = several
      ? undefined
      : [[...this.#chosen, spot], [spot]].find((spots) => narrowed(moves, spots).fit.length);
    if (spot === this.#chosen.at(-1) && fitting?.length === 1) {
      this.#cancel();
    } else if (fitting) {
      const { fit, complete, lit } = narrowed(moves, fitting);
      if (fit.length === 1 && complete[0]) {
        this.#play(complete[0]);
        return;
      }
      this.#chosen = lit.size ? fitting : fitting.slice(0, -1);
      this.wake();
      const buttons = complete.map((move) => this.#moveButton(move));
      if (buttons.length) this.dialogs.beside(thing, el("div", "moves", ...buttons));
    } else {
      this.#wonderedAt = thing;
      this.send({ type: "why", spots: [...(several ? [] : this.#chosen), spot] });
    }
  }
}
