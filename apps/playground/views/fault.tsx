/** A refusal in the page's words, with its place in the instance and the ways to mend it. */
import type { JSX } from "preact";
import { type ProblemDetails, ServiceError } from "../../library/client.ts";
import { CATALOGUE } from "../catalogue.ts";
import { Button, focusControl } from "../controls/basics.tsx";
import { LONGEST_SHOWN, selectLine } from "../controls/editor.tsx";
import { asTyped } from "../controls/option.tsx";
import { instance, options, schemas, setOption } from "../state/inputs.ts";
import { chooseProblem } from "../state/instances.ts";
import { solve } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { inPageWords, labelOf, optionsNamedIn, problemNamedIn, ROLE_WORDS } from "../wording.ts";

const CONTEXT_LINES = 2;
const LONGEST_LINE = 200;

/** For the refusals whose own words are meant for programs, or for whoever runs the service. */
const REWORDED: Record<string, [title: string, text: string]> = {
  "key-required": ["This service needs an API key", "Enter the key that you were given."],
  "key-invalid": ["This API key is not valid", "Check it, or ask whoever runs the service for a new one."],
  "rate-limited": ["Too many requests", "Wait a minute, and then try again."],
  "missing-vehicles": ["There are no vehicles yet", "Add a vehicle, or open a table of them."],
};

export function Fault({ error, onRetry = solve }: { error: Error; onRetry?(): void }): JSX.Element {
  const refusal = (error instanceof ServiceError && error.problem) || undefined;
  const { status, code = "", line } = refusal ?? {};
  // With a second table in play, a line may be one of either.
  const isOfText = !["vehicles", "sites"].some(
    (name) => typeof options.value[name] === "string" && options.value[name],
  );
  const [title, text] = REWORDED[code] ?? [line ? `Line ${line}` : "Not solved", inPageWords(error.message)];
  const mayPass = status === undefined || status === 429 || status >= 500;
  return (
    <div class="fault" role="alert">
      <h3>{title}</h3>
      <p>{text}</p>
      {line && isOfText && <Excerpt text={instance.value.text} line={line} />}
      {refusal && (
        <p class="hint">
          {status} {code} {refusal.pointer}
        </p>
      )}
      <div class="actions">
        {mayPass && <Button onClick={onRetry}>Try again</Button>}
        {code.startsWith("key-") && <Button onClick={() => focusControl("key")}>Enter a key</Button>}
        {refusal && <Remedies {...refusal} />}
        {line && isOfText && instance.value.text.length <= LONGEST_SHOWN && (
          <Button onClick={() => selectLine(line)}>Go to line {line}</Button>
        )}
      </div>
    </div>
  );
}

/** A refusal names the options that settle it. */
function Remedies({ code, detail }: ProblemDetails): JSX.Element {
  const other = problemNamedIn(detail);
  const hasControl = (name: string): boolean =>
    name === "encoding" ? Boolean(instance.value.file) : name in schemas.value;
  const accept = (): void => {
    setOption("accept", [asTyped(options.value.accept), code].filter(Boolean).join(", "));
    solve();
  };
  return (
    <>
      {other && <Button onClick={() => chooseProblem(other)}>Switch to {CATALOGUE[other].title}</Button>}
      {/\bfields\b|\bignore\b/.test(detail) && survey.value.columns.length > 0 && (
        <Button onClick={() => focusControl("column-0")}>Choose columns</Button>
      )}
      {detail.includes("fields.weight") && (
        <Button onClick={() => focusControl("weight")}>Go to “{ROLE_WORDS.weight}”</Button>
      )}
      {optionsNamedIn(detail)
        .filter((name) => name !== "accept" && hasControl(name))
        .map((name) => (
          <Button key={name} onClick={() => focusControl(name)}>
            Go to “{labelOf(name)}”
          </Button>
        ))}
      {detail.includes(`accept to "${code}"`) && <Button onClick={accept}>Solve it as it is</Button>}
    </>
  );
}

function Excerpt({ text, line }: { text: string; line: number }): JSX.Element {
  const first = Math.max(1, line - CONTEXT_LINES);
  const lines = text.split(/\r\n?|\n/, line + CONTEXT_LINES).slice(first - 1);
  if (lines.at(-1) === "" && first + lines.length - 1 > line) lines.pop();
  return (
    <pre>
      {lines.map((content, at) => {
        const Row = first + at === line ? "mark" : "span";
        return (
          <Row key={at}>
            <i>{String(first + at).padStart(String(line + CONTEXT_LINES).length)}</i>
            {content.slice(0, LONGEST_LINE)}
          </Row>
        );
      })}
    </pre>
  );
}
