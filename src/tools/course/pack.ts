import type { Case, Course, Ending, Rule } from "../../core/course.js";
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Options } from "../../core/options.js";
import { listed } from "../../core/words.js";
import { gameNames, loadGame } from "../../plugins/registry.js";
import { checkOptions, optionsOf, spelling } from "../../scenario/options.js";
import { resolveDraft } from "../../scenario/resolve.js";
import { parseSetting } from "../../scenario/sets.js";
import { fittingOf } from "./fitting.js";
import { playCase, type Story, type Turn } from "./story.js";

/** How one course differs from the assignment as Warren knows it. */
export interface CourseSettings {
  /** The dialect, which is handed to the game. */
  readonly count?: string;
  readonly exit?: string;
  readonly seed: number;
  /** Options, as `name=value`. */
  readonly set: readonly string[];
  /** Lists of `verb=word`. A verb with no word is a command that the course does not have. */
  readonly words: readonly string[];
  /** The pieces that the course's placing command takes, between commas. */
  readonly reset?: string;
  /** Whether to add the cases on points that the assignment leaves open. */
  readonly strict?: boolean;
}

/** A case as it is given to a program, and what must come of it. */
export interface PackedCase extends Pick<Case, "name" | "point" | "heeds" | "warning" | "chance"> {
  readonly rule: Omit<Rule, "cases">;
  readonly side: string;
  readonly isBaseline: boolean;
  /** The commands that it needs, by the names that `--words` takes. */
  readonly verbs: readonly string[];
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
  /** What the course's placing command takes, in order. */
  readonly pieces: readonly string[];
  readonly cases: readonly PackedCase[];
  /** The names of the cases that the course's options, commands or own solution rule out. */
  readonly leftOut: readonly string[];
}

export async function makePack(game: Game, settings: CourseSettings): Promise<Pack> {
  const course = await game.course?.();
  if (course === undefined) {
    throw new InputError(`There are no cases for ${game.name}. There are for ${listed(await gamesWithCases())}.`);
  }
  const authoring = await game.authoring?.();
  if (authoring === undefined && (settings.count ?? settings.exit) !== undefined)
    throw new InputError(`--count and --exit go with the lab format, which ${game.name} does not have.`);
  const fitting = fittingOf(course, settings.words, settings.reset);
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
    for (const one of written.filter(({ isStrict }) => settings.strict || !isStrict)) {
      const { point, heeds, warning, chance, isBaseline = false } = one;
      const name = `${rule.name}-${one.name}`;
      const commands = [...one.commands, course.quit];
      const scenario = await compile(one.document, undefined, settings.set);
      const story = playCase(game, course, scenario, commands);
      const isAsWritten = settings.set.length === 0 && one.options === undefined;
      const meant = isAsWritten
        ? story
        : playCase(game, course, await compile(one.document, one.options, []), commands);
      if (chance === undefined && (meant.ending !== one.ends || meant.usedDice))
        throw new Error(`The case ${name} does not end as it was meant to.`);
      const canBeTyped = commands.every(fitting.has) && (one.pieces ?? []).every((it) => fitting.pieces.includes(it));
      if (!canBeTyped || (chance === undefined && !isSameStory(story, meant))) {
        leftOut.push(name);
        continue;
      }
      const turns = story.turns.map((turn) => ({ ...turn, command: fitting.typed(turn.command) }));
      const input = [
        ...(authoring?.text(scenario.setup, settings) ?? []),
        ...turns.map(({ command }) => `${command}\n`),
      ];
      cases.push({
        name,
        rule,
        point,
        side: sideOf(one, written),
        isBaseline,
        heeds,
        warning,
        chance,
        verbs: [...new Set(one.commands.map((command) => command.split(" ")[0]))],
        input: input.join(""),
        ending: chance === undefined ? story.ending : one.ends,
        world: story.world,
        turns,
      });
    }
  }
  return { course, pieces: fitting.pieces, cases, leftOut };
}

async function gamesWithCases(): Promise<string[]> {
  const games = await Promise.all((await gameNames([])).map((game) => loadGame({ game, load: [] })));
  return games.filter(({ course }) => course !== undefined).map(({ name }) => name);
}

/** Unless a case says otherwise, a rule's two sides are won and not won or, where none is won, lost and playing. */
function sideOf({ side, ends }: Case, ofRule: readonly Case[]): string {
  const hasWin = ofRule.some((other) => other.ends === "won");
  return side ?? (hasWin && ends !== "won" ? "not won" : ends);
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
