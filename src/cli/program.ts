import { isDeepStrictEqual } from "node:util";
import { Command, type Option } from "commander";
import { InputError } from "../core/errors.js";
import { printable, quote } from "../core/words.js";
import { stdio } from "../host/stdio.js";
import type { CommonFlags, Usage } from "./flags.js";
import { endWithPipe } from "./output.js";
import { LIVE_COMMANDS } from "./usage/live.js";
import { STRESS_COMMANDS } from "./usage/stress.js";
import { TOOL_COMMANDS } from "./usage/tools.js";
import { VERSION } from "./version.js";

const EXAMPLES = {
  "watch prison": "watch a prison break",
  "play tutorial": "learn to play the maze",
  "stress race --runs 100000": "who wins, and how often?",
  "help stress": "all of one command's flags",
};

/** Commands that make nothing but their output. For `play` and `watch` that depends on their flags. */
const STREAMS = ["env", "generate", "convert"];

/** The whole command line. `usage/` says what each command takes, and `commands/` holds what it does. */
export function createProgram(): Command {
  const program = new Command("warren")
    .description("Worlds of rooms and creatures on real threads, with every run repeatable.")
    .version(VERSION)
    .addHelpText("after", examplesText(EXAMPLES))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdio.stdout.write(text),
      writeErr: (text) => stdio.stderr.write(text),
      outputError: (text, write) => write(printable(text.replace(/^error: /, "warren: "))),
    })
    .hook("preAction", async (_, command) => {
      if (STREAMS.includes(command.name())) endWithPipe();
      const { load, patienceMs } = command.opts<CommonFlags>();
      if (load.length > 0) (await import("../plugins/user-module.js")).prepareForUserCode(patienceMs);
    });
  for (const [name, usage] of Object.entries({ ...LIVE_COMMANDS, ...STRESS_COMMANDS, ...TOOL_COMMANDS })) {
    const command = program.command(name).description(usage.description).action(usage.run);
    for (const [argument, help] of Object.entries(usage.arguments ?? {})) command.argument(argument, help);
    for (const flag of usage.flags) addFlag(command, flag);
    command.addHelpText("after", examplesText(usage.examples));
  }
  return program;
}

/**
 * A flag that takes one value refuses a second, different one, which would silently take the first one's place. One that
 * takes a path refuses the next flag in its place.
 */
function addFlag(command: Command, flag: Option): void {
  let first: { readonly text: string; readonly value: unknown } | undefined;
  command.addOption(flag).on(`option:${flag.name()}`, (text: string) => {
    if (/<(file|folder|dir)>/.test(flag.flags) && text.startsWith("--"))
      throw new InputError(`${flag.long} needs a path, but is followed by ${text}. For that name, write ./${text}.`);
    const value: unknown = command.getOptionValue(flag.attributeName());
    first ??= { text, value };
    // A flag that may be repeated gathers a list.
    if (Array.isArray(value) || isDeepStrictEqual(value, first.value)) return;
    throw new InputError(`${flag.long} takes one value, but is given both ${quote(first.text)} and ${quote(text)}.`);
  });
}

function examplesText(examples: Usage["examples"]): string {
  const lines = Object.entries(examples).map(([line, does]) => `  # ${does}\n  warren ${line}`);
  return `\nExamples:\n${lines.join("\n")}`;
}
