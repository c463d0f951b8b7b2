/** A request as it was sent. */
export interface Call {
  url: string;
  body: string;
  hasKey: boolean;
  /** Set if the body is exactly this file. */
  fileName?: string;
}

/** Pasted into a terminal, these would act as keys. */
const CONTROLS = /[^\P{Cc}\n]/gu;

/** The call for a POSIX shell. The key is left out: the command reads it from EDGEWISE_KEY. */
export function toCurl({ url, body, hasKey, fileName }: Call): string {
  const key = hasKey ? ' -H "Authorization: Bearer $EDGEWISE_KEY"' : "";
  const start = `curl ${quote(url.replace(/\?$/, ""))}${key} --data-binary`;
  if (fileName !== undefined && !/\p{Cc}/u.test(fileName)) return `${start} ${quote(`@./${fileName}`)}\n`;
  const text = withoutControls(body);
  let mark = "END";
  while (text.includes(mark)) mark += `_${mark.length}`;
  return `${start} @- <<'${mark}'\n${text.replace(/\n?$/, "\n")}${mark}\n`;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** JSON can spell out a control character, and any body may be wrapped in it. */
function withoutControls(text: string): string {
  if (text.search(CONTROLS) < 0) return text;
  const spell = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return (text.startsWith('{"text":') && !text.includes("\n") ? text : JSON.stringify({ text })).replace(
    CONTROLS,
    spell,
  );
}
