import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { printable } from "../core/words.js";
import { PACKAGE_ROOT } from "../host/package-files.js";
import { stdio } from "../host/stdio.js";
import { addCourseCommands } from "./course-flags.js";
import { addDesignCommands } from "./design-flags.js";
import { addEditCommand } from "./edit-flags.js";
import { addEnvCommand } from "./env-flags.js";
import { addExploreCommand } from "./explore-flags.js";
import { addExportCommand } from "./export-flags.js";
import { type CommonFlags, patienceMs, withCommonFlags, withExamples } from "./flags.js";
import { addLiveCommands } from "./live-flags.js";
import { addStressCommands } from "./stress-flags.js";

type Action = Parameters<Command["action"]>[0];

/** What each command does. Its code is loaded only when it runs. */
function actions(version: string): Record<string, Action> {
  const live =
    (mode: "play" | "watch" | "replay"): Action =>
    async (scenario, flags) =>
      (await import("./commands/live.js")).live(mode, scenario, flags);
  return {
    play: live("play"),
    watch: live("watch"),
    replay: live("replay"),
    stress: async (scenarios, flags) => (await import("./commands/stress.js")).stressCommand(scenarios, flags, version),
    merge: async (files, flags) => (await import("./commands/merge.js")).merge(files, flags),
    worker: async (flags) => (await import("./commands/worker.js")).worker(flags, version),
    explore: async (scenario, flags) => (await import("./commands/explore.js")).explore(scenario, flags),
    check: async (scenario, flags) => (await import("./commands/check.js")).check(scenario, flags),
    generate: async (game, flags) => (await import("./commands/generate.js")).generate(game, flags),
    convert: async (scenario, flags) => (await import("./commands/convert.js")).convert(scenario, flags),
    cases: async (game, flags) => (await import("./commands/cases.js")).cases(game, flags),
    grade: async (game, paths, flags) => (await import("./commands/grade.js")).grade(game, paths, flags),
    env: async (scenario, flags) => (await import("./commands/env.js")).env(scenario, flags),
    export: async (scenario, flags) => (await import("./commands/export.js")).exportCommand(scenario, flags),
    edit: async (file, flags) => (await import("./commands/edit.js")).edit(file, flags),
    list: async (game, flags) => (await import("./commands/list.js")).list(game, flags),
  };
}

/** The whole command line. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string };
  const program = new Command("warren")
    .description("Worlds of rooms and creatures on real threads, with every run repeatable.")
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdio.stdout.write(text),
      writeErr: (text) => stdio.stderr.write(text),
      outputError: (text, write) => write(printable(text.replace(/^error: /, "warren: "))),
    })
    .hook("preAction", async (_, command) => {
      if (command.opts<CommonFlags>().load?.length > 0)
        (await import("../registry/user-module.js")).prepareForUserCode(patienceMs(command.opts()));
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
  addCourseCommands(program);
  addExploreCommand(program);
  addEditCommand(program);
  addEnvCommand(program);
  addExportCommand(program);

  const list = program
    .command("list")
    .description("show the built-in scenarios, behaviours and options")
    .argument("[game]", "only this game's")
    .option("--diagram <behaviour>", "print a behaviour's statechart as Mermaid");
  withExamples(withCommonFlags(list), [
    ["list maze", "what a maze can be set to"],
    ["list --diagram hunter", "how a hunter thinks"],
  ]);
  for (const [name, action] of Object.entries(actions(version)))
    program.commands.find((command) => command.name() === name)?.action(action);
  return program;
}
