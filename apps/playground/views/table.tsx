/** The answer in rows. Its radio buttons take one stop of the Tab key, and mark an item in the picture. */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { seriesColour } from "../../../shared/drawing/solution.ts";
import { toFigure } from "../../../shared/drawing/text.ts";
import type { Cell, ResultTable } from "../../../shared/problems/contract.ts";
import type { ProblemName } from "../../../shared/problems/index.ts";
import { CATALOGUE } from "../catalogue.ts";
import { Button } from "../controls/basics.tsx";

const PAGE_ROWS = 100;
/** Computed amounts, which are rounded for reading. The downloads have every digit. */
const AMOUNTS = ["leg", "total", "arrival", "wait", "departure"];

interface TableProps {
  problem: ProblemName;
  table: ResultTable;
  marked?: number;
  onMark(item: number): void;
}

export function Table({ problem, table: { columns, rows }, marked, onMark }: TableProps): JSX.Element {
  const [first, setFirst] = useState(0);
  const frame = useRef<HTMLElement>(null);
  const filled = useMemo(
    () => [...columns.keys()].filter((at) => rows.some(({ cells }) => cells[at] !== null)),
    [rows],
  );
  useLayoutEffect(() => {
    const row = rows.findIndex(({ item }) => item === marked);
    if (row >= 0) setFirst(row - (row % PAGE_ROWS));
  }, [marked]);
  useLayoutEffect(() => revealMarked(frame.current), [marked, first]);
  const { listing } = CATALOGUE[problem];
  if (rows.length === 0) return <p>{listing}: none.</p>;
  const end = Math.min(rows.length, first + PAGE_ROWS);
  const cellOf = ({ item, cells }: ResultTable["rows"][number], at: number): JSX.Element =>
    columns[at] === "id" ? (
      <th key={at} scope="row">
        <label>
          <input type="radio" name="marked" checked={item === marked} onChange={() => onMark(item)} />
          {cells[at]}
        </label>
      </th>
    ) : (
      <td key={at} data-column={columns[at]} class={typeof cells[at] === "number" ? "number" : undefined}>
        {problem === "vrp" && at === 0 && cells[0] !== null && <Swatch route={Number(cells[0]) - 1} />}
        {textOf(cells[at], columns[at])}
      </td>
    );
  const isNumeric = (at: number): boolean =>
    columns[at] !== "id" && rows.some(({ cells }) => typeof cells[at] === "number");
  return (
    <>
      <div class="actions">
        <h3 id="listing">{listing}</h3>
        <span class="hint">
          {rows.length > PAGE_ROWS && `${toFigure(first + 1)} to ${toFigure(end)} of `}
          {toFigure(rows.length)} {rows.length === 1 ? "row" : "rows"}
        </span>
        {rows.length > PAGE_ROWS && (
          <>
            <Button
              label="Previous rows"
              unless={first === 0 && "These are the first rows."}
              onClick={() => setFirst(first - PAGE_ROWS)}
            >
              ‹
            </Button>
            <Button
              label="Next rows"
              unless={end === rows.length && "These are the last rows."}
              onClick={() => setFirst(end)}
            >
              ›
            </Button>
          </>
        )}
      </div>
      <section ref={frame} class="rows">
        <table aria-labelledby="listing">
          <thead>
            <tr>
              {filled.map((at) => (
                <th
                  key={at}
                  scope="col"
                  data-column={columns[at]}
                  class={isNumeric(at) ? "number" : undefined}
                >
                  {columns[at]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, end).map((row) => (
              <tr key={row}>{filled.map((at) => cellOf(row, at))}</tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

export function Swatch({ route }: { route: number }): JSX.Element {
  return <span class="swatch" style={{ background: seriesColour(route) }} />;
}

function textOf(cell: Cell, column: string): string {
  if (typeof cell !== "number" || !AMOUNTS.includes(column)) return String(cell ?? "");
  return Math.abs(cell) < 1000 ? toFigure(cell, 4) : toFigure(Math.round(cell), 16);
}

/** Scrolls the table alone, so that the picture stays in sight. */
function revealMarked(frame: HTMLElement | null): void {
  const row = frame?.querySelector<HTMLElement>("tr:has(:checked)");
  if (!frame || row?.contains(document.activeElement)) return;
  frame.scrollTop = row ? row.offsetTop - frame.clientHeight / 2 : 0;
}
