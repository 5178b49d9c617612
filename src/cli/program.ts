import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { printable } from "../core/words.js";
import { PACKAGE_ROOT } from "../engine/package-files.js";
import type { ListFlags } from "./commands/list.js";
import { addDesignCommands } from "./design-flags.js";
import { type CommonFlags, withCommonFlags, withExamples } from "./flags.js";
import { addLiveCommands } from "./live-flags.js";
import { addStressCommands } from "./stress-flags.js";

/** The whole command line. Each command's own code is loaded only when it runs. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string };
  const program = new Command("warren")
    .description("Worlds of rooms and creatures on real threads, with every run repeatable.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text.replace(/^error: /, "warren: "))) })
    .hook("preAction", async (_, command) => {
      if (command.opts<CommonFlags>().load?.length > 0)
        (await import("../registry/user-module.js")).logToStandardError();
    });
  withExamples(program, [
    ["watch prison", "watch a prison break"],
    ["play tutorial", "learn to play the maze"],
    ["stress race --runs 100000", "who wins, and how often?"],
    ["help stress", "all of one command's flags"],
  ]);

  addLiveCommands(program);
  addStressCommands(program);
  addDesignCommands(program);

  const list = program
    .command("list")
    .description("show the built-in scenarios, behaviours and options")
    .argument("[game]", "only this game's")
    .option("--diagram <behaviour>", "print a behaviour's statechart as Mermaid")
    .action(async (game: string | undefined, flags: ListFlags) =>
      (await import("./commands/list.js")).list(game, flags),
    );
  withExamples(withCommonFlags(list), [
    ["list maze", "what a maze can be set to"],
    ["list --diagram hunter", "how a hunter thinks"],
  ]);
  return program;
}
