import { type ZodObject, z } from "zod";
import { MAX_ROOMS, MIN_ROOMS } from "../generator/recipe.js";
import { KINDS, MAX_ALLOWANCE, MAX_THINGS } from "../setup.js";
import { LAID_OUT } from "./document.js";

const name = z.string().max(60);
const named = { name: name.optional().describe("What players and other entries call it.") };
const reference = (what: string): z.ZodType => z.union([z.string(), z.int()]).describe(`${what}, by name or number.`);
const allowance = (what: string): z.ZodType => z.int().min(0).max(MAX_ALLOWANCE).optional().describe(what);

const room = z.strictObject({
  ...named,
  description: z.string().max(2000).optional().describe("What a player reads on coming in."),
  at: z.tuple([z.number(), z.number()]).optional().describe("[x, y] on the map, with neighbours about 1 apart."),
});

const door = z.strictObject({
  ...named,
  from: reference("A room"),
  to: reference("The other room (the exit may have `outside`)"),
  locked: z.boolean().optional(),
});

const key = z.strictObject({ ...named, room: reference("Where it lies"), opens: reference("The door that it fits") });

const creature = z.strictObject({
  ...named,
  kind: z.enum(KINDS),
  room: reference("Its home"),
  target: reference("Whom a guard guards (the player, if left out)").optional(),
  route: z
    .array(reference("A stop"))
    .optional()
    .describe("The rooms that a guard walks to in turn, round and round. Name a room twice to pause there."),
  behaviour: z.string().optional().describe("In place of the option `guards`, `escapees` or `player`."),
});

const count = z.int().min(0).max(MAX_THINGS).optional();

const recipe = z.strictObject({
  rooms: z.int().min(MIN_ROOMS).max(MAX_ROOMS).optional(),
  keys: count,
  guards: count,
  escapees: count,
});

export const schema: ZodObject = z
  .strictObject({
    generate: recipe
      .optional()
      .describe("A new world of these sizes for each seed, in place of the lists and the exit."),
    rooms: z
      .union([z.int().min(1).max(MAX_THINGS), z.array(z.union([room, name])).min(1)])
      .optional()
      .describe("A list of rooms, or how many there are."),
    doors: z.array(door).min(1).optional(),
    keys: z.array(key).optional(),
    creatures: z.array(creature).min(1).optional(),
    capacity: allowance("How many keys the player can carry. The default is 1, or 2 with `generate`."),
    leadership: allowance("How many escapees the player can lead. The default is 1, or 2 with `generate`."),
    exit: reference("The door that leads to freedom").optional(),
    ending: z.string().max(2000).optional().describe("What a player reads on winning."),
  })
  .meta({ anyOf: [{ required: LAID_OUT }, { required: ["generate"] }] });
