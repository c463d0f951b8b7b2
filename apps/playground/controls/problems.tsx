import type { JSX } from "preact";
import type { ProblemName } from "../../../shared/problems/index.ts";
import { CATALOGUE } from "../catalogue.ts";
import { problem } from "../state/inputs.ts";
import { chooseProblem } from "../state/instances.ts";
import { type Choice, Select } from "./basics.tsx";

const NAMES = Object.keys(CATALOGUE) as ProblemName[];
const FIRST = NAMES.filter((name) => CATALOGUE[name].motto);
const MORE = NAMES.filter((name) => !FIRST.includes(name)).map(
  (name): Choice => [name, CATALOGUE[name].title],
);

export function Problems(): JSX.Element {
  return (
    <fieldset id="problems" aria-label="Problem">
      {FIRST.map((name) => (
        <label key={name} class="choice">
          <input
            type="radio"
            name="problem"
            value={name}
            checked={name === problem.value}
            onChange={() => chooseProblem(name)}
          />
          <b>{CATALOGUE[name].title}</b>
          <span>{CATALOGUE[name].motto}</span>
        </label>
      ))}
      <Select
        label="More problems"
        unset="More…"
        value={FIRST.includes(problem.value) ? "" : problem.value}
        choices={MORE}
        onChange={(name) => chooseProblem((name || FIRST[0]) as ProblemName)}
      />
    </fieldset>
  );
}
