// Python, away from the page. Tasks are done one at a time, and each is saved before it is told.
/** @import { Answered, Handled, Task } from "./types" */
import { readSaves, writeSaves } from "./saves.js";

const files = new URL("../../", import.meta.url);
const NEED_THE_SAVES = ["hello", "lobby", "open"];

/** The site may have been built again, and these two must be of one build.
 * @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, files), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing (${response.status}).`);
  return response.arrayBuffer();
}

/** @returns {Promise<(task: string) => string>} */
async function started() {
  // Streaming is refused where a host does not know the type of a .wasm file.
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  const indexURL = new URL("pyodide/", files).href;
  const loaded = async () => {
    /** @type {[typeof import("pyodide"), {default: never}]} */
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(`${indexURL}pyodide.js`),
      import(`${indexURL}pyodide.asm.js`),
    ]);
    return loadPyodide({ indexURL, createPyodideModule });
  };
  const [python, code, game] = await Promise.all([
    loaded(),
    fetched("python.zip"),
    fetched("game.zip"),
  ]);
  python.unpackArchive(code, "zip");
  python.unpackArchive(game, "zip");
  return python.pyimport("coloma.playable.worker").Worker(".").handle.copy();
}

const ready = started();
let queue = Promise.resolve();

/** @param {Task} task @param {number} [id] */
async function carryOut(task, id) {
  const handle = await ready;
  if (task.type === "table" && NEED_THE_SAVES.includes(task.request.type)) {
    handle(JSON.stringify({ type: "stored", saves: await readSaves().catch(() => []) }));
  }
  /** @type {Handled} */
  const { changes, bots, ...answered } = JSON.parse(handle(JSON.stringify(task)));
  const unsaved = await writeSaves(changes).then(
    () => undefined,
    (problem) => String(problem?.message ?? problem),
  );
  tell({ ...answered, id, unsaved });
  for (const [turn, seconds] of bots) {
    setTimeout(() => enqueue({ type: "bot", turn }), 1000 * seconds);
  }
}

/** @param {Answered} answered */
function tell(answered) {
  postMessage(answered);
}

/** @param {Task} task @param {number} [id] */
function enqueue(task, id) {
  queue = queue
    .then(() => carryOut(task, id))
    .catch((problem) => {
      console.error(problem);
      const cause = String(problem?.message ?? problem)
        .trim()
        .split("\n")
        .at(-1);
      tell({ id, replies: [], refused: `Something went wrong. Try a reload. ${cause}` });
    });
}

addEventListener("message", ({ data }) => enqueue(data.task, data.id));
