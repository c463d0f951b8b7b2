/** The ways to take a result away. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MEDIA_TYPES, type Output } from "../../../shared/results/index.ts";
import { Button } from "../controls/basics.tsx";
import { toCurl } from "../curl.ts";
import type { Solved } from "../outcome.ts";
import { inWorker } from "../reader/client.ts";
import { instance } from "../state/inputs.ts";
import { isOfOtherSubject } from "../state/runs.ts";

export const OUT_OF_DATE = "The instance has changed. Solve it first.";

export function Exports({ solved }: { solved: Solved }): JSX.Element {
  const { subject, answer, call, shown } = solved;
  const [said, setSaid] = useState<{ of?: Solved; note?: string; command?: string }>({});
  const { note, command } = said.of === solved ? said : ({} as typeof said);
  const stale = isOfOtherSubject.value && OUT_OF_DATE;

  async function download(output: Output): Promise<void> {
    try {
      const text =
        output === "json"
          ? `${JSON.stringify(answer)}\n`
          : await inWorker("write", { subject, answer, output });
      const { isOwn, name } = instance.value;
      const stem = (isOwn && name?.replace(/\.\w+$/, "")) || answer.problem;
      const href = URL.createObjectURL(new Blob([text], { type: MEDIA_TYPES[output] }));
      Object.assign(document.createElement("a"), { href, download: `${stem}-answer.${output}` }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      setSaid({ of: solved, note: (error as Error).message });
    }
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(toCurl(call));
      setSaid({
        of: solved,
        note: call.hasKey ? "Copied. The command reads its key from EDGEWISE_KEY." : "Copied.",
      });
    } catch {
      // A page served over plain HTTP from another machine has no clipboard.
      setSaid({ of: solved, note: "Copy the command below.", command: toCurl(call) });
    }
  }

  const offMap = (shown instanceof Error || !shown.onMap) && "GeoJSON needs latitudes and longitudes.";
  return (
    <>
      <Button label="Download CSV" unless={stale} onClick={() => download("csv")}>
        ↓ CSV
      </Button>
      <Button label="Download GeoJSON" unless={stale || offMap} onClick={() => download("geojson")}>
        ↓ GeoJSON
      </Button>
      <Button label="Download JSON" unless={stale} onClick={() => download("json")}>
        ↓ JSON
      </Button>
      <Button unless={stale} onClick={copy}>
        Copy as curl
      </Button>
      <span class="note hint" aria-live="polite">
        {note}
      </span>
      {command && <textarea readOnly rows={4} aria-label="The call as curl" value={command} />}
    </>
  );
}
