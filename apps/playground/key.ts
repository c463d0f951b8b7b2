const QUOTED = /^["'`“”„‘’«»](.*)["'`“”‘’«»]$/;

/** The key alone, from a header or a quotation that was pasted around it. */
export function bareKey(pasted: string): string {
  const visible = pasted.replace(/\p{Cf}/gu, "");
  const key = unquoted(unquoted(visible).replace(/^(authorization:\s*)?bearer\s+/i, ""));
  // A header holds only Latin-1, and fetch would fail as if the network had.
  if (!/[^ -~\xa1-\xff]/.test(key)) return key;
  throw new Error("The API key holds a character that cannot be sent. Copy it again, from plain text.");
}

function unquoted(text: string): string {
  return text.trim().replace(QUOTED, "$1").trim();
}
