// The whole page, over any transport.
/** @import { Reply, Transport } from "./types" */
import { Dialogs } from "./dialogs.js";
import { download, el, fill, having } from "./dom.js";
import { LobbyPage } from "./lobby.js";
import { useTheme } from "./menu.js";
import { TablePage } from "./table.js";

/** @param {HTMLElement} root @param {Transport} transport */
export function openTable(root, transport) {
  const dialogs = new Dialogs(root, transport);
  const [screen, line] = [el("div", "screen"), having(el("p", "interrupted"), { role: "alert" })];
  /** @type {LobbyPage | TablePage | undefined} */
  let page;

  /** @template {LobbyPage | TablePage} Page @param {Page} next */
  function turnTo(next) {
    dialogs.closeAll();
    fill(screen, next.element);
    page = next;
    return next;
  }

  /** @param {Reply} reply */
  function receive(reply) {
    const table = page instanceof TablePage ? page : undefined;
    if (reply.type === "view") {
      const same = table?.view.table === reply.table ? table : undefined;
      (same ?? turnTo(new TablePage(reply, transport.send, dialogs))).show(reply);
    } else if (reply.type === "lobby") {
      document.title = "Table";
      turnTo(new LobbyPage(reply, transport.send, (text) => dialogs.toast(text)));
    } else if (reply.type === "game" && page instanceof LobbyPage) {
      page.describe(reply);
    } else if (reply.type === "notice") {
      dialogs.toast(reply.text);
      if (reply.refused) page?.wake();
    } else if (reply.type === "download") {
      download(reply.name, reply.text, "application/json");
    } else if (reply.type === "why") {
      table?.explain(reply.spots, reply.reasons);
    } else if (reply.type === "invite" && table) {
      dialogs.invite(reply, table.view.players);
    } else if (reply.type === "score") {
      const player = table?.view.players[reply.seat];
      if (player) dialogs.score(player, reply.awards);
    }
  }

  useTheme();
  fill(root, screen, line, dialogs.bubble, dialogs.toasts);
  transport.open({ receive, interrupted: (why) => void fill(line, why) });
}
