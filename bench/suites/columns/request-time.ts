import { pack } from "../../../node/colgen/pack.ts";
import { toTable } from "../../../shared/colgen/table.ts";
import type { SelectAnswer } from "../../../shared/columns/request/schemas.ts";
import { Random } from "../../../shared/support/random.ts";
import { post } from "../../support/http.ts";
import { median } from "../../support/statistics.ts";
import { table } from "../../support/table.ts";

const PAPER_SIZE = { rows: 1600, candidates: 2000, nonZeros: 21_000 };
const WARM_UP = 30;
const TIMED = 30;

/** Every candidate improves and differs from the others, so none is spared the network. */
function syntheticRequest(scale: number) {
  const random = new Random(scale);
  const duals = Array.from({ length: PAPER_SIZE.rows * scale }, () => 100 * random.float());
  const length = PAPER_SIZE.nonZeros / PAPER_SIZE.candidates;
  const candidates = Array.from({ length: PAPER_SIZE.candidates * scale }, (_, column) => {
    const count = Math.floor(length * (column + 1)) - Math.floor(length * column);
    const rows = Array.from({ length: count }, () => random.below(duals.length));
    const price = rows.reduce((total, row) => total + duals[row], 0);
    return { cost: Math.floor(price * (0.7 + 0.29 * random.float())), rows };
  });
  return { duals, candidates };
}

export async function requestTimes(root: string): Promise<string> {
  const time = async (body: object, skipped: number): Promise<number> => {
    const text = JSON.stringify(body);
    const times: number[] = [];
    while (times.length < skipped + TIMED)
      times.push((await post<SelectAnswer>(`${root}/select-columns`, text)).ms);
    return median(times.slice(skipped));
  };
  const rows: number[][] = [];
  for (const scale of [1, 2, 4, 8]) {
    const request = syntheticRequest(scale);
    const asTable = { ...request, candidates: toTable(request.candidates, (numbers) => [...numbers]) };
    const packed = {
      duals: pack(new Float64Array(request.duals)),
      candidates: toTable(request.candidates, pack),
    };
    const cells = Object.values(PAPER_SIZE).map((size) => size * scale);
    for (const body of [request, asTable, packed, { ...packed, advise: true }]) {
      cells.push(await time(body, Math.floor(WARM_UP / scale ** 2)));
    }
    rows.push(cells);
  }
  return table(
    [
      "Rows",
      "Candidates",
      "Non-zeros",
      "List form, ms",
      "Table form, ms",
      "Packed, ms",
      "Packed with advice, ms",
    ],
    rows,
  );
}
