// What is asked, with a button for every move; or who is awaited; or the result.
/** @import { Move, Send, View } from "./types" */
/** @import { Child } from "./dom.js" */
import { button, el, having, listed, piece } from "./dom.js";

/** With more moves than this, those that can be clicked on the table are folded away. */
const MOST_LISTED = 8;

/**
 * @typedef {object} Hands
 * @property {Send} send
 * @property {(move: Move) => HTMLElement} moveButton
 * @property {() => void} cancel
 * @property {Set<string>} unfolded
 */

/**
 * @param {View} view
 * @param {Move[]} moves Those that fit the clicks so far.
 * @param {boolean} begun Whether there have been any such clicks.
 * @param {Hands} hands
 * @returns {Child[]}
 */
export function promptOf(view, moves, begun, hands) {
  const { ask, players, replay, result } = view;
  const heading = (/** @type {number | undefined} */ seat, /** @type {string} */ text) => {
    const player = seat === undefined ? undefined : players[seat];
    const title = el("h2", "", player && piece(player.name, player.colour), el("span", "", text));
    return having(title, { tabindex: "-1" });
  };
  if (replay.at < replay.last) {
    const back = button(
      "primary",
      () => hands.send({ type: "look", at: null }),
      "Back to the game",
    );
    return [heading(undefined, `Replay: step ${replay.at} of ${replay.last}`), back];
  }
  if (result) {
    const order = players.map((player, seat) => ({ ...player, place: result.places[seat] ?? 0 }));
    const rows = order
      .sort((a, b) => a.place - b.place)
      .map(({ name, colour, score, place }) =>
        el(
          "p",
          "",
          `${place}.`,
          piece(name, colour),
          name,
          score !== null && el("b", "", `${score}`),
        ),
      );
    const again =
      view.host && button("primary", () => hands.send({ type: "lobby" }), "Another game");
    return [heading(result.winners[0], result.verdict), el("div", "result", ...rows), again];
  }
  const picked = view.picked.length > 0 && el("p", "", `Your secret pick: ${listed(view.picked)}`);
  const { curtain } = view;
  if (curtain !== null) {
    const name = players[curtain]?.name;
    const sit = button(
      "primary sit",
      () => hands.send({ type: "sit", seat: curtain }),
      `I am ${name}`,
    );
    const warning = el("p", "faint", `${name}'s secrets are shown next, so the others look away.`);
    return [heading(curtain, `Pass the screen to ${name}`), warning, sit];
  }
  if (!ask) {
    const names = listed(view.acting.map((seat) => players[seat]?.name ?? ""));
    return [heading(view.acting[0], `Waiting for ${names}…`), picked];
  }
  const whole = begun ? moves : moves.filter((move) => move.path.length === 1);
  const folded = whole.length > MOST_LISTED ? whole.filter((move) => move.picks.length) : [];
  const plain = folded.length ? whole.filter((move) => !move.picks.length) : whole;
  const fold = el("details", "", el("summary", "", `List the ${folded.length} moves that are lit`));
  const list = () => {
    if (fold.open) hands.unfolded.add("moves");
    else hands.unfolded.delete("moves");
    if (fold.open && !fold.children[1])
      fold.append(el("div", "moves", ...folded.map(hands.moveButton)));
  };
  fold.open = hands.unfolded.has("moves");
  fold.addEventListener("toggle", list);
  list();
  const clicking = folded.length ? "Click something that is lit." : "";
  const advice = ask.several
    ? "On the table, click them in any order, and then confirm here."
    : clicking;
  const question = ask.question || `Your move, ${players[view.you ?? 0]?.name}`;
  return [
    heading(view.you ?? undefined, question),
    picked,
    advice && el("p", "faint", advice),
    el("div", "moves", ...plain.map(hands.moveButton)),
    folded.length > 0 && fold,
    begun
      ? button("link", hands.cancel, "Choose something else")
      : button(
          "link",
          () => hands.send({ type: "why", spots: [] }),
          "What is not allowed, and why",
        ),
  ];
}
