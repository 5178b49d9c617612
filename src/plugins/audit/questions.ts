import { NOBODY } from "../../core/behaviour.js";
import type { GameDefinition } from "../../core/definition.js";
import type { Game } from "../../core/game.js";
import type { Telling } from "../../core/telling.js";
import { quote } from "../../core/words.js";
import { isPlainTelling } from "../../define/plain-telling.js";
import type { Run } from "../../engine/run.js";

/** A function of a game that must only read the world, and must answer from the world alone. */
export interface Question {
  readonly name: string;
  ask(game: Game, world: unknown): unknown;
}

const SCENE = { maxPlaces: 50 };

/** What is asked of a run between its ticks. How a built-in game is told is not the user's code, and is left out. */
export function questionsFor(run: Run, isOwnGame: boolean): Question[] {
  const { metrics = {}, invariants } = run.game;
  return [
    ...Object.keys(metrics).map(
      (name): Question => ({ name: `the metric ${quote(name)}`, ask: (game, world) => game.metrics?.[name](world) }),
    ),
    ...invariants.map(
      ({ name }, index): Question => ({
        name: `the invariant ${quote(name)}`,
        ask: (game, world) => game.invariants[index].check(world),
      }),
    ),
    ...(isOwnGame ? tellingQuestions(run) : []),
  ];
}

function tellingQuestions(run: Run): Question[] {
  const { player } = run;
  const narrate: Question["ask"] = ({ telling }, world) => {
    const { number: tick, outcome } = run;
    const kind = tick === 0 ? "start" : "tick";
    // Prose is made beside the rules, and no result rests on it. So it may vary, though it may not write.
    telling.narrate(world, { kind, viewer: "spectator", tick, events: run.events(), outcome, idle: false });
  };
  const members: Partial<Record<keyof Telling<unknown>, Question["ask"]>> = {
    state: ({ telling }, world) => telling.state(world),
    narrate,
    scene: ({ telling }, world) => telling.scene(world, "spectator", SCENE),
    view: ({ telling }, world) => (player === NOBODY ? undefined : telling.view(world, player)),
  };
  const own = Object.entries(members).filter(([member]) => !isPlainTelling(Reflect.get(run.game.telling, member)));
  return [
    ...own.map(([member, ask]) => ({ name: `\`telling.${member}\``, ask })),
    { name: "`layers`", ask: (game, world) => (game as GameDefinition).layers?.(world) },
    { name: "`commands.legal`", ask: ({ commands }, world) => player !== NOBODY && commands.legal(world, player) },
  ];
}
