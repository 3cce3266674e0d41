// Make a variant. Its YAML is the one truth: the form writes into it, and all else is read from it.
/** @import { Ask, Form, Report } from "./types" */
import { button, download, el, fill, having, select } from "../../table/page/dom.js";
import { Editor } from "./editor.js";
import { NumberForm } from "./form.js";
import { wordsOf } from "./python.js";
import { linkTo, textOf } from "./sharing.js";

const PAUSE_MS = 600;
const DRAFTS = `coloma draft ${new URL(".", location.href).pathname} `;

export class VariantPage {
  #editor = new Editor(() => this.#changed());
  #report = having(el("div", "report"), { "aria-live": "polite" });
  #note = having(el("div", "note"), { role: "status" });
  #seats = el("span");
  #play = button("primary", () => this.#inTurn(() => this.#start()), "Play it");
  #players = 2;
  #name = "variant";
  #timer = 0;
  /** The boxes' new numbers that are not yet in the text. @type {Map<number, number>} */
  #typed = new Map();
  /** Whatever reads the text waits for what writes it. */
  #queue = Promise.resolve();
  /** What the link that was opened holds. Each has a draft of its own. @type {string | undefined} */
  #shared;

  /**
   * @param {HTMLElement} root @param {Form} form @param {Ask} ask
   * @param {(text: string, players: number) => Promise<void>} play
   */
  constructor(root, form, ask, play) {
    this.blank = form.blank;
    this.ask = ask;
    this.play = play;
    this.form = new NumberForm(form.boxes, (box, value) => {
      this.#typed.set(box, value);
      this.#inTurn(() => this.#writeNumbers());
    });
    const save = async () => download(`${this.#name}.yaml`, this.#editor.text, "application/yaml");
    const actions = el(
      "div",
      "actions",
      this.#play,
      this.#seats,
      button("", () => this.#inTurn(save), "Download"),
      button("", () => this.#inTurn(() => this.#share()), "Share as a link"),
    );
    const again = button("link", () => this.#editor.change(this.blank), "Start again");
    const heading = el("header", "", el("h2", "", "Or edit the YAML"), again);
    const written = el("section", "written", heading, this.#editor.element, this.#report);
    const top = el("header", "top", el("h1", "", "Make a variant"), actions);
    fill(root, el("main", "drafting", top, this.#note, this.form.element, written));
  }

  /** @param {string} shared What a link holds, or nothing for one's own draft. */
  async open(shared) {
    if (shared === this.#shared) return;
    let [text, note] = [this.blank, ""];
    try {
      if (shared) [text, note] = [await textOf(shared), "This variant came with your link."];
    } catch (problem) {
      [shared, note] = ["", `${wordsOf(problem)} Your own draft is shown instead.`];
    }
    this.#shared = shared;
    const [kept, sent] = [this.#kept() ?? text, text];
    const restore = button("link", () => this.#editor.change(sent), "Undo your changes to it");
    this.#editor.open(kept);
    fill(this.#note, note, shared && kept !== sent && restore);
    this.#checkSoon(0);
  }

  /** Storage may be forbidden, and then a draft lasts until a reload. */
  #kept() {
    try {
      return localStorage.getItem(DRAFTS + this.#shared);
    } catch {
      return null;
    }
  }

  #changed() {
    fill(this.#note);
    try {
      localStorage.setItem(DRAFTS + this.#shared, this.#editor.text);
    } catch {
      fill(this.#note, "This browser cannot keep your draft. Download it before you leave.");
    }
    this.#checkSoon(PAUSE_MS);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((problem) => {
      fill(this.#note, wordsOf(problem));
    });
  }

  async #writeNumbers() {
    for (const [box, value] of this.#typed) {
      this.#typed.delete(box);
      const { text } = this.#editor;
      const changed = await this.ask("number", { text, box, value });
      if (text === this.#editor.text) this.#editor.change(changed);
      else if (!this.#typed.has(box)) this.#typed.set(box, value);
    }
  }

  /** @param {number} pause */
  #checkSoon(pause) {
    having(this.#report, { "aria-busy": "true" });
    this.#play.disabled = false;
    clearTimeout(this.#timer);
    const timer = setTimeout(() => this.#inTurn(check), pause);
    const check = async () => {
      if (timer !== this.#timer) return;
      const report = await this.ask("check", { text: this.#editor.text });
      if (timer === this.#timer && !this.#typed.size) this.#show(report);
      else if (timer === this.#timer) this.#checkSoon(PAUSE_MS);
    };
    this.#timer = timer;
  }

  /** @param {Report} report */
  #show({ faults, sound }) {
    this.#editor.mark(faults, sound ? "warning" : "error");
    const listed = faults.map((fault) => {
      const place =
        fault.line && button("link", () => this.#editor.goTo(fault), `Line ${fault.line}`);
      return el("li", sound ? "warning" : "fault", place || null, " ", fault.text);
    });
    const changes = sound?.changes.map((change) => el("li", "", change)) ?? [];
    fill(
      this.#report,
      listed.length > 0 && el("h2", "", sound ? "Warnings" : "Faults"),
      listed.length > 0 && el("ul", "", ...listed),
      sound && el("h2", "", "What changed"),
      sound &&
        (changes.length ? el("ul", "changes", ...changes) : el("p", "faint", "Nothing yet.")),
    );
    having(this.#report, { "aria-busy": "false" });
    this.#play.disabled = !sound;
    if (!sound) return;
    this.form.show(sound.values);
    const words = sound.name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    this.#name = words?.join("-").slice(0, 60) ?? "variant";
    if (!sound.players.includes(this.#players)) this.#players = sound.players[0] ?? 1;
    /** @type {[string, string][]} */
    const counts = sound.players.map((n) => [`${n}`, n > 1 ? `${n} players` : "Alone"]);
    const pick = (/** @type {string} */ count) => {
      this.#players = Number(count);
    };
    fill(this.#seats, counts.length > 1 && select("Players", counts, `${this.#players}`, pick));
  }

  async #start() {
    fill(this.#note, "Setting the game up…");
    await this.play(this.#editor.text, this.#players);
    fill(this.#note);
  }

  async #share() {
    const value = await linkTo(this.#editor.text, location.origin + location.pathname);
    const link = having(el("input"), { value, readonly: "", "aria-label": "Link to this variant" });
    link.addEventListener("focus", () => link.select());
    // There is no clipboard without HTTPS, and it may be refused.
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    fill(this.#note, copied ? "The link is copied." : "Copy this link.", link);
    link.focus();
  }
}
