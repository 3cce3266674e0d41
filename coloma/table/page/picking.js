// From clicks on things to a move.
/** @import { Move, Several } from "./types" */

/** @param {string} spot */
function kindOf(spot) {
  return spot.slice(0, spot.indexOf(":"));
}

/** The picks that could be clicked next: of several of one kind, such as from and to, the first.
 * @param {string[][]} picks */
function nextOf(picks) {
  const kinds = picks.map((pick) => kindOf(pick[0] ?? ""));
  return picks.filter((_, at) => kinds.indexOf(kinds[at] ?? "") === at);
}

/** A move's picks that are still open after these clicks, or null if the clicks are not its.
 * @param {Move} move @param {string[]} chosen */
function remaining(move, chosen) {
  let picks = move.picks;
  for (const spot of chosen) {
    const made = nextOf(picks).find((pick) => pick.includes(spot));
    if (!made) return null;
    picks = picks.filter((pick) => pick !== made);
  }
  return picks;
}

/**
 * What the clicks so far leave: the moves that `fit`, those that are `complete`, and the `lit` spots.
 * @param {Move[]} moves @param {string[]} chosen
 */
export function narrowed(moves, chosen) {
  /** @type {{fit: Move[], complete: Move[], lit: Set<string>}} */
  const left = { fit: [], complete: [], lit: new Set() };
  for (const move of moves) {
    const picks = remaining(move, chosen);
    if (!picks) continue;
    left.fit.push(move);
    if (chosen.length && !picks.length) left.complete.push(move);
    for (const spot of nextOf(picks).flat()) left.lit.add(spot);
  }
  return left;
}

/**
 * The same for a pick of several. Once enough are chosen, the one move that fits makes them all.
 * @param {Several} several @param {string[]} chosen
 */
export function gathered({ items, fewest, most, done }, chosen) {
  const wanted = [...chosen];
  const taken = items.filter(
    ({ spot }) => wanted.includes(spot) && wanted.splice(wanted.indexOf(spot), 1),
  );
  const left = taken.length < most ? items.filter((item) => !taken.includes(item)) : [];
  const path = [...taken.map(({ id }) => id), ...(taken.length < most ? [done] : [])];
  /** @type {Move[]} */
  const fit = [{ path, text: taken.map(({ text }) => text).join("; "), picks: [] }];
  return { fit: taken.length < fewest ? [] : fit, lit: new Set(left.map(({ spot }) => spot)) };
}
