/** Where the instance comes from: an example, a file, a generator or the text area. */
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { toFigure, toLabel } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import { example, instance, problem, shelf } from "../state/inputs.ts";
import { editText, fileFault, generate, load, openFile } from "../state/instances.ts";
import { Button, Select } from "./basics.tsx";
import { FileButton, SheetChoice } from "./files.tsx";

/** A text area that holds more than this is slow to lay out. */
export const LONGEST_SHOWN = 60_000;

export function Data(): JSX.Element {
  const { name, isOwn, file } = instance.value;
  return (
    <>
      <h2>Instance</h2>
      <div class="row">
        <Select
          label="Example"
          value={isOwn ? "" : (name ?? "")}
          unset={isOwn ? (name ?? "Your text") : name ? undefined : "Choose an example"}
          choices={Object.keys(CATALOGUE[problem.value].examples)}
          onChange={(chosen) => load(example(chosen))}
        />
        <FileButton onOpen={openFile}>Open file…</FileButton>
      </div>
      {fileFault.value && (
        <p class="warning" role="alert">
          {fileFault.value}
        </p>
      )}
      <SheetChoice id="sheet" file={file} onOpen={openFile} />
      <Generate key={problem.value} />
      <Editor />
      {shelf.value.map((kept) => (
        <Button key={kept} onClick={() => load(kept)}>
          Back to {kept.name ?? `“${toLabel(kept.text.trim(), 20)}”`}
        </Button>
      ))}
    </>
  );
}

function Generate(): JSX.Element {
  const kinds = Object.keys(CATALOGUE[problem.value].generators);
  const [kind, setKind] = useState(kinds[0]);
  const size = useRef<HTMLInputElement>(null);
  const make = (): void => {
    if (size.current?.reportValidity()) generate(kind, size.current.valueAsNumber);
  };
  const makeOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    make();
  };
  return (
    <div class="row">
      <Select label="Kind to generate" value={kind} choices={kinds} onChange={setKind} />
      <input
        id="size"
        ref={size}
        type="number"
        min="3"
        max="50000"
        defaultValue="200"
        required
        aria-label="Size to generate"
        onKeyDown={makeOnEnter}
      />
      <Button onClick={make}>Generate</Button>
    </div>
  );
}

function Editor(): JSX.Element {
  const { text, name = "The instance" } = instance.value;
  const fits = text.length <= LONGEST_SHOWN;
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
        onInput={(event) => editText(event.currentTarget.value, replacesAll.current)}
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
