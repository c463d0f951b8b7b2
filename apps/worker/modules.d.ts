declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}

/** Written by scripts/prepare-worker.ts. */
declare module "edgewise:models" {
  export const modelFiles: [name: string, bytes: ArrayBuffer][];
}

declare module "cloudflare:workers" {
  export const env: unknown;
}
