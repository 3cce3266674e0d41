// The Play page and the variant page, which share one Python. The address says what is shown.
/** @import { Listener, Request, Transport } from "../../table/page/types" */
/** @import { Answered } from "./types" */
import { openTable } from "../../table/page/app.js";
import { el, fill } from "../../table/page/dom.js";
import { useTheme } from "../../table/page/menu.js";
import { startPython, wordsOf } from "./python.js";

/** @param {string} id */
function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

const [play, variant, waiting] = [part("play"), part("variant"), part("waiting")];
const [toPlay, toVariant] = [part("to-play"), part("to-variant")];
const [playPage, variantPage] = [toPlay, toVariant].map((link) => link.getAttribute("href"));
const title = document.title;
/** @type {Map<string, string>} */
const rules = new Map(Object.entries(JSON.parse(document.body.dataset.rules ?? "{}")));
const otherTabs = new BroadcastChannel(`coloma ${new URL(".", location.href).pathname}`);
const python = startPython(hear);

/** @type {Listener | undefined} */
let listener;
/** The table that is set out: "" for the first page, and nothing before either.
 * @type {string | undefined} */
let table;
/** @type {import("./variant.js").VariantPage | undefined} */
let draft;
let warned = false;

/** @param {string} text Nothing, once the wait is over. */
function wait(text) {
  waiting.hidden = !text;
  fill(waiting, el("h1", "", title), el("p", "", text));
}

/** @param {string} text */
function complain(text) {
  if (!waiting.hidden) wait(text);
  else listener?.receive({ type: "notice", text, refused: true });
}

/** @param {Request} request */
function send(request) {
  return python.ask("table", { request }).catch((problem) => complain(wordsOf(problem)));
}

/** @param {Answered} answered */
function hear({ id, replies, refused, unsaved }) {
  if (refused && id === undefined) complain(refused);
  for (const reply of replies) {
    const arrives = reply.type === "view" && reply.table !== table;
    if (arrives || reply.type === "lobby") {
      table = reply.type === "view" ? reply.table : "";
      toPlay.setAttribute("href", `${playPage}${table && `#${new URLSearchParams({ table })}`}`);
      fill(part("example"), reply.example && `Example: ${reply.example}`);
      otherTabs.postMessage(table);
      if (!play.hidden) {
        history.replaceState(null, "", toPlay.getAttribute("href"));
        wait("");
      }
    }
    listener?.receive(reply);
    if (arrives && reply.ask?.moves.length === 0) send({ type: "why", spots: [] });
  }
  if (play.hidden) document.title = `Make a variant · ${title}`;
  else if (!table) document.title = `Play · ${title}`;
  if (unsaved && !warned) {
    warned = true;
    complain(`This browser cannot save the game, so a reload will lose it. (${unsaved})`);
  }
}

/** @param {string} text @param {number} players */
async function playVariant(text, players) {
  await python.ask("play", { text, players });
  go(toPlay);
}

/** @param {URLSearchParams} address */
async function showTable(address) {
  const [example, wanted] = [address.get("example"), address.get("table") ?? ""];
  if (example === null && wanted === table) return;
  const first = table === undefined ? " The first visit takes a little while." : "";
  wait(`${example === null ? "Opening the box" : "Laying out the example"}…${first}`);
  table = undefined;
  const hello = () => send({ type: "hello", key: "", table: wanted });
  if (example === null) await hello();
  else {
    await python.ask("example", { key: example }).catch(async (problem) => {
      await hello();
      complain(wordsOf(problem));
    });
  }
}

/** @param {URLSearchParams} address */
async function showVariant(address) {
  toVariant.setAttribute("href", `${variantPage}${location.hash}`);
  try {
    if (!draft) {
      wait("Reading the rules… The first visit takes a little while.");
      const [{ VariantPage }, form] = await Promise.all([
        import("./variant.js"),
        python.ask("form", {}),
      ]);
      draft ??= new VariantPage(variant, form, python.ask, playVariant);
    }
    await draft.open(address.get("shared") ?? "");
    if (!variant.hidden) wait("");
  } catch (problem) {
    wait(wordsOf(problem));
  }
}

function route() {
  // A host may leave ".html" out of its addresses.
  const page = `${location.pathname
    .split("/")
    .at(-1)
    ?.replace(/\.html$/, "")}.html`;
  const drafting = page === variantPage;
  [play.hidden, variant.hidden] = [drafting, !drafting];
  toPlay.setAttribute("aria-current", String(!drafting));
  toVariant.setAttribute("aria-current", String(drafting));
  document.title = `${drafting ? "Make a variant" : "Play"} · ${title}`;
  wait("");
  (drafting ? showVariant : showTable)(new URLSearchParams(location.hash.slice(1)));
}

/** @param {HTMLElement} link */
function go(link) {
  history.pushState(null, "", link.getAttribute("href"));
  route();
}

/** @type {Transport} */
const transport = {
  open(page) {
    listener = page;
  },
  send,
  shared: false,
  ruleLink: (name) => rules.get(name),
};

useTheme();
openTable(play, transport);
for (const link of [toPlay, toVariant]) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link);
  });
}
// A rule opens beside the game, which would otherwise have to be started again.
play.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) target.target = "_blank";
});
// Two tabs at one table would each save over the other's moves.
otherTabs.onmessage = ({ data }) => {
  if (!data || data !== table) return;
  send({ type: "lobby" }).then(() => complain("That game is now open in another tab."));
};
addEventListener("popstate", route);
route();
