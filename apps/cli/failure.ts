import { type Command, CommanderError } from "commander";
import { guardStandardOutput } from "../../node/files.ts";
import { EdgewiseError, type FaultKind } from "../../shared/support/errors.ts";

const FAILED = 1;
const BAD_INPUT = 2;
const EXIT_CODES: Record<FaultKind, number> = {
  invalid: BAD_INPUT,
  unknown: BAD_INPUT,
  limit: 3,
  unsolved: 4,
};

/** Runs a command line, and turns whatever goes wrong into one line and an exit code. */
export async function runProgram(program: Command): Promise<void> {
  guardStandardOutput();
  // A reader such as `head` may close the pipe once it has seen enough.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    process.exit(error.code === "EPIPE" ? 0 : report(error));
  });
  throwInsteadOfExiting(program);
  try {
    await program.parseAsync();
  } catch (error) {
    process.exit(report(error));
  }
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

function report(error: unknown): number {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const { code, detail, exitCode } = describeFailure(error);
  console.error(code === "internal" ? error : `error: ${detail}`);
  return exitCode;
}

export interface Failure {
  code: string;
  detail: string;
  exitCode: number;
}

export function describeFailure(error: unknown): Failure {
  if (error instanceof EdgewiseError) {
    const { line, pointer } = error.place;
    const place = line ? `line ${line}: ` : pointer ? `at ${pointer}: ` : "";
    return { code: error.code, detail: place + error.message, exitCode: EXIT_CODES[error.kind] };
  }
  // The system's refusals (a missing file, a port in use) explain themselves. Anything else is our bug.
  const refused = error instanceof Error && "syscall" in error;
  return {
    code: refused ? "system" : "internal",
    detail: refused ? error.message : String(error),
    exitCode: FAILED,
  };
}
