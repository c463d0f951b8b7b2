import { spawnSync } from "node:child_process";
import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeWhole } from "../../node/files.ts";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "edgewise-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A limit on the size of files cuts a write short, as a nearly full disk does. */
function solveWithLittleRoom(output, file) {
  const edges = Array.from({ length: 2000 }, (_, at) => [`left-${at}`, `right-${at}`]);
  const command = `ulimit -f 8; trap "" XFSZ; "$0" --import tsx apps/cli/main.ts solve mvc --csv ${output} "$1"`;
  const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
  return spawnSync("sh", ["-c", command, process.execPath, file], {
    input: JSON.stringify({ edges }),
    encoding: "utf8",
    env,
  });
}

test("a write that is cut short fails, and leaves the old file and no draft", () => {
  const folder = scratch();
  writeFileSync(join(folder, "cover.csv"), "good");
  expect(solveWithLittleRoom("--out", join(folder, "cover.csv"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("EFBIG"),
  });
  expect(readFileSync(join(folder, "cover.csv"), "utf8")).toBe("good");
  expect(readdirSync(folder)).toEqual(["cover.csv"]);
});

test("standard output that is cut short fails", () => {
  expect(solveWithLittleRoom(">", join(scratch(), "cover.csv"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("EFBIG"),
  });
});

test("a link is followed, and the file keeps its permissions", async () => {
  const folder = scratch();
  const [file, link] = [join(folder, "file"), join(folder, "link")];
  writeFileSync(file, "old", { mode: 0o600 });
  symlinkSync(file, link);
  await writeWhole(link, "new");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual(
    ["new", 0o600, true],
  );
});
