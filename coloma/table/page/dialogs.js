// Whatever opens over the table: a menu beside a thing, a rule, a score, the links.
/** @import { Award, Invitation, Player, Reason, Rule, Transport } from "./types" */
/** @import { Child } from "./dom.js" */
import { button, el, fill, having, piece } from "./dom.js";

export class Dialogs {
  bubble = having(el("div", "bubble"), { hidden: "", role: "status" });
  toasts = having(el("div", "toasts"), { role: "status" });

  /** @param {HTMLElement} root @param {Transport} transport */
  constructor(root, transport) {
    this.root = root;
    this.transport = transport;
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.bubble.hidden = true;
    });
  }

  /** @param {string} title @param {...Child} children */
  open(title, ...children) {
    const dialog = having(el("dialog"), { "aria-label": title });
    const close = button("", () => dialog.close(), "Close");
    fill(dialog, el("div", "", el("header", "", el("h2", "", title), close), ...children));
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    this.root.append(dialog);
    dialog.showModal();
    return dialog;
  }

  closeAll() {
    for (const dialog of this.root.querySelectorAll("dialog")) dialog.close();
    this.bubble.hidden = true;
  }

  /** @param {Element} anchor @param {...Child} children */
  beside(anchor, ...children) {
    const bubble = fill(this.bubble, ...children);
    bubble.hidden = false;
    const [at, size] = [anchor.getBoundingClientRect(), bubble.getBoundingClientRect()];
    const within = (/** @type {number} */ wanted, /** @type {number} */ most) =>
      `${Math.max(8, Math.min(wanted, most - 8))}px`;
    const below = at.bottom + size.height + 16 < innerHeight;
    bubble.style.left = within(at.left + (at.width - size.width) / 2, innerWidth - size.width);
    const top = below ? at.bottom + 6 : at.top - size.height - 6;
    bubble.style.top = within(top, innerHeight - size.height);
  }

  /** @param {string} text */
  toast(text) {
    const toast = el("p", "", text);
    toast.addEventListener("click", () => toast.remove());
    this.toasts.append(toast);
    setTimeout(() => toast.remove(), 3000 + 50 * text.length);
  }

  /** @param {Rule} rule */
  ruleLink(rule) {
    const page = this.transport.ruleLink?.(rule.name);
    const inBook = page && having(el("a", "", "Read it in the rulebook"), { href: page });
    const show = () =>
      this.open(
        rule.title || "The rule",
        el("p", "faint", rule.where),
        el("pre", "", rule.text),
        inBook,
      );
    return button("link", show, rule.title ? `Rule: ${rule.title}` : rule.where);
  }

  /** @param {Reason[]} reasons */
  reasons(reasons) {
    return reasons.map(({ moves, more, because, rule }) =>
      el(
        "div",
        "reason",
        el("p", "faint", moves.join("; "), more > 0 && `, and ${more} more`),
        el("p", "", el("b", "", "Not allowed. "), because),
        this.ruleLink(rule),
      ),
    );
  }

  /** @param {Player} player @param {Award[]} awards */
  score(player, awards) {
    const rows = awards.map(({ points, text, times, rule }) =>
      el(
        "tr",
        "",
        el("th", "", points > 0 ? `+${points}` : String(points)),
        el("td", "", text, times > 1 && el("span", "faint", ` ×${times}`)),
        el("td", "", this.ruleLink(rule)),
      ),
    );
    const table = rows.length ? el("table", "awards", ...rows) : el("p", "", "No points yet.");
    this.open(`${player.name} has ${player.score}`, table);
  }

  /** @param {Invitation} invitation @param {Player[]} players */
  invite({ links, local }, players) {
    const seats = links.map(({ seat, url, code }) => {
      const player = seat === null ? undefined : players[seat];
      const name = player?.name ?? "Onlookers";
      const link = having(el("input"), {
        value: url,
        readonly: "",
        "aria-label": `Link for ${name}`,
      });
      link.addEventListener("focus", () => link.select());
      const summary = el("summary", "", player && piece(name, player.colour), name);
      const image = having(el("img"), { src: code, alt: `QR code for ${name}` });
      return having(el("details", "invitation", summary, image, link), { name: "invitation" });
    });
    const reach = "These links work on this machine alone. For other devices, start with --host.";
    const advice = "Show each person their own. Whoever opens a seat's link plays that seat.";
    this.open("Invite", el("p", "", advice), local && el("p", "faint", reach), ...seats);
  }
}
