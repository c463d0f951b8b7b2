import { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import glue from "@tensorflow/tfjs-backend-wasm/wasm-out/tfjs-backend-wasm.js";
import * as tf from "@tensorflow/tfjs-core";

type BackendModule = ConstructorParameters<typeof BackendWasm>[0];

interface Emscripten {
  cwrap(name: string, result: "number" | null, parameters: "number"[]): never;
}

interface GlueOptions {
  instantiateWasm(imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): object;
}

/** The package's own declarations describe an ES module, but the file is CommonJS. */
const createModule = glue as unknown as (options: GlueOptions) => Promise<BackendModule & Emscripten>;

/**
 * Makes tfjs run on `tfjs-backend-wasm-simd.wasm`, already compiled: a Worker may neither fetch nor
 * compile it, which the package's own start-up would do. Rejects rather than use another backend.
 */
export async function startBackend(simdModule: WebAssembly.Module): Promise<void> {
  const module = await createModule({
    instantiateWasm(imports, ready) {
      ready(new WebAssembly.Instance(simdModule, imports));
      return {};
    },
  });
  module.tfjs = {
    init: module.cwrap("init", null, []),
    initWithThreadsCount: module.cwrap("init_with_threads_count", null, ["number"]),
    getThreadsCount: module.cwrap("get_threads_count", "number", []),
    registerTensor: module.cwrap("register_tensor", null, ["number", "number", "number"]),
    disposeData: module.cwrap("dispose_data", null, ["number"]),
    dispose: module.cwrap("dispose", null, []),
  };
  // Kernels are looked up by backend name, so ours must take the stock one's place.
  tf.removeBackend("wasm");
  tf.registerBackend("wasm", () => new BackendWasm(module));
  if (!(await tf.setBackend("wasm"))) throw new Error("The tfjs wasm backend failed to start.");
}
