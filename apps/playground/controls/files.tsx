/** The ways to hand the page a file. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { OpenedFile } from "../reader/files.ts";
import { openFile } from "../state/instances.ts";
import { Button, Field, Select } from "./basics.tsx";

type Opener = (file: OpenedFile) => void;

export function FileButton({
  onOpen,
  children,
}: {
  onOpen: Opener;
  children: ComponentChildren;
}): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const content = currentTarget.files?.[0];
    if (content) onOpen({ name: content.name, content });
    // Or else the same file, mended and opened again, would be no change.
    currentTarget.value = "";
  };
  return (
    <>
      <Button onClick={() => picker.current?.click()}>{children}</Button>
      <input type="file" ref={picker} hidden onChange={take} />
    </>
  );
}

export function SheetChoice({
  id,
  file,
  onOpen,
}: {
  id: string;
  file?: OpenedFile;
  onOpen: Opener;
}): JSX.Element | null {
  if (!file?.sheets) return null;
  return (
    <Field id={id} label={`Sheet of ${file.name}`}>
      <Select
        id={id}
        value={file.sheet ?? ""}
        choices={file.sheets}
        onChange={(sheet) => onOpen({ ...file, sheet })}
      />
    </Field>
  );
}

export function DropCover(): JSX.Element {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // A drag that moves on to another element of the page has not left it.
      setShown(event.type === "dragover" || event.relatedTarget !== null);
      const content = event.dataTransfer.files[0];
      if (event.type === "drop" && content) openFile({ name: content.name, content });
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, follow);
  }, []);
  return (
    <div id="drop-cover" hidden={!isShown}>
      Drop the file to solve it
    </div>
  );
}
