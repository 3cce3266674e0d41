// The transport for `coloma table`: a WebSocket that comes back by itself.
/** @import { Listener, Reply, Request, Transport } from "./types" */

const NOT_ALLOWED = 1008;
const [PING_MS, SILENCE_MS, RETRY_MS] = [10_000, 35_000, 700];

/** @returns {Transport} */
export function socketTransport() {
  const address = new URLSearchParams(location.hash.slice(1));
  /** @type {WebSocket | undefined} */
  let socket;
  /** A move can safely be sent twice, so it is kept until the table has answered.
   * @type {Request | undefined} */
  let unanswered;
  let heardAt = Date.now();

  /** @param {Request} request */
  function send(request) {
    if (request.type === "move") unanswered = request;
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  }

  /** The host's address names the table, so that a reload comes back to it.
   * @param {Reply} reply */
  function remember(reply) {
    const table = reply.type === "lobby" ? "" : reply.type === "view" && reply.host && reply.table;
    if (table === false || table === (address.get("table") ?? "")) return;
    if (table) address.set("table", table);
    else address.delete("table");
    history.replaceState(null, "", `#${address}`);
  }

  /** @param {Listener} listener */
  function connect(listener) {
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    heardAt = Date.now();
    socket.onopen = () => {
      send({ type: "hello", key: address.get("key") ?? "", table: address.get("table") ?? "" });
      if (unanswered) send(unanswered);
      listener.interrupted("");
    };
    socket.onmessage = (event) => {
      /** @type {Reply} */
      const reply = JSON.parse(event.data);
      heardAt = Date.now();
      if (reply.type !== "pong") unanswered = undefined;
      remember(reply);
      listener.receive(reply);
    };
    socket.onclose = (event) => {
      if (event.code === NOT_ALLOWED) {
        socket = undefined;
        listener.interrupted("This link does not open a seat here. Ask the host for yours.");
      } else retry(listener);
    };
  }

  /** @param {Listener} listener */
  function retry(listener) {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
    listener.interrupted("The table cannot be reached. Every move is saved. Trying again…");
    setTimeout(() => connect(listener), RETRY_MS);
  }

  /** @param {Listener} listener */
  function open(listener) {
    connect(listener);
    addEventListener("hashchange", () => location.reload());
    setInterval(() => {
      if (socket && Date.now() - heardAt > SILENCE_MS && !document.hidden) retry(listener);
      else send({ type: "ping" });
    }, PING_MS);
  }

  return { open, send, shared: true };
}
