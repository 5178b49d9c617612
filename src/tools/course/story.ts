import type { Course, Ending, Prompt } from "../../core/course.js";
import type { Game, Scenario } from "../../core/game.js";
import { startedRun } from "../../engine/local-run.js";

/** A command, and what should come of it. */
export interface Turn {
  readonly command: string;
  readonly told: readonly string[];
  /** What the next prompt says, if there is one and the game's prompts are compared. */
  readonly prompt?: Prompt;
  /** The warnings before that prompt. Only a move has them: what other commands print may well name a hazard. */
  readonly warnings?: readonly string[];
}

/** A case as the engine plays it. */
export interface Story {
  readonly world: readonly string[];
  readonly turns: readonly Turn[];
  /** The whole truth after each command. */
  readonly states: readonly string[];
  readonly ending: Ending;
  /** Whether anything after the start was left to chance. */
  readonly usedDice: boolean;
}

export function playCase(game: Game, course: Course<unknown>, scenario: Scenario, commands: readonly string[]): Story {
  const run = startedRun(game, scenario, 0);
  const { world } = run;
  run.dice.used = false;
  const described = course.describe?.(world) ?? [];

  const narrate = (kind: "tick" | "edit"): string[] => {
    const { tick, outcome } = run;
    const passage = { kind, viewer: "spectator", tick, events: run.events(), outcome, idle: false } as const;
    const lines = game.telling.narrate(world, passage).split("\n");
    return [...lines, outcome === null ? `Now ${course.position(world)}.` : "The program ends."];
  };
  const obey = (command: string): string[] => {
    if (run.outcome !== null) return ["It is not played, because the game is over."];
    const reply = game.commands.interpret(world, command.toLowerCase());
    switch (reply.kind) {
      case "move":
        run.step(reply.intent);
        return narrate("tick");
      case "edit":
        run.edit(reply.values);
        return narrate("edit");
      case "quit":
        run.quit();
        return ["The program ends. The game is neither won nor lost."];
      case "refusal":
        return [`It is refused, and nothing changes: ${reply.text.split("\n")[0]}`];
      case "query":
        return ["It shows something, and nothing changes."];
      case "question":
        throw new Error(`The command "${command}" is not whole.`);
    }
  };

  const states: string[] = [];
  const turns = commands.map((command) => {
    const tickBefore = run.tick;
    const told = obey(command);
    states.push(JSON.stringify([run.tick, run.outcome, game.telling.state(world)]));
    if (run.outcome !== null) return { command, told };
    const warnings = run.tick > tickBefore ? course.warnings?.due(world) : undefined;
    return { command, told, prompt: course.prompts?.due(world, run.tick), warnings };
  });
  const ending = run.outcome === "won" || run.outcome === "lost" ? run.outcome : "playing";
  return { world: described, turns, states, ending, usedDice: run.dice.used || run.source.usedDice };
}
