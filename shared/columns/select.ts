import type { Model, Models } from "../nn/model.ts";
import { EdgewiseError } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import { type Choice, chooseByHand, chooseByNetwork } from "./choice.ts";
import { eligibleCandidates } from "./eligible.ts";
import { controlledBy } from "./network/control.ts";
import { predictFirstDuals } from "./network/first-duals.ts";
import { architectureOf } from "./network/predict.ts";
import { fault } from "./request/checks.ts";
import { type ColumnsRequest, readRequest } from "./request/read.ts";
import type { SelectAnswer } from "./request/schemas.ts";
import { type Advice, adviceFor } from "./stabilise/advice.ts";
import { adviceForRay } from "./stabilise/farkas.ts";
import { historyOf } from "./stabilise/history.ts";
import { proximalStep } from "./stabilise/proximal-step.ts";

const DEFAULT_MODEL = "columns";

/** Answers a parsed request to /select-columns. Start the backend first. */
export function selectColumns(body: unknown, models: Models, limits: Limits): SelectAnswer {
  return answerColumns(readRequest(body, limits), models, limits);
}

/** The second half of `selectColumns`, for a caller that wants the parsed body freed before it. */
export function answerColumns(request: ColumnsRequest, models: Models, limits: Limits): SelectAnswer {
  const { iteration, options } = request;
  const wanted = options.method === "classical" ? null : findModel(request, models);
  if (options.farkas) {
    // Any column that cuts the ray off may be the one that makes the master feasible, so all are taken.
    const eligible = eligibleCandidates(iteration);
    const answer = guaranteed(
      { scores: new Float64Array(eligible.length).fill(0.5), threshold: 0 },
      eligible,
      request,
    );
    return inCallersTerms(
      request,
      answer,
      null,
      options.advise && adviceForRay(iteration, historyOf(iteration, options), answer.selected),
    );
  }
  const looksAhead = options.advise || !wanted || !architectureOf(wanted).plain;
  const history = historyOf(iteration, options);
  const predicts = wanted && architectureOf(wanted).rowFeatures > 0 && iteration.rowFeatures.featureCount > 0;
  if (predicts && !history.centre && history.solved && iteration.duals.length <= limits.learnedNodes) {
    history.centre = predictFirstDuals(wanted, iteration.rowFeatures.features);
    history.advised = history.centre;
  }
  // The control layer is trained on runs that follow the advice.
  const control = wanted && options.advise ? controlledBy(wanted) : undefined;
  const step = proximalStep(iteration, options, { history, control, looksAhead });
  const { candidateCount, activeCount, origins, duals } = step.problem.scaled;
  const fits = step.bundle || activeCount + duals.length <= limits.learnedNodes;
  const model = fits && candidateCount > 0 && duals.length > 0 ? wanted : null;
  const choice = model && !step.bundle ? chooseByNetwork(step, model) : chooseByHand(step);
  const answer = guaranteed(choice, origins.subarray(0, candidateCount), request);
  return inCallersTerms(
    request,
    answer,
    model,
    options.advise && adviceFor(step, choice.trial, answer.selected, options),
  );
}

type Selection = Pick<SelectAnswer, "selected" | "scores">;

/** Whatever was chosen, the best improving candidate comes first, and only eligible ones follow. */
function guaranteed(
  choice: Omit<Choice, "trial">,
  eligible: Int32Array,
  { iteration, options }: ColumnsRequest,
): Selection {
  const scores = new Array<number>(iteration.candidates.costs.length).fill(0);
  const selected: number[] = [];
  for (let rank = 0; rank < eligible.length; rank++) {
    const column = eligible[rank];
    scores[column] = rank === 0 ? 1 : Math.round(choice.scores[rank] * 1e4) / 1e4 || 0;
    if (rank === 0 || choice.threshold === 0 || choice.scores[rank] >= choice.threshold)
      selected.push(column);
  }
  return { scores, selected: selected.sort((a, b) => scores[b] - scores[a]).slice(0, options.maxColumns) };
}

function inCallersTerms(
  { options, ids }: ColumnsRequest,
  { selected, scores }: Selection,
  model: Model | null,
  advice: Advice | false,
): SelectAnswer {
  const fromBase = (column: number) => column + options.indexBase;
  const signed = (value: number) => (options.sense === "max" ? 0 - value : value);
  const answer = {
    selected: selected.map(fromBase),
    ...(ids && { ids: selected.map((column) => ids[column]) }),
    scores,
    model: model && { name: model.name, sha256: model.sha256 },
  };
  if (!advice) return answer;
  const { pricingDuals, blend, drop, next, bound, state } = advice;
  return {
    ...answer,
    pricingDuals: [...pricingDuals].map(signed),
    blend,
    drop: drop.map(fromBase),
    next,
    ...(options.exactPricing && { bound: Number.isFinite(bound) ? signed(bound) : null }),
    state,
  };
}

function findModel({ options, iteration }: ColumnsRequest, models: Models): Model {
  const name = options.model ?? DEFAULT_MODEL;
  const model = models.get(name);
  if (model?.problem !== "columns") {
    const known = [...models.values()].filter(({ problem }) => problem === "columns").map((one) => one.name);
    const detail = `No column selector is called ${JSON.stringify(name.slice(0, 100))}. Loaded: ${known.join(", ") || "none"}.`;
    throw new EdgewiseError("unknown", "unknown-model", detail, { pointer: "/model" });
  }
  const { ownFeatures, rowFeatures } = architectureOf(model);
  const sent = iteration.rowFeatures.featureCount;
  if (rowFeatures > 0 && sent > 0 && sent !== rowFeatures) {
    throw fault(
      "length-mismatch",
      "/rowFeatures",
      `has ${sent} numbers a row, but the model "${name}" was trained with ${rowFeatures}.`,
    );
  }
  const { featureCount, costs } = iteration.candidates;
  if (ownFeatures > 0 && costs.length > 0 && featureCount !== ownFeatures) {
    const complaint = `have ${featureCount} "features" each, but the model "${name}" was trained with ${ownFeatures}.`;
    throw fault("length-mismatch", "/candidates", complaint);
  }
  return model;
}
