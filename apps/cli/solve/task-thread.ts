import { watchable } from "../../../node/watched.ts";
import { runTask } from "./task.ts";

export default watchable(runTask);
