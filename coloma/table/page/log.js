// The story so far, and the slider that goes back through it.
/** @import { Send, View } from "./types" */
import { button, el, having } from "./dom.js";

export class Log {
  #lines = having(el("div", "lines"), { role: "log", "aria-label": "The story", tabindex: "0" });
  #slider = having(el("input"), { type: "range", min: "0", "aria-label": "Replay" });
  /** The slider asks for one position at a time, however fast it is dragged. */
  #asked = -1;
  #shown = -1;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    const step = (/** @type {number} */ by, /** @type {string} */ label) => {
      const go = () => {
        this.#slider.valueAsNumber += by;
        this.#look();
      };
      return having(button("", go, by < 0 ? "‹" : "›"), { "aria-label": label, title: label });
    };
    this.#slider.addEventListener("input", () => this.#look());
    const replay = el(
      "div",
      "replay",
      step(-1, "One move back"),
      this.#slider,
      step(1, "One move on"),
    );
    this.element = el("section", "log", this.#lines, replay);
  }

  #look() {
    const at = this.#slider.valueAsNumber;
    if (this.#asked >= 0 || at === this.#shown) return;
    this.#asked = at;
    this.send({ type: "look", at: at < Number(this.#slider.max) ? at : null });
  }

  /** @param {View} view @param {number} seen How many of the lines are old. */
  show({ log, replay, players }, seen) {
    const lines = this.#lines;
    while (lines.children.length > log.first) lines.lastChild?.remove();
    for (const text of log.lines) {
      const by = players.find(
        ({ name }) => text.startsWith(name) && !/[\p{L}\p{N}]/u.test(text[name.length] ?? ""),
      );
      lines.append(having(el("p", by ? "" : "news", text), by ? { "data-colour": by.colour } : {}));
    }
    [...lines.querySelectorAll("p")].forEach((line, at) => {
      line.classList.toggle("fresh", at >= seen);
      if (line.hidden !== at >= replay.heard) line.hidden = at >= replay.heard;
    });
    lines.scrollTop = lines.scrollHeight;
    const draggedOn = this.#asked >= 0 && this.#asked !== this.#slider.valueAsNumber;
    [this.#asked, this.#shown] = [-1, replay.at];
    this.#slider.max = String(replay.last);
    if (draggedOn) this.#look();
    else this.#slider.valueAsNumber = replay.at;
  }
}
