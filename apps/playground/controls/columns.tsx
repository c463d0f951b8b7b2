/** What each column is used as, to be chosen without editing the file. */
import type { JSX } from "preact";
import { toLabel } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import { options, problem, setOption, subject } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { filtered, settled } from "../task.ts";
import { ROLE_WORDS } from "../wording.ts";
import { Button, type Choice, Field, Select } from "./basics.tsx";
import { Entry } from "./option.tsx";

type Fields = Record<string, string>;

const IGNORED = "ignored";
/** Several columns may share these roles. */
const SHARED = ["demand", "windows", "windowStart", "windowEnd"];

export function Columns(): JSX.Element | null {
  const { columns, report } = survey.value;
  const { roles } = CATALOGUE[problem.value];
  if (columns.length === 0 || roles.length === 0) return null;
  const choices = [
    ...roles.map((role): Choice => [role, ROLE_WORDS[role] ?? role]),
    [IGNORED, "Ignored"] as Choice,
  ];
  return (
    <fieldset class="fields" aria-label="Columns">
      {columns.map(({ name, sample }, at) => {
        const found = roleOf(name, report?.fields ?? {});
        return (
          <Field key={name} id={`column-${at}`} label={name}>
            <Select
              id={`column-${at}`}
              value={ignored().includes(name) ? IGNORED : (roleOf(name, chosenFields()) ?? "")}
              unset={found ? `${ROLE_WORDS[found] ?? found} (detected)` : report ? "Not used" : "Detect"}
              choices={choices}
              onChange={(role) => assign(name, role)}
            />
            <span class="hint">{toLabel(sample)}</span>
          </Field>
        );
      })}
    </fieldset>
  );
}

/** For formats with no columns to show, such as DIMACS or a routing engine's durations and distances. */
export function WeightChoice(): JSX.Element {
  const choose = (weight: string): void =>
    setOption(
      "fields",
      filtered({ ...chosenFields(), weight }, (_, name) => name !== ""),
    );
  const choices = [
    "none",
    ...(survey.value.columns.length > 0
      ? survey.value.columns.map(({ name }) => name)
      : ["duration", "distance"]),
  ];
  return (
    <Entry
      id="weight"
      label={ROLE_WORDS.weight}
      value={chosenFields().weight ?? ""}
      unset="detect"
      choices={choices}
      onChange={choose}
    />
  );
}

/** A choice may name a column that an edit has since removed. */
export function ChosenColumns(): JSX.Element | null {
  const chosen = Object.entries(chosenFields()).map(([role, name]) => `${ROLE_WORDS[role] ?? role}: ${name}`);
  const forget = (): void => {
    setOption("fields", "");
    solve();
  };
  if (chosen.length === 0) return null;
  return (
    <div class="actions">
      <p class="hint">You chose {chosen.join("; ")}.</p>
      <Button onClick={forget}>Detect again</Button>
    </div>
  );
}

function assign(column: string, role: string): void {
  const others = (list = ""): string[] =>
    list === column ? [] : list.split(",").filter((name) => name && name !== column);
  const fields = Object.fromEntries(
    Object.entries(chosenFields()).map(([name, list]) => [name, others(list).join(",")]),
  );
  if (role && role !== IGNORED) {
    const beside = SHARED.includes(role) ? others(fields[role] || survey.value.report?.fields[role]) : [];
    fields[role] = [...beside, column].join(",");
  }
  setOption("ignore", [
    ...ignored().filter((name) => name !== column),
    ...(role === IGNORED ? [column] : []),
  ]);
  setOption(
    "fields",
    filtered(fields, (_, list) => list !== ""),
  );
  solve();
}

function roleOf(column: string, fields: Fields): string | undefined {
  return Object.keys(fields).find(
    (role) => fields[role] === column || String(fields[role]).split(",").includes(column),
  );
}

function chosenFields(): Fields {
  return (options.value.fields || {}) as Fields;
}

function ignored(): unknown[] {
  return [
    settled({ ...subject.value, text: "", options: { ignore: options.value.ignore } }).options.ignore ?? [],
  ].flat();
}
