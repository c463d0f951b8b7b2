import { watchable } from "../../node/watched.ts";
import { solveHere } from "./local.ts";

export default watchable(solveHere);
