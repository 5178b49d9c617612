import { z } from "zod";
import { MAX_LINE_LENGTH, type Request } from "./protocol.js";

const index = z.int().nonnegative();

const request: z.ZodType<Request> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["drawn", "pause", "resume", "step", "fork", "cancel", "download", "nextLevel", "roster"]) }),
  z.object({ type: z.literal("handOver"), seat: index }),
  z.object({ type: z.literal("act"), label: z.string(), command: z.string().max(MAX_LINE_LENGTH) }),
  z.object({
    type: z.literal("newGame"),
    seed: index,
    mode: z.enum(["play", "watch"]),
    realtime: z.boolean().optional(),
    creature: index.optional(),
    settings: z.record(z.string(), z.string()).optional(),
  }),
  z.object({ type: z.literal("search"), text: z.string().max(MAX_LINE_LENGTH) }),
  z.object({ type: z.enum(["submit", "complete"]), line: z.string().max(MAX_LINE_LENGTH) }),
  z.object({ type: z.literal("speed"), speed: z.union([z.number().min(0.01), z.literal("max")]) }),
  z.object({ type: z.literal("seek"), tick: index }),
  z.object({ type: z.literal("pick"), square: index }),
  z.object({ type: z.literal("inspect"), creature: index }),
  z.object({ type: z.literal("centre"), place: index.nullable(), creature: index.optional() }),
]);

/** The request in a page's message, or undefined when it is not one. */
export function readRequest(text: string): Request | undefined {
  try {
    return request.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
