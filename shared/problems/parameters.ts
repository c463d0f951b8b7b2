/** A tuned value of a search. */
export interface Parameter {
  value: number;
  /** The values that are safe to use, both ends included. A tuner stays within them. */
  range: readonly [least: number, most: number];
  unit: string;
  meaning: string;
  /** Its best value depends on the instance or the budget, so a strategy may set it before any stage. */
  steered?: boolean;
}

/** A table's entry on one line. */
export function tuned(value: number, range: Parameter["range"], unit: string, meaning: string): Parameter {
  return { value, range, unit, meaning };
}

export function steered(...entry: Parameters<typeof tuned>): Parameter {
  return { ...tuned(...entry), steered: true };
}

/** Every tuned value of one problem, by name. */
export type ParameterTable = Record<string, Parameter>;

/** What a search reads: the number that each parameter has in this run. */
export type ValuesOf<Table extends ParameterTable> = { readonly [Name in keyof Table]: number };

export function defaultsOf<Table extends ParameterTable>(table: Table): ValuesOf<Table> {
  const entries = Object.entries(table).map(([name, { value }]) => [name, value]);
  return Object.fromEntries(entries) as ValuesOf<Table>;
}
