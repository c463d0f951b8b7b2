import { ok } from "node:assert";
import { gzippedBundleBytes } from "../bench/support/worker.ts";

const MOST_BYTES = 1_000_000;

const bytes = await gzippedBundleBytes();
console.log(`wrangler deploy --dry-run: ${bytes} bytes gzipped, of ${MOST_BYTES} allowed`);
ok(bytes < MOST_BYTES, "The Worker's bundle is too large.");
