import { toCurl } from "../curl.ts";
import { announce, button, create } from "../dom.ts";
import type { Solved } from "../solve.ts";

/** The ways to take a result away. */
export function exportButtons({ answer, call, task }: Solved): HTMLElement[] {
  const download = button("Download answer", () => {
    const href = URL.createObjectURL(new Blob([`${JSON.stringify(answer)}\n`], { type: "application/json" }));
    const name = task.source.fileName?.replace(/\.\w+$/, "") ?? answer.problem;
    create("a", { href, download: `${name}-answer.json` }).click();
    URL.revokeObjectURL(href);
  });
  const command = create("textarea", {
    readOnly: true,
    hidden: true,
    rows: 4,
    ariaLabel: "The call as curl",
  });
  const copy = button("Copy as curl", async () => {
    try {
      await navigator.clipboard.writeText(toCurl(call));
      announce(call.hasKey ? "Copied. The command reads its key from EDGEWISE_KEY." : "Copied.");
    } catch {
      // A page served over plain HTTP from another machine has no clipboard.
      Object.assign(command, { value: toCurl(call), hidden: false }).select();
      announce("Copy the selected command.");
    }
  });
  return [download, copy, command];
}
