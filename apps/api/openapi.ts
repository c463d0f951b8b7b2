import * as z from "zod";
import { selectAnswerSchema, selectRequestSchema } from "../../shared/columns/request/schemas.ts";
import { PROBLEMS, type ProblemName } from "../../shared/problems/index.ts";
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

const GRAPH_FILE = "source,target\na,b\nb,c\nc,a\nc,d\n";

const EXAMPLE_FILES: Record<ProblemName, string> = {
  mvc: GRAPH_FILE,
  mis: GRAPH_FILE,
  clique: GRAPH_FILE,
  domset: GRAPH_FILE,
  maxcut: "source,target,weight\na,b,2\nb,c,1\nc,a,-1\nc,d,3\n",
  qubo: "# vartype=BINARY\n0 0 -2\n1 1 -3\n2 2 -2\n0 1 4\n1 2 4\n",
  tsp: "name,lat,lon\nLisbon,38.72,-9.14\nOslo,59.91,10.75\nRome,41.9,12.5\nDublin,53.35,-6.26\n",
  setcover: "set,cost,elements\nnorth,3,a;b\ncentre,5,b;c;d\nsouth,1,c;d\n",
  vrp: "TYPE: CVRP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nCAPACITY: 10\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n3 -4 3\nDEMAND_SECTION\n1 0\n2 6\n3 7\nDEPOT_SECTION\n1\n-1\n",
};

const OTHER_OUTPUTS = {
  "text/csv": {
    schema: { type: "string", description: "With `output=csv`: a row for each visit or chosen item." },
    example: "id\na\nc\n",
  },
  "application/geo+json": {
    schema: {
      type: "object",
      description: "With `output=geojson`: those rows as points, and routes as lines.",
    },
    example: { type: "FeatureCollection", objective: 0, features: [] },
  },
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
  const bodies = {
    "application/json": jsonBody(solveBodySchema(problem)),
    "text/plain": {
      schema: { type: "string", description: "An instance file." },
      example: EXAMPLE_FILES[problem.name as ProblemName],
    },
  };
  return {
    operationId: `solve${capitalised(problem.name)}`,
    summary: problem.title,
    parameters: Object.entries(optionsOf(problem)).map(([name, option]) => {
      const { description, ...schema } = jsonSchema(option);
      // A query string holds a list or an object as JSON.
      const isPlain = formsOf(option).every(({ type }) => !["array", "object", "record"].includes(type));
      return { name, in: "query", description, schema: isPlain ? schema : { type: "string" } };
    }),
    ...computing(answerName(problem), bodies, OTHER_OUTPUTS),
  };
}

function computing(answer: string, content: object, outputs = {}): object {
  const problem = { "application/problem+json": { schema: reference("Problem") } };
  return {
    security: [{ key: [] }, {}],
    requestBody: { required: true, content },
    responses: {
      ...ok(answer, outputs),
      ...mapValues(ERRORS, (description) => ({ description, content: problem })),
    },
  };
}

function ok(name: string, outputs = {}): object {
  const content = { "application/json": { schema: reference(name) }, ...outputs };
  return { 200: { description: "OK", content } };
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
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", override: dropSafeRange });
  return rest;
}

/** zod bounds every integer by what a double holds, and viewers show that bound as an example. */
function dropSafeRange({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value) => object): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
