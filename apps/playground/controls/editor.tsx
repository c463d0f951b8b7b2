import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { toFigure } from "../../../shared/drawing/text.ts";
import { instance } from "../state/inputs.ts";
import { editText } from "../state/instances.ts";

/** A text area that holds more than this is slow to lay out. */
export const LONGEST_SHOWN = 60_000;

export function Editor(): JSX.Element {
  const { text, name = "The instance" } = instance.value;
  const typed = useRef("");
  const fits = text.length <= LONGEST_SHOWN || text === typed.current;
  const replacesAll = useRef(false);
  const size = `${toFigure(Math.round(text.length / 1000))} kB`;
  return (
    <>
      <textarea
        id="text"
        rows={6}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        aria-label="Instance text"
        aria-describedby="text-hint"
        value={fits ? text : ""}
        placeholder={
          fits
            ? ""
            : `${name} is loaded.\nAt ${size} it is too long to show.\nType or paste here to replace it.`
        }
        onBeforeInput={({ currentTarget: { selectionStart, selectionEnd, value } }) => {
          replacesAll.current = value.slice(selectionStart, selectionEnd).trim() === value.trim();
        }}
        onInput={({ currentTarget: { value } }) => {
          typed.current = value;
          editText(value, replacesAll.current);
        }}
      />
      <p class="hint" id="text-hint">
        Paste a table, JSON or a benchmark file, or drop a file or workbook on the page.
      </p>
    </>
  );
}

export function selectLine(line: number): void {
  const editor = document.getElementById("text") as HTMLTextAreaElement;
  const lines = editor.value.split("\n", line);
  const end = lines.join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - lines[lines.length - 1].length, end);
  editor.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(editor).lineHeight);
}
