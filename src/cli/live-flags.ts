import { type Command, InvalidArgumentError, Option } from "commander";
import {
  type LockFlags,
  type RunFlags,
  SCENARIO,
  wholeNumber,
  withExamples,
  withForceFlag,
  withLockFlags,
  withRunFlags,
  withThreadFlags,
} from "./flags.js";

/** The flags of play, watch and replay. */
export interface LiveFlags extends RunFlags, LockFlags {
  readonly speed?: number;
  readonly realtime?: boolean;
  readonly reveal?: boolean;
  readonly quiet?: boolean;
  readonly plain?: boolean;
  readonly screen?: boolean;
  readonly web?: boolean;
  readonly port?: number;
  readonly record?: string;
  readonly series?: string;
  readonly resume?: string;
  readonly force?: boolean;
  readonly to?: number;
  readonly invariants?: "all";
  readonly traceLocks?: boolean;
}

function speed(text: string): number {
  if (text.toLowerCase() === "max") return Number.POSITIVE_INFINITY;
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of ticks a second, above 0, or "max".');
}

function withViewFlags(command: Command): Command {
  return command
    .option("--speed <n>", 'ticks a second, or "max"', speed)
    .option("--reveal", "show the whole true state")
    .option("--plain", "scrolling text, and not the full-screen view")
    .option("--web", "show it in a browser")
    .option("--port <n>", "the port for --web (default: any free one)", wholeNumber(0, 65_535))
    .option("--trace-locks", "print who waited for the lock, and who held it")
    .addOption(new Option("--invariants <when>", "check every tick, even in a huge world").choices(["all"]));
}

function withRecordingFlags(command: Command): Command {
  return withForceFlag(
    command.option("--record <file>", "write a recording").option("--resume <file>", "go on from a recording"),
  );
}

export function addLiveCommands(program: Command): void {
  const play = program
    .command("play")
    .description("be the player, while the others act on their own threads")
    .argument("[scenario]", SCENARIO)
    .option("--realtime", "the clock runs whether or not you type")
    .addOption(
      new Option("--screen", "the full-screen view, where one key makes a move").conflicts([
        "plain",
        "json",
        "web",
        "traceLocks",
      ]),
    );
  withExamples(withRunFlags(withRecordingFlags(withViewFlags(play))), [
    ["play tutorial", "learn the maze"],
    ["play tutorial --screen", "play on a map, with one key a move"],
    ["play prison --realtime --record escape.jsonl", "play against the clock, and record it"],
    ["play --resume escape.jsonl", "go on from where that stopped"],
    ["play wumpus --web", "play in a browser"],
  ]);

  const watch = program
    .command("watch")
    .description("watch everyone act by themselves, in real time")
    .argument("[scenario]", SCENARIO)
    .option("--series <file>", "write each metric at each tick, to a .csv file")
    .option("--quiet", "print only the last line");
  withExamples(withLockFlags(withRunFlags(withRecordingFlags(withViewFlags(watch)))), [
    ["watch prison", "watch the planner try to break out"],
    ["watch race --seed 7 --speed 10", "the same race every time"],
    ["watch race --no-lock", "see what the lock is for"],
    ["watch swap --locking squares", "see two real threads deadlock"],
  ]);

  const replay = program
    .command("replay")
    .description("show a recording, and verify it")
    .argument("<file>", "a recording, from --record or `save`")
    .option("--to <tick>", "stop at this tick", wholeNumber(0, 2_000_000_000))
    .option("--quiet", "print only the last line");
  withExamples(withThreadFlags(withViewFlags(replay)), [
    ["replay escape.jsonl", "watch it again"],
    ["replay escape.jsonl --quiet", "only verify it"],
    ["replay escape.jsonl --to 12 --json --reveal", "print the true state up to tick 12"],
  ]);
}
