import http from "node:http";
import https from "node:https";
import { createRequire } from "node:module";
import type { ColumnRequest } from "../../shared/colgen/strategy.ts";
import { toTable } from "../../shared/colgen/table.ts";
import type { SelectAnswer } from "../../shared/columns/request/schemas.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { pack } from "./pack.ts";

const { version } = createRequire(import.meta.url)("edgewise/package.json");
const TIMEOUT_MS = 60_000;

/** Posts requests to the service at `root`, as packed tables, over one kept connection. */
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
  const agent = new client.Agent({ keepAlive: true });
  const headers = {
    "content-type": "application/json",
    "user-agent": `edgewise/${version}`,
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const failure = (cause: string) => new EdgewiseError("unsolved", "service-failed", `${url} ${cause}`);

  const post = (body: string) =>
    new Promise<string>((resolve, reject) => {
      const request = client.request(
        url,
        { method: "POST", agent, headers, timeout: TIMEOUT_MS },
        (response) => {
          let answer = "";
          response.setEncoding("utf8");
          response.on("data", (chunk) => {
            answer += chunk;
          });
          response.on("error", (error) => reject(failure(`broke off its answer: ${error.message}.`)));
          response.on("end", () => {
            if (response.statusCode === 200) resolve(answer);
            else reject(failure(`answered ${response.statusCode}: ${answer.slice(0, 500)}`));
          });
        },
      );
      request.on("timeout", () => request.destroy(new Error("timed out")));
      request.on("error", (error: NodeJS.ErrnoException) => {
        // The service closes a connection that stood idle through a long master solve.
        if (request.reusedSocket && (error.code === "ECONNRESET" || error.code === "EPIPE"))
          resolve(post(body));
        else reject(failure(`did not answer: ${error.message}.`));
      });
      request.end(body);
    });

  return async (request) => JSON.parse(await post(requestText(request)));
}

function requestText({ duals, rhs, pricedAt, candidates, master, ...rest }: ColumnRequest): string {
  return JSON.stringify({
    ...rest,
    duals: pack(new Float64Array(duals)),
    rhs: pack(new Float64Array(rhs)),
    pricedAt: pricedAt && pack(new Float64Array(pricedAt)),
    candidates: toTable(candidates, pack),
    master: toTable(master, pack),
  });
}
