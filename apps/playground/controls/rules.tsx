/** A problem's own options, in plain sight. */
import type { JSX } from "preact";
import { PROBLEMS } from "../../../shared/problems/index.ts";
import { CATALOGUE } from "../catalogue.ts";
import { options, problem, setOption } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { isSet } from "../task.ts";
import { labelOf } from "../wording.ts";
import { Fleet } from "./fleet.tsx";
import { Option } from "./option.tsx";
import { TableOption } from "./table-option.tsx";

/** Any other option gets the control that its schema calls for. */
const OWN_CONTROLS: Record<string, () => JSX.Element | null> = {
  roundTrip: OpenPath,
  end: End,
  stops: Stops,
  vehicles: Fleet,
  sites: () => <TableOption name="sites" action="Open a table of sites…" />,
};

export function Rules(): JSX.Element | null {
  // Direction is a matter of how the text is read.
  const names = Object.keys(PROBLEMS[problem.value].contract.options).filter((name) => name !== "directed");
  if (names.length === 0) return null;
  return (
    <>
      <h2>{CATALOGUE[problem.value].rules}</h2>
      <div class="fields">
        {names.map((name) => {
          const Control = OWN_CONTROLS[name];
          return Control ? <Control key={name} /> : <Option key={name} name={name} />;
        })}
      </div>
    </>
  );
}

function OpenPath(): JSX.Element {
  const toggle = (isOpen: boolean): void => {
    setOption("roundTrip", isOpen ? false : "");
    if (!isOpen) setOption("end", "");
    solve();
  };
  return (
    <label class="check whole">
      <input
        id="roundTrip"
        type="checkbox"
        checked={options.value.roundTrip === false}
        onChange={(event) => toggle(event.currentTarget.checked)}
      />
      {labelOf("roundTrip")}, with no way back to the start
    </label>
  );
}

/** Only an open path has an end. */
function End(): JSX.Element {
  const choose = (end: string): void => {
    setOption("end", end);
    if (isSet(end)) setOption("roundTrip", false);
  };
  return (
    <Option
      name="end"
      onChange={choose}
      unset={options.value.roundTrip === false ? "anywhere" : "the start"}
    />
  );
}

function Stops(): JSX.Element | null {
  const { hasEdges } = survey.value;
  return hasEdges || isSet(options.value.stops) ? <Option name="stops" /> : null;
}
