import { Random } from "../../../shared/support/random.ts";
import { drawExample, generatedSource } from "../../../trainer/policy/source.ts";
import { search } from "../../../trainer/policy/teacher.ts";

/** Generated instances, each with the search's solution. */
export function solvedExamples(problem, count, sizes, route) {
  const random = new Random(count);
  return Array.from({ length: count }, () => {
    const example = {
      ...drawExample(generatedSource(problem, undefined, sizes), random),
      ...(route && { route }),
    };
    return { example, ...search(problem, example, 3, 0) };
  });
}
