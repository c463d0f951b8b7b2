import { byId } from "./dom.ts";

/** An instance as it will be sent. */
export interface Source {
  /** A file's own bytes, so that the service judges its encoding. */
  body: string | Uint8Array;
  fileName?: string;
}

/** A text area that holds more than this is slow to lay out. */
const LONGEST_SHOWN = 60_000;

const editor = byId<HTMLTextAreaElement>("text");
let source: Source = { body: "" };

editor.addEventListener("input", () => {
  editor.placeholder = "";
  // The service refuses text with no line break, which it takes for curl's doing.
  source = { body: editor.value.endsWith("\n") ? editor.value : `${editor.value}\n` };
});

export function currentSource(): Source {
  return source;
}

export function setSource(next: Source): void {
  source = next;
  const fits = next.body.length <= LONGEST_SHOWN;
  const size = `${Math.round(next.body.length / 1000).toLocaleString("en")} kB`;
  editor.value = fits ? textOf(next.body) : "";
  editor.placeholder = fits
    ? ""
    : `${next.fileName ?? "The instance"} is loaded.\nAt ${size} it is too long to show.\nType or paste here to replace it.`;
  editor.scrollTo(0, 0);
}

export function textOf(body: Source["body"]): string {
  return typeof body === "string" ? body : new TextDecoder().decode(body);
}

export function isEditable(shown: Source): boolean {
  return shown === source && editor.value !== "";
}

export function selectLine(line: number): void {
  const lines = editor.value.split("\n", line);
  const end = lines.join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - lines[lines.length - 1].length, end);
  editor.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(editor).lineHeight);
}
