import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { baseOf, PROBLEMS } from "../../../shared/problems/index.ts";
import type { Method } from "../../../shared/solve/options.ts";
import type { ModelList } from "../../library/client.ts";
import { listModels } from "../service.ts";
import { key, methods, options, problem, setOption, view } from "../state/inputs.ts";
import { solve } from "../state/runs.ts";
import { METHOD_NOTES } from "../wording.ts";
import { Field, Segments, showResult } from "./basics.tsx";
import { Data } from "./data.tsx";
import { Option } from "./option.tsx";
import { Rules } from "./rules.tsx";

const models = signal<ModelList["models"]>([]);
listModels().then((listed) => {
  models.value = listed;
});

export function Form(): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    solve();
    showResult();
  };
  const submitOnShortcut = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  };
  return (
    <form
      id="controls"
      class="card"
      autocomplete="off"
      noValidate
      onSubmit={submit}
      onKeyDown={submitOnShortcut}
    >
      <Data />
      <Rules />
      <Solver />
      <button type="submit" class="primary">
        Solve
      </button>
    </form>
  );
}

function Solver(): JSX.Element {
  const method = (options.value.method ?? "best") as Method;
  const { name: base } = baseOf(PROBLEMS[problem.value]);
  const notes = {
    solution: METHOD_NOTES[method],
    compare: "Compare runs each method.",
    replay: "Replay runs the network alone.",
  };
  const choose = (chosen: Method): void => {
    setOption("method", chosen);
    solve();
  };
  return (
    <>
      <h2>Solver</h2>
      <Segments
        label="Method"
        value={method}
        choices={methods.value}
        onChange={choose}
        disabled={view.value !== "solution"}
      />
      <p class="hint">{notes[view.value]}</p>
      <div class="fields">
        <Option name="budgetMs" />
        <Option name="seed" />
        <Option
          name="model"
          choices={models.value.filter((model) => model.problem === base).map(({ name }) => name)}
        />
        <Field id="key" label="API key">
          <input
            id="key"
            type="password"
            autocomplete="off"
            placeholder="if needed"
            value={key.value}
            onInput={(event) => {
              key.value = event.currentTarget.value;
            }}
          />
        </Field>
      </div>
    </>
  );
}
