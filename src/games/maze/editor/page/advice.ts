// The compiler speaks of the file. Here its faults are put in terms of the editor's tools and fields.
import { type Fault, isMapping } from "../../../../scenario/fault.js";
import type { Level } from "../level.js";
import type { Tool } from "./tools.js";

export interface AdvisedFault extends Fault {
  /** The one that mends it. */
  readonly tool?: Tool;
}

interface Lack {
  readonly tool: Tool;
  readonly message: string;
  /** The fields of the file at which the compiler reports it. */
  readonly fields: readonly string[];
  isIn(level: Level): boolean;
}

const LACKS: readonly Lack[] = [
  {
    tool: "room",
    message: "There are no rooms. Choose the Room tool (R), and click the ground.",
    fields: ["rooms", "generate"],
    isIn: (level) => level.count("room") === 0,
  },
  {
    tool: "player",
    message: "There is no player. Choose the Player tool (S), and click the room where the player starts.",
    fields: ["creatures"],
    isIn: (level) => level.player === undefined,
  },
  {
    tool: "exit",
    message: "There is no exit. Choose the Exit tool (X), and click the room that has the way out.",
    fields: ["exit", "doors"],
    isIn: (level) => level.document.exit === undefined || level.count("door") === 0,
  },
];

/** The faults of a level, where those that say that something is missing name the tool that adds it. */
export function advised(faults: readonly Fault[], level: Level): AdvisedFault[] {
  const told = new Set<Lack>();
  return faults.flatMap((fault): AdvisedFault[] => {
    const field = fault.path.length === 1 ? String(fault.path[0]) : "";
    // A mapping where a list should be is mended in the text.
    if (isMapping(level.document[field])) return [fault];
    const lack = LACKS.find(({ fields, isIn }) => fields.includes(field) && isIn(level));
    if (lack === undefined) return [fault];
    if (told.has(lack)) return [];
    told.add(lack);
    return [{ ...fault, message: lack.message, tool: lack.tool }];
  });
}
