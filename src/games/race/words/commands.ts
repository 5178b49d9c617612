import { NOBODY } from "../../../core/behaviour.js";
import { COMMON_COMMANDS, type Commands, type Reply, refuse } from "../../../core/commands.js";
import { aligned, counted, listed, unknownName } from "../../../core/words.js";
import { FIRE, fires, HEADINGS, WAYS, wayOf, waysIn, waysOn } from "../rules/compass.js";
import type { World } from "../rules/world.js";
import { ownsMachine } from "../setup.js";
import { situation } from "./narration.js";

const SHIFT = "shift";
const OTHER_WORDS = [SHIFT, "look", "help", "quit", ...COMMON_COMMANDS];

function interpret(world: World, line: string): Reply {
  if (["quit", "q", "exit"].includes(line)) return { kind: "quit" };
  if (["help", "?"].includes(line)) return { kind: "query", text: help(world), pauses: true, isHelp: true };
  if (["look", "l", "map", "board"].includes(line)) {
    return { kind: "query", text: situation(world, "player"), pauses: line === "map" };
  }
  const words = line
    .replace(/^(go|move) /, "")
    .replace(/\b(north|south) (east|west)\b/, "$1-$2")
    .split(" ");
  const fire = words.includes(SHIFT);
  const [word = "wait", ...extra] = fire ? words.toSpliced(words.indexOf(SHIFT), 1) : words;
  const way = WAYS.get(word);
  if (way === undefined) {
    const known = [...HEADINGS.map(({ name }) => name), "wait", ...OTHER_WORDS];
    return refuse(`${unknownName("command", word, known)} Type "help" for the commands.`);
  }
  if (extra.length > 0) {
    const stray = unknownName("second word", extra[0], [SHIFT]);
    return refuse(
      `A move is one direction, such as "ne".${extra[0] === SHIFT || WAYS.has(extra[0]) ? "" : ` ${stray}`}`,
    );
  }
  const objection = whyNotGo(world, way) ?? (fire ? whyNotFire(world) : undefined);
  return objection === undefined ? { kind: "move", intent: fire ? way + FIRE : way } : refuse(objection);
}

/** Words for a way that the rules have closed. */
function whyNotGo(world: World, way: number): string | undefined {
  const { setup } = world;
  if (!world.isRacing(setup.human)) return "You are out of the race.";
  if (way === 0 || (world.openWays(setup.human) >> way) & 1) return undefined;
  const here = world.at[setup.human];
  const cannot = `You cannot go ${HEADINGS[way].name}:`;
  if (!waysOn(setup).includes(way)) return `${cannot} this race has no diagonal moves.`;
  if (((world.exits[here] >> way) & 1) === 0) return `${cannot} the board ends there.`;
  const other = world.runnerOn(here + world.stride[way]);
  return `${cannot} ${other === NOBODY ? "you need a carrot to climb the mountain" : `${setup.runners[other].title} is there`}.`;
}

function whyNotFire(world: World): string | undefined {
  const { human, martian, runners } = world.setup;
  if (world.canFire(human)) return undefined;
  if (world.cooldown[0] < 0) return "There is no time machine in this race.";
  if (human !== martian) return `Only ${runners[martian].title} can fire the time machine.`;
  return `The time machine needs ${counted(world.cooldown[0], "more tick")} to charge.`;
}

function help({ setup }: World): string {
  const ways = waysOn(setup).map((way) => HEADINGS[way].command);
  const rows = [
    [ways.join(" "), "step that way; north is up"],
    ["wait", "stay where you are"],
    ...(ownsMachine(setup) ? [["n shift, wait shift", "also fire the time machine, which moves the mountain"]] : []),
    ["look", "show the board again"],
    ["quit", "give up"],
  ];
  const key = listed(setup.runners.map(({ letter, title }) => `${letter} is ${title}`));
  return [
    "Step on a carrot (C), and be the first to carry one to the mountain (F).",
    `${key}.`,
    ...aligned(rows).map((row) => `  ${row}`),
  ].join("\n");
}

function legal(world: World, runner: number): number[] {
  if (!world.isRacing(runner)) return [];
  const ways = [...waysIn(world.openWays(runner)), 0];
  return world.canFire(runner) ? [...ways, ...ways.map((way) => way + FIRE)] : ways;
}

function spell(_world: World, _runner: number, intent: number): string {
  const { command } = HEADINGS[wayOf(intent)];
  return fires(intent) ? `${command} ${SHIFT}` : command;
}

function completions(world: World): string[] {
  const { human } = world.setup;
  return [...legal(world, human).map((intent) => spell(world, human, intent)), "look", "help", "quit"];
}

export const commands: Commands<World> = { interpret, legal, spell, completions };
