// The first page: a game, its variants and its seats; or a saved game.
/** @import { Described, Lobby, Send } from "./types" */
import { button, el, fill, having, piece, select, titled } from "./dom.js";

const [HUMAN, USUAL_BOT, USUAL_PLAYERS] = ["human", "greedy", 3];
const MOST_BYTES = 10_000_000;

/** @param {string[]} bots @returns {[string, string][]} */
export function seatOptions(bots) {
  return [HUMAN, ...bots].map((by) => [by, by === HUMAN ? "A person" : `Bot: ${by}`]);
}

/** @param {string} text @param {boolean} checked @param {(checked: boolean) => void} act */
function tickBox(text, checked, act) {
  const box = having(el("input"), { type: "checkbox" });
  box.checked = checked;
  box.addEventListener("change", () => act(box.checked));
  return el("label", "tick", box, text);
}

export class LobbyPage {
  #games = having(el("nav", "games"), { "aria-label": "Games" });
  #setup = el("section", "setup");
  /** @type {string[]} */
  #seats = [];
  #game = "";
  #freeUndo = false;

  /** @param {Lobby} lobby @param {Send} send @param {(text: string) => void} complain */
  constructor(lobby, send, complain) {
    this.lobby = lobby;
    this.send = send;
    const file = having(el("input"), {
      type: "file",
      accept: ".json",
      "aria-label": "A saved game",
    });
    file.addEventListener("change", async () => {
      const chosen = file.files?.[0];
      if (chosen && chosen.size > MOST_BYTES)
        complain("That file is too large to be a saved game.");
      else if (chosen) send({ type: "load", text: await chosen.text() });
      file.value = "";
    });
    const saves = lobby.saves.map(({ table, title, seats, over }) => {
      const about = el(
        "span",
        "faint",
        `${seats.join(", ")}${over ? " · finished" : ""} · ${table}`,
      );
      return button("save", () => send({ type: "open", table }), el("b", "", title), about);
    });
    this.element = el(
      "main",
      "lobby",
      el("h1", "", "What shall we play?"),
      lobby.games.length > 1 && this.#games,
      this.#setup,
      el("section", "saves", el("h2", "", "Saved games"), ...saves, file),
    );
    const buttons = lobby.games.map(({ id, variants }) =>
      having(
        button("tab", () => this.#choose(id, variants), titled(id)),
        { "data-game": id },
      ),
    );
    fill(this.#games, ...buttons);
    if (lobby.games[0]) this.#choose(lobby.games[0].id, lobby.games[0].variants);
  }

  /** @param {string} game @param {string[]} variants */
  #choose(game, variants) {
    if (game !== this.#game) this.#seats = [];
    this.#game = game;
    for (const tab of this.#games.querySelectorAll("button")) {
      having(tab, { "aria-current": String(tab.dataset.game === game) });
    }
    this.#setup.inert = true;
    this.send({ type: "describe", game, variants });
  }

  /** @param {Described} game */
  describe(game) {
    if (game.id !== this.#game) return;
    const [players, fewest] = [game.players ?? [], game.fewest ?? 0];
    const count = Math.min(Math.max(this.#seats.length || USUAL_PLAYERS, fewest), players.length);
    this.#seats = Array.from(
      { length: count },
      (_, n) => this.#seats[n] ?? (n ? USUAL_BOT : HUMAN),
    );
    const variants = game.variants.map((variant) =>
      tickBox(titled(variant), game.chosen.includes(variant), (on) => {
        const others = game.chosen.filter((other) => other !== variant);
        this.#choose(game.id, on ? [...others, variant] : others);
      }),
    );
    const seats = players.slice(0, count).map(([name, colour], seat) => {
      const options = seatOptions(this.lobby.bots);
      const by = select(`Who plays ${name}`, options, this.#seats[seat] ?? HUMAN, (value) => {
        this.#seats[seat] = value;
      });
      return el("label", "seat", piece(name, colour), el("b", "", name), by);
    });
    const counts = players.slice(fewest - 1).map((_, more) => {
      const resize = () => {
        this.#seats.length = fewest + more;
        this.describe(game);
      };
      const current = { "aria-current": String(fewest + more === count) };
      return having(button("tab", resize, `${fewest + more} players`), current);
    });
    const start = () => {
      this.#setup.inert = true;
      const [variants, seats] = [game.chosen, this.#seats];
      this.send({ type: "start", game: game.id, variants, seats, free_undo: this.#freeUndo });
    };
    const freeUndo = tickBox("Undo may go back past cards and dice", this.#freeUndo, (on) => {
      this.#freeUndo = on;
    });
    fill(
      this.#setup,
      el("h2", "", game.title ?? titled(game.id)),
      game.about && el("p", "faint", game.about),
      variants.length > 0 && el("fieldset", "", el("legend", "", "Variants"), ...variants),
      counts.length > 1 && el("div", "games", ...counts),
      ...(game.fault
        ? [el("pre", "banner", game.fault)]
        : [...seats, freeUndo, button("primary", start, "Start the game")]),
    );
    this.wake();
  }

  wake() {
    this.#setup.inert = false;
  }
}
