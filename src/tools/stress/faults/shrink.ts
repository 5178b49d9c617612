import { existsSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runSeed } from "../../../core/dice.js";
import type { Game } from "../../../core/game.js";
import { Worker } from "../../../engine/threads/worker.js";
import { commandLine } from "../../../host/command-line.js";
import { writeFile } from "../../../host/files.js";
import { threads } from "../../../host/threads.js";
import type { ExperimentOptions } from "../options.js";
import type { ShrunkRun } from "../summary/summary.js";
import type { Totals } from "../summary/totals.js";
import type { Trial } from "../trial.js";
import type { ShrinkService } from "./shrink-service.js";

/** Shrinks the first run that broke an invariant, and saves it. If it cannot be recorded at all, the error says why. */
export async function shrinkFirst(
  game: Game,
  { scenario, seed: testSeed, maths }: Trial,
  broken: Totals["broken"],
  { load = [], patienceMs, signal }: ExperimentOptions,
): Promise<ShrunkRun> {
  const [{ run, tick, moves }] = broken.toSorted((one, other) => one.run - other.run);
  const seed = runSeed(testSeed, run);
  const worker = new Worker<ShrinkService>(threads, "shrinker").assign({ game, scenario, seed }, patienceMs);
  const interrupt = (): void => void worker.stop(new Error("that was interrupted"));
  signal?.addEventListener("abort", interrupt);
  try {
    const address = { game: scenario.game, load, maths };
    const whole = await worker.call((service) => service.record(address, { scenario, seed, ticks: tick, moves }));
    // When shrinking hangs or is stopped, the run is saved as it was.
    const { recording, violation, creatures } = await worker.call((service) => service.shrink()).catch(() => whole);
    const name = `broken-${scenario.name.replace(/[^\w-]+/g, "-").slice(0, 40)}-${seed}`;
    const file = await save(name, recording).catch(() => save(join(tmpdir(), name), recording));
    const { invariant, detail, tick: ticks } = violation;
    const from = { creatures: whole.creatures, ticks: whole.violation.tick };
    return { invariant, detail, seed, creatures, ticks, from, file, command: commandLine(["replay", file], { load }) };
  } finally {
    signal?.removeEventListener("abort", interrupt);
    await worker.stop();
  }
}

/** Takes the first free name. A file that holds this very recording will do, so that a test run twice leaves one. */
async function save(stem: string, recording: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy === 1 ? "" : `-${copy}`}.jsonl`;
    if (!existsSync(path)) writeFile(path, recording);
    if (statSync(path).size === Buffer.byteLength(recording) && readFileSync(path, "utf8") === recording) return path;
  }
}
