import { Argument, Command, Option } from "commander";
import type { FamilyName } from "../../shared/colgen/families/index.ts";
import { positiveNumber, wholeNumber } from "./arguments.ts";
import type { ColgenFlags } from "./colgen/flags.ts";

const HELP = `
Environment:
  EDGEWISE_KEY  the key for --url

Exit codes: 0 solved, 1 file not found or not writable, 2 bad input, 3 over a limit, 4 no plan.

Examples:
  edgewise colgen vrptw R2_2_1.txt --narrow 100 --url http://127.0.0.1:8787
  edgewise colgen crew feed.zip --date 2025-03-31 --depot 52.51,13.39 --routes 100,200
  edgewise colgen cutting orders.txt --json
  edgewise colgen crew --generate 60 --strategy baseline --bound-only --log iterations.jsonl`;

const MAX_GENERATED = 2000;

export const colgenCommand = new Command("colgen")
  .description("Solve a routing, crew scheduling or cutting stock instance by column generation")
  .addArgument(new Argument("<family>").choices(["vrptw", "crew", "cutting"]))
  .argument("[file]", "a Solomon or Homberger file, a GTFS zip or folder, or a BPPLIB file")
  .option(
    "--generate <size>",
    "instead of a file: this many customers, trips or item types",
    wholeNumber(1, MAX_GENERATED),
  )
  .option("--seed <number>", "for --generate, the routing search and the random strategy", wholeNumber(0), 0)
  .optionsGroup("Selecting columns:")
  .addOption(
    new Option("--strategy <name>", "how to choose among priced columns")
      .choices(["gnn", "baseline", "none", "milp", "sort", "random"])
      .default("gnn"),
  )
  .option("--url <root>", "gnn: ask this service instead of running the model here")
  .option("--model <name>", "gnn: a loaded model's name, or dir/name")
  .option("--no-advice", "gnn: follow only its selection")
  .option("--count <columns>", "sort and random: how many to add (default: 50)", wholeNumber(1))
  .option("--features", "put the family's own features in requests and the log")
  .optionsGroup("Routing:")
  .option(
    "--ng <size>",
    "customers in each ng-set; all of them gives elementary routes (default: 8)",
    wholeNumber(1),
  )
  .option("--narrow <width>", "shrink each time window to at most this", wholeNumber(0))
  .addOption(
    new Option("--rounding <rule>", "of distances (default: tenths)").choices(["tenths", "nearest", "none"]),
  )
  .optionsGroup("Crew scheduling from GTFS:")
  .option("--date <day>", "the service day, as 2025-03-31")
  .option("--depot <place>", 'a stop_id, or "latitude,longitude"')
  .option("--routes <names>", "route ids or short names, with commas (default: every bus route)")
  .option("--speed <km/h>", "of an empty bus, along the straight line (default: 25)", positiveNumber)
  .optionsGroup("Solving:")
  .option("--time-limit <seconds>", "end by then, with the best plan and bound so far", positiveNumber)
  .option("--bound-only", "stop after the root LP")
  .option(
    "--mip-seconds <seconds>",
    "for improving on the first dive, by more dives and a MIP",
    wholeNumber(0),
    5,
  )
  .optionsGroup("Output:")
  .option("--json", "the result as JSON")
  .option("--plot <file.svg>", "draw how the master approached the LP optimum")
  .option("--log <file>", "append each iteration, for `edgewise train columns --data`")
  .addHelpText("after", HELP)
  .action(async (family: FamilyName, file: string | undefined, flags: ColgenFlags) => {
    const { runColgen } = await import("./colgen/run.ts");
    await runColgen(family, file, flags);
  });
