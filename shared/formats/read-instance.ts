import type { InstanceData } from "../graph/instance-data.ts";
import type { Namer } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { OpenBody } from "./body.ts";
import { readText } from "./detect.ts";
import { type Ids, numberedIds } from "./ids.ts";
import { readJson } from "./json/instance.ts";
import type { ReadOptions } from "./options.ts";
import { type Format, invalid, type Needs, quote } from "./reading.ts";

/** An instance as it was sent. It serves as a problem's `Input`. */
export interface ReadInstance {
  data: InstanceData;
  nameItem: Namer;
  nameElement: Namer;
  /** Of what solutions list: nodes, cities or sets. */
  ids: Ids;
  format: Format;
}

export function readOpenBody(
  needs: Needs,
  body: OpenBody,
  options: ReadOptions,
  limits: Limits,
): ReadInstance {
  const { instance } = body;
  const { format: named, directed } = options;
  const context = { ...needs, limits, named: named !== undefined, directed };
  const isText = typeof instance === "string";
  if (named !== undefined && isText === (named === "json")) {
    throw invalid(
      "wrong-format",
      `The format is set to "${named}", but the instance is ${isText ? "not " : ""}JSON.`,
    );
  }
  const {
    data,
    ids,
    elementIds = numberedIds(0, 0),
    format,
  } = isText
    ? readText(instance, named === "json" ? undefined : named, context)
    : { ...readJson(instance, context), format: "json" as const };
  return {
    data,
    nameItem: (index) => quote(ids.at(index)),
    nameElement: (index) => quote(elementIds.at(index)),
    ids,
    format,
  };
}
