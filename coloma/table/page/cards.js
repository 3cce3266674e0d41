/** @import { Card, Counter } from "./types" */
import { el, having, icon, piece } from "./dom.js";

/** @type {WeakMap<Element, Card>} */
export const cardOf = new WeakMap();

/** @param {HTMLElement} element @param {Card} card */
function dressed(element, card) {
  element.style.setProperty("--pale", card.paint[0]);
  element.style.setProperty("--deep", card.paint[1]);
  if (card.thing) element.dataset.thing = card.thing;
  cardOf.set(element, card);
  return element;
}

/** @param {Card} card */
function copies(card) {
  return card.count > 1 && el("span", "copies", `×${card.count}`);
}

/** A text, with each `[name]` of an icon drawn. @param {Card} card @param {string} text */
function lettered(card, text) {
  const parts = text.split(/(\[[^[\]]+\])/).map((part, place) => {
    const name = part.slice(1, -1);
    if (place % 2 === 0 || !Object.hasOwn(card.inline, name)) return part;
    return el("span", "", icon(card.inline[name] ?? ""), el("span", "spoken", name));
  });
  return having(el("span", "lettered", ...parts), { dir: "auto" });
}

/** @param {Card} card */
export function cardFace(card) {
  if (card.hidden) return el("div", "card back", el("b", "", String(card.count)), " face down");
  const facts = card.facts.map(([label, text]) =>
    el("p", "", el("i", "", label), " ", lettered(card, text)),
  );
  const bare = !(facts.length || card.text);
  const standing = [
    ...card.markers.map((marker) => el("span", "marker", marker)),
    ...card.tokens.map(([name, colour]) => piece(name, colour)),
  ];
  const badge = card.badge && el("span", "badge", card.badge);
  const face = el(
    "div",
    bare ? "card bare" : "card",
    el("div", "name", icon(card.icon), el("b", "", lettered(card, card.title)), badge),
    !bare && el("div", "body", ...facts, card.text && el("p", "", lettered(card, card.text))),
    standing.length > 0 && el("div", "standing", ...standing),
    card.tokens.length > 0 && el("span", "spoken", card.tokens.map(([name]) => name).join(", ")),
    copies(card),
  );
  return dressed(face, card);
}

/** A card by its name alone. A click shows the rest. @param {Card} card */
function chip(card) {
  if (card.hidden) return el("span", "chip back", `${card.count} hidden`);
  const title = [...card.facts.map((fact) => fact.join(": ")), card.text].join("\n").trim();
  return dressed(having(el("span", "chip", card.title, copies(card)), { title }), card);
}

/**
 * @param {Counter} counter
 * @param {Counter[] | undefined} before The same counters as they were, to show what has changed.
 */
export function counterOf(counter, before) {
  const label = el("span", "label", icon(counter.icon), counter.label);
  if (counter.cards) return el("div", "counter list", label, ...counter.cards.map(chip));
  const was = before?.find((other) => other.label === counter.label)?.text;
  const value = el("b", "", counter.text, change(counter.text, was));
  const wide = (counter.text ?? "").length > 6;
  return el("div", wide ? "counter list" : "counter", label, value);
}

/** @param {unknown} now @param {unknown} was */
export function change(now, was) {
  const by = was === null || now === null ? 0 : Number(now) - Number(was);
  return Boolean(by) && el("sup", by > 0 ? "up" : "down", by > 0 ? `+${by}` : `−${-by}`);
}
