// The messages between a page and a hall. `messages.py` checks the requests.

export type Request =
  | { type: "lobby" | "save" | "download" | "invite" | "ping" }
  | { type: "hello"; key: string; table: string }
  | { type: "describe"; game: string; variants: string[] }
  | { type: "start"; game: string; variants: string[]; seats: string[]; free_undo: boolean }
  | { type: "open"; table: string }
  | { type: "load"; text: string }
  | { type: "move"; ask: string; path: string[] }
  | { type: "undo"; ask: string }
  | { type: "why"; spots: string[] }
  | { type: "score" | "sit"; seat: number }
  | { type: "look"; at: number | null }
  | { type: "seat"; seat: number; by: string }
  | { type: "pace"; pace: string }
  | { type: "rules"; accept: boolean };

export type Reply =
  | View
  | Lobby
  | Described
  | Invitation
  | { type: "why"; spots: string[]; reasons: Reason[] }
  | { type: "score"; seat: number; awards: Award[] }
  | { type: "notice"; text: string; refused?: boolean }
  | { type: "download"; name: string; text: string }
  | { type: "pong" };

export type Send = (request: Request) => void;

/** All that the page knows of what carries its messages. */
export interface Transport {
  /** Begins, and says `hello` whenever it has connected. */
  open(listener: Listener): void;
  send: Send;
  /** Whether other devices can be invited. */
  shared: boolean;
  /** Where a rule of this name is explained, if there is a rulebook. */
  ruleLink?: (name: string) => string | undefined;
}

export interface Listener {
  receive(reply: Reply): void;
  /** Why nothing can be sent just now, or "" once it can. */
  interrupted(why: string): void;
}

export interface Card {
  thing: string;
  title: string;
  badge: string;
  facts: [string, string][];
  text: string;
  icon: string;
  inline: Record<string, string>;
  paint: [light: string, dark: string];
  markers: string[];
  tokens: [name: string, colour: string][];
  count: number;
  hidden?: boolean;
}

export interface Counter {
  label: string;
  icon: string;
  text?: string;
  cards?: Card[];
}

export interface Zone {
  id: string;
  title: string;
  place: "board" | "hand" | "side" | "more";
  svg?: string;
  cards?: Card[];
  headings?: string[];
  rows?: string[][];
  lines?: string[];
}

export interface Player {
  name: string;
  colour: string;
  bot: string;
  away: boolean;
  score: number | null;
  counters: Counter[];
}

/** Each pick is made by a click on any of its spots, which are written `zone/thing`. */
export interface Move {
  path: string[];
  text: string;
  picks: string[][];
}

export interface Ask {
  key: string;
  question: string;
  moves: Move[];
  several?: Several;
}

/** Things that may be clicked in any order and then sent together, in the order listed. */
export interface Several {
  items: { id: string; text: string; spot: string }[];
  fewest: number;
  most: number;
  done: string;
}

export interface View {
  type: "view";
  table: string;
  title: string;
  host: boolean;
  you: number | null;
  counters: Counter[];
  zones: Zone[];
  players: Player[];
  acting: number[];
  ask: Ask | null;
  picked: string[];
  curtain: number | null;
  result: { verdict: string; winners: number[]; places: number[] } | null;
  replay: { at: number; last: number; heard: number };
  undo: { key: string; why_not: string };
  pace: string;
  bots: string[];
  trouble: string;
  rules: { text: string; usable?: boolean } | null;
  log: { first: number; lines: string[] };
}

export interface Lobby {
  type: "lobby";
  games: { id: string; variants: string[] }[];
  saves: { table: string; title: string; seats: string[]; over: boolean }[];
  bots: string[];
}

export interface Described {
  type: "game";
  id: string;
  chosen: string[];
  variants: string[];
  fault?: string;
  title?: string;
  about?: string;
  fewest?: number;
  players?: [name: string, colour: string][];
}

export interface Invitation {
  type: "invite";
  local: boolean;
  links: { seat: number | null; url: string; code: string }[];
}

export interface Rule {
  where: string;
  title: string;
  name: string;
  text: string;
}

export interface Reason {
  moves: string[];
  more: number;
  because: string;
  rule: Rule;
}

export interface Award {
  points: number;
  text: string;
  times: number;
  rule: Rule;
}
