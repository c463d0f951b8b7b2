import { maxcut } from "../maxcut/index.ts";
import type { Translation } from "../problem.ts";
import { checkEnergy, type QuboInput } from "./check.ts";
import { quboContract } from "./contract.ts";
import { translateQubo } from "./translate.ts";

export const qubo = {
  name: "qubo",
  title: "Minimum of a QUBO or an Ising model",
  sense: "min",
  contract: quboContract,
  check: checkEnergy,
  base: maxcut,
  translate: translateQubo,
} satisfies Translation<QuboInput>;
