import * as z from "zod";
import { selectAnswerSchema, selectRequestSchema } from "../../shared/columns/request/schemas.ts";
import { PROBLEMS } from "../../shared/problems/index.ts";
import type { AnyProblem } from "../../shared/problems/problem.ts";
import { optionsOf } from "../../shared/solve/options.ts";
import { formsOf } from "../../shared/solve/query.ts";
import { answerSchema, solveBodySchema } from "../../shared/solve/schemas.ts";
import { healthSchema, modelListSchema, problemDetailsSchema } from "./schemas.ts";

const ERRORS = {
  400: "The body or an option is unreadable or invalid",
  401: "A key is needed",
  403: "A keyless server was called from another web origin, or by another host name",
  404: "There is no such model",
  408: "The body stopped arriving",
  413: "The request is over a limit, which `detail` names",
  415: "The Content-Encoding is not gzip",
  422: "No solution exists, or none was found",
  429: "Over the rate limit",
  503: "The server is overloaded: see Retry-After",
};

const PROBLEM_LIST: AnyProblem[] = Object.values(PROBLEMS);

const COMPONENTS = {
  ...Object.fromEntries(PROBLEM_LIST.map((problem) => [answerName(problem), answerSchema(problem)])),
  Selection: selectAnswerSchema,
  ModelList: modelListSchema,
  Health: healthSchema,
  Problem: problemDetailsSchema,
};

/** `base` is the path that the app is mounted on. */
export function openApiDocument(base: string): object {
  return {
    openapi: "3.1.0",
    info: {
      title: "edgewise",
      version: "1",
      description:
        "Learned combinatorial optimization. No route keeps state, and equal requests get equal answers.",
    },
    servers: [{ url: base }],
    paths: {
      ...Object.fromEntries(
        PROBLEM_LIST.map((problem) => [`/solve/${problem.name}`, { post: solveOperation(problem) }]),
      ),
      "/select-columns": {
        post: {
          operationId: "selectColumns",
          summary: "Which priced columns to add to a restricted master",
          ...computing("Selection", { "application/json": jsonBody(selectRequestSchema) }),
        },
      },
      "/models": {
        get: {
          operationId: "listModels",
          summary: "The loaded models and their cards",
          responses: ok("ModelList"),
        },
      },
      "/health": {
        get: { operationId: "health", summary: "Whether the service is up", responses: ok("Health") },
      },
    },
    components: {
      schemas: mapValues(COMPONENTS, (schema) => jsonSchema(schema)),
      securitySchemes: { key: { type: "http", scheme: "bearer", description: "One of API_KEYS." } },
    },
  };
}

function answerName({ name }: AnyProblem): string {
  return `${capitalised(name)}Answer`;
}

function capitalised(name: string): string {
  return name[0].toUpperCase() + name.slice(1);
}

function solveOperation(problem: AnyProblem): object {
  return {
    operationId: `solve${capitalised(problem.name)}`,
    summary: problem.title,
    parameters: Object.entries(optionsOf(problem)).map(([name, option]) => {
      const { description, ...schema } = jsonSchema(option);
      // A query string holds a list or an object as JSON.
      const isPlain = formsOf(option).every(({ type }) => !["array", "object", "record"].includes(type));
      return { name, in: "query", description, schema: isPlain ? schema : { type: "string" } };
    }),
    ...computing(answerName(problem), {
      "application/json": jsonBody(solveBodySchema(problem)),
      "text/plain": { schema: { type: "string", description: "An instance file." } },
    }),
  };
}

function computing(answer: string, content: object): object {
  const problem = { "application/problem+json": { schema: reference("Problem") } };
  return {
    security: [{ key: [] }, {}],
    requestBody: { required: true, content },
    responses: { ...ok(answer), ...mapValues(ERRORS, (description) => ({ description, content: problem })) },
  };
}

function ok(name: string): object {
  return { 200: { description: "OK", content: { "application/json": { schema: reference(name) } } } };
}

function reference(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

function jsonBody(body: z.ZodType): object {
  const { example, ...schema } = jsonSchema(body);
  return { schema, example };
}

/** Read as input, so that defaults are optional and an answer may gain fields. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value) => object): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
