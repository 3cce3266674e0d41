// Takes the place of the theme's search, whose stemming ranks "Buster" above "Bust" and which
// finds nothing inside text that has no spaces. A rulebook is small enough to scan.
const [SET_UP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const MOST_RESULTS = 40;
const AROUND = 60;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
let entries = [];

const plain = (html) =>
  html
    .replace(/<[^>]*>/g, " ")
    .replace(/&(?:#(x?)(\w+)|(\w+));/g, (all, hex, code, name) =>
      code ? String.fromCodePoint(parseInt(code, hex ? 16 : 10)) : (ENTITIES[name] ?? all),
    )
    .replace(/\s+/g, " ")
    .trim();
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
// Case and accents go, letter for letter, so that a place in one text is a place in the other.
const folded = (text) =>
  text.replace(/[^]/g, (c) => (c < "\u0250" ? c.normalize("NFD") : c).toLowerCase()[0]);
const inWord = (letter = "") => /[\p{L}\p{N}]/u.test(letter) && !UNSPACED.test(letter);

/** 2 for a whole word, 1 for the start of one, and 0 if it is not there; and where. */
function found(word, text) {
  let best = [0, 0];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (inWord(word[0]) && inWord(text[at - 1])) continue;
    if (!inWord(word.at(-1)) || !inWord(text[at + word.length])) return [2, at];
    if (!best[0]) best = [1, at];
  }
  return best;
}

function score(entry, query, words) {
  let total = 0;
  for (const word of words) {
    const [inTitle, inText] = [entry.name, entry.body].map((text) => found(word, text)[0]);
    if (!inTitle && !inText) return 0;
    total += [0, 6, 30][inTitle] + [0, 1, 8][inText];
  }
  if (entry.name.replace(/^the /, "") === query.replace(/^the /, "")) total += 1000;
  return (total + 5 * found(query, entry.body)[0]) * (entry.boost ?? 1);
}

function marked(text, words) {
  const signs = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  let [html, done] = ["", 0];
  for (const { 0: word, index } of folded(text).matchAll(new RegExp(signs.join("|"), "g"))) {
    html += `${escaped(text.slice(done, index))}<mark>`;
    html += `${escaped(text.slice(index, (done = index + word.length)))}</mark>`;
  }
  return html + escaped(text.slice(done));
}

function search(typed) {
  const query = folded(typed.normalize("NFC").replace(/\s+/g, " ").trim());
  const words = query.split(" ").filter(Boolean);
  return entries
    .map((entry) => ({ entry, points: words.length && score(entry, query, words) }))
    .filter(({ points }) => points)
    .sort((a, b) => b.points - a.points)
    .slice(0, MOST_RESULTS)
    .map(({ entry, points }) => {
      const at = found(words[0], entry.body)[1];
      const start = entry.text.lastIndexOf(" ", at - AROUND) + 1;
      const from = at <= AROUND ? 0 : at - start > 1.5 * AROUND ? at - AROUND : start;
      const part = entry.text.slice(from, from + 2 * AROUND);
      const cut = `${from ? "… " : ""}${part}${from + part.length < entry.text.length ? " …" : ""}`;
      // The theme shows no text for a result that stands alone, so the style sheet does.
      const teaser = escaped(entry.page === entry.title ? cut : `${entry.page}. ${cut}`);
      const title = `<span data-teaser="${teaser}">${marked(entry.title, words)}</span>`;
      const terms = Object.fromEntries(words.map((word) => [word, true]));
      return [{ location: entry.location, title, text: "", score: points, terms }];
    });
}

addEventListener("message", ({ data: message }) => {
  if (message.type === SET_UP) {
    const titles = new Map(message.data.docs.map((doc) => [doc.location, plain(doc.title)]));
    entries = message.data.docs.map((doc) => {
      const [title, text] = [plain(doc.title), plain(doc.text)];
      const page = titles.get(doc.location.split("#")[0]) ?? title;
      return { ...doc, title, text, page, name: folded(title), body: folded(text) };
    });
    postMessage({ type: READY });
  } else if (message.type === QUERY) {
    postMessage({ type: RESULT, data: { items: search(message.data) } });
  }
});
