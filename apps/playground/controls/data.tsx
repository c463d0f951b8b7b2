/** Where the instance comes from: an example, a file, a generator or the text area. */
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { toLabel } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { OpenedFile } from "../reader/files.ts";
import { example, instance, problem, shelf } from "../state/inputs.ts";
import { fileFault, generate, goBackTo, load, openFile } from "../state/instances.ts";
import { Button, Select, showResult, Warning } from "./basics.tsx";
import { Editor } from "./editor.tsx";
import { FileButton, SheetChoice } from "./files.tsx";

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
          onChange={(chosen) => {
            load(example(chosen));
            showResult();
          }}
        />
        <FileButton onOpen={openInSight}>Open file…</FileButton>
      </div>
      <Warning text={fileFault.value} />
      <SheetChoice id="sheet" file={file} onOpen={openFile} />
      <Generate key={problem.value} />
      <Editor />
      {shelf.value.map((kept) => (
        <Button key={kept} onClick={() => goBackTo(kept)}>
          Back to {kept.name ?? `“${toLabel(kept.text.trim(), 20)}”`}
        </Button>
      ))}
    </>
  );
}

/** If the file cannot be opened, the reason is shown beside the button. */
async function openInSight(file: OpenedFile): Promise<void> {
  await openFile(file);
  if (!fileFault.value) showResult();
}

function Generate(): JSX.Element {
  const kinds = Object.keys(CATALOGUE[problem.value].generators);
  const [kind, setKind] = useState(kinds[0]);
  const size = useRef<HTMLInputElement>(null);
  const make = (): void => {
    if (!size.current?.reportValidity()) return;
    generate(kind, size.current.valueAsNumber);
    showResult();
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
