import { closeSync, existsSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "../../engine/threads/worker.js";
import { createFile, writeText } from "../../host/files.js";
import { threads } from "../../host/threads.js";
import { loadGame } from "../../registry/registry.js";
import type { ShrunkRun } from "../summary/summary.js";
import type { Evidence, ShrinkService, Suspect } from "./shrink-service.js";

interface ShrinkOptions {
  readonly patienceMs: number;
  readonly signal: AbortSignal;
}

/** Shrinks a run and saves it as a recording. If it cannot be recorded at all, the error's message says why. */
export async function shrinkAndSave(suspect: Suspect, options: ShrinkOptions): Promise<Omit<ShrunkRun, "command">> {
  const [whole, { recording, violation, creatures }] = await gather(suspect, options);
  const name = `broken-${suspect.scenario.name.replace(/[^\w-]+/g, "-").slice(0, 40)}-${suspect.seed}`;
  let file: string;
  try {
    file = save(name, recording);
  } catch {
    file = save(join(tmpdir(), name), recording);
  }
  const { invariant, detail, tick } = violation;
  const from = { creatures: whole.creatures, ticks: whole.violation.tick };
  return { invariant, detail, seed: suspect.seed, creatures, ticks: tick, from, file };
}

/** The run as it was, and as small as it gets. When shrinking hangs or is stopped, the second is the first. */
async function gather(suspect: Suspect, { patienceMs, signal }: ShrinkOptions): Promise<[Evidence, Evidence]> {
  const game = await loadGame(suspect.address);
  const worker = new Worker<ShrinkService>(threads, "shrinker").assign({ ...suspect, game }, patienceMs);
  const interrupt = (): void => void worker.stop(new Error("that was interrupted"));
  signal.addEventListener("abort", interrupt);
  try {
    const whole = await worker.call((service) => service.record(suspect));
    return [whole, await worker.call((service) => service.shrink()).catch(() => whole)];
  } finally {
    signal.removeEventListener("abort", interrupt);
    await worker.stop();
  }
}

/** Takes the first free name. A file that holds this very recording will do, so that a test run twice leaves one. */
function save(stem: string, recording: string): string {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy === 1 ? "" : `-${copy}`}.jsonl`;
    if (existsSync(path)) {
      if (statSync(path).size === Buffer.byteLength(recording) && readFileSync(path, "utf8") === recording) return path;
      continue;
    }
    const descriptor = createFile(path, false);
    try {
      writeText(descriptor, path, recording);
    } finally {
      closeSync(descriptor);
    }
    return path;
  }
}
