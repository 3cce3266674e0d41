// Elements are built from text nodes, so a name or a card's text can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function el(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string>} attributes
 */
export function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {string} classes
 * @param {(event: MouseEvent) => void} act
 * @param {...Child} children
 */
export function button(classes, act, ...children) {
  const element = having(el("button", classes, ...children), { type: "button" });
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => void} act
 */
export function select(label, options, value, act) {
  const choices = options.map(([id, text]) => having(el("option", "", text), { value: id }));
  const element = having(el("select", "", ...choices), { "aria-label": label });
  element.value = value;
  element.addEventListener("change", () => act(element.value));
  return element;
}

/** @param {string} data Path data on a square of 24. */
export function icon(data) {
  if (!data) return null;
  const space = "http://www.w3.org/2000/svg";
  const path = having(document.createElementNS(space, "path"), { d: data });
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" };
  return fill(having(document.createElementNS(space, "svg"), attributes), path);
}

/** A player's piece. @param {string} name @param {string} colour */
export function piece(name, colour) {
  const attributes = { "data-colour": colour, title: name, "aria-hidden": "true" };
  return having(el("span", "piece", name.match(/\d+$/)?.[0] ?? [...name][0]), attributes);
}

/** @param {string} id A name such as `two-words`. */
export function titled(id) {
  return id.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en").format(names);
}

/** @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  having(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
