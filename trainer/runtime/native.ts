import { createRequire } from "node:module";
import util from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { EdgewiseError } from "../../shared/support/errors.ts";

const PACKAGE = "@tensorflow/tfjs-node";

interface NativeBackend {
  executeSingleOutput(op: string, attributes: unknown[], inputs: unknown[]): tf.Tensor;
}

const require = createRequire(import.meta.url);

export function requireNativePackage(): void {
  try {
    require.resolve(PACKAGE);
  } catch {
    const detail = `The native backend needs ${PACKAGE}. Install it with "npm install ${PACKAGE}@4.22.0", or leave out --native.`;
    throw new EdgewiseError("invalid", "no-native-backend", detail);
  }
}

/** Makes tfjs run on libtensorflow, through the optional package. */
export async function startNativeBackend(): Promise<void> {
  requireNativePackage();
  // The package still calls these two, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  // Each learner has a core to itself.
  process.env.TF_NUM_INTRAOP_THREADS ??= "1";
  process.env.TF_NUM_INTEROP_THREADS ??= "1";
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  require(PACKAGE);
  const { createTensorsTypeOpAttr: typeAttribute } = require(`${PACKAGE}/dist/nodejs_kernel_backend`);
  // libtensorflow has this operation, but the package does not pass it on.
  tf.registerKernel({
    kernelName: tf.SparseSegmentSum,
    backendName: "tensorflow",
    kernelFunc: ({ inputs: { data, indices, segmentIds }, backend }) =>
      (backend as NativeBackend).executeSingleOutput(
        tf.SparseSegmentSum,
        [
          typeAttribute("T", "float32"),
          typeAttribute("Tidx", "int32"),
          typeAttribute("Tsegmentids", "int32"),
        ],
        [data, indices, segmentIds],
      ),
  });
  if (!(await tf.setBackend("tensorflow"))) throw new Error("The native tfjs backend failed to start.");
}
