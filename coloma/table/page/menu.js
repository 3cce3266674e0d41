// Saving, the pace of bots, who plays each seat, and the colours.
/** @import { Request, Send, View } from "./types" */
/** @import { Dialogs } from "./dialogs.js" */
import { button, el, piece, select, titled } from "./dom.js";
import { seatOptions } from "./lobby.js";

const PACES = ["slow", "steady", "quick", "instant"];
const THEME = "coloma-theme";

/** Storage may be forbidden, and then the choice lasts until a reload.
 * @param {string} [theme] If left out, the one that was last chosen. */
export function useTheme(theme) {
  try {
    if (theme !== undefined) localStorage.setItem(THEME, theme);
    document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? "";
  } catch {
    document.documentElement.dataset.theme = theme ?? "";
  }
}

/** @param {View} view @param {Send} send @param {Dialogs} dialogs */
export function openMenu(view, send, dialogs) {
  const action = (/** @type {string} */ text, /** @type {Request} */ request) => {
    const act = () => {
      dialogs.closeAll();
      send(request);
    };
    return button("move", act, text);
  };
  const row = (
    /** @type {string} */ label,
    /** @type {Node} */ control,
    /** @type {Node | null} */ mark = null,
  ) => el("label", "seat", mark, el("b", "", label), control);
  const seats = view.players.map(({ name, colour, bot, away }, seat) => {
    const options = seatOptions(view.bots);
    const now = away && !bot ? "away" : bot || "human";
    if (!options.some(([id]) => id === now)) options.push([now, bot || "At their own device"]);
    const by = select(`Who plays ${name}`, options, now, (by) => send({ type: "seat", seat, by }));
    return row(name, by, piece(name, colour));
  });
  /** @type {(ids: string[]) => [string, string][]} */
  const named = (ids) => ids.map((id) => [id, titled(id || "automatic")]);
  const pace = select("Pace of bots", named(PACES), view.pace, (pace) =>
    send({ type: "pace", pace }),
  );
  const theme = document.documentElement.dataset.theme ?? "";
  const forHost = [
    el("p", "faint", "Every move is saved as it is made."),
    el(
      "div",
      "moves",
      action("Save a copy of this position", { type: "save" }),
      (view.result || !dialogs.transport.shared) &&
        action("Download the game", { type: "download" }),
      action("Load a game, or start another", { type: "lobby" }),
    ),
    ...seats,
    row("Pace of bots", pace),
  ];
  const colours = row("Colours", select("Colours", named(["", "light", "dark"]), theme, useTheme));
  dialogs.open("Menu", ...(view.host ? forHost : []), colours);
}
