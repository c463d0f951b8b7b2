import { ServiceError } from "../../library/client.ts";
import { button, byId, create } from "../dom.ts";
import { isEditable, type Source, selectLine, textOf } from "../source.ts";

const CONTEXT_LINES = 2;
const LONGEST_LINE = 200;

/** An error with its place in the instance, and a way to where it can be mended. */
export function fault(error: unknown, source: Source): HTMLElement {
  const { status, code, line, pointer } = (error instanceof ServiceError && error.problem) || {};
  const needsKey = code === "key-required" || code === "key-invalid";
  const place = line ? `Line ${line}` : pointer && `At ${pointer}`;
  const box = create(
    "div",
    { className: "fault", role: "alert" },
    create("h3", {}, needsKey ? "This service needs a valid API key" : place || "Not solved"),
    create("p", {}, (error as Error).message),
  );
  if (line) box.append(excerpt(textOf(source.body), line));
  if (code) box.append(create("p", { className: "hint" }, `${status} ${code}`));
  if (line && isEditable(source)) box.append(button(`Go to line ${line}`, () => selectLine(line)));
  if (needsKey) box.append(button("Enter a key", focusKey));
  return box;
}

function focusKey(): void {
  byId<HTMLDetailsElement>("more").open = true;
  byId("key").focus();
}

function excerpt(text: string, line: number): HTMLElement {
  const first = Math.max(1, line - CONTEXT_LINES);
  const lines = text.split(/\r\n?|\n/, line + CONTEXT_LINES).slice(first - 1);
  if (lines.at(-1) === "" && first + lines.length - 1 > line) lines.pop();
  const rows = lines.map((content, at) =>
    create(
      first + at === line ? "mark" : "span",
      {},
      create("i", {}, String(first + at).padStart(String(line + CONTEXT_LINES).length)),
      content.slice(0, LONGEST_LINE),
    ),
  );
  return create("pre", {}, ...rows);
}
