export { runTrial as default } from "./trial.ts";
