import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inWorker } from "../reader/client.ts";
import type { OpenedFile } from "../reader/files.ts";
import { options, setOption } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { isSet } from "../task.ts";
import { labelOf } from "../wording.ts";
import { Button, Field, Warning } from "./basics.tsx";
import { FileButton, SheetChoice } from "./files.tsx";

/** An option that takes a second file. Its text stays in view, and can be edited. */
export function TableOption({ name, action }: { name: string; action: string }): JSX.Element {
  const [{ file, fault }, setOpened] = useState<{ file?: OpenedFile; fault?: string }>({});
  const value = options.value[name];
  const change = (text: string): void => {
    setOption(name, text);
    solve();
  };
  const open = async (chosen: OpenedFile): Promise<void> => {
    try {
      const opened = await inWorker("readFile", chosen);
      setOpened({ file: opened.file });
      change(opened.text);
    } catch (error) {
      setOpened({ fault: `${chosen.name} was not opened. ${(error as Error).message}` });
    }
  };
  return (
    <div class="stack whole">
      {typeof value === "string" && isSet(value) && (
        <>
          <Field id={name} label={`${labelOf(name)}, as a table`}>
            <textarea
              id={name}
              rows={4}
              wrap="off"
              spellcheck={false}
              value={value}
              onInput={(event) => setOption(name, event.currentTarget.value)}
            />
          </Field>
          <SheetChoice id={`${name}-sheet`} file={file} onOpen={open} />
          <Button onClick={() => change("")}>Remove this table</Button>
        </>
      )}
      <FileButton onOpen={open}>{action}</FileButton>
      <Warning text={fault} />
    </div>
  );
}
