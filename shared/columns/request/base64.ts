import { strToU8 } from "fflate";

const LETTERS = new TextEncoder().encode("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
/** The two letters for each twelve bits. */
const PAIRS = new Uint16Array(
  new Uint8Array(2 * 4096).map((_, at) => LETTERS[(at % 2 ? at >> 1 : at >> 7) & 63]).buffer,
);
const PADDING = 0x3d;
const decoder = new TextDecoder();

/** Every answer holds a state, and `btoa` on a binary string takes four times as long. */
export function toBase64(bytes: Uint8Array): string {
  const codes = new Uint8Array(4 * Math.ceil(bytes.length / 3));
  const words = new Uint16Array(codes.buffer);
  for (let at = 0, size = 0; at < bytes.length; at += 3) {
    const group =
      (bytes[at] << 16) |
      ((at + 1 < bytes.length ? bytes[at + 1] : 0) << 8) |
      (at + 2 < bytes.length ? bytes[at + 2] : 0);
    words[size++] = PAIRS[group >> 12];
    words[size++] = PAIRS[group & 4095];
  }
  return decoder.decode(codes.fill(PADDING, Math.ceil((4 * bytes.length) / 3)));
}

/** Null if the text is not base64. */
export function fromBase64(text: string): ArrayBuffer | null {
  try {
    return strToU8(atob(text), true).buffer as ArrayBuffer;
  } catch {
    return null;
  }
}
