// The YAML editor, with each fault marked at its line.
/** @import { Fault } from "./types" */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.comment, class: "faint" },
]);

export class Editor {
  #view = new EditorView();
  element = this.#view.dom;
  #extensions;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      yaml(),
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The variant's YAML" }),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ];
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Another text, with no way back to the last. @param {string} doc */
  open(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  /** Only what differs is replaced, and is scrolled to. @param {string} text */
  change(text) {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (from + kept < most && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    if (old === text) return;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.#view.dispatch({ changes });
    this.#view.scrollDOM.scrollTop = this.#view.lineBlockAt(from).top - 60;
  }

  /** @param {Fault[]} faults @param {"error" | "warning"} severity */
  mark(faults, severity) {
    const marks = faults
      .filter(({ line }) => line !== null)
      .map((fault) => ({ ...this.#range(fault), severity, message: fault.text }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @param {Fault} fault */
  goTo(fault) {
    this.#view.dispatch({ selection: { anchor: this.#range(fault).from }, scrollIntoView: true });
    this.#view.focus();
  }

  /** The word at which a fault lies. @param {Fault} fault */
  #range({ line, column }) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line ?? 1, doc.lines)));
    const start = [...text].slice(0, column - 1).join("").length;
    const word = /^[^\s,:\]}]*/.exec(text.slice(start))?.[0] ?? "";
    return { from: from + start, to: from + start + word.length };
  }
}
