// A variant's text as part of an address. That part is never sent to the host.

const MOST_CHARACTERS = 8_000;
const MOST_BYTES = 100_000;
const FORMAT = "deflate";

/** @param {number} number */
const written = (number) => number.toLocaleString("en");

/** @param {string} text @param {string} page The address, without its hash. */
export async function linkTo(text, page) {
  const plain = new Blob([text]);
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream(FORMAT)));
  const bytes = Array.from(new Uint8Array(await packed.arrayBuffer()));
  const code = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  const link = `${page}#shared=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (link.length > MOST_CHARACTERS || plain.size > MOST_BYTES) {
    throw new Error(`This variant is too long for a link. ${limits()} Download it instead.`);
  }
  return link;
}

/** @param {string} code What follows `shared=`. */
export async function textOf(code) {
  const parts = [];
  let size = code.length > MOST_CHARACTERS ? Infinity : 0;
  try {
    const letters = size ? "" : atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream(FORMAT)).getReader();
    while (size <= MOST_BYTES) {
      const { value } = await reader.read();
      if (!value) return await new Blob(parts).text();
      parts.push(value);
      size += value.length;
    }
    reader.cancel().catch(() => {});
  } catch {
    throw new Error("This link is damaged, or was cut short. Ask for it again.");
  }
  throw new Error(`This link holds too much. ${limits()}`);
}

function limits() {
  const link = `A link has at most ${written(MOST_CHARACTERS)} characters`;
  return `${link}, and holds at most ${written(MOST_BYTES)} bytes of YAML.`;
}
