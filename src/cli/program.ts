import { Command } from "commander";
import { printable } from "../core/words.js";
import { stdio } from "../host/stdio.js";
import type { CommonFlags, Usage } from "./flags.js";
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
      const { load, patienceMs } = command.opts<CommonFlags>();
      if (load.length > 0) (await import("../registry/user-module.js")).prepareForUserCode(patienceMs);
    });
  for (const [name, usage] of Object.entries({ ...LIVE_COMMANDS, ...STRESS_COMMANDS, ...TOOL_COMMANDS })) {
    const command = program.command(name).description(usage.description).action(usage.run);
    for (const [argument, help] of Object.entries(usage.arguments ?? {})) command.argument(argument, help);
    for (const flag of usage.flags) command.addOption(flag);
    command.addHelpText("after", examplesText(usage.examples));
  }
  return program;
}

function examplesText(examples: Usage["examples"]): string {
  const lines = Object.entries(examples).map(([line, does]) => `  # ${does}\n  warren ${line}`);
  return `\nExamples:\n${lines.join("\n")}`;
}
