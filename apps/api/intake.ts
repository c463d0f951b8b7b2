import { Inflate } from "pako";
import { enforceLimit, type Limits } from "../../shared/support/limits.ts";
import { asRefusal, Refusal } from "./problem-details.ts";
import { type Claim, Room } from "./room.ts";

/** Bodies up to this size never wait. */
const SMALL_BYTES = 128 * 1024;
/** Room beyond that for whole bodies, as a share of one, so that a body can pass another that has just begun. */
const PASSING_SHARE = 1 / 8;
/** A body is dropped when its next so many bytes take this long. */
const STALL = { bytes: 64 * 1024, ms: 10_000 };

/**
 * Reads bodies so that only so many bytes are in memory at once. The rest wait unread, in the
 * network's buffers, since a Worker's requests all share its 128 MB.
 */
export class Intake {
  private readonly limits: Limits;
  private readonly room: Room;

  /** `width` is how many bodies of the largest size may be in memory together. */
  constructor(limits: Limits, width: number) {
    this.limits = limits;
    this.room = new Room(limits.bodyBytes * (width + PASSING_SHARE));
  }

  async withBody<Result>(request: Request, use: (body: Uint8Array) => Promise<Result>): Promise<Result> {
    const claim: Claim = { bytes: 0, most: this.limits.bodyBytes, since: 0 };
    try {
      return await use(await this.read(request, claim).catch(explainBrokenUpload));
    } finally {
      this.room.release(claim);
    }
  }

  private async read(request: Request, claim: Claim): Promise<Uint8Array> {
    if (request.headers.get("Content-Type")?.startsWith("multipart/")) {
      const detail =
        "Send the file itself as the body, not a form. With curl, use --data-binary @file in place of -F.";
      throw new Refusal({ status: 400, code: "form-upload", detail });
    }
    const gzipped = isGzipped(request);
    const declared = request.headers.get("Content-Length");
    if (declared !== null) enforceLimit(this.limits, "bodyBytes", Number(declared));
    const most = declared === null ? this.limits.bodyBytes : Number(declared);
    if (!gzipped) claim.most = most;
    let body: Uint8Array =
      declared !== null && most <= SMALL_BYTES
        ? new Uint8Array(await within(STALL.ms, request.arrayBuffer()))
        : await this.readChunks(request, most, claim);
    if (gzipped) {
      await this.room.resize(claim, claim.most);
      body = gunzip(body, this.limits);
      claim.bytes = body.length;
    }
    claim.most = claim.bytes;
    return body;
  }

  /** Claims room as the bytes arrive, so that a caller holds little more than it has sent. */
  private async readChunks({ body }: Request, most: number, claim: Claim): Promise<Uint8Array> {
    let buffer = new Uint8Array(Math.min(SMALL_BYTES, most));
    let size = 0;
    let deadline = Date.now() + STALL.ms;
    const reader = body?.getReader();
    for (;;) {
      const chunk = reader && (await within(deadline - Date.now(), reader.read())).value;
      if (!chunk) return buffer.subarray(0, size);
      const end = size + chunk.length;
      enforceLimit(this.limits, "bodyBytes", end);
      if (end > buffer.length) {
        // Growing fourfold leaves little garbage behind.
        await this.room.resize(claim, Math.min(4 * end, most));
        const grown = new Uint8Array(claim.bytes);
        grown.set(buffer);
        buffer = grown;
      }
      buffer.set(chunk, size);
      if (Math.ceil(end / STALL.bytes) > Math.ceil(size / STALL.bytes)) {
        claim.since = Date.now();
        deadline = claim.since + STALL.ms;
      }
      size = end;
    }
  }
}

function isGzipped({ headers }: Request): boolean {
  const encoding = headers.get("Content-Encoding")?.toLowerCase() || "identity";
  if (["identity", "gzip", "x-gzip"].includes(encoding)) return encoding !== "identity";
  const detail = "The only Content-Encoding that is read is gzip.";
  throw new Refusal({ status: 415, code: "unknown-content-encoding", detail }, { "Accept-Encoding": "gzip" });
}

/** Stops at the limit. A Worker's DecompressionStream would first unpack all that it was handed. */
function gunzip(packed: Uint8Array, limits: Limits): Uint8Array {
  const unpack = (take: (part: Uint8Array, at: number) => void): number => {
    let size = 0;
    const inflate = new Inflate();
    inflate.onData = (part) => {
      enforceLimit(limits, "bodyBytes", size + part.length);
      take(part, size);
      size += part.length;
    };
    inflate.push(packed, true);
    if (inflate.ended && !inflate.err) return size;
    const detail = "Content-Encoding says gzip, but the body is not gzip, or is damaged or cut short.";
    throw new Refusal({ status: 400, code: "bad-gzip", detail });
  };
  // A first pass finds the size, so that the unpacked body is never in memory twice.
  const body = new Uint8Array(unpack(() => {}));
  unpack((part, at) => body.set(part, at));
  return body;
}

function within<Value>(ms: number, pending: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const detail = `The body stalled: it must keep arriving at ${STALL.bytes} bytes in ${STALL.ms / 1000} s or faster.`;
    const stalled = (): void =>
      reject(new Refusal({ status: 408, code: "body-stalled", detail }, { Connection: "close" }));
    // A thread that was busy solving wakes its timers before it reads, so the read gets one more turn.
    let timer = setTimeout(() => {
      timer = setTimeout(stalled, 100);
    }, ms);
    pending.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function explainBrokenUpload(error: unknown): never {
  const detail = "The connection closed before the whole body had arrived.";
  throw asRefusal(error) ?? new Refusal({ status: 400, code: "body-cut-short", detail });
}
