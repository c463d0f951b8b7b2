import { solveRequest } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";

export function ask(problem, body, options = {}) {
  return solveRequest({ problem, body, options, models: new Map(), limits: NODE_LIMITS });
}

export function refusal(...request) {
  try {
    ask(...request);
  } catch (error) {
    return error;
  }
  throw new Error("The request was answered.");
}
