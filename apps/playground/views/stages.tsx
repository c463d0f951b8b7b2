import type { JSX } from "preact";
import type { Solved } from "../outcome.ts";
import { amount, milliseconds } from "./figures.tsx";

/** The stage that stands for the strategy network's own deciding. */
const DECIDING = "strategy";

/** Where the work went, and what each stage gained with it. */
export function Stages({ solved }: { solved: Solved }): JSX.Element | null {
  const { stages: all = [], usedMs } = solved.answer;
  const stages = all.filter(({ name }) => name !== DECIDING);
  if (stages.length === 0) return null;
  const gained = (gain: number): string => (gain > 0 ? amount(solved, gain) : "–");
  return (
    <details class="stages">
      <summary>
        {stages.length < all.length ? "Stages that the model chose" : "Stages that ran"}:{" "}
        {stages.map(({ name }) => name).join(", ")}
      </summary>
      <div class="rows">
        <table aria-label="Stages">
          <thead>
            <tr>
              <th scope="col">Stage</th>
              {["Work", "Gain", "Gain in bound"].map((name) => (
                <th key={name} scope="col" class="number">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {stages.map((stage) => (
              <tr key={stage.name}>
                <th scope="row">{stage.name}</th>
                <td class="number">
                  {milliseconds(stage.usedMs)} <meter aria-hidden="true" value={stage.usedMs} max={usedMs} />
                </td>
                <td class="number">{gained(stage.gain)}</td>
                <td class="number">{gained(stage.boundGain)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
