/** The form for vehicles. What is typed goes as text, which the service reads as it would a table's cells. */
import type { JSX } from "preact";
import { isJsonObject } from "../../../shared/formats/json-text.ts";
import { options, setOption } from "../state/inputs.ts";
import { survey } from "../state/survey.ts";
import { filtered, isSet, type Options } from "../task.ts";
import { Button } from "./basics.tsx";
import { Entry } from "./option.tsx";
import { TableOption } from "./table-option.tsx";

/** Each field's label, and what it shows while it is empty. */
const FIELDS: Record<string, [label: string, unset: string]> = {
  id: ["Name", ""],
  count: ["How many", "1"],
  start: ["Depot", "choose"],
  capacity: ["Capacity", "no limit"],
  shift: ["Shift", "08:00-17:00"],
  skills: ["Skills", "none"],
  end: ["Ends at", "its depot"],
  maxDuration: ["Longest route", "no limit"],
  maxStops: ["Most stops", "no limit"],
  fixedCost: ["Fixed cost", "0"],
  costPerDistance: ["Cost per distance", "1"],
  firstStops: ["First stops", "none"],
};
const USUAL = ["id", "count", "start", "capacity", "shift", "skills"];

export function Fleet(): JSX.Element {
  const given = options.value.vehicles;
  const fleet = [given].flat().filter(isJsonObject);
  const change = (at: number, ...vehicles: Options[]): void =>
    setOption("vehicles", fleet.toSpliced(at, 1, ...vehicles));
  const add = (): void => {
    const names = fleet.map(({ id }) => id);
    let number = fleet.length + 1;
    while (names.includes(`Vehicle ${number}`)) number++;
    change(fleet.length, { id: `Vehicle ${number}`, start: fleet.at(-1)?.start ?? survey.value.names?.[0] });
  };
  return (
    <div class="stack whole">
      {fleet.map((vehicle, at) => (
        <Vehicle key={at} at={at} vehicle={vehicle} onChange={(...changed) => change(at, ...changed)} />
      ))}
      {!(typeof given === "string" && isSet(given)) && (
        <button type="button" id="vehicles" onClick={add}>
          Add a vehicle
        </button>
      )}
      <TableOption name="vehicles" action="Open a table of vehicles…" />
    </div>
  );
}

interface VehicleProps {
  at: number;
  vehicle: Options;
  /** With nothing, the vehicle is removed. */
  onChange(...changed: Options[]): void;
}

function Vehicle({ at, vehicle, onChange }: VehicleProps): JSX.Element {
  const { names } = survey.value;
  const choices: Options = { start: names, end: names && [["none", "its last stop"], ...names] };
  const entry = (field: string): JSX.Element => (
    <Entry
      key={field}
      id={`vehicle-${at}-${field}`}
      label={FIELDS[field]?.[0] ?? field}
      unset={FIELDS[field]?.[1] ?? ""}
      value={
        field === "end" && vehicle.end === null
          ? "none"
          : [vehicle[field] ?? []].flat().join(field === "shift" ? "-" : "; ")
      }
      choices={choices[field] as string[] | undefined}
      onChange={(text) => onChange(filtered({ ...vehicle, [field]: text }, (_, value) => value !== ""))}
    />
  );
  const others = Object.keys({ ...FIELDS, ...vehicle }).filter((field) => !USUAL.includes(field));
  const inUse = others.filter((field) => field in vehicle).map((field) => FIELDS[field]?.[0] ?? field);
  return (
    <fieldset class="vehicle stack" aria-label={`Vehicle ${at + 1}`}>
      <div class="fields">{USUAL.map(entry)}</div>
      <details>
        <summary>More rules{inUse.length > 0 && <b>: {inUse.join(", ")}</b>}</summary>
        <div class="fields">{others.map(entry)}</div>
      </details>
      <Button label={`Remove vehicle ${at + 1}`} onClick={() => onChange()}>
        Remove
      </Button>
    </fieldset>
  );
}
