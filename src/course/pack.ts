import type { Dialect } from "../core/authoring.js";
import type { Case, Course, Ending } from "../core/course.js";
import { InputError } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import type { Options } from "../core/options.js";
import { quote, unknownName } from "../core/words.js";
import { checkOptions, optionsOf, spelling } from "../scenario/options.js";
import { resolveDraft } from "../scenario/resolve.js";
import { parseSetting } from "../scenario/sets.js";
import { playCase, type Story, type Turn } from "./story.js";

/** How one course differs from the assignment as Warren knows it. */
export interface CourseSettings extends Dialect {
  readonly seed: number;
  /** Options, as `name=value`. */
  readonly set: readonly string[];
  /** Lists of `verb=word`. A verb with no word is a command that the course does not have. */
  readonly words: readonly string[];
}

/** A case as it is given to a program, and what must come of it. */
export interface PackedCase {
  readonly name: string;
  readonly rule: { readonly name: string; readonly text: string };
  readonly point: string;
  readonly isBaseline: boolean;
  /** The whole of standard input. */
  readonly input: string;
  readonly ending: Ending;
  /** The world at the start, in words. */
  readonly world: readonly string[];
  /** One for each command, which is in the course's own words. */
  readonly turns: readonly Turn[];
}

export interface Pack {
  readonly course: Course<unknown>;
  readonly cases: readonly PackedCase[];
  /** The names of the cases that the course's options or words rule out. */
  readonly leftOut: readonly string[];
}

export async function makePack(game: Game, settings: CourseSettings): Promise<Pack> {
  const course = await game.course?.();
  if (course === undefined) throw new InputError(`There are no cases for ${game.name}. There are for maze and wumpus.`);
  const authoring = await game.authoring?.();
  if (authoring === undefined && (settings.count ?? settings.exit) !== undefined)
    throw new InputError(`--count and --exit go with the lab format, which ${game.name} does not have.`);
  const words = courseWords(course.verbs, settings.words);
  if (words.get(course.quit) === "")
    throw new InputError(`--words: Every case ends with ${course.quit}, so it needs a word.`);
  const wordFor = (command: string): string | undefined => words.get(command.split(" ")[0]);
  const translated = (command: string): string => command.replace(/^\S+/, (verb) => wordFor(verb) ?? verb);
  const compile = (
    document: Case["document"],
    own: Options | undefined,
    sets: readonly string[],
  ): Promise<Scenario> => {
    const options = { ...course.options, ...own };
    const body = { kind: "document", document, trusted: true } as const;
    return resolveDraft({ game, name: game.name, description: "", options, body }, sets);
  };

  const options = optionsInForce(game, course, settings.set);
  const cases: PackedCase[] = [];
  const leftOut: string[] = [];
  for (const { cases: written, ...rule } of course.rules(options, settings.seed, settings)) {
    for (const { document, ends, point, isBaseline = false, ...one } of written) {
      const name = `${rule.name}-${one.name}`;
      const commands = [...one.commands, course.quit];
      const scenario = await compile(document, undefined, settings.set);
      const story = playCase(game, course, scenario, commands);
      const isAsWritten = settings.set.length === 0 && one.options === undefined;
      const meant = isAsWritten ? story : playCase(game, course, await compile(document, one.options, []), commands);
      if (meant.ending !== ends || meant.usedDice) throw new Error(`The case ${name} does not end as it was meant to.`);
      if (!isSameStory(story, meant) || commands.some((command) => wordFor(command) === "")) {
        leftOut.push(name);
        continue;
      }
      const turns = story.turns.map((turn) => ({ ...turn, command: translated(turn.command) }));
      const input = [
        ...(authoring?.text(scenario.setup, settings) ?? []),
        ...turns.map(({ command }) => `${command}\n`),
      ];
      cases.push({
        name,
        rule,
        point,
        isBaseline,
        input: input.join(""),
        ending: story.ending,
        world: story.world,
        turns,
      });
    }
  }
  return { course, cases, leftOut };
}

/** A case that runs otherwise under the course's options may still end alike, but no longer for its reason. */
function isSameStory(story: Story, meant: Story): boolean {
  return !story.usedDice && story.ending === meant.ending && String(story.states) === String(meant.states);
}

/** Each case has a world of its own, so `--set` cannot reach into one. */
function optionsInForce(game: Game, course: Course<unknown>, sets: readonly string[]): Options {
  const given: Record<string, unknown> = { ...course.options };
  for (const { steps, value } of sets.map((text) => parseSetting("--set", text))) {
    given[spelling(steps.join("."), Object.keys(optionsOf(game))) ?? steps.join(".")] = value;
  }
  return checkOptions(game, given, (_, message) => {
    throw new InputError(`--set: ${message}`);
  });
}

function courseWords(verbs: readonly string[], lists: readonly string[]): Map<string, string> {
  const words = new Map(verbs.map((verb) => [verb, verb]));
  for (const pair of lists.flatMap((list) => list.split(",")).filter((text) => text.trim() !== "")) {
    const [typed, word, extra] = pair.split("=").map((part) => part.trim());
    if (word === undefined || extra !== undefined || /\p{Cc}/u.test(word))
      throw new InputError(`--words: Expected a command and its word, as in ${verbs[0]}=go, but found ${quote(pair)}.`);
    const verb = spelling(typed, verbs);
    if (verb === undefined) throw new InputError(`--words: ${unknownName("command", typed, verbs)}`);
    words.set(verb, word);
  }
  for (const [verb, word] of words) {
    const [twin] = [...words].find(([other, its]) => other !== verb && word !== "" && its === word) ?? [];
    if (twin !== undefined) throw new InputError(`--words: ${quote(word)} would mean both ${verb} and ${twin}.`);
  }
  return words;
}
