import { enforceLimit, type Limits } from "../../shared/support/limits.ts";
import { asRefusal, overloaded, Refusal } from "./problem-details.ts";

/** Bodies up to this size never wait. */
const SMALL_BYTES = 128 * 1024;
const POLL_MS = 10;
/** How long a body waits for room, and how long it may keep others out. */
const PATIENCE_MS = 30_000;

interface Claim {
  bytes: number;
  since: number;
}

/**
 * Reads bodies so that only so many bytes are in memory at once. The rest wait unread, in the
 * network's buffers, since a Worker's requests all share its 128 MB.
 */
export class Intake {
  private readonly claims = new Set<Claim>();
  private readonly limits: Limits;
  private readonly capacity: number;

  /** `width` is how many bodies of the largest size may be in memory together. */
  constructor(limits: Limits, width: number) {
    this.limits = limits;
    this.capacity = limits.bodyBytes * width;
  }

  async withBody<Result>(request: Request, use: (body: Uint8Array) => Promise<Result>): Promise<Result> {
    const claim: Claim = { bytes: 0, since: 0 };
    try {
      return await use(await this.read(request, claim).catch(explainBrokenUpload));
    } finally {
      this.claims.delete(claim);
    }
  }

  private async read(request: Request, claim: Claim): Promise<Uint8Array> {
    if (request.headers.get("Content-Type")?.startsWith("multipart/")) {
      const detail =
        "Send the file itself as the body, not a form. With curl, use --data-binary @file in place of -F.";
      throw new Refusal({ status: 400, code: "form-upload", detail });
    }
    const length = request.headers.get("Content-Length");
    if (length === null) return this.readChunks(request, claim);
    enforceLimit(this.limits, "bodyBytes", Number(length));
    if (Number(length) > SMALL_BYTES) await this.admit(claim, Number(length));
    return new Uint8Array(await request.arrayBuffer());
  }

  private async readChunks({ body }: Request, claim: Claim): Promise<Uint8Array> {
    let buffer = new Uint8Array(Math.min(SMALL_BYTES, this.limits.bodyBytes));
    let size = 0;
    const reader = body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const end = size + chunk.value.length;
      enforceLimit(this.limits, "bodyBytes", end);
      if (end > buffer.length) {
        if (!this.claims.has(claim)) await this.admit(claim, this.limits.bodyBytes);
        // Growing fourfold leaves little garbage behind.
        const grown = new Uint8Array(Math.min(4 * end, this.limits.bodyBytes));
        grown.set(buffer);
        buffer = grown;
      }
      buffer.set(chunk.value, size);
      size = end;
    }
    return buffer.subarray(0, size);
  }

  /** Polls, because a Worker ends a request that waits on nothing but another request's promise. */
  private async admit(claim: Claim, bytes: number): Promise<void> {
    for (let waited = 0; this.claimedBytes() + bytes > this.capacity; waited += POLL_MS) {
      if (waited > PATIENCE_MS)
        throw overloaded("Other large requests fill this server's memory. Try again.");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.claims.add(Object.assign(claim, { bytes, since: Date.now() }));
  }

  /** Claims lapse, because a Worker may stop a request without running its `finally`. */
  private claimedBytes(): number {
    let total = 0;
    for (const claim of this.claims) {
      if (Date.now() - claim.since > PATIENCE_MS) this.claims.delete(claim);
      else total += claim.bytes;
    }
    return total;
  }
}

function explainBrokenUpload(error: unknown): never {
  const detail = "The connection closed before the whole body had arrived.";
  throw asRefusal(error) ?? new Refusal({ status: 400, code: "body-cut-short", detail });
}
