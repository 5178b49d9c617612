import type { Message } from "../../core/messages.js";
import type { Schedule } from "../disciplines/interleaving.js";

/** What went into one round. */
export interface Round {
  /** By creature. Without them, the behaviours are asked again. */
  readonly intents?: readonly number[];
  /** The modes that changed, as pairs: creature, mode, creature, mode... */
  readonly modes?: readonly number[];
  /** What the behaviours sent. */
  readonly messages?: readonly Message[];
  /** The order in which threads answered, where the rules go by it. */
  readonly arrival?: readonly number[];
  /** Set when threads applied their own moves, under a scheduler. */
  readonly schedule?: Schedule;
}

/** What a seat had its creature do in a tick. */
export interface Command {
  readonly creature: number;
  readonly intent: number;
  /** The clock did not wait for the seat, and so the creature does nothing. */
  readonly idle: boolean;
  /** Unlike a person's, a bot's move does not keep the run from its time limit. */
  readonly byBot?: boolean;
}

/** Something that moves a run on. */
export type Move =
  | {
      readonly kind: "tick";
      /** The intent that a seat gave to the usual player. Absent when its behaviour decided. */
      readonly command?: number;
      /** The clock ticked with no command from that seat. */
      readonly idle?: boolean;
      /** The same for other creatures, and for bots. */
      readonly others?: readonly Command[];
      readonly rounds?: readonly Round[];
    }
  | { readonly kind: "edit"; readonly values: readonly number[] }
  | { readonly kind: "quit" };

/** A move that was made, and the digest that it led to. */
export type Step = Move & { readonly digest: string };

/** The step with only what behaviours cannot give again: the seats' commands, and the order of the threads. */
export function withoutDecisions(step: Step): Step {
  if (step.kind !== "tick" || step.rounds === undefined) return step;
  const { rounds, ...rest } = step;
  if ((rounds[0]?.arrival ?? rounds[0]?.schedule) === undefined) return rest;
  return { ...rest, rounds: rounds.map(({ arrival, schedule }) => ({ arrival, schedule })) };
}

/** The tick in which these commands are given. Recordings keep that of the usual `player` apart from the others. */
export function tickWith(commands: readonly Command[], player: number): Move {
  const own = commands.find(({ creature, byBot }) => creature === player && !byBot);
  const others = commands.filter((command) => command !== own);
  return { kind: "tick", command: own?.intent, idle: own?.idle || undefined, ...(others.length > 0 && { others }) };
}

export function commandsIn(move: Move, player: number): readonly Command[] {
  if (move.kind !== "tick") return [];
  const { command, idle = false, others = [] } = move;
  return command === undefined ? others : [{ creature: player, intent: command, idle }, ...others];
}

export function commandIn(move: Move, creature: number, player: number): Command | undefined {
  return commandsIn(move, player).find((command) => command.creature === creature);
}
