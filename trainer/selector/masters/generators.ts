/** Dantzig-Wolfe masters to train on. Between them they have every kind of row, coefficient and fixed variable. */
import { commitment } from "./commitment.ts";
import { fleets } from "./fleets.ts";
import { harvest } from "./harvest.ts";
import { jobShop } from "./job-shop.ts";
import { layered } from "./layered.ts";
import { medians } from "./medians.ts";

/** `size` is about the number of subproblems. */
export const DECOMPOSED = { commitment, jobShop, harvest, medians, layered, fleets };
