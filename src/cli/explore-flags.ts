import { type Command, Option } from "commander";
import {
  decimal,
  type LockFlags,
  lockingOption,
  type RunFlags,
  SCENARIO,
  wholeNumber,
  withExamples,
  withForceFlag,
  withRunFlags,
} from "./flags.js";

export interface ExploreFlags extends RunFlags, Pick<LockFlags, "locking"> {
  readonly ticks: number;
  readonly all?: boolean;
  /** In seconds. */
  readonly time: number;
  /** In MiB. */
  readonly memory: number;
  readonly record?: string;
  readonly force?: boolean;
  readonly web?: boolean;
  readonly port?: number;
}

export function addExploreCommand(program: Command): void {
  const explore = program
    .command("explore")
    .description("search the threads' interleavings for corruption and deadlock")
    .argument("[scenario]", SCENARIO)
    .addOption(lockingOption("the discipline to test (default: none)"))
    .option("--ticks <n>", "how many ticks to search", wholeNumber(1, 1_000_000), 1)
    .option("--all", "visit every interleaving, with no reduction, and count those that fail")
    .option("--time <seconds>", "how long the search may take", decimal(0.01, 86_400), 20)
    .option("--memory <MiB>", "how much the search may keep", decimal(0.001, 2048), 256)
    .option("--record <file>", "save the failing schedule, for `warren replay`")
    .addOption(
      new Option("--web", "be the scheduler yourself, in five challenges in a browser").conflicts(["all", "record"]),
    )
    .option("--port <n>", "the port for --web (default: any free one)", wholeNumber(0, 65_535));
  withExamples(withRunFlags(withForceFlag(explore)), [
    ["explore --web", "schedule the threads yourself"],
    ["explore duel --locking none", "how two threads take one carrot"],
    ["explore swap --locking squares", "how two threads deadlock"],
    ["explore race --locking ordered --ticks 5 --seed 1", "prove that five ticks of one race are safe"],
  ]);
}
