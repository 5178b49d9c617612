import { closeSync, existsSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createFile, writeText } from "../../engine/files.js";
import { sharedWords } from "../../engine/state/column-store.js";
import { Thread } from "../../engine/threads/thread.js";
import { watchForHang } from "../../engine/threads/watchdog.js";
import type { ShrunkRun } from "../summary/summary.js";
import type { Evidence, ShrinkService, Suspect } from "./shrink-service.js";

/** Starting a thread shows no progress, and takes long on a busy machine. */
const START_PATIENCE_MS = 60_000;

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
  const thread = new Thread<ShrinkService>("shrinker");
  const heartbeat = sharedWords(1);
  const watch = (ms: number): (() => void) =>
    watchForHang(
      () => String(heartbeat[0]),
      ms,
      () => void thread.stop(new Error("it hung when it was played again")),
    );
  const interrupt = (): void => void thread.stop(new Error("that was interrupted"));
  signal.addEventListener("abort", interrupt);
  let stopWatching = watch(START_PATIENCE_MS + patienceMs);
  try {
    const whole = await thread.call((service) => service.record(suspect, heartbeat));
    stopWatching();
    stopWatching = watch(patienceMs);
    return [whole, await thread.call((service) => service.shrink()).catch(() => whole)];
  } finally {
    stopWatching();
    signal.removeEventListener("abort", interrupt);
    await thread.stop();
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
