import { strFromU8, strToU8 } from "fflate";

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

/** Null if the text is not base64. */
export function fromBase64(text: string): ArrayBuffer | null {
  try {
    return strToU8(atob(text), true).buffer as ArrayBuffer;
  } catch {
    return null;
  }
}
