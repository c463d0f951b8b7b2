import { Argument, InvalidArgumentError, Option } from "commander";
import { FORMATS } from "../../shared/formats/reading.ts";

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 5 or 0.5.");
}

export function problemArgument(names: string[]): Argument {
  return new Argument("<problem>").choices(names);
}

export function formatOption(): Option {
  return new Option("--format <name>", "for text that can be read in more than one way").choices(FORMATS);
}

const LEAST_SIZE = 5;

export function sizesOption(description: string): Option {
  return spanOption("--sizes <least-most>", description, LEAST_SIZE);
}

export function spanOption(flags: string, description: string, smallest: number): Option {
  return new Option(flags, description).argParser((text) => {
    const [least, most = least, extra] = text.split("-").map(wholeNumber(smallest));
    if (least <= most && extra === undefined) return [least, most];
    throw new InvalidArgumentError("Give one number, or a range such as 50-100.");
  });
}
