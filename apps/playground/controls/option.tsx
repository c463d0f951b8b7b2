/** The control of one option, chosen by the option's schema. A choice solves at once, and typing waits for Solve. */
import type { JSX } from "preact";
import * as z from "zod";
import { idSchema } from "../../../shared/formats/options.ts";
import { formsOf } from "../../../shared/solve/query.ts";
import { options, schemas, setOption } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { labelOf, OPTION_WORDS } from "../wording.ts";
import { type Choice, Field, Select } from "./basics.tsx";

const YES_OR_NO: Choice[] = [
  ["true", "yes"],
  ["false", "no"],
];

interface EntryProps {
  id: string;
  label: string;
  value: string;
  unset: string;
  /** Without them, the value is typed. */
  choices?: readonly Choice[];
  onChange(text: string): void;
}

export function Entry({ id, label, value, unset, choices, onChange }: EntryProps): JSX.Element {
  const choose = (choice: string): void => {
    onChange(choice);
    solve();
  };
  return (
    <Field id={id} label={label}>
      {choices ? (
        <Select id={id} value={value} choices={choices} unset={unset} onChange={choose} />
      ) : (
        <input
          id={id}
          form="controls"
          value={value}
          placeholder={unset}
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function Option({ name, ...given }: { name: string } & Partial<EntryProps>): JSX.Element {
  return (
    <Entry
      id={name}
      label={labelOf(name)}
      value={asTyped(options.value[name])}
      unset={OPTION_WORDS[name]?.[1] ?? ""}
      choices={choicesOf(schemas.value[name])}
      onChange={(text) => setOption(name, text)}
      {...given}
    />
  );
}

/** A list whose items hold commas can only be typed as JSON. */
export function asTyped(value: unknown): string {
  if (!Array.isArray(value)) return String(value ?? "");
  return value.some((item) => String(item).includes(",")) ? JSON.stringify(value) : value.join(", ");
}

function choicesOf(schema: z.ZodType): readonly Choice[] | undefined {
  if (schema instanceof z.ZodOptional && schema.unwrap() === idSchema) return survey.value.names;
  const [form] = formsOf(schema);
  if (form instanceof z.ZodEnum) return form.options.map(String);
  return form instanceof z.ZodBoolean ? YES_OR_NO : undefined;
}
