import { decodeText, isZip } from "../../../shared/formats/decode.ts";
import { sheetAsCsv } from "../../../shared/formats/workbook.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { enforceLimit, NODE_LIMITS } from "../../../shared/support/limits.ts";

/** A file, and the choices that turn it into text. */
export interface OpenedFile {
  name: string;
  content: Blob;
  encoding?: string;
  sheet?: string;
  /** A workbook's sheets, if there is a choice. */
  sheets?: string[];
  /** Whether the service would read the same text from the file itself. */
  isPlain?: boolean;
}

export async function readFile(file: OpenedFile): Promise<{ file: OpenedFile; text: string }> {
  enforceLimit(NODE_LIMITS, "bodyBytes", file.content.size);
  const bytes = new Uint8Array(await file.content.arrayBuffer());
  // A copy, since a browser refuses to read a file again once it has changed on disk.
  const kept = { ...file, content: new Blob([bytes]) };
  if (!isZip(bytes))
    return { file: { ...kept, isPlain: !file.encoding }, text: decodeText(bytes, file.encoding) };
  try {
    return { file: kept, text: await sheetAsCsv(bytes, NODE_LIMITS, file.sheet) };
  } catch (error) {
    if (!(error instanceof EdgewiseError && error.code === "ambiguous-sheet") || file.sheet) throw error;
    const sheets = Array.from(error.message.matchAll(/"(?:[^"\\]|\\.)*"/g), ([name]) => JSON.parse(name));
    return readFile({ ...kept, sheets, sheet: sheets[0] });
  }
}
