import { FORMATS } from "../../shared/formats/reading.ts";
import type { PolicyProblemName } from "../../shared/problems/index.ts";
import type { ModelList, SolveOptions } from "../library/client.ts";
import { CATALOGUE, METHOD_NOTES } from "./catalogue.ts";
import { byId } from "./dom.ts";

export const form = byId<HTMLFormElement>("controls");

export type View = "solution" | "compare" | "replay";

interface Choices {
  problem: PolicyProblemName;
  view: View;
  options: SolveOptions;
  key: string;
}

/** Only what differs from the defaults, so that options in a pasted JSON body do not conflict with it. */
export function readForm(): Choices {
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  const { problem, view, method, roundTrip, directed, ...texts } = Object.fromEntries(
    given.filter(([, value]) => value !== ""),
  );
  // Numbers go as they were typed. They travel in the query string, and the service checks them.
  const options: SolveOptions = {
    ...texts,
    ...(method !== "best" && { method }),
    ...(roundTrip && { roundTrip: false }),
    ...(directed && { directed: true }),
  };
  return { problem, view, options, key: byId<HTMLInputElement>("key").value.trim() };
}

/** Lists what there is to choose from for the chosen problem. */
export function listChoices(): void {
  const { problem } = readForm();
  const { examples, generators } = CATALOGUE[problem];
  fill("example", Object.keys(examples), "Choose an example");
  byId<HTMLSelectElement>("example").options[0].disabled = true;
  fill("generator", Object.keys(generators));
  fill("format", FORMATS, "detect");
  byId<HTMLFieldSetElement>("route").disabled = problem !== "tsp";
}

export function listModels(models: ModelList["models"]): void {
  const { problem } = readForm();
  const names = models.filter((model) => model.problem === problem).map(({ name }) => name);
  const usual = names.includes(problem) ? problem : "none";
  fill(
    "model",
    names.filter((name) => name !== problem),
    usual,
  );
}

/** The other views choose their own methods. */
export function describeMethod(): void {
  const { view, options } = readForm();
  byId("methods").inert = view !== "solution";
  const note = METHOD_NOTES[options.method ?? "best"];
  byId("method-hint").textContent = {
    solution: note,
    compare: "Compare runs all three.",
    replay: "Replay runs the network alone.",
  }[view];
}

/** The format and the ends of a route belong to one instance. */
export function clearInstanceOptions(): void {
  for (const name of ["format", "start", "end"])
    (form.elements.namedItem(name) as HTMLInputElement).value = "";
}

function fill(id: string, names: readonly string[], blank?: string): void {
  const options = names.map((name) => new Option(name, name));
  byId(id).replaceChildren(...(blank === undefined ? [] : [new Option(blank, "")]), ...options);
}
