/** How the text was read, and the controls that change it. */
import type { JSX } from "preact";
import { READ_OPTIONS } from "../../../shared/formats/options.ts";
import { instance, options, schemas } from "../state/inputs.ts";
import { openFile } from "../state/instances.ts";
import { isSurveyed, survey } from "../state/survey.ts";
import { isSet } from "../task.ts";
import { inPageWords, labelOf, OPTION_WORDS } from "../wording.ts";
import { Field, Select } from "./basics.tsx";
import { ChosenColumns, Columns, WeightChoice } from "./columns.tsx";
import { asTyped, Option } from "./option.tsx";

const NAMES = [...Object.keys(READ_OPTIONS), "directed"].filter(
  (name) => !["fields", "encoding"].includes(name),
);
const ENCODINGS = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "utf-16le",
  "shift_jis",
  "gbk",
];

export function Reading(): JSX.Element {
  const { report, size } = survey.value;
  const { file } = instance.value;
  const names = NAMES.filter((name) => name in schemas.value);
  const chosen: Record<string, unknown> = { ...options.value, encoding: file?.encoding };
  const inUse = [...names, "encoding"].filter((name) => isSet(chosen[name]));
  return (
    <section id="reading" class="card stack" aria-labelledby="reading-title" aria-busy={!isSurveyed.value}>
      <h2 id="reading-title" tabIndex={-1}>
        How it was read
      </h2>
      <p>
        {report
          ? `${size}, read as ${report.format}${report.directed ? ", one-way" : ""}.`
          : "It cannot be read yet."}
      </p>
      {report?.notes.map((note) => (
        <p key={note} class="hint">
          {inPageWords(note)}
        </p>
      ))}
      <Columns />
      <ChosenColumns />
      <details>
        <summary>
          Reading options
          {inUse.length > 0 && (
            <b>: {inUse.map((name) => `${labelOf(name)} ${asTyped(chosen[name])}`).join("; ")}</b>
          )}
        </summary>
        <div class="fields">
          {names.map((name) => (
            <Option key={name} name={name} />
          ))}
          <WeightChoice />
          {file && (
            <Field id="encoding" label={labelOf("encoding")}>
              <Select
                id="encoding"
                value={file.encoding ?? ""}
                unset={OPTION_WORDS.encoding[1]}
                choices={ENCODINGS}
                onChange={(encoding) => openFile({ ...file, encoding: encoding || undefined })}
              />
            </Field>
          )}
        </div>
      </details>
    </section>
  );
}
