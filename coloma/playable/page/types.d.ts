// The messages between the page, its worker and `worker.py`.
import type { Reply, Request } from "../../table/page/types";

export interface Tasks {
  table: [{ request: Request }, null];
  example: [{ key: string }, null];
  form: [object, Form];
  number: [{ text: string; box: number; value: number }, string];
  check: [{ text: string }, Report];
  play: [{ text: string; players: number }, null];
  stored: [{ saves: [name: string, text: string][] }, null];
  bot: [{ turn: number }, null];
}

export type Task = { [Type in keyof Tasks]: { type: Type } & Tasks[Type][0] }[keyof Tasks];

/** Gives the answer, or fails with words for the person. */
export type Ask = <Type extends keyof Tasks>(
  type: Type,
  details: Tasks[Type][0],
) => Promise<Tasks[Type][1]>;

export interface Answered {
  /** The task's, if the page set it. */
  id?: number;
  answer?: unknown;
  refused?: string;
  replies: (Reply & { example?: string })[];
  /** Why the game is not being saved. */
  unsaved?: string;
}

export interface Handled extends Answered {
  changes: Record<string, string | null>;
  bots: [turn: number, seconds: number][];
}

export interface Box {
  group: string;
  row: string;
  id: string[];
  label: string;
  value: number;
}

export interface Form {
  blank: string;
  boxes: Box[];
}

export interface Fault {
  line: number | null;
  column: number;
  text: string;
}

export interface Report {
  /** Only warnings, if the variant is sound. */
  faults: Fault[];
  sound: { name: string; changes: string[]; values: (number | null)[]; players: number[] } | null;
}
