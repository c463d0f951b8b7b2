import type { Model, Models } from "../nn/model.ts";
import { EdgewiseError } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import { type Choice, chooseByHand, chooseByNetwork } from "./choice.ts";
import { eligibleCandidates } from "./eligible.ts";
import { architectureOf } from "./network/predict.ts";
import { fault } from "./request/checks.ts";
import { type ColumnsRequest, readRequest } from "./request/read.ts";
import type { SelectAnswer } from "./request/schemas.ts";
import { adviceFor } from "./stabilise/advice.ts";
import { decodeState } from "./stabilise/state.ts";
import { surveyOf } from "./stabilise/survey.ts";
import { countPositive } from "./vectors.ts";

const DEFAULT_MODEL = "columns";

/** Answers a parsed request to /select-columns. Start the backend first. */
export function selectColumns(body: unknown, models: Models, limits: Limits): SelectAnswer {
  return answerColumns(readRequest(body, limits), models, limits);
}

/** The second half of `selectColumns`, for a caller that wants the parsed body freed before it. */
export function answerColumns(request: ColumnsRequest, models: Models, limits: Limits): SelectAnswer {
  const { iteration, options, ids } = request;
  const wanted = options.method === "classical" ? null : findModel(request, models);
  const eligible = eligibleCandidates(iteration);
  const inUse = countPositive(iteration.master.values);
  const fits = eligible.length + inUse + iteration.duals.length <= limits.learnedNodes;
  const model = fits && eligible.length > 0 && iteration.duals.length > 0 ? wanted : null;
  const looksAhead = options.advise || !model || !architectureOf(model).plain;
  const survey = surveyOf(iteration, eligible, decodeState(options.state, iteration), looksAhead);
  const choice = model
    ? chooseByNetwork(iteration, survey, model)
    : chooseByHand(survey.near, survey.outlook);

  const { scores, selected } = guaranteed(choice, eligible, iteration.candidates.costs.length);
  selected.splice(options.maxColumns ?? selected.length);
  const answer: SelectAnswer = {
    selected: selected.map((column) => column + options.indexBase),
    ...(ids && { ids: selected.map((column) => ids[column]) }),
    scores,
    model: model && { name: model.name, sha256: model.sha256 },
  };
  if (!options.advise) return answer;
  const { pricingDuals, blend, drop, state } = adviceFor(iteration, survey, choice.duals);
  return {
    ...answer,
    pricingDuals: Array.from(pricingDuals, (dual) => (options.sense === "max" ? 0 - dual : dual)),
    blend,
    drop: drop.map((column) => column + options.indexBase),
    state,
  };
}

/** Whatever was chosen, the best improving candidate comes first, and only eligible ones follow. */
function guaranteed(choice: Choice, eligible: Int32Array, count: number) {
  const scores = new Array<number>(count).fill(0);
  const selected: number[] = [];
  for (let rank = 0; rank < eligible.length; rank++) {
    const column = eligible[rank];
    scores[column] = rank === 0 ? 1 : Math.round(choice.scores[rank] * 1e4) / 1e4 || 0;
    if (rank === 0 || choice.scores[rank] >= choice.threshold) selected.push(column);
  }
  return { scores, selected: selected.sort((a, b) => scores[b] - scores[a]) };
}

function findModel({ options, iteration }: ColumnsRequest, models: Models): Model {
  const name = options.model ?? DEFAULT_MODEL;
  const model = models.get(name);
  if (model?.problem !== "columns") {
    const known = [...models.values()].filter(({ problem }) => problem === "columns").map((one) => one.name);
    const detail = `No column selector is called ${JSON.stringify(name.slice(0, 100))}. Loaded: ${known.join(", ") || "none"}.`;
    throw new EdgewiseError("unknown", "unknown-model", detail, { pointer: "/model" });
  }
  const { ownFeatures } = architectureOf(model);
  const { featureCount, costs } = iteration.candidates;
  if (ownFeatures > 0 && costs.length > 0 && featureCount !== ownFeatures) {
    const complaint = `have ${featureCount} "features" each, but the model "${name}" was trained with ${ownFeatures}.`;
    throw fault("length-mismatch", "/candidates", complaint);
  }
  return model;
}
