import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import type { SelectAnswer } from "../../shared/columns/schemas.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Column } from "./column.ts";
import type { Candidate, ColumnRequest, MasterColumn } from "./strategy.ts";

const TIMEOUT_MS = 60_000;

type Sent = Column & Partial<Candidate & MasterColumn>;

/** Posts requests to the service at `root`, in the table form, over one kept connection. */
export function remoteSelector(
  root: string,
  key?: string,
): (request: ColumnRequest) => Promise<SelectAnswer> {
  if (!/^https?:\/\//.test(root) || !URL.canParse(root)) {
    throw new EdgewiseError("invalid", "invalid-url", `"${root}" is not an http:// or https:// address.`);
  }
  const url = new URL(`${root.replace(/\/(select-columns)?$/, "")}/select-columns`);
  // fetch would add about a millisecond to every iteration.
  const client = url.protocol === "https:" ? https : http;
  const agent = new client.Agent({ keepAlive: true, timeout: 2000 });
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const failure = (cause: string) => new EdgewiseError("unsolved", "service-failed", `${url} ${cause}`);

  return async ({ candidates, master, ...rest }) => {
    const body = JSON.stringify({ ...rest, candidates: toTable(candidates), master: toTable(master) });
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = client.request(url, { method: "POST", agent, headers, timeout: TIMEOUT_MS }, resolve);
      request.on("timeout", () => request.destroy(new Error("timed out")));
      request.on("error", (error) => reject(failure(`did not answer: ${error.message}.`)));
      request.end(body);
    });
    const answer = await text(response);
    if (response.statusCode !== 200)
      throw failure(`answered ${response.statusCode}: ${answer.slice(0, 500)}`);
    return JSON.parse(answer);
  };
}

/** Columns in the table form of a request. */
export function toTable(columns: Sent[]): object {
  const starts = [0];
  for (const column of columns) starts.push(starts[starts.length - 1] + column.rows.length);
  // Several times as fast as flatMap, on what is most of a request.
  const entries = (name: "rows" | "coefs") => {
    const joined = new Array<number>(starts[columns.length]).fill(1);
    columns.forEach(({ [name]: own = [] }, column) => {
      for (let at = 0; at < own.length; at++) joined[starts[column] + at] = own[at];
    });
    return joined;
  };
  const field = (name: keyof Sent) =>
    columns.some((column) => column[name] !== undefined) ? columns.map((column) => column[name]) : undefined;
  return {
    costs: columns.map((column) => column.cost),
    starts,
    rows: entries("rows"),
    coefs: field("coefs") && entries("coefs"),
    reducedCosts: field("reducedCost"),
    uppers: field("upper"),
    values: field("value"),
    features: field("features"),
  };
}
