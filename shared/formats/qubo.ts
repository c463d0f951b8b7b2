/** QUBOs and Ising models, as edges: a loop is a linear term, and any other edge a quadratic one. */
import type { EdgeData } from "../graph/instance-data.ts";
import type { Source } from "./body.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { readGset } from "./gset.ts";
import { IdTable } from "./ids.ts";
import { readJsonQubo } from "./json/qubo.ts";
import { namesMatrixMarket } from "./matrix-market.ts";
import { type FormatReading, invalid, quote, type ReadContext, textOf } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

export type Vartype = "binary" | "spin";

/** `vartype` is as the file writes it, if it does. */
export type QuboTerms = FormatReading & {
  data: EdgeData;
  vartype?: unknown;
  /** The loops that were sent as quadratic terms. */
  squares?: number[];
};

const COMMENTS = "#%c";

/** A reader for `readOpenBody`, whose `Needs` must have `loops`. The problem declares the options `vartype` and `offset`. */
export function readQubo(
  source: Source,
  context: ReadContext,
): QuboTerms & { vartype: Vartype; offset: number } {
  const options = context.options as { vartype?: string; offset?: number };
  const { format } = context.options;
  const asked = options.vartype?.toLowerCase() as Vartype | undefined;
  const formats = typeof source === "string" ? ["coo", "biqmac"] : ["json"];
  if (format && !formats.includes(format))
    throw invalid(
      "wrong-format",
      `The format is set to "${format}", but this QUBO can only be ${formats.map(quote).join(" or ")}.`,
    );
  const readText = format === "biqmac" ? readBiqMac : readCoo;
  const terms = typeof source === "string" ? readText(source, context) : readJsonQubo(source, context);
  const stated = terms.vartype === undefined ? undefined : textOf(terms.vartype).toLowerCase();
  if (stated !== undefined && stated !== "binary" && stated !== "spin")
    throw invalid(
      "invalid-value",
      `The variables are of type ${quote(terms.vartype)}, and not BINARY or SPIN.`,
    );
  if (stated && asked && stated !== asked)
    throw invalid(
      "conflicting-options",
      `"vartype" is "${options.vartype}", but the file's variables are ${stated}.`,
    );
  const vartype = stated ?? asked ?? "binary";
  if (!stated && !asked) context.log.notes.add('The variables are 0 or 1, as no "vartype" is given.');
  // A spin's square is 1, so its quadratic term with itself is a constant.
  let offset = options.offset ?? 0;
  const { squares = [], ...reading } = terms;
  for (const edge of vartype === "spin" ? squares : []) {
    reading.data.weights ??= new Float64Array(reading.data.sources.length).fill(1);
    offset += reading.data.weights[edge];
    reading.data.weights[edge] = 0;
  }
  return { ...reading, vartype, offset };
}

/** dimod's COO: "u v bias" a line, below an optional "# vartype=SPIN". qbsolv's form has a line of counts above them. */
function readCoo(text: string, context: ReadContext): QuboTerms {
  const tokens = new Tokenizer(text);
  const ids = new IdTable(context.limits, "nodes");
  const edges = new EdgeCollector(context);
  tokens.seek(COMMENTS);
  const first = new Tokenizer(text);
  const line = first.seek(COMMENTS) ? first.restOfLine() : "";
  const counts = /^p\s+qubo\s+\S+\s+\d+\s+(\d+)\s+(\d+)/.exec(line);
  if (counts) tokens.nextLine();
  else if (namesMatrixMarket(text) || /^[^#%]*[,;]|^(\S+\s+){3}[-\d]/.test(line)) {
    const detail =
      'a QUBO in text has "u v bias" a line, with spaces between. Send a matrix Q as "matrix" in JSON.';
    throw tokens.fault("wrong-format", detail);
  }
  while (tokens.seek(COMMENTS)) {
    const source = ids.intern(tokens.count("a variable's number"));
    const target = ids.intern(tokens.count("a second variable's number"));
    if (edges.count === 0 && !tokens.hasMore(COMMENTS)) {
      const detail = `this line has two counts, and no term. Set format to "biqmac" if this is x'Qx with each pair listed once and counted twice.`;
      throw tokens.fault("ambiguous-format", detail);
    }
    edges.add(source, target, tokens.number("a bias"));
    tokens.endLine(COMMENTS);
  }
  if (edges.count === 0) throw invalid("empty-body", "The text holds nothing but comments.");
  const claimed = counts ? Number(counts[1]) + Number(counts[2]) : edges.count;
  if (claimed !== edges.count) throw tokens.miscount("terms", claimed, edges.count);
  const vartype = /^[ \t]*#.{0,200}?vartype ?[:=] ?(\w{1,20})/im.exec(text)?.[1];
  return { format: "coo", data: edges.finish(ids.count), ids, vartype };
}

/** The Biq Mac library's sparse form: one triangle of a symmetric Q, laid out as a Gset file. */
function readBiqMac(text: string, context: ReadContext): QuboTerms {
  const { data, ids } = readGset(text, context);
  const { sources, targets } = data;
  const weights = data.weights ?? new Float64Array(sources.length).fill(1);
  for (let edge = 0; edge < weights.length; edge++) if (sources[edge] !== targets[edge]) weights[edge] *= 2;
  return { format: "biqmac", data: { ...data, weights }, ids, vartype: "binary" };
}
