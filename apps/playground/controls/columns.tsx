/** What each column is used as, to be chosen without editing the file. */
import type { JSX } from "preact";
import { toLabel } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import { options, problem, setOption, subject } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { filtered, settled } from "../task.ts";
import { ROLE_WORDS } from "../wording.ts";
import { type Choice, Field, Select } from "./basics.tsx";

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
  return (options.value.fields ?? {}) as Fields;
}

function ignored(): unknown[] {
  return [
    settled({ ...subject.value, text: "", options: { ignore: options.value.ignore } }).options.ignore ?? [],
  ].flat();
}
