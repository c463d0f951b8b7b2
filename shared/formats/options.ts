import * as z from "zod";
import { FORMATS } from "./reading.ts";

export const idSchema = z.union([z.string(), z.number()], "expected an id (a string or a number)");

/** The options that change how a body is read. Every problem takes them. */
export const READ_OPTIONS = {
  format: z.enum(FORMATS).optional().describe("Needed only where the text can be read in more than one way."),
};

/** `directed` is an option of the problems that take edges. */
export type ReadOptions = z.output<z.ZodObject<typeof READ_OPTIONS>> & { directed?: boolean };
