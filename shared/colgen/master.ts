import type { Highs, Model, OptionValue } from "highs";
import type { Column, Rows } from "./column.ts";

export interface MasterSolution {
  objective: number;
  duals: number[];
  values: Float64Array;
  reducedCosts: Float64Array;
  pivots: number;
}

const OPTIMAL = 7;
const FEASIBLE = 2;
const PRIMAL_SIMPLEX = 4;
const DUAL_SIMPLEX = 1;

/** A restricted master that keeps its basis while columns come and go. Call `dispose` when done. */
export class Master<C extends Column = Column> {
  readonly model: Model;
  columns: C[] = [];
  private readonly rowCount: number;

  constructor(highs: Highs, { rhs, senses, rhsUpper }: Rows) {
    this.rowCount = rhs.length;
    this.model = highs.createModel({
      numCols: 0,
      numRows: rhs.length,
      colCost: [],
      colLower: [],
      colUpper: [],
      rowLower: rhs.map((value, row) => (senses[row] === "<=" ? -Infinity : value)),
      rowUpper: rhs.map((value, row) =>
        senses[row] === ">=" ? Infinity : senses[row] === "range" && rhsUpper ? rhsUpper[row] : value,
      ),
      matrix: { format: "csc", numRows: rhs.length, numCols: 0, starts: [0], indices: [], values: [] },
    });
    // New columns leave the basis primal feasible, so the primal simplex goes on from where it was.
    this.model.options.set({ output_flag: false, presolve: "off", simplex_strategy: PRIMAL_SIMPLEX });
  }

  add(columns: C[]): void {
    if (columns.length === 0) return;
    const room = columns.reduce((sum, column) => sum + column.rows.length, 0);
    const starts = new Int32Array(columns.length + 1);
    const indices = new Int32Array(room);
    const values = new Float64Array(room);
    // HiGHS refuses a repeated row, so repeats are added to the row's first entry in the column.
    const entryOfRow = new Int32Array(this.rowCount).fill(-1);
    let size = 0;
    columns.forEach(({ rows, coefs }, column) => {
      rows.forEach((row, at) => {
        if (entryOfRow[row] < starts[column]) {
          entryOfRow[row] = size;
          indices[size++] = row;
        }
        values[entryOfRow[row]] += coefs ? coefs[at] : 1;
      });
      starts[column + 1] = size;
      this.columns.push(columns[column]);
    });
    this.model.addCols({
      cost: Float64Array.from(columns, (column) => column.cost),
      lower: Float64Array.from(columns, (column) => column.lower ?? 0),
      upper: Float64Array.from(columns, (column) => column.upper ?? Infinity),
      matrix: {
        format: "csc",
        numRows: this.rowCount,
        numCols: columns.length,
        starts,
        indices: indices.subarray(0, size),
        values: values.subarray(0, size),
      },
    });
  }

  remove(positions: ArrayLike<number>): void {
    if (positions.length === 0) return;
    const indices = Int32Array.from(positions).sort();
    const gone = new Set(indices);
    this.model.deleteCols({ kind: "set", indices });
    this.columns = this.columns.filter((_, position) => !gone.has(position));
  }

  /** New bounds leave the basis dual feasible, so the dual simplex repairs it. */
  setBounds(lower: Float64Array, upper: Float64Array): void {
    this.model.changeColsBounds({ kind: "range", from: 0, to: this.columns.length - 1 }, lower, upper);
    this.runWith(DUAL_SIMPLEX);
  }

  /** Branch and bound from a feasible `start`, if there is one. Null if it ends with no solution. */
  solveInteger(
    firstInteger: number,
    options: Record<string, OptionValue>,
    start?: number[],
  ): Float64Array | null {
    const integers = { kind: "range", from: firstInteger, to: this.columns.length - 1 } as const;
    this.model.changeColsIntegrality(integers, new Int32Array(this.columns.length - firstInteger).fill(1));
    this.model.options.set({ presolve: "on", simplex_strategy: DUAL_SIMPLEX, mip_rel_gap: 0, ...options });
    if (start) this.model.setSolution({ colValue: start });
    this.model.raw.run();
    const found = Number(this.model.info.get("primal_solution_status")) === FEASIBLE;
    return found ? this.model.getSolution().colValue : null;
  }

  /** Null if the master has no optimum. */
  trySolve(): MasterSolution | null {
    let pivots = this.run();
    // Either simplex can give up on an ill-conditioned basis that the other gets past from a fresh start.
    for (const strategy of [DUAL_SIMPLEX, PRIMAL_SIMPLEX]) {
      if (this.model.getModelStatus() === OPTIMAL) break;
      this.model.clearSolver();
      pivots += this.runWith(strategy);
    }
    if (this.model.getModelStatus() !== OPTIMAL) return null;
    const { rowDual, colValue, colDual } = this.model.getSolution();
    return {
      objective: this.model.getObjectiveValue(),
      duals: Array.from(rowDual),
      values: colValue,
      reducedCosts: colDual,
      pivots,
    };
  }

  solve(): MasterSolution {
    const solution = this.trySolve();
    if (!solution) throw new Error(`The master ended with HiGHS status ${this.model.getModelStatus()}.`);
    return solution;
  }

  dispose(): void {
    this.model.dispose();
  }

  private runWith(strategy: number): number {
    this.model.options.set("simplex_strategy", strategy);
    const pivots = this.run();
    this.model.options.set("simplex_strategy", PRIMAL_SIMPLEX);
    return pivots;
  }

  private run(): number {
    // The raw call reports a failure through the model status instead of throwing.
    const failed = this.model.raw.run().status < 0;
    return failed ? 0 : Number(this.model.info.get("simplex_iteration_count"));
  }
}
