/** Run by scripts/check-install.sh, in a project that has installed the package and trained "mine/tiny". */
import { deepStrictEqual, match, strictEqual } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

const COMMAND = "node_modules/.bin/edgewise";
const body = '{"edges": [["a", "b"], ["b", "c"]], "method": "learned"}';

const { direct, mounted, selected } = await import(pathToFileURL("consumer.js").href);
strictEqual(direct.model.name, "mvc");
deepStrictEqual(mounted, direct);
deepStrictEqual(selected, [0]);
deepStrictEqual(JSON.parse(execFileSync(COMMAND, ["solve", "mvc", "--json"], { input: body })), direct);

const server = spawn(COMMAND, ["serve", "--port", "0", "--threads", "1", "--models", "mine"]);
process.on("exit", () => server.kill());
const said = String(await once(server.stderr, "data"));
match(said, /^Ready on /);
const url = /http\S+/.exec(said)[0];
const answer = await (await fetch(`${url}/solve/mvc?model=tiny`, { method: "POST", body })).json();
strictEqual(answer.model.name, "tiny");
for (const page of ["/", "/docs"]) match(await (await fetch(url + page)).text(), /^<!doctype html>/i);
server.kill();
deepStrictEqual(await once(server, "exit"), [0, null]);
console.log("The command, the server, the library and the client work.");
