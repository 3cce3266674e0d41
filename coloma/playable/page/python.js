// The page's end of the worker.
/** @import { Answered, Ask } from "./types" */

/** @param {(answered: Answered) => void} hear Told of everything, asked for or not. */
export function startPython(hear) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (answer: never) => void, reject: (why: Error) => void}>} */
  const waiting = new Map();
  let [count, broken] = [0, ""];
  worker.onmessage = (/** @type {MessageEvent<Answered>} */ { data }) => {
    const asker = waiting.get(data.id ?? 0);
    waiting.delete(data.id ?? 0);
    hear(data);
    if (data.refused) asker?.reject(new Error(data.refused));
    else asker?.resolve(/** @type {never} */ (data.answer));
  };
  worker.onerror = () => {
    broken = "The game could not be started. Some of the site's files may be missing.";
    for (const asker of waiting.values()) asker.reject(new Error(broken));
  };
  /** @type {Ask} */
  const ask = (type, details) =>
    new Promise((resolve, reject) => {
      if (broken) throw new Error(broken);
      waiting.set(++count, { resolve, reject });
      worker.postMessage({ id: count, task: { type, ...details } });
    });
  return { ask };
}

/** @param {unknown} problem What an `Ask` failed with. */
export function wordsOf(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}
