import { type ZodObject, z } from "zod";
import { MAX_RUNNERS } from "../setup.js";

const point = z.array(z.int()).length(2).describe("[x, y], counted from [0, 0] at the top left");

const runner = z.strictObject({
  name: z.string().describe("One letter, but not C or F: how it is drawn, and the outcome when it wins"),
  title: z.string().min(1).max(40).optional().describe("What the narration calls it"),
  martian: z.boolean().optional().describe("It eliminates others and owns the time machine. By default M does"),
  behaviour: z.string().optional().describe("In place of the option of that name"),
  at: point.optional(),
  moves: z
    .array(z.string())
    .optional()
    .describe('Its moves in the first ticks, open or not, in place of its behaviour\'s: "e", "wait", "ne shift"'),
});

export const schema: ZodObject = z.strictObject({
  runners: z.array(runner).min(1).max(MAX_RUNNERS).optional().describe("The roster. By default B, D, T and M"),
  pieces: z
    .strictObject({ mountain: point.optional(), carrots: z.array(point).optional() })
    .optional()
    .describe("Where things start. What is left out starts on a random square"),
});
