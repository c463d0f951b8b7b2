import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { invalid } from "../../../shared/formats/reading.ts";
import type { Rounding } from "../../../shared/graph/instance-data.ts";
import { checkPlotPath } from "../output.ts";

export interface ColgenFlags {
  generate?: number;
  seed: number;
  strategy: "gnn" | "baseline" | "none" | "milp" | "sort" | "random";
  url?: string;
  model?: string;
  advice: boolean;
  count?: number;
  features?: true;
  ng?: number;
  narrow?: number;
  rounding?: Rounding;
  date?: string;
  depot?: string;
  routes?: string;
  speed?: number;
  timeLimit?: number;
  boundOnly?: true;
  mipSeconds: number;
  json?: true;
  plot?: string;
  log?: string;
}

/** A flag that would have no effect is refused, so that nobody trusts a result that ignored it. */
export function checkFlags(family: FamilyName, file: string | undefined, flags: ColgenFlags): void {
  const onlyWith = (applies: boolean, need: string, names: (keyof ColgenFlags)[]): void => {
    const given = names.find((name) => flags[name] !== undefined);
    if (given && !applies) throw invalid("invalid-option", `--${given} applies only to ${need}.`);
  };
  if ((file === undefined) === (flags.generate === undefined)) {
    throw invalid("invalid-option", "Give either an instance file or --generate <size>.");
  }
  if (flags.plot !== undefined) checkPlotPath(flags.plot, file);
  onlyWith(family === "vrptw", "vrptw", ["ng", "narrow", "rounding"]);
  onlyWith(family === "crew" && file !== undefined, "a GTFS feed", ["date", "depot", "routes", "speed"]);
  onlyWith(flags.strategy === "gnn", "--strategy gnn", ["url", "model"]);
  if (!flags.advice && flags.strategy !== "gnn")
    throw invalid("invalid-option", "--no-advice applies only to --strategy gnn.");
  onlyWith(["sort", "random"].includes(flags.strategy), "--strategy sort and random", ["count"]);
}
