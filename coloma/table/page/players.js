/** @import { Send, View } from "./types" */
import { change, counterOf } from "./cards.js";
import { button, el, having, piece } from "./dom.js";

/** @param {View} view @param {View | undefined} before @param {Send} send */
export function matsOf(view, before, send) {
  return view.players.map((player, seat) => {
    const was = before?.players[seat];
    const [acting, won] = [view.acting.includes(seat), view.result?.winners.includes(seat)];
    const who = player.bot ? `${player.bot} bot` : seat === view.you ? "you" : "";
    const explain = () => send({ type: "score", seat });
    const score =
      player.score !== null &&
      having(button("score", explain, String(player.score), change(player.score, was?.score)), {
        title: "Where these points came from",
        "aria-label": `${player.name}'s score is ${player.score}. Say why.`,
      });
    const name = el("h2", "", piece(player.name, player.colour), player.name, el("small", "", who));
    const state = (acting || won) && el("span", "turn", won ? "wins" : "to move");
    const mat = el(
      "section",
      acting || won ? "mat acting" : "mat",
      el("header", "", having(name, { "data-thing": `players:${seat}` }), state, score),
      el("div", "counters", ...player.counters.map((one) => counterOf(one, was?.counters))),
    );
    return having(mat, { "data-zone": `mat-${seat}`, "data-colour": player.colour });
  });
}
